"""Capturing the defender: a guard is taken; then what it guarded falls, or mate follows."""

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board, guard, then = moment.after, moment.move.to_square, moment.next
    king = board.king(board.turn)
    if then is None or king is None or moment.board.color_at(guard) != board.turn:
        return None
    ward = then.move.to_square
    if ward not in moment.board.attacks(guard):
        return None
    attacker = placed(board, guard)
    if then.after.is_checkmate():
        pieces = {"ward": placed(board, king), "attacker": attacker}
        return Finding(Motif.CAPTURING_DEFENDER, "capturing_defender", pieces, None)
    # A piece that picks up one loose piece after another has removed no guard.
    if then.move.from_square == guard or not moment.then_falls(ward):
        return None
    pieces = {"ward": placed(board, ward), "attacker": attacker}
    return Finding(Motif.CAPTURING_DEFENDER, "capturing_defender", pieces, then.wins)
