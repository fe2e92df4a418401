"""Rules on bedrooms, daylight and fixtures."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import ceil

from shapely import Point

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Space, Survey
from calculators.building.checker.widths import widest
from specs.plan import Furnishing, RoomKind


def findings(survey: Survey) -> Iterator[Finding]:
    for space in survey.spaces:
        yield from _of_any_room(space, survey)
    for space in survey.of_kind(RoomKind.BEDROOM):
        yield from _bedroom(space, survey)
    yield from _daylight(survey)
    yield from _fixtures(survey)


def _of_any_room(space: Space, survey: Survey) -> Iterator[Finding]:
    undecided = partial(Finding, "area_per_person", None, norms.AREA_PER_PERSON_M2, space.label)
    may_be_lived_in = space.kind is RoomKind.OTHER and survey.type == "dormitory"
    if space.kind is RoomKind.UNKNOWN:
        yield undecided(lacks="label", essential=True)
    elif space.kind is not RoomKind.BEDROOM and survey.beds[space.room.key]:
        yield undecided(lacks="kind", essential=may_be_lived_in)
    elif space.room.occupants and may_be_lived_in:
        yield undecided(lacks="kind", essential=True)
    if written := space.room.written_area_m2:
        allowed = max(norms.WRITTEN_AREA_M2, norms.WRITTEN_AREA_SHARE * space.area_m2)
        working = f"|{written:g} - {space.area_m2:.2f}|"
        yield Finding(
            "written_area", abs(written - space.area_m2), round(allowed, 2), space.label, working, space.index
        )


def _bedroom(space: Space, survey: Survey) -> Iterator[Finding]:
    found = partial(Finding, subject=space.label, room=space.index)
    if space.residents is None:
        yield found("area_per_person", None, norms.AREA_PER_PERSON_M2, lacks="head_count", essential=True)
    elif space.residents:
        working = f"{round(space.area_m2, 3):g} / {space.residents}"
        yield found("area_per_person", space.area_m2 / space.residents, norms.AREA_PER_PERSON_M2, working=working)
        yield found("residents_per_room", space.residents, norms.MOST_RESIDENTS)
        if survey.has_beds:
            yield found("beds", survey.beds[space.room.key], space.residents)
    width = widest(space.shape) if space.shape else least_side(space)
    yield found("room_width", width, norms.ROOM_WIDTH_MM, lacks="sides")
    height, working = survey.clear_height(space)
    yield found("room_height", height, norms.ROOM_HEIGHT_MM, working=working, lacks="height")


def _daylight(survey: Survey) -> Iterator[Finding]:
    rooms, windows = [*survey.of_kind(RoomKind.BEDROOM), *survey.of_kind(RoomKind.KITCHEN)], survey.plan.windows
    if rooms and not windows:  # An empty list may mean either none or not known.
        yield Finding("window_area", None, norms.WINDOW_TO_FLOOR_PCT, lacks="windows", essential=windows is not None)
    for space in rooms if windows else ():
        glazing_m2 = survey.glazing_m2[space.room.key]
        share, working = 100 * glazing_m2 / space.area_m2, f"100 × {glazing_m2:.2f} / {space.area_m2:.2f}"
        yield Finding("window_area", share, norms.WINDOW_TO_FLOOR_PCT, space.label, working, space.index)


def _fixtures(survey: Survey) -> Iterator[Finding]:
    """Residents have a dormitory's, whatever the building is."""
    has_bedrooms = bool(survey.of_kind(RoomKind.BEDROOM))
    if not has_bedrooms and survey.type in ("dormitory", "custom"):
        yield from [Finding("toilets", None, None, lacks="type")] if survey.type == "custom" else ()
        return
    rule = norms.FIXTURES["dormitory" if has_bedrooms else survey.type]
    if has_bedrooms and survey.plan.people:
        is_counted = all(space.residents is not None for space in survey.of_kind(RoomKind.BEDROOM))
        places = survey.people if is_counted else None
        yield Finding("residents", places, survey.plan.people, lacks="head_count", essential=True)
    people = survey.people if has_bedrooms else survey.plan.people or 0
    listed = [(item, kind) for item, (kind, _) in survey.furniture if kind in ("toilet", "shower", "basin")]
    counts = Counter(kind for item, kind in listed if _stands_in(item, survey.by_key[item.room]))
    for kind, users in rule.users.items():
        needed, working = ceil(people / users), f"n ≥ {people} / {users}: n"
        value = counts[kind] if listed and needed else None
        yield Finding(f"{kind}s", value, needed or None, working=working, lacks="fixtures", source=rule.source)


def least_side(space: Space) -> float | None:
    """From the sides that are given; one side and the area give the other."""
    side = space.room.width_mm or space.room.length_mm
    return min(side, round(space.area_m2 * 1e6 / side, 3)) if side else None


def _stands_in(item: Furnishing, space: Space) -> bool:
    if not item.polygon_mm or not space.shape:
        return True
    xs, ys = zip(*item.polygon_mm, strict=True)
    return bool(space.shape.contains(Point(sum(xs) / len(xs), sum(ys) / len(ys))))
