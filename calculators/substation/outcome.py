"""Turns a design into its contract, with the assumptions that the verdict rests on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum, isfinite

from calculators.substation import advice, norms
from calculators.substation.admission import admit
from calculators.substation.demand import Demand
from calculators.substation.design import Design, design
from calculators.substation.feeders import Run
from calculators.substation.loads import Line, connected_a, demand_a, installed_kw, is_equipment
from calculators.substation.releases import Release
from calculators.substation.supply import grid_mva
from calculators.substation.working import working
from specs.substation import (
    Bank,
    Breaker,
    BusFaults,
    BusTie,
    Cable,
    Feeder,
    Nameplate,
    Power,
    Substation,
    SubstationDetail,
    SubstationRequest,
    TotalLoad,
    Transformers,
)
from specs.tool import Outcome
from specs.vocabulary import Words

_VECTOR_GROUPS = {"Dyn": "D/Yn", "Yyn": "Y/Yn"}


def design_substation(request: SubstationRequest) -> Outcome[Substation]:
    admit(request)
    chosen = design(request)
    result, board = _result(chosen, Words("substation", request.lang)), chosen.duty.board
    detail = SubstationDetail(
        request=request,
        design=result,
        working=tuple(working(chosen, result)),
        failing_feeders=tuple(line.number for line in board.lines if chosen.row_fails(line.row)),
        powers=(*(_power(own.lines, own.demand) for own in board.sections), _power(board.lines, board.total)),
    )
    return Outcome(result, detail)


def _result(chosen: Design, words: Words) -> Substation:
    request, duty, gear, supply, bank = chosen.request, chosen.duty, chosen.gear, chosen.supply, chosen.bank
    board, (incomer, tie) = duty.board, gear.mains
    return Substation(
        designation=words("designation", two="2" * (duty.count == 2), kva=duty.rated_kva, hv=request.hv_kv),
        transformer=Transformers(
            count=duty.count,
            rated_kva=duty.rated_kva,
            type=request.transformer_type,
            rated_current_a=round(duty.rated_a, 1),
            vector_group=_VECTOR_GROUPS[(request.nameplate or Nameplate()).vector_group],
            uk_pct=supply.unit.uk_pct,
            larger_for=chosen.larger_for or None,
        ),
        load=TotalLoad(
            total_a=round(board.total.amperes, 1),
            total_kva=round(board.total.apparent_kva, 1),
            sections_a=tuple(round(section_a, 1) for section_a in board.sections_a),
            one_out_a=round(board.one_out.amperes, 1) if request.shed_category_3 else None,
            fire_a=round(board.in_fire.amperes, 1) if board.in_fire else None,
        ),
        incomer=_breaker(incomer),
        bus_tie=BusTie(**dict(_breaker(tie)), automatic_transfer=gear.automatic_transfer) if tie else None,
        busbar=gear.busbar,
        ct_primary_a=gear.ct_primary_a,
        hv_fuse_a=gear.hv_fuse_a,
        breaking_ka=gear.breaking_ka,
        faults=BusFaults(
            method=request.fault_method,
            ik3_max_ka=round(supply.ik3_ka, 3),
            ip_ka=round(supply.ip_ka, 3),
            motors_ka=round(supply.ik3_ka - supply.network.ik3_max_ka, 3) or None,
            ik1_min_ka=round(supply.network.ik1_min_ka, 3) if supply.knows_zero_sequence else None,
        ),
        feeders=tuple(_feeders(chosen)),
        losses=advice.losses(duty),
        compensation=advice.compensation(board),
        bank=Bank(kvar=board.sections[0].bank_kvar, breaker=_breaker(bank.release), cable=_cable(bank.run))
        if bank and bank.run
        else None,
        neutral_relay=gear.has_neutral_relay or None,
        checks=chosen.checks,
        assumptions=tuple(_assumptions(chosen, words)),
    )


def _breaker(release: Release) -> Breaker:
    return Breaker(rated_a=release.rated_a, settings=release.settings)


def _cable(run: Run) -> Cable:
    cabling, neutral_mm2 = run.cabling, run.load.neutral_mm2 or run.cabling.section_mm2
    return Cable(
        material=cabling.material,
        section_mm2=cabling.section_mm2,
        cores=1 if cabling.is_single_core else cabling.conductors,
        runs=cabling.runs,
        laying=cabling.laying,
        ampacity_a=round(cabling.ampacity_a, 1),
        insulation=cabling.insulation,
        conductors=cabling.conductors if cabling.is_single_core else None,
        neutral_mm2=neutral_mm2 if neutral_mm2 < cabling.section_mm2 else None,
        pe_mm2=run.load.pe_mm2 if run.load.pe_mm2 != neutral_mm2 else None,
        mark=run.load.cable_mark,
    )


def _power(lines: Sequence[Line], demand: Demand) -> Power:
    """The installed power leaves out what adds no load: standby units, fire loads and spare ways."""
    installed, power = (
        [installed_kw(line.load) for line in lines if line.load.role == "duty"],
        demand.power_kva,
    )
    return Power(
        installed_kw=None if None in installed else round(fsum(kw or 0 for kw in installed), 1),
        active_kw=None if power is None else round(power.real, 1),
        reactive_kvar=None if power is None else round(power.imag, 1),
        apparent_kva=round(demand.apparent_kva, 1),
        current_a=round(demand.amperes, 1),
    )


def _feeders(chosen: Design) -> Iterator[Feeder]:
    alike: dict[tuple[int, int, int | None], list[Line]] = defaultdict(list)
    for line in chosen.duty.board.lines:
        alike[line.row, line.section, line.phase].append(line)
    kept = {line.number for line in chosen.duty.board.kept}
    for lines in alike.values():
        yield _feeder(chosen, lines, is_shed=lines[0].number not in kept)


def _feeder(chosen: Design, lines: Sequence[Line], *, is_shed: bool) -> Feeder:
    line, circuit = lines[0], chosen.circuits[lines[0].row]
    load, release, run, start = circuit.load, circuit.release, circuit.run, circuit.need.start
    cable_pct = run.drops[0].cable_pct if run and run.drops else None
    transformer_pct = chosen.supply.drop_pct(chosen.duty.board.while_running(line))
    seconds = run.disconnection_s(release) if run else None
    voltages_pct = run.start_voltages_pct if run and load.length_m else None
    return Feeder(
        numbers=tuple(each.number for each in lines),
        name=load.name,
        count=len(lines),
        bus_section=line.section,
        phases="ABC" if line.phase is None else "ABC"[line.phase],
        load_a=round(demand_a(load), 1),
        connected_a=round(connected_a(load), 1),
        breaker_a=release.rated_a,
        trip_a=round(release.ii_a) if release.ii_a else None,
        cable=_cable(run) if run else None,
        length_m=load.length_m,
        voltage_drop_pct=None if cable_pct is None else round(transformer_pct + cable_pct, 2),
        ik1_min_ka=round(run.far_end.ik1_min_ka, 3) if run and run.far_end else None,
        settings=release.settings,
        role=None if load.role == "duty" else load.role,
        paired_a=round(line.carried_a, 1) if line.carried_a > connected_a(load) else None,
        breaking_ka=load.breaking_ka,
        is_fire=line.is_fire or None,
        is_shed=is_shed or None,
        cable_drop_pct=None if cable_pct is None else round(cable_pct, 2),
        disconnection_s=round(seconds, 2) if seconds and isfinite(seconds) else None,
        start_a=round(start.amperes, 1) if start else None,
        start_voltage_pct=round(voltages_pct[1], 1) if voltages_pct else None,
    )


def _assumptions(chosen: Design, words: Words) -> Iterator[str]:
    request, duty = chosen.request, chosen.duty
    loads = [load for load in request.loads if load.role != "spare"]
    plate, measured = request.nameplate or Nameplate(), [load for load in loads if load.length_m]
    motors, roles = [load for load in loads if load.motor], {load.role for load in loads}
    is_shedding = len(duty.board.kept) < len(duty.board.lines)
    applies = {
        "voltage": True,
        "unknown_cos": any(load.cos_phi is None for load in measured),
        f"one_out_{request.transformer_type}": duty.count == 2 or duty.board.in_fire,
        "two_sources": duty.count == 2,
        "shed": is_shedding,
        "nothing_shed": request.shed_category_3 and not is_shedding,
        "standby": "standby" in roles,
        "fire": "fire" in roles,
        "bank": request.compensation_kvar,
        "catalog": not (plate.uk_pct and plate.pk_kw),
        "stiff_grid": grid_mva(request) is None,
        "air": any(load.laying == "air" for load in loads),
        "soil": any(load.laying == "soil" for load in loads),
        "pipe": any(load.laying == "pipe" for load in loads),
        "demand": any(load.demand_factor < 1 for load in loads),
        "utilisation": any(load.utilisation for load in loads),
        "phases": any(load.phases == 1 for load in loads),
        "boards": any(not is_equipment(load) for load in measured),
        "far_end": measured,
        "weak_grid": (measured or motors) and grid_mva(request) is None,
        "delta_winding": measured and plate.vector_group == "Dyn",
        "star_winding": measured and plate.vector_group == "Yyn",
        "starts": motors,
        "input_power": any(load.power_kw and load.motor and not load.motor.efficiency for load in motors),
        "curves": True,
    }
    slots = {
        "hv": request.hv_kv,
        "overload": duty.overload_pct,
        "air": request.air_temp_c,
        "soil": request.soil_temp_c,
        "arc": norms.ARC_AND_CONTACTS_MOHM,
        "weak": norms.WEAK_GRID_MVA,
        "cos": norms.UNKNOWN_COS_PHI,
        "building": norms.BUILDING_DROP_PCT,
    }
    return (words(f"assume.{key}", **slots) for key, holds in applies.items() if holds)
