"""Turns arcs into corners, and a shape into one ring of few corners, both at the same area."""

from cmath import rect
from collections.abc import Sequence
from itertools import pairwise
from math import atan, ceil, radians, sin, sqrt

import shapely
from shapely import Polygon, affinity

from calculators.building.reading.dxf.sketch import polygons_of
from specs.plan import MAX_CORNERS

_STEP = radians(5)
_SLIT_MM = 0.1


def flattened(vertices: Sequence[tuple[complex, float]]) -> tuple[list[complex], list[list[complex]]]:
    """The corners of a polyline of points and bulges, and the centre and ends of each arc.

    >>> corners, _ = flattened([(1, 1), (-1, 1), (1, 0)])
    >>> round(Polygon([(corner.real, corner.imag) for corner in corners]).area, 4)
    3.1416
    """
    points, arcs = [point for point, _ in vertices[:1]], []
    for (start, bulge), (end, _) in pairwise(vertices):
        if abs(bulge) > 1e-6 and start != end:
            center = (start + end) / 2 + (end - start) * 1j * (1 - bulge**2) / (4 * bulge)
            count = max(4, ceil(abs(sweep := 4 * atan(bulge)) / _STEP))
            # Corners a little outside the arc make up for what the chords cut off.
            swell = sqrt(sweep / count / sin(sweep / count)) ** (count / (count - 1))
            points += [center + (start - center) * rect(swell, sweep * at / count) for at in range(1, count)]
            arcs.append([center, start, end])
        points.append(end)
    return points, arcs


def ring_of(shape: Polygon) -> list[list[float]]:
    """A room has no holes, so a hairline slit joins each one to the outside."""
    for _ in shape.interiors:
        if shape.interiors:
            slit = shapely.shortest_line(shape.exterior, shapely.MultiLineString(list(shape.interiors)))
            shape = max(polygons_of(shape.difference(slit.buffer(_SLIT_MM, quad_segs=1))), key=shapely.area)
    area, tolerance = shape.area, 0.05
    while len((plain := shape.simplify(tolerance)).exterior.coords) > MAX_CORNERS + 1 and tolerance < 1e4:
        tolerance *= 1.5
    if tolerance > 0.05:
        factor = sqrt(area / plain.area)
        plain = affinity.scale(plain, factor, factor, origin="centroid")
    plain = max(polygons_of(shapely.set_precision(plain, 0.01)), key=shapely.area)
    return [[round(x, 2), round(y, 2)] for x, y in plain.exterior.coords[:-1]]
