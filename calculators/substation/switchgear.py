"""Chooses or verifies what stands between the grid and the feeders."""

from collections.abc import Iterator
from dataclasses import dataclass

from calculators.substation import norms
from calculators.substation.cables import temperature_factor
from calculators.substation.short_circuit import Network
from calculators.substation.transformers import Duty
from specs.checks import Check, Source, at_least, at_most, undecided, within
from specs.substation import Busbar, BusTie, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words


@dataclass(frozen=True)
class Switchgear:
    incomer_a: int
    bus_tie: BusTie | None
    busbar: Busbar
    ct_primary_a: int
    hv_fuse_a: float | None
    breaking_ka: float


def making_factor(breaking_ka: float) -> float:
    return next(factor for up_to_ka, factor in norms.MAKING_FACTORS if breaking_ka <= up_to_ka)


def _hv_duty_a(request: SubstationRequest, duty: Duty) -> float:
    """An overload beyond what the transformer allows is that check's failure, not the fuse's."""
    return min(duty.heaviest_a, duty.most_allowed_a) * norms.LINE_VOLTAGE_V / (request.hv_kv * 1000)


def choose_switchgear(request: SubstationRequest, duty: Duty, bus: Network) -> Switchgear:
    needed_a = norms.step_up(norms.BREAKERS_A, duty.heaviest_a)
    incomer_a = request.incomer_a or needed_a
    automatic = request.category == 1 if request.automatic_transfer is None else request.automatic_transfer
    tie = BusTie(rated_a=request.bus_tie_a or max(incomer_a, needed_a), automatic_transfer=automatic)
    fuse_a = norms.FUSES_A[request.hv_kv][duty.rated_kva][0]
    enough_ka = (
        ka for ka in norms.BREAKING_KA if within(bus.ik3_max_ka, ka) and within(bus.ip_ka, ka * making_factor(ka))
    )
    return Switchgear(
        incomer_a=incomer_a,
        bus_tie=tie if duty.count == 2 else None,
        busbar=_busbar(max(incomer_a, needed_a), request.air_temp_c),
        ct_primary_a=request.ct_primary_a or norms.step_up(norms.CT_PRIMARIES_A, needed_a),
        hv_fuse_a=request.hv_fuse_a or (fuse_a if within(_hv_duty_a(request, duty), fuse_a) else None),
        breaking_ka=request.breaking_ka or next(enough_ka, norms.BREAKING_KA[-1]),
    )


def _busbar_factor(air_temp_c: float) -> float:
    """Cold air earns no credit: the bars stand in an enclosure."""
    return min(1, temperature_factor(air_temp_c, norms.REFERENCE_TEMP_C["air"], norms.BUSBAR_TEMP_C))


def _busbar(needed_a: float, air_temp_c: float) -> Busbar:
    """Aluminium before copper, then the fewest strips, then the least metal."""
    factor = _busbar_factor(air_temp_c)
    options = sorted(
        (material, strips, width * thickness, width, thickness, table_a * factor)
        for material, table in norms.BUSBARS_A.items()
        for (width, thickness), currents in table.items()
        for strips, table_a in enumerate(currents, 1)
    )
    material, strips, _, width, thickness, ampacity_a = next(
        (option for option in options if option[-1] >= needed_a), options[-1]
    )
    return Busbar(
        material=material, strips=strips, width_mm=width, thickness_mm=thickness, ampacity_a=round(ampacity_a, 1)
    )


def switchgear_checks(
    request: SubstationRequest, duty: Duty, gear: Switchgear, bus: Network, words: Words
) -> Iterator[Check]:
    def carries(check_id: str, rated_a: float, needed_a: float, formula: str, rule: Source = norms.PRACTICE) -> Check:
        return at_least(check_id, rated_a, needed_a, Unit.AMPERE, source=words.source(rule), formula=formula, digits=1)

    practice, heaviest = words.source(norms.PRACTICE), f"max({duty.rated_a:.1f}, {duty.spread.total_a:.1f})"
    yield carries("incomer_rating", gear.incomer_a, duty.heaviest_a, f"In ≥ {heaviest}: In")
    if gear.incomer_a > norms.step_up(norms.BREAKERS_A, duty.heaviest_a):
        yield undecided("incomer_setting", words("reason.large_incomer"), source=practice)
    if gear.bus_tie:
        sections = ", ".join(f"{section_a:.1f}" for section_a in duty.spread.sections_a)
        yield carries("bus_tie_rating", gear.bus_tie.rated_a, max(duty.spread.sections_a), f"In ≥ max({sections}): In")
    if request.category == 1:
        fitted = int(bool(gear.bus_tie and gear.bus_tie.automatic_transfer))
        yield at_least(
            "transfer_automation", fitted, 1, Unit.COUNT, source=words.source(norms.CATEGORY_RULES[1]), formula="n"
        )

    bar, factor = gear.busbar, _busbar_factor(request.air_temp_c)
    table_a = norms.BUSBARS_A[bar.material][bar.width_mm, bar.thickness_mm][bar.strips - 1]
    formula = f"Iz ≥ {heaviest}: Iz = {table_a} × {factor:.3g}"
    yield carries("busbar_ampacity", table_a * factor, duty.heaviest_a, formula, norms.BUSBAR_RULE)
    yield carries("current_transformer", gear.ct_primary_a, duty.heaviest_a, f"I1 ≥ {heaviest}: I1")

    fuse_rule, band = words.source(norms.FUSE_RULE), norms.FUSES_A[request.hv_kv][duty.rated_kva]
    if gear.hv_fuse_a is None:
        yield undecided("hv_protection", words("reason.no_fuse"), source=fuse_rule)
    else:
        hv_a = _hv_duty_a(request, duty)
        yield carries(
            "hv_fuse", gear.hv_fuse_a, max(hv_a, band[0]), f"In ≥ max({hv_a:.1f}, {band[0]:g}): In", norms.FUSE_RULE
        )
    if request.hv_fuse_a:
        yield at_most("hv_fuse_protects", request.hv_fuse_a, band[-1], Unit.AMPERE, source=fuse_rule, formula="In")

    yield at_least(
        "breaking_capacity",
        gear.breaking_ka,
        bus.ik3_max_ka,
        Unit.KA,
        source=practice,
        formula="Icu ≥ Ik3: Icu",
        digits=3,
    )
    factor = making_factor(gear.breaking_ka)
    formula, rule = f"Icm ≥ ip: Icm = {factor} × {gear.breaking_ka:g}", words.source(norms.MAKING_RULE)
    yield at_least(
        "making_capacity", factor * gear.breaking_ka, bus.ip_ka, Unit.KA, source=rule, formula=formula, digits=3
    )
