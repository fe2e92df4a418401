"""Chooses or verifies one feeder: load ≤ breaker ≤ cable, its voltage drop, and tripping on a far-end fault."""

from collections.abc import Iterator
from dataclasses import dataclass

from calculators.substation import norms
from calculators.substation.cables import Cabling, candidates, conductors
from calculators.substation.loads import PHASE_VOLTAGE_V, connected_a
from calculators.substation.short_circuit import Network
from specs.checks import Check, Evidence, Source, at_least, at_most, undecided, within
from specs.substation import Load, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words


@dataclass(frozen=True)
class Sizing:
    """`drop_pct` is None with no length, and `far_end` also where the transformer's zero sequence is unknown."""

    load: Load
    breaker_a: int
    cabling: Cabling
    drop_pct: float | None
    far_end: Network | None

    @property
    def trip_margin(self) -> float:
        return norms.TRIP_MARGIN_SMALL if self.breaker_a <= norms.SMALL_BREAKER_A else norms.TRIP_MARGIN_LARGE

    def _trips_at(self, multiple: int) -> bool:
        return not self.far_end or within(self.trip_margin * multiple * self.breaker_a, self.far_end.ik1_min_ka * 1000)

    @property
    def trip_multiple(self) -> int:
        """The highest setting that the far-end fault reaches, which best rides out starting currents."""
        return self.load.trip_multiple or next(filter(self._trips_at, norms.TRIP_MULTIPLES), norms.TRIP_MULTIPLES[-1])

    @property
    def holds_voltage(self) -> bool:
        return within(self.drop_pct or 0, norms.VOLTAGE_DROP_PCT)

    @property
    def trips(self) -> bool:
        return self._trips_at(self.trip_multiple)


def size_feeder(load: Load, request: SubstationRequest, bus: Network | None) -> Sizing:
    """The first cable that passes; failing that, the one that comes nearest."""
    needed_a = norms.step_up(norms.BREAKERS_A, connected_a(load))
    breaker_a = load.breaker_a or needed_a
    cablings = candidates(load, request.air_temp_c if load.laying == "air" else request.soil_temp_c)
    tried = []
    for cabling in cablings:
        if within(max(breaker_a, needed_a), cabling.ampacity_a):
            sizing = _sized(load, breaker_a, cabling, bus)
            if sizing.holds_voltage and sizing.trips:
                return sizing
        tried.append(cabling)
    carrying = [_sized(load, breaker_a, cabling, bus) for cabling in tried if within(breaker_a, cabling.ampacity_a)]
    strongest = _sized(load, breaker_a, max(tried, key=lambda cabling: cabling.ampacity_a), bus)
    return next((sizing for sizing in carrying if sizing.holds_voltage), strongest)


def _sized(load: Load, breaker_a: int, cabling: Cabling, bus: Network | None) -> Sizing:
    if not load.length_m:
        return Sizing(load, breaker_a, cabling, None, None)
    far_end = cabling.far_end(bus, load.length_m) if bus else None
    return Sizing(load, breaker_a, cabling, cabling.drop_pct(load, load.length_m), far_end)


def feeder_checks(sizing: Sizing, subject: str, words: Words) -> Iterator[Check]:
    load, cabling, current_a = sizing.load, sizing.cabling, connected_a(sizing.load)
    rule = words.source(norms.COORDINATION_RULE)
    yield at_least(
        "feeder_breaker",
        sizing.breaker_a,
        current_a,
        Unit.AMPERE,
        source=rule,
        subject=subject,
        formula="In ≥ Ib: In",
        digits=1,
    )

    is_sourced = cabling.material == "aluminium" or cabling.cores == 4
    table = Source(norms.AMPACITY_TABLES[cabling.material], Evidence.SOURCED if is_sourced else Evidence.UNCONFIRMED)
    factors = "".join(f" × {factor:.3g}" for factor in cabling.factors if factor != 1)
    formula = f"Iz ≥ In: Iz = {cabling.runs} × {cabling.table_a:g}{factors}"
    yield at_least(
        "feeder_cable",
        cabling.ampacity_a,
        sizing.breaker_a,
        Unit.AMPERE,
        source=words.source(table),
        subject=subject,
        formula=formula,
        digits=1,
    )
    if sizing.drop_pct is None or load.length_m is None:
        return

    formula = (
        f"ΔU = 100·b·I·L·z / (n·U) = 100 × {conductors(load)} × {current_a:.1f} × {load.length_m / 1000:g} "
        f"× {cabling.drop_ohm_per_km(load.cos_phi):.4g} / ({cabling.runs} × {PHASE_VOLTAGE_V:.1f})"
    )
    rule = words.source(norms.VOLTAGE_DROP_RULE)
    yield at_most(
        "voltage_drop",
        sizing.drop_pct,
        norms.VOLTAGE_DROP_PCT,
        Unit.PERCENT,
        source=rule,
        subject=subject,
        formula=formula,
    )

    rule, far_end = words.source(norms.TRIP_RULE), sizing.far_end
    if far_end is None:
        yield undecided(
            "fault_tripping", words("reason.no_zero_sequence"), source=rule, subject=subject, essential=True
        )
        return
    formula = (
        f"Ik1 ≥ {sizing.trip_margin} × {sizing.trip_multiple} × {sizing.breaker_a} A: "
        f"Ik1 = √3·U / |2·Z1 + Z0| = √3 × {far_end.voltage_min_v:g} / {far_end.loop_mohm:.2f}"
    )
    needed_ka = sizing.trip_margin * sizing.trip_multiple * sizing.breaker_a / 1000
    yield at_least(
        "fault_tripping",
        far_end.ik1_min_ka,
        needed_ka,
        Unit.KA,
        source=rule,
        subject=subject,
        formula=formula,
        digits=3,
    )
