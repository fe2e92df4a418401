"""Places furniture in a room so that each piece fits, can be reached, and blocks no door.

A room's own coordinates run along the corridor (x) and away from it (y), from its inner corner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calculators.building.layout.programme import FIXTURE_WALL_MM, Need
from calculators.drafting.model import Box
from specs.plan import RoomKind

_STEP_MM = 100
_FREE_STEP_MM = 300
_FREE_STANDING = ("dining_table", "bed", "cooker")


@dataclass(frozen=True)
class Size:
    """Along the wall, out from it, and the space that must stay free in front."""

    along: int
    out: int
    clear: int = 600


SIZES = {
    "bed": Size(2000, 800),
    "table": Size(800, 600),
    "wardrobe": Size(800, 550),
    "toilet": Size(FIXTURE_WALL_MM["toilet"], 1200, 300),
    "shower": Size(FIXTURE_WALL_MM["shower"], 900, 500),
    "basin": Size(FIXTURE_WALL_MM["basin"], 450),
    "cooker": Size(600, 600, 900),
    "sink": Size(800, 600, 900),
    "worktop": Size(1000, 600, 900),
    "fridge": Size(600, 600, 900),
    "dining_table": Size(1700, 1200),
    "sofa": Size(1800, 800),
    "washer": Size(650, 600, 900),
    "rack": Size(1200, 500, 800),
    "desk": Size(1400, 700, 900),
    "boiler": Size(800, 800, 900),
}


@dataclass(frozen=True)
class Piece:
    kind: str
    box: Box
    facing_deg: int


def wanted(need: Need, area_m2: float) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What a room must hold, and what it gets if there is space."""
    lots = max(1, round(area_m2 / 13))
    extras: dict[RoomKind, tuple[str, ...]] = {
        RoomKind.BEDROOM: ("table", *["wardrobe"] * ((need.occupants + 1) // 2)),
        RoomKind.KITCHEN: (
            *("fridge", "worktop", "sink", "worktop", "cooker") * lots,
            *["dining_table"] * lots,
            "table",
        ),
        RoomKind.DINING: ("dining_table",) * 3 * lots,
        RoomKind.LOUNGE: ("sofa", "table", "sofa") * lots,
        RoomKind.LAUNDRY: ("washer", "washer", "washer", "sink", "worktop") * lots,
        RoomKind.DRYING: ("rack",) * 6 * lots,
        RoomKind.STORAGE: ("rack",) * 6 * lots,
        RoomKind.DUTY: ("desk", "sofa", "wardrobe"),
        RoomKind.OTHER: ("desk", "wardrobe") * lots,
        RoomKind.PLANT: ("boiler", "boiler", "rack") * lots,
    }
    return ("bed",) * need.occupants + need.fixtures, extras.get(need.kind, ())


@lru_cache(maxsize=4096)
def furnish(
    room: Box, needed: tuple[str, ...], optional: tuple[str, ...], solid: tuple[Box, ...], doorways: tuple[Box, ...]
) -> tuple[Piece, ...] | None:
    """Pieces along the walls, from the window end; None if a needed one does not fit."""
    pieces: list[Piece] = []
    bodies, kept_free, full = list(solid), list(doorways), set()
    # The wall away from the door fills first; a table starts on the other one.
    left_first = doorways[0].center[0] >= room.center[0]
    for at, kind in enumerate((*needed, *optional)):
        spots = (
            _spots(room, SIZES[kind], left_first != (kind == "table"), free_standing=kind in _FREE_STANDING)
            if kind not in full
            else ()
        )
        for body, front, facing in spots:
            if (
                room.holds(body)
                and room.holds(front)
                and _is_clear(body, bodies)
                and _is_clear(body, kept_free)
                and _is_clear(front, bodies)
            ):
                pieces.append(Piece(kind, body, facing))
                bodies.append(body)
                kept_free.append(front)
                break
        else:
            if at < len(needed):
                return None
            full.add(kind)
    return tuple(pieces)


def _is_clear(box: Box, others: Sequence[Box]) -> bool:
    return not any(map(box.overlaps, others))


def _spots(room: Box, size: Size, left_first: bool, *, free_standing: bool) -> Iterator[tuple[Box, Box, int]]:
    left, bottom, right, top = map(int, room)
    tops = range(top, bottom + size.along - 1, -_STEP_MM)
    for at_left in (left_first, not left_first):
        for y in tops:
            if at_left:
                yield (
                    Box(left, y - size.along, left + size.out, y),
                    Box(left + size.out, y - size.along, left + size.out + size.clear, y),
                    0,
                )
            else:
                yield (
                    Box(right - size.out, y - size.along, right, y),
                    Box(right - size.out - size.clear, y - size.along, right - size.out, y),
                    180,
                )
    if free_standing:  # With an aisle all round, but for the window's wall.
        for x in range(left + size.clear, right - size.out, _FREE_STEP_MM):
            for y in tops[:: _FREE_STEP_MM // _STEP_MM]:
                body = Box(x, y - size.along, x + size.out, y)
                yield body, body.grown(size.clear)._replace(top=min(top, y + size.clear)), 0
