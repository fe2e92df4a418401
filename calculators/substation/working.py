"""The arithmetic that leads up to the checks, line by line, for the report."""

from collections.abc import Iterator
from math import isfinite

from calculators.substation import norms
from calculators.substation.demand import Demand
from calculators.substation.design import Design, feeder_names
from calculators.substation.loads import PHASE_VOLTAGE_V, connected_a, demand_a, spans
from calculators.substation.short_circuit import transformer_mohm
from specs.substation import Load, Step, Substation
from specs.vocabulary import Words


def working(chosen: Design, result: Substation) -> Iterator[Step]:
    words = Words("substation", chosen.request.lang)
    for key, slots, formula in (*_loads(chosen), *_faults(chosen, words), *_advice(chosen, result)):
        yield Step(what=words(f"step.{key}", **slots), formula=formula)


_Told = tuple[str, dict[str, object], str]
"""A step's key in the vocabulary, the slots of that entry, and the formula."""


def _loads(chosen: Design) -> Iterator[_Told]:
    duty, board = chosen.duty, chosen.duty.board
    for name, load in zip(feeder_names(chosen.request), chosen.request.loads, strict=True):
        if load.role != "spare":
            yield "load", {"name": name}, _current(load)
    for section in board.sections if duty.count == 2 else ():
        yield "section", {"n": section.number}, _sum(section.demand)
    yield "total", {}, _sum(board.total)
    if len(board.kept) < len(board.lines):
        yield "one_out", {}, _sum(board.one_out)
    if board.on_standby:
        yield "standby", {}, _sum(board.on_standby)
    if board.in_fire:
        yield "fire", {}, _sum(board.in_fire)
    yield "rated", {}, f"It = S / (√3·U) = {duty.rated_kva} / (√3 × 0.4) = {duty.rated_a:.1f} A"


def _current(load: Load) -> str:
    voltage = "√3 × 0.4" if load.phases == 3 else "0.231"
    if load.power_kw:
        efficiency = f" × {load.motor.efficiency:g}" if load.motor and load.motor.efficiency else ""
        connected = f"Ib = {load.power_kw:g} kW / ({voltage} × {load.cos_phi:g}{efficiency}) = "
    else:
        connected = f"Ib = {load.power_kva:g} kVA / ({voltage}) = " if load.power_kva else "Ib = "
    factor = f"; Id = {load.demand_factor:g} × Ib = {demand_a(load):.1f} A" if load.demand_factor < 1 else ""
    return f"{connected}{connected_a(load):.1f} A{factor}"


def _sum(demand: Demand) -> str:
    """Of the most loaded phase."""
    (known_a, unknown_a), parts = max(demand.phases, key=lambda phase: phase.amperes), []
    if group := demand.receivers:
        parts.append(f"ΣP = {group.installed_kw:.1f} kW; Σ(Ki·P) = {group.utilisation * group.installed_kw:.1f} kW")
        parts.append(f"ne = {group.effective_count}; Ki = {group.utilisation:.3g}; Kp = {group.factor:.3g}")
    if known_a:
        power = 3 * known_a * PHASE_VOLTAGE_V / 1000
        is_balanced = len(set(demand.phases)) == 1
        parts += [f"P = {power.real:.1f} kW; Q = {power.imag:.1f} kvar"] if is_balanced else []
        plain = f" + {unknown_a:.1f}" if unknown_a else ""
        parts.append(f"I = √({known_a.real:.1f}² + {known_a.imag:.1f}²){plain} = {demand.amperes:.1f} A")
    else:
        parts.append(f"I = ΣId = {demand.amperes:.1f} A")
    return "; ".join(parts)


def _faults(chosen: Design, words: Words) -> Iterator[_Told]:
    supply, unit, bus = chosen.supply, chosen.supply.unit, chosen.supply.network
    yield (
        "impedance",
        {},
        f"|Zt| = uk·U² / S; Rt = Pk·U² / S²; uk = {unit.uk_pct:g} %; Pk = {unit.pk_kw:g} kW: "
        f"Zt = {_mohm(transformer_mohm(unit))}",
    )
    for section in chosen.duty.board.sections:
        formula = "a + jb = 100·Zt·I / U; ΔUt = a + b² / 200"
        yield "drop", {"n": section.number}, f"{formula} = {supply.drop_pct(section.demand):.2f} %"
    idle: dict[tuple[int, Demand], list[int]] = {}
    for line in chosen.duty.board.lines:
        if line.is_fire or line.load.role == "standby":
            idle.setdefault((line.section, chosen.duty.board.while_running(line)), []).append(line.number)
    for (number, demand), feeders in idle.items():
        formula = f"I = {demand.amperes:.1f} A: ΔUt = {supply.drop_pct(demand):.2f} %"
        yield "drop_with", {"n": number, "feeders": spans(feeders)}, formula
    yield (
        "three_phase",
        {"method": words(f"method.{bus.method}")},
        f"Z1 = {_mohm(bus.z1_max)}; Ik3 = U / (√3·|Z1|) "
        f"= {bus.voltage_max_v:g} / (√3 × {abs(bus.z1_max):.3f}) = {bus.ik3_max_ka:.3f} kA",
    )
    yield "peak", {}, f"ip = √2·K·Ik3 = √2 × {bus.peak_factor:.3f} × {bus.ik3_max_ka:.3f} = {bus.ip_ka:.3f} kA"
    if supply.motors_mohm:
        yield (
            "motors",
            {},
            f"Zm = {_mohm(supply.motors_mohm)}; Im = {supply.motors_ka:.3f} kA; "
            f"Ik3 = U·|1/Z1 + 1/Zm| / √3 = {supply.ik3_ka:.3f} kA; "
            f"ip = {bus.ip_ka:.3f} + √2 × {norms.MOTOR_PEAK_FACTOR} × Im = {supply.ip_ka:.3f} kA",
        )
    if supply.knows_zero_sequence:
        seconds = chosen.gear.mains.incomer.clears.seconds(1000 * bus.ik1_min_ka)
        time = f"t = {seconds:.2f} s" if seconds <= norms.BOARD_CIRCUIT_S else f"t > {norms.BOARD_CIRCUIT_S} s"
        yield "bus_earth_fault", {}, f"|2·Z1 + Z0| = {bus.loop_mohm:.2f} mΩ; Ik1 = {bus.ik1_min_ka:.3f} kA; {time}"
    if (energies := chosen.fuse_energies_a2s) and all(map(isfinite, energies)):
        yield "fuse_energy", {}, "; ".join(f"I²t = {a2s:.0f} A²·s" for a2s in energies)
    for name, circuit in zip(feeder_names(chosen.request), chosen.circuits, strict=False):
        if circuit.run and (far_end := circuit.run.far_end):
            loop = f"Z1 = {_mohm(far_end.z1_min)}; Z0 = {_mohm(far_end.z0_min)}"
            yield "loop", {"name": name}, f"{loop}; |2·Z1 + Z0| = {far_end.loop_mohm:.2f} mΩ"


def _advice(chosen: Design, result: Substation) -> Iterator[_Told]:
    duty = chosen.duty
    if losses := result.losses:
        terms = " + ".join(f"({section_a:.1f} / {duty.rated_a:.1f})²" for section_a in duty.board.sections_a)
        idle = f"; n·P0 = {losses.no_load_kw:g} kW" if losses.no_load_kw else ""
        yield "losses", {}, f"Pk·Σ(I / It)² = {chosen.supply.unit.pk_kw:g} × ({terms}) = {losses.load_kw:g} kW{idle}"
    if advice := result.compensation:
        formula = f"Qc = Σ max(0, P·(tan φ − {norms.TAN_PHI_LIMIT})); P = {advice.active_kw:g} kW"
        yield "compensation", {}, f"{formula}; cos φ = {advice.cos_phi:g}: Qc = {advice.needed_kvar:g} kvar"


def _mohm(impedance: complex) -> str:
    return f"{impedance.real:.2f} + j{impedance.imag:.2f} mΩ"
