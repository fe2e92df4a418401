"""The four façades, and the view from above a corner."""

from collections.abc import Iterator, Sequence

from calculators.building.sheets.grid import BUBBLE_MM, LEVEL_MARK_MM, Axis, bubble, level_marks
from calculators.building.sheets.symbols import AXES, DIMENSIONS, GROUND, tint
from calculators.building.structure import Structure
from calculators.building.structure.whole import GROUND_MM
from calculators.drafting.chains import chain
from calculators.drafting.model import Box, Fill, Line, Shape, bounds
from calculators.drafting.projection import Eye, Face, projected

TURNS = (0, 180, 90, 270)
_UNDER_MM = 17
_LAWN, _LAWN_MM = tint("#e4ecd9"), 3000


def ridge_mm(structure: Structure) -> float:
    return round(max((slope.top_mm for slope in structure.roof), default=structure.walls_top_mm), -1)


def levels_of(structure: Structure) -> list[float]:
    return [GROUND_MM, *map(structure.level, structure.storeys), structure.walls_top_mm, ridge_mm(structure)]


def end_axes(axes: tuple[Sequence[Axis], Sequence[Axis]], turn: int) -> list[Axis]:
    """From left to right, at their places across the view."""
    own, sign = axes[turn % 180 != 0], 1 if turn < 180 else -1
    return [Axis(sign * axis.at, axis.mark) for axis in (own[0], own[-1])][::sign]


def window_of(structure: Structure, turn: int, scale: int) -> Box:
    across = Eye(turn).sees([(x, y, 0) for x, y in structure.extent.grown(500).corners])[:, 0]
    return Box(
        across.min() - LEVEL_MARK_MM * scale,
        GROUND_MM - _UNDER_MM * scale,
        across.max() + 5 * scale,
        ridge_mm(structure) + 6.5 * scale,
    )


def under(axes: Sequence[Axis], scale: int) -> Iterator[Shape]:
    """Axes below the ground line, with the distances between them."""
    yield from chain(DIMENSIONS, [axis.at for axis in axes], GROUND_MM, GROUND_MM - 6 * scale, scale)
    for axis in axes:
        y = GROUND_MM - (_UNDER_MM - BUBBLE_MM - 0.3) * scale
        yield Line(AXES, ((axis.at, GROUND_MM), (axis.at, y + BUBBLE_MM * scale)))
        yield from bubble((axis.at, y), axis.mark, scale)


def facade(structure: Structure, faces: Sequence[Face], ends: Sequence[Axis], turn: int, scale: int) -> Iterator[Shape]:
    window = window_of(structure, turn, scale)
    left = window.left + LEVEL_MARK_MM * scale
    yield from projected(faces, Eye(turn))
    yield Line(GROUND, ((left, GROUND_MM), (window.right - 2 * scale, GROUND_MM)))
    yield from level_marks(levels_of(structure), left, scale, structure)
    yield from under(ends, scale)


def axonometry(structure: Structure, faces: Sequence[Face]) -> tuple[list[Shape], Box]:
    """From the side of the entrances, on a patch of ground."""
    eye = Eye(-35 if len(structure.wings) > 1 else 35, 28)
    ground = [(x, y) for x, y, _ in eye.sees([(x, y, GROUND_MM) for x, y in structure.extent.grown(_LAWN_MM).corners])]
    shapes = [Fill(_LAWN, [ground]), *projected(faces, eye)]
    return shapes, bounds(point for shape in shapes if isinstance(shape, Fill) for point in shape.rings[0]).grown(200)
