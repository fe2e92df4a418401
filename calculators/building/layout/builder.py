"""Turns packed runs into a plan in whole millimetres: rooms to their inner faces, doors, windows and furniture."""

from cmath import phase
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import degrees
from typing import Any

from calculators.building import norms
from calculators.building.layout.cells import BATHROOM_DOOR_Y, SIDE_DOOR_Y, Cell
from calculators.building.layout.cores import WELL_MM, Cores, Flights, flights_for
from calculators.building.layout.corridors import Corridors
from calculators.building.layout.draft import Draft, point
from calculators.building.layout.frame import Frame
from calculators.building.layout.furnishing import Piece
from calculators.building.layout.needs import Need
from calculators.building.layout.packing import Packing, Placed, is_mirrored
from calculators.drafting.model import Box
from specs.plan import OUTSIDE, Room, RoomKind
from specs.vocabulary import Words

PLINTH_MM = 450
_PORCH_TREADS, _PORCH_TREAD_MM = 2, 300
_UNDER_THE_FLIGHT_MM = 300
_OUTER_FLIGHT_MM = 1000
_OUTER_LANDING_MM = 1400


@dataclass(frozen=True)
class _Axes:
    """A room's own coordinates, from its inner corner at the corridor."""

    origin: complex
    x: complex
    y: complex

    def at(self, x: float, y: float) -> complex:
        return self.origin + self.x * x + self.y * y

    def corners(self, box: Box) -> list[complex]:
        return [self.at(*corner) for corner in box.corners]


def outer_stair_outline(frame: Frame) -> Box:
    """At the far gable of a straight building."""
    wing, flights = frame.wings[0], _outer_flights(frame)
    end, middle = frame.end_of(wing), frame.section.band // 2
    reach = _OUTER_LANDING_MM + flights.run_mm + flights.width_mm
    return wing.box(
        (end, end + reach), (middle - flights.width_mm - WELL_MM // 2, middle + flights.width_mm + WELL_MM // 2)
    )


def _outer_flights(frame: Frame) -> Flights:
    return flights_for(frame.section.kit.block.height_mm + PLINTH_MM, _OUTER_FLIGHT_MM)


class Builder:
    """`numbered` are the packing's runs with the numbers that their rooms got."""

    def __init__(self, packing: Packing, cores: Cores, words: Words, before: Sequence[Room] = ()) -> None:
        self._packing, self._cores, self._words, self._frame = packing, cores, words, packing.frame
        self._section, self._kit, self._placed = packing.frame.section, packing.frame.section.kit, packing.placed
        on_the_ground = sum(
            len(each.run.needs) + each.run.kind.is_circulation for each in self._placed if each.storey == 1
        )
        most_rooms = 10 ** (len(before[0].key) - 1) - 1 if before else max(on_the_ground, packing.frame.bays) + 10
        kept = [need.id for each in self._placed for need in each.run.needs]
        self._draft = Draft(self._kit, most_rooms, before, kept)
        self._corridors = Corridors(self._frame, self._draft, words("name.corridor"), self._kit.leaf(cores.exit_mm))
        self.numbered: list[Placed] = []

    def build(self, *, has_outer_stair: bool) -> dict[str, Any]:
        blocks = [block.grown(-self._kit.half_joint).corners for block in self._frame.blocks()]
        for storey in range(1, self._packing.storeys + 1):
            block = {"storey": storey, "height_mm": self._kit.block.height_mm, "mass_kg": self._kit.block.mass_kg}
            self._draft.parts["modules"] += [block | {"polygon_mm": each} for each in blocks]
            self._corridors.draw(storey, has_far_window=not has_outer_stair)
            here = [self._with_numbers(each) for each in self._placed if each.storey == storey]
            for at, placed in enumerate(here):
                for need, cell in zip(placed.run.needs, placed.cells, strict=True):
                    self._add_cell(placed, need, cell)
                if placed.side_doors[1]:
                    self._add_side_door(placed, here[at + 1])
            self.numbered += here
        self._corridors.draw_fire_walls()
        if has_outer_stair:
            self._add_outer_stair()
        return self._draft.parts

    def _with_numbers(self, placed: Placed) -> Placed:
        step = -1 if is_mirrored(self._frame, placed.row) else 1
        needs = [
            replace(need, id=need.id or self._draft.number(placed.storey, need.name))
            for need in placed.run.needs[::step]
        ][::step]
        return replace(placed, run=replace(placed.run, needs=tuple(needs)))

    def _axes(self, placed: Placed, cell: Cell) -> _Axes:
        (wing, row), sign = self._frame.rows[placed.row], -1 if is_mirrored(self._frame, placed.row) else 1
        left = row.start + (placed.start if sign > 0 else placed.bays.stop) * self._kit.bay
        outward = -1 if row.is_front else 1
        across = self._frame.across(row)[0] + outward * self._section.corridor_wall
        return _Axes(wing.point(left + sign * cell.span.start, across), wing.along * sign, wing.across * outward)

    def _add_cell(self, placed: Placed, need: Need, cell: Cell) -> None:
        axes, room = self._axes(placed, cell), Box(0, 0, cell.span.length, self._section.room_depth)
        corners = axes.corners(room)
        if need.kind is RoomKind.VESTIBULE:
            self._add_entrance(need, axes, room)
        elif cell.bathroom:
            self._add_with_bathroom(placed.storey, need, axes, room, cell.bathroom)
        else:
            self._draft.add_room(need.id, need.name, need.kind, placed.storey, corners, need.occupants)
        for center in cell.doors:
            self._add_corridor_door(placed, need, cell, axes, center - cell.span.start)
        for center, pane in cell.windows:
            self._draft.add_window(need.id, pane, axes.at(center - cell.span.start, room.top + self._kit.panel // 2))
        self._add_furniture(need.id, axes, cell.pieces)
        if need.kind is RoomKind.STAIR and placed.storey < self._packing.storeys:
            self._add_stair(need.id, axes, room, is_up_on_the_left=self._is_lobby_on_the_right(placed))

    def _add_corridor_door(self, placed: Placed, need: Need, cell: Cell, axes: _Axes, x: int) -> None:
        """It swings into the room, unless more people must leave that than may pull a door toward them."""
        wing, half = self._frame.rows[placed.row][0], self._section.corridor_wall // 2
        center, to_hinge = axes.at(x, -half), axes.x if x >= cell.span.length / 2 else -axes.x
        corridor = self._corridors.key_at(placed.storey, wing, ((center - wing.origin) / wing.along).real)
        area_m2 = cell.span.length * self._section.room_depth / 1e6
        load = max(need.load, norms.evacuation_load("dormitory", need.kind, 0, area_m2))
        if load > norms.FREE_SWING_PEOPLE:
            self._draft.add_door(
                need.id, corridor, cell.leaf, center, -axes.y * (self._section.corridor_wall - half), to_hinge
            )
        else:
            self._draft.add_door(corridor, need.id, cell.leaf, center, axes.y * half, to_hinge)

    def _add_side_door(self, placed: Placed, after: Placed) -> None:
        """Into a lobby, or else into the later room."""
        (wing, row), leaf = self._frame.rows[placed.row], self._kit.leaf(placed.side_doors[1])
        axes, y = self._axes(placed, placed.cells[0]), SIDE_DOOR_Y
        if self._cores.flights and RoomKind.STAIR in (
            placed.run.kind,
            after.run.kind,
        ):  # Clear of the lobby's other door, and high under the flight.
            y = (
                self._section.room_depth
                - self._cores.flights.width_mm
                - self._cores.flights.run_mm
                + _UNDER_THE_FLIGHT_MM
            )
        joint = wing.point(row.start + after.start * self._kit.bay, 0)
        center = joint + wing.across * ((axes.at(0, y) - joint) / wing.across).real
        behind, ahead, sign = (after, placed, -1) if placed.run.kind is RoomKind.VESTIBULE else (placed, after, 1)
        to_face = wing.along * sign * self._kit.inner_wall
        self._draft.add_door(behind.run.needs[0].id, ahead.run.needs[0].id, leaf, center, to_face, axes.y)

    def _add_furniture(self, key: str, axes: _Axes, pieces: Iterable[Piece]) -> None:
        for kind, box, facing in pieces:
            facing_deg = round(degrees(phase(axes.at(facing.real, facing.imag) - axes.origin))) % 360
            corners = [*map(point, axes.corners(box))]
            self._draft.parts["furniture"].append(
                {"room": key, "kind": kind, "polygon_mm": corners, "facing_deg": facing_deg}
            )

    def _add_with_bathroom(self, storey: int, need: Need, axes: _Axes, room: Box, bathroom: Box) -> None:
        """Drawn as if the bathroom were on the left."""
        axes = axes if bathroom.left == 0 else _Axes(axes.at(room.right, 0), -axes.x, axes.y)
        wide, deep, partition, key = (
            bathroom.width,
            bathroom.height,
            self._kit.partition,
            f"{need.id}{self._words('bathroom_mark')}",
        )
        corners = [
            (0, deep + partition),
            (wide + partition, deep + partition),
            (wide + partition, 0),
            *room.corners[1:],
        ]
        self._draft.add_room(
            need.id, need.name, need.kind, storey, [axes.at(*each) for each in corners], need.occupants
        )
        self._draft.add_room(
            key, self._words("name.bathroom"), RoomKind.SANITARY, storey, axes.corners(Box(0, 0, wide, deep))
        )
        center, leaf = axes.at(wide + partition // 2, BATHROOM_DOOR_Y), self._kit.leaf(norms.SMALL_ROOM_DOOR_MM)
        self._draft.add_door(key, need.id, leaf, center, axes.x * (partition - partition // 2), axes.y)
        fixtures = (
            Piece("shower", Box(0, 0, 900, 900), 1j),
            Piece("basin", Box(0, 1000, 400, 1550), 1),
            Piece("toilet", Box(wide // 2 - 300, deep - 650, wide // 2 + 300, deep), -1j),
        )
        self._add_furniture(key, axes, fixtures)

    def _add_entrance(self, need: Need, axes: _Axes, room: Box) -> None:
        """A lobby, a vestibule behind it, and outside a porch with steps."""
        draft, kit, leaf, middle = self._draft, self._kit, self._kit.leaf(need.door_mm), room.width // 2
        inner = room.top - max(norms.VESTIBULE_DEPTH_MM, leaf.clear_mm + norms.VESTIBULE_MARGIN_MM)
        name = self._words("name.vestibule")
        key = draft.number(1, name)
        draft.add_room(need.id, need.name, need.kind, 1, axes.corners(room._replace(top=inner - kit.partition)))
        draft.add_room(key, name, need.kind, 1, axes.corners(room._replace(bottom=inner)))
        half = kit.partition // 2
        draft.add_door(need.id, key, leaf, axes.at(middle, inner - half), axes.y * half, -axes.x)
        face, half = room.top + kit.panel, kit.panel // 2
        draft.add_door(key, OUTSIDE, leaf, axes.at(middle, face - half), axes.y * half, -axes.x)
        side = -(-norms.PORCH_LEAVES * leaf.clear_mm // 100) * 100
        landing = Box(middle - side / 2, face, middle + side / 2, face + side)
        treads = [
            landing._replace(
                bottom=landing.top + step * _PORCH_TREAD_MM, top=landing.top + (step + 1) * _PORCH_TREAD_MM
            )
            for step in range(_PORCH_TREADS)
        ]
        outline, *steps = ([*map(point, axes.corners(box))] for box in (landing, *treads))
        draft.parts["porches"].append({"room": key, "polygon_mm": outline, "steps_mm": steps})

    def _is_lobby_on_the_right(self, stair: Placed) -> bool:
        ground = next(each for each in self._placed if (each.row, each.start) == (stair.row, stair.start))
        return bool(ground.side_doors[1]) != is_mirrored(self._frame, stair.row)

    def _add_stair(self, key: str, axes: _Axes, room: Box, *, is_up_on_the_left: bool) -> None:
        """Each flight stands against a side wall, and so in a block of its own. They turn at the outer wall."""
        flights = self._cores.flights
        assert flights
        turn = room.top - flights.width_mm
        left, right = (0, flights.width_mm), (room.right - flights.width_mm, room.right)
        up, back = (left, right) if is_up_on_the_left else (right, left)
        self._add_flights(key, flights, axes, (up, back), (turn - flights.run_mm, turn))

    def _add_outer_stair(self) -> None:
        frame, kit, wing, flights = self._frame, self._kit, self._frame.wings[0], _outer_flights(self._frame)
        key, half = self._corridors.key_at(2, wing, wing.corridor.end), kit.panel // 2
        center = wing.point(wing.corridor.end - kit.half_joint - half, self._corridors.middle())
        self._draft.add_door(key, OUTSIDE, kit.leaf(self._cores.exit_mm), center, wing.along * half, wing.across)
        axes = _Axes(wing.point(frame.end_of(wing), frame.section.band // 2), wing.across, wing.along)
        near, far = WELL_MM // 2, WELL_MM // 2 + flights.width_mm
        ends = (_OUTER_LANDING_MM, _OUTER_LANDING_MM + flights.run_mm)
        self._add_flights(key, flights, axes, ((-far, -near), (near, far)), ends)
        self._draft.parts["stairs"][-1]["is_outer"] = True

    def _add_flights(
        self, key: str, flights: Flights, axes: _Axes, sides: Sequence[Sequence[float]], ends: Sequence[float]
    ) -> None:
        outlines = [
            [point(axes.at(x, y)) for x, y in ((left, low), (right, low), (right, high), (left, high))]
            for (left, right), (low, high) in zip(sides, (ends, ends[::-1]), strict=True)
        ]
        sizes = {"flight_width_mm": flights.width_mm, "tread_mm": flights.tread_mm, "riser_mm": flights.riser_mm}
        self._draft.parts["stairs"].append({"room": key, **sizes, "risers": flights.risers, "flights_mm": outlines})
