"""A substation, or its fault currents, in plain words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from calculators.statement_parts import quoted
from calculators.substation import norms
from specs import check_words
from specs.checks import Status, overall
from specs.faults import Faults, FaultsRequest
from specs.substation import Cable, Load, Substation, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words, capitalized

LOADINGS = ("transformer_load", "transformer_load_standby", "transformer_load_one_out", "transformer_load_fire")
_TO_CONFIRM = ("trip_setting", "fire_cable")
UNCHECKED = ("stated_value", *_TO_CONFIRM)
_MOST_FEEDER_CHANGES = 6


def cores_of(cable: Cable) -> Counter[float]:
    """How many conductors of each section one run has, the phases first."""
    conductors = cable.conductors or 4 if cable.cores == 1 else cable.cores
    phases = 3 if conductors > 3 else 1
    cores = [cable.section_mm2] * phases + [cable.neutral_mm2 or cable.section_mm2] * (conductors - phases)
    return Counter([*cores[:-1], cable.pe_mm2 or cores[-1]])


def cable_size(words: Words, cable: Cable) -> str:
    """As a drawing writes it: 2×(4×185), 3×95+1×50, 4×1×240."""
    each = "1×" if cable.cores == 1 else ""
    one = "+".join(f"{count}×{each}{words.number(section)}" for section, count in cores_of(cable).items())
    return f"{cable.runs}×({one})" if cable.runs > 1 else one


def cable_name(words: Words, cable: Cable) -> str:
    name = f"{cable_size(words, cable)} {words(f'symbol.{cable.material}')}"
    return f"{name} {words('symbol.xlpe')}" if cable.insulation == "xlpe" else name


def larger_for(words: Words, result: Substation) -> Iterator[str]:
    if checks := result.transformer.larger_for:
        yield words("say.larger", items=", ".join(words(f"check.{check}") for check in checks))


def unchecked(words: Words, result: Substation) -> Iterator[str]:
    if stated := [check.subject for check in result.checks if check.id == "stated_value"]:
        shown = [quoted(Words("substation_statements", words.lang), text) for text in stated[:_MOST_FEEDER_CHANGES]]
        yield words("say.unchecked", items=", ".join([*shown, "…"] if len(stated) > len(shown) else shown))
    for check in [check for check in result.checks if check.id in _TO_CONFIRM][:_MOST_FEEDER_CHANGES]:
        yield f"{capitalized(check_words.named(words, check))}. {check.reason}"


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
        for name in LOADINGS
        if (check := checks.get(name)) and check.status is Status.PASS
    ]
    if loadings:
        yield " ".join(loadings)
    yield from larger_for(words, result)
    yield from check_words.failures(words, result.checks)
    if result.fix and (changes := list(_changes(words, request, result.fix))):
        yield check_words.fix_sentence(words, result, changes)
    elif status is Status.FAIL:
        yield words("say.no_fix")
    yield from unchecked(words, result)
    if status is not Status.FAIL:
        yield words("say.settings")
    if result.neutral_relay:
        yield words("say.neutral_relay")
    if result.compensation and result.compensation.banks_kvar:
        yield words("say.compensation", kvar=result.compensation.needed_kvar)
    told = ("earthing_resistance", "surge_arresters", *UNCHECKED)
    yield from check_words.undecided_sentence(words, [check for check in result.checks if check.id not in told])
    yield words("say.on_site", limit=words.amount(norms.EARTHING_OHM, Unit.OHM))


def _changes(words: Words, request: SubstationRequest, fix: Mapping[str, Any]) -> Iterator[str]:
    for name, value in fix.items():
        if name == "hv_fuse_a" and value is None:
            yield words("change.no_fuse")
        elif name.endswith("_settings") and value:
            yield words(f"change.{name}", parts=_settings(words, value))
        elif name != "loads" and value is not None:
            yield words(f"change.{name}", value=value)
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


def _settings(words: Words, settings: Mapping[str, Any]) -> str:
    keys = {name: f"{name}.{value}" if name == "release" else name for name, value in settings.items()}
    return ", ".join(words(f"change.setting.{key}", value=settings[name]) for name, key in keys.items())


def _feeder_changes(words: Words, old: Load, new: Load) -> Iterator[str]:
    for name in ("bus_section", "breaker_a", "trip_multiple", "breaking_ka", "phase", "cable_material", "cable_cores"):
        if getattr(old, name) != getattr(new, name):
            yield words(f"change.{name}", value=getattr(new, name))
    if new.settings and old.settings != new.settings:
        yield _settings(words, new.settings.model_dump(exclude_none=True))
    if old.neutral_mm2 != new.neutral_mm2:
        yield words("change.neutral_mm2", value=new.neutral_mm2)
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
