"""Turns packed rows into a plan in whole millimetres: rooms to their inner faces, doors, windows and furniture.

The corridor runs along x. The row with the stairs lies below it, from y = 0.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import ceil
from typing import Any

from calculators.building import norms
from calculators.building.layout import walls
from calculators.building.layout.furnishing import Piece, furnish, wanted
from calculators.building.layout.programme import BATHROOM_DEPTH_MM, BATHROOM_WIDTH_MM, Need, Programme
from calculators.building.layout.rows import WELL_MM, Row, Section, blocks_in, flight_width_mm
from calculators.building.layout.walls import NoPlace, Span
from calculators.drafting.model import Box, Point
from specs.plan import OUTSIDE, AuditRequest, RoomKind
from specs.vocabulary import Words

WINDOW_HEIGHT_MM, SMALL_WINDOW_MM = 1400, 600
_LEAST_WINDOW_MM = 600
_VESTIBULE_MM = 1500
_EXIT_MM, _BATHROOM_DOOR_MM = 900, 700
_APPROACH_MM = 100
_TWO_DOORS_MM = 10_000
_SWINGS_OUT_M2 = 45
_EASY_RISER_MM, _EASY_TREAD_MM = 150, 300
_DAYLIT = {RoomKind.BEDROOM, RoomKind.KITCHEN, RoomKind.DINING, RoomKind.LOUNGE, RoomKind.DUTY, RoomKind.OTHER}


@dataclass(frozen=True)
class _Cell:
    """A room's place in a row. `outward` is the direction in y from the corridor to its window."""

    need: Need
    storey: int
    span: Span
    face_y: int
    outward: int
    hall: str = ""
    doors: tuple[int, ...] = ()
    bathroom_left: bool = False

    def point(self, x: float, y: float) -> Point:
        return self.span.start + x, self.face_y + self.outward * y


class Builder:
    """One attempt, with the corridor's blocks starting `porch_mm` before the rows."""

    def __init__(self, programme: Programme, sections: Sequence[Section], corridor_blocks: int, porch_mm: int) -> None:
        request = self._request = programme.request
        self._programme, self._sections = programme, sections
        self._words, self._panel, self._depth = Words("building", request.lang), request.panel_mm, programme.depth_mm
        self._length, self._width = request.module.length_mm, request.module.width_mm
        self._storeys, self._flight = len(sections[0]), flight_width_mm(request.people)
        self._exit_mm = norms.CROWDED_EXIT_MM if request.people >= norms.CROWD else _EXIT_MM
        self._cuts = list(
            accumulate((blocks_in(section[0][0]) * self._width for section in sections), initial=porch_mm)
        )
        self._row_joints = list(range(porch_mm, self._cuts[-1] + 1, self._width))
        self._corridor_joints = [at * self._length for at in range(corridor_blocks + 1)]
        self._joints = sorted({*self._row_joints, *self._corridor_joints})
        self._plan: dict[str, list[dict[str, Any]]] = {
            name: [] for name in ("rooms", "modules", "doors", "windows", "furniture", "stairs")
        }
        self._numbered = 0

    def build(self) -> AuditRequest:
        """Raises `NoPlace`. Doors are placed before anything is drawn, since that is where an attempt fails."""
        storeys = [(storey, self._halls(storey)) for storey in range(1, self._storeys + 1)]
        cells = [[self._with_doors(cell, halls) for cell in self._cells(storey)] for storey, halls in storeys]
        digits = max(
            2,
            len(
                str(
                    max(
                        len(own) * (1 + self._request.ensuite) + len(halls)
                        for own, (_, halls) in zip(cells, storeys, strict=True)
                    )
                )
            ),
        )
        for (storey, halls), own in zip(storeys, cells, strict=True):
            self._numbered = storey * 10**digits
            self._add_blocks(storey)
            ids = self._add_halls(storey, halls)
            for cell in own:
                self._add_cell(replace(cell, hall=ids[int(cell.hall)]))
        top = len(self._sections[0][0]) * self._length + self._width
        fire_walls = [{"line_mm": [(x, 0), (x, top)]} for x in self._cuts[1:-1]]
        return AuditRequest.model_validate(
            self._plan | {"fire_walls": fire_walls, "lang": self._request.lang, "title": self._request.title}
        )

    def _rows(self, storey: int) -> Iterator[tuple[int, int, Row]]:
        """Each row's side, its start in x, and its runs."""
        for start, section in zip(self._cuts, self._sections, strict=False):
            yield from ((side, start, row) for side, row in enumerate(section[storey - 1]))

    def _halls(self, storey: int) -> list[tuple[RoomKind, Span]]:
        """The corridor, cut by the fire walls, and on the ground its vestibules."""
        first, last, partition = self._panel, self._corridor_joints[-1] - self._panel, self._request.partition_mm
        front, back = [], []
        if storey == 1:
            front = [(RoomKind.VESTIBULE, Span(first, first + _VESTIBULE_MM))]
            first += _VESTIBULE_MM + partition
            if self._storeys == 1 and self._request.people > norms.ONE_EXIT_PEOPLE:
                back = [(RoomKind.VESTIBULE, Span(last - _VESTIBULE_MM, last))]
                last -= _VESTIBULE_MM + partition
        ends = [first, *(x + side * self._panel for x in self._cuts[1:-1] for side in (-1, 1)), last]
        return [*front, *((RoomKind.CORRIDOR, Span(*pair)) for pair in zip(ends[::2], ends[1::2], strict=True)), *back]

    def _cells(self, storey: int) -> Iterator[_Cell]:
        for side, start, row in sorted(self._rows(storey), key=lambda row: -row[0]):
            face_y = self._length + self._width + self._panel if side else self._length - self._panel
            for run in row:
                width = self._programme.room_width_mm(run.blocks, len(run.rooms))
                for at, need in enumerate(run.rooms):
                    left = start + self._panel + at * (width + self._request.partition_mm)
                    right = start + run.blocks * self._width - self._panel if at == len(run.rooms) - 1 else left + width
                    yield _Cell(need, storey, Span(left, right), face_y, 1 if side else -1)
                start += run.blocks * self._width

    def _door_width(self, need: Need) -> int:
        return {RoomKind.STAIR: self._flight, RoomKind.VESTIBULE: self._exit_mm}.get(need.kind, norms.DOOR_WIDTH_MM)

    def _has_bathroom(self, cell: _Cell) -> bool:
        return self._request.ensuite and cell.need.kind is RoomKind.BEDROOM

    def _is_far_stair(self, cell: _Cell) -> bool:
        return cell.span.end + self._panel == self._cuts[-1]

    def _passage(self, cell: _Cell) -> Span:
        """The strip of a stair beside its flights, on the side of the building's middle."""
        flights, (left, right) = 2 * self._flight + WELL_MM, cell.span
        return Span(left, right - flights) if self._is_far_stair(cell) else Span(left + flights, right)

    def _with_doors(self, cell: _Cell, halls: Sequence[tuple[RoomKind, Span]]) -> _Cell:
        (left, right), kind = cell.span, cell.need.kind
        bathroom = BATHROOM_WIDTH_MM + self._request.partition_mm
        options = (
            [(Span(left, right - bathroom), False), (Span(left + bathroom, right), True)]
            if self._has_bathroom(cell)
            else [(cell.span, False)]
        )
        wish = right if kind is RoomKind.SANITARY else (left + right) // 2
        if kind is RoomKind.STAIR:
            wish = sum(self._passage(cell)) // 2
        # Only a service room may open onto a vestibule.
        allowed = [(at, span) for at, (hall, span) in enumerate(halls) if hall is RoomKind.CORRIDOR]
        if kind is not RoomKind.BEDROOM and not kind.is_circulation:
            allowed += [(at, span) for at, (hall, span) in enumerate(halls) if hall is RoomKind.VESTIBULE]
        for at, hall in allowed:
            if hall.end <= left or hall.start >= right:
                continue
            for wall, bathroom_left in options:
                spans = walls.between_posts(Span(max(wall.start, hall.start), min(wall.end, hall.end)), self._joints)
                wishes = (
                    (left + self._width // 2, right - self._width // 2) if cell.span.length > _TWO_DOORS_MM else (wish,)
                )
                centers = [
                    center for near in wishes if (center := walls.door_center(spans, self._door_width(cell.need), near))
                ]
                if centers:
                    return replace(cell, hall=str(at), doors=tuple(centers), bathroom_left=bathroom_left)
        raise NoPlace

    def _add_blocks(self, storey: int) -> None:
        length, width = self._length, self._width
        boxes = [Box(left, length, right, length + width) for left, right in pairwise(self._corridor_joints)]
        for side, start, row in self._rows(storey):
            bottom = side * (length + width)
            boxes += [
                Box(x, bottom, x + width, bottom + length) for x in range(start, start + blocks_in(row) * width, width)
            ]
        height = self._request.module.height_mm
        self._plan["modules"] += [{"storey": storey, "polygon_mm": box.corners, "height_mm": height} for box in boxes]

    def _add_room(self, name: str, kind: RoomKind, storey: int, corners: Sequence[Point], occupants: int = 0) -> str:
        self._numbered += 1
        room = {"id": str(self._numbered), "name": name, "kind": kind, "storey": storey, "occupants": occupants}
        self._plan["rooms"].append(room | {"polygon_mm": corners})
        return str(self._numbered)

    def _add_door(self, behind: str, ahead: str, width: int, center: Point, hinge: Point) -> None:
        """The leaf swings into the space `ahead`; its hinge is on that face of the wall."""
        self._plan["doors"].append(
            {"between": (behind, ahead), "width_mm": width, "center_mm": center, "opens_into": ahead, "hinge_mm": hinge}
        )

    def _add_halls(self, storey: int, halls: Sequence[tuple[RoomKind, Span]]) -> list[str]:
        bottom, top = self._length + self._panel, self._length + self._width - self._panel
        middle, end = (bottom + top) // 2, self._corridor_joints[-1]
        ids = [
            self._add_room(self._words(f"name.{kind}"), kind, storey, Box(span.start, bottom, span.end, top).corners)
            for kind, span in halls
        ]
        spaces = [
            (OUTSIDE, None, Span(0, 0)),
            *((key, *hall) for key, hall in zip(ids, halls, strict=True)),
            (OUTSIDE, None, Span(end, end)),
        ]
        for (one, one_kind, (_, left)), (other, other_kind, (right, _)) in pairwise(spaces):
            center = ((left + right) // 2, middle)
            if {one_kind, other_kind} == {None, RoomKind.CORRIDOR}:
                room = one if one_kind else other
                self._plan["windows"].append(
                    {"room": room, "width_mm": 1200, "height_mm": WINDOW_HEIGHT_MM, "center_mm": center}
                )
            elif one_kind is None or (one_kind, other_kind) == (RoomKind.VESTIBULE, RoomKind.CORRIDOR):
                self._add_door(other, one, self._exit_mm, center, (left, middle + self._exit_mm // 2))
            else:  # A fire door swings toward the next section's exit, which stands just behind it.
                self._add_door(one, other, self._exit_mm, center, (right, middle + self._exit_mm // 2))
        return ids

    def _add_cell(self, cell: _Cell) -> None:
        need, width, depth = cell.need, cell.span.length, self._depth
        name = need.name if need.kind is RoomKind.OTHER else self._words(f"name.{need.name}")
        corners, solid = list(Box(0, 0, width, depth).corners), []
        if self._has_bathroom(cell):
            wide, deep = BATHROOM_WIDTH_MM + self._request.partition_mm, BATHROOM_DEPTH_MM + self._request.partition_mm
            corners[:2] = (
                [(0, deep), (wide, deep), (wide, 0), (width, 0)]
                if cell.bathroom_left
                else [(0, 0), (width - wide, 0), (width - wide, deep), (width, deep)]
            )
            solid = [Box(0, 0, wide, deep) if cell.bathroom_left else Box(width - wide, 0, width, deep)]
        name = self._words(f"users.{need.users}", name=name) if need.users else name
        key = self._add_room(name, need.kind, cell.storey, [cell.point(*corner) for corner in corners], need.occupants)
        area_m2 = (width * depth - sum(box.width * box.height for box in solid)) / 1e6

        doorways, leaf = [], self._door_width(need)
        swings_out = need.kind in (RoomKind.DINING, RoomKind.LOUNGE, RoomKind.OTHER) and area_m2 > _SWINGS_OUT_M2
        for x in (center - cell.span.start for center in cell.doors):
            hinge = cell.point(x + (leaf if x >= width / 2 else -leaf) // 2, -2 * self._panel if swings_out else 0)
            behind, ahead = (key, cell.hall) if swings_out else (cell.hall, key)
            self._add_door(behind, ahead, leaf, cell.point(x, -self._panel), hinge)
            doorways.append(Box(x - leaf // 2, 0, x + leaf // 2, leaf + _APPROACH_MM))
        if solid:
            doorways.append(self._add_bathroom(cell, key))
        self._add_outer_wall(cell, key, area_m2)
        if need.kind is RoomKind.STAIR and cell.storey == 1:
            self._add_stair(key)
        pieces = furnish(Box(0, 0, width, depth), *wanted(need, area_m2), tuple(solid), tuple(doorways))
        if pieces is None:
            raise NoPlace
        self._add_furniture(cell, key, pieces)

    def _add_outer_wall(self, cell: _Cell, key: str, area_m2: float) -> None:
        kind, y = cell.need.kind, self._depth + self._panel // 2
        if kind.is_circulation and cell.storey == 1:
            leaf, wall = self._door_width(cell.need), self._passage(cell) if kind is RoomKind.STAIR else cell.span
            center = walls.door_center(walls.between_posts(wall, self._row_joints), leaf, sum(wall) // 2)
            if center is None:
                raise NoPlace
            x = center - cell.span.start
            self._add_door(key, OUTSIDE, leaf, cell.point(x, y), cell.point(x - leaf // 2, self._depth + self._panel))
            return
        height = WINDOW_HEIGHT_MM if kind in _DAYLIT or kind is RoomKind.STAIR else SMALL_WINDOW_MM
        total_mm = area_m2 * 1e4 * norms.WINDOW_TO_FLOOR_PCT / height if kind in _DAYLIT else 2 * height
        openings = walls.windows(walls.between_posts(cell.span, self._row_joints), total_mm, _LEAST_WINDOW_MM)
        if kind in _DAYLIT and openings:  # A deep room's short wall takes taller windows.
            needed = ceil(total_mm * height / sum(width for _, width in openings) / 100) * 100
            height = max(height, min(needed, self._request.module.height_mm - 2 * norms.FLOOR_AND_ROOF_MM))
        for center, width in openings:
            window = {
                "room": key,
                "width_mm": width,
                "height_mm": height,
                "center_mm": cell.point(center - cell.span.start, y),
            }
            self._plan["windows"].append(window)

    def _add_bathroom(self, cell: _Cell, bedroom: str) -> Box:
        """Returns the part of the bedroom that stays free before the bathroom's door."""
        wide, deep, leaf, partition = (
            BATHROOM_WIDTH_MM,
            BATHROOM_DEPTH_MM,
            _BATHROOM_DOOR_MM,
            self._request.partition_mm,
        )

        def x(from_wall: float) -> float:
            return from_wall if cell.bathroom_left else cell.span.length - from_wall

        def box(near: float, bottom: float, far: float, top: float) -> Box:
            return Box(min(x(near), x(far)), bottom, max(x(near), x(far)), top)

        corners = [cell.point(*corner) for corner in box(0, 0, wide, deep).corners]
        key = self._add_room(self._words("name.bathroom"), RoomKind.SANITARY, cell.storey, corners)
        top = deep - walls.JAMB_MM
        self._add_door(
            bedroom, key, leaf, cell.point(x(wide + partition // 2), top - leaf // 2), cell.point(x(wide), top)
        )
        facing = 0 if cell.bathroom_left else 180
        fixtures = (
            ("shower", box(0, 0, 900, 900)),
            ("toilet", box(0, 900, 650, 1500)),
            ("basin", box(0, 1500, 450, 2100)),
        )
        self._add_furniture(cell, key, [Piece(kind, place, facing) for kind, place in fixtures])
        return box(wide + partition, 0, wide + partition + leaf, deep + partition + leaf)

    def _add_stair(self, key: str) -> None:
        height = self._request.module.height_mm
        risers = ceil(height / 2 / _EASY_RISER_MM)
        room_for_treads = self._depth - 2 * self._flight
        while (tread := min(_EASY_TREAD_MM, room_for_treads // (risers - 1))) < norms.TREAD_MM and height / 2 / (
            risers - 1
        ) <= norms.RISER_MM:
            risers -= 1
        stair = {"room": key, "flight_width_mm": self._flight, "tread_mm": max(tread, norms.TREAD_MM), "risers": risers}
        self._plan["stairs"].append(stair | {"riser_mm": round(height / 2 / risers, 1)})

    def _add_furniture(self, cell: _Cell, key: str, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            corners = [cell.point(*corner) for corner in piece.box.corners]
            self._plan["furniture"].append(
                {"room": key, "kind": piece.kind, "polygon_mm": corners, "facing_deg": piece.facing_deg}
            )
