"""Contracts of `design_building`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError, create_model, model_validator

from specs.catalogue import Catalogue, Module, Price
from specs.checks import Checked
from specs.contract import COPIES, DESIGNER, FREE, Contract, Measure, Name, Request, Title
from specs.errors import InvalidInput, NeedsInput
from specs.places import field_place
from specs.plan import AuditRequest, BuildingType, Climate, FireClass, FireDegree, PaperSize, RoomKind
from specs.units import Unit
from specs.wording import say

MAX_PEOPLE = 500
MAX_EXTRA_ROOMS = 30
MAX_LISTED_ROOMS = 200
MAX_EDITS = 50
MAX_PLOT_CORNERS = 50

CorridorKind: TypeAlias = Literal["both_sides", "one_side"]
Shape: TypeAlias = Literal["straight", "l", "u"]
Corner: TypeAlias = Annotated[tuple[Annotated[float, Field(ge=-1e7, le=1e7)], ...], Field(min_length=2, max_length=2)]


class Plot(Contract):
    length_m: Annotated[float | None, Measure(Unit.M, "length")] = Field(default=None, gt=0, le=5000)
    width_m: Annotated[float | None, Measure(Unit.M, "width")] = Field(default=None, gt=0, le=5000)
    polygon_m: tuple[Corner, ...] | None = Field(
        default=None, min_length=3, max_length=MAX_PLOT_CORNERS, description="In place of the sides: [[x,y],…]"
    )

    @model_validator(mode="after")
    def _has_one_outline(self) -> Self:
        if self.polygon_m and (self.length_m or self.width_m):
            raise InvalidInput(say("building.plot"), "polygon_m")
        if not self.polygon_m and not (self.length_m and self.width_m):
            raise NeedsInput(say("building.plot"), "width_m" if self.length_m else "length_m")
        return self


class RoomGroup(Contract):
    per_room: Annotated[int, Measure(Unit.COUNT, "people", "per_room")] = Field(ge=1)
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "room", "bedroom")] = Field(default=1, ge=1, le=MAX_PEOPLE)
    ensuite: bool | None = Field(default=None, description="Default: as the building's")


class ExtraRoom(Contract):
    name: Name = Field(min_length=1)
    area_m2: Annotated[float, Measure(Unit.M2, "area", "room")] = Field(ge=1, le=300)
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "room")] = Field(default=1, ge=1, le=MAX_EXTRA_ROOMS)


class ListedRoom(ExtraRoom):
    kind: RoomKind
    occupants: Annotated[int | None, Measure(Unit.COUNT, "people")] = Field(default=None, ge=0, le=MAX_PEOPLE)


def _places_in(rooms: tuple[ListedRoom, ...]) -> int:
    return sum((room.occupants or 0) * room.count for room in rooms)


_KINDS = Measure("", "kind")
_SWAP: dict[str, Any] = {"with": (Annotated[Name | None, _KINDS], Field(default=None, description="For swap"))}


class Edit(create_model("_Swap", __base__=Contract, **_SWAP)):  # type: ignore[misc]  # `with` is a keyword.
    """`room` is a number on the plan, or a name that one room has. For `add` it is the new room's name."""

    op: Literal["resize", "remove", "swap", "near", "add"]
    room: Annotated[Name, _KINDS] = Field(min_length=1)
    area_m2: Annotated[float | None, Measure(Unit.M2, "area")] = Field(default=None, ge=1, le=300)
    to: Annotated[Name | None, _KINDS] = Field(default=None, description='For near and add: a room, or "entrance"')
    kind: RoomKind | None = Field(default=None, description="For add")
    occupants: Annotated[int | None, Measure(Unit.COUNT, "people")] = Field(default=None, ge=0, le=MAX_PEOPLE)

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        given = {name for name, value in self.model_dump(exclude={"op", "room"}).items() if value is not None}
        needed = {"resize": {"area_m2"}, "swap": {"with"}, "near": {"to"}, "add": {"area_m2"}}.get(self.op, set())
        allowed = {"to", "kind", "occupants"} if self.op == "add" else set()
        for name in sorted(needed - given):
            raise NeedsInput(say("building.edit_lacks", op=self.op, name=name), name)
        for name in sorted(given - needed - allowed):
            raise InvalidInput(say("building.edit_stray", op=self.op, name=name), name)
        return self


class BuildingRequest(Request):
    people: Annotated[int, Measure(Unit.COUNT, "people", "total")] = Field(
        ge=1, description=f"Residents, staff, seats or roll. At most {MAX_PEOPLE}"
    )
    type: BuildingType = Field(default="dormitory", description="custom has only `rooms`, and needs no people")
    per_room: Annotated[int, Measure(Unit.COUNT, "people", "per_room")] = Field(default=3, ge=1)
    room_mix: tuple[RoomGroup, ...] = Field(
        default=(), max_length=MAX_PEOPLE, description="Filled first; the rest live per_room"
    )
    ensuite: bool = False
    separate_sanitary: bool = Field(default=False, description="For men and women")
    women: Annotated[int | None, Measure(Unit.COUNT, "people")] = Field(
        default=None, ge=0, description="With separate_sanitary; default half"
    )
    extra_rooms: tuple[ExtraRoom, ...] = Field(default=(), max_length=MAX_EXTRA_ROOMS)
    rooms: tuple[ListedRoom, ...] = Field(default=(), max_length=MAX_LISTED_ROOMS, description="Beside the type's own")
    omit: Annotated[tuple[RoomKind, ...], _KINDS] = Field(
        default=(), max_length=len(RoomKind), description="Of the type's own rooms"
    )
    bunks: bool = False
    edits: tuple[Edit, ...] = Field(default=(), max_length=MAX_EDITS, description="Of the layout without them")
    plot: Annotated[Plot | None, Measure("", "plot")] = Field(default=None, description="The buildable area")
    city: Name | None = Field(default=None, description="Sets the insulation")
    climate: Climate | None = Field(default=None, description="For a city that is not listed")
    catalogue: Catalogue | None = Field(default=None, description="Or give it as `file`")
    delivery_km: Annotated[float | None, Measure("km", "delivery")] = Field(default=None, ge=0, le=20_000)
    storeys: Annotated[Literal[1, 2, 3] | None, DESIGNER, Measure(Unit.COUNT, "storey")] = None
    shape: Annotated[Shape | None, DESIGNER] = None
    corridor: Annotated[CorridorKind | None, DESIGNER] = Field(default=None, description="Where it has rooms")
    outer_stair: Annotated[bool | None, DESIGNER] = Field(default=None, description="As the second exit")
    fire_degree: Annotated[FireDegree | None, DESIGNER] = None
    fire_class: Annotated[FireClass | None, DESIGNER] = None
    module: Annotated[Module | None, DESIGNER, Measure("", "block")] = None
    panel_mm: Annotated[int | None, DESIGNER, Measure(Unit.MM, "panel")] = Field(default=None, ge=50, le=300)
    partition_mm: Annotated[int, DESIGNER, Measure(Unit.MM, "partition")] = Field(default=80, ge=50, le=200)
    sheet: Annotated[PaperSize | None, FREE] = Field(default=None, description="Default A3")
    title: Annotated[Title | None, FREE] = None

    @classmethod
    def completed(cls, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        if arguments.get("type") != "custom" or arguments.get("people") is not None:
            return arguments
        try:
            rooms = TypeAdapter(tuple[ListedRoom, ...]).validate_python(arguments.get("rooms", ()))
        except ValidationError:  # The field's own validation names the fault.
            rooms = ()
        return {**arguments, "people": max(1, _places_in(rooms))}

    @model_validator(mode="after")
    def _suits_its_type(self) -> Self:
        if self.type == "custom" and not (self.rooms or self.extra_rooms):
            raise NeedsInput(say("building.no_rooms"), "rooms")
        if self.type == "custom" and self.people > max(1, places := _places_in(self.rooms)):
            raise InvalidInput(say("building.places", places=places, people=self.people), "people")
        if sum(room.count for room in self.rooms) > MAX_LISTED_ROOMS:
            raise InvalidInput(say("building.extra_rooms", most=MAX_LISTED_ROOMS), "rooms")
        for field in ("per_room", "room_mix", "ensuite", "bunks") if self.type != "dormitory" else ():
            if getattr(self, field) != type(self).model_fields[field].default:
                raise InvalidInput(say("building.dormitory_only", place=field_place(field)), field)
        listed = {
            "rooms": [room.kind for room in self.rooms],
            "edits": [edit.kind for edit in self.edits if edit.kind],
            "omit": [*self.omit],
        }
        for field, kinds in listed.items():
            if any(kind.is_circulation or kind is RoomKind.UNKNOWN for kind in kinds):
                raise InvalidInput(say("building.circulation", place=field_place(field)), field)
        if RoomKind.BEDROOM in self.omit and self.type == "dormitory":
            raise InvalidInput(say("building.no_bedrooms"), "omit")
        return self

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.people > MAX_PEOPLE:
            raise InvalidInput(
                f"One building takes at most {MAX_PEOPLE} people. Divide them among {-(-self.people // MAX_PEOPLE)} "
                "buildings, and design each by itself.",
                "people",
                text=say("building.people", most=MAX_PEOPLE, buildings=-(-self.people // MAX_PEOPLE)),
            )
        if (beds := sum(group.per_room * group.count for group in self.room_mix)) > self.people:
            raise InvalidInput(
                f"`room_mix` has {beds} beds for {self.people} people. Make the two agree.",
                "room_mix",
                text=say("building.room_mix", beds=beds, people=self.people),
            )
        if self.women is not None and (self.women > self.people or not self.separate_sanitary):
            raise InvalidInput(
                "`women` is a part of `people`, and goes with `separate_sanitary`: true.",
                "women",
                text=say("building.women", women=self.women, people=self.people),
            )
        if sum(room.count for room in self.extra_rooms) > MAX_EXTRA_ROOMS:
            raise InvalidInput(say("building.extra_rooms", most=MAX_EXTRA_ROOMS), "extra_rooms")
        return self


class RoomsAlike(Contract):
    name: str
    kind: RoomKind
    count: int
    occupants: Annotated[int, Measure(Unit.COUNT, "people", "per_room")]
    area_m2: Annotated[float, Measure(Unit.M2, "area")] = Field(description="Of one")


class Alternative(Contract):
    """To have it laid out, repeat the call with its `storeys`, `shape`, `corridor`, `outer_stair` and `module`."""

    scheme: str
    storeys: Annotated[int, Measure(Unit.COUNT, "storey")]
    module_count: Annotated[int, Measure(Unit.COUNT, "block")]
    length_m: Annotated[float, Measure(Unit.M, "length", "building")]
    width_m: Annotated[float, Measure(Unit.M, "width", "building")]
    price: Price | None = Field(default=None, exclude_if=lambda price: price is None)
    shape: Literal["straight", "l", "u"] | None = None
    corridor: Literal["both_sides", "one_side"] | None = None
    outer_stair: bool | None = None
    module: Module | None = Field(default=None, exclude_if=lambda module: module is None, description="Of a catalogue")


class BlockType(Contract):
    """Blocks with the same walls, openings and plumbing. A mirror image is a type of its own."""

    mark: str
    count: Annotated[int, Measure(Unit.COUNT, "block_type")]
    kind: RoomKind = Field(description="What most of them are used for")


class Utilities(Contract):
    power_kw: Annotated[float, Measure(Unit.KW, "load", "total")] = Field(description="With electric heating")
    heat_kw: Annotated[float, Measure(Unit.KW, "heating")]
    water_m3_day: Annotated[float, Measure("m³", "water")]
    working: tuple[str, ...] = ()


class _Layout(Contract):
    people: Annotated[int, Measure(Unit.COUNT, "people", "total")]
    bedrooms: Annotated[int, Measure(Unit.COUNT, "bedroom", "room")]
    storeys: Annotated[int, Measure(Unit.COUNT, "storey")]
    module_count: Annotated[int, Measure(Unit.COUNT, "block")]
    length_m: Annotated[float, Measure(Unit.M, "length", "building", "corridor")]
    width_m: Annotated[float, Measure(Unit.M, "width", "building")]
    total_area_m2: Annotated[float, Measure(Unit.M2, "area", "total", "building")]
    scheme: str
    rooms: Annotated[tuple[RoomsAlike, ...], Measure("", "room")]
    alternatives: Annotated[tuple[Alternative, ...], Measure("", "alternative")] = Field(
        description="Runners-up that pass"
    )
    block_types: tuple[BlockType, ...] = ()
    utilities: Utilities | None = None
    price: Price | None = None


class Building(Checked, _Layout):
    """The layout first, then its checks."""


class Placement(Contract):
    """The plan is turned about its origin, which then goes to `origin_mm` on the plot."""

    origin_mm: tuple[float, float]
    angle_deg: float


class BuildingDetail(Contract):
    """`plan` is in the building's own coordinates, and `request` names the block that was chosen."""

    request: BuildingRequest
    plan: AuditRequest
    building: Building
    placement: Placement | None = None
