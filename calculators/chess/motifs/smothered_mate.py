"""A smothered mate: a knight mates a king that is boxed in by its own pieces."""

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    king, knights = board.king(board.turn), board.checkers() & board.knights
    if king is None or not knights or board.attacks(king) & ~board.occupied_co[board.turn] or not board.is_checkmate():
        return None
    pieces = {"attacker": placed(board, min(knights)), "king": placed(board, king)}
    return Finding(Motif.SMOTHERED_MATE, "smothered_mate", pieces, None)
