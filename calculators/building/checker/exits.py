"""Rules on doors and exits: their number, width and swing, their vestibules and porches."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import dist

import shapely
from shapely import Point

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.routes import Opening, Routes
from calculators.building.checker.stairs import flight_width
from calculators.building.checker.survey import Space, Survey, outline
from calculators.building.checker.widths import extent, sides
from specs.plan import OUTSIDE, RoomKind


def findings(survey: Survey, routes: Routes) -> Iterator[Finding]:
    if not routes.openings:
        yield Finding("door_width", None, norms.DOOR_WIDTH_MM, lacks="doors")
    for opening in routes.openings:
        yield from _door(opening, survey, routes)
    if swings := [each for opening in routes.openings if (each := _opens_inward(opening, survey, routes)) is not None]:
        yield Finding("exit_swing", sum(swings), 0)
    if not routes.is_whole:
        is_crowded = any(space.load >= norms.CROWD for space in survey.spaces)
        yield Finding("exit_count", None, None, lacks="doors", essential=is_crowded or survey.plan.doors is not None)
        return
    for storey in survey.storeys:
        yield from _storey(storey, survey, routes)
    for space in survey.spaces:
        yield from () if space.kind.is_circulation else _room(space, routes.ways_out_of(space), survey)
    for opening in (each for each in routes.exits(1) if each.leads_out) if 1 in survey.storeys else ():
        yield _vestibule(opening)
        yield _porch(opening, survey)


def exits_needed(storey: int, survey: Survey) -> int:
    """All who are upstairs leave through the ground storey."""
    people = survey.load if storey == 1 else survey.load_on[storey]
    is_small = sum(space.area_m2 for space in survey.storeys[storey]) <= norms.ONE_EXIT_M2
    if (
        people <= norms.ONE_EXIT_PEOPLE
        and is_small
        and storey <= norms.ONE_EXIT_STOREYS
        and survey.rating.degree != "V"
    ):
        return 1
    return 2 if survey.load_on[storey] <= norms.TWO_EXIT_PEOPLE else 3


def spacing(exits: Sequence[Opening], share: float, length_m: float, subject: str) -> Finding:
    centers = [each.door.center_mm or () for each in exits]
    apart_m = max(dist(*pair) for pair in combinations(centers, 2)) / 1000
    return Finding("exit_spacing", apart_m, share * length_m, subject, f"l ≥ {share} × {length_m:.1f}: l")


def _served(opening: Opening) -> Space:
    """The room whose door it is."""
    return min(
        opening.spaces, key=lambda space: (space.kind.is_circulation, space.kind is RoomKind.CORRIDOR, space.area_m2)
    )


def _passing(opening: Opening, survey: Survey, routes: Routes) -> int:
    """How many people may have to leave through a door."""
    if opening.is_on_route:
        storey = opening.spaces[0].room.storey
        return survey.load if storey == 1 else survey.load_on[storey]
    return max(
        (space.load for space in opening.spaces if space.load and opening in routes.ways_out_of(space)), default=0
    )


def _door(opening: Opening, survey: Survey, routes: Routes) -> Iterator[Finding]:
    door, space, people = opening.door, _served(opening), _passing(opening, survey, routes)
    found = partial(Finding, subject=space.label, room=space.index, part=opening.index)
    if opening.is_on_route or people >= norms.CROWD:
        limit = norms.CROWDED_EXIT_MM if people >= norms.CROWD else norms.DOOR_WIDTH_MM
        if space.room.storey == 1 and opening in routes.from_stairs:
            limit = max(limit, flight_width(survey))
        yield found("exit_width", door.width_mm, limit)
    else:
        is_minor = norms.is_minor_room(space.kind, space.area_m2)
        yield found("door_width", door.width_mm, norms.SMALL_ROOM_DOOR_MM if is_minor else norms.DOOR_WIDTH_MM)
    if door.height_mm:
        yield found("door_height", door.height_mm, norms.DOOR_HEIGHT_MM)
    if door.center_mm:
        gap = max((other.shape.distance(Point(door.center_mm)) for other in opening.spaces if other.shape), default=0)
        if gap > norms.DOOR_TO_ROOM_MM:
            yield found("door_position", gap, norms.DOOR_TO_ROOM_MM)


def _opens_inward(opening: Opening, survey: Survey, routes: Routes) -> bool | None:
    """None where the door may swing either way."""
    into = opening.door.opens_into
    if not into or _passing(opening, survey, routes) <= norms.FREE_SWING_PEOPLE:
        return None
    if opening.leads_out:
        return into != OUTSIDE
    if not opening.is_on_route:
        return survey.by_key[into].load > norms.FREE_SWING_PEOPLE and opening in routes.ways_out_of(survey.by_key[into])
    if _served(opening).kind is RoomKind.CORRIDOR:
        return None
    behind = next(space for space in opening.spaces if space.room.key != into)
    is_to_corridor = survey.by_key[into].kind is RoomKind.CORRIDOR
    return is_to_corridor and not (behind.kind is RoomKind.STAIR and behind.room.storey == 1)


def _storey(storey: int, survey: Survey, routes: Routes) -> Iterator[Finding]:
    exits, name, needed = routes.exits(storey), survey.storey_name(storey), exits_needed(storey, survey)
    yield Finding("exit_count", len(exits), needed, name)
    people = max(survey.load_on.values()) if storey == 1 else survey.load_on[storey]
    if len(exits) >= needed and people >= norms.CROWD:
        yield _capacity([routes.narrowest_mm(each) for each in exits], people, survey, name)


def _capacity(widths_mm: Sequence[float], people: int, survey: Survey, subject: str) -> Finding:
    """The exits must be enough with the widest of them lost."""
    return Finding(
        "exit_capacity", people, int(sum(sorted(widths_mm)[:-1]) * survey.rating.people_a_metre / 1000), subject
    )


def _room(space: Space, doors: Sequence[Opening], survey: Survey) -> Iterator[Finding]:
    centers = [each.door.center_mm for each in doors if each.door.center_mm]
    is_placed = bool(space.shape and doors) and len(centers) == len(doors)
    corners = space.room.polygon_mm or ()
    is_deep = (
        is_placed and len(doors) == 1 and max(dist(centers[0], each) for each in corners) > norms.ONE_DOOR_WALK_M * 1000
    )
    if space.load < norms.CROWD and not is_deep:
        return
    yield Finding("exit_count", len(doors), 2, space.label, room=space.index)
    if len(doors) > 1:
        yield _capacity([each.door.width_mm for each in doors], space.load, survey, space.label)
    if len(doors) > 1 and is_placed:
        diagonal_m = max(dist(*pair) for pair in combinations(corners, 2)) / 1000
        yield spacing(doors, norms.ROOM_EXIT_SPACING_SHARE, diagonal_m, space.label)


def _vestibule(opening: Opening) -> Finding:
    """The side with the least to spare."""
    space, door = opening.spaces[0], opening.door
    found = partial(Finding, "vestibule", subject=space.label, room=space.index)
    if space.kind is not RoomKind.VESTIBULE:
        return found(None, None, lacks="air_curtain")
    width = door.width_mm + norms.VESTIBULE_MARGIN_MM
    if not (space.shape and door.center_mm) or space.shape.intersects(Point(door.center_mm)):
        return found(None, width, lacks="positions")
    inner, outer = (complex(*point) for point in shapely.shortest_line(space.shape, Point(door.center_mm)).coords)
    spans = [extent(space.shape, (outer - inner) * turn) for turn in (1j, 1)]
    pairs = zip([high - low for low, high in spans], (width, max(width, norms.VESTIBULE_DEPTH_MM)), strict=True)
    return found(*min(pairs, key=lambda pair: pair[0] - pair[1]))


def _porch(opening: Opening, survey: Survey) -> Finding:
    space, door, porches = opening.spaces[0], opening.door, survey.plan.porches
    found = partial(Finding, "porch", limit=norms.PORCH_LEAVES * door.width_mm, subject=space.label, room=space.index)
    if porches is None:
        return found(None, lacks="porches")
    shapes = [outline(each.polygon_mm, "porches") for each in porches if each.room == space.room.key]
    near = [
        each for each in shapes if not door.center_mm or each.distance(Point(door.center_mm)) <= norms.DOOR_TO_ROOM_MM
    ]
    return found(max((sides(each)[0] for each in near), default=0))
