"""Contracts of `design_substation`."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator

from specs.checks import Checked
from specs.contract import COPIES, DESIGNER, FREE, Contract, Implied, Measure, Name, Request, Title
from specs.errors import InvalidInput, NeedsInput, TooLarge
from specs.faults import GridPower, Method
from specs.spec import WithSpec
from specs.units import Unit
from specs.wording import say

MAX_FEEDERS = 200

Material: TypeAlias = Literal["copper", "aluminium"]
Laying: TypeAlias = Literal["air", "soil", "pipe"]
Insulation: TypeAlias = Literal["pvc", "xlpe"]
Cooling: TypeAlias = Literal["oil", "dry"]
Category: TypeAlias = Literal[1, 2, 3]
Role: TypeAlias = Literal["duty", "standby", "fire", "spare"]
Start: TypeAlias = Literal["direct", "star_delta", "soft", "drive"]
Earthing: TypeAlias = Literal["TN-C", "TN-C-S", "TN-S", "TT", "IT"]
Rating: TypeAlias = Annotated[int, Field(gt=0)]
Size: TypeAlias = Annotated[float, Field(ge=0.001, le=100_000)]
Setting: TypeAlias = Annotated[float, Field(ge=1, le=200_000)]


class Motor(Contract):
    start: Start = "direct"
    multiple: Annotated[float | None, Measure(Unit.COUNT, "start")] = Field(
        default=None, ge=1, le=12, description="Current of this start / rated; 7 if direct"
    )
    time_s: Annotated[float | None, Measure(Unit.SECOND, "start")] = Field(default=None, gt=0, le=120)
    efficiency: Annotated[float | None, Measure(Unit.COUNT, "efficiency")] = Field(
        default=None, ge=0.4, le=1, description="If power_kw is at the shaft"
    )


class Settings(Contract):
    """Of a breaker's release. A request may state any of them."""

    release: Literal["thermal_magnetic", "electronic"] | None = None
    ir_a: Annotated[Setting | None, Measure(Unit.AMPERE, "setting")] = None
    tr_s: Annotated[float | None, Measure(Unit.SECOND, "setting")] = Field(
        default=None, ge=0.5, le=30, description="At 6 Ir"
    )
    isd_a: Annotated[Setting | None, Measure(Unit.AMPERE, "setting", "trip")] = None
    delay_s: Annotated[float | None, Measure(Unit.SECOND, "setting")] = Field(default=None, ge=0, le=1)
    ii_a: Annotated[Setting | None, Measure(Unit.AMPERE, "setting", "trip")] = None

    @model_validator(mode="after")
    def _suits_the_release(self) -> Self:
        if self.release == "thermal_magnetic" and (self.tr_s, self.isd_a, self.delay_s) != (None, None, None):
            raise InvalidInput(say("substation.no_delays"), "release")
        return self


class Load(Contract):
    """One outgoing feeder, or `count` equal ones."""

    name: Annotated[Name | None, FREE] = None
    count: Annotated[int, COPIES, Measure(Unit.COUNT, "feeder")] = Field(default=1, ge=1, le=MAX_FEEDERS)
    current_a: Annotated[Size | None, Measure(Unit.AMPERE, "load", "feeder")] = None
    power_kw: Annotated[Size | None, Measure(Unit.KW, "load", "feeder")] = None
    power_kva: Annotated[Size | None, Measure(Unit.KVA, "load", "feeder")] = None
    cos_phi: Annotated[float | None, Measure(Unit.COUNT, "cos_phi")] = Field(default=None, ge=0.1, le=1)
    installed_kw: Annotated[Size | None, DESIGNER, Measure(Unit.KW, "load", "feeder")] = Field(
        default=None, description="Only for the papers"
    )
    demand_factor: Annotated[float, Measure(Unit.COUNT, "demand_factor")] = Field(default=1, ge=0.01, le=1)
    phases: Annotated[Literal[1, 3], Measure(Unit.COUNT, "phases")] = 3
    length_m: Annotated[float | None, Measure(Unit.M, "length", "cable", "feeder")] = Field(
        default=None, gt=0, le=10_000
    )
    laying: Laying = "air"
    grouped: Annotated[int | None, Measure(Unit.COUNT, "cable")] = Field(
        default=None, ge=1, le=20, description="Cables in its trench or on its tray, with its own"
    )
    utilisation: Annotated[float | None, Measure(Unit.COUNT, "utilisation")] = Field(
        default=None, ge=0.01, le=1, description="Ki of one receiver; not a demand factor"
    )
    motor: Motor | None = None
    role: Role = "duty"
    pair: Name | None = Field(default=None, description="Shared by two feeders of one consumer, or a duty and standby")
    category: Annotated[Category | None, Measure(Unit.COUNT, "category")] = None
    feeds: Literal["board", "equipment"] | None = None
    bus_section: Annotated[Literal[1, 2] | None, DESIGNER, Measure(Unit.COUNT, "section")] = None
    phase: Annotated[Literal["A", "B", "C"] | None, DESIGNER] = None
    breaker_a: Annotated[Rating | None, DESIGNER, Measure(Unit.AMPERE, "breaker", "feeder")] = None
    trip_multiple: Annotated[int | None, DESIGNER, Measure(Unit.COUNT, "trip")] = Field(
        default=None, ge=2, le=20, description="Instantaneous setting / breaker_a"
    )
    settings: Annotated[Settings | None, DESIGNER] = None
    breaking_ka: Annotated[Size | None, DESIGNER, Measure(Unit.KA, "breaking", "feeder")] = None
    cable_mm2: Annotated[Size | None, DESIGNER, Measure(Unit.MM2, "cable")] = None
    cable_runs: Annotated[int | None, DESIGNER, Implied(1, by="cable_mm2"), Measure(Unit.COUNT, "cable")] = Field(
        default=None, ge=1, le=6, description="In parallel; 1 if only cable_mm2 is given"
    )
    cable_material: Annotated[Material | None, DESIGNER] = None
    single_core: Annotated[bool | None, DESIGNER, Implied(False, by="cable_mm2")] = None
    insulation: Annotated[Insulation | None, DESIGNER, Implied("pvc", by="cable_mm2")] = None
    cable_cores: Annotated[int | None, DESIGNER, Measure(Unit.COUNT, "cores")] = Field(default=None, ge=2, le=5)
    neutral_mm2: Annotated[Size | None, DESIGNER, Measure(Unit.MM2, "neutral", "cable")] = None
    pe_mm2: Annotated[Size | None, DESIGNER, Measure(Unit.MM2, "neutral", "cable")] = None
    cable_mark: Annotated[Name | None, DESIGNER] = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        sizes = sum(size is not None for size in (self.current_a, self.power_kw, self.power_kva))
        if sizes != 1 and not (sizes == 0 and self.role == "spare" and self.breaker_a):
            raise InvalidInput(
                "Give exactly one of `current_a`, `power_kw` and `power_kva`. A spare way may have only `breaker_a`.",
                text=say("substation.one_size"),
            )
        if self.utilisation and self.demand_factor != 1:
            raise InvalidInput(
                "Give `utilisation` or `demand_factor`, not both.", "utilisation", text=say("substation.two_factors")
            )
        if self.utilisation and self.cos_phi is None:
            raise NeedsInput(
                "A load with `utilisation` needs `cos_phi`. Ask the customer for it.",
                "cos_phi",
                text=say("substation.utilisation_cos"),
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


class Order(Contract):
    """What a maker must be told and no calculation decides."""

    customer: Name | None = None
    site: Name | None = None
    enclosure: Literal["kiosk", "sandwich", "concrete", "pole", "indoor"] | None = None
    hv_scheme: Literal["dead_end", "through"] | None = None
    hv_entry: Literal["cable", "overhead"] | None = None
    lv_exit: Literal["cable", "overhead"] | None = None
    climate: Name | None = Field(default=None, description="Such as U1 or UHL1")
    ip_code: Name | None = None
    seismic_points: Annotated[int | None, Measure(Unit.COUNT)] = Field(default=None, ge=5, le=10)
    meter: Name | None = None
    colour: Name | None = None


class SubstationRequest(Request):
    loads: tuple[Load, ...] = Field(
        max_length=MAX_FEEDERS, description="Each has current_a, power_kva, or power_kw with cos_phi"
    )
    category: Annotated[Category | None, Measure(Unit.COUNT, "category")] = Field(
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
    grid_ik_ka: Annotated[float | None, Measure(Unit.KA, "grid", "fault")] = Field(
        default=None, ge=0.1, le=100, description="At HV, in place of grid_sk_mva"
    )
    busbar_withstand_ka: Annotated[Size | None, DESIGNER, Measure(Unit.KA, "withstand", "busbar")] = None
    incomer_settings: Annotated[Settings | None, DESIGNER, Measure("", "incomer")] = None
    bus_tie_settings: Annotated[Settings | None, DESIGNER, Measure("", "bus_tie")] = None
    earthing_system: Earthing = "TN-C-S"
    shed_category_3: bool = Field(default=False, description="With one transformer out")
    max_loading_pct: Annotated[float, Measure(Unit.PERCENT, "loading")] = Field(default=100, ge=10, le=100)
    compensation_kvar: Annotated[float | None, Measure(Unit.KVAR, "compensation")] = Field(
        default=None, ge=5, le=3000, description="Installed, of all sections"
    )
    nameplate: Nameplate | None = None
    air_temp_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(default=25, ge=-5, le=50)
    soil_temp_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(default=15, ge=-5, le=50)
    fault_method: Method = "gost28249"
    order: Annotated[Order | None, DESIGNER] = None
    unchecked: Annotated[tuple[Name, ...] | None, DESIGNER] = Field(
        default=None, max_length=MAX_FEEDERS, description="Stated, but fits no field; keeps the result from PASS"
    )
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


def _optional(description: str | None = None) -> Any:
    """A result's field that is left out where it does not apply, and that older stored results lack."""
    return Field(default=None, description=description, exclude_if=lambda value: value is None)


class Transformers(Contract):
    count: int
    rated_kva: Annotated[int, Measure(Unit.KVA, "rating")]
    type: Cooling
    rated_current_a: Annotated[float, Measure(Unit.AMPERE, "rating")]
    vector_group: str
    uk_pct: Annotated[float, Measure(Unit.PERCENT, "impedance")]
    larger_for: tuple[str, ...] | None = _optional("Checks that fail on a smaller unit that carries the load")


class Breaker(Contract):
    rated_a: Annotated[int, Measure(Unit.AMPERE, "breaker", "rating")]
    settings: Settings | None = _optional("A null `ii_a` is off")


class BusTie(Breaker):
    automatic_transfer: bool


class Busbar(Contract):
    material: Material
    strips: int = Field(description="For each phase")
    width_mm: Annotated[int, Measure(Unit.MM)]
    thickness_mm: Annotated[int, Measure(Unit.MM)]
    ampacity_a: Annotated[float, Measure(Unit.AMPERE, "rating")]
    withstand_ka: Annotated[float | None, Measure(Unit.KA, "withstand")] = _optional("For 1 s")


class TotalLoad(Contract):
    total_a: Annotated[float, Measure(Unit.AMPERE, "total", "transformer", "feeder")] = Field(
        description="On the most loaded phase"
    )
    total_kva: Annotated[float, Measure(Unit.KVA, "total", "feeder")]
    sections_a: Annotated[tuple[float, ...], Measure(Unit.AMPERE, "section", "transformer")]
    one_out_a: Annotated[float | None, Measure(Unit.AMPERE, "total", "transformer")] = _optional("After shedding")
    fire_a: Annotated[float | None, Measure(Unit.AMPERE, "total", "transformer")] = _optional("With the fire loads")


class Cable(Contract):
    material: Material
    section_mm2: Annotated[float, Measure(Unit.MM2)]
    cores: int = Field(description="1 means a cable for each phase and the neutral")
    runs: int
    laying: Laying
    ampacity_a: Annotated[float, Measure(Unit.AMPERE, "rating")] = Field(description="All runs, derated")
    insulation: Insulation = "pvc"
    conductors: Annotated[int | None, Measure(Unit.COUNT, "cores")] = _optional("Of one run of single cores")
    neutral_mm2: Annotated[float | None, Measure(Unit.MM2, "neutral")] = _optional("If reduced")
    pe_mm2: Annotated[float | None, Measure(Unit.MM2, "neutral")] = _optional("If unlike the neutral")
    mark: str | None = _optional()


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
    cable: Annotated[Cable | None, Measure("", "cable")] = Field(description="Null for a spare way")
    length_m: Annotated[float | None, Measure(Unit.M, "length", "cable")]
    voltage_drop_pct: Annotated[float | None, Measure(Unit.PERCENT, "voltage_drop")] = Field(
        description="In the transformer and the cable"
    )
    ik1_min_ka: Annotated[float | None, Measure(Unit.KA, "fault", "single_phase")] = Field(description="At the far end")
    settings: Settings | None = _optional()
    role: Role | None = _optional("Unless on duty")
    paired_a: Annotated[float | None, Measure(Unit.AMPERE, "load")] = _optional("With its pair's load")
    breaking_ka: Annotated[float | None, Measure(Unit.KA, "breaking")] = _optional("If not that of all breakers")
    is_fire: bool | None = _optional("A fire load or its standby")
    is_shed: bool | None = _optional()
    cable_drop_pct: Annotated[float | None, Measure(Unit.PERCENT, "voltage_drop", "cable")] = _optional()
    disconnection_s: Annotated[float | None, Measure(Unit.SECOND, "trip", "fault")] = _optional()
    start_a: Annotated[float | None, Measure(Unit.AMPERE, "start")] = _optional()
    start_voltage_pct: Annotated[float | None, Measure(Unit.PERCENT, "start", "voltage")] = _optional()


class Bank(Contract):
    """The capacitors of each bus section."""

    kvar: Annotated[float, Measure(Unit.KVAR)]
    breaker: Breaker
    cable: Annotated[Cable, Measure("", "cable")]


class BusFaults(Contract):
    method: Method
    ik3_max_ka: Annotated[float, Measure(Unit.KA, "three_phase")]
    ip_ka: Annotated[float, Measure(Unit.KA, "peak")]
    motors_ka: Annotated[float | None, Measure(Unit.KA, "three_phase", "motor")] = _optional("Part of ik3_max_ka")
    ik1_min_ka: Annotated[float | None, Measure(Unit.KA, "single_phase")] = _optional()


class Losses(Contract):
    no_load_kw: Annotated[float | None, Measure(Unit.KW)]
    load_kw: Annotated[float, Measure(Unit.KW, "load")]


class Compensation(Contract):
    """Advice: what is needed beyond `compensation_kvar`. It sizes nothing."""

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
    bank: Annotated[Bank | None, Measure("", "compensation")] = _optional()
    neutral_relay: bool | None = _optional("Earth-fault protection in the transformer's neutral")


class Substation(Checked, _Equipment):
    """The equipment first, then its checks."""


class Step(Contract):
    """One line of the working that leads up to the checks."""

    what: str
    formula: str


class Power(Contract):
    """Of a bus section or of the whole. Active and reactive power are null unless every cos φ is known."""

    installed_kw: float | None
    active_kw: float | None
    reactive_kvar: float | None
    apparent_kva: float
    current_a: float


class SubstationDetail(WithSpec):
    request: SubstationRequest
    design: Substation
    working: tuple[Step, ...]
    failing_feeders: tuple[int, ...]
    powers: tuple[Power, ...] = Field(default=(), description="Of each section, and then of all")
