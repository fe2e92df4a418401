"""Capturing the defender: a guard is taken; then what it guarded falls, or mate follows."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif

_LEAST_WARD = 2


def detect(moment: Moment) -> Finding | None:
    if moment.board.color_at(moment.move.to_square) != moment.after.turn:
        return None
    return next(filter(None, map(_in_line, (moment, *moment.if_taken))), None) or _after_a_while(moment)


def _after_a_while(moment: Moment) -> Finding | None:
    """Checks and captures in between only put the fall of the ward off."""
    board = moment.after
    for ward in (
        moment.board.attacks(moment.move.to_square) & board.occupied_co[board.turn] & ~board.pawns & ~board.kings
    ):
        is_unguarded = not board.is_attacked_by(board.turn, ward)
        attackers = board.attackers(not board.turn, ward) - chess.BB_SQUARES[moment.landing]
        if is_unguarded and not moment.mates and any(moment.takes_soon(attacker, ward) for attacker in attackers):
            return _finding(moment, ward, min(exchange.value_at(board, ward), moment.line_gain))
    return None


def _in_line(moment: Moment) -> Finding | None:
    board, guard, then = moment.after, moment.move.to_square, moment.next
    king = board.king(board.turn)
    # A piece that picks up one loose piece after another has removed no guard.
    if then is None or king is None or then.move.from_square == guard:
        return None
    ward = then.move.to_square
    if ward not in moment.board.attacks(guard):
        return None
    if then.after.is_checkmate():
        return _finding(moment, king, None)
    # Where the guard is won, and its ward is a mere pawn, winning the guard is the point.
    if moment.then_falls(ward) and (moment.mates or then.wins >= min(moment.wins, _LEAST_WARD)):
        return _finding(moment, ward, None if moment.mates else then.wins)
    return None


def _finding(moment: Moment, ward: chess.Square, gain: int | None) -> Finding:
    pieces = {"ward": placed(moment.after, ward), "attacker": placed(moment.after, moment.landing)}
    return Finding(Motif.CAPTURING_DEFENDER, "capturing_defender", pieces, gain)
