"""Groups rooms that adjoin, to tell a plan from a title block, and one storey from another."""

from collections.abc import Sequence

import networkx as nx
import shapely

from calculators.building.reading.dxf.sketch import FoundRooms, Note, Region, Skip, Stroke, pattern, point_of
from calculators.building.reading.dxf.texts import MOST_IN_A_ROOM

_ADJOINING_MM = 900
_MOST_TITLES = 2
_TOP_STOREY = 50


def groups_of(rooms: Sequence[Region]) -> list[list[Region]]:
    tree, graph = shapely.STRtree([room.shape for room in rooms]), nx.empty_graph(len(rooms))
    if rooms:
        graph.add_edges_from(tree.query(tree.geometries, "dwithin", _ADJOINING_MM).T.tolist())
    return [[rooms[at] for at in sorted(group)] for group in nx.connected_components(graph)]


def drop_tables(reading: FoundRooms, strokes: Sequence[Stroke]) -> set[Note]:
    """Cells apart from the labelled rooms, with no room's label among them, are no rooms. Gives their texts."""
    is_labelled, cells = any(room.is_labelled for room in reading.rooms), set[Region]()
    groups = groups_of(reading.rooms)
    plan = max(groups, key=lambda group: sum(room.is_labelled for room in group), default=[])
    frames = _frames(plan, strokes) if is_labelled and len(groups) > 1 else []
    for group in groups:
        notes = [note for room in group for note in room.notes]
        if is_labelled and group is not plan and _is_title_block(group, frames):
            cells.update(group)
        is_ruled = any(note.role == "sheet" for note in notes)
        is_low = all(room.shape.area / room.shape.length < 5 * note.height for room in group for note in room.notes)
        if not any(note.is_label for note in notes) and (is_ruled or (is_labelled and notes and is_low)):
            cells.update(group)
    reading.skipped += [Skip(room.origin, "table") for room in reading.rooms if room in cells]
    reading.rooms = [room for room in reading.rooms if room not in cells]
    return {note for cell in cells for note in cell.notes}


def _frames(plan: Sequence[Region], strokes: Sequence[Stroke]) -> list[shapely.LineString]:
    """Closed lines that go round the plan, well clear of it."""
    hull = shapely.GeometryCollection([room.shape for room in plan]).convex_hull.buffer(_ADJOINING_MM)
    return [one.line for one in strokes if one.is_closed and one.line.convex_hull.contains(hull)]


def _is_title_block(group: Sequence[Region], frames: Sequence[shapely.LineString]) -> bool:
    """It may name the building and its head count, but it lies on the frame or has a title block's words."""
    notes = [note for cell in group for note in cell.notes]
    if sum(cell.is_labelled for cell in group) > _MOST_TITLES or any(
        note.is_exact or 0 < (note.label.occupants or 0) <= MOST_IN_A_ROOM for note in notes
    ):
        return False
    return any(pattern("text.stamp").search(note.text) for note in notes) or any(
        frame.distance(cell.shape) < 1 for frame in frames for cell in group
    )


def storey_in(text: str) -> int | None:
    """The storey that a caption names; 0 for a ground floor.

    >>> [storey_in(text) for text in ("План 2-го этажа", "Ground floor plan", "Level 3", "На второй этаж")]
    [2, 0, 3, None]
    """
    numbered = pattern("text.storey").search(text)
    worded = [(found, n) for n, key in enumerate(("ground", 1, 2, 3)) if (found := pattern(f"text.{key}").search(text))]
    for found, storey in [(numbered, int(next(filter(None, numbered.groups()))))] if numbered else worded:
        if not found.start() or pattern("text.title").search(text):
            return storey
    return None


def storeys_of(rooms: Sequence[Region], notes: Sequence[Note]) -> dict[Region, int]:
    """From a room's own tag, or else from the caption nearest to its group."""
    placed = {note for room in rooms for note in room.notes}
    captions = [(note, n) for note in notes if note not in placed and (n := storey_in(note.text)) is not None]
    storeys: dict[Region, int] = {}
    if captions:
        groups, used = groups_of(rooms), set[int]()
        shapes = [shapely.GeometryCollection([room.shape for room in group]).convex_hull for group in groups]
        tree = shapely.STRtree([point_of(note.middle) for note, _ in captions])
        # A caption between two plans belongs to the one that has no other.
        order = sorted(range(len(groups)), key=lambda at: shapely.distance(shapes[at], tree.geometries).min())
        for at in order:
            ranked = [int(near) for near in shapely.distance(shapes[at], tree.geometries).argsort(kind="stable")]
            free = [near for near in ranked if near not in used and len(groups) == len(captions)]
            used.add(near := (free or ranked)[0])
            storeys |= dict.fromkeys(groups[at], captions[near][1])
    storeys |= {room: note.storey for room in rooms for note in room.notes if note.storey is not None}
    shift = 0 in storeys.values()
    return {room: storey + shift for room, storey in storeys.items() if storey + shift <= _TOP_STOREY}
