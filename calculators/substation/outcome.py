"""Turns a design into its contract, with the assumptions that the verdict rests on."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum

from calculators.substation import advice, norms
from calculators.substation.admission import admit
from calculators.substation.design import Design, design
from calculators.substation.loads import connected_a, demand_a, demand_kva
from calculators.substation.working import working
from specs.substation import (
    Breaker,
    BusFaults,
    Cable,
    Feeder,
    Nameplate,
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
    chosen, words = design(request), Words("substation", request.lang)
    duty, gear, spread = chosen.duty, chosen.gear, chosen.duty.spread
    result = Substation(
        designation=words("designation", two="2" * (duty.count == 2), kva=duty.rated_kva, hv=request.hv_kv),
        transformer=Transformers(
            count=duty.count,
            rated_kva=duty.rated_kva,
            type=duty.cooling,
            rated_current_a=round(duty.rated_a, 1),
            vector_group=_VECTOR_GROUPS[(request.nameplate or Nameplate()).vector_group],
            uk_pct=chosen.unit.uk_pct,
        ),
        load=TotalLoad(
            total_a=round(spread.total_a, 1),
            total_kva=round(fsum(demand_kva(line.load) for line in spread.lines), 1),
            sections_a=tuple(round(section_a, 1) for section_a in spread.sections_a),
        ),
        incomer=Breaker(rated_a=gear.incomer_a),
        bus_tie=gear.bus_tie,
        busbar=gear.busbar,
        ct_primary_a=gear.ct_primary_a,
        hv_fuse_a=gear.hv_fuse_a,
        breaking_ka=gear.breaking_ka,
        faults=BusFaults(
            method=request.fault_method, ik3_max_ka=round(chosen.bus.ik3_max_ka, 3), ip_ka=round(chosen.bus.ip_ka, 3)
        ),
        feeders=tuple(_feeders(chosen)),
        losses=advice.losses(duty, request.nameplate),
        compensation=advice.compensation(spread),
        checks=chosen.checks,
        assumptions=tuple(_assumptions(chosen, words)),
    )
    failing = tuple(line.number for line in spread.lines if chosen.row_fails(line.row))
    return Outcome(
        result,
        SubstationDetail(
            request=request, design=result, working=tuple(working(chosen, result)), failing_feeders=failing
        ),
    )


def _feeders(chosen: Design) -> Iterator[Feeder]:
    alike: dict[tuple[int, int, int | None], list[int]] = defaultdict(list)
    for line in chosen.duty.spread.lines:
        alike[line.row, line.section, line.phase].append(line.number)
    for (row, section, phase), numbers in alike.items():
        sizing = chosen.sizings[row]
        load, cabling = sizing.load, sizing.cabling
        yield Feeder(
            numbers=tuple(numbers),
            name=load.name,
            count=len(numbers),
            bus_section=section,
            phases="ABC" if phase is None else "ABC"[phase],
            load_a=round(demand_a(load), 1),
            connected_a=round(connected_a(load), 1),
            breaker_a=sizing.breaker_a,
            trip_a=sizing.trip_multiple * sizing.breaker_a if sizing.far_end or load.trip_multiple else None,
            cable=Cable(
                material=cabling.material,
                section_mm2=cabling.section_mm2,
                cores=cabling.cores,
                runs=cabling.runs,
                laying=cabling.laying,
                ampacity_a=round(cabling.ampacity_a, 1),
            ),
            length_m=load.length_m,
            voltage_drop_pct=None if sizing.drop_pct is None else round(sizing.drop_pct, 2),
            ik1_min_ka=round(sizing.far_end.ik1_min_ka, 3) if sizing.far_end else None,
        )


def _assumptions(chosen: Design, words: Words) -> Iterator[str]:
    request, duty, loads = chosen.request, chosen.duty, chosen.request.loads
    plate, has_lengths = request.nameplate or Nameplate(), any(load.length_m for load in loads)
    applies = {
        "voltage": True,
        f"one_out_{duty.cooling}": duty.count == 2,
        "two_sources": duty.count == 2,
        "catalog": not (plate.uk_pct and plate.pk_kw),
        "stiff_grid": request.grid_sk_mva is None,
        "air": any(load.laying == "air" for load in loads),
        "soil": any(load.laying == "soil" for load in loads),
        "demand": any(load.demand_factor < 1 for load in loads),
        "phases": any(load.phases == 1 for load in loads),
        "far_end": has_lengths,
        "weak_grid": has_lengths and request.grid_sk_mva is None,
        "delta_winding": has_lengths and plate.vector_group == "Dyn",
        "star_winding": has_lengths and plate.vector_group == "Yyn",
        "not_covered": True,
    }
    slots = {
        "hv": request.hv_kv,
        "overload": norms.ONE_OUT_LOAD_PCT[duty.cooling],
        "air": request.air_temp_c,
        "soil": request.soil_temp_c,
        "arc": norms.ARC_AND_CONTACTS_MOHM,
        "hot": norms.CONDUCTOR_TEMP_C,
        "weak": norms.WEAK_GRID_MVA,
    }
    return (words(f"assume.{key}", **slots) for key, holds in applies.items() if holds)
