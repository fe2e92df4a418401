"""A section across a wing: through the first flight of a stair, or else through an entrance."""

from collections.abc import Iterator, Sequence

import shapely

from calculators.building.sheets import elevations
from calculators.building.sheets.grid import LEVEL_MARK_MM, Axis, level_marks
from calculators.building.sheets.solids import RAIL_MM
from calculators.building.sheets.symbols import DIMENSIONS, ELEVATION, GROUND, LABELS, OUTLINES, SOLID, THIN
from calculators.building.structure import Structure
from calculators.building.structure.roof import THICKNESS_MM
from calculators.building.structure.stairs import Staircase
from calculators.building.structure.whole import GROUND_MM
from calculators.drafting.chains import chain
from calculators.drafting.lettering import width_of
from calculators.drafting.model import Box, Line, Shape, Text
from calculators.drafting.projection import patches
from specs.plan import RoomKind

_WAIST_MM = 120
_SUPPORT_MM = 400
_BEYOND_MM = 6000


class Section:
    """Its own x runs along the plan's y, or where it `is_along_x`, along the plan's x."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        inner = [each for each in structure.staircases if not each.platform]
        self.stair = min(inner, key=lambda each: self._misfit(each.flights[0], bool(each.along.real)), default=None)
        box, along = structure.wings[0]
        self.is_along_x = bool(self.stair.along.real if self.stair else along.imag)
        ways_in = [porch[0] for porch in structure.porches if box.grown(_BEYOND_MM / 2).holds(porch[0])]
        places = [self.stair.flights[0]] if self.stair else [*ways_in, *(each.box for each in structure.blocks)]
        through = min(places, key=lambda each: self._misfit(each, self.is_along_x))
        self.at = through.center[self.is_along_x] + 1
        low, high = structure.extent[not self.is_along_x :: 2]
        self._line = shapely.LineString([self.point(low - 1000), self.point(high + 1000)])
        wing = next(
            (box for box, _ in structure.wings if box.grown(_BEYOND_MM if not self.stair else 0).holds(through)), box
        )
        start, end = wing[not self.is_along_x :: 2]
        self.span = (max(low, start - _BEYOND_MM) - 500, min(high, end + _BEYOND_MM) + 500)
        crossed = self._crossed(structure.survey.shells[1]) or [(start, end)]
        self.walls = (min(crossed)[0], max(crossed)[1])
        """Where its line enters the building, and where it leaves."""

    def _misfit(self, through: Box, is_along_x: bool) -> float:
        """By how much a cut through a place would miss the whole width of one wing, to a metre."""
        whole, (x, y) = self._structure.extent, through.center
        line = [(whole.left, y), (whole.right, y)] if is_along_x else [(x, whole.bottom), (x, whole.top)]
        crossed: float = self._structure.survey.shells[1].intersection(shapely.LineString(line)).length
        return round(abs(crossed - self._structure.wing_mm), -3)

    def point(self, along: float) -> tuple[float, float]:
        """On the plan."""
        return (along, self.at) if self.is_along_x else (self.at, along)

    def _crossed(self, region: shapely.Geometry) -> list[tuple[float, float]]:
        parts = shapely.get_parts(self._line.intersection(region))
        return [part.bounds[not self.is_along_x :: 2] for part in parts if part.length]

    def _band(self, region: shapely.Geometry, low: float, high: float) -> shapely.Geometry:
        return shapely.union_all([shapely.box(start, low, end, high) for start, end in self._crossed(region)])

    def window(self, scale: int) -> Box:
        whole = elevations.window_of(self._structure, 0, scale)
        return whole._replace(left=self.span[0] - LEVEL_MARK_MM * scale, right=self.span[1] + 22 * scale)

    def shapes(self, axes: Sequence[Axis], scale: int) -> Iterator[Shape]:
        structure, (left, right) = self._structure, self.span
        cut = [part for storey in structure.storeys for part in self._storey(storey)] + [*self._roof(), *self._base()]
        yield from patches(shapely.union_all(cut).intersection(shapely.box(left, -1e6, right, 1e6)), SOLID, ELEVATION)
        for stair in self._stairs():
            yield from self._beyond(stair)
        for gap in structure.gaps:
            low = structure.level(gap.storey) + gap.sill_mm
            opening = self._band(shapely.box(*gap.box), low, low + gap.type.height_mm)
            yield from patches(opening.intersection(shapely.box(left, -1e6, right, 1e6)), None, THIN)
        yield from self._room_numbers(scale)
        yield Line(GROUND, ((left, GROUND_MM), (right, GROUND_MM)))
        yield from level_marks(elevations.levels_of(structure), left, scale, structure)
        shown = [axis for axis in axes if self.walls[0] - 1 <= axis.at <= self.walls[1] + 1]
        yield from elevations.under(shown, scale)
        floors = [structure.level(storey) for storey in structure.storeys]
        heights = sorted(
            {GROUND_MM, *floors, *(each + structure.clear_mm for each in floors), elevations.ridge_mm(structure)}
        )
        yield from chain(DIMENSIONS, heights, right, right + 6 * scale, scale, upright=True)
        yield from chain(DIMENSIONS, (heights[0], heights[-1]), right, right + 18 * scale, scale, upright=True)

    def _stairs(self) -> list[Staircase]:
        return [each for each in self._structure.staircases if self.stair and each.flights == self.stair.flights]

    def _storey(self, storey: int) -> Iterator[shapely.Geometry]:
        structure, level = self._structure, self._structure.level(storey)
        block = self._band(
            structure.survey.shells[storey], level - structure.slab_mm, level + structure.storey_mm - structure.slab_mm
        )
        voids = [self._band(structure.floors(storey), level, level + structure.clear_mm)]
        for gap in (gap for gap in structure.gaps if gap.storey == storey):
            voids.append(
                self._band(shapely.box(*gap.box), level + gap.sill_mm, level + gap.sill_mm + gap.type.height_mm)
            )
        for stair in self._stairs():
            voids.append(
                self._band(shapely.box(*stair.outline), stair.bottom_mm + 1, stair.bottom_mm + stair.rise_mm + 1)
            )
            if stair.storey == storey:
                yield self._flight(stair, 0)
                yield self._band(
                    shapely.box(*stair.landing), level + stair.rise_mm / 2 - _WAIST_MM, level + stair.rise_mm / 2
                )
        yield block.difference(shapely.union_all(voids))

    def _ends(self, stair: Staircase, flight: int) -> tuple[float, float, float]:
        foot, head, _ = stair.ends(flight)
        start, end = ((each.real if self.is_along_x else each.imag) for each in (foot, head))
        return start, end, stair.bottom_mm + flight * stair.rise_mm / 2

    def _flight(self, stair: Staircase, flight: int) -> shapely.Geometry:
        start, end, low = self._ends(stair, flight)
        going = (end - start) / max(stair.risers - 1, 1)
        steps = [(start + going * at, low + stair.riser_mm * (at + up)) for at in range(stair.risers) for up in (0, 1)]
        soffit = [
            (end + going / 3, steps[-1][1]),
            (end + going / 3, steps[-2][1] - _WAIST_MM / 3),
            (start + going * 0.7, low),
        ]
        return shapely.make_valid(shapely.Polygon([*steps, *soffit]))

    def _beyond(self, stair: Staircase) -> Iterator[Shape]:
        """The second flight, and the rails of both."""
        yield from patches(self._flight(stair, 1), None, OUTLINES)
        for flight in (0, 1):
            start, end, low = self._ends(stair, flight)
            foot, head = low + stair.riser_mm, low + stair.rise_mm / 2
            yield Line(OUTLINES, ((start, foot), (start, foot + RAIL_MM), (end, head + RAIL_MM), (end, head)))

    def _roof(self) -> Iterator[shapely.Geometry]:
        for slope in self._structure.roof:
            for ends in self._crossed(slope.plan):
                top = [(each, slope.height_at(*self.point(each))) for each in ends]
                yield shapely.Polygon([*top, *((x, z - THICKNESS_MM) for x, z in reversed(top))])

    def _base(self) -> Iterator[shapely.Geometry]:
        """The nearest supports, and a porch that is cut."""
        structure, across = self._structure, self.is_along_x
        nearest = min(abs(point[across] - self.at) for point in structure.supports)
        for point in (point for point in structure.supports if abs(point[across] - self.at) < nearest + _SUPPORT_MM):
            yield shapely.box(
                point[not across] - _SUPPORT_MM / 2, GROUND_MM, point[not across] + _SUPPORT_MM / 2, -structure.slab_mm
            )
        for porch in structure.porches:
            yield from (
                self._band(shapely.box(*box), GROUND_MM, GROUND_MM * step / len(porch))
                for step, box in enumerate(porch)
            )

    def _room_numbers(self, scale: int) -> Iterator[Shape]:
        for space in (space for space in self._structure.survey.spaces if space.kind is not RoomKind.STAIR):
            for start, end in self._crossed(space.shape)[:1]:
                if (
                    self.span[0] <= start
                    and end <= self.span[1]
                    and end - start > width_of(space.room.key, 2.5) * scale
                ):
                    height = self._structure.level(space.room.storey) + self._structure.clear_mm - 5 * scale
                    yield Text(LABELS, ((start + end) / 2, height), space.room.key, 2.5 * scale, "center")
