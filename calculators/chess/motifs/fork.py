"""A fork: a piece lands safely and attacks two targets, each the king, dearer than it, or loose."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board, square = moment.after, moment.move.to_square
    if board.is_checkmate() or moment.board.is_castling(moment.move):
        return None
    attacked = board.attacks(square) & board.occupied_co[board.turn] & ~board.pawns
    if len(attacked) < 2:
        return None
    stakes = {target: stake for target in attacked if (stake := _stake(board, square, target)) > 0}
    if len(stakes) < 2:
        return None
    # Even a level trade would take the forking piece off the board, unless the line shows that it does not help.
    is_safe = all(exchange.gain(board, capture) < 0 for capture in exchange.captures_of(board, square))
    collects = any(moment.takes_soon(square, target) for target in stakes)
    if not collects and (moment.mates or not is_safe):
        return None
    targets = sorted(stakes, key=lambda target: (-stakes[target], target))
    pieces = {"attacker": placed(board, square), "targets": placed(board, *targets)}
    # The dearest target is saved; the next one falls.
    return Finding(Motif.FORK, "fork", pieces, stakes[targets[1]])


def _stake(board: chess.Board, attacker: chess.Square, target: chess.Square) -> int:
    """What taking the target would net, with the exchange played out."""
    if board.piece_type_at(target) == chess.KING:
        return exchange.VALUES[chess.KING]
    return exchange.threat_by(board, attacker, target)
