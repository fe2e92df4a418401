"""The building's walls, openings and steps as boxes, in millimetres from their storey's floor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import shapely

from calculators.building import norms
from calculators.building.layout.builder import WINDOW_HEIGHT_MM
from calculators.building.layout.rows import WELL_MM
from calculators.drafting.model import Box
from specs.plan import Stair

SLAB_MM = norms.FLOOR_AND_ROOF_MM / 2
DOOR_HEIGHT_MM = 2100
_SILL_MM = 800


@dataclass(frozen=True)
class Wall:
    kind: Literal["panel", "joint", "partition"]
    box: Box


class Tread(NamedTuple):
    box: Box
    top_mm: float


def walls(blocks: Sequence[Box], rooms: Sequence[shapely.Geometry], panel_mm: int) -> list[Wall]:
    """Rectangles that fill all of the blocks that is not a room, and do not overlap.

    The walls along the corridor run through, and those across it end at them.
    """
    shapes = [shapely.box(*block) for block in blocks]
    shell, seams = shapely.union_all(shapes), shapely.union_all(shapely.boundary(shapes))
    core = shell.buffer(-panel_mm, join_style="mitre")
    inner, (left, _, right, _) = core.difference(shapely.union_all(rooms)), shell.bounds
    edges = sorted({y for block in blocks for y in (block.bottom, block.top)})
    lengthwise = shapely.union_all([shapely.box(left, y - panel_mm, right, y + panel_mm) for y in edges])
    found = [Wall("panel", box) for box in _strips(shell.difference(core))]
    found += [Wall("joint", box) for box in _strips(inner.intersection(lengthwise))]
    for bottom, left, top, right in _strips(shapely.transform(inner.difference(lengthwise), lambda xy: xy[:, ::-1])):
        box = Box(left, bottom, right, top)
        is_joint = box.width == 2 * panel_mm and seams.intersects(shapely.Point(box.center))
        found.append(Wall("joint" if is_joint else "partition", box))
    return sorted(found, key=lambda wall: wall.box)


def _strips(region: shapely.Geometry) -> Iterator[Box]:
    """Cuts a right-angled region into rectangles, each as long in x as it can be.

    >>> [tuple(box) for box in _strips(shapely.box(0, 0, 9, 1) | shapely.box(0, 0, 1, 5))]
    [(0.0, 0.0, 9.0, 1.0), (0.0, 1.0, 1.0, 5.0)]
    """
    for part in (part for part in shapely.get_parts(region) if part.area):
        left, _, right, _ = part.bounds
        ys = sorted(set(shapely.get_coordinates(part)[:, 1].tolist()))
        growing: dict[tuple[float, float], float] = {}
        for bottom, top in pairwise([*ys, ys[-1] + 1]):
            cut = part.intersection(shapely.LineString([(left, (bottom + top) / 2), (right, (bottom + top) / 2)]))
            spans = sorted(line.bounds[::2] for line in shapely.get_parts(cut) if line.length)
            yield from (Box(span[0], start, span[1], bottom) for span, start in growing.items() if span not in spans)
            growing = {span: growing.get(span, bottom) for span in spans}


def sill_mm(window_height_mm: float, clear_mm: float) -> float:
    """As on the façade: heads are level, unless a window is too tall for that."""
    return min(max(_SILL_MM + WINDOW_HEIGHT_MM, SLAB_MM + window_height_mm), clear_mm) - window_height_mm


def treads(stair: Stair, room: Box, storey_mm: float, *, is_far: bool) -> list[Tread]:
    """As on the plan: up the left flight to a landing at the outer wall, and back along the right one."""
    width, riser = stair.flight_width_mm, storey_mm / 2 / stair.risers
    left = room.right - 2 * width - WELL_MM if is_far else room.left
    right, turn = left + 2 * width + WELL_MM, room.bottom + width
    found = [Tread(Box(left, room.bottom, right, turn), storey_mm / 2)]
    for step in range(1, stair.risers):
        near, far = turn + (step - 1) * stair.tread_mm, turn + step * stair.tread_mm
        found.append(Tread(Box(left, near, left + width, far), storey_mm / 2 - step * riser))
        found.append(Tread(Box(right - width, near, right, far), storey_mm / 2 + step * riser))
    return found
