"""Losses and reactive compensation. They are advice, and size nothing."""

from math import ceil, fsum

from calculators.substation import norms
from calculators.substation.sections import Board
from calculators.substation.transformers import Duty
from specs.substation import Compensation, Losses, Nameplate


def losses(duty: Duty) -> Losses | None:
    """ΔP = n·P0 + Σ Pk·β². The catalog is of oil units, so a dry one needs its nameplate."""
    plate = duty.request.nameplate or Nameplate()
    catalog = norms.CATALOG[duty.rated_kva] if duty.request.transformer_type == "oil" else None
    load_kw = plate.pk_kw or (catalog.load_kw if catalog else None)
    no_load_kw = plate.p0_kw or (catalog.no_load_kw if catalog else None)
    if load_kw is None:
        return None
    return Losses(
        no_load_kw=round(duty.count * no_load_kw, 2) if no_load_kw else None,
        load_kw=round(fsum(load_kw * (section_a / duty.rated_a) ** 2 for section_a in duty.board.sections_a), 2),
    )


def compensation(board: Board) -> Compensation | None:
    """Qc = max(0, Q - P·tan φ limit) on each section, if every load's cos φ is known."""
    if not (total := board.total.power_kva):
        return None
    powers = [section.demand.power_kva or 0j for section in board.sections]
    needed = [max(0, power.imag - power.real * norms.TAN_PHI_LIMIT) for power in powers]
    banks: list[int] = []
    for kvar in needed:
        if kvar > norms.NO_BANK_UP_TO_KVAR:
            count = ceil(kvar / norms.BANKS_KVAR[-1])
            banks += [norms.step_up(norms.BANKS_KVAR, kvar / count)] * count
    return Compensation(
        active_kw=round(total.real, 1),
        cos_phi=round(total.real / abs(total), 2),
        needed_kvar=round(sum(needed), 1),
        banks_kvar=tuple(banks),
    )
