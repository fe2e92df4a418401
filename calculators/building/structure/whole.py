"""The building that a plan describes. Levels are from the ground storey's floor."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import shapely

from calculators.building import norms
from calculators.building.block_types import marks_of
from calculators.building.checker.survey import Space, Survey
from calculators.building.layout.builder import PLINTH_MM
from calculators.building.structure.openings import Gap, OpeningType, gaps_of, marks_for
from calculators.building.structure.roof import Slope, slopes_of
from calculators.building.structure.stairs import Staircase, staircase_of
from calculators.building.structure.straight import straightened
from calculators.building.structure.walls import Wall, walls_of
from calculators.drafting.model import Box, Point, around, bounds
from specs.plan import AuditRequest, RoomKind

GROUND_MM = -PLINTH_MM
_SLOT_MM = 3700
"""The roof goes on over a recess or a gallery's side that is no wider."""
_SUPPORT_SPAN_MM, _ONE_SUPPORT_MM = 3100, 700
"""Assumed: supports stand under the corners, and this far apart at most; those that are nearer are one."""


class Block(NamedTuple):
    box: Box
    storey: int
    mark: str
    mass_kg: float | None


class Structure:
    def __init__(self, plan: AuditRequest) -> None:
        self.plan = straightened(plan)
        self.survey = Survey(self.plan)
        self.words, self.storeys = self.survey.words, list(self.survey.storeys)
        marks, self.block_types = marks_of(self.survey)
        self.blocks = [
            Block(bounds(each.polygon_mm), each.storey, mark, each.mass_kg)
            for each, mark in zip(self.plan.modules or (), marks, strict=True)
        ]
        self.outline = around(block.box for block in self.blocks)
        self.storey_mm = self.survey.block_heights[1]
        self.clear_mm = max(self.survey.clear_height(space)[0] or 0 for space in self.survey.spaces)
        self.slab_mm = (self.storey_mm - self.clear_mm) / 2
        self.floors, self.walls = cache(self._floors), cache(self._walls)

    def level(self, storey: int) -> float:
        return (storey - 1) * self.storey_mm

    @property
    def walls_top_mm(self) -> float:
        return len(self.storeys) * self.storey_mm - self.slab_mm

    def _floors(self, storey: int) -> shapely.Geometry:
        return shapely.union_all([space.shape for space in self.survey.storeys[storey]])

    def _walls(self, storey: int) -> list[Wall]:
        boxes = [block.box for block in self.blocks if block.storey == storey]
        return walls_of(self.survey.shells[storey], boxes, self.floors(storey), self.panel_mm)

    @cached_property
    def panel_mm(self) -> float:
        if self.plan.insulation:
            return self.plan.insulation.wall_mm
        return max(round(float(self.survey.shells[1].boundary.distance(self.floors(1)))), 1)

    @cached_property
    def gaps(self) -> list[Gap]:
        return list(gaps_of(self.survey, self.clear_mm))

    @cached_property
    def opening_counts(self) -> Counter[OpeningType]:
        return Counter(gap.type for gap in self.gaps)

    @cached_property
    def opening_marks(self) -> dict[OpeningType, str]:
        return marks_for(self.opening_counts, self.survey)

    @cached_property
    def staircases(self) -> list[Staircase]:
        return [staircase_of(stair, self.survey, self.storey_mm) for stair in self.plan.stairs or ()]

    @cached_property
    def porches(self) -> list[list[Box]]:
        """Each one's landing, and then its treads."""
        return [[*map(bounds, (porch.polygon_mm, *porch.steps_mm))] for porch in self.plan.porches or ()]

    @cached_property
    def extent(self) -> Box:
        """With porches and outer stairs."""
        return around(
            [
                self.outline,
                *(box for porch in self.porches for box in porch),
                *(each.outline for each in self.staircases),
            ]
        )

    @cached_property
    def wings(self) -> list[tuple[Box, complex]]:
        """The corridors in one line, with the rooms that they serve, as a box and its direction. The longest first."""
        beyond: dict[str, list[str]] = defaultdict(list)
        for one, other in (door.between for door in self.plan.doors or ()):
            beyond[one].append(other)
            beyond[other].append(one)
        wings: list[tuple[Box, complex, list[Space]]] = []
        for corridor in (space for space in self.survey.storeys[1] if space.kind is RoomKind.CORRIDOR):
            box = bounds(corridor.room.polygon_mm or ())
            along = 1 + 0j if box.width >= box.height else 1j
            line = box._replace(left=-1e10, right=1e10) if along.real else box._replace(bottom=-1e10, top=1e10)
            if not any(own == along and line.overlaps(other) for other, own, _ in wings):
                wings.append((line, along, []))
            served = next(rooms for other, own, rooms in wings if own == along and line.overlaps(other))
            served += self._served(corridor, beyond)
        boxes = [(self._blocks_round(rooms), along) for _, along, rooms in wings]
        is_covered = boxes and shapely.union_all([shapely.box(*box.grown(50)) for box, _ in boxes]).covers(
            self.survey.shells[1]
        )
        return boxes if is_covered else [(self.outline, 1 + 0j if self.outline.width >= self.outline.height else 1j)]

    @cached_property
    def wing_mm(self) -> float:
        """Across the widest wing."""
        return max(box.height if along.real else box.width for box, along in self.wings)

    def _served(self, corridor: Space, beyond: dict[str, list[str]]) -> list[Space]:
        rooms = [corridor]
        for room in rooms:
            others = (self.survey.by_key.get(key) for key in beyond[room.room.key])
            rooms += [other for other in others if other and other.kind is not RoomKind.CORRIDOR and other not in rooms]
        return rooms

    def _blocks_round(self, rooms: list[Space]) -> Box:
        inside = around(bounds(room.room.polygon_mm or ()) for room in rooms)
        return around(
            [inside, *(block.box for block in self.blocks if block.box.overlaps(inside.grown(-norms.HALF_JOINT_MM)))]
        )

    @cached_property
    def attic(self) -> shapely.Geometry:
        """The outline under the roof."""
        shell = self.survey.shells[self.storeys[-1]]
        return shell.buffer(_SLOT_MM / 2, join_style="mitre").buffer(-_SLOT_MM / 2, join_style="mitre").simplify(1)

    @cached_property
    def roof(self) -> list[Slope]:
        return slopes_of(self.wings, self.attic, self.walls_top_mm)

    @cached_property
    def supports(self) -> list[Point]:
        points = [point for block in self.blocks if block.storey == 1 for point in _bearing_points(block.box)]
        merged = shapely.union_all(shapely.buffer(shapely.points(points), _ONE_SUPPORT_MM / 2, cap_style="square"))
        return sorted(Box(*part.bounds).center for part in shapely.get_parts(merged))


def _bearing_points(box: Box) -> Iterator[Point]:
    """Along its long sides."""
    for start, end in pairwise(complex(*corner) for corner in (*box.corners, box.corners[0])):
        if abs(end - start) == max(box.width, box.height):
            spans = ceil(abs(end - start) / _SUPPORT_SPAN_MM)
            yield from (
                (each.real, each.imag) for each in (start + (end - start) * at / spans for at in range(spans + 1))
            )
