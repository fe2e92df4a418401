"""Contracts of `design_substation`."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator

from specs.checks import Checked
from specs.contract import COPIES, DESIGNER, FREE, Contract, Implied, Measure, Name, Request, Title
from specs.errors import InvalidInput, NeedsInput, TooLarge
from specs.faults import GridPower, Method
from specs.units import Unit
from specs.wording import say

MAX_FEEDERS = 200

Material: TypeAlias = Literal["copper", "aluminium"]
Laying: TypeAlias = Literal["air", "soil"]
Cooling: TypeAlias = Literal["oil", "dry"]
Rating: TypeAlias = Annotated[int, Field(gt=0)]
Size: TypeAlias = Annotated[float, Field(ge=0.001, le=100_000)]


class Load(Contract):
    """One outgoing feeder, or `count` equal ones."""

    name: Annotated[Name | None, FREE] = None
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "feeder")] = Field(default=1, ge=1, le=MAX_FEEDERS)
    current_a: Annotated[Size | None, Measure(Unit.AMPERE, "load", "feeder")] = None
    power_kw: Annotated[Size | None, Measure(Unit.KW, "load", "feeder")] = None
    power_kva: Annotated[Size | None, Measure(Unit.KVA, "load", "feeder")] = None
    cos_phi: Annotated[float | None, Measure(Unit.COUNT, "cos_phi")] = Field(default=None, ge=0.1, le=1)
    demand_factor: Annotated[float, Measure(Unit.COUNT, "demand_factor")] = Field(default=1, ge=0.01, le=1)
    phases: Annotated[Literal[1, 3], Measure(Unit.COUNT, "phases")] = 3
    length_m: Annotated[float | None, Measure(Unit.M, "length", "cable", "feeder")] = Field(
        default=None, gt=0, le=10_000
    )
    laying: Laying = "air"
    bus_section: Annotated[Literal[1, 2] | None, DESIGNER, Measure(Unit.COUNT, "section")] = None
    breaker_a: Annotated[Rating | None, DESIGNER, Measure(Unit.AMPERE, "breaker", "feeder")] = None
    trip_multiple: Annotated[int | None, DESIGNER, Measure(Unit.COUNT, "trip")] = Field(
        default=None, ge=5, le=20, description="Instantaneous setting / breaker_a"
    )
    cable_mm2: Annotated[Size | None, DESIGNER, Measure(Unit.MM2, "cable")] = None
    cable_runs: Annotated[int | None, DESIGNER, Implied(1, by="cable_mm2"), Measure(Unit.COUNT, "cable")] = Field(
        default=None, ge=1, le=6, description="In parallel; 1 if only cable_mm2 is given"
    )
    cable_material: Annotated[Material | None, DESIGNER] = None
    single_core: Annotated[bool | None, DESIGNER, Implied(False, by="cable_mm2")] = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        if sum(size is not None for size in (self.current_a, self.power_kw, self.power_kva)) != 1:
            raise InvalidInput(
                "Give exactly one of `current_a`, `power_kw` and `power_kva`.", text=say("substation.one_size")
            )
        if self.power_kw and self.cos_phi is None:
            raise NeedsInput(
                "A load in kW needs `cos_phi`. Ask the customer for it, or for the load in A or kVA.",
                "cos_phi",
                text=say("substation.cos_phi"),
            )
        return self


class Nameplate(Contract):
    uk_pct: Annotated[float | None, Measure(Unit.PERCENT, "impedance")] = Field(default=None, ge=2, le=15)
    pk_kw: Annotated[float | None, Measure(Unit.KW, "losses")] = Field(default=None, gt=0, le=100)
    p0_kw: Annotated[float | None, Measure(Unit.KW, "losses")] = Field(default=None, gt=0, le=20)
    vector_group: Literal["Dyn", "Yyn"] = "Dyn"

    @field_validator("vector_group", mode="before")
    @classmethod
    def _as_stamped(cls, group: Any) -> Any:
        """Take "D/Yn-11", "Δ/Yн-11" and "У/Ун-0" as they stand on a nameplate."""
        if not isinstance(group, str):
            return group
        letters = "".join(filter(str.isalpha, group)).lower().translate(str.maketrans("δдун", "ddyn"))
        return {"dyn": "Dyn", "yyn": "Yyn"}.get(letters, group)


class SubstationRequest(Request):
    loads: tuple[Load, ...] = Field(
        max_length=MAX_FEEDERS, description="Each has current_a, power_kva, or power_kw with cos_phi"
    )
    category: Annotated[Literal[1, 2, 3] | None, Measure(Unit.COUNT, "category")] = Field(
        default=None, description="Of supply reliability"
    )
    hv_kv: Annotated[Literal[6, 10], Measure(Unit.KV, "voltage", "transformer", "grid")] = 10
    transformers: Annotated[Literal[1, 2] | None, DESIGNER, Measure(Unit.COUNT, "transformer")] = None
    transformer_kva: Annotated[Rating | None, DESIGNER, Measure(Unit.KVA, "transformer")] = None
    transformer_type: Annotated[Cooling, DESIGNER] = "oil"
    incomer_a: Annotated[Rating | None, DESIGNER, Measure(Unit.AMPERE, "incomer", "breaker")] = None
    bus_tie_a: Annotated[Rating | None, DESIGNER, Measure(Unit.AMPERE, "bus_tie", "breaker")] = None
    automatic_transfer: Annotated[bool | None, DESIGNER] = None
    ct_primary_a: Annotated[Rating | None, DESIGNER, Measure(Unit.AMPERE, "current_transformer")] = None
    hv_fuse_a: Annotated[Size | None, DESIGNER, Measure(Unit.AMPERE, "fuse")] = None
    breaking_ka: Annotated[Size | None, DESIGNER, Measure(Unit.KA, "breaking", "breaker")] = None
    grid_sk_mva: Annotated[GridPower | None, Measure(Unit.MVA, "grid")] = Field(
        default=None, description="Short-circuit power"
    )
    nameplate: Nameplate | None = None
    air_temp_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(default=25, ge=-5, le=50)
    soil_temp_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(default=15, ge=-5, le=50)
    fault_method: Method = "gost28249"
    title: Annotated[Title | None, FREE] = None

    @field_validator("loads")
    @classmethod
    def _some_but_not_too_many(cls, loads: tuple[Load, ...]) -> tuple[Load, ...]:
        if not loads:
            raise InvalidInput(
                'There are no loads. Give at least one, like {"current_a": 100}.', text=say("substation.no_loads")
            )
        if (feeders := sum(load.count for load in loads)) > MAX_FEEDERS:
            raise TooLarge(say("substation.feeders", count=feeders, most=MAX_FEEDERS))
        return loads


class Transformers(Contract):
    count: int
    rated_kva: Annotated[int, Measure(Unit.KVA, "rating")]
    type: Cooling
    rated_current_a: Annotated[float, Measure(Unit.AMPERE, "rating")]
    vector_group: str
    uk_pct: Annotated[float, Measure(Unit.PERCENT, "impedance")]


class Breaker(Contract):
    rated_a: Annotated[int, Measure(Unit.AMPERE, "breaker", "rating")]


class BusTie(Breaker):
    automatic_transfer: bool


class Busbar(Contract):
    material: Material
    strips: int = Field(description="For each phase")
    width_mm: Annotated[int, Measure(Unit.MM)]
    thickness_mm: Annotated[int, Measure(Unit.MM)]
    ampacity_a: Annotated[float, Measure(Unit.AMPERE, "rating")]


class TotalLoad(Contract):
    total_a: Annotated[float, Measure(Unit.AMPERE, "total", "transformer", "feeder")] = Field(
        description="On the most loaded phase"
    )
    total_kva: Annotated[float, Measure(Unit.KVA, "total", "feeder")]
    sections_a: Annotated[tuple[float, ...], Measure(Unit.AMPERE, "section", "transformer")]


class Cable(Contract):
    material: Material
    section_mm2: Annotated[float, Measure(Unit.MM2)]
    cores: int = Field(description="1 means a cable for each phase and the neutral")
    runs: int
    laying: Laying
    ampacity_a: Annotated[float, Measure(Unit.AMPERE, "rating")] = Field(description="All runs, derated")


class Feeder(Contract):
    """Equal feeders of one bus section."""

    numbers: tuple[int, ...] = Field(description="From 1, in the order of the loads")
    name: str | None
    count: int
    bus_section: Annotated[int, Measure(Unit.COUNT, "section")]
    phases: str
    load_a: Annotated[float, Measure(Unit.AMPERE, "load")] = Field(description="Of one, with the demand factor")
    connected_a: Annotated[float, Measure(Unit.AMPERE, "load")] = Field(description="Without it; sizes the feeder")
    breaker_a: Annotated[int, Measure(Unit.AMPERE, "breaker", "rating")]
    trip_a: Annotated[int | None, Measure(Unit.AMPERE, "trip", "breaker")] = Field(description="Instantaneous setting")
    cable: Annotated[Cable, Measure("", "cable")]
    length_m: Annotated[float | None, Measure(Unit.M, "length", "cable")]
    voltage_drop_pct: Annotated[float | None, Measure(Unit.PERCENT, "voltage_drop")]
    ik1_min_ka: Annotated[float | None, Measure(Unit.KA, "fault", "single_phase")] = Field(description="At the far end")


class BusFaults(Contract):
    method: Method
    ik3_max_ka: Annotated[float, Measure(Unit.KA, "three_phase")]
    ip_ka: Annotated[float, Measure(Unit.KA, "peak")]


class Losses(Contract):
    no_load_kw: Annotated[float | None, Measure(Unit.KW)]
    load_kw: Annotated[float, Measure(Unit.KW, "load")]


class Compensation(Contract):
    """Advice only: sizing uses the uncompensated current."""

    active_kw: Annotated[float, Measure(Unit.KW, "load", "total")]
    cos_phi: Annotated[float, Measure(Unit.COUNT, "cos_phi")]
    needed_kvar: Annotated[float, Measure(Unit.KVAR)]
    banks_kvar: Annotated[tuple[int, ...], Measure(Unit.KVAR)]


class _Equipment(Contract):
    designation: str
    transformer: Annotated[Transformers, Measure("", "transformer")]
    load: Annotated[TotalLoad, Measure("", "load")]
    incomer: Annotated[Breaker, Measure("", "incomer")]
    bus_tie: Annotated[BusTie | None, Measure("", "bus_tie")]
    busbar: Annotated[Busbar, Measure("", "busbar")]
    ct_primary_a: Annotated[int, Measure(Unit.AMPERE, "current_transformer", "rating")]
    hv_fuse_a: Annotated[float | None, Measure(Unit.AMPERE, "fuse", "rating")] = Field(
        description="Null where a breaker with a relay is needed"
    )
    breaking_ka: Annotated[float, Measure(Unit.KA, "breaking", "breaker")]
    faults: Annotated[BusFaults, Measure("", "fault", "busbar")]
    feeders: Annotated[tuple[Feeder, ...], Measure("", "feeder")]
    losses: Annotated[Losses | None, Measure("", "losses", "transformer")]
    compensation: Annotated[Compensation | None, Measure("", "compensation")]


class Substation(Checked, _Equipment):
    """The equipment first, then its checks."""


class Step(Contract):
    """One line of the working that leads up to the checks."""

    what: str
    formula: str


class SubstationDetail(Contract):
    request: SubstationRequest
    design: Substation
    working: tuple[Step, ...]
    failing_feeders: tuple[int, ...]
