"""A gable roof over each wing. Where wings meet, their slopes cut each other in valleys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot

import shapely
from shapely import Polygon

from calculators.drafting.model import Box

SLOPE = 0.2
EAVES_MM = 400
THICKNESS_MM = 150
"""All assumed: a light roof on the top blocks."""
_FAR_MM = 1e7


@dataclass(frozen=True)
class Slope:
    """One plane of the roof. It falls along `down` from the line through `ridge`, which is `top_mm` high."""

    plan: Polygon
    ridge: complex
    down: complex
    top_mm: float

    def height_at(self, x: float, y: float) -> float:
        """Of its upper face."""
        return self.top_mm - SLOPE * ((complex(x, y) - self.ridge) / self.down).real

    @property
    def area_m2(self) -> float:
        return float(self.plan.area) * hypot(1, SLOPE) / 1e6


def slopes_of(wings: Sequence[tuple[Box, complex]], cover: shapely.Geometry, walls_mm: float) -> list[Slope]:
    """Each wing is a box and its direction. `cover` is what is to be roofed, up to the walls."""
    eaves = cover.buffer(EAVES_MM, join_style="mitre")
    whole = [slope for at, wing in enumerate(wings) for slope in _gabled(*wing, wings[:at], walls_mm)]
    slopes = []
    for slope in whole:
        plan = slope.plan.intersection(eaves)
        for other in whole:
            plan = plan if other is slope else plan.difference(other.plan.intersection(_higher(other, slope)))
        parts = shapely.get_parts(shapely.orient_polygons(shapely.set_precision(plan, 1).simplify(1)))
        slopes += [replace(slope, plan=shapely.set_precision(part, 0)) for part in parts if part.area > EAVES_MM**2]
    return slopes


def _gabled(box: Box, along: complex, earlier: Sequence[tuple[Box, complex]], walls_mm: float) -> Iterator[Slope]:
    """A wing that starts at another runs on to that one's ridge."""
    outline, middle = box.grown(EAVES_MM), complex(*box.center)
    for other, _ in (wing for wing in earlier if wing[1] != along and wing[0].overlaps(outline)):
        x, y = other.center
        lengthwise = {"left": min(outline.left, x), "right": max(outline.right, x)}
        outline = outline._replace(
            **lengthwise if along.real else {"bottom": min(outline.bottom, y), "top": max(outline.top, y)}
        )
    top_mm = walls_mm + THICKNESS_MM + SLOPE * (box.height if along.real else box.width) / 2
    for down in (along * 1j, along * -1j):
        yield Slope(shapely.box(*outline).intersection(_half_plane(middle, down)), middle, down, top_mm)


def _half_plane(start: complex, inward: complex) -> Polygon:
    unit = inward / abs(inward) * _FAR_MM
    return Polygon([(each.real, each.imag) for each in (start + unit * turn for turn in (1j, -1j, 1 - 1j, 1 + 1j))])


def _higher(one: Slope, other: Slope) -> shapely.Geometry:
    """Where one plane is above another."""
    lead, gradient = one.height_at(0, 0) - other.height_at(0, 0), SLOPE * (other.down - one.down)
    if not gradient:
        return one.plan if lead > 1 else Polygon()
    return _half_plane(-lead * gradient / abs(gradient) ** 2, gradient)
