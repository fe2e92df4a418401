"""The arithmetic that leads up to the checks, line by line, for the report."""

from collections.abc import Iterator

from calculators.substation import norms
from calculators.substation.design import Design, feeder_names
from calculators.substation.loads import connected_a, demand_a
from calculators.substation.short_circuit import transformer_mohm
from specs.substation import Load, Step, Substation
from specs.vocabulary import Words


def working(chosen: Design, result: Substation) -> Iterator[Step]:
    words = Words("substation", chosen.request.lang)
    duty, unit, bus = chosen.duty, chosen.unit, chosen.bus

    def step(key: str, formula: str, **slots: object) -> Step:
        return Step(what=words(f"step.{key}", **slots), formula=formula)

    for name, load in zip(feeder_names(chosen.request), chosen.request.loads, strict=True):
        yield step("load", _current(load), name=name)
    for section, section_a in enumerate(duty.spread.sections_a, 1):
        numbers = ", ".join(str(line.number) for line in duty.spread.lines if line.section == section)
        yield step("section", f"I = ΣId ({numbers or '—'}) = {section_a:.1f} A", n=section)
    yield step("total", f"I = ΣId = {duty.spread.total_a:.1f} A")
    yield step("rated", f"Ir = S / (√3·U) = {duty.rated_kva} / (√3 × 0.4) = {duty.rated_a:.1f} A")
    yield step(
        "impedance",
        f"|Zt| = uk·U² / S, Rt = Pk·U² / S²; uk = {unit.uk_pct:g} %, Pk = {unit.pk_kw:g} kW: "
        f"Zt = {_mohm(transformer_mohm(unit))}",
    )
    method = words(f"method.{bus.method}")
    yield step(
        "three_phase",
        f"Z1 = {_mohm(bus.z1_max)}; Ik3 = U / (√3·|Z1|) "
        f"= {bus.voltage_max_v:g} / (√3 × {abs(bus.z1_max):.3f}) = {bus.ik3_max_ka:.3f} kA",
        method=method,
    )
    yield step("peak", f"ip = √2·K·Ik3 = √2 × {bus.peak_factor:.3f} × {bus.ik3_max_ka:.3f} = {bus.ip_ka:.3f} kA")
    for name, sizing in zip(feeder_names(chosen.request), chosen.sizings, strict=True):
        if far_end := sizing.far_end:
            yield step(
                "loop",
                f"Z1 = {_mohm(far_end.z1_min)}; Z0 = {_mohm(far_end.z0_min)}; |2·Z1 + Z0| = {far_end.loop_mohm:.2f} mΩ",
                name=name,
            )
    if losses := result.losses:
        terms = " + ".join(f"({section_a:.1f} / {duty.rated_a:.1f})²" for section_a in duty.spread.sections_a)
        idle = f"; n·P0 = {losses.no_load_kw:g} kW" if losses.no_load_kw else ""
        yield step("losses", f"Pk·Σ(I / Ir)² = {unit.pk_kw:g} × ({terms}) = {losses.load_kw:g} kW{idle}")
    if advice := result.compensation:
        formula = (
            f"Qc = Σ max(0, P·(tan φ − {norms.TAN_PHI_LIMIT})); P = {advice.active_kw:g} kW, cos φ = {advice.cos_phi:g}"
        )
        yield step("compensation", f"{formula}: Qc = {advice.needed_kvar:g} kvar")


def _mohm(impedance: complex) -> str:
    return f"{impedance.real:.2f} + j{impedance.imag:.2f} mΩ"


def _current(load: Load) -> str:
    voltage = "√3 × 0.4" if load.phases == 3 else "0.231"
    if load.power_kw:
        connected = f"Ib = {load.power_kw:g} kW / ({voltage} × {load.cos_phi:g}) = "
    else:
        connected = f"Ib = {load.power_kva:g} kVA / ({voltage}) = " if load.power_kva else "Ib = "
    return f"{connected}{connected_a(load):.1f} A; Id = {load.demand_factor:g} × Ib = {demand_a(load):.1f} A"
