"""Rules on bedrooms and fixtures."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from math import ceil

from shapely import Point

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Space, Survey
from calculators.building.checker.widths import widest
from specs.plan import Furnishing, RoomKind, Window

_FIXTURES = {"toilets": "toilet", "showers": "shower", "basins": "basin"}


def findings(survey: Survey) -> Iterator[Finding]:
    plan, bedrooms = survey.plan, survey.of_kind(RoomKind.BEDROOM)
    glazing: dict[str, float] = defaultdict(float)
    for window in plan.windows or ():
        if _lets_in_daylight(window, survey):
            glazing[window.room] += window.width_mm * window.height_mm / 1e6
    counts: Counter[str] = Counter()
    for item, (kind, count) in survey.furniture:
        counts[kind] += count * (kind in _FIXTURES.values() and _stands_in(item, survey.by_key[item.room]))
    has_beds = any(survey.beds.values())
    for space in survey.spaces:
        if space.kind is RoomKind.UNKNOWN:
            yield Finding("area_per_person", None, norms.AREA_PER_PERSON_M2, space.label, lacks="label", essential=True)
        elif space.kind is not RoomKind.BEDROOM and (space.room.occupants or survey.beds[space.room.key]):
            yield Finding(
                "area_per_person",
                None,
                norms.AREA_PER_PERSON_M2,
                space.label,
                lacks="kind",
                essential=space.kind is RoomKind.OTHER,
            )
        if written := space.room.written_area_m2:
            allowed = max(norms.WRITTEN_AREA_M2, norms.WRITTEN_AREA_SHARE * space.area_m2)
            working = f"|{written:g} - {space.area_m2:.2f}|"
            yield Finding(
                "written_area", abs(written - space.area_m2), round(allowed, 2), space.label, working, space.index
            )
    block_heights: dict[int, float] = {}
    for block in plan.modules or ():
        if block.height_mm:
            block_heights[block.storey] = min(block.height_mm, block_heights.get(block.storey, block.height_mm))

    for space in bedrooms:
        room, found = space.room, partial(Finding, subject=space.label, room=space.index)
        if space.residents is None:
            yield found("area_per_person", None, norms.AREA_PER_PERSON_M2, lacks="head_count", essential=True)
        elif space.residents:
            working = f"{round(space.area_m2, 3):g} / {space.residents}"
            yield found("area_per_person", space.area_m2 / space.residents, norms.AREA_PER_PERSON_M2, working=working)
            yield found("residents_per_room", space.residents, norms.MOST_RESIDENTS)
            if has_beds:
                yield found("beds", survey.beds[room.key], space.residents)
        yield found(
            "room_width", widest(space.shape) if space.shape else least_side(space), norms.ROOM_WIDTH_MM, lacks="sides"
        )
        if room.storey not in block_heights or (room.height_mm and room.height_mm < block_heights[room.storey]):
            yield found("room_height", room.height_mm, norms.ROOM_HEIGHT_MM, lacks="height")
        else:
            block_mm, taken = block_heights[room.storey], norms.FLOOR_AND_ROOF_MM
            yield found("room_height", block_mm - taken, norms.ROOM_HEIGHT_MM, working=f"{block_mm:g} − {taken}")
        if plan.windows:
            working = f"100 × {glazing[room.key]:.2f} / {space.area_m2:.2f}"
            yield found(
                "window_area", 100 * glazing[room.key] / space.area_m2, norms.WINDOW_TO_FLOOR_PCT, working=working
            )
    if not bedrooms:
        return
    if not plan.windows:  # An empty list may mean either none or not known.
        yield Finding(
            "window_area", None, norms.WINDOW_TO_FLOOR_PCT, lacks="windows", essential=plan.windows is not None
        )
    is_listed = any(kind in _FIXTURES.values() for _, (kind, _) in survey.furniture)
    for rule, kind in _FIXTURES.items():
        needed = ceil(survey.people / norms.RESIDENTS_PER_FIXTURE)
        working = f"n ≥ {survey.people} / {norms.RESIDENTS_PER_FIXTURE}: n"
        yield Finding(
            rule, counts[kind] if is_listed and needed else None, needed or None, working=working, lacks="fixtures"
        )


def least_side(space: Space) -> float | None:
    """From the sides that are given; one side and the area give the other."""
    side = space.room.width_mm or space.room.length_mm
    return min(side, round(space.area_m2 * 1e6 / side, 3)) if side else None


def _lets_in_daylight(window: Window, survey: Survey) -> bool:
    """A placed window must be in its own room's wall, with no other room behind it."""
    space = survey.by_key[window.room]
    if not window.center_mm or not space.shape:
        return True
    return survey.is_in_outer_wall(space, window.center_mm) and window.width_mm <= space.shape.length / 2


def _stands_in(item: Furnishing, space: Space) -> bool:
    if not item.polygon_mm or not space.shape:
        return True
    xs, ys = zip(*item.polygon_mm, strict=True)
    return bool(space.shape.contains(Point(sum(xs) / len(xs), sum(ys) / len(ys))))
