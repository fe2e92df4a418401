"""Contracts of `audit_plan`. A plan is in millimetres, and its storeys count from 1."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from specs.checks import Checked
from specs.contract import DESIGNER, FREE, Contract, Measure, Name, Request, Title
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.places import field_place
from specs.units import Unit
from specs.wording import cited, say

MAX_ROOMS = 2000
MAX_CORNERS = 200
MAX_PLAN_CORNERS = 20_000
OUTSIDE = "outside"

_LEAST_SIDE_MM = 100

Coordinate: TypeAlias = Annotated[float, Field(ge=-1e10, le=1e10)]
Position: TypeAlias = Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=2)]
Outline: TypeAlias = Annotated[tuple[Position, ...], Field(min_length=3, max_length=MAX_CORNERS)]
Length: TypeAlias = Annotated[float, Field(ge=_LEAST_SIDE_MM, le=1_000_000)]
Storey: TypeAlias = Annotated[int, Field(ge=1, le=50)]
BuildingType: TypeAlias = Literal["dormitory", "office", "welfare", "canteen", "medical", "custom"]
PaperSize: TypeAlias = Literal["A3", "A2", "A1"]
FireDegree: TypeAlias = Literal["I", "II", "III", "IV", "V"]
FireClass: TypeAlias = Literal["C0", "C1", "C2", "C3"]


class RoomKind(StrEnum):
    BEDROOM = "bedroom"
    CORRIDOR = "corridor"
    STAIR = "stair"
    VESTIBULE = "vestibule"
    KITCHEN = "kitchen"
    DINING = "dining"
    SANITARY = "sanitary"
    LOUNGE = "lounge"
    LAUNDRY = "laundry"
    DRYING = "drying"
    STORAGE = "storage"
    DUTY = "duty"
    PLANT = "plant"
    OFFICE = "office"
    HALL = "hall"
    CHANGING = "changing"
    MEDICAL = "medical"
    OTHER = "other"
    UNKNOWN = "unknown"

    @property
    def is_circulation(self) -> bool:
        return self in (RoomKind.CORRIDOR, RoomKind.STAIR, RoomKind.VESTIBULE)

    @property
    def is_wet(self) -> bool:
        return self in (RoomKind.SANITARY, RoomKind.LAUNDRY)

    @property
    def must_stay_dry(self) -> bool:
        """No wet room may stand over it."""
        return self in (RoomKind.BEDROOM, RoomKind.KITCHEN, RoomKind.DINING)


class Climate(Contract):
    """As in SP 131.13330, table 5.1."""

    coldest_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(ge=-70, le=8, description="Five days")
    heating_days: Annotated[int, Measure(Unit.DAY, "heating")] = Field(ge=1, le=366)
    mean_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(ge=-40, le=8, description="Of those days")


class Insulation(Contract):
    wall_mm: Annotated[int, Measure(Unit.MM, "panel")] = Field(ge=1, le=1000)
    roof_mm: Annotated[int, Measure(Unit.MM, "roof")] = Field(ge=1, le=1000)
    floor_mm: Annotated[int, Measure(Unit.MM, "floor")] = Field(ge=1, le=1000)


class Room(Contract):
    id: Name | None = None
    name: Name
    kind: RoomKind
    storey: Annotated[Storey, Measure(Unit.COUNT, "storey")] = 1
    occupants: Annotated[int | None, Measure(Unit.COUNT, "people")] = Field(default=None, ge=0, le=1000)
    area_m2: Annotated[float | None, Measure(Unit.M2, "area")] = Field(default=None, ge=0.01, le=100_000)
    length_mm: Annotated[Length | None, Measure(Unit.MM, "length")] = None
    width_mm: Annotated[Length | None, Measure(Unit.MM, "width")] = None
    polygon_mm: Outline | None = Field(default=None, description="Inner faces: [[x,y],…]")
    height_mm: Annotated[Length | None, Measure(Unit.MM, "height")] = Field(default=None, description="Clear")
    written_area_m2: Annotated[float | None, Measure(Unit.M2, "area")] = Field(
        default=None, gt=0, le=100_000, description="On the drawing"
    )

    @property
    def key(self) -> str:
        """What doors and windows call the room."""
        return self.id or self.name

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if not (self.area_m2 or self.polygon_mm or (self.length_mm and self.width_mm)):
            raise InvalidInput(
                "Give the room's `area_m2`, or `length_mm` and `width_mm`, or `polygon_mm`.", text=say("plan.no_size")
            )
        return self


class Block(Contract):
    storey: Storey = 1
    polygon_mm: Outline
    height_mm: Length | None = None
    mark: Name | None = Field(default=None, description="Of its type")
    mass_kg: Annotated[float | None, Measure("kg", "mass")] = Field(default=None, gt=0, le=50_000)


class Door(Contract):
    between: Annotated[tuple[Name, ...], Field(min_length=2, max_length=2, description='Room ids, or "outside"')]
    width_mm: Annotated[Length, Measure(Unit.MM, "door", "width")] = Field(description="Clear")
    center_mm: Position | None = None
    opens_into: Name | None = None
    hinge_mm: Position | None = None
    opening_mm: Length | None = Field(default=None, description="In the wall")
    height_mm: Length | None = Field(default=None, description="Clear")


class Window(Contract):
    room: Name
    width_mm: Annotated[Length, Measure(Unit.MM, "window", "width")]
    height_mm: Annotated[Length, Measure(Unit.MM, "window", "height")]
    center_mm: Position | None = None


class Furnishing(Contract):
    room: Name
    kind: Name = Field(description="toilet, shower, basin and bed are counted")
    polygon_mm: Outline | None = None
    facing_deg: float | None = Field(default=None, ge=0, lt=360)


class Stair(Contract):
    """Two flights side by side."""

    room: Name
    flight_width_mm: Length
    tread_mm: Length
    riser_mm: float = Field(ge=50, le=1000)
    risers: int = Field(ge=1, le=100, description="In one flight")
    flights_mm: tuple[Outline, ...] | None = Field(
        default=None, max_length=2, description="From the lower one; each starts with its two lowest corners"
    )
    is_outer: bool | None = Field(default=None, description="Open, at a door from `room` to the outside")


class Porch(Contract):
    """The landing outside an exit of `room`."""

    room: Name
    polygon_mm: Outline
    steps_mm: tuple[Outline, ...] = Field(default=(), max_length=20, description="Treads, from the top")


class FireWall(Contract):
    line_mm: Annotated[tuple[Position, ...], Field(min_length=2, max_length=2)]


class AuditRequest(Request):
    rooms: Annotated[tuple[Room, ...], Measure("", "room")] = Field(
        min_length=1, max_length=MAX_ROOMS, description="Each by area, sides or polygon"
    )
    per_room: Annotated[int | None, Measure(Unit.COUNT, "people", "per_room")] = Field(
        default=None, ge=1, le=1000, description="For bedrooms with no occupants"
    )
    modules: tuple[Block, ...] | None = Field(default=None, max_length=2 * MAX_ROOMS)
    doors: tuple[Door, ...] | None = Field(default=None, max_length=2 * MAX_ROOMS)
    windows: tuple[Window, ...] | None = Field(default=None, max_length=2 * MAX_ROOMS)
    furniture: tuple[Furnishing, ...] | None = Field(default=None, max_length=5 * MAX_ROOMS)
    stairs: tuple[Stair, ...] | None = Field(default=None, max_length=200)
    fire_walls: tuple[FireWall, ...] = Field(default=(), max_length=100)
    porches: tuple[Porch, ...] | None = Field(default=None, max_length=200)
    type: BuildingType | None = Field(default=None, description="Default dormitory")
    people: Annotated[int | None, Measure(Unit.COUNT, "people", "total")] = Field(
        default=None, ge=1, le=100_000, description="Staff, seats, roll or residents"
    )
    fire_degree: Annotated[FireDegree | None, DESIGNER] = None
    fire_class: Annotated[FireClass | None, DESIGNER] = None
    city: Name | None = None
    climate: Climate | None = Field(default=None, description="For a city that is not listed")
    insulation: Annotated[Insulation | None, DESIGNER] = Field(default=None, description="Mineral wool")
    sheet: Annotated[PaperSize | None, FREE] = None
    title: Annotated[Title | None, FREE] = None

    @model_validator(mode="after")
    def _refers_to_its_rooms(self) -> Self:
        if sum(len(room.polygon_mm or ()) for room in self.rooms) > MAX_PLAN_CORNERS:
            raise TooLarge(say("plan.corners", most=MAX_PLAN_CORNERS), "rooms")
        times: dict[str, int] = {OUTSIDE: 0}
        for room in self.rooms:
            times[room.key] = times.get(room.key, 0) + 1
        if times.pop(OUTSIDE):
            raise InvalidInput(
                f'No room may be called "{OUTSIDE}". Give it another `id`.',
                "rooms",
                text=say("plan.outside", name=cited(OUTSIDE)),
            )
        parts: dict[str, Sequence[Window | Furnishing | Stair | Porch] | None] = {
            "windows": self.windows,
            "furniture": self.furniture,
            "stairs": self.stairs,
            "porches": self.porches,
        }
        references = [
            (f"{field}[{at}]", part.room) for field, items in parts.items() for at, part in enumerate(items or ())
        ]
        for at, door in enumerate(self.doors or ()):
            if door.between[0] == door.between[1] or door.opens_into not in (None, *door.between):
                raise InvalidInput(
                    "A door lies `between` two different spaces, and `opens_into` one of them.",
                    f"doors[{at}]",
                    text=say("plan.door", number=at + 1),
                )
            references += [(f"doors[{at}]", end) for end in door.between if end != OUTSIDE]
        for field, key in references:
            if key not in times:
                raise InvalidInput(
                    f"`{field}` names the room {quoted(key)}, and no room has that `id` or name.",
                    field,
                    text=say("plan.no_such_room", place=field_place(field), name=cited(key)),
                )
            if times[key] > 1:
                raise NeedsInput(
                    f"`{field}` names {quoted(key)}, and {times[key]} rooms are called that. Give each an `id`.",
                    field,
                    text=say("plan.namesakes", place=field_place(field), name=cited(key), count=times[key]),
                )
        return self


class MeasuredRoom(Contract):
    name: str
    kind: RoomKind
    storey: Annotated[int, Measure(Unit.COUNT, "storey")]
    occupants: Annotated[int | None, Measure(Unit.COUNT, "people", "per_room")]
    area_m2: Annotated[float, Measure(Unit.M2, "area")]
    area_per_person_m2: Annotated[float | None, Measure(Unit.M2, "area", "per_person")]


class _Measured(Contract):
    people: Annotated[int, Measure(Unit.COUNT, "people", "total")]
    total_area_m2: Annotated[float, Measure(Unit.M2, "area", "total", "building")]
    rooms: Annotated[tuple[MeasuredRoom, ...], Measure("", "room")]


class Audit(Checked, _Measured):
    """The rooms first, then their checks."""


class AuditDetail(Contract):
    plan: AuditRequest
    audit: Audit
    failing_rooms: tuple[int, ...]
    is_whole: bool = Field(default=False, description="It is a modular building that can be drawn")
