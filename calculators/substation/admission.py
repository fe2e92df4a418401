"""Refuses requests that no package substation can answer, and says what to do instead."""

from collections.abc import Sequence

from calculators.substation import norms
from calculators.substation.cables import ampacities, candidates
from calculators.substation.loads import connected_a, current_a, spread
from calculators.substation.transformers import Duty
from specs.errors import InvalidInput, NeedsInput
from specs.places import field_place, field_value
from specs.substation import Load, SubstationRequest
from specs.wording import either, figure, say, say_from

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

    if sum(connected_a(load) * load.count for load in request.loads) <= current_a(norms.TRANSFORMERS_KVA[-1]):
        return
    unassigned = [load.model_copy(update={"bus_section": None}) for load in request.loads]
    largest = Duty(norms.TRANSFORMERS_KVA[-1], "oil", spread(unassigned, 2))
    if not largest.is_carried or largest.heaviest_a > norms.CT_PRIMARIES_A[-1]:
        amps = {"load": largest.spread.total_a, "most": norms.CT_PRIMARIES_A[-1], "section": largest.rated_a}
        slots = {name: round(value) for name, value in amps.items()}
        text = say_from("substation", "refusal.load", kva=largest.rated_kva, **slots)
        raise InvalidInput(text(request.lang), "loads", text=text)


def needs_two_sections(request: SubstationRequest) -> str | None:
    """The first field that makes sense only with a second section."""
    fields = [f"loads[{row}].bus_section" for row, load in enumerate(request.loads) if load.bus_section == 2]
    return next(iter(fields + [name for name in ("bus_tie_a", "automatic_transfer") if getattr(request, name)]), None)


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
    _on_ladder(load.breaker_a, norms.BREAKERS_A, f"{path}.breaker_a")
    _on_ladder(load.cable_mm2, norms.SECTIONS_MM2, f"{path}.cable_mm2")
    if load.single_core and load.laying == "soil":
        raise InvalidInput(
            "The tables have single-core cables only in air. Leave `single_core` out.",
            f"{path}.single_core",
            text=say("substation.single_core", place=field_place(path)),
        )
    if not any(candidates(load, norms.REFERENCE_TEMP_C[load.laying])):
        sections = list(ampacities(load.cable_material or "copper", 1 if load.single_core else 3, load.laying))
        raise NeedsInput(
            f"The tables have no such cable of {load.cable_mm2:g} mm², only {sections[0]:g} to {sections[-1]:g} mm². "
            "State `single_core` for single-core cables in air, or use `cable_runs` of another section.",
            f"{path}.cable_mm2",
            text=say(
                "substation.no_cable",
                section=figure(load.cable_mm2 or 0, "g"),
                least=figure(sections[0], "g"),
                most=figure(sections[-1], "g"),
                place=field_place(path),
            ),
        )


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
