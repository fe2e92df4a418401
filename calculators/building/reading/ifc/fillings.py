"""Gives a model's doors and windows to the rooms on either side of them.

A part of the doors, or of the windows, would fail a sound plan. So either all are taken, or none and a note says why.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import shapely

from calculators.building.reading.ifc.records import Contents, Filling
from specs.plan import OUTSIDE
from specs.vocabulary import Words

FRAME_MM, HEAD_MM = 100, 50
"""What a door's frame is assumed to take of its opening's width and height."""
_THICKEST_WALL_MM = 700
_BELOW_FLOOR_MM, _ABOVE_FLOOR_MM = 400, 2200
_TOUCH_MM, _NARROWEST_PASSAGE_MM = 20, 600
_MOST_NAMED = 5


class Placed(NamedTuple):
    id: str
    storey: int
    shape: shapely.Geometry
    level_mm: float
    is_stair: bool


class Fillings:
    def __init__(self, contents: Contents, rooms: Sequence[Placed], words: Words) -> None:
        self._rooms, self._words, self._tree = rooms, words, shapely.STRtree([room.shape for room in rooms])
        self.notes: list[str] = []
        self.fields: dict[str, list[dict[str, Any]]] = {}
        if doors := self._between_rooms([one for one in contents.fillings if one.is_door], "doors"):
            self.fields["doors"] = self._traceable([*self._doors(doors)])
            self.notes.append(words("note.doors", width=FRAME_MM, height=HEAD_MM))
        if contents.has_curtain_walls:
            self.notes.append(words("note.curtain_walls"))
        elif windows := self._between_rooms([one for one in contents.fillings if not one.is_door], "windows"):
            self.fields["windows"] = [_window(window, sides[0]) for window, sides in windows if len(sides) == 1]

    def _traceable(self, doors: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Routes lead through rooms. Where a storey's stair is no room, only the inner doors' sizes are checked."""
        outer = {door["between"][0] for door in doors if OUTSIDE in door["between"]}
        served = {room.storey for room in self._rooms if room.is_stair or room.id in outer}
        if all(room.storey in served for room in self._rooms):
            return [*doors, *self._passages()]
        self.notes.append(self._words("note.no_routes"))
        inner = [door for door in doors if OUTSIDE not in door["between"]]
        # A list that has a door for every room would be taken for the whole, with no exit.
        return inner if len({end for door in inner for end in door["between"]}) < len(self._rooms) else []

    def _between_rooms(self, fillings: Sequence[Filling], kind: str) -> list[tuple[Filling, list[Placed]]]:
        found = [(one, self._sides(one)) for one in fillings]
        if lost := [f"#{one.id}" for one, sides in found if not sides]:
            names = ", ".join(lost[:_MOST_NAMED] + (["…"] if len(lost) > _MOST_NAMED else []))
            self.notes.append(self._words(f"note.lost_{kind}", names=names))
        return [] if lost else found

    def _sides(self, filling: Filling) -> list[Placed]:
        """The first room in each direction through the wall."""
        if not filling.center_mm or filling.width_mm <= FRAME_MM or filling.height_mm <= HEAD_MM:
            return []
        (x, y), (dx, dy), sides = filling.center_mm, filling.across, []
        for reach in (_THICKEST_WALL_MM, -_THICKEST_WALL_MM):
            ray = shapely.LineString([(x + dx * reach / 100, y + dy * reach / 100), (x + dx * reach, y + dy * reach)])
            crossed = (self._rooms[at] for at in self._tree.query(ray, "intersects"))
            level = [room for room in crossed if -_BELOW_FLOOR_MM < filling.sill_mm - room.level_mm < _ABOVE_FLOOR_MM]
            sides += sorted(level, key=lambda room: room.shape.distance(shapely.Point(x, y)))[:1]
        return sides[:1] if len(sides) == 2 and sides[0] is sides[1] else sides

    def _doors(self, doors: Sequence[tuple[Filling, list[Placed]]]) -> Iterator[dict[str, Any]]:
        """An outer door above the ground is a balcony's, unless a stair is at it."""
        for door, sides in doors:
            if len(sides) == 2 or sides[0].storey == 1 or door.has_stair_near:
                yield {
                    "between": [*(room.id for room in sides), OUTSIDE][:2],
                    "width_mm": round(door.width_mm - FRAME_MM),
                    "opening_mm": round(door.width_mm),
                    "height_mm": round(door.height_mm - HEAD_MM),
                    "center_mm": _rounded(door.center_mm or ()),
                }

    def _passages(self) -> Iterator[dict[str, Any]]:
        """Spaces that touch, with no wall between them, are open to each other."""
        for at, near in self._tree.query(self._tree.geometries, "dwithin", _TOUCH_MM).T.tolist():
            one, other = self._rooms[at], self._rooms[near]
            if at < near and one.storey == other.storey:
                shared = one.shape.boundary.intersection(other.shape.buffer(_TOUCH_MM))
                if (width_mm := shared.length - 2 * _TOUCH_MM) >= _NARROWEST_PASSAGE_MM:
                    center = shapely.shortest_line(shared, shared.centroid).coords[0]
                    yield {"between": [one.id, other.id], "width_mm": round(width_mm), "center_mm": _rounded(center)}


def _window(window: Filling, room: Placed) -> dict[str, Any]:
    size = {"width_mm": round(window.width_mm), "height_mm": round(window.height_mm)}
    return {"room": room.id, "center_mm": _rounded(window.center_mm or ())} | size


def _rounded(point: Sequence[float]) -> list[int]:
    return [round(value) for value in point]
