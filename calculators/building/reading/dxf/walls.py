"""Rebuilds rooms from wall lines, to the inner faces, with openings closed flush."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import median

import shapely
from networkx.utils import UnionFind
from shapely import Polygon

from calculators.building.reading.dxf.annotation import axes, dimensions, door_ticks
from calculators.building.reading.dxf.openings import THICKEST_WALL_MM, TOUCH_MM, Opening, Walls
from calculators.building.reading.dxf.outlines import FURNITURE_MM2, LARGEST_HOST_MM2
from calculators.building.reading.dxf.sketch import (
    FoundRooms,
    Note,
    Origin,
    Region,
    Skip,
    Stroke,
    is_wide,
    line_of,
    place,
    point_of,
    polygons_of,
    regions_at,
)
from calculators.building.reading.dxf.standing import is_box, settle_boxes
from calculators.building.reading.dxf.texts import label_of
from specs.plan import RoomKind
from specs.wording import Wording, cited, figure, say

_LEAF_MM = (350, 1500)
_HINGE_MM = 150
_LEAF_SLACK_MM = 70
_REVEAL_MM = 30
_PEN_MM = 60
"""A wider polyline is the wall itself, not a bold line."""
_NARROWEST_MM = 500
_WIDEST_RING_MM = 5000
_VASTER = 4
_COLUMN_MM2 = 0.5e6
_ROOMY = (RoomKind.BEDROOM, RoomKind.KITCHEN, RoomKind.DINING, RoomKind.LOUNGE)


def from_walls(strokes: Sequence[Stroke], notes: Sequence[Note]) -> FoundRooms:
    reading = FoundRooms([], [], sorted({stroke.origin.layer for stroke in strokes}))
    reasons = dict.fromkeys((*_swings(strokes), *_furniture(strokes, notes)), "inside")
    reasons |= dict.fromkeys((*axes(strokes, notes), *dimensions(strokes, notes), *door_ticks(strokes)), "annotation")
    reading.skipped += [Skip(stroke.origin, reasons[stroke]) for stroke in strokes if stroke in reasons]
    if not (strokes := [stroke for stroke in strokes if stroke not in reasons]):
        return reading
    walls = Walls([line for stroke in strokes for line in _faces_of(stroke)])
    tree = shapely.STRtree([stroke.line for stroke in strokes])
    # The end of a wardrobe looks like a jamb.
    free = {point for stroke in strokes if _is_free_box(stroke, tree) for point in stroke.points}
    openings = [replace(one, is_certain=False) if one.lines[0][0] in free else one for one in walls.openings()]
    faces = _faces(walls, openings, notes)
    if len(needed := _needed(openings, faces)) < len(openings):
        faces = _faces(walls, needed, notes)
    if doors := [one.width for one in needed if one.is_paired and one.width > _LEAF_MM[0]]:
        reading.door_mm = median(doors)
    is_wall_layer = all(stroke.role in ("walls", "glazing") for stroke in strokes)
    reading.rooms, reading.doubt = _with_fittings(_rooms(faces, is_wall_layer))
    place(notes, reading.rooms)
    settle_boxes(reading, faces, strokes, is_wall_layer=is_wall_layer)
    place(notes, reading.rooms)
    for room in reading.rooms:
        room.origin = strokes[min(tree.query_nearest(shapely.Point(room.shape.exterior.coords[0])))].origin
    return reading


def _is_free_box(stroke: Stroke, tree: shapely.STRtree) -> bool:
    if not stroke.is_closed or not is_box(Polygon(stroke.line.coords)):
        return False
    return len(tree.query(stroke.line, "dwithin", TOUCH_MM)) == 1


def _faces_of(stroke: Stroke) -> list[shapely.Geometry]:
    if stroke.width < _PEN_MM:
        return [stroke.line]
    return list(
        shapely.get_rings(polygons_of(stroke.line.buffer(stroke.width / 2, cap_style="flat", join_style="mitre")))
    )


def _swings(strokes: Sequence[Stroke]) -> Iterator[Stroke]:
    """Doors' arcs and leaves. Unlike a rounded corner, a swing is centred on a wall."""
    tree = shapely.STRtree([stroke.line for stroke in strokes])
    for stroke in strokes:
        if len(stroke.arcs) == 1:
            hinge, *ends = stroke.arcs[0]
            radius = abs(ends[0] - hinge)
            if (
                _LEAF_MM[0] < radius < _LEAF_MM[1]
                and abs(ends[0] - ends[1]) < 1.7 * radius
                and all(abs(point - hinge) < 1.1 * radius for point in stroke.points)
                and len(tree.query(point_of(hinge), "dwithin", _HINGE_MM))
            ):
                yield stroke
                radii = line_of(ends[0], hinge, ends[1]).buffer(_LEAF_SLACK_MM)
                yield from (strokes[at] for at in tree.query(radii, "contains") if strokes[at].line.length > radius / 2)


def _furniture(strokes: Sequence[Stroke], notes: Sequence[Note]) -> Iterator[Stroke]:
    """Closed shapes that are too stout for a wall and too small for the room that is named on them."""
    labels = [note for note in notes if note.is_label]
    tree = shapely.STRtree([point_of(note.at) for note in labels])
    for stroke in strokes:
        if stroke.is_closed and (shape := Polygon(stroke.line.coords)).is_valid and shape.area < FURNITURE_MM2:
            kinds = [labels[at].label.kind or RoomKind.BEDROOM for at in tree.query(shape, "contains")]
            if is_wide(shape, THICKEST_WALL_MM - 1) and all(kind in _ROOMY and shape.area < 3.5e6 for kind in kinds):
                yield stroke


def _faces(walls: Walls, openings: Iterable[Opening], notes: Sequence[Note]) -> list[Region]:
    lines = []
    for start, end in (*walls.segments, *(line for opening in openings for line in opening.lines)):
        # Lines that all but meet must cross.
        step = (end - start) / abs(end - start) * TOUCH_MM
        lines.append([(point.real, point.imag) for point in (start - step, start, end, end + step)])
    noded = shapely.union_all(shapely.linestrings(lines), grid_size=0.01) if lines else shapely.LineString()
    shapes = polygons_of(shapely.polygonize(shapely.get_parts(noded)))
    faces = [Region(shape, Origin("", "")) for shape in shapes if shape.area > 100 * TOUCH_MM**2 and shape.is_valid]
    place(notes, faces)
    return _without_label_boxes(faces)


def _without_label_boxes(faces: list[Region]) -> list[Region]:
    """A small labelled island in a nameless floor is the label's own box, or a table that it lies on."""
    small = [face for face in faces if face.is_labelled and face.shape.area < FURNITURE_MM2]
    tree, boxes = shapely.STRtree([face.shape for face in small]), set()
    for face in faces:
        if face.shape.interiors and not face.is_labelled and face.shape.area < LARGEST_HOST_MM2 and _is_floor(face):
            held = [small[at] for at in tree.query(Polygon(face.shape.exterior), "contains")]
            if len(held) == 1 and face.shape.boundary.covers(held[0].shape.exterior):
                boxes.add(held[0])
                face.shape |= held[0].shape
                face.notes += held[0].notes
    return [face for face in faces if face not in boxes]


def _is_floor(face: Region) -> bool:
    return is_wide(face.shape, _NARROWEST_MM if face.is_labelled else THICKEST_WALL_MM)


def _needed(openings: Sequence[Opening], faces: Sequence[Region]) -> list[Opening]:
    """A wide gap, or one opposite a pilaster, is closed only if it parts two named rooms or keeps the outside out."""
    joined: UnionFind[int] = UnionFind(range(len(faces)))
    is_named = [any(note.label.name.isdigit() for note in face.notes) for face in faces]
    if any(face.is_labelled for face in faces):
        is_named = [face.is_labelled for face in faces]

    shapely.prepare([face.shape for face in faces])
    sides = regions_at([side for one in openings for side in one.sides], faces)
    beside = [one[:1] + other[:1] for one, other in zip(sides[::2], sides[1::2], strict=True)]
    needed, doubtful = [], []
    for opening, found in zip(openings, beside, strict=True):
        is_across = _is_across_passage(opening, [faces[at] for at in found])
        if opening.is_certain and not is_across:
            needed.append(opening)
        else:
            doubtful.append(((opening.is_paired, not is_across, -opening.width), opening, found))
    for _, opening, found in sorted(doubtful, key=lambda one: one[0]):
        roots = [joined[at] for at in found]
        is_face_of_wall = len(opening.lines) == 1 and not all(_is_floor(faces[at]) for at in found)
        if is_face_of_wall:
            is_needed = opening.is_paired or opening.is_door_wide
        elif len(found) < 2 or any(_is_outside(faces[at], faces[other]) for at, other in permutations(found)):
            is_needed = opening.is_paired or any(is_named[at] for at in roots)
        elif not (is_needed := roots[0] != roots[1] and all(is_named[at] for at in roots)):
            joined.union(*roots)
            is_named[joined[roots[0]]] = any(is_named[at] for at in roots)
        needed += [opening] * is_needed
    return needed


def _is_across_passage(opening: Opening, beside: Sequence[Region]) -> bool:
    """Partitions that face each other over a corridor look like a door, but a door has wall beside it."""
    start, end = opening.lines[0]
    reach = (end - start) * (0.5 + _REVEAL_MM / opening.width)
    return len(beside) == len(opening.lines) == 2 and all(
        not any(face.shape.intersects(point_of(side + step)) for step in (reach, -reach)) and _is_floor(face)
        for side, face in zip(opening.sides, beside, strict=True)
    )


def _is_outside(face: Region, other: Region) -> bool:
    """The sheet inside a frame is a ring, unless a wall's end points at the frame and cuts it."""
    is_vast = not face.is_labelled and face.shape.area > max(LARGEST_HOST_MM2, _VASTER * other.shape.area)
    return (is_vast and other.is_labelled) or any(Polygon(hole).area > FURNITURE_MM2 for hole in face.shape.interiors)


def _rooms(faces: Sequence[Region], has_columns: bool) -> list[Region]:
    floors = [face for face in faces if _is_floor(face)]
    tree = shapely.STRtree([floor.shape for floor in floors])
    rooms = []
    for floor in floors:
        inside = (
            [floors[at] for at in tree.query(Polygon(floor.shape.exterior), "contains")]
            if floor.shape.interiors
            else []
        )
        inside = [other for other in inside if other is not floor]
        inside = [other for other in inside if other.is_labelled or other.shape.area > FURNITURE_MM2]
        if inside and (not floor.is_labelled or (len(inside) > 1 and is_wide(floor.shape, _WIDEST_RING_MM))):
            continue  # The sheet between a frame and the building.
        holes = [
            hole
            for hole in map(Polygon, floor.shape.interiors)
            if any(hole.contains(other.shape) for other in inside)
            or is_box(hole)
            or (has_columns and hole.area < _COLUMN_MM2)
            or not is_wide(hole, _LEAF_MM[0] / 1.2)
        ]
        shape = Polygon(floor.shape.exterior, [hole.exterior for hole in holes])
        rooms.append(Region(shape, floor.origin, floor.notes))
    return rooms


def _with_fittings(rooms: Sequence[Region]) -> tuple[list[Region], Wording | None]:
    """Where walls have two faces, a small nameless patch that only one line parts from a room is part of its floor.

    A large one may be a part of the room or another room, which is the doubt that is returned.
    """
    tree = shapely.STRtree([room.shape for room in rooms])
    touching: dict[int, list[int]] = {at: [] for at in range(len(rooms))}
    for at, near in zip(*tree.query(tree.geometries, "dwithin", 0.1), strict=True):
        if at != near and (rooms[at].shape.buffer(1) & rooms[near].shape).area > 100:
            touching[at].append(near)
    is_patch = [not room.is_labelled and room.shape.area < FURNITURE_MM2 for room in rooms]
    has_thin_walls = any(not is_patch[at] and not is_patch[other] for at in touching for other in touching[at])
    taken = set()
    for at, room in enumerate(rooms):
        for near in () if is_patch[at] else (queue := list(touching[at])):
            if is_patch[near] and near not in taken and (not has_thin_walls or room.shape.contains(rooms[near].shape)):
                taken.add(near)
                room.shape = max(polygons_of(room.shape | rooms[near].shape), key=shapely.area)
                queue += touching[near]
    kept = [room for at, room in enumerate(rooms) if at not in taken]
    labelled = [at for at, room in enumerate(rooms) if room.is_labelled]
    if len(labelled) > 1 and not any(rooms[near].is_labelled for at in labelled for near in touching[at]):
        for at in labelled:
            for part in (rooms[near] for near in touching[at] if not is_patch[near] and not rooms[near].notes):
                name = cited(label_of(rooms[at]).name)
                return kept, say("doubt.thin_wall", area=figure(part.shape.area / 1e6, ".1f"), name=name)
    return kept, None
