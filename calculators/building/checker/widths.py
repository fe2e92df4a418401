"""How wide a room is, and how narrow a corridor gets."""

import itertools
from collections.abc import Iterator, Sequence
from math import dist

import shapely
from shapely import LineString, Point, Polygon

_RECESS_MM = 600
"""A recess shallower than this, such as a doorway's, is no part of the way."""
_PRECISION_MM = 0.05


def sides(shape: Polygon) -> tuple[float, float]:
    """The short and the long side of the smallest rectangle round a shape."""
    first, second, third = shapely.get_coordinates(shapely.oriented_envelope(shape))[:3]
    short, long = sorted((round(dist(first, second), 3), round(dist(second, third), 3)))
    return short, long


def extent(shape: Polygon, direction: complex) -> tuple[float, float]:
    """How far a shape reaches back and forward along a direction, from the origin.

    >>> extent(shapely.box(100, 200, 400, 900), 2j)
    (200.0, 900.0)
    """
    reaches = [(complex(*corner) * abs(direction) / direction).real for corner in shape.exterior.coords]
    return round(min(reaches), 3), round(max(reaches), 3)


def widest(shape: Polygon) -> float:
    """The diameter of the largest circle that fits: an entrance passage does not make a room narrow.

    >>> widest(Polygon([(0, 0), (1000, 0), (1000, 2000), (3000, 2000), (3000, 6000), (0, 6000)]))
    3000.0
    """
    short, long = sides(shape)
    if shape.area >= short * long * (1 - 1e-6):
        return short
    # Whether a circle fits is quick to tell, so the usual case, the full width, is tried first.
    low, high = 0.0, short
    if not shape.buffer(_PRECISION_MM / 2 - short / 2).is_empty:
        return short
    while high - low > _PRECISION_MM:
        middle = (low + high) / 2
        low, high = (low, middle) if shape.buffer(-middle / 2).is_empty else (middle, high)
    return round(high, 1)


def narrowest(shape: Polygon) -> float:
    """The least width of a corridor: of an end, or of a neck at a projecting corner.

    >>> narrowest(Polygon([(0, 0), (9000, 0), (9000, 6000), (7700, 6000), (7700, 1500), (0, 1500)]))
    1300.0
    """
    shape = shapely.orient_polygons(shape.simplify(_PRECISION_MM))
    ring = [complex(x, y) for x, y in shape.exterior.coords[:-1]]
    least = min([widest(shape), *_end_widths(ring)])
    return round(
        next(
            (width for width, neck in sorted(_necks(ring, least), key=lambda pair: pair[0]) if _is_neck(shape, neck)),
            least,
        ),
        3,
    )


def _turns_left(ring: Sequence[complex], at: int) -> bool:
    here = ring[at % len(ring)]
    return ((ring[(at + 1) % len(ring)] - here) / (here - ring[(at - 1) % len(ring)])).imag > 0


def _nearest(point: complex, start: complex, end: complex) -> complex:
    return start + (end - start) * min(1, max(0, ((point - start) / (end - start)).real))


def _end_widths(ring: Sequence[complex]) -> Iterator[float]:
    """An end is an edge between two long walls that run back the way they came."""
    for at in range(len(ring)):
        before, start, end, after = (ring[(at + step) % len(ring)] for step in (-1, 0, 1, 2))
        coming, going = start - before, after - end
        faces = (going / coming).real < -0.9 * abs(going / coming)
        is_niche = not (_turns_left(ring, at - 1) or _turns_left(ring, at + 2)) and max(abs(coming), abs(going)) <= abs(
            end - start
        )
        if (
            faces
            and not is_niche
            and _turns_left(ring, at)
            and _turns_left(ring, at + 1)
            and min(abs(coming), abs(going)) >= _RECESS_MM
        ):
            yield min(abs(start - _nearest(start, end, after)), abs(end - _nearest(end, before, start)))


def _necks(ring: Sequence[complex], below: float) -> Iterator[tuple[float, list[complex]]]:
    """From each projecting corner to each wall that is near: the gap, and the part of the ring that it cuts off."""
    for at, corner in enumerate(ring):
        if _turns_left(ring, at):
            continue
        onward = [*ring[at:], *ring[:at]]
        for edge in range(1, len(ring) - 1):
            across = _nearest(corner, onward[edge], onward[edge + 1])
            if 0 < abs(across - corner) < below:
                yield abs(across - corner), [*onward[: edge + 1], across]


def _is_neck(shape: Polygon, cut_off: Sequence[complex]) -> bool:
    corner, across = cut_off[0], cut_off[-1]
    part = abs(sum(((a - corner).conjugate() * (b - corner)).imag for a, b in itertools.pairwise(cut_off))) / 2
    width = abs(across - corner)
    if min(part, shape.area - part) <= width * width:  # No deeper than wide: a niche, not the way.
        return False
    inner = [corner + (across - corner) * share for share in (0.001, 0.5, 0.999)]
    points = [(point.real, point.imag) for point in inner]
    return bool(shape.contains(Point(points[1])) and shape.covers(LineString(points)))
