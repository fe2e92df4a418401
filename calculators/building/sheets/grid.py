"""The building's axes, on the joints of its blocks, with their marks and the dimension chains round a plan."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain as one_after_another
from itertools import product

import shapely

from calculators.building import norms
from calculators.building.sheets.symbols import AXES, AXIS_MARKS, DIMENSIONS, LABELS
from calculators.building.structure import Structure
from calculators.drafting.chains import chain
from calculators.drafting.lettering import width_of
from calculators.drafting.model import LETTERING_MM, Arc, Box, Line, Point, Shape, Text
from specs.plan import RoomKind

# On paper, in millimetres.
FIRST_CHAIN_MM, CHAIN_GAP_MM = 8, 7.5
BUBBLE_MM = 3.5
_AXES_APART_MM = 2 * BUBBLE_MM + 1
_LEAST_BAY_MM = 900
LEVEL_MARK_MM = 24


@dataclass(frozen=True)
class Axis:
    at: float
    mark: str


def axes_of(structure: Structure) -> tuple[list[Axis], list[Axis]]:
    """Numbered along x, and lettered along y. The joints between a corridor's own blocks are no axes."""
    passages = {own.mark for own in structure.block_types if own.kind is RoomKind.CORRIDOR}
    boxes = [block.box for block in structure.blocks if block.mark not in passages] + [structure.outline]
    xs, ys = (_joints(edge for box in boxes for edge in box[side::2]) for side in (0, 1))
    alphabet = structure.words("axes")
    letters = one_after_another(alphabet, *(map("".join, product(alphabet, repeat=length)) for length in (2, 3)))
    return [Axis(x, str(number)) for number, x in enumerate(xs, 1)], [*map(Axis, ys, letters)]


def _joints(edges: Iterable[float]) -> list[float]:
    """The two edges of a joint are one axis, in its middle. Of axes that nearly meet, the first stays."""
    first, *others = sorted(set(edges))
    found = [first]
    for edge in others:
        if edge - found[-1] <= 2 * norms.HALF_JOINT_MM and len(found) > 1:
            found[-1] = round((found[-1] + edge) / 2)
        elif edge - found[-1] >= _LEAST_BAY_MM:
            found.append(edge)
    return [*(each for each in found if each <= others[-1] - _LEAST_BAY_MM), others[-1]]


def bubble(center: Point, mark: str, scale: int) -> Iterator[Shape]:
    yield Arc(AXIS_MARKS, center, BUBBLE_MM * scale)
    height = (LETTERING_MM if len(mark) < 3 else 1.9) * scale
    yield Text(AXIS_MARKS, (center[0], center[1] - height / 2), mark, height, "center")


def level_text(level_mm: float, structure: Structure) -> str:
    return f"{level_mm / 1000:+.3f}".replace("+0.000", "0.000").replace(".", structure.words("decimal_mark"))


def level_marks(levels_mm: Sequence[float], edge: float, scale: int, structure: Structure) -> Iterator[Shape]:
    """Left of an elevation. The lowest is written under its line, and one with no room above the last is left out."""
    x, last = edge - 5 * scale, -float("inf")
    for level in sorted(levels_mm):
        up = -1 if level == min(levels_mm) else 1
        if level - last < 6.5 * scale:
            continue
        last, text = level if up > 0 else last, level_text(level, structure)
        shelf = level + up * 2.5 * scale
        yield Line(LABELS, ((x - 3 * scale, level), (edge - scale, level)))
        yield Line(LABELS, ((x - 1.2 * scale, level + up * 1.2 * scale), (x, level), (x + 1.2 * scale, level + up * 1.2 * scale)))
        yield Line(LABELS, ((x, level), (x, shelf), (x - (width_of(text, 2) + 2) * scale, shelf)))
        yield Text(LABELS, (x - scale, shelf + (0.7 if up > 0 else -2.7) * scale), text, 2 * scale, "right")


class Grid:
    """For one scale. With `has_openings` there is a further chain on each side, through the doors and windows."""

    def __init__(self, structure: Structure, axes: tuple[list[Axis], list[Axis]], scale: int, *, has_openings: bool = False) -> None:
        self._structure, self.scale, self._has_openings = structure, scale, has_openings
        self.xs, self.ys = (self._thinned(each) for each in axes)

    def _thinned(self, axes: Sequence[Axis]) -> list[Axis]:
        """Those whose marks, and the figures between them, have room."""
        apart = max(_AXES_APART_MM, width_of("0000" if self.scale < 400 else "00000", LETTERING_MM) + 1) * self.scale
        kept = [axes[0]]
        for axis in axes[1:]:
            kept += [axis] if min(axis.at - kept[-1].at, axes[-1].at - axis.at) >= apart else []
        return [*kept, axes[-1]]

    @cached_property
    def _clear(self) -> Box:
        """Beyond porches, and beyond the marks of the windows."""
        outline, extent = self._structure.outline.grown(2 * self.scale * self._has_openings), self._structure.extent
        return Box(*map(min, outline[:2], extent[:2]), *map(max, outline[2:], extent[2:]))

    @cached_property
    def window(self) -> Box:
        near = (FIRST_CHAIN_MM + (1 + self._has_openings) * CHAIN_GAP_MM + 2 * BUBBLE_MM + 4.7 - 2 * self._has_openings) * self.scale
        far, box = (FIRST_CHAIN_MM + 4.5 if self._has_openings else BUBBLE_MM + 1) * self.scale, self._clear
        return Box(box.left - near, box.bottom - near, box.right + far, box.top + far)

    def shapes(self, storey: int = 1) -> Iterator[Shape]:
        scale, outline = self.scale, self._structure.outline
        for upright, axes in ((False, self.xs), (True, self.ys)):
            edge, line = outline[not upright], self._clear[not upright] - (FIRST_CHAIN_MM - 2 * self._has_openings) * scale
            stops = [axis.at for axis in axes]
            if self._has_openings:
                yield from self._through_openings(storey, -1 if upright else -1j, edge, line)
                far = 2 + (not upright)
                yield from self._through_openings(storey, 1 if upright else 1j, outline[far], self._clear[far] + (FIRST_CHAIN_MM - 1) * scale)
                line -= CHAIN_GAP_MM * scale
            yield from chain(DIMENSIONS, stops, edge, line, scale, upright=upright) if stops[2:] else ()
            overall = line - CHAIN_GAP_MM * scale
            yield from chain(DIMENSIONS, (stops[0], stops[-1]), edge, overall, scale, upright=upright)
            marks = overall - (BUBBLE_MM + 4.2) * scale
            for axis in axes:  # The line breaks off where figures may stand.
                pieces = ((edge, self._clear[not upright] - scale), (overall - 1.5 * scale, marks + BUBBLE_MM * scale))
                yield from (Line(AXES, [(each, axis.at) if upright else (axis.at, each) for each in piece]) for piece in pieces)
                yield from bubble((marks, axis.at) if upright else (axis.at, marks), axis.mark, scale)

    def _through_openings(self, storey: int, out: complex, edge: float, line: float) -> Iterator[Shape]:
        """Of the walls that are seen from one side."""
        structure, upright = self._structure, bool(out.real)
        shell, reach = structure.survey.shells[storey], structure.outline.width + structure.outline.height
        stops = set(structure.outline[upright::2])
        for gap in (gap for gap in structure.gaps if gap.storey == storey and gap.is_outer and gap.out == out):
            ray = [gap.center + out * each for each in (2 * gap.half_wall + 50, reach)]
            if not shell.intersects(shapely.LineString([(each.real, each.imag) for each in ray])):
                stops |= {round(each) for each in gap.box[upright::2]}
        return chain(DIMENSIONS, sorted(stops), edge, line, self.scale, upright=upright) if len(stops) > 2 else iter(())
