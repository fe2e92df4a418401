"""Chooses or verifies what stands between the grid and the feeders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calculators.substation import norms
from calculators.substation.cable_tables import PUE_AMBIENT_C
from calculators.substation.cables import temperature_factor
from calculators.substation.feeder_checks import Checker
from calculators.substation.grading import Grading, Mains
from calculators.substation.loads import strictest_category
from calculators.substation.releases import Curve, fuse_melts
from calculators.substation.supply import Supply
from calculators.substation.transformers import Duty
from specs.checks import Check, within
from specs.substation import Busbar
from specs.units import Unit
from specs.vocabulary import Words


@dataclass(frozen=True)
class Switchgear:
    mains: Mains
    automatic_transfer: bool
    busbar: Busbar
    ct_primary_a: int
    hv_fuse_a: float | None
    breaking_ka: float
    has_neutral_relay: bool


def making_factor(breaking_ka: float) -> float:
    return next(factor for up_to_ka, factor in norms.MAKING_FACTORS if breaking_ka <= up_to_ka)


def _hv_duty_a(duty: Duty) -> float:
    """An overload beyond what the transformer allows is that check's failure, not the fuse's."""
    return min(duty.heaviest_a, duty.most_allowed_a) * norms.LINE_VOLTAGE_V / (duty.request.hv_kv * 1000)


def hv_fuse_a(duty: Duty) -> float | None:
    """None where no link carries the duty."""
    usual_a = norms.FUSES_A[duty.request.hv_kv][duty.rated_kva][0]
    return duty.request.hv_fuse_a or (usual_a if within(_hv_duty_a(duty), usual_a) else None)


def fuse_curve(link_a: float | None, hv_kv: int) -> Curve | None:
    return fuse_melts(link_a * 1000 * hv_kv / norms.LINE_VOLTAGE_V) if link_a else None


def _enough_ka(ladder: Sequence[float], supply: Supply) -> float:
    enough = (ka for ka in ladder if within(supply.ik3_ka, ka) and within(supply.ip_ka, ka * making_factor(ka)))
    return next(enough, ladder[-1])


def choose_switchgear(grading: Grading, mains: Mains, supply: Supply) -> Switchgear:
    duty, request = grading.duty, grading.duty.request
    automatic = strictest_category(request) == 1 if request.automatic_transfer is None else request.automatic_transfer
    withstand_ka = request.busbar_withstand_ka or _enough_ka(norms.BUSBAR_WITHSTAND_KA, supply)
    return Switchgear(
        mains=mains,
        automatic_transfer=automatic and duty.count == 2,
        busbar=_busbar(max(mains.incomer.rated_a, grading.needed_a), request.air_temp_c, withstand_ka),
        ct_primary_a=request.ct_primary_a or norms.step_up(norms.CHOSEN_CT_PRIMARIES_A, grading.needed_a),
        hv_fuse_a=hv_fuse_a(duty),
        breaking_ka=request.breaking_ka or _enough_ka(norms.BREAKING_KA, supply),
        has_neutral_relay=not grading.clears_the_bus(mains.incomer),
    )


def _busbar_factor(air_temp_c: float) -> float:
    """Cold air earns no credit: the bars stand in an enclosure."""
    return min(1, temperature_factor(air_temp_c, PUE_AMBIENT_C["air"], norms.BUSBAR_TEMP_C))


def _busbar(needed_a: float, air_temp_c: float, withstand_ka: float) -> Busbar:
    """Aluminium before copper, then the fewest strips, then the least metal that also bears the withstand current."""
    factor = _busbar_factor(air_temp_c)
    options = sorted(
        (material, strips, width * thickness, width, thickness, table_a * factor)
        for material, table in norms.BUSBARS_A.items()
        for (width, thickness), currents in table.items()
        for strips, table_a in enumerate(currents, 1)
    )
    bearing = (
        own for own in options if own[1] * own[2] * norms.BUSBAR_ONE_SECOND_A_PER_MM2[own[0]] >= 1000 * withstand_ka
    )
    material, strips, _, width, thickness, ampacity_a = next(
        (option for option in bearing if option[-1] >= needed_a), options[-1]
    )
    return Busbar(
        material=material,
        strips=strips,
        width_mm=width,
        thickness_mm=thickness,
        ampacity_a=round(ampacity_a, 1),
        withstand_ka=withstand_ka,
    )


def switchgear_checks(grading: Grading, gear: Switchgear, supply: Supply, words: Words) -> Iterator[Check]:
    check = Checker(words)
    yield from _ratings(grading, gear, check)
    yield from _fuse(grading.duty, gear, check)
    yield from _faults(gear, supply, check)
    yield from _protection(grading, gear, supply, words)


def _ratings(grading: Grading, gear: Switchgear, check: Checker) -> Iterator[Check]:
    duty, (incomer, tie) = grading.duty, gear.mains
    needed_a, load_a = duty.heaviest_a, duty.board.heaviest.amperes
    heaviest = f"max({duty.rated_a:.1f}, {load_a:.1f})"
    # A setting above the duty is told with the settings, and only one below it limits what the breaker carries.
    symbol, carried_a = ("In", incomer.rated_a) if within(needed_a, incomer.ir_a) else ("Ir", incomer.ir_a)
    formula = f"{symbol} ≥ {heaviest}: {symbol}"
    yield check.least("incomer_rating", carried_a, needed_a, Unit.AMPERE, norms.PRACTICE, formula)
    yield check.most("incomer_setting", incomer.ir_a, grading.ceiling_a, Unit.AMPERE, norms.PRACTICE, "Ir")
    if tie:
        symbol, carried_a = ("In", tie.rated_a) if within(duty.board.tie_a, tie.ir_a) else ("Ir", tie.ir_a)
        yield check.least("bus_tie_rating", carried_a, duty.board.tie_a, Unit.AMPERE, norms.PRACTICE, symbol)
    if strictest_category(duty.request) == 1:
        yield check.least(
            "transfer_automation", int(gear.automatic_transfer), 1, Unit.COUNT, norms.CATEGORY_RULES[1], "n"
        )

    bar, factor = gear.busbar, _busbar_factor(duty.request.air_temp_c)
    table_a = norms.BUSBARS_A[bar.material][bar.width_mm, bar.thickness_mm][bar.strips - 1]
    formula = f"Iz ≥ {heaviest}: Iz = {table_a} × {factor:.3g}"
    yield check.least("busbar_ampacity", table_a * factor, needed_a, Unit.AMPERE, norms.BUSBAR_RULE, formula)

    primary_a = gear.ct_primary_a
    yield check.least("current_transformer", primary_a, needed_a, Unit.AMPERE, norms.PRACTICE, f"I1 ≥ {heaviest}: I1")
    formula, floor = f"100·I / I1 = 100 × {needed_a:.1f} / {primary_a}", norms.CT_FLOOR_PCT
    yield check.least("ct_floor", 100 * needed_a / primary_a, floor, Unit.PERCENT, norms.CT_FLOOR_RULE, formula)
    if 100 * load_a < floor * primary_a <= 100 * needed_a:
        yield check.open("ct_light_load", "light_load", norms.CT_FLOOR_RULE)


def _fuse(duty: Duty, gear: Switchgear, check: Checker) -> Iterator[Check]:
    band, hv_a = norms.FUSES_A[duty.request.hv_kv][duty.rated_kva], _hv_duty_a(duty)
    if gear.hv_fuse_a is None:
        yield check.open("hv_protection", "no_fuse", norms.FUSE_RULE)
        return
    formula = f"In ≥ max({hv_a:.1f}, {band[0]:g}): In"
    yield check.least("hv_fuse", gear.hv_fuse_a, max(hv_a, band[0]), Unit.AMPERE, norms.FUSE_RULE, formula)
    if duty.request.hv_fuse_a:
        yield check.most("hv_fuse_protects", gear.hv_fuse_a, band[-1], Unit.AMPERE, norms.FUSE_RULE, "In")


def _faults(gear: Switchgear, supply: Supply, check: Checker) -> Iterator[Check]:
    breaking_ka, withstand_ka = gear.breaking_ka, gear.busbar.withstand_ka
    assert withstand_ka
    yield check.least("breaking_capacity", breaking_ka, supply.ik3_ka, Unit.KA, norms.BREAKING_RULE, "Icu ≥ Ik3: Icu")
    factor = making_factor(breaking_ka)
    formula = f"Icm ≥ ip: Icm = {factor} × {breaking_ka:g}"
    yield check.least("making_capacity", factor * breaking_ka, supply.ip_ka, Unit.KA, norms.MAKING_RULE, formula)
    factor = making_factor(withstand_ka)
    needed_ka, formula = max(supply.ik3_ka, supply.ip_ka / factor), f"Icw ≥ max(Ik3, ip / {factor}): Icw"
    yield check.least("busbar_withstand", withstand_ka, needed_ka, Unit.KA, norms.BUSBAR_WITHSTAND_RULE, formula)


def _protection(grading: Grading, gear: Switchgear, supply: Supply, words: Words) -> Iterator[Check]:
    board, (incomer, tie) = grading.duty.board, gear.mains
    if grading.fuse:
        limit_a, needed_a = grading.fuse_limit_a(incomer)
        formula = f"Is ≥ min({norms.FUSE_GRADING_MARGIN} × {incomer.fast_a:.0f} A, Ik3): Is"
        yield Checker(words, words("under.fuse")).least(
            "selectivity", limit_a / 1000, needed_a / 1000, Unit.KA, norms.SELECTIVITY_RULE, formula
        )
    if tie:
        yield Checker(words, words("under.incomer", what=words("device.tie"))).selectivity(tie, incomer, supply.ik3_ka)
    for name, release, load_a in (("incomer", incomer, board.heaviest.amperes), ("tie", tie, board.tie_a)):
        if release and (starts := grading.starts(load_a)):
            yield Checker(words, words(f"device.{name}")).ride_through(release, starts)
    if gear.has_neutral_relay:
        yield Checker(words).open("earth_fault_protection", "neutral_relay", norms.EARTH_FAULT_RULE)
