"""What the plans of a storey share: walls, openings, stairs and porches, seen from above."""

from collections.abc import Iterable, Iterator, Sequence

import shapely

from calculators.building.sheets import symbols
from calculators.building.structure import Structure
from calculators.building.structure.openings import Gap
from calculators.building.structure.stairs import Staircase
from calculators.drafting.model import Arc, Box, Insert, Layer, Line, Point, Shape, bounds
from calculators.drafting.projection import patches
from specs.plan import Door, Furnishing

_RAIL_MM = 60
_CUT_SHARE = 0.7
"""A plan is cut so far up the first flight."""


def points(*places: complex) -> list[Point]:
    return [(each.real, each.imag) for each in places]


def walls(structure: Structure, storey: int) -> shapely.Geometry:
    gaps = [shapely.box(*gap.box) for gap in structure.gaps if gap.storey == storey]
    return structure.survey.shells[storey].difference(shapely.union_all([structure.floors(storey), *gaps])).simplify(0)


def tints(structure: Structure, storey: int) -> Iterator[Shape]:
    for space in structure.survey.storeys[storey]:
        yield from patches(space.shape, symbols.TINTS[space.kind], None)


def opening(gap: Gap, door_layer: Layer, window_layer: Layer) -> Iterator[Shape]:
    if isinstance(gap.part, Door):
        hinge, shut = _hinge_of(gap)
        block = symbols.door(int(gap.part.width_mm), door_layer)
        yield Insert(
            door_layer,
            block,
            (hinge.real, hinge.imag),
            [1j, -1, -1j, 1].index(gap.out) * 90,
            mirrored=shut * 1j != gap.out,
        )
    else:
        half = gap.out * 1j * gap.type.width_mm / 2
        yield Line(window_layer, gap.box.corners, closed=True)
        yield Line(window_layer, points(gap.center - half, gap.center + half))


def _hinge_of(gap: Gap) -> tuple[complex, complex]:
    """The hinge, and the direction from it along the shut leaf."""
    assert isinstance(gap.part, Door)
    hinge = complex(*gap.part.hinge_mm or ())
    return hinge, gap.out * (1j if ((gap.center - hinge) / gap.out).imag > 0 else -1j)


def swing(gap: Gap) -> Box:
    hinge, shut = _hinge_of(gap)
    return bounds(points(hinge, hinge + (shut + gap.out) * gap.part.width_mm))


def furnishing(item: Furnishing) -> Insert:
    box, turn = bounds(item.polygon_mm or ()), round((item.facing_deg or 0) / 90) % 4 * 90
    out, along = (box.height, box.width) if turn % 180 else (box.width, box.height)
    return Insert(symbols.FURNITURE, symbols.furniture(item.kind, int(out), int(along)), box.center, turn)


def arrow(layer: Layer, path: Sequence[complex], size: float) -> Iterator[Line]:
    back = (path[-2] - path[-1]) / (abs(path[-2] - path[-1]) or 1) * size
    yield Line(layer, points(*path))
    yield Line(layer, points(path[-1] + back * (1 + 0.3j), path[-1], path[-1] + back * (1 - 0.3j)))


def stairs_on(structure: Structure, storey: int) -> list[tuple[Staircase, bool]]:
    """Each stair that is seen on a storey, and whether it is seen whole: from above."""
    whole = [each for each in structure.staircases if each.bottom_mm + each.rise_mm == structure.level(storey)]
    rising = [each for each in structure.staircases if each.storey == storey and each not in whole]
    return [(each, True) for each in whole] + [(each, False) for each in rising]


def stairs(structure: Structure, storey: int, layer: Layer) -> Iterator[Shape]:
    for stair, is_whole in stairs_on(structure, storey):
        yield from _seen_from_above(stair, layer) if is_whole else _cut(stair, layer)
    for porch in structure.porches if storey == 1 else ():
        yield from (Line(layer, box.corners, closed=True) for box in porch)


def _rail(stair: Staircase, flight: int) -> complex:
    """From a flight's middle to its rail, which is on the side of the other flight."""
    _, _, half = stair.ends(flight)
    toward = complex(*stair.flights[1 - flight].center) - complex(*stair.flights[flight].center)
    return half * (1 - _RAIL_MM / abs(half)) * (1 if (toward / half).real > 0 else -1)


def _seen_from_above(stair: Staircase, layer: Layer) -> Iterator[Shape]:
    yield from (Line(layer, tread.box.corners, closed=True) for tread in stair.treads())
    (foot, head, half), (back_foot, back_head, _) = stair.ends(0), stair.ends(1)
    turn = stair.along * abs(half)
    yield Arc(layer, (foot.real, foot.imag), _RAIL_MM)
    yield from arrow(layer, (foot, head + turn, back_foot + turn, back_head), 300)
    first, second, out = _rail(stair, 0), _rail(stair, 1), stair.along * _RAIL_MM
    yield Line(layer, points(foot + first, head + first + out, back_foot + second + out, back_head + second))
    if stair.platform:
        yield from (
            Line(layer, points(low - rail, high - rail))
            for low, high, rail in ((foot, head, first), (back_foot, back_head, second))
        )
    else:  # The edge of the well is railed too.
        yield Line(layer, points(back_head + second, foot + first))


def _cut(stair: Staircase, layer: Layer) -> Iterator[Shape]:
    """The first flight up to a break line."""
    foot, head, half = stair.ends(0)
    cut, slant = foot + (head - foot) * _CUT_SHARE, stair.along * abs(half) / 3
    step = (head - foot) / max(stair.risers - 1, 1)
    for at in (at for at in range(stair.risers) if abs(step * at) < abs(cut - slant - foot)):
        yield Line(layer, points(foot + step * at - half, foot + step * at + half))
    yield from (Line(layer, points(foot + side * half, cut + side * (half + slant))) for side in (1, -1))
    yield Line(layer, points(foot + _rail(stair, 0), cut + _rail(stair, 0) - slant))
    zigzag = (
        cut - half - slant,
        cut - (half + slant) / 6,
        cut + slant / 2,
        cut - slant / 2,
        cut + (half + slant) / 6,
        cut + half + slant,
    )
    yield Line(layer, points(*zigzag))
    yield Arc(layer, (foot.real, foot.imag), _RAIL_MM)
    yield from arrow(layer, (foot, cut - slant), 300)


def fire_walls(structure: Structure, layer: Layer) -> Iterable[Shape]:
    return (Line(layer, [(x, y) for x, y in wall.line_mm]) for wall in structure.plan.fire_walls)


def outline_plan(structure: Structure, storey: int) -> Iterator[Shape]:
    """Walls, openings and stairs, on the layers of a second view."""
    yield from patches(walls(structure, storey), symbols.SOLID, symbols.OUTLINES)
    for gap in (gap for gap in structure.gaps if gap.storey == storey):
        yield from opening(gap, symbols.OUTLINES, symbols.OUTLINES)
    yield from stairs(structure, storey, symbols.OUTLINES)
