"""`design_building`: the passing layout with the fewest blocks, or the limit that rules them all out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from calculators.building import climate, norms
from calculators.building.audit import assumptions
from calculators.building.block_types import marks_of
from calculators.building.checker.findings import Finding, as_checks
from calculators.building.checker.survey import Survey
from calculators.building.layout.edits import edited
from calculators.building.layout.kit import blocks_of
from calculators.building.layout.programme import WOMEN_AT_WORK, Programme
from calculators.building.layout.search import Layout, porch_outlines, ranked
from calculators.building.layout.site import Site
from calculators.building.layout.types import TYPES
from calculators.building.pricing import Costing
from calculators.building.reading.catalogue import logo_of
from calculators.building.refusals import check_head_counts, refusal, scheme_in_words
from calculators.building.structure import Structure
from calculators.building.utilities import utilities_of
from specs.building import Alternative, Building, BuildingDetail, BuildingRequest, RoomsAlike
from specs.catalogue import Module
from specs.errors import InvalidInput
from specs.plan import RoomKind
from specs.tool import Outcome
from specs.wording import say

_RUNNERS_UP = 2
_MOST_PRICED = 24
_FIXTURES = ("toilets", "showers", "basins")


def normalize(request: BuildingRequest) -> BuildingRequest:
    """With the panel that the climate asks for, and with no catalogue the usual block."""
    if not blocks_of(request):
        raise InvalidInput(say("building.not_in_catalogue"), "module")
    if request.catalogue:
        logo_of(request.catalogue)
    module = request.module or (None if request.catalogue else Module())
    return request.model_copy(update={"module": module, "panel_mm": request.panel_mm or climate.panel_for(request)})


def _layouts(request: BuildingRequest, most: int) -> list[Layout]:
    """The best first: the cheapest where there are prices; else that with the fewest blocks, and then types."""
    programme, is_priced = Programme(request), bool(request.catalogue and request.catalogue.has_prices)
    if not (found := ranked(programme, _MOST_PRICED if is_priced else most)):
        raise refusal(request)
    if is_priced:
        found = sorted(found, key=lambda layout: _cost(request, layout))[:most]
    elif len(found) > 1 and found[1].blocks == found[0].blocks:
        found.sort(key=lambda layout: (layout.blocks, len(marks_of(layout.survey)[1])))
    if request.edits:
        return [_held_to_the_brief(request, edited(programme, found[0]))]
    return found


def costing_of(request: BuildingRequest, structure: Structure) -> Costing | None:
    is_priced = request.catalogue and request.catalogue.has_prices
    return Costing(structure, request.catalogue, request.delivery_km) if request.catalogue and is_priced else None


def _cost(request: BuildingRequest, layout: Layout) -> tuple[int, Decimal]:
    """What has no price is not free, so a layout with less of that comes first."""
    costing = costing_of(request, Structure(layout.survey.plan))
    assert costing
    return len({line.quantity.key for line in costing.lines if line.sum is None}), costing.total


def _held_to_the_brief(request: BuildingRequest, layout: Layout) -> Layout:
    """What edits may take away, and a plan by itself does not show: places for everyone, and every fixture."""
    survey, findings = layout.survey, list(layout.findings)
    kind = {
        "dormitory": RoomKind.BEDROOM,
        "office": RoomKind.OFFICE,
        "welfare": RoomKind.CHANGING,
        "canteen": RoomKind.DINING,
    }.get(request.type)
    if kind and kind not in request.omit:
        findings.append(
            Finding("residents", sum(space.room.occupants or 0 for space in survey.of_kind(kind)), request.people)
        )
    for placed in layout.placed:
        for need, cell in zip(placed.run.needs, placed.cells, strict=True):
            lacking = Counter(each.removeprefix("small_") for each in need.asked) - Counter(
                each.kind for each in cell.pieces
            )
            findings += [Finding("furniture", lacking.total(), 0, survey.by_key[need.id].label)] if lacking else []
    if RoomKind.SANITARY not in request.omit:
        findings = [
            replace(each, value=each.value or 0) if each.rule in _FIXTURES and each.limit else each for each in findings
        ]
    return replace(layout, findings=findings)


def design_building(request: BuildingRequest) -> Outcome[Building]:
    request = normalize(request)
    check_head_counts(request)
    best, *others = _layouts(request, 1 + _RUNNERS_UP)
    survey, words = best.survey, best.survey.words
    marks, block_types = marks_of(survey)
    building = Building(
        people=survey.people if request.type == "dormitory" else _people(request, survey),
        bedrooms=len(survey.of_kind(RoomKind.BEDROOM)),
        total_area_m2=round(sum(space.area_m2 for space in survey.spaces), 2),
        rooms=_rooms_alike(survey),
        alternatives=tuple(Alternative(**_size(request, other), **_form(request, other)) for other in others),
        block_types=tuple(block_types),
        utilities=utilities_of(survey, best.frame.section.kit.panel),
        checks=tuple(as_checks(best.findings, words)),
        assumptions=(*assumptions(survey, best.findings), *_assumptions(request, best)),
        **_size(request, best),
    )
    blocks = [
        block.model_copy(update={"mark": mark}) for block, mark in zip(survey.plan.modules or (), marks, strict=True)
    ]
    request, plan = (
        request.model_copy(update={"module": _module(best)}),
        survey.plan.model_copy(update={"modules": tuple(blocks)}),
    )
    return Outcome(building, BuildingDetail(request=request, plan=plan, building=building, placement=best.placement))


def _people(request: BuildingRequest, survey: Survey) -> int:
    in_rooms = sum(space.room.occupants or 0 for space in survey.spaces)
    return in_rooms if request.type == "custom" and request.people == 1 else request.people


def _size(request: BuildingRequest, layout: Layout) -> dict[str, Any]:
    costing = request.catalogue and costing_of(request, Structure(layout.survey.plan))
    return {
        "price": costing.price if costing else None,
        "scheme": scheme_in_words(layout, layout.survey.words),
        "storeys": layout.scheme.storeys,
        "module_count": layout.blocks,
        "length_m": layout.outline.width / 1000,
        "width_m": layout.outline.height / 1000,
    }


def _module(layout: Layout) -> Module:
    return Module(**layout.frame.section.kit.block.model_dump(include=set(Module.model_fields)))


def _form(request: BuildingRequest, layout: Layout) -> dict[str, Any]:
    return {
        "shape": layout.scheme.shape,
        "corridor": "both_sides" if layout.scheme.section.sides == 2 else "one_side",
        "outer_stair": layout.scheme.has_outer_stair,
        "module": _module(layout) if request.catalogue else None,
    }


def _rooms_alike(survey: Survey) -> tuple[RoomsAlike, ...]:
    alike = Counter(
        (space.kind, space.room.name, space.room.occupants or 0, round(space.area_m2, 2)) for space in survey.spaces
    )
    return tuple(
        RoomsAlike(
            name=name, kind=kind, count=alike[kind, name, occupants, area_m2], occupants=occupants, area_m2=area_m2
        )
        for kind, name, occupants, area_m2 in sorted(alike, key=lambda key: list(RoomKind).index(key[0]))
    )


def _assumptions(request: BuildingRequest, layout: Layout) -> Iterator[str]:
    words, plan = layout.survey.words, layout.survey.plan
    rooms = [each for each in TYPES[request.type] if request.people in each.people]
    sized = [each for each in rooms if each.m2_a_person and each.kind not in request.omit]
    if ratios := [f"{words(f'name.{each.name}').lower()} {words.number(each.m2_a_person)}" for each in sized]:
        yield words("assume.ratios", ratios=words("semicolon").join(ratios))
    if len(Programme(request).sexes) > 1 and request.women is None:
        is_at_work = request.type in ("office", "welfare")
        yield words("assume.women_at_work", share=WOMEN_AT_WORK * 100) if is_at_work else words("assume.half_women")
    if request.separate_sanitary and request.type == "dormitory":
        yield words("assume.unassigned_beds")
    if request.type == "welfare":
        yield words("assume.process")
    if not (request.city or request.climate):
        yield words("assume.no_city")
    if layout.outline.width > norms.THROUGH_PASSAGE_M * 1000:
        yield words("assume.long", length=norms.THROUGH_PASSAGE_M)
    outlines = [*layout.frame.outlines, *porch_outlines(plan)]
    if request.plot and any(each.fails for each in Site(request.plot).findings(outlines, layout.placement)):
        yield words("assume.porches")
    yield words("assume.not_covered")


def fixes(request: BuildingRequest) -> Iterator[dict[str, Any]]:
    """A thicker panel, a higher block and a better fire rating, as far as each is needed; or another form."""
    mended: dict[str, Any] = {}
    if (panel_mm := climate.panel_for(request)) > (request.panel_mm or 0) and (request.city or request.climate):
        mended["panel_mm"] = panel_mm
    failed = [each for each in _layouts(request, 1)[0].findings if each.fails]
    if request.module and (heights := [each.limit or 0 for each in failed if each.rule == "room_height"]):
        mended["module"] = request.module.model_dump() | {"height_mm": int(max(heights)) + norms.FLOOR_AND_ROOF_MM}
    if any(each.rule == "fire_storeys" for each in failed):
        mended |= {"fire_degree": "III", "fire_class": norms.USUAL_CLASS}
    usual = {} if request.catalogue else {"module": Module().model_dump()}
    for change in filter(
        None,
        (
            mended,
            mended | {"outer_stair": False} if request.outer_stair else {},
            mended | {"storeys": 1},
            mended | usual,
        ),
    ):
        with suppress(InvalidInput):
            if not _layouts(normalize(BuildingRequest.model_validate(request.model_dump() | change)), 1)[0].failed:
                yield change
