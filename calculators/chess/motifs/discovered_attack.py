"""A discovered attack: a move uncovers a single check, or a capture along the line that it left."""

import chess

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board, then = moment.after, moment.next
    king, checkers = board.king(board.turn), board.checkers()
    if moment.board.is_castling(moment.move) or len(checkers) > 1:
        return None
    if king is not None and checkers and moment.landing not in checkers:
        return _finding(moment, "discovered_check", min(checkers), king, moment.stake)
    if then is None:
        return None
    attacker, target = then.move.from_square, then.move.to_square
    is_uncovered = (
        attacker != moment.landing
        and moment.move.from_square in chess.SquareSet(chess.between(attacker, target))
        and target in board.attacks(attacker)
    )
    if not is_uncovered or not moment.then_falls(target):
        return None
    return _finding(moment, "discovered_attack", attacker, target, then.wins)


def _finding(moment: Moment, sentence: str, attacker: chess.Square, target: chess.Square, gain: int | None) -> Finding:
    squares = {"target": target, "attacker": attacker, "mover": moment.landing}
    pieces = {slot: placed(moment.after, square) for slot, square in squares.items()}
    return Finding(Motif.DISCOVERED_ATTACK, sentence, pieces, gain)
