"""A back-rank mate: along the home rank, with the king's own pieces blocking the way forward."""

import chess

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    king, home = board.king(board.turn), chess.BB_RANK_1 if board.turn == chess.WHITE else chess.BB_RANK_8
    checkers = board.checkers() & home
    if king is None or not checkers or not chess.BB_SQUARES[king] & home or not board.is_checkmate():
        return None
    if board.attacks(king) & ~home & ~board.occupied_co[board.turn]:
        return None
    pieces = {"attacker": placed(board, min(checkers)), "king": placed(board, king)}
    return Finding(Motif.BACK_RANK_MATE, "back_rank_mate", pieces, None)
