"""Stands a footprint on its plot."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import degrees, pi, radians
from typing import Any

import numpy
import shapely
from shapely import Polygon, affinity

from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import outline
from calculators.drafting.model import Box, around
from specs.building import Placement, Plot
from specs.checks import within

_DIRECTIONS = 3
"""The building is tried along so many of the plot's longest sides."""
_TOLERANCE_MM = 0.2
_NOISE_M2 = 0.01


class Site:
    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        corners = [(x * 1000, y * 1000) for x, y in plot.polygon_m or ()]
        self.shape = outline(corners, "plot.polygon_m") if corners else None
        self._origins = cache(self._origins_for)

    def takes(self, outlines: Sequence[Box]) -> bool:
        if self.shape:
            return self.placement(outlines) is not None
        return not any(finding.fails for finding in self._sides(around(outlines)))

    def findings(self, outlines: Sequence[Box], placement: Placement | None) -> list[Finding]:
        if not (self.shape and placement):
            return self._sides(around(outlines))
        building = shapely.union_all(
            [Polygon([moved(corner, placement) for corner in box.corners]) for box in outlines]
        )
        area_m2 = building.difference(self.shape.buffer(1)).area / 1e6
        return [Finding("plot_overhang", area_m2 if area_m2 > _NOISE_M2 else 0, 0)]

    def _sides(self, box: Box) -> list[Finding]:
        """The building is turned if its long side has to follow the plot's."""
        length_m, width_m, sides = (
            box.width / 1000,
            box.height / 1000,
            [self._plot.length_m or 0, self._plot.width_m or 0],
        )
        if not (within(length_m, sides[0]) and within(width_m, sides[1])):
            sides.sort(reverse=length_m >= width_m)
        return [Finding("plot_length", length_m, sides[0]), Finding("plot_width", width_m, sides[1])]

    def placement(self, outlines: Sequence[Box]) -> Placement | None:
        """In the middle of the places where all of the rectangles are on a plot that is given as a polygon."""
        if not self.shape or sum(box.width * box.height for box in outlines[:1]) > self.shape.area:
            return None
        for angle in self._angles():
            free = self._origins(angle, outlines[0])
            for box in outlines[1:]:
                free = free if free.is_empty else free.intersection(self._origins(angle, box))
            if free.area:
                spot = max(shapely.get_parts(free), key=lambda part: part.area).point_on_surface()
                whole = shapely.Point(round(spot.x), round(spot.y))
                origin = complex(*(whole if free.intersects(whole) else spot).coords[0]) * rect(1, radians(angle))
                return Placement(origin_mm=(round(origin.real, 3), round(origin.imag, 3)), angle_deg=angle)
        return None

    def _angles(self) -> list[float]:
        assert self.shape
        edges = [complex(*end) - complex(*start) for start, end in pairwise(self.shape.exterior.coords)]
        slants = dict.fromkeys(
            round(degrees(phase(edge) % (pi / 2)), 6) % 90 for edge in sorted(edges, key=abs, reverse=True)
        )
        return [slant + quarter for slant in list(slants)[:_DIRECTIONS] for quarter in (0, 90, 180, 270)]

    def _origins_for(self, angle: float, box: Box) -> shapely.Geometry:
        """Where the building's origin may be for one rectangle to be on the plot, with the plot turned to match it."""
        plot = affinity.rotate(self.shape, -angle, (0, 0))
        ring, corners = shapely.get_coordinates(plot), numpy.array(box.grown(-_TOLERANCE_MM).corners)
        swept = numpy.concatenate([ring[:-1, None] - corners, ring[1:, None] - corners], axis=1)
        crossing = shapely.union_all(shapely.convex_hull(shapely.multipoints(swept)))
        return affinity.translate(plot, *-corners[0]).difference(crossing)


def moved(point: Sequence[float], placement: Placement) -> tuple[float, float]:
    """
    >>> moved((1000, 0), Placement(origin_mm=(5, 5), angle_deg=90))
    (5.0, 1005.0)
    """
    there = complex(*point) * rect(1, radians(placement.angle_deg)) + complex(*placement.origin_mm)
    return round(there.real, 6), round(there.imag, 6)


def on_the_plot(part: Any, placement: Placement, name: str = "") -> Any:
    """A plan as JSON, with every point moved."""
    if name == "facing_deg":
        return (part + placement.angle_deg) % 360
    if isinstance(part, dict):
        return {key: on_the_plot(each, placement, key) for key, each in part.items()}
    if not isinstance(part, list):
        return part
    is_point = name.endswith("_mm") and part and not isinstance(part[0], list)
    return moved(part, placement) if is_point else [on_the_plot(each, placement, name) for each in part]
