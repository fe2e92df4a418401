"""The checks of one feeder: load ≤ breaker ≤ cable, its conductors, its voltage, its faults and its start."""

from collections.abc import Iterator
from dataclasses import dataclass

from calculators.substation import norms
from calculators.substation.breakers import USUAL_MULTIPLE
from calculators.substation.cables import least_neutral_mm2
from calculators.substation.feeders import Circuit, Run
from calculators.substation.loads import PHASE_VOLTAGE_V
from calculators.substation.motors import Starting
from calculators.substation.releases import Release, selective_up_to_a, thermal_factor
from specs.checks import Check, Source, at_least, at_most, undecided
from specs.units import Unit
from specs.vocabulary import Words


@dataclass(frozen=True)
class Checker:
    """Makes checks of one subject, with their sources in its language."""

    words: Words
    subject: str = ""

    def least(self, check_id: str, value: float, limit: float, unit: Unit, rule: Source, formula: str) -> Check:
        source, digits = self.words.source(rule), 3 if unit is Unit.KA else 1
        return at_least(
            check_id, value, limit, unit, source=source, subject=self.subject, formula=formula, digits=digits
        )

    def most(self, check_id: str, value: float, limit: float, unit: Unit, rule: Source, formula: str) -> Check:
        source = self.words.source(rule)
        return at_most(check_id, value, limit, unit, source=source, subject=self.subject, formula=formula)

    def open(self, check_id: str, reason: str, rule: Source, *, essential: bool = False, **slots: object) -> Check:
        source, why = self.words.source(rule), self.words(f"reason.{reason}", **slots)
        return undecided(check_id, why, source=source, subject=self.subject, essential=essential)

    def selectivity(self, lower: Release, upper: Release, fault_ka: float) -> Check:
        limit_ka = min(selective_up_to_a(lower.clears, upper.holds) / 1000, fault_ka)
        return self.least("selectivity", limit_ka, fault_ka, Unit.KA, norms.SELECTIVITY_RULE, "Is ≥ Ik3: Is")

    def ride_through(self, release: Release, starts: list[Starting]) -> Check:
        """The tightest of the starts, at once or over its time."""
        margins = [(*margin, start) for start in starts for margin in start.margins(release)]
        held_a, needed_a, start = min(margins, key=lambda margin: margin[0] / margin[1])
        if needed_a == start.amperes:
            formula = f"Ih ≥ Ist: Ih({start.seconds:g} s)"
        else:
            formula = f"Ih ≥ {norms.INRUSH_MARGIN} × {start.surge_a:.1f} A: Ih"
        return self.least("motor_start_release", held_a, needed_a, Unit.AMPERE, norms.START_RULE, formula)


def feeder_checks(circuit: Circuit, check: Checker, fault_ka: float) -> Iterator[Check]:
    need, release, run = circuit.need, circuit.release, circuit.run
    if need.carried_a:
        symbol = "In" if release.ir_a == release.rated_a else "Ir"
        factor = 1 if release.tr_s else thermal_factor(release.rated_a, need.air_c)
        formula = f"{symbol} ≥ Ib: {symbol}" if factor == 1 else f"k·{symbol} ≥ Ib: {factor:.3g} × {release.ir_a:g}"
        carries_a = factor * release.ir_a
        yield check.least("feeder_breaker", carries_a, need.carried_a, Unit.AMPERE, norms.COORDINATION_RULE, formula)
    if need.lacks_its_setting and release.ii_a != USUAL_MULTIPLE * release.rated_a:
        yield check.open("trip_setting", "unusual_setting", norms.PRACTICE, essential=True, amperes=release.ii_a)
    if breaking_ka := circuit.load.breaking_ka:
        yield check.least("breaking_capacity", breaking_ka, fault_ka, Unit.KA, norms.BREAKING_RULE, "Icu ≥ Ik3: Icu")
    if run:
        yield from _cable(run, release, check, fault_ka)
        yield from _voltage(run, check)
        yield from _disconnection(run, release, check)
    if need.start:
        yield check.ride_through(release, [need.start])


def _cable(run: Run, release: Release, check: Checker, fault_ka: float) -> Iterator[Check]:
    cabling, ampacity = run.cabling, run.cabling.ampacity
    assert ampacity
    factors = "".join(f" × {factor:.3g}" for factor in ampacity.factors if factor != 1)
    formula = f"Iz ≥ {'Ir' if run.need.stated.ir_a else 'In'}: Iz = {cabling.runs} × {ampacity.table_a:g}{factors}"
    yield check.least(
        "feeder_cable", cabling.ampacity_a, run.protected_a(release), Unit.AMPERE, ampacity.source, formula
    )
    shared = f"{cabling.runs} × {cabling.withstand_factor}" if cabling.runs > 1 else cabling.withstand_factor
    formula = f"S ≥ √(I²t) / (n·k) = √{run.let_through_a2s(release, fault_ka):.0f} / ({shared}): S"
    needed_mm2 = run.withstand_mm2(release, fault_ka)
    yield check.least("cable_withstand", cabling.neutral_mm2, needed_mm2, Unit.MM2, norms.WITHSTAND_RULE, formula)
    if run.load.cable_cores:
        cores, needed = cabling.conductors, cabling.conductors_needed
        yield check.least("protective_conductor", cores, needed, Unit.COUNT, norms.CORES_RULE, "n")
    if run.load.neutral_mm2 or run.load.pe_mm2:
        least_mm2 = least_neutral_mm2(cabling.material, cabling.section_mm2, cabling.phases)
        yield check.least("neutral_section", cabling.neutral_mm2, least_mm2, Unit.MM2, norms.NEUTRAL_RULE, "S")


def _voltage(run: Run, check: Checker) -> Iterator[Check]:
    cabling, load = run.cabling, run.load
    for drop in run.drops:
        assert load.length_m
        formula = (
            f"100·I·L·z / (n·U) = 100 × {drop.amperes:.1f} × {load.length_m / 1000:g} "
            f"× {cabling.drop_ohm_per_km(load.cos_phi):.4g} / ({cabling.runs} × {PHASE_VOLTAGE_V:.1f})"
        )
        if drop.check_id != "cable_voltage_drop":
            formula = "ΔUt + " + formula.replace(" = ", f" = {drop.transformer_pct:.2f} + ")
        yield check.most(drop.check_id, drop.pct, drop.limit_pct, Unit.PERCENT, drop.rule, formula)
    if not run.start_voltages_pct or not run.need.start:
        return
    bus_pct, motor_pct = run.start_voltages_pct
    formula = f"Ist = {run.need.start.amperes:.0f} A; U0 = {run.feed.before_start_pct:.1f} %: U"
    if load.length_m or motor_pct < norms.MOTOR_START_VOLTAGE_PCT:
        limit_pct = norms.MOTOR_START_VOLTAGE_PCT
        yield check.least("motor_start_voltage", motor_pct, limit_pct, Unit.PERCENT, norms.PRACTICE, formula)
    else:
        yield check.open("motor_start_voltage", "no_length", norms.PRACTICE)
    yield check.least("bus_start_voltage", bus_pct, norms.BUS_START_VOLTAGE_PCT, Unit.PERCENT, norms.PRACTICE, formula)


def _disconnection(run: Run, release: Release, check: Checker) -> Iterator[Check]:
    """The least fault against the current at which the breaker clears in the time allowed."""
    if far_end := run.far_end:
        seconds = run.time_allowed_s
        loop = f"√3 × {far_end.voltage_min_v:g} / {far_end.loop_mohm:.2f}"
        formula = f"Ik1 ≥ Ia({seconds:g} s): Ik1 = √3·U / |2·Z1 + Z0| = {loop}"
        needed_ka = release.clears.amperes(seconds) / 1000
        yield check.least("fault_tripping", far_end.ik1_min_ka, needed_ka, Unit.KA, norms.TRIP_RULE, formula)
    elif run.load.length_m:
        yield check.open("fault_tripping", "no_zero_sequence", norms.TRIP_RULE, essential=True)
