"""Mate in 1."""

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    king = board.king(board.turn)
    if king is None or not board.is_checkmate():
        return None
    checkers = board.checkers()
    attacker = moment.move.to_square if moment.move.to_square in checkers else min(checkers)
    return Finding(Motif.MATE_IN_1, "mate", {"attacker": placed(board, attacker), "king": placed(board, king)}, None)
