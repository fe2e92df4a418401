"""A hanging piece: the move is a capture that wins material."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif

_MINOR_PIECE = exchange.VALUES[chess.KNIGHT]


def detect(moment: Moment) -> Finding | None:
    board, move = moment.board, moment.move
    if not board.is_capture(move):
        return None
    victim = exchange.victim_square(board, move)
    takes_back = bool(board.move_stack) and board.peek().to_square == victim
    gain = exchange.gain(board, move) - (moment.given if takes_back else 0)
    # A pawn is beside the point when the line goes on to win more, or the game.
    is_side_dish = board.piece_type_at(victim) == chess.PAWN and (moment.mates or moment.line_gain >= _MINOR_PIECE)
    if gain <= 0 or is_side_dish:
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
