"""A trapped piece: it is attacked, has no safe square and no even trade, and falls or costs another."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif

_LEAST_RANSOM = 2
"""The line may free the piece by giving up something else."""


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    if board.is_check():  # It is the check, then, that keeps every piece from moving.
        return None
    for square in chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns & ~board.kings):
        if not board.is_attacked_by(not board.turn, square) or board.is_pinned(board.turn, square):
            continue
        is_ransomed = square in board.attacks(moment.landing) and moment.line_gain >= _LEAST_RANSOM
        if not (is_ransomed or _falls(moment, square)):
            continue
        if not (stake := exchange.threat(exchange.with_turn_passed(board), square)):
            continue
        if all(exchange.gain(board, move) < 0 for move in board.generate_legal_moves(chess.BB_SQUARES[square])):
            return Finding(Motif.TRAPPED_PIECE, "trapped_piece", {"victim": placed(board, square)}, stake)
    return None


def _falls(moment: Moment, square: chess.Square) -> bool:
    """Whether the piece is taken within five moves, wherever it runs. Checks and threats put that off."""
    for reply, move in zip(moment.line[1:11:2], moment.line[2:11:2], strict=False):
        if reply.from_square == square:
            square = reply.to_square
        if move.to_square == square:
            return True
    return False
