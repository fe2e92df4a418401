"""Rules on corridors, doors and exits."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import dist, inf

import shapely
from shapely import Point, Polygon

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.living import least_side
from calculators.building.checker.routes import Opening, Routes
from calculators.building.checker.structure import flight_width
from calculators.building.checker.survey import Space, Survey, outline
from calculators.building.checker.widths import narrowest, sides
from specs.plan import OUTSIDE, RoomKind

_SHARED_WAY_MM = 3000
"""A door is in a dead end if its ways to any two exits run together for longer than crossing a corridor takes."""
_SEPARATE_EXITS = 12
"""How many of the nearest exits are looked at for a second, separate way."""


def findings(survey: Survey) -> Iterator[Finding]:
    routes, plan = Routes(survey), survey.plan
    for vestibule in survey.of_kind(RoomKind.VESTIBULE):
        if width := narrowest(vestibule.shape) if vestibule.shape else least_side(vestibule):
            yield Finding(
                "corridor_clear_width", width, _route_width(vestibule, survey), vestibule.label, room=vestibule.index
            )
    for corridor in survey.of_kind(RoomKind.CORRIDOR):
        yield from _corridor(corridor, routes.of_space[corridor], survey)
    # A list of doors that has no exits, or only exits, is a part of the doors, and decides nothing about routes.
    if len({opening.leads_out for opening in routes.openings}) == 2 or all(
        routes.of_space[space] for space in survey.spaces
    ):
        trapped = [space for space in survey.spaces if space not in routes.escaping]
        yield from (Finding("way_out", 1, 0, space.label, room=space.index) for space in trapped)
        if not trapped:
            yield Finding("way_out", len(trapped), 0)
        for storey in survey.storeys:
            yield from _storey(storey, routes, survey)
    else:
        yield Finding("exit_count", None, None, lacks="doors", essential=plan.doors is not None)
        yield Finding("travel_distance", None, norms.TRAVEL_M, lacks="doors")
    yield from _doors(routes.openings, survey)


def _route_width(space: Space, survey: Survey) -> int:
    return norms.CROWDED_ROUTE_WIDTH_MM if survey.people_on[space.room.storey] > norms.CROWD else norms.ROUTE_WIDTH_MM


def _gap_beside(piece: Polygon, corridor: Polygon) -> float:
    """The corridor's width less what a piece of furniture takes of it, counted from the nearer wall."""
    gap = corridor.exterior.distance(piece)
    joined = corridor.difference(piece.union(shapely.shortest_line(piece, corridor.exterior).buffer(1)))
    parts = [part for part in shapely.get_parts(joined) if not part.is_empty]
    return narrowest(parts[0]) if len(parts) == 1 else gap


def _corridor(space: Space, openings: Sequence[Opening], survey: Survey) -> Iterator[Finding]:
    width = narrowest(space.shape) if space.shape else least_side(space)
    found = partial(Finding, subject=space.label, room=space.index)
    yield found("corridor_width", width, norms.CORRIDOR_WIDTH_MM, lacks="sides")
    limit = _route_width(space, survey)
    in_the_way = [
        outline(item.polygon_mm, "furniture")
        for item, _ in survey.furniture
        if item.room == space.room.key and item.polygon_mm
    ]
    if width and space.shape and in_the_way:
        gaps = [_gap_beside(piece, space.shape) for piece in in_the_way]
        yield found("corridor_clear_width", min(width, *gaps), limit)
    if width is None or not openings:
        yield found("corridor_clear_width", None, limit, lacks="sides" if width is None else "doors")
        return
    # Doors across the corridor swing along it, and take nothing from its width.
    side_doors = [
        opening
        for opening in openings
        if not opening.is_on_route or any(s.kind is RoomKind.STAIR for s in opening.spaces)
    ]
    certain = [opening for opening in side_doors if opening.door.opens_into == space.room.key]
    possible = certain + [opening for opening in side_doors if opening.door.opens_into is None]
    least_taken, most_taken = _taken(certain, space, when_unplaced=0.5), _taken(possible, space, when_unplaced=1)
    if width - most_taken < limit <= width - least_taken:
        yield found("corridor_clear_width", None, limit, lacks="swings")
    else:
        taken = most_taken if width - most_taken >= limit else least_taken
        yield found("corridor_clear_width", width - taken, limit, working=f"{width:g} − {taken:g}")


def _taken(openings: Sequence[Opening], space: Space, when_unplaced: float) -> float:
    """Half a leaf, or a whole one where doors face each other nearby."""
    leaf = max((opening.door.width_mm for opening in openings), default=0)
    centers = [Point(opening.door.center_mm) for opening in openings if opening.door.center_mm]
    if len(openings) > 1 and (not space.shape or len(centers) < len(openings)):
        return leaf * when_unplaced
    if len(openings) < 2 or not space.shape:
        return leaf / 2
    inner = space.shape.buffer(-1, join_style="mitre")
    ends = [[complex(*point) for point in shapely.shortest_line(center, inner).coords] for center in centers]
    facing = any(
        abs(a - c) < norms.OPPOSITE_DOORS_APART_MM and ((b - a) * (d - c).conjugate()).real < 0
        for (a, b), (c, d) in combinations(ends, 2)
    )
    return leaf if facing else leaf / 2


def _doors(openings: Sequence[Opening], survey: Survey) -> Iterator[Finding]:
    if not openings:
        yield Finding("door_width", None, norms.DOOR_WIDTH_MM, lacks="doors")
    flights = {stair.room: stair.flight_width_mm for stair in survey.plan.stairs or ()}
    inward = []
    for opening in openings:
        door, storey = opening.door, opening.spaces[0].room.storey
        space = min(
            opening.spaces,
            key=lambda space: (space.kind.is_circulation, space.kind is RoomKind.CORRIDOR, space.area_m2),
        )
        found = partial(Finding, subject=space.label, room=space.index, part=opening.index)
        if opening.is_on_route:
            people = survey.people if storey == 1 else survey.people_on[storey]
            limit: float = norms.CROWDED_EXIT_MM if people >= norms.CROWD else norms.DOOR_WIDTH_MM
            if opening.leads_out and space.room.key in flights:
                limit = max(limit, flight_width(survey))
            yield found("exit_width", door.width_mm, limit)
            if opening.leads_out and door.opens_into and people > norms.FREE_SWING_PEOPLE:
                inward.append(door.opens_into != OUTSIDE)
            elif door.opens_into and people > norms.FREE_SWING_PEOPLE and space.kind is not RoomKind.CORRIDOR:
                inward.append(survey.by_key[door.opens_into].kind is RoomKind.CORRIDOR)
        else:
            is_small = space.kind in (RoomKind.SANITARY, RoomKind.STORAGE) and space.area_m2 <= norms.SMALL_STORE_M2
            yield found("door_width", door.width_mm, norms.SMALL_ROOM_DOOR_MM if is_small else norms.DOOR_WIDTH_MM)
        if door.center_mm:
            gap = max(
                (other.shape.distance(Point(door.center_mm)) for other in opening.spaces if other.shape), default=0
            )
            if gap > norms.DOOR_TO_ROOM_MM:
                yield found("door_position", gap, norms.DOOR_TO_ROOM_MM)
    if inward:
        yield Finding("exit_swing", sum(inward), 0)


def _storey(storey: int, routes: Routes, survey: Survey) -> Iterator[Finding]:
    exits, spaces, name = routes.exits(storey), survey.storeys[storey], survey.storey_name(storey)
    needed = 1 if storey == 1 and survey.people <= norms.ONE_EXIT_PEOPLE else 2
    yield Finding("exit_count", len(exits), needed, name)
    passed = [
        space
        for space in spaces
        if space.kind.is_circulation or (space.kind is not RoomKind.BEDROOM and len(routes.of_space[space]) > 1)
    ]
    if not all(space.shape for space in passed) or not all(
        opening.door.center_mm for space in spaces for opening in routes.of_space[space]
    ):
        yield Finding("travel_distance", None, norms.TRAVEL_M, name, lacks="positions")
        return
    corridors = [space.shape for space in spaces if space.kind is RoomKind.CORRIDOR and space.shape]
    if needed > 1 and len(exits) > 1 and corridors:
        length_m = sides(shapely.convex_hull(shapely.union_all(corridors)))[1] / 1000
        apart_m = (
            max(dist(one.door.center_mm or (), other.door.center_mm or ()) for one, other in combinations(exits, 2))
            / 1000
        )
        yield Finding(
            "exit_spacing",
            apart_m,
            norms.EXIT_SPACING_SHARE * length_m,
            name,
            f"l ≥ {norms.EXIT_SPACING_SHARE} × {length_m:.1f}: l",
        )
    yield from _travel(spaces, exits, routes)


def _travel(spaces: Sequence[Space], exits: Sequence[Opening], routes: Routes) -> Iterator[Finding]:
    """From each room's best door to the nearest exit."""
    away = {way_out: routes.distances(way_out) for way_out in exits}
    for space in spaces:
        if space.kind.is_circulation or any(opening.leads_out for opening in routes.of_space[space]):
            continue
        ways = sorted(
            (
                (far[door], door, way_out)
                for way_out, far in away.items()
                for door in routes.of_space[space]
                if door in far
            ),
            key=lambda way: way[0],
        )
        if not ways:
            continue
        near, door, nearest = ways[0]
        yield Finding("travel_distance", near / 1000, norms.TRAVEL_M, space.label, room=space.index)
        others = [(far, way_out) for far, through, way_out in ways[1:] if through is door][:_SEPARATE_EXITS]
        shared = min(((near + far - away[nearest].get(way_out, inf)) / 2 for far, way_out in others), default=near)
        if shared > _SHARED_WAY_MM:
            yield Finding("dead_end", near / 1000, norms.DEAD_END_M, space.label, room=space.index)
