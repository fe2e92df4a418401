"""What one side has that the other has not."""

from collections.abc import Iterator

import chess

from calculators.chess.reasons import measures
from calculators.chess.reasons.lines import Line, balance, naming
from calculators.chess.reasons.purposes import Weighed, wins_material
from specs.chess import Observation, Theme

_MOST_REASONS = 3
_LEAST_LEAD_IN_SQUARES = 8


def advantages(best: Line, color: chess.Color) -> list[Observation]:
    """Those of the side that the engine prefers, the weightiest first."""
    weighed = sorted(_advantages(best, color), key=lambda each: -each.weight)
    return [each.observation for each in weighed[:_MOST_REASONS]]


def _has(kind: Theme, sentence: str, **figures: int) -> Observation:
    return Observation(kind=kind, sentence=f"has.{sentence}", figures=figures)


def _advantages(best: Line, color: chess.Color) -> Iterator[Weighed]:
    board = best.board
    lead = balance(board, color)
    coming = best.gain if color == best.color else -best.gain
    if lead > 0 and lead + coming > 0:
        yield Weighed(100 * min(lead, lead + coming), _has(Theme.WINS_MATERIAL, "material", points=lead))
    if coming > 0 and lead + coming > 0 and (wins_material(best) or (color != best.color and best.is_plain)):
        yield Weighed(100 * coming, _has(Theme.WINS_MATERIAL, "gain_coming"))

    attackers = measures.besiegers(board, not color)
    if len(attackers) > max(1, len(measures.besiegers(board, color))) and measures.can_attack_the_king(board, color):
        yield Weighed(25 * len(attackers), naming(_has(Theme.KING_SAFETY, "attack"), board, pieces=attackers))
    elif measures.shelter(board, color) - measures.shelter(board, not color) >= 3 and measures.can_attack_the_king(
        board, color
    ):
        yield Weighed(45, _has(Theme.KING_SAFETY, "shelter"))
    ahead = len(measures.undeveloped(board, not color)) - len(measures.undeveloped(board, color))
    if ahead > 1:
        yield Weighed(20 * ahead, _has(Theme.DEVELOPMENT, "development"))
    (own, pawn), (other, _) = (measures.furthest_passer(board, side) for side in (color, not color))
    if own > other:
        yield Weighed(12 * own, naming(_has(Theme.PASSED_PAWN, "passer"), board, pawn=pawn))
    weak = {side: measures.doubled(board, side) | measures.isolated(board, side) for side in chess.COLORS}
    if len(weak[not color]) - len(weak[color]) > 1:
        yield Weighed(35, _has(Theme.PAWN_STRUCTURE, "structure"))
    squares = {
        side: sum(measures.reach(board, each) for each in measures.pieces_of(board, side)) for side in chess.COLORS
    }
    if squares[color] - squares[not color] >= _LEAST_LEAD_IN_SQUARES:
        yield Weighed(30, _has(Theme.ACTIVITY, "activity", now=squares[color], was=squares[not color]))
    own, other = (measures.from_centre(measures.king_of(board, side)) for side in (color, not color))
    if measures.is_ending(board) and other - own > 1:
        yield Weighed(40, _has(Theme.KING_ACTIVITY, "king"))
    own, other = (len(measures.pawns_of(board, side) & chess.BB_CENTER) for side in (color, not color))
    if own > other and not measures.is_ending(board):
        yield Weighed(15 * (own - other), _has(Theme.CENTRE, "centre"))
