"""A discovered attack: a move uncovers a single check, or an attack that wins material."""

from collections.abc import Iterator

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    king, checkers = board.king(board.turn), board.checkers()
    if moment.board.is_castling(moment.move) or len(checkers) > 1:
        return None
    if king is not None and checkers and moment.landing not in checkers:
        return _finding(moment, "discovered_check", min(checkers), king, moment.stake)
    for attacker, target in _uncovered(moment):
        if gain := _stake(moment, attacker, target):
            return _finding(moment, "discovered_attack", attacker, target, None if moment.mates else gain)
    return None


def _uncovered(moment: Moment) -> Iterator[tuple[chess.Square, chess.Square]]:
    """Each attacker and its target on a line through the square that the move has left."""
    board, left = moment.after, moment.move.from_square
    for attacker in board.attackers(not board.turn, left) - chess.BB_SQUARES[moment.landing]:
        for target in board.attacks(attacker) & board.occupied_co[board.turn] & ~board.kings:
            if left in chess.SquareSet(chess.between(attacker, target)):
                yield attacker, target


def _stake(moment: Moment, attacker: chess.Square, target: chess.Square) -> int:
    """What the uncovered attack wins in the line or, where the line saves the target at another cost, threatens."""
    board, then = moment.after, moment.next
    if then and then.move.from_square == attacker and moment.then_falls(target):
        return max(then.wins, 1)
    if then and then.move.from_square == attacker and _takes_behind(moment, target):
        return max(then.wins, 1)
    if then is None or moment.mates or board.piece_type_at(target) == chess.PAWN:
        return 0
    if moment.takes_soon(attacker, target):
        return min(exchange.value_at(board, target), moment.line_gain)
    threat = exchange.threat_by(board, attacker, target)
    # Where the moved piece wins more by itself, the uncovered attack is not the point.
    by_itself = max(moment.wins, then.wins if then.move.from_square == moment.landing else 0, 0)
    return max(0, min(threat, moment.line_gain)) if threat >= by_itself else 0


def _takes_behind(moment: Moment, target: chess.Square) -> bool:
    """The target leaves the line, and the piece that it shielded falls."""
    start, end = moment.line[2].from_square, moment.line[2].to_square
    has_left = moment.line[1].from_square == target and target in chess.SquareSet(chess.between(start, end))
    return has_left and moment.then_falls(end)


def _finding(moment: Moment, sentence: str, attacker: chess.Square, target: chess.Square, gain: int | None) -> Finding:
    squares = {"target": target, "attacker": attacker, "mover": moment.landing}
    pieces = {slot: placed(moment.after, square) for slot, square in squares.items()}
    return Finding(Motif.DISCOVERED_ATTACK, sentence, pieces, gain)
