"""Rules on stairs, inside and outside."""

from collections.abc import Iterator
from functools import partial

import shapely
from shapely import Point, Polygon

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.routes import Routes
from calculators.building.checker.survey import Space, Survey, outline
from calculators.building.checker.widths import extent, sides
from specs.plan import RoomKind, Stair


def flight_width(survey: Survey) -> int:
    return norms.flight_width_mm(max((people for storey, people in survey.load_on.items() if storey > 1), default=0))


def findings(survey: Survey, routes: Routes) -> Iterator[Finding]:
    rooms, measured = survey.of_kind(RoomKind.STAIR), set[Space]()
    for at, stair in enumerate(survey.plan.stairs or ()):
        own = survey.by_key[stair.room]
        yield from _steps(stair, at, own, survey)
        if stair.is_outer:
            yield from _outer(stair, own, survey, routes)
            continue
        for space in (own, *routes.stairs_above(own)):  # Its flights must fit the room above too.
            measured.add(space)
            yield from _in_room(stair, at, space, survey)
    for space in rooms:
        yield from _stairwell(space, survey)
        if space not in measured:
            side, limit = sides(space.shape)[0] if space.shape else None, flight_width(survey)
            value = side if side is not None and side < limit else None
            is_listed = bool(survey.plan.stairs)
            yield Finding(
                "stair_width", value, limit, space.label, room=space.index, lacks="stairs", essential=is_listed
            )
    if routes.is_whole and (ground := [space for space in rooms if space.room.storey == 1]):
        cut_off = [space for space in ground if not routes.way_outside(space)]
        yield Finding("stair_exit", len(cut_off), 0, ", ".join(space.label for space in cut_off[:4]))
    upper_doors = [each for each in routes.openings if each.leads_out and each.spaces[0].room.storey > 1]
    if survey.plan.stairs is None and any(each.is_on_route for each in upper_doors):
        yield Finding("outer_stair", None, survey.rating.outer_stair_people, lacks="stairs", essential=True)


def _steps(stair: Stair, at: int, own: Space, survey: Survey) -> Iterator[Finding]:
    source = norms.OUTER_STAIR if stair.is_outer else None
    found = partial(Finding, subject=own.label, room=own.index, part=at)
    riser = max(stair.riser_mm, survey.block_heights.get(own.room.storey, 0) / (2 * stair.risers))
    tread = min([stair.tread_mm, *(run / max(stair.risers - 1, 1) for _, _, run in _flights(stair))])
    yield found("stair_tread", tread, norms.OUTER_TREAD_MM if stair.is_outer else norms.TREAD_MM, source=source)
    yield found("stair_riser", riser, norms.RISER_MM)
    slope = norms.OUTER_SLOPE if stair.is_outer else norms.STAIR_SLOPE
    yield found("stair_slope", riser / tread, slope, working=f"{riser:g} / {tread:g}", source=source)
    yield found("stair_flight", stair.risers, norms.RISERS_A_FLIGHT)
    if stair.risers < norms.LEAST_RISERS:
        yield found("short_flight", stair.risers, norms.LEAST_RISERS)


def _flights(stair: Stair) -> Iterator[tuple[Polygon, complex, float]]:
    """Each drawn flight with the direction and the length of its run. Its first edge is its lowest riser."""
    for corners in stair.flights_mm or ():
        shape, along = outline(corners, "stairs"), (complex(*corners[1]) - complex(*corners[0])) * 1j or 1j
        low, high = extent(shape, along)
        yield shape, along, high - low


def _width(stair: Stair) -> float:
    return min([stair.flight_width_mm, *(round(shape.area / run, 3) for shape, _, run in _flights(stair))])


def _in_room(stair: Stair, at: int, space: Space, survey: Survey) -> Iterator[Finding]:
    found, width = partial(Finding, subject=space.label, room=space.index, part=at), _width(stair)
    if space.shape:
        short, long = sides(space.shape)
        width, run = min(width, short / 2), (stair.risers - 1) * stair.tread_mm
        for flight, along, _ in _flights(stair):
            (start, end), (low, high) = extent(space.shape, along), extent(flight, along)
            yield found(
                "stair_landing", min(low - start, end - high) if space.shape.buffer(1).covers(flight) else 0, width
            )
        yield found("stair_landing", (long - run) / 2, width, working=f"({long:g} − {run:g}) / 2")
    yield found("stair_width", width, flight_width(survey))


def _stairwell(space: Space, survey: Survey) -> Iterator[Finding]:
    found = partial(Finding, subject=space.label, room=space.index)
    yield found("stair_headroom", survey.clear_height(space)[0], norms.HEADROOM_MM, lacks="height")
    glazing_m2 = survey.glazing_m2[space.room.key] if survey.plan.windows else None
    yield found("stair_glazing", glazing_m2, norms.STAIR_GLAZING_M2, lacks="windows")


def _outer(stair: Stair, own: Space, survey: Survey, routes: Routes) -> Iterator[Finding]:
    """It may serve the second storey, and only as a second exit."""
    found, storey = partial(Finding, subject=own.label, room=own.index), own.room.storey
    is_allowed = storey == 2 and (not routes.is_whole or any(not each.leads_out for each in routes.exits(storey)))
    yield found("outer_stair", max(survey.load_on[storey], 1), survey.rating.outer_stair_people if is_allowed else 0)
    yield found("stair_width", _width(stair), norms.OUTER_FLIGHT_MM, source=norms.OUTER_STAIR)
    flights = shapely.union_all([shape for shape, _, _ in _flights(stair)])
    windows = [each for each in survey.plan.windows or () if each.center_mm and not flights.is_empty]
    gaps = [flights.distance(Point(each.center_mm)) - each.width_mm / 2 for each in windows]
    yield found("outer_stair_window", min(gaps, default=None), norms.OUTER_STAIR_TO_WINDOW_MM, lacks="windows")
