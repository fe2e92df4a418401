"""A design as the request that states all of it."""

from typing import Any

from specs.substation import Breaker, Feeder, Load, Substation, SubstationRequest


def stated_back(request: SubstationRequest, design: Substation) -> dict[str, Any]:
    """With a load for each feeder, in the order of their numbers. It gives the same equipment and verdict."""
    feeders = {number: feeder for feeder in design.feeders for number in feeder.numbers}
    loads = [load for load in request.loads for _ in range(load.count)]
    chosen = {
        "loads": [_load(load, feeders[number]) for number, load in enumerate(loads, 1)],
        "transformers": design.transformer.count,
        "transformer_kva": design.transformer.rated_kva,
        "incomer_a": design.incomer.rated_a,
        "incomer_settings": _settings(design.incomer),
        "ct_primary_a": design.ct_primary_a,
        "hv_fuse_a": design.hv_fuse_a,
        "breaking_ka": design.breaking_ka,
        "busbar_withstand_ka": design.busbar.withstand_ka,
    }
    if tie := design.bus_tie:
        chosen |= {
            "bus_tie_a": tie.rated_a,
            "bus_tie_settings": _settings(tie),
            "automatic_transfer": tie.automatic_transfer,
        }
    stated = request.model_dump(mode="json", exclude_none=True, exclude={"lang"})
    return stated | {name: value for name, value in chosen.items() if value is not None}


def _settings(breaker: Breaker | Feeder) -> dict[str, Any] | None:
    return breaker.settings.model_dump(exclude_none=True) if breaker.settings else None


def _load(load: Load, feeder: Feeder) -> dict[str, Any]:
    chosen: dict[str, Any] = {
        "count": 1,
        "bus_section": feeder.bus_section,
        "phase": feeder.phases if load.phases == 1 else None,
        "breaker_a": feeder.breaker_a,
        "settings": _settings(feeder),
    }
    if cable := feeder.cable:
        chosen |= {"cable_mm2": cable.section_mm2, "cable_runs": cable.runs, "single_core": cable.cores == 1}
        chosen |= {"cable_material": cable.material, "insulation": None if cable.mark else cable.insulation}
    return load.model_dump(mode="json", exclude_none=True) | {k: v for k, v in chosen.items() if v is not None}
