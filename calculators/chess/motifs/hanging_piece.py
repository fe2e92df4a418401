"""A hanging piece: the move is a capture that wins material, and the line keeps it."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif

_MINOR_PIECE = exchange.VALUES[chess.KNIGHT]
_LEAST_FOR_A_PIECE = 2
"""A piece taken in captures that net one pawn was exchanged, not given away."""
_PLIES_COUNTED = 6


def detect(moment: Moment) -> Finding | None:
    board, move = moment.board, moment.move
    if not board.is_capture(move):
        return None
    victim = exchange.victim_square(board, move)
    is_pawn = board.piece_type_at(victim) == chess.PAWN
    # A pawn is beside the point when the line goes on to win more, or the game.
    if is_pawn and (moment.mates or moment.line_gain >= _MINOR_PIECE):
        return None
    gain = _kept(moment, victim)
    if gain < (1 if is_pawn else _LEAST_FOR_A_PIECE):
        return None

    pieces = {"victim": placed(board, victim), "attacker": placed(board, move.from_square)}
    defenders = moment.after.attackers(moment.after.turn, move.to_square)
    if board.is_en_passant(move):
        sentence = "en_passant"
    elif not defenders:
        sentence = "unprotected"
    elif not exchange.captures_of(moment.after, move.to_square):
        sentence, pieces["defender"] = "no_recapture", placed(board, min(defenders))
    elif exchange.value_at(board, move.from_square) < exchange.value_at(board, victim):
        sentence = "cheaper_attacker"
    else:
        sentence = "underprotected"
    return Finding(Motif.HANGING_PIECE, sentence, pieces, gain)


def _kept(moment: Moment, victim: chess.Square) -> int:
    """What the capture nets, with the move before it and the line after it."""
    board = moment.board
    takes_back = bool(board.move_stack) and board.peek().to_square == victim
    if moment.mates:
        is_step_of_the_mate = bool(exchange.captures_of(moment.after, moment.landing))
        return 0 if is_step_of_the_mate else moment.wins - (moment.given if takes_back else 0)
    in_line = exchange.settled_gain(board, moment.line, _PLIES_COUNTED)
    if moment.wins >= _MINOR_PIECE and not exchange.captures_of(moment.after, moment.landing):
        # Where a whole piece is taken for nothing, neither stray pawns nor a loss that is put off make it a trade.
        stray = _stray_pawns(moment) if moment.line_gain > 0 else 0
        in_line = max(in_line + stray, moment.line_gain + moment.given if moment.line_gain >= _MINOR_PIECE else 0)
    if in_line < _MINOR_PIECE and 2 * in_line <= moment.wins:
        return 0  # Counter-captures take half of it back: an exchange.
    if takes_back:
        return min(moment.wins, in_line) - moment.given
    return min(moment.wins, in_line - _ahead(board))


def _stray_pawns(moment: Moment) -> int:
    """The pawns that the other side picks up in the line."""
    replies = range(1, min(len(moment.line), _PLIES_COUNTED), 2)
    return sum(exchange.haul(exchange.after(moment.board, moment.line[:at]), moment.line[at]) == 1 for at in replies)


def _ahead(board: chess.Board) -> int:
    """What the side that has just moved won by the captures on that square. Only taking back wins nothing."""
    earlier, hauls = board.copy(), []
    while earlier.move_stack and earlier.peek().to_square == board.peek().to_square:
        hauls.append(exchange.haul(earlier, earlier.pop()))
    return max(0, sum(hauls[::2]) - sum(hauls[1::2]))
