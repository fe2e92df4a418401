"""A storey's walls as boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import shapely

from calculators.building import norms
from calculators.drafting.model import Box


@dataclass(frozen=True)
class Wall:
    kind: Literal["panel", "inner_wall", "partition"]
    box: Box

    @property
    def length_mm(self) -> float:
        return max(self.box.width, self.box.height)


def walls_of(shell: shapely.Geometry, blocks: Sequence[Box], rooms: shapely.Geometry, panel_mm: float) -> list[Wall]:
    """Rectangles that fill all of the shell that is not a room. An inner wall is one along the edge of a block."""
    core = shell.buffer(-panel_mm, join_style="mitre")
    edges = shapely.STRtree(
        [shapely.LineString(pair) for block in blocks for pair in pairwise([*block.corners, block.corners[0]])]
    )
    found = [Wall("panel", box) for box in _strips(shell.difference(core).difference(rooms))]
    for box in _strips(core.difference(rooms)):
        reach = min(box.width, box.height) / 2 + norms.HALF_JOINT_MM
        near = edges.geometries[edges.query(shapely.Point(box.center), predicate="dwithin", distance=reach)]
        is_at_an_edge = any((Box(*edge.bounds).width > 0) == (box.width > box.height) for edge in near)
        found.append(Wall("inner_wall" if is_at_an_edge else "partition", box))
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
