"""`design_building`: the passing scheme with the fewest blocks, or the limit that rules them all out."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from calculators.building import norms
from calculators.building.audit import assumptions
from calculators.building.checker.findings import as_checks
from calculators.building.layout.programme import SERVICES
from calculators.building.layout.search import Candidate, Layout, layouts
from specs.building import Alternative, Building, BuildingDetail, BuildingRequest, Module, RoomsAlike
from specs.errors import InvalidInput
from specs.plan import RoomKind
from specs.tool import Outcome
from specs.vocabulary import Words
from specs.wording import Wording, in_each_language, joined, say, say_from

_RUNNERS_UP = 2
_SAME_IN_EVERY_SCHEME = {"room_height"}


def design_building(request: BuildingRequest) -> Outcome[Building]:
    if (most := max([request.per_room, *(group.per_room for group in request.room_mix)])) > norms.MOST_RESIDENTS:
        slots = {"most": norms.MOST_RESIDENTS, "asked": most, "long": norms.MOST_RESIDENTS_LONG_STAY}
        text = _refusal("per_room", **slots)
        raise InvalidInput(text(request.lang), "per_room" if request.per_room == most else "room_mix", text=text)
    best, *others = _ranked(request, 1 + _RUNNERS_UP) or [_refuse(request)]
    survey, words = best.survey, best.survey.words
    alike = Counter(
        (space.room.name, space.kind, space.residents or 0, round(space.area_m2, 2)) for space in survey.spaces
    )
    building = Building(
        people=survey.people,
        bedrooms=len(survey.of_kind(RoomKind.BEDROOM)),
        storeys=len(survey.storeys),
        module_count=len(survey.plan.modules or ()),
        length_m=best.candidate.length_m,
        width_m=best.candidate.width_m,
        total_area_m2=round(sum(space.area_m2 for space in survey.spaces), 2),
        scheme=_scheme(best.candidate, words),
        rooms=tuple(
            RoomsAlike(name=name, kind=kind, count=count, occupants=occupants, area_m2=area_m2)
            for (name, kind, occupants, area_m2), count in sorted(
                alike.items(), key=lambda item: list(RoomKind).index(item[0][1])
            )
        ),
        alternatives=tuple(
            Alternative(
                scheme=_scheme(one, words),
                storeys=one.scheme.storeys,
                module_count=one.blocks,
                length_m=one.length_m,
                width_m=one.width_m,
            )
            for one in (other.candidate for other in others)
        ),
        checks=tuple(as_checks(best.findings, words)),
        assumptions=(*assumptions(survey, best.findings), *_programme_assumptions(request, words)),
    )
    return Outcome(building, BuildingDetail(request=request, plan=survey.plan, building=building))


def _ranked(request: BuildingRequest, most: int) -> list[Layout]:
    """The best passing layout of each form of building; if none passes, the one with the fewest faults."""
    passing: list[Layout] = []
    failing: list[Layout] = []
    for layout in layouts(request):
        if not layout.failed:
            passing.append(layout)
        elif layout.failed <= _SAME_IN_EVERY_SCHEME:
            return [layout]
        else:
            failing.append(layout)
        if len(passing) == most:
            break
    return passing or sorted(failing, key=lambda layout: len(layout.failed))[:1]


def _refuse(request: BuildingRequest) -> Layout:
    free = request.model_copy(update={"plot": None, "storeys": None, "corridor": None})
    if not request.plot or not (possible := [layout.candidate for layout in _ranked(free, 4)]):
        text = _refusal("module")
        raise InvalidInput(text(request.lang), "module", text=text)
    plot = request.plot
    fitting = [one for one in possible if not any(finding.fails for finding in one.on_plot(plot))]
    needs = joined(map(_size, sorted(fitting or possible, key=lambda one: one.length_m)), "semicolon")
    advice = _refusal("free_form" if fitting else "divide", needs=needs)
    too_small = partial(_refusal, "plot", length=plot.length_m, width=plot.width_m)
    text = too_small(advice=say("building.free_form", needs=needs) if fitting else advice)
    raise InvalidInput(too_small(advice=advice)(request.lang), "plot", text=text)


def _refusal(key: str, **slots: object) -> Wording:
    """This tool's messages are in the request's language, from its own book."""
    return say_from("building", f"refusal.{key}", **slots)


def _size(candidate: Candidate) -> Wording:
    scheme = in_each_language(lambda lang: _scheme(candidate, Words("building", lang)))
    return _refusal("size", length=candidate.length_m, width=candidate.width_m, scheme=scheme)


def _scheme(candidate: Candidate, words: Words) -> str:
    return f"{words.count('storeys', candidate.scheme.storeys)}, {words(f'sides.{candidate.scheme.sides}')}"


def _programme_assumptions(request: BuildingRequest, words: Words) -> Iterator[str]:
    ratios = [
        f"{words(f'name.{service.kind}').lower()} {words.number(service.m2_per_person)}"
        for service in SERVICES
        if service.m2_per_person and request.people >= service.from_people
    ]
    yield words("assume.ratios", ratios=words("semicolon").join(ratios))
    if request.separate_sanitary and request.women is None:
        yield words("assume.half_women")
    if request.separate_sanitary:
        yield words("assume.unassigned_beds")
    yield words("assume.not_covered")


def fixes(request: BuildingRequest) -> Iterator[dict[str, Any]]:
    """A higher block, another form of building, or the standard block."""
    module = request.module.model_dump() | {
        "height_mm": max(request.module.height_mm, norms.ROOM_HEIGHT_MM + norms.FLOOR_AND_ROOF_MM)
    }
    higher: dict[str, Any] = {"module": module} if module != request.module.model_dump() else {}
    changes: list[dict[str, Any]] = [
        higher,
        higher | {"storeys": 1},
        {"module": Module().model_dump()},
        {"module": Module().model_dump(), "panel_mm": 100},
    ]
    for change in filter(None, changes):
        ranked = _ranked(BuildingRequest.model_validate(request.model_dump() | change), 1)
        if ranked and not ranked[0].failed:
            yield change
