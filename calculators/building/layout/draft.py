"""A plan while it is drawn: the lists of an `AuditRequest`, and the numbers of its rooms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from calculators.building.layout.kit import Kit, Leaf, Pane
from calculators.drafting.model import Point
from specs.plan import Room, RoomKind

_DOOR_HEIGHT_MM = 2000


def point(at: complex) -> Point:
    return round(at.real), round(at.imag)


class Draft:
    """Rooms are numbered by storey, 101, 102…, and never with a number that the plan `before` has used.

    Corridors, stairs and lobbies take over the numbers of their like in that plan.
    """

    def __init__(self, kit: Kit, most_rooms: int, before: Sequence[Room] = (), taken: Iterable[str] = ()) -> None:
        self._kit, self._digits = kit, max(2, len(str(most_rooms)))
        self._taken = {*(room.key for room in before), *taken}
        self._inherited: dict[tuple[int, str], list[str]] = defaultdict(list)
        for room in before:
            if room.kind.is_circulation:
                self._inherited[room.storey, room.name].append(room.key)
        self._next: dict[int, Iterable[int]] = {}
        self.parts: dict[str, list[dict[str, Any]]] = {
            name: []
            for name in ("rooms", "modules", "doors", "windows", "furniture", "stairs", "porches", "fire_walls")
        }

    def number(self, storey: int, name: str) -> str:
        if inherited := self._inherited[storey, name]:
            return inherited.pop(0)
        numbers = self._next.setdefault(storey, count(storey * 10**self._digits + 1))
        key = next(key for key in map(str, numbers) if key not in self._taken)
        self._taken.add(key)
        return key

    def add_room(
        self, key: str, name: str, kind: RoomKind, storey: int, corners: Iterable[complex], occupants: int = 0
    ) -> None:
        room = {"id": key, "name": name, "kind": kind, "storey": storey, "occupants": occupants}
        self.parts["rooms"].append(
            room | {"polygon_mm": [*map(point, corners)], "height_mm": self._kit.block.clear_height_mm}
        )

    def add_door(
        self, behind: str, ahead: str, leaf: Leaf, center: complex, to_face: complex, to_hinge: complex
    ) -> None:
        """The leaf swings into the space `ahead`. `to_face` goes from the centre to that side of the wall."""
        self.parts["doors"].append(
            {
                "between": (behind, ahead),
                "width_mm": leaf.clear_mm,
                "opening_mm": leaf.opening_mm,
                "height_mm": min(_DOOR_HEIGHT_MM, self._kit.clear_height),
                "center_mm": point(center),
                "opens_into": ahead,
                "hinge_mm": point(center + to_face + to_hinge * (leaf.clear_mm // 2)),
            }
        )

    def add_window(self, room: str, pane: Pane, center: complex) -> None:
        self.parts["windows"].append({"room": room, **pane._asdict(), "center_mm": point(center)})
