"""The ways out of a storey: which doors are exits, what can reach them, and how far they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from math import dist, inf
from typing import TypeVar, cast

import networkx as nx
import shapely
from shapely import LineString, Point, Polygon

from calculators.building.checker.survey import Space, Survey
from specs.plan import OUTSIDE, Door, RoomKind

Place = tuple[float, ...]
_Node = TypeVar("_Node")
_Shortest = tuple[dict[_Node, float], dict[_Node, list[_Node]]]
"""How far each node is, and the way to it."""


@dataclass(frozen=True, eq=False)
class Opening:
    """A door with its rooms: one for a door to the outside."""

    index: int
    door: Door
    spaces: tuple[Space, ...]

    @property
    def leads_out(self) -> bool:
        return len(self.spaces) == 1

    @cached_property
    def adjoins_the_route(self) -> bool:
        return self.leads_out or any(space.kind.is_circulation for space in self.spaces)

    @cached_property
    def is_on_route(self) -> bool:
        return all(space.kind.is_circulation for space in self.spaces)


class Routes:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._stairs = survey, survey.of_kind(RoomKind.STAIR)
        self.openings = [
            Opening(index, door, tuple(survey.by_key[end] for end in door.between if end != OUTSIDE))
            for index, door in enumerate(survey.plan.doors or ())
        ]
        self.blind = [opening for opening in self.openings if opening.leads_out and not self._reaches_outside(opening)]
        """Doors said to lead outside that stand in no outer wall."""
        self.of_space: dict[Space, list[Opening]] = defaultdict(list)
        for opening in self.openings:
            for space in opening.spaces:
                self.of_space[space].append(opening)
        self._ways: dict[Opening, dict[Opening, list[Opening]]] = {}

    def _reaches_outside(self, opening: Opening) -> bool:
        space, center = opening.spaces[0], opening.door.center_mm
        return not (center and space.shape) or self._survey.is_in_outer_wall(space, center)

    @cached_property
    def is_whole(self) -> bool:
        """A list of doors that has no exits, or only exits, is a part of the doors, and decides nothing of routes."""
        has_both = len({opening.leads_out for opening in self.openings}) == 2
        return has_both or all(self.of_space[space] for space in self._survey.spaces)

    def ways_out_of(self, room: Space) -> list[Opening]:
        """A room's doors to the outside or the common route; with none, all of its doors."""
        own = self.of_space[room]
        return [each for each in own if each.adjoins_the_route and each not in self.blind] or own

    @cached_property
    def escaping(self) -> set[Space]:
        """Rooms with a way out. That of a bedroom may not lead through another bedroom."""
        free = self._reached(through_bedrooms=False)
        return free | {
            space
            for space in self._reached(through_bedrooms=True)
            if space.kind is RoomKind.SANITARY or space.kind is RoomKind.STORAGE
        }

    def _reached(self, *, through_bedrooms: bool) -> set[Space]:
        waiting = [opening.spaces[0] for opening in self.openings if opening.leads_out and opening not in self.blind]
        if (lowest := min(self._survey.storeys)) > 1:  # An upper storey by itself: its stairs are taken to lead down.
            waiting += [space for space in self._survey.storeys[lowest] if space.kind is RoomKind.STAIR]
        reached = set(waiting)
        while waiting:
            space = waiting.pop()
            if space.kind is RoomKind.BEDROOM and not through_bedrooms:
                continue
            beyond = {other for opening in self.of_space[space] for other in opening.spaces} | set(
                self.stairs_above(space)
            )
            waiting += beyond - reached
            reached |= beyond
        return reached

    def stairs_above(self, space: Space) -> Iterator[Space]:
        for other in self._stairs if space.kind is RoomKind.STAIR else ():
            if other.room.storey == space.room.storey + 1 and (
                not (space.shape and other.shape) or space.shape.intersects(other.shape)
            ):
                yield other

    def exits(self, storey: int) -> list[Opening]:
        """Doors to the outside from the common route, and above the ground one door into each stair that leads out."""
        here = [opening for opening in self.openings if opening.spaces[0].room.storey == storey]
        has_route = any(space.kind.is_circulation for space in self._survey.storeys[storey])
        outer = [opening for opening in here if opening.leads_out and opening not in self.blind]
        if storey > 1 and self._survey.plan.stairs is not None:  # With no stair behind it, a door is a balcony's.
            with_stair = {stair.room for stair in self._survey.plan.stairs if stair.is_outer}
            outer = [opening for opening in outer if opening.spaces[0].room.key in with_stair]
        exits = [opening for opening in outer if not has_route or self._is_shared(opening.spaces[0])]
        if storey > 1:
            stairs = {
                space: opening
                for opening in here
                if not opening.leads_out
                for space in opening.spaces
                if space.kind is RoomKind.STAIR
            }
            exits += [opening for stair, opening in stairs.items() if self._leads_down(stair)]
        return exits

    def way_outside(self, stair: Space) -> list[Opening]:
        """The doors from a stair's ground storey to the outside, directly or through vestibules only."""
        waiting, seen = [(stair, list[Opening]())], {stair}
        for space, doors in waiting:
            for opening in self.of_space[space]:
                if opening.leads_out and opening not in self.blind:
                    return [*doors, opening]
                onward = [other for other in opening.spaces if other.kind is RoomKind.VESTIBULE and other not in seen]
                waiting += [(other, [*doors, opening]) for other in onward]
                seen.update(onward)
        return []

    @cached_property
    def from_stairs(self) -> set[Opening]:
        stairs = [space for space in self._survey.storeys.get(1, ()) if space.kind is RoomKind.STAIR]
        return {opening for stair in stairs for opening in self.way_outside(stair)}

    def narrowest_mm(self, way_out: Opening) -> float:
        """An exit's door, or the flights behind it if they are narrower."""
        rooms = {space.room.key for space in way_out.spaces if space.kind is RoomKind.STAIR or way_out.leads_out}
        flights = [
            stair.flight_width_mm
            for stair in self._survey.plan.stairs or ()
            for own in [self._survey.by_key[stair.room]]
            if not rooms.isdisjoint(space.room.key for space in (own, *self.stairs_above(own)))
        ]
        return min([way_out.door.width_mm, *flights])

    def _is_shared(self, space: Space) -> bool:
        """The way out for all leads through the common route or a hall, not through a bedroom, store or kitchen."""
        is_hall = space.kind.is_circulation or space.kind in (RoomKind.LOUNGE, RoomKind.DINING)
        return space.kind is RoomKind.CORRIDOR or (
            is_hall and any(not other.leads_out for other in self.of_space[space])
        )

    def _leads_down(self, stair: Space) -> bool:
        below = self._survey.storeys.get(stair.room.storey - 1, ())
        return not below or any(stair in self.stairs_above(space) for space in below if space in self.escaping)

    def distances(self, start: Opening) -> dict[Opening, float]:
        """Walking distances in mm from an exit to the other doors, never through a bedroom. All must be placed."""
        lengths, self._ways[start] = cast(_Shortest[Opening], nx.single_source_dijkstra(self._walkways, start))
        return lengths

    @cached_property
    def _walkways(self) -> "nx.DiGraph[Opening]":
        """From each door that one may walk on from, to the other doors of its rooms."""
        graph: nx.DiGraph[Opening] = nx.DiGraph()
        graph.add_nodes_from(self.openings)
        for space, doors in self.of_space.items():
            if not self._is_passable(space):
                continue
            floor = _Floor(space, doors)
            for one in filter(self._leads_on, doors):
                for other in doors:
                    if (far := floor.between(one, other)) < graph.get_edge_data(one, other, {"weight": inf})["weight"]:
                        graph.add_edge(one, other, weight=far, floor=floor)
        return graph

    def _is_passable(self, space: Space) -> bool:
        return space.kind is not RoomKind.BEDROOM and len(self.of_space[space]) > 1

    def _leads_on(self, door: Opening) -> bool:
        """No walk goes on from a dead end's door, so a corridor of many rooms costs no more than its doors."""
        return any(space.kind is RoomKind.STAIR for space in door.spaces) or all(map(self._is_passable, door.spaces))

    def walk(self, door: Opening, start: Opening) -> list[Place]:
        """The points of the way from a door back to an exit whose `distances` have been taken."""
        points: list[Place] = [door.door.center_mm or ()]
        for later, earlier in pairwise(reversed(self._ways[start][door])):
            points += [*self._walkways[earlier][later]["floor"].bends(earlier, later), earlier.door.center_mm or ()]
        return points


class _Floor:
    """Shortest walks between the doors of one room, round its projecting corners."""

    def __init__(self, space: Space, openings: Sequence[Opening]) -> None:
        assert space.shape
        self._centers: dict[Opening, Place] = {opening: opening.door.center_mm or () for opening in openings}
        self._is_convex = space.shape.convex_hull.area - space.shape.area < 1
        self._shape: Polygon = space.shape
        self._walks: dict[Opening, _Shortest[Place]] = {}
        if not self._is_convex:
            self._roomy = space.shape.buffer(1, join_style="mitre")
            shapely.prepare(self._roomy)
            self._corners = [corner for corner in space.shape.exterior.coords[:-1] if _projects(space.shape, corner)]
            self._sight_lines: nx.Graph[Place] = nx.Graph()
            self._sight_lines.add_weighted_edges_from(
                (one, other, dist(one, other))
                for one, other in combinations(self._corners, 2)
                if self._sees(one, other)
            )

    def _sees(self, one: Place, other: Place) -> bool:
        return bool(self._roomy.covers(LineString([one, other])))

    def _threshold(self, opening: Opening) -> Place:
        return tuple(shapely.shortest_line(self._shape, Point(self._centers[opening])).coords[0])

    def between(self, one: Opening, other: Opening) -> float:
        return self._shortest(one, other)[0]

    def bends(self, one: Opening, other: Opening) -> list[Place]:
        """From the other door back to the one."""
        corner = self._shortest(one, other)[1]
        return self._to_corners(one)[1][corner][:0:-1] if corner else []

    def _shortest(self, one: Opening, other: Opening) -> tuple[float, Place]:
        """The length, and the last corner on the way if there is one."""
        if self._is_convex or self._sees(self._threshold(one), end := self._threshold(other)):
            return dist(self._centers[one], self._centers[other]), ()
        reached = self._to_corners(one)[0]
        walks = sorted((far + dist(corner, self._centers[other]), corner) for corner, far in reached.items() if corner)
        return next(((far, corner) for far, corner in walks if self._sees(corner, end)), (inf, ()))

    def _to_corners(self, opening: Opening) -> _Shortest[Place]:
        """From a door, which stands in the graph as the empty place."""
        if opening not in self._walks:
            start, center, graph = self._threshold(opening), self._centers[opening], self._sight_lines
            graph.add_node(())
            graph.add_weighted_edges_from(
                ((), corner, dist(center, corner)) for corner in self._corners if self._sees(start, corner)
            )
            self._walks[opening] = cast(_Shortest[Place], nx.single_source_dijkstra(graph, ()))
            graph.remove_node(())
        return self._walks[opening]


def _projects(shape: Polygon, corner: Place) -> bool:
    """More than half of the ground round a projecting corner is floor."""
    around = Point(corner).buffer(1)
    return bool(around.intersection(shape).area > 0.501 * around.area)
