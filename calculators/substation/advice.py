"""Losses and reactive compensation. They are advice, and size nothing."""

from math import ceil, fsum, hypot, sqrt

from calculators.substation import norms
from calculators.substation.loads import Spread, demand_kva
from calculators.substation.transformers import Duty
from specs.substation import Compensation, Losses, Nameplate


def losses(duty: Duty, nameplate: Nameplate | None) -> Losses | None:
    """ΔP = n·P0 + Σ Pk·β². The catalog is of oil units, so a dry one needs its nameplate."""
    plate, catalog = nameplate or Nameplate(), norms.CATALOG[duty.rated_kva] if duty.cooling == "oil" else None
    load_kw = plate.pk_kw or (catalog.load_kw if catalog else None)
    no_load_kw = plate.p0_kw or (catalog.no_load_kw if catalog else None)
    if load_kw is None:
        return None
    return Losses(
        no_load_kw=round(duty.count * no_load_kw, 2) if no_load_kw else None,
        load_kw=round(fsum(load_kw * (section_a / duty.rated_a) ** 2 for section_a in duty.spread.sections_a), 2),
    )


def compensation(spread: Spread) -> Compensation | None:
    """Qc = max(0, Q - P·tan φ limit) on each section, if every load's cos φ is known."""
    if any(line.load.cos_phi is None for line in spread.lines):
        return None
    powers = [0j] * len(spread.sections_a)
    for line in spread.lines:
        cos_phi = line.load.cos_phi or 1
        powers[line.section - 1] += demand_kva(line.load) * complex(cos_phi, sqrt(1 - cos_phi**2))
    needed = [max(0, power.imag - power.real * norms.TAN_PHI_LIMIT) for power in powers]
    banks: list[int] = []
    for kvar in filter(None, needed):
        count = ceil(kvar / norms.BANKS_KVAR[-1])
        banks += [norms.step_up(norms.BANKS_KVAR, kvar / count)] * count
    total = sum(powers)
    return Compensation(
        active_kw=round(total.real, 1),
        cos_phi=round(total.real / hypot(total.real, total.imag), 2),
        needed_kvar=round(sum(needed), 1),
        banks_kvar=tuple(banks),
    )
