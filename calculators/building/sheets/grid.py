"""The building's axes, on the joints of its blocks, with their marks and the dimension chains round a plan."""

from collections import defaultdict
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
_CORNER_MM = 14

_ONE_PART_MM = (30_000, 18_000)
_RECESS_MM = 3000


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
        yield Line(
            LABELS,
            ((x - 1.2 * scale, level + up * 1.2 * scale), (x, level), (x + 1.2 * scale, level + up * 1.2 * scale)),
        )
        yield Line(LABELS, ((x, level), (x, shelf), (x - (width_of(text, 2) + 2) * scale, shelf)))
        yield Text(LABELS, (x - scale, shelf + (0.7 if up > 0 else -2.7) * scale), text, 2 * scale, "right")


class Grid:
    """For one scale. With `has_openings` there is a further chain on each side, through the doors and windows."""

    def __init__(
        self, structure: Structure, axes: tuple[list[Axis], list[Axis]], scale: int, *, has_openings: bool = False
    ) -> None:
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
        near = (
            FIRST_CHAIN_MM + (1 + self._has_openings) * CHAIN_GAP_MM + 2 * BUBBLE_MM + 4.7 - 2 * self._has_openings
        ) * self.scale
        far, box = (FIRST_CHAIN_MM + 4.5 if self._has_openings else BUBBLE_MM + 1) * self.scale, self._clear
        right, top = (
            far + (2 * BUBBLE_MM + 2) * self.scale * self._has_far_marks(upright) for upright in (True, False)
        )
        return Box(box.left - near, box.bottom - near, box.right + right, box.top + top)

    def _has_far_marks(self, upright: bool) -> bool:
        """A working plan that is cut into parts has its axes marked at both ends."""
        outline = self._structure.outline
        return self._has_openings and (outline.width if upright else outline.height) > _ONE_PART_MM[not upright]

    def shapes(self, storey: int = 1) -> Iterator[Shape]:
        scale, outline = self.scale, self._structure.outline
        for upright, axes in ((False, self.xs), (True, self.ys)):
            edge, line = (
                outline[not upright],
                self._clear[not upright] - (FIRST_CHAIN_MM - 2 * self._has_openings) * scale,
            )
            stops = [axis.at for axis in axes]
            if self._has_openings:
                far = self._clear[2 + (not upright)] + (FIRST_CHAIN_MM - 1) * scale
                yield from self._through_openings(storey, -1 if upright else -1j, line)
                yield from self._through_openings(storey, 1 if upright else 1j, far)
                yield from self._far_marks(axes, far + (BUBBLE_MM + 5.5) * scale, upright)
                line -= CHAIN_GAP_MM * scale
            yield from chain(DIMENSIONS, stops, edge, line, scale, upright=upright) if stops[2:] else ()
            overall = line - CHAIN_GAP_MM * scale
            yield from chain(DIMENSIONS, (stops[0], stops[-1]), edge, overall, scale, upright=upright)
            marks = overall - (BUBBLE_MM + 4.2) * scale
            for axis in axes:  # The line breaks off where figures may stand.
                pieces = ((edge, self._clear[not upright] - scale), (overall - 1.5 * scale, marks + BUBBLE_MM * scale))
                yield from (
                    Line(AXES, [(each, axis.at) if upright else (axis.at, each) for each in piece]) for piece in pieces
                )
                yield from bubble((marks, axis.at) if upright else (axis.at, marks), axis.mark, scale)

    def _far_marks(self, axes: Sequence[Axis], line: float, upright: bool) -> Iterator[Shape]:
        reach, radius = self._reach(1, 1 if upright else 1j), BUBBLE_MM * self.scale
        for axis in axes if self._has_far_marks(upright) else ():
            if any(low - _LEAST_BAY_MM < axis.at < high + _LEAST_BAY_MM for low, high in reach):
                ends = (line - radius - 1.5 * self.scale, line - radius)
                yield Line(AXES, [(each, axis.at) if upright else (axis.at, each) for each in ends])
                yield from bubble((line, axis.at) if upright else (axis.at, line), axis.mark, self.scale)

    def _reach(self, storey: int, out: complex, face: float | None = None) -> list[tuple[float, float]]:
        """The stretches of wall that face one way, at the building's edge or else at `face`."""
        upright, outline, shell = bool(out.real), self._structure.outline, self._structure.survey.shells[storey]
        sign, whole = (out.real or out.imag), outline.grown(1)
        at, depth = (self._edge(out), _RECESS_MM) if face is None else (face, _LEAST_BAY_MM / 3)

        def behind(near: float, far: float) -> shapely.Geometry:
            low, high = sorted((at - sign * near, at - sign * far))
            band = whole._replace(left=low, right=high) if upright else whole._replace(bottom=low, top=high)
            spans = (part.bounds[upright::2] for part in shapely.get_parts(shell.intersection(shapely.box(*band))))
            return shapely.union_all([shapely.box(start, 0, end, 1) for start, end in spans])

        free = behind(0, depth) if face is None else behind(0, depth).difference(behind(-depth, -2 * depth))
        return [part.bounds[::2] for part in shapely.get_parts(free) if part.area]

    def _edge(self, out: complex) -> float:
        return self._structure.outline[(not out.real) + 2 * ((out.real or out.imag) > 0)]

    def _through_openings(self, storey: int, out: complex, line: float) -> Iterator[Shape]:
        """Of the walls that face one way. One that stands back, as in a court, has its chain beside it."""
        upright, sign, edge = bool(out.real), out.real or out.imag, self._edge(out)
        faces: dict[float | None, set[float]] = defaultdict(set)
        for gap in (gap for gap in self._structure.gaps if gap.storey == storey and gap.is_outer and gap.out == out):
            outside = gap.center + out * gap.half_wall
            at = round(outside.real if upright else outside.imag, -1)
            faces[None if abs(at - edge) <= _RECESS_MM else at] |= {round(each) for each in gap.box[upright::2]}
        for face, jambs in faces.items():
            start, place = (edge, line) if face is None else (face, face + sign * CHAIN_GAP_MM * self.scale)
            for low, high in self._reach(storey, out, face):
                stops = sorted({round(low), round(high), *(each for each in jambs if low < each < high)})
                if face is not None and upright:  # It keeps clear of the chain that meets it in the corner.
                    stops = [each for each in stops if each > low + _CORNER_MM * self.scale]
                yield from chain(DIMENSIONS, stops, start, place, self.scale, upright=upright) if stops[2:] else ()
