"""Finds the gaps in wall lines: where a wall ends, and what it would meet if it went on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

import shapely

from calculators.building.reading.dxf.sketch import line_of

TOUCH_MM = 9
THICKEST_WALL_MM = 700
WIDEST_GAP_MM = 6000

_THINNEST_WALL_MM = 20
_WIDEST_DOOR_MM = 1300
_WIDEST_DOUBLE_DOOR_MM = 1800
_OVERSHOOT_MM = 30
_ALIGNED = 0.95


@dataclass(frozen=True)
class Opening:
    """`lines` close it: one for each face. It `is_paired` if the same wall goes on beyond it."""

    lines: Sequence[tuple[complex, complex]]
    is_paired: bool
    is_certain: bool

    @property
    def width(self) -> float:
        return abs(self.lines[0][1] - self.lines[0][0])

    @property
    def is_door_wide(self) -> bool:
        return self.width <= _WIDEST_DOUBLE_DOOR_MM

    @property
    def sides(self) -> tuple[complex, complex]:
        """A point just beyond each face."""
        (start, end), first, last = self.lines[0], sum(self.lines[0]) / 2, sum(self.lines[-1]) / 2
        across = last - first or (end - start) * 1j
        step = across / abs(across) * 2 * TOUCH_MM
        return first - step, last + step


class Walls:
    def __init__(self, lines: Sequence[shapely.Geometry]) -> None:
        # A jamb may be drawn in pieces, or twice.
        merged = shapely.line_merge(shapely.MultiLineString(list(dict.fromkeys(map(shapely.normalize, lines)))))
        self.segments = [
            (complex(*start), complex(*end))
            for line in shapely.get_parts(merged)
            for start, end in pairwise(shapely.simplify(line, 0.01).coords)
            if start != end
        ]
        self._tree = shapely.STRtree([line_of(*segment) for segment in self.segments])
        self._ways: dict[complex, list[complex]] = {end: [] for segment in self.segments for end in segment}
        ends = list(self._ways)
        points = shapely.points([end.real for end in ends], [end.imag for end in ends])
        for at, near in zip(*self._tree.query(points, "dwithin", TOUCH_MM), strict=True):
            self._ways[ends[at]] += [
                far - ends[at] for far in self.segments[near] if abs(far - ends[at]) > 2 * TOUCH_MM
            ]

    def openings(self) -> Iterator[Opening]:
        for start, end in self.segments:
            if _THINNEST_WALL_MM <= abs(end - start) <= THICKEST_WALL_MM and (opening := self._from_jamb(start, end)):
                yield opening
        for end, ways in self._ways.items():
            if ways and all((way / ways[0]).real > _ALIGNED * abs(way / ways[0]) for way in ways):
                ahead = -ways[0] / abs(ways[0])
                width, is_paired = self._reach(end, ahead)
                if width < inf and (is_paired or self._reach(end, -ahead, _OVERSHOOT_MM)[0] == inf):
                    is_certain = width <= (_WIDEST_DOOR_MM if is_paired else _OVERSHOOT_MM)
                    yield Opening([(end, end + ahead * width)], is_paired, is_certain)

    def _from_jamb(self, start: complex, end: complex) -> Opening | None:
        """A jamb is a short line from whose ends two faces, and nothing else, run back side by side."""
        across, faces = (end - start) / abs(end - start), []
        for corner, inward in ((start, across), (end, -across)):
            others = [way for way in self._ways[corner] if (way / inward).real < _ALIGNED * abs(way)]
            if not others or any(abs((way / across).imag) < _ALIGNED * abs(way) for way in others):
                return None
            faces += others
        if any((face / faces[0]).real < 0 for face in faces):
            return None
        longest = max(faces, key=abs)
        ahead, thickness = -longest / abs(longest), abs(end - start)
        (first, is_flush), (second, is_also_flush) = self._reach(start, ahead), self._reach(end, ahead)
        width = min(first, second, self._reach((start + end) / 2, ahead)[0])
        if not max(first, second) - width <= thickness:
            return None
        is_paired = is_flush or is_also_flush
        # A pilaster also ends in a jamb, but it is shorter than it is thick.
        is_certain = width <= _WIDEST_DOOR_MM and (is_paired or abs(longest) > thickness)
        return Opening([(start, start + ahead * first), (end, end + ahead * second)], is_paired, is_certain)

    def _reach(self, point: complex, ahead: complex, farthest: float = WIDEST_GAP_MM) -> tuple[float, bool]:
        """How far ahead the next line is, and whether it runs the same way."""
        across = along = inf
        for at in self._tree.query(line_of(point, point + ahead * farthest), "dwithin", TOUCH_MM):
            one, other = ((end - point) / ahead for end in self.segments[at])
            if max(abs(one.imag), abs(other.imag)) <= TOUCH_MM:
                if (distance := min(one.real, other.real)) > TOUCH_MM:
                    along = min(along, distance)
            elif one.imag != other.imag:
                share = min(1, max(0, one.imag / (one.imag - other.imag)))
                if (distance := (one + (other - one) * share).real) > TOUCH_MM:
                    across = min(across, distance)
        return min(along, across), along < across + TOUCH_MM
