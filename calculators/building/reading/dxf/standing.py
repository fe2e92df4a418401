"""Decides whether a box among the wall lines, no deeper than a wall is thick, is furniture or is built in."""

from collections import defaultdict
from collections.abc import Sequence

import shapely
from shapely import Polygon

from calculators.building.reading.dxf.openings import THICKEST_WALL_MM, TOUCH_MM
from calculators.building.reading.dxf.sketch import FoundRooms, Region, Stroke, polygons_of
from calculators.building.reading.dxf.texts import label_of

_SHALLOWEST_MM = 290
_LONGEST_MM = 6000
_OBLONG = 1.4


def _sides(shape: Polygon) -> tuple[float, float]:
    """The depth and the length of the rectangle with this area and perimeter."""
    mean = shape.length / 4
    spread = max(0, mean**2 - shape.area) ** 0.5
    return mean - spread, mean + spread


def is_box(shape: Polygon) -> bool:
    depth, length = _sides(shape)
    fits = _SHALLOWEST_MM < depth <= THICKEST_WALL_MM + 1 and length < _LONGEST_MM
    return fits and shape.area > 0.95 * shape.oriented_envelope.area


def settle_boxes(
    reading: FoundRooms, faces: Sequence[Region], strokes: Sequence[Stroke], *, is_wall_layer: bool
) -> None:
    """The written area decides. With none, a box is furniture unless its layer or its shape says otherwise."""
    tree, standing = shapely.STRtree([room.shape for room in reading.rooms]), defaultdict[Region, list[Polygon]](list)
    outlines = shapely.STRtree([one.line for one in strokes if one.is_closed and one.role != "walls"])
    solids = shapely.STRtree([face.shape for face in faces if _sides(face.shape)[0] <= THICKEST_WALL_MM])
    for box in (face.shape for face in faces if is_box(face.shape)):
        if len(near := tree.query(box, "dwithin", 1)) == 1:
            room = reading.rooms[near[0]]
            if _stands_in(box, room.shape) or _fills_niche(box, room.shape, outlines, solids):
                standing[room].append(box)
    for room, boxes in standing.items():
        if written := label_of(room).area_m2:
            furniture = boxes * (written * 1e6 > room.shape.area + sum(box.area for box in boxes) / 2)
        else:
            furniture = [box for box in boxes if not is_wall_layer and not _is_pilaster(box, room.shape)]
            reading.guessed["furniture"] += [room] * bool(furniture)
            reading.guessed["built_in"] += [room] * (len(furniture) < len(boxes))
        room.shape = max(polygons_of(shapely.union_all([room.shape, *furniture])), key=shapely.area)


def _is_pilaster(box: Polygon, floor: Polygon) -> bool:
    depth, length = _sides(box)
    return length < _OBLONG * depth and floor.exterior.distance(box) < 1


def _fills_niche(box: Polygon, floor: Polygon, outlines: shapely.STRtree, solids: shapely.STRtree) -> bool:
    """From wall to wall. Unlike a pier or a window, it has an outline of its own and a wall behind it."""
    shown = box.exterior.intersection(floor.buffer(1)).length
    if shown > _sides(box)[1] + TOUCH_MM or not len(outlines.query(box.exterior.buffer(1), "contains")):
        return False
    around = [solid for solid in solids.geometries.take(solids.query(box, "dwithin", 1)) if solid is not box]
    return not floor.contains(box.centroid) and shapely.union_all([floor, *around]).buffer(1).contains(box.exterior)


def _stands_in(box: Polygon, floor: Polygon) -> bool:
    """Free, or with its back to a wall. A window shows the room one side only, and a stub of wall both long ones."""
    depth, length = _sides(box)
    hidden = box.exterior.difference(floor.buffer(1)).length
    is_backed = length - TOUCH_MM < hidden < length + depth + TOUCH_MM
    return (is_backed or not hidden) and not floor.contains(box.centroid)
