"""Places furniture in a room so that each piece fits, can be reached, and blocks no door.

A room's own coordinates run along the corridor (x) and away from it (y), from its inner corner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from calculators.drafting.model import Box

AISLE_MM = 600
_CHAIR_MM, _CHAIR_GAP_MM = 420, 30
_SEATING_MM = _CHAIR_MM + _CHAIR_GAP_MM
_PULL_OUT_MM = 450


@dataclass(frozen=True)
class Item:
    """Its size along the wall and out from it, and the floor that must stay free before it and its chairs."""

    along: int
    out: int
    clear: int = AISLE_MM
    chairs: int = 0
    may_be_under_a_window: bool = False


ITEMS = {
    "bed": Item(2000, 800, may_be_under_a_window=True),
    "bunk": Item(2000, 800),
    "table": Item(1100, 550, chairs=2, may_be_under_a_window=True),
    "small_table": Item(700, 550, chairs=1, may_be_under_a_window=True),
    "wardrobe": Item(800, 550),
    "toilet": Item(900, 1200, 800),
    "shower": Item(900, 900, 800),
    "basin": Item(650, 450),
    "bench": Item(900, 400, may_be_under_a_window=True),
    "locker": Item(660, 500, 1000),
    "cooker": Item(600, 600, 900),
    "sink": Item(800, 600, 900),
    "worktop": Item(1000, 600, 900, may_be_under_a_window=True),
    "fridge": Item(600, 600, 900),
    "sofa": Item(1800, 800, may_be_under_a_window=True),
    "washer": Item(650, 600, 900),
    "rack": Item(1200, 500, 800),
    "desk": Item(1200, 600, chairs=1, may_be_under_a_window=True),
    "cabinet": Item(800, 400),
    "couch": Item(1900, 700, 800),
    "boiler": Item(800, 800, 900),
}
DINING_TABLE = Item(1200, 800, chairs=2)
"""It stands free, with its chairs on both sides."""


class Piece(NamedTuple):
    """`facing` is a unit vector from its back to its front."""

    kind: str
    box: Box
    facing: complex


class _Wall(NamedTuple):
    start: complex
    along: complex
    out: complex
    length: float

    def box(self, near: float, far: float, low: float, high: float) -> Box:
        return box_between(
            self.start + self.along * near + self.out * low, self.start + self.along * far + self.out * high
        )

    def reach(self, box: Box) -> float:
        return max(((complex(*corner) - self.start) / self.along).real for corner in box.corners[::2])


def box_between(one: complex, other: complex) -> Box:
    (left, right), (bottom, top) = sorted((one.real, other.real)), sorted((one.imag, other.imag))
    return Box(left, bottom, right, top)


@lru_cache(maxsize=4096)
def furnish(
    room: Box, needed: tuple[str, ...], extras: tuple[str, ...], solid: tuple[Box, ...], doorways: tuple[Box, ...]
) -> tuple[Piece, ...] | None:
    """None if a needed piece does not fit. Walls fill from the window end, first the one away from the door."""
    floor, full = _Floor(room, solid, doorways), set[str]()
    if not all(map(floor.add, needed)):
        return None
    for kind in extras:
        if kind not in full and not floor.add(kind):
            full.add(kind)
    return tuple(floor.pieces)


class _Floor:
    def __init__(self, room: Box, solid: Sequence[Box], doorways: Sequence[Box]) -> None:
        self._room, self._solid, self.pieces = room, solid, list[Piece]()
        self._bodies, self._kept_free = [(box, 1 + 0j if box.left == 0 else -1 + 0j) for box in solid], list(doorways)
        left, right = _Wall(room.top * 1j, -1j, 1, room.top), _Wall(complex(room.right, room.top), -1j, -1, room.top)
        sides = (left, right) if doorways[0].center[0] >= room.center[0] else (right, left)
        self._walls = (*sides, _Wall(room.top * 1j, 1, -1j, room.right), _Wall(0, 1, 1j, room.right))
        self._islands = self._grid()

    def add(self, kind: str) -> bool:
        if kind == "dining_table":
            return self._add_island()
        item = ITEMS[kind]
        out = item.out + (_SEATING_MM if item.chairs else 0)
        for wall in self._walls:
            if wall.out == -1j and not item.may_be_under_a_window:
                continue
            for near in self._starts(wall, item):
                far = near + item.along
                body, front = wall.box(near, far, 0, out), wall.box(near, far, out, out + item.clear)
                if self._takes(body, front) and not self._pinches(body, wall.out):
                    self._bodies.append((body, wall.out))
                    self._kept_free.append(front)
                    self.pieces.append(Piece(kind.removeprefix("small_"), wall.box(near, far, 0, item.out), wall.out))
                    self.pieces += _chairs(wall, near, item, item.out)
                    return True
        return False

    def _starts(self, wall: _Wall, item: Item) -> list[float]:
        """A piece stands in a corner, or up against something, or an aisle's width past it."""
        ends = {wall.reach(box) for box in (*(box for box, _ in self._bodies), *self._kept_free)}
        ends |= {wall.reach(box) + AISLE_MM for box, facing in self._bodies if facing != wall.out}
        return sorted(start for start in {0, *ends} if 0 <= start <= wall.length - item.along)

    def _takes(self, body: Box, front: Box) -> bool:
        if not self._room.holds(front) or any(map(body.overlaps, self._kept_free)):
            return False
        return not any(body.overlaps(box) or front.overlaps(box) for box, _ in self._bodies)

    def _pinches(self, body: Box, facing: complex) -> bool:
        """Whether it leaves less than an aisle to something on the opposite wall, or shuts in a corner."""
        around = body.grown(AISLE_MM)
        others = (box for box, other in self._bodies if other == -facing or (other != facing and 1j in (other, facing)))
        return any(map(around.overlaps, (*others, *(self._solid if facing == -1j else ()))))

    def _grid(self) -> Iterator[Box]:
        """Places for free-standing tables with their chairs, in rows from the window, each row centred."""
        room, length, depth = self._room, DINING_TABLE.along, DINING_TABLE.out + 2 * _SEATING_MM
        columns = int((room.width + AISLE_MM) // (length + AISLE_MM))
        first = (room.width - columns * (length + AISLE_MM) + AISLE_MM) // 2 if columns > 1 else room.right - length
        for top in range(int(room.top) - _PULL_OUT_MM, depth + _PULL_OUT_MM - 1, -(depth + AISLE_MM + 100)):
            for column in range(columns):
                left = first + column * (length + AISLE_MM)
                yield Box(left, top - depth, left + length, top)

    def _add_island(self) -> bool:
        for body in self._islands:
            around = Box(body.left, body.bottom - _PULL_OUT_MM, body.right, body.top + _PULL_OUT_MM)
            if self._takes(body, around):
                self._bodies.append((body, 0))
                self._kept_free.append(body.grown(AISLE_MM))
                table = body._replace(bottom=body.bottom + _SEATING_MM, top=body.top - _SEATING_MM)
                self.pieces.append(Piece("dining_table", table, 1j))
                for y, out in ((table.top, 1j), (table.bottom, -1j)):
                    self.pieces += _chairs(_Wall(complex(table.left, y), 1, out, 0), 0, DINING_TABLE, 0)
                return True
        return False


def _chairs(wall: _Wall, near: float, table: Item, edge: int) -> Iterator[Piece]:
    for seat in range(table.chairs):
        left = near + table.along * (2 * seat + 1) // (2 * table.chairs) - _CHAIR_MM // 2
        yield Piece("chair", wall.box(left, left + _CHAIR_MM, edge + _CHAIR_GAP_MM, edge + _SEATING_MM), -wall.out)
