"""Mate in 2: the engine finds it forced, and the line shows it."""

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board, last = moment.after, moment.next
    king = board.king(board.turn)
    if king is None or not moment.mates or last is None or not last.after.is_checkmate():
        return None
    pieces = {"attacker": placed(board, moment.landing), "king": placed(board, king)}
    return Finding(Motif.MATE_IN_2, "mate_in_2", pieces, None)
