"""`audit_plan`: measures a plan, and says what its verdict rests on."""

from collections.abc import Iterator, Sequence

from calculators.building import climate, norms
from calculators.building.checker import findings_of
from calculators.building.checker.findings import Finding, as_checks
from calculators.building.checker.survey import Space, Survey
from calculators.building.structure import is_drawable
from specs.checks import rounded_apart, within
from specs.plan import Audit, AuditDetail, AuditRequest, MeasuredRoom, RoomKind
from specs.tool import Outcome


def audit_plan(plan: AuditRequest) -> Outcome[Audit]:
    survey = Survey(plan)
    findings = findings_of(survey)
    audit = Audit(
        people=survey.people,
        total_area_m2=round(sum(space.area_m2 for space in survey.spaces), 2),
        rooms=tuple(map(_measured, survey.spaces)),
        checks=tuple(as_checks(findings, survey.words)),
        assumptions=tuple(assumptions(survey, findings)),
    )
    failing = sorted({finding.room for finding in findings if finding.fails and finding.room is not None})
    return Outcome(audit, AuditDetail(plan=plan, audit=audit, failing_rooms=tuple(failing), is_whole=is_drawable(plan)))


def _measured(space: Space) -> MeasuredRoom:
    each = space.area_m2 / space.residents if space.residents else None
    if each and not within(norms.AREA_PER_PERSON_M2, each):
        each = rounded_apart(each, norms.AREA_PER_PERSON_M2, 2)[0]
    return MeasuredRoom(
        name=space.room.name if space.room.id in (None, space.room.name) else space.label,
        kind=space.kind,
        storey=space.room.storey,
        occupants=space.residents if space.kind is RoomKind.BEDROOM else None,
        area_m2=round(space.area_m2, 2),
        area_per_person_m2=each and round(each, 2),
    )


def assumptions(survey: Survey, findings: Sequence[Finding]) -> Iterator[str]:
    decided = {finding.rule for finding in findings if finding.value is not None}
    bedrooms = survey.of_kind(RoomKind.BEDROOM)
    rating, plan = survey.rating, survey.plan
    applies = {
        "fire": not decided.isdisjoint(("travel_distance", "compartment_area")),
        "clear_height": any(finding.rule == "room_height" and finding.working for finding in findings),
        "one_exit": any(finding.rule == "exit_count" and finding.limit == 1 for finding in findings),
        "short_stay": any((space.residents or 0) > norms.MOST_RESIDENTS_LONG_STAY for space in bedrooms),
        "head_count": any(space.room.occupants is None and space.residents for space in bedrooms),
        "own_coordinates": bool(survey.overlaps) and not survey.is_placed,
        "insulation": "wall_resistance" in decided,
    }
    slots = {
        "degree": rating.degree,
        "fire_class": survey.words("fire_class", number=rating.fire_class[1]),
        "taken": norms.FLOOR_AND_ROOF_MM,
        "few": norms.ONE_EXIT_PEOPLE,
        "area": norms.ONE_EXIT_M2,
        "per_room": plan.per_room,
        "conductivity": climate.WOOL_W_MK,
        **(plan.insulation.model_dump() if plan.insulation else {}),
    }
    return (survey.words(f"assume.{key}", **slots) for key, holds in applies.items() if holds)
