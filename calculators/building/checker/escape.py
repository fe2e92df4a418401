"""Rules on corridors, and on how far people walk to an exit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import inf

import shapely
from shapely import Point, Polygon

from calculators.building import norms
from calculators.building.checker.exits import exits_needed, spacing
from calculators.building.checker.findings import Finding
from calculators.building.checker.living import least_side
from calculators.building.checker.routes import Opening, Routes
from calculators.building.checker.survey import Space, Survey, outline
from calculators.building.checker.widths import extent, narrowest, sides, widest
from calculators.building.norms import Rating
from specs.plan import RoomKind

_SHARED_WAY_MM = 3000
"""A door is in a dead end if its ways to any two exits run together for longer than crossing a corridor takes."""
_SEPARATE_EXITS = 12
"""How many of the nearest exits are looked at for a second, separate way."""


def findings(survey: Survey, routes: Routes) -> Iterator[Finding]:
    for space in (space for space in survey.spaces if space.kind.is_circulation):
        height, working = survey.clear_height(space)
        found = partial(Finding, subject=space.label, room=space.index)
        if space.kind is not RoomKind.STAIR:
            yield found("route_height", height, norms.ROUTE_HEIGHT_MM, working=working, lacks="height")
        if space.kind is RoomKind.CORRIDOR:
            yield from _corridor(space, routes.of_space[space], survey)
        elif space.kind is RoomKind.VESTIBULE and (width := _width(space)):
            yield found("corridor_clear_width", width, _route_width(space, survey))
    if not routes.is_whole:
        yield Finding("travel_distance", None, survey.rating.travel_m, lacks="doors")
        return
    trapped = [space for space in survey.spaces if space not in routes.escaping]
    yield from (Finding("way_out", 1, 0, space.label, room=space.index) for space in trapped)
    if not trapped:
        yield Finding("way_out", len(trapped), 0)
    for storey in survey.storeys:
        yield from _storey(storey, routes, survey)


def _width(space: Space) -> float | None:
    return narrowest(space.shape) if space.shape else least_side(space)


def _route_width(space: Space, survey: Survey) -> int:
    return norms.CROWDED_ROUTE_WIDTH_MM if survey.load_on[space.room.storey] > norms.CROWD else norms.ROUTE_WIDTH_MM


def _gap_beside(piece: Polygon, corridor: Polygon) -> float:
    """The corridor's width less what a piece of furniture takes of it, counted from the nearer wall."""
    gap = corridor.exterior.distance(piece)
    joined = corridor.difference(piece.union(shapely.shortest_line(piece, corridor.exterior).buffer(1)))
    parts = [part for part in shapely.get_parts(joined) if not part.is_empty]
    return narrowest(parts[0]) if len(parts) == 1 else gap


def _length_m(space: Space, width: float) -> float:
    """Along its middle, round any bends."""
    if not space.shape:
        return space.area_m2 * 1000 / width
    return max(sides(space.shape)[1], space.area_m2 * 1e6 / widest(space.shape)) / 1000


def _longest_stretch_m(space: Space, openings: Sequence[Opening], length_m: float) -> float:
    """Between two ways out of a straight corridor, or from one to its end. A bent one counts whole."""
    if not space.shape or length_m * 1000 > sides(space.shape)[1] + 1:
        return length_m
    first, second, third = (complex(*each) for each in shapely.oriented_envelope(space.shape).exterior.coords[:3])
    along = max(second - first, third - second, key=abs)
    ways_out = [each.door.center_mm for each in openings if each.is_on_route and each.door.center_mm]
    stops = [*extent(space.shape, along), *((complex(*each) * abs(along) / along).real for each in ways_out)]
    return max(end - start for start, end in pairwise(sorted(stops))) / 1000


def _corridor(space: Space, openings: Sequence[Opening], survey: Survey) -> Iterator[Finding]:
    width, found = _width(space), partial(Finding, subject=space.label, room=space.index)
    length_m = _length_m(space, width) if width else 0
    is_long = (
        length_m > norms.SHORT_CORRIDOR_M and _longest_stretch_m(space, openings, length_m) > norms.SHORT_CORRIDOR_M
    )
    yield found("corridor_width", width, norms.LONG_CORRIDOR_MM if is_long else norms.CORRIDOR_WIDTH_MM, lacks="sides")
    if width:
        yield found("corridor_length", length_m, norms.CORRIDOR_LENGTH_M)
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


def _storey(storey: int, routes: Routes, survey: Survey) -> Iterator[Finding]:
    exits, spaces, name = routes.exits(storey), survey.storeys[storey], survey.storey_name(storey)
    passed = [
        space
        for space in spaces
        if space.kind.is_circulation or (space.kind is not RoomKind.BEDROOM and len(routes.of_space[space]) > 1)
    ]
    if not all(space.shape for space in passed) or not all(
        opening.door.center_mm for space in spaces for opening in routes.of_space[space]
    ):
        yield Finding("travel_distance", None, survey.rating.travel_m, name, lacks="positions")
        return
    corridors = [space.shape for space in spaces if space.kind is RoomKind.CORRIDOR and space.shape]
    if exits_needed(storey, survey) > 1 and len(exits) > 1 and corridors:
        length_m = sides(shapely.convex_hull(shapely.union_all(corridors)))[1] / 1000
        yield spacing(exits, norms.EXIT_SPACING_SHARE, length_m, name)
    yield from _travel(spaces, exits, routes, survey.rating)


def _travel(spaces: Sequence[Space], exits: Sequence[Opening], routes: Routes, rating: Rating) -> Iterator[Finding]:
    """From each room's best door to the nearest exit."""
    away, in_dead_ends = {way_out: routes.distances(way_out) for way_out in exits}, Counter[Opening]()
    for space in spaces:
        doors = routes.of_space[space]
        if space.kind.is_circulation or any(
            door in away or (door.leads_out and space.room.storey == 1) for door in doors
        ):
            continue
        ways = [(far[door], door, way_out) for way_out, far in away.items() for door in doors if door in far]
        if not ways:
            continue
        ways.sort(key=lambda way: way[0])
        (near, door, nearest), found = ways[0], partial(Finding, subject=space.label, room=space.index)
        is_minor = norms.is_minor_room(space.kind, space.area_m2)
        travel_m = rating.minor_travel_m if is_minor else rating.travel_m
        yield found("travel_distance", near / 1000, travel_m)
        others = [(far, way_out) for far, through, way_out in ways[1:] if through is door][:_SEPARATE_EXITS]
        shared = min(((near + far - away[nearest].get(way_out, inf)) / 2 for far, way_out in others), default=near)
        if shared > _SHARED_WAY_MM and (door.adjoins_the_route or not others):
            in_dead_ends[nearest] += space.load
            yield found("dead_end", near / 1000, travel_m * norms.DEAD_END_SHARE)
    if in_dead_ends:
        yield Finding("dead_end_people", max(in_dead_ends.values()), norms.DEAD_END_PEOPLE)
