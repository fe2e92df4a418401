"""A substation, or its fault currents, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from calculators.substation import norms
from specs import check_words
from specs.checks import Status, overall
from specs.faults import Faults, FaultsRequest
from specs.substation import Cable, Load, Substation, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words

_MOST_FEEDER_CHANGES = 6


def cable_name(words: Words, cable: Cable) -> str:
    """As a drawing writes it: 2×(4×185) Cu."""
    cores = "4×1" if cable.cores == 1 else cable.cores
    one = f"{cores}×{words.number(cable.section_mm2)}"
    return f"{f'{cable.runs}×({one})' if cable.runs > 1 else one} {words(f'symbol.{cable.material}')}"


def narrate(request: SubstationRequest, result: Substation) -> str:
    return "\n".join(_lines(Words("substation", request.lang), request, result))


def _lines(words: Words, request: SubstationRequest, result: Substation) -> Iterator[str]:
    status, unit, checks = overall(result.checks), result.transformer, {check.id: check for check in result.checks}
    yield words(f"verdict.{status}")
    yield words(
        "say.summary",
        designation=result.designation,
        units=words.count(f"say.{unit.type}", unit.count),
        kva=unit.rated_kva,
        rated=unit.rated_current_a,
        total=result.load.total_a,
        incomer=result.incomer.rated_a,
    )
    loadings = [
        words(f"say.{name}", value=check.value, limit=check.limit)
        for name in ("transformer_load", "transformer_load_one_out")
        if (check := checks.get(name)) and check.status is Status.PASS
    ]
    if loadings:
        yield " ".join(loadings)
    yield from check_words.failures(words, result.checks)
    if result.fix and (changes := list(_changes(words, request, result.fix))):
        yield check_words.fix_sentence(words, result, changes)
    elif status is Status.FAIL:
        yield words("say.no_fix")
    if any(feeder.trip_a for feeder in result.feeders):
        yield words("say.settings")
    if result.compensation and result.compensation.banks_kvar:
        yield words("say.compensation", kvar=result.compensation.needed_kvar)
    on_site = ("earthing_resistance", "surge_arresters")
    yield from check_words.undecided_sentence(words, [check for check in result.checks if check.id not in on_site])
    yield words("say.on_site", limit=words.amount(norms.EARTHING_OHM, Unit.OHM))


def _changes(words: Words, request: SubstationRequest, fix: Mapping[str, Any]) -> Iterator[str]:
    for name, value in fix.items():
        if name != "loads":
            yield words(f"change.{name}" if value is not None else "change.no_fuse", value=value)
    before = [load for load in request.loads for _ in range(load.count)]
    after = [Load.model_validate(item) for item in fix.get("loads", ()) for _ in range(item.get("count", 1))]
    changed = [
        words("change.feeder", n=number, parts=", ".join(parts))
        for number, (old, new) in enumerate(zip(before, after, strict=False), 1)
        if (parts := list(_feeder_changes(words, old, new)))
    ]
    yield from changed[:_MOST_FEEDER_CHANGES]
    if len(changed) > _MOST_FEEDER_CHANGES:
        yield words("change.more")


def _feeder_changes(words: Words, old: Load, new: Load) -> Iterator[str]:
    for name in ("bus_section", "breaker_a", "trip_multiple", "cable_material"):
        if getattr(old, name) != getattr(new, name):
            yield words(f"change.{name}", value=getattr(new, name))
    if (old.cable_mm2, old.cable_runs or 1, bool(old.single_core)) != (
        new.cable_mm2,
        new.cable_runs or 1,
        bool(new.single_core),
    ):
        yield words(
            "change.single_core" if new.single_core else "change.cable", runs=new.cable_runs, section=new.cable_mm2
        )


def narrate_faults(request: FaultsRequest, faults: Faults) -> str:
    words = Words("substation", request.lang)
    places = {"bus": faults.bus, "cable_end": faults.cable_end}
    lines = [
        words("faults.at", place=words(f"faults.{place}"), **dict(currents))
        for place, currents in places.items()
        if currents
    ]
    return "\n".join([words("faults.method", method=words(f"method.{faults.method}")), *lines])
