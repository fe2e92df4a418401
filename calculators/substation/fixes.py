"""Finds the smallest changes of design that pass. No load is ever among them."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Any

from calculators.substation.design import CABLE_CHOICES, RATINGS, Design, design
from calculators.substation.feeders import Circuit
from calculators.substation.releases import Release
from specs.errors import InvalidInput
from specs.substation import Load, Settings, SubstationRequest

_RATINGS = ("transformer_kva", *RATINGS, "automatic_transfer", "hv_fuse_a")
_FEEDER_CHOICES = {
    "sections": ("bus_section",),
    "phases": ("phase",),
    "breakers": ("breaker_a",),
    "settings": ("trip_multiple", "settings"),
    "breaking": ("breaking_ka",),
    "cables": CABLE_CHOICES,
    "material": ("cable_material", "cable_mark"),
}
_OF_ANY_FEEDER = ("sections", "phases")
_GOES_WITH = {"incomer_a": "incomer_settings", "bus_tie_a": "bus_tie_settings"}
"""Settings in amperes belong to one rating."""
_MOST_ALTERNATIVES = 2


def fixes(request: SubstationRequest) -> Iterator[dict[str, Any]]:
    """Hand stated choices back to the calculator, as few as will do, and report what it chooses instead."""
    failed = design(request)
    choices = _choices(failed)
    if not _retried(failed, choices):
        return
    needed = [choice for choice in choices if not _retried(failed, set(choices) - {choice})]
    others, enough = [choice for choice in choices if choice not in needed], list[set[str]]()
    few = [more for size in range(_MOST_ALTERNATIVES + 1) for more in combinations(others, size)]
    for more in (*few, others):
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
    if failed.duty.count == 1:
        choices.append("transformers")
    if request.transformer_type == "dry":
        choices.append("transformer_type")
    return choices


def _retried(failed: Design, released: Collection[str]) -> Design | None:
    update: dict[str, Any] = {name: None for name in _RATINGS if name in released}
    update |= {settings: None for rating, settings in _GOES_WITH.items() if rating in released}
    update |= {name: value for name, value in (("transformers", 2), ("transformer_type", "oil")) if name in released}
    loads = []
    for row, load in enumerate(failed.request.loads):
        # A feeder that passes stays as it is, but any may have to change its place.
        own = [choice for choice in _FEEDER_CHOICES if failed.row_fails(row) or choice in _OF_ANY_FEEDER]
        fields = {field for choice in own if choice in released for field in _FEEDER_CHOICES[choice]}
        if load.role == "spare":
            fields.discard("breaker_a")
        if "breaker_a" in fields and load.settings and (load.settings.ir_a or load.settings.ii_a):
            fields.add("settings")
        loads.append(load.model_copy(update=dict.fromkeys(fields)))
    try:
        retried = design(failed.request.model_copy(update=update | {"loads": tuple(loads)}))
    except InvalidInput:  # The nameplate does not fit another rating.
        return None
    return None if retried.failed else retried


def _settings(release: Release | None, stated: Settings | None, kept: Settings | None) -> dict[str, Any] | None:
    """Those that were stated, with the chosen values if they were handed back."""
    if not stated or not release:
        return None
    if kept:
        return kept.model_dump(exclude_none=True)
    chosen = release.settings.model_dump(exclude_none=True)
    return {name: value for name, value in chosen.items() if name == "release" or getattr(stated, name) is not None}


def _changes(request: SubstationRequest, passing: Design) -> dict[str, Any]:
    gear, (incomer, tie), retried = passing.gear, passing.gear.mains, passing.request
    chosen = {
        "transformer_kva": passing.duty.rated_kva,
        "incomer_a": incomer.rated_a,
        "incomer_settings": _settings(incomer, request.incomer_settings, retried.incomer_settings),
        "bus_tie_a": tie.rated_a if tie else None,
        "bus_tie_settings": _settings(tie, request.bus_tie_settings, retried.bus_tie_settings),
        "automatic_transfer": gear.automatic_transfer if tie else None,
        "ct_primary_a": gear.ct_primary_a,
        "hv_fuse_a": gear.hv_fuse_a,
        "breaking_ka": gear.breaking_ka,
        "busbar_withstand_ka": gear.busbar.withstand_ka,
    }
    stated = request.model_dump(exclude={"loads"}, exclude_none=True)
    fix: dict[str, Any] = {name: value for name, value in chosen.items() if stated.get(name, value) != value}
    for name in ("transformers", "transformer_type"):
        if getattr(retried, name) != getattr(request, name):
            fix[name] = getattr(retried, name)
    if retried.loads != request.loads:
        fix["loads"] = list(_loads(request, passing))
    return fix


def _loads(request: SubstationRequest, passing: Design) -> Iterator[dict[str, Any]]:
    """Every load again, with what was chosen in place of what was released."""
    for row, (load, retried) in enumerate(zip(request.loads, passing.request.loads, strict=True)):
        fields = _feeder(load, retried, passing.circuits[row], passing.gear.breaking_ka)
        if (load.bus_section, load.phase) == (retried.bus_section, retried.phase):
            yield fields
            continue
        places = [(line.section, line.phase) for line in passing.duty.board.lines if line.row == row]
        for section, phase in dict.fromkeys(places):
            place: dict[str, Any] = {"bus_section": section, "phase": phase is not None and "ABC"[phase]}
            yield fields | {"count": places.count((section, phase))} | {k: v for k, v in place.items() if k in fields}


def _feeder(load: Load, retried: Load, circuit: Circuit, breaking_ka: float) -> dict[str, Any]:
    release, fields = circuit.release, load.model_dump(exclude_defaults=True)
    if load.motor:
        fields["motor"] = load.motor.model_dump(exclude_none=True)
    chosen: dict[str, Any] = {
        "breaker_a": release.rated_a,
        "trip_multiple": round((release.ii_a or 0) / release.rated_a),
        "settings": _settings(release, load.settings, retried.settings),
        "cable_mark": retried.cable_mark,
        "breaking_ka": retried.breaking_ka or breaking_ka,
    }
    if circuit.run:
        cabling = circuit.run.cabling
        chosen |= {"cable_material": cabling.material, "cable_cores": cabling.conductors}
        if any(getattr(load, name) != getattr(retried, name) for name in CABLE_CHOICES):
            fields |= {"cable_mm2": cabling.section_mm2, "cable_runs": cabling.runs}
            fields |= {"single_core": True} if cabling.is_single_core else {}
            chosen |= {"single_core": cabling.is_single_core, "neutral_mm2": cabling.neutral_mm2, "pe_mm2": None}
    fields |= {name: value for name, value in chosen.items() if name in fields}
    return {name: value for name, value in fields.items() if value is not None}
