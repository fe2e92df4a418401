"""Draws flat faces in space as they are seen from one direction, with what is hidden left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import NamedTuple, TypeAlias

import numpy
import shapely
from numpy.typing import NDArray

from calculators.drafting.model import Fill, Layer, Line, Shape

Point3: TypeAlias = tuple[float, float, float]

_SLIVER_MM2 = 2000
_COPLANAR_MM = 1


class Detail(NamedTuple):
    """A line on a face, or with a `fill` a patch of it."""

    points: Sequence[Point3]
    pen: Layer
    fill: Layer | None = None


@dataclass(frozen=True)
class Face:
    """Its corners go counter-clockwise as seen from outside. With no `fill` it hides nothing, as a railing."""

    corners: Sequence[Point3]
    pen: Layer
    fill: Layer | None
    details: list[Detail] = field(default_factory=list)


class Eye:
    """Looks from the -y side, or `turn_deg` counter-clockwise from there, and `tilt_deg` above the horizon."""

    def __init__(self, turn_deg: float, tilt_deg: float = 0) -> None:
        turn, tilt = radians(turn_deg), radians(tilt_deg)
        right, toward = (cos(turn), sin(turn), 0), (sin(turn) * cos(tilt), -cos(turn) * cos(tilt), sin(tilt))
        self._axes = numpy.array([right, numpy.cross(toward, right), toward]).round(12)

    def sees(self, points: Sequence[Point3]) -> NDArray[numpy.float64]:
        """To the right, up, and toward the eye."""
        return numpy.asarray(numpy.array(points, dtype=float) @ self._axes.T)


def projected(faces: Sequence[Face], eye: Eye) -> Iterator[Shape]:
    """Faces must not pass through each other."""
    seen = [
        (face, points)
        for face in faces
        for points in [eye.sees(face.corners)]
        if not face.fill or _area(points) > _SLIVER_MM2
    ]
    outlines = [shapely.make_valid(shapely.Polygon(points[:, :2].round(1))) for _, points in seen]
    outlines = [outline if face.fill else outline.buffer(2) for (face, _), outline in zip(seen, outlines, strict=True)]
    depths = [_depth(points) for _, points in seen]
    tree = shapely.STRtree(outlines)
    for at, (face, _) in enumerate(seen):
        nearer = []
        for other in sorted(tree.query(outlines[at]).tolist()):
            if other != at and seen[other][0].fill and (shared := outlines[at].intersection(outlines[other])).area > 1:
                spot = (*shared.point_on_surface().coords[0], 1)
                nearer += [outlines[other]] if (depths[other] - depths[at]) @ spot > _COPLANAR_MM else []
        yield from _visible(face, outlines[at], shapely.union_all(nearer), eye)


def _depth(points: NDArray[numpy.float64]) -> NDArray[numpy.float64]:
    """How near the face is to the eye, as a · x + b · y + c. One that is seen edge on has one depth."""
    if abs(_area(points)) <= _SLIVER_MM2:
        return numpy.array([0, 0, points[:, 2].mean()])
    return numpy.asarray(
        numpy.linalg.lstsq(numpy.c_[points[:, :2], numpy.ones(len(points))], points[:, 2], rcond=None)[0], dtype=float
    )


def _area(points: NDArray[numpy.float64]) -> float:
    """Negative for a face that is seen from behind."""
    x, y = points[:, 0], points[:, 1]
    return float(x @ numpy.roll(y, -1) - y @ numpy.roll(x, -1)) / 2


def _visible(face: Face, outline: shapely.Geometry, hidden: shapely.Geometry, eye: Eye) -> Iterator[Shape]:
    details = [(eye.sees(points)[:, :2].round(1), pen, fill) for points, pen, fill in face.details]
    if face.fill:  # No two fills overlap, so their order does not matter.
        seen = outline.difference(hidden)
        filled = shapely.union_all([shapely.Polygon(flat) for flat, _, fill in details if fill])
        yield from patches(seen.difference(filled), face.fill, None)
        yield from patches(seen, None, face.pen)
    for flat, pen, fill in details:
        if fill:
            yield from patches(shapely.Polygon(flat).difference(hidden), fill, pen)
        else:
            parts = shapely.get_parts(shapely.LineString(flat).difference(hidden))
            yield from (Line(pen, list(part.coords)) for part in parts if part.length)


def patches(region: shapely.Geometry, fill: Layer | None, pen: Layer | None) -> Iterator[Shape]:
    """A region's parts, filled and outlined."""
    for part in shapely.get_parts(shapely.orient_polygons(region)):
        if part.area > _SLIVER_MM2:
            rings = [ring.coords[:-1] for ring in (part.exterior, *part.interiors)]
            yield from [Fill(fill, rings)] if fill else ()
            yield from (Line(pen, ring, closed=True) for ring in rings) if pen else ()
