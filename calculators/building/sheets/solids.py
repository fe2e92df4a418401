"""The outside of a building as faces in space, for its façades and its view."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

from calculators.building.sheets.symbols import ELEVATION, THIN, tint
from calculators.building.structure import Structure
from calculators.building.structure.openings import Gap
from calculators.building.structure.roof import THICKNESS_MM
from calculators.building.structure.stairs import Staircase
from calculators.building.structure.whole import GROUND_MM
from calculators.drafting.model import Box, Layer
from calculators.drafting.projection import Detail, Face, Point3

_WALLS = (tint("#f1ede2"), tint("#dcd7c9"))
"""Those along y are in shade."""
_ROOFS = (tint("#4f7391"), tint("#5f86a6"), tint("#45667f"))
_PLINTH, _STEEL, _FRAME = tint("#7d7f82"), tint("#b9bcc0"), tint("#4f7391")
_GLASS, _DOOR = tint("#b7d7ea"), tint("#8a5a44")
_PANE_MM = 1100
RAIL_MM = 1000
_TREAD_MM = 50
_CANOPY_MM, _CANOPY_THICKNESS_MM = 2300, 100


def faces_of(structure: Structure) -> list[Face]:
    faces = [*_walls(structure), *_attic(structure), *_roof(structure), *_porches(structure)]
    return faces + [face for stair in structure.staircases if stair.platform for face in _outer_stair(stair)]


def _edges(region: shapely.Geometry) -> Iterator[tuple[complex, complex]]:
    """With the region on their left."""
    for part in shapely.get_parts(shapely.orient_polygons(region)):
        for ring in (part.exterior, *part.interiors):
            yield from pairwise(complex(*point) for point in ring.coords)


def _at(point: complex, z: float) -> Point3:
    return point.real, point.imag, z


def _upright(start: complex, end: complex, low: float, high: float) -> list[Point3]:
    return [_at(start, low), _at(end, low), _at(end, high), _at(start, high)]


def _walls(structure: Structure) -> Iterator[Face]:
    for storey in structure.storeys:
        low = structure.level(storey) - structure.slab_mm
        corners = {
            complex(*corner) for block in structure.blocks if block.storey == storey for corner in block.box.corners
        }
        for start, end in _edges(structure.survey.shells[storey]):
            high, along, length = low + structure.storey_mm, (end - start) / abs(end - start), abs(end - start)
            face = Face(_upright(start, end, low, high), ELEVATION, _WALLS[not along.real])
            beams = (low + structure.slab_mm, high - structure.slab_mm)
            face.details.extend(Detail([_at(start, z), _at(end, z)], THIN) for z in beams)
            joints = sorted(
                own.real
                for corner in corners
                if abs((own := (corner - start) / along).imag) < 1 and 1 < own.real < length - 1
            )
            face.details.extend(Detail([_at(start + along * each, z) for z in (low, high)], THIN) for each in joints)
            for gap in (
                gap for gap in structure.gaps if gap.storey == storey and gap.is_outer and gap.out == along * -1j
            ):
                own = (gap.center - start) / along
                if 0 < own.real < length and 0 <= own.imag <= 2 * gap.half_wall + 1:
                    face.details.extend(_opening(gap, start + along * own.real, along, structure.level(storey)))
            yield face
            if storey == 1:
                yield Face(_upright(start, end, GROUND_MM, low), ELEVATION, _PLINTH)


def _opening(gap: Gap, middle: complex, along: complex, level: float) -> Iterator[Detail]:
    half, low = along * gap.type.width_mm / 2, level + gap.sill_mm
    high, is_window = low + gap.type.height_mm, gap.type.kind == "window"
    yield Detail(_upright(middle - half, middle + half, low, high), ELEVATION, _GLASS if is_window else _DOOR)
    if is_window and gap.type.width_mm > _PANE_MM:
        yield Detail([_at(middle, low), _at(middle, high)], THIN)


def _under_the_roof(structure: Structure, point: complex) -> float:
    near = [slope for slope in structure.roof if slope.plan.dwithin(shapely.Point(point.real, point.imag), 2)]
    return max([structure.walls_top_mm, *(slope.height_at(point.real, point.imag) - THICKNESS_MM for slope in near)])


def _attic(structure: Structure) -> Iterator[Face]:
    """The gables."""
    creases = shapely.union_all([slope.plan.exterior for slope in structure.roof])
    for start, end in _edges(structure.attic):
        cuts = shapely.get_coordinates(creases.intersection(shapely.LineString([_at(start, 0)[:2], _at(end, 0)[:2]])))
        stops = sorted({start, end, *(complex(*each) for each in cuts)}, key=lambda each: abs(each - end))
        top = [_at(each, _under_the_roof(structure, each)) for each in stops]
        yield Face(
            [_at(start, structure.walls_top_mm), _at(end, structure.walls_top_mm), *top],
            ELEVATION,
            _WALLS[start.real == end.real],
        )


def _roof(structure: Structure) -> Iterator[Face]:
    eaves = shapely.union_all([slope.plan.buffer(3, join_style="mitre") for slope in structure.roof]).boundary
    for slope in structure.roof:
        top = [(x, y, slope.height_at(x, y)) for x, y in slope.plan.exterior.coords]
        yield Face(top[:-1], ELEVATION, _ROOFS[0 if slope.down.real else 1 + (slope.down.imag > 0)])
        for (x, y, z), (next_x, next_y, next_z) in pairwise(top):
            if eaves.dwithin(shapely.Point((x + next_x) / 2, (y + next_y) / 2), 10):
                fascia = [
                    (x, y, z - THICKNESS_MM),
                    (next_x, next_y, next_z - THICKNESS_MM),
                    (next_x, next_y, next_z),
                    (x, y, z),
                ]
                yield Face(fascia, ELEVATION, _FRAME)


def _box(box: Box, low: float, high: float, fill: Layer) -> Iterator[Face]:
    yield Face([(x, y, high) for x, y in box.corners], THIN, fill)
    yield from (Face(_upright(start, end, low, high), THIN, fill) for start, end in _edges(shapely.box(*box)))


def _railing(start: Point3, end: Point3, posts_from: float | None = None) -> Face:
    """Along a walking line. Its end posts may go down to a level."""
    high = [(x, y, z + RAIL_MM) for x, y, z in (start, end)]
    low = [(x, y, z if posts_from is None else posts_from) for x, y, z in (start, end)]
    middle = [(x, y, z + RAIL_MM / 2) for x, y, z in (start, end)]
    lines: Sequence[Sequence[Point3]] = ([low[0], *high, low[1]], middle)
    return Face([low[0], low[1], high[1], high[0]], THIN, None, [Detail(line, ELEVATION) for line in lines])


def _porches(structure: Structure) -> Iterator[Face]:
    shell = structure.survey.shells[1]
    for porch in structure.porches:
        for step, box in enumerate(porch):
            yield from _box(box, GROUND_MM, GROUND_MM * step / len(porch), _STEEL)
        yield from _box(porch[0], _CANOPY_MM, _CANOPY_MM + _CANOPY_THICKNESS_MM, _ROOFS[1])
        for start, end in _edges(shapely.box(*porch[0])):
            near, far = sorted((start, end), key=lambda each: shell.distance(shapely.Point(each.real, each.imag)))
            if (
                shell.distance(shapely.Point(near.real, near.imag))
                < 50
                < shell.distance(shapely.Point(far.real, far.imag))
            ):
                side = _railing(_at(near, 0), _at(far, 0))
                post = Detail([_at(far, 0), _at(far, _CANOPY_MM)], ELEVATION)
                yield Face(_upright(near, far, 0, _CANOPY_MM), THIN, None, [*side.details, post])


def _outer_stair(stair: Staircase) -> Iterator[Face]:
    for box, top in stair.treads():
        yield from _box(box, top - _TREAD_MM, top, _STEEL)
    for flight in (0, 1):
        (foot, head, half), low = stair.ends(flight), stair.bottom_mm + flight * stair.rise_mm / 2
        yield from (
            _railing(_at(foot + side * half, low + stair.riser_mm), _at(head + side * half, low + stair.rise_mm / 2))
            for side in (1, -1)
        )
    for box, top in list(stair.treads())[-2:]:
        outward = stair.along if box is stair.landing else None
        for start, end in _edges(shapely.box(*box)):
            normal = (end - start) / abs(end - start) * -1j
            if normal == outward or (normal / stair.along).real == 0:
                yield _railing(_at(start, top), _at(end, top), GROUND_MM)
