"""Refuses requests that no package substation can answer, and says what to do instead."""

from collections import Counter
from collections.abc import Sequence
from math import floor

from calculators.substation import norms
from calculators.substation.cable_tables import SECTIONS_MM2
from calculators.substation.cables import Site, candidates
from calculators.substation.loads import connected_a, current_a
from calculators.substation.marks import construction
from calculators.substation.placement import may_replace
from calculators.substation.releases import DIAL
from calculators.substation.sections import board_of
from calculators.substation.transformers import Duty
from specs.checks import within
from specs.errors import InvalidInput, NeedsInput
from specs.places import field_place, field_value
from specs.substation import Load, Settings, SubstationRequest
from specs.wording import cited, either, figure, say, say_from

_OF_A_CABLE = ("length_m", "motor", "pair", "cable_mm2", "cable_cores", "neutral_mm2", "pe_mm2", "cable_mark")
_LADDERS: dict[str, Sequence[float]] = {
    "transformer_kva": norms.TRANSFORMERS_KVA,
    "incomer_a": norms.BREAKERS_A,
    "bus_tie_a": norms.BREAKERS_A,
    "ct_primary_a": norms.CT_PRIMARIES_A,
    "hv_fuse_a": norms.FUSE_LINKS_A,
    "breaking_ka": norms.BREAKING_KA,
}


def admit(request: SubstationRequest) -> None:
    for name, ladder in _LADDERS.items():
        _on_ladder(getattr(request, name), ladder, name)
    for row, load in enumerate(request.loads):
        _admit_load(load, f"loads[{row}]")
    if request.transformers == 1 and (field := needs_two_sections(request)):
        raise InvalidInput(
            f"`{field}` needs two bus sections, and one transformer has one. Leave it out, or use two.",
            field,
            text=say("substation.two_sections", place=field_place(field)),
        )

    _admit_roles(request.loads)
    _admit_settings(request.incomer_settings, request.incomer_a, "incomer_settings")
    _admit_settings(request.bus_tie_settings, request.bus_tie_a, "bus_tie_settings")
    if request.grid_ik_ka and request.grid_sk_mva:
        raise _refusal("one_of_two", "grid_ik_ka", other=field_place("grid_sk_mva"))
    if request.compensation_kvar and not any(load.cos_phi for load in request.loads):
        raise NeedsInput(say("substation.compensation_cos"), "loads.cos_phi")
    if sum(connected_a(load) * load.count for load in request.loads) > current_a(norms.TRANSFORMERS_KVA[-1]):
        _admit_total(request)


def _refusal(key: str, field: str, **slots: object) -> InvalidInput:
    return InvalidInput(say(f"substation.{key}", place=field_place(field), **slots), field)


def _admit_total(request: SubstationRequest) -> None:
    """By the largest units at their best: what only the stated conditions forbid is a FAIL."""
    loads = tuple(load.model_copy(update={"bus_section": None}) for load in request.loads)
    eased = {"loads": loads, "transformer_type": "oil", "max_loading_pct": 100, "air_temp_c": 25, "nameplate": None}
    best = request.model_copy(update=eased)
    largest = Duty(norms.TRANSFORMERS_KVA[-1], best, board_of(best, 2))
    if not largest.is_carried or largest.heaviest_a > norms.CT_PRIMARIES_A[-1]:
        load_a = max(largest.board.total.amperes, largest.board.heaviest.amperes)
        amps = {"load": load_a, "most": norms.CT_PRIMARIES_A[-1], "section": largest.rated_a}
        slots = {name: round(value) for name, value in amps.items()}
        text = say_from("substation", "refusal.load", kva=largest.rated_kva, **slots)
        raise InvalidInput(text(request.lang), "loads", text=text)


def needs_two_sections(request: SubstationRequest) -> str | None:
    """The first field that makes sense only with a second section."""
    fields = [f"loads[{row}].bus_section" for row, load in enumerate(request.loads) if load.bus_section == 2]
    of_the_tie = ("bus_tie_a", "bus_tie_settings", "automatic_transfer", "shed_category_3")
    return next(iter(fields + [name for name in of_the_tie if getattr(request, name)]), None)


def _admit_roles(loads: Sequence[Load]) -> None:
    if all(load.role == "spare" for load in loads):
        raise InvalidInput(say("substation.only_spare"), "loads")
    backed = {load.pair.casefold() for load in loads if load.pair and load.role == "standby"}
    feeders = Counter(load.pair.casefold() for load in loads if load.pair for _ in range(load.count))
    for row, load in enumerate(loads):
        if load.role == "standby" and not any(may_replace(load, unit) for unit in loads):
            field = f"loads[{row}].pair"
            raise NeedsInput(say("substation.standby_of", place=field_place(f"loads[{row}]")), field)
        if load.pair and (name := load.pair.casefold()) not in backed and feeders[name] != 2:
            raise _refusal("pair", f"loads[{row}].pair", name=cited(load.pair), count=feeders[name])


def _admit_settings(settings: Settings | None, rated_a: int | None, path: str) -> None:
    if not settings:
        return
    least_a, most_a = DIAL[0] * (rated_a or norms.BREAKERS_A[0]), rated_a or norms.BREAKERS_A[-1]
    if settings.ir_a and not (within(least_a, settings.ir_a) and within(settings.ir_a, most_a)):
        raise _refusal("dial", f"{path}.ir_a", least=figure(least_a, "g"), most=figure(most_a, "g"))
    for name in ("isd_a", "ii_a"):
        if getattr(settings, name) and getattr(settings, name) < floor(1.5 * (settings.ir_a or rated_a or 0)):
            raise _refusal("pickup", f"{path}.{name}")


def _admit_load(load: Load, path: str) -> None:
    if connected_a(load) > (most_a := current_a(norms.TRANSFORMERS_KVA[-1])):
        raise InvalidInput(
            f"`{path}` draws {connected_a(load):.0f} A, and the largest transformer, {norms.TRANSFORMERS_KVA[-1]} kVA, "
            f"gives {most_a:.0f} A. Check the units, or ask the customer how it divides into feeders.",
            path,
            text=say(
                "substation.huge_load",
                place=field_place(path),
                amps=figure(connected_a(load), ".0f"),
                kva=norms.TRANSFORMERS_KVA[-1],
                most=figure(most_a, ".0f"),
            ),
        )
    _on_ladder(load.breaker_a, norms.STATED_BREAKERS_A, f"{path}.breaker_a")
    _admit_settings(load.settings, load.breaker_a, f"{path}.settings")
    if load.settings and load.settings.delay_s is not None and not load.settings.isd_a:
        raise _refusal("delay", f"{path}.settings.delay_s")
    ii_a = load.settings and load.settings.ii_a
    if ii_a and load.trip_multiple and ii_a != load.trip_multiple * (load.breaker_a or 0):
        raise _refusal("one_of_two", f"{path}.trip_multiple", other=field_place(f"{path}.settings.ii_a"))
    if load.phase and load.phases == 3:
        raise _refusal("phase", f"{path}.phase")
    if load.role != "spare":
        _admit_cable(load, path)
    elif stated := [name for name in _OF_A_CABLE if getattr(load, name)]:
        raise _refusal("spare", f"{path}.{stated[0]}")


def _admit_cable(load: Load, path: str) -> None:
    _on_ladder(load.cable_mm2, SECTIONS_MM2, f"{path}.cable_mm2")
    for name in ("neutral_mm2", "pe_mm2"):
        _on_ladder(section_mm2 := getattr(load, name), SECTIONS_MM2, f"{path}.{name}")
        if section_mm2 and section_mm2 > (load.cable_mm2 or 0):
            raise _refusal("neutral", f"{path}.{name}")
    for name, value in construction(load.cable_mark or "").items():
        if getattr(load, name) not in (None, value):
            raise _refusal("mark", f"{path}.{name}", mark=cited(load.cable_mark or ""))
    if load.single_core and load.laying != "air":
        raise InvalidInput(
            "The tables have single-core cables only in air. Leave `single_core` out.",
            f"{path}.single_core",
            text=say("substation.single_core", place=field_place(path)),
        )
    marked = load.model_copy(update=construction(load.cable_mark or ""))
    if not any(candidates(marked, Site())):
        free = marked.model_copy(update={"neutral_mm2": None, "pe_mm2": None})
        sections = [own for own in SECTIONS_MM2 if any(candidates(free.model_copy(update={"cable_mm2": own}), Site()))]
        text = say(
            "substation.no_cable",
            section=figure(load.pe_mm2 or load.neutral_mm2 or load.cable_mm2 or 0, "g"),
            least=figure(sections[0], "g"),
            most=figure(sections[-1], "g"),
            place=field_place(path),
        )
        raise NeedsInput(text, f"{path}.cable_mm2")


def _on_ladder(value: float | None, ladder: Sequence[float], field: str) -> None:
    if value is not None and value not in ladder:
        nearest = [rating for rating in ladder if rating < value][-1:] + [
            rating for rating in ladder if rating > value
        ][:1]
        choices = " or ".join(f"{rating:g}" for rating in nearest)
        raise InvalidInput(
            f"`{field}` is {value}, which is not a standard rating. Use {choices}, or leave it out.",
            field,
            text=say(
                "substation.rating",
                place=field_place(field),
                given=field_value(field, value),
                choices=either(field_value(field, rating) for rating in nearest),
            ),
        )
