"""Rules on offices, halls, canteens and medical rooms."""

from collections.abc import Iterator
from functools import partial

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey
from specs.plan import RoomKind

_WORKED_IN = (RoomKind.OFFICE, RoomKind.HALL, RoomKind.CHANGING, RoomKind.MEDICAL)


def findings(survey: Survey) -> Iterator[Finding]:
    meal_place = norms.CANTEEN_PLACE_M2 if survey.type == "canteen" else norms.MEAL_PLACE_M2
    places = norms.PLACE_M2 | ({} if survey.type == "dormitory" else {RoomKind.DINING: meal_place})
    for space in survey.spaces:
        found, people = partial(Finding, subject=space.label, room=space.index), space.room.occupants or 0
        if people and space.kind in places:
            least_m2, source = places[space.kind]
            working = f"{space.area_m2:.2f} / {people}"
            yield found("area_per_place", space.area_m2 / people, least_m2, working=working, source=source)
        if space.kind in _WORKED_IN or space.kind in places:
            is_large = space.kind in (RoomKind.HALL, RoomKind.DINING) and people > norms.LARGE_HALL_PEOPLE
            limit = norms.LARGE_HALL_HEIGHT_MM if is_large else norms.WORK_HEIGHT_MM
            height, working = survey.clear_height(space)
            yield found("room_height", height, limit, working=working, lacks="height", source=norms.WORK_HEIGHT)
    if survey.type == "canteen":
        yield Finding("food_flows", None, None, lacks="technology")
    if survey.type == "medical":
        roll = survey.plan.people
        area_m2 = sum(space.area_m2 for space in survey.of_kind(RoomKind.MEDICAL))
        limit_m2 = next((m2 for most, m2 in norms.MEDICAL_POST_M2.items() if (roll or 0) <= most), norms.STATION_M2)
        yield Finding("medical_area", area_m2 if roll else None, limit_m2, lacks="head_count", essential=True)
