"""Contracts of `design_building`."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from specs.checks import Checked
from specs.contract import COPIES, DESIGNER, FREE, Contract, Measure, Name, Request, Title
from specs.errors import InvalidInput
from specs.plan import AuditRequest, RoomKind
from specs.units import Unit
from specs.wording import say

MAX_PEOPLE = 500
MAX_EXTRA_ROOMS = 30

CorridorKind: TypeAlias = Literal["both_sides", "one_side"]


class Module(Contract):
    """A block-container's outer size."""

    length_mm: Annotated[int, Measure(Unit.MM, "length")] = Field(default=6000, ge=4000, le=12_500)
    width_mm: Annotated[int, Measure(Unit.MM, "width")] = Field(default=2400, ge=2000, le=3600)
    height_mm: Annotated[int, Measure(Unit.MM, "height")] = Field(default=2800, ge=2200, le=4000)


class Plot(Contract):
    length_m: Annotated[float, Measure(Unit.M, "length")] = Field(gt=0, le=5000)
    width_m: Annotated[float, Measure(Unit.M, "width")] = Field(gt=0, le=5000)


class RoomGroup(Contract):
    per_room: Annotated[int, Measure(Unit.COUNT, "people", "per_room")] = Field(ge=1)
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "room", "bedroom")] = Field(default=1, ge=1, le=MAX_PEOPLE)


class ExtraRoom(Contract):
    name: Name = Field(min_length=1)
    area_m2: Annotated[float, Measure(Unit.M2, "area", "room")] = Field(ge=1, le=300)
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "room")] = Field(default=1, ge=1, le=MAX_EXTRA_ROOMS)


class BuildingRequest(Request):
    people: Annotated[int, Measure(Unit.COUNT, "people", "total")] = Field(ge=1, description=f"At most {MAX_PEOPLE}")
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
    plot: Annotated[Plot | None, Measure("", "plot")] = Field(default=None, description="The buildable area")
    storeys: Annotated[Literal[1, 2] | None, DESIGNER, Measure(Unit.COUNT, "storey")] = None
    corridor: Annotated[CorridorKind | None, DESIGNER] = Field(default=None, description="Where it has rooms")
    module: Annotated[Module, DESIGNER, Measure("", "block")] = Module()
    panel_mm: Annotated[int, DESIGNER, Measure(Unit.MM, "panel")] = Field(default=100, ge=50, le=250)
    partition_mm: Annotated[int, DESIGNER, Measure(Unit.MM, "partition")] = Field(default=80, ge=50, le=200)
    title: Annotated[Title | None, FREE] = None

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
    scheme: str
    storeys: Annotated[int, Measure(Unit.COUNT, "storey")]
    module_count: Annotated[int, Measure(Unit.COUNT, "block")]
    length_m: Annotated[float, Measure(Unit.M, "length", "building")]
    width_m: Annotated[float, Measure(Unit.M, "width", "building")]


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


class Building(Checked, _Layout):
    """The layout first, then its checks."""


class BuildingDetail(Contract):
    request: BuildingRequest
    plan: AuditRequest
    building: Building
