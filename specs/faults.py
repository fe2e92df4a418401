"""Contracts of `calculate_faults`."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from specs.contract import Contract, Measure, Request
from specs.errors import InvalidInput
from specs.units import Unit
from specs.wording import figure, say

Method: TypeAlias = Literal["gost28249", "iec60909"]

GridPower: TypeAlias = Annotated[float, Field(ge=1, le=100_000)]
Milliohms: TypeAlias = Annotated[float, Field(ge=0, le=100_000)]
OhmsPerKm: TypeAlias = Annotated[float, Field(ge=0, le=1000)]


class Grid(Contract):
    sk_max_mva: Annotated[GridPower, Measure(Unit.MVA, "grid")] = Field(description="Short-circuit power")
    sk_min_mva: Annotated[GridPower | None, Measure(Unit.MVA, "grid")] = None
    rx_max: float = Field(default=0.1, ge=0, le=10)
    rx_min: float = Field(default=0.1, ge=0, le=10)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.sk_min_mva and self.sk_min_mva > self.sk_max_mva:
            raise InvalidInput(
                "`sk_min_mva` is above `sk_max_mva`. Swap them.",
                "sk_min_mva",
                text=say("faults.order", least=self.sk_min_mva, most=self.sk_max_mva),
            )
        return self


class FaultTransformer(Contract):
    rated_kva: Annotated[float, Measure(Unit.KVA, "transformer")] = Field(ge=10, le=10_000)
    hv_kv: Annotated[float | None, Measure(Unit.KV, "voltage")] = Field(default=None, ge=1, le=40)
    lv_kv: Annotated[float, Measure(Unit.KV, "voltage")] = Field(default=0.4, ge=0.1, le=1)
    uk_pct: Annotated[float, Measure(Unit.PERCENT, "impedance")] = Field(ge=1, le=20)
    pk_kw: Annotated[float, Measure(Unit.KW, "losses")] = Field(ge=0, le=500, description="Load losses")
    r0_mohm: Annotated[Milliohms | None, Measure(Unit.MOHM, "impedance")] = Field(
        default=None, description="With x0_mohm; default as for D/Yn"
    )
    x0_mohm: Annotated[Milliohms | None, Measure(Unit.MOHM, "impedance")] = None
    parallel: int = Field(default=1, ge=1, le=4)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if 100 * self.pk_kw / self.rated_kva >= self.uk_pct:
            raise InvalidInput(
                f"Load losses of {self.pk_kw:g} kW are impossible for {self.rated_kva:g} kVA with uk {self.uk_pct:g}%. "
                "Check that `pk_kw` is in kilowatts.",
                "pk_kw",
                text=say(
                    "faults.losses",
                    kw=figure(self.pk_kw, "g"),
                    kva=figure(self.rated_kva, "g"),
                    uk=figure(self.uk_pct, "g"),
                ),
            )
        if (self.r0_mohm is None) != (self.x0_mohm is None):
            raise InvalidInput(
                "Give both `r0_mohm` and `x0_mohm`, or neither.", "r0_mohm", text=say("faults.zero_sequence")
            )
        return self


class FaultCable(Contract):
    length_m: Annotated[float, Measure(Unit.M, "length")] = Field(gt=0, le=10_000)
    r_ohm_per_km: Annotated[OhmsPerKm, Measure(Unit.OHM_PER_KM, "impedance")] = Field(description="At 20 °C")
    x_ohm_per_km: Annotated[OhmsPerKm, Measure(Unit.OHM_PER_KM, "impedance")]
    r0_ohm_per_km: Annotated[OhmsPerKm, Measure(Unit.OHM_PER_KM, "impedance")]
    x0_ohm_per_km: Annotated[OhmsPerKm, Measure(Unit.OHM_PER_KM, "impedance")]
    parallel: int = Field(default=1, ge=1, le=12)
    end_temp_c: Annotated[float, Measure(Unit.CELSIUS, "temperature")] = Field(default=80, ge=20, le=300)


class FaultsRequest(Request):
    method: Method = "gost28249"
    hv_kv: Annotated[float, Measure(Unit.KV, "voltage")] = Field(default=10, ge=1, le=40)
    lv_kv: Annotated[float, Measure(Unit.KV, "voltage")] = Field(default=0.4, ge=0.1, le=1)
    lv_tolerance_pct: Annotated[Literal[6, 10], Measure(Unit.PERCENT, "voltage")] = 10
    grid: Grid
    transformer: FaultTransformer
    cable: FaultCable | None = None
    arc_mohm: Annotated[Milliohms, Measure(Unit.MOHM, "impedance")] = Field(
        default=0, description="Arc and contacts; lowers the minimum only"
    )

    @model_validator(mode="after")
    def _fits_the_network(self) -> Self:
        for side, rated, nominal in (
            ("hv_kv", self.transformer.hv_kv, self.hv_kv),
            ("lv_kv", self.transformer.lv_kv, self.lv_kv),
        ):
            if rated and not 0.85 <= rated / nominal <= 1.15:
                raise InvalidInput(
                    f"The transformer's {rated:g} kV does not fit a {nominal:g} kV network. State both `{side}`.",
                    side,
                    text=say("faults.voltage", rated=figure(rated, "g"), nominal=figure(nominal, "g")),
                )
        return self


class FaultCurrents(Contract):
    ik3_max_ka: Annotated[float, Measure(Unit.KA, "fault", "three_phase")]
    ip_ka: Annotated[float, Measure(Unit.KA, "fault", "peak")]
    ik1_min_ka: Annotated[float, Measure(Unit.KA, "fault", "single_phase")]


class Faults(Contract):
    method: Method
    bus: Annotated[FaultCurrents, Measure("", "busbar")]
    cable_end: Annotated[FaultCurrents | None, Measure("", "cable")]
    assumptions: tuple[str, ...]
