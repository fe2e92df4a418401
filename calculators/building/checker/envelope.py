"""The thermal resistance of walls, roof and floor, where the plan names its climate."""

from collections.abc import Iterator

from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey
from calculators.building.climate import ELEMENTS, resistance, winter_of
from specs.plan import RoomKind


def findings(survey: Survey) -> Iterator[Finding]:
    plan = survey.plan
    if not (winter := winter_of(plan.city, plan.climate)):
        return
    for element in ELEMENTS:
        limit = winter.required(element, is_dwelling=bool(survey.of_kind(RoomKind.BEDROOM)))
        value = resistance(getattr(plan.insulation, f"{element}_mm")) if plan.insulation else None
        yield Finding(f"{element}_resistance", value, round(limit, 2), lacks="insulation", essential=True)
