"""Finds the smallest changes of design that pass. No load is ever among them."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Any

from calculators.substation.design import Design, design
from specs.errors import InvalidInput
from specs.substation import SubstationRequest

_RATINGS = (
    "transformer_kva",
    "incomer_a",
    "bus_tie_a",
    "automatic_transfer",
    "ct_primary_a",
    "hv_fuse_a",
    "breaking_ka",
)
_FEEDER_CHOICES = {
    "sections": ("bus_section",),
    "breakers": ("breaker_a",),
    "settings": ("trip_multiple",),
    "cables": ("cable_mm2", "cable_runs", "single_core"),
    "material": ("cable_material",),
}


def fixes(request: SubstationRequest) -> Iterator[dict[str, Any]]:
    """Hand stated choices back to the calculator, as few as will do, and report what it chooses instead."""
    failed = design(request)
    choices = _choices(failed)
    if not _retried(failed, choices):
        return
    needed = [choice for choice in choices if not _retried(failed, set(choices) - {choice})]
    others, enough = [choice for choice in choices if choice not in needed], list[set[str]]()
    for size in range(len(others) + 1):
        for more in combinations(others, size):
            released = {*needed, *more}
            if not any(smaller <= released for smaller in enough) and (passing := _retried(failed, released)):
                fix = _changes(request, passing)
                if not design(SubstationRequest.model_validate(request.model_dump() | fix)).failed:
                    enough.append(released)
                    yield fix


def _choices(failed: Design) -> list[str]:
    request = failed.request
    choices = [name for name in _RATINGS if getattr(request, name) is not None]
    for choice, fields in _FEEDER_CHOICES.items():
        if any(getattr(load, field) is not None for load in request.loads for field in fields):
            choices.append(choice)
    return (
        choices
        + ["transformers"] * (failed.duty.count == 1)
        + ["transformer_type"] * (request.transformer_type == "dry")
    )


def _retried(failed: Design, released: Collection[str]) -> Design | None:
    update: dict[str, Any] = {name: None for name in _RATINGS if name in released}
    update |= {name: value for name, value in (("transformers", 2), ("transformer_type", "oil")) if name in released}
    loads = []
    for row, load in enumerate(failed.request.loads):
        # A feeder that passes stays as it is, but any may have to change its section.
        choices = [
            choice
            for choice in _FEEDER_CHOICES
            if choice in released and (failed.row_fails(row) or choice == "sections")
        ]
        loads.append(load.model_copy(update={field: None for choice in choices for field in _FEEDER_CHOICES[choice]}))
    try:
        retried = design(failed.request.model_copy(update=update | {"loads": tuple(loads)}))
    except InvalidInput:  # The nameplate does not fit another rating.
        return None
    return None if retried.failed else retried


def _changes(request: SubstationRequest, passing: Design) -> dict[str, Any]:
    gear, tie = passing.gear, passing.gear.bus_tie
    chosen = {
        "transformer_kva": passing.duty.rated_kva,
        "incomer_a": gear.incomer_a,
        "bus_tie_a": tie.rated_a if tie else None,
        "automatic_transfer": tie.automatic_transfer if tie else None,
        "ct_primary_a": gear.ct_primary_a,
        "hv_fuse_a": gear.hv_fuse_a,
        "breaking_ka": gear.breaking_ka,
    }
    fix: dict[str, Any] = {name: value for name, value in chosen.items() if getattr(request, name) not in (None, value)}
    for name in ("transformers", "transformer_type"):
        if getattr(passing.request, name) != getattr(request, name):
            fix[name] = getattr(passing.request, name)
    if passing.request.loads != request.loads:
        fix["loads"] = list(_loads(request, passing))
    return fix


def _loads(request: SubstationRequest, passing: Design) -> Iterator[dict[str, Any]]:
    """Every load again, with what was chosen in place of what was released."""
    for row, (load, sizing) in enumerate(zip(request.loads, passing.sizings, strict=True)):
        cabling, fields = sizing.cabling, load.model_dump(exclude_defaults=True)
        chosen = {
            "breaker_a": sizing.breaker_a,
            "trip_multiple": sizing.trip_multiple,
            "cable_material": cabling.material,
        }
        fields |= {name: value for name, value in chosen.items() if name in fields}
        if any(getattr(load, name) != getattr(sizing.load, name) for name in _FEEDER_CHOICES["cables"]):
            fields |= {"cable_mm2": cabling.section_mm2, "cable_runs": cabling.runs}
            fields |= {"single_core": cabling.cores == 1} if cabling.cores == 1 or load.single_core else {}
        if load.bus_section == sizing.load.bus_section:
            yield fields
            continue
        sections = [line.section for line in passing.duty.spread.lines if line.row == row]
        for section in sorted(set(sections)):
            yield fields | {"count": sections.count(section), "bus_section": section}
