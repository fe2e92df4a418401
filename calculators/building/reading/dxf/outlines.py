"""Finds the rooms among closed outlines, and tells them from what lies round them and in them."""

from collections import defaultdict
from collections.abc import Sequence

import shapely
from shapely import Polygon

from calculators.building.reading.dxf.sketch import FoundRooms, Note, Region, Skip, Stroke, is_wide, place, polygons_of
from calculators.building.reading.dxf.texts import label_of
from specs.plan import RoomKind
from specs.wording import Wording, cited, say

FURNITURE_MM2 = 5e6
LARGEST_HOST_MM2 = 80e6

_NARROWEST_MM = 500
_LEAST_UNLABELLED_MM = 700
_SAME = 0.998
_INSIDE = 0.95
_OVERLAP = 0.05
_NESTED_SHARE = 0.4
_PARTITION_MM = 300
_CUBICLES = (RoomKind.SANITARY, RoomKind.STORAGE)


def _named(region: Region) -> Wording:
    return say("dxf.outline", handle=region.origin.handle, layer=cited(region.origin.layer))


def from_outlines(strokes: Sequence[Stroke], notes: Sequence[Note], *, are_chosen: bool) -> FoundRooms:
    """Unless the layers `are_chosen`, only those count that have a labelled room."""
    reading, regions = FoundRooms([], []), []
    for stroke in strokes:
        if stroke.is_closed:
            shape = Polygon(stroke.line.coords)
            parts = [shape] if shape.is_valid else polygons_of(shapely.make_valid(shape, method="structure"))
            wide = [part for part in parts if is_wide(part, _NARROWEST_MM)]
            if len(wide) > 1:
                reading.doubt = say("doubt.crossed", outline=_named(Region(shape, stroke.origin)))
            regions += [Region(part, stroke.origin) for part in wide]
            reading.skipped += [Skip(stroke.origin, "small")] * (not wide)
    regions = _distinct(regions, reading)
    place(notes, regions)
    rooms = _outermost(regions, reading)
    if not are_chosen and any(room.is_labelled for room in rooms):
        layers = {room.origin.layer for room in rooms if room.is_labelled}
        rooms = [room for room in rooms if room.origin.layer in layers]
    for room in rooms:
        if room.is_labelled or is_wide(room.shape, _LEAST_UNLABELLED_MM):
            reading.rooms.append(room)
        else:
            reading.skipped.append(Skip(room.origin, "small"))
    place(notes, reading.rooms)
    tree = shapely.STRtree([room.shape for room in reading.rooms])
    for at, near in zip(*tree.query(tree.geometries, "intersects"), strict=True):
        one, other = reading.rooms[at], reading.rooms[near]
        if at < near and (one.shape & other.shape).area > _OVERLAP * min(one.shape.area, other.shape.area):
            reading.doubt = say("doubt.overlap", one=_named(one), other=_named(other))
            break
    return reading


def _distinct(regions: Sequence[Region], reading: FoundRooms) -> list[Region]:
    tree, repeated = shapely.STRtree([region.shape.centroid for region in regions]), set[int]()
    for at, region in enumerate(regions):
        if at not in repeated:
            for near in tree.query(tree.geometries[at], "dwithin", 20):
                other = regions[near].shape
                if near > at and (region.shape & other).area > _SAME * max(region.shape.area, other.area):
                    repeated.add(near)
    reading.skipped += [Skip(regions[at].origin, "duplicate") for at in sorted(repeated)]
    return [region for at, region in enumerate(regions) if at not in repeated]


def _outermost(regions: Sequence[Region], reading: FoundRooms) -> list[Region]:
    """From the smallest up, each outline is either a room that takes in what it holds, or a frame round it."""
    tree = shapely.STRtree([region.shape.point_on_surface() for region in regions])
    rooms: dict[Region, Polygon] = {}
    frames: set[Region] = set()
    for region in sorted(regions, key=lambda region: region.shape.area):
        shape, held = region.shape, defaultdict[bool, list[Region]](list)
        inside = [regions[at] for at in sorted(tree.query(shape, "contains"))]
        for inner in inside:
            if inner in rooms and (inner.shape & shape).area > _INSIDE * inner.shape.area:
                held[inner.is_labelled].append(inner)
        labelled, loose = held[True], held[False]
        share = sum(inner.shape.area for inner in labelled) / shape.area
        is_host = share < _NESTED_SHARE and shape.area < LARGEST_HOST_MM2 and frames.isdisjoint(inside)
        if is_host and len(labelled) == 1 and not region.is_labelled and _is_under_label(labelled[0], region):
            region.notes += labelled[0].notes
            labelled, loose = [], loose + labelled
        if labelled:
            is_room = is_host and (region.is_labelled or all(label_of(one).kind in _CUBICLES for one in labelled))
        else:
            is_room = region.is_labelled or all(inner.shape.area < FURNITURE_MM2 for inner in loose)
        if is_room:
            rest = polygons_of(shape.difference(shapely.union_all([inner.shape for inner in labelled])))
            rooms[region] = max(rest, key=shapely.area) if labelled else shape
            for inner in loose:
                del rooms[inner]
                reading.skipped.append(Skip(inner.origin, "inside"))
            continue
        if (
            len(labelled) == 1
            and not is_host
            and share > _NESTED_SHARE
            and labelled[0].origin.layer != region.origin.layer
        ):
            reading.doubt = say("doubt.two_outlines", one=_named(labelled[0]), other=_named(region))
        frames.add(region)
        reading.skipped.append(Skip(region.origin, "around"))
    return [Region(rooms[region], region.origin, region.notes) for region in regions if region in rooms]


def _is_under_label(inner: Region, outer: Region) -> bool:
    """Whether the inner outline is a bed that the label happens to lie on, or the label's own box."""
    label = label_of(inner)
    is_cubicle = (
        label.kind in _CUBICLES
        and inner.origin.layer == outer.origin.layer
        and outer.shape.exterior.distance(inner.shape) < _PARTITION_MM
        and (label.area_m2 or 0) * 1e6 < (inner.shape.area + outer.shape.area) / 2
    )
    return inner.shape.area < FURNITURE_MM2 and not is_cubicle
