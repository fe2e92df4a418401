"""A double check: two pieces check at once."""

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    king, checkers = board.king(board.turn), board.checkers()
    if king is None or len(checkers) < 2:
        return None
    pieces = {"attackers": placed(board, *checkers), "king": placed(board, king)}
    return Finding(Motif.DOUBLE_CHECK, "double_check", pieces, moment.stake)
