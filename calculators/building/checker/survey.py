"""A plan as shapes: its rooms' outlines and areas, and what belongs to each room."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose

import shapely
from shapely import Point, Polygon

from calculators.building import norms
from calculators.building.norms import Rating
from specs.errors import InvalidInput, NeedsInput
from specs.places import field_place
from specs.plan import AuditRequest, Room, RoomKind
from specs.vocabulary import Words
from specs.wording import cited, figure, say

_AREA_AGREEMENT = 0.01
_BEYOND_WALL_MM = 400
_LEAST_AREA_MM2 = 10_000
_KINDS = {
    **dict.fromkeys(("bed", "single bed"), ("bed", 1)),
    **dict.fromkeys(("bunk", "bunk bed", "double bed"), ("bed", 2)),
    **dict.fromkeys(("toilet", "wc"), ("toilet", 1)),
    **dict.fromkeys(("basin", "washbasin"), ("basin", 1)),
    "shower": ("shower", 1),
}
"""What a kind of furniture counts as, and how many times."""


@dataclass(frozen=True, eq=False)
class Space:
    """`residents` is a bedroom's head count or its beds, whichever is more; None with neither; 0 in other rooms.

    `load` is how many people must be able to leave it.
    """

    index: int
    room: Room
    label: str
    shape: Polygon | None
    area_m2: float
    residents: int | None
    load: int

    @property
    def kind(self) -> RoomKind:
        return self.room.kind


def outline(points: Sequence[Sequence[float]], field: str) -> Polygon:
    shape = Polygon(points)
    if not shape.is_valid or not shape.area:
        raise InvalidInput(
            f"`{field}` crosses itself or has no area. List the corners in their order round it.",
            field,
            text=say("plan.crossed", place=field_place(field)),
        )
    if shape.area < _LEAST_AREA_MM2:
        raise NeedsInput(
            f"`{field}` encloses only {shape.area:g} mm². If it is in metres, give it in millimetres.",
            field,
            text=say("plan.tiny", place=field_place(field), area=figure(shape.area, "g")),
        )
    return shape


class Survey:
    def __init__(self, plan: AuditRequest) -> None:
        self.plan = plan
        self.words, self.type = Words("building", plan.lang), plan.type or "dormitory"
        self.furniture = [
            (item, _KINDS.get(item.kind.casefold().replace("_", " "), (item.kind, 1))) for item in plan.furniture or ()
        ]
        self.beds: Counter[str] = Counter()
        for item, (kind, count) in self.furniture:
            self.beds[item.room] += count * (kind == "bed")
        self.has_beds = any(self.beds.values())
        self.spaces = [self._space(index, room) for index, room in enumerate(plan.rooms)]
        self.by_key = {space.room.key: space for space in self.spaces}
        self.storeys: dict[int, list[Space]] = defaultdict(list)
        for space in sorted(self.spaces, key=lambda space: space.room.storey):
            self.storeys[space.room.storey].append(space)
        self.people = sum(space.residents or 0 for space in self.spaces)
        self.load_on = {storey: sum(space.load for space in spaces) for storey, spaces in self.storeys.items()}
        self.load = sum(self.load_on.values())
        self.rating = Rating(plan.fire_degree or norms.USUAL_DEGREE, plan.fire_class or norms.USUAL_CLASS)

    def _space(self, index: int, room: Room) -> Space:
        shape = outline(room.polygon_mm, f"rooms[{index}].polygon_mm") if room.polygon_mm else None
        areas = [shape.area / 1e6] if shape else []
        areas += [room.length_mm * room.width_mm / 1e6] if room.length_mm and room.width_mm else []
        areas += [room.area_m2] if room.area_m2 else []
        if not isclose(min(areas), max(areas), rel_tol=_AREA_AGREEMENT):
            raise NeedsInput(
                say(
                    "plan.sizes_differ",
                    name=cited(room.name, 200),
                    least=figure(min(areas), ".2f"),
                    most=figure(max(areas), ".2f"),
                ),
                f"rooms[{index}]",
            )
        stated = room.occupants if room.occupants is not None else self.plan.per_room
        residents = None if stated is None and not self.beds[room.key] else max(stated or 0, self.beds[room.key])
        if room.kind is not RoomKind.BEDROOM:
            residents = 0
        label = f"{room.name} {room.id}" if room.id and room.id not in room.name else room.name
        label = label if label[:1].isalpha() else self.words("room", name=label)
        load = norms.evacuation_load(self.type, room.kind, residents or room.occupants or 0, areas[0])
        return Space(index, room, label, shape, areas[0], residents, load)

    def clear_height(self, space: Space) -> tuple[float | None, str]:
        """With its working, where it follows from the blocks."""
        stated, block_mm = space.room.height_mm, self.block_heights.get(space.room.storey)
        if not block_mm or (stated and stated < block_mm):
            return stated, ""
        return block_mm - norms.FLOOR_AND_ROOF_MM, f"{block_mm:g} − {norms.FLOOR_AND_ROOF_MM}"

    @cached_property
    def block_heights(self) -> dict[int, float]:
        """The lowest block of each storey."""
        blocks = sorted(self.plan.modules or (), key=lambda block: -(block.height_mm or 0))
        return {block.storey: block.height_mm for block in blocks if block.height_mm}

    @cached_property
    def glazing_m2(self) -> dict[str, float]:
        """By room. A placed window must be in its own room's wall, with no other room behind it."""
        found: dict[str, float] = defaultdict(float)
        for window in self.plan.windows or ():
            space, center = self.by_key[window.room], window.center_mm
            if not (center and space.shape) or (
                self.is_in_outer_wall(space, center) and window.width_mm <= space.shape.length / 2
            ):
                found[window.room] += window.width_mm * window.height_mm / 1e6
        return found

    def of_kind(self, kind: RoomKind) -> list[Space]:
        return [space for space in self.spaces if space.kind is kind]

    def is_in_outer_wall(self, space: Space, center: Sequence[float]) -> bool:
        """Whether an opening lies in a room's wall and has no other room on its far side."""
        assert space.shape
        (x, y), _ = shapely.shortest_line(space.shape.exterior, Point(center)).coords
        outward = complex(*center) - complex(x, y)
        if abs(outward) > norms.DOOR_TO_ROOM_MM:
            return False
        if abs(outward) < 1 or space.shape.contains(Point(center)):  # Given on the inner face, or inside.
            across = Point(center).buffer(_BEYOND_WALL_MM, quad_segs=1)
            return not any(other is not space for other in self.rooms_at(space.room.storey, across))
        beyond = complex(*center) + outward / abs(outward) * _BEYOND_WALL_MM
        return not self.rooms_at(space.room.storey, Point(beyond.real, beyond.imag))

    def rooms_at(self, storey: int, shape: shapely.Geometry) -> list[Space]:
        if storey not in self._trees:
            return []
        drawn, tree = self._trees[storey]
        return [drawn[at] for at in sorted(tree.query(shape, predicate="intersects"))]

    @cached_property
    def _trees(self) -> dict[int, tuple[list[Space], shapely.STRtree]]:
        drawn = {storey: [space for space in spaces if space.shape] for storey, spaces in self.storeys.items()}
        return {
            storey: (spaces, shapely.STRtree([space.shape for space in spaces])) for storey, spaces in drawn.items()
        }

    def storey_name(self, storey: int) -> str:
        return self.words("storey", n=storey) if len(self.storeys) > 1 else ""

    @cached_property
    def is_placed(self) -> bool:
        """Whether the rooms are known to share one system of coordinates, as blocks or placed doors show."""
        return bool(self.plan.modules) or any(door.center_mm for door in self.plan.doors or ())

    @cached_property
    def overlaps(self) -> list[tuple[Space, Space, float]]:
        """Pairs of rooms on one storey that cover the same floor, with that area in m². One pair for each room."""
        found = []
        for spaces, tree in self._trees.values():
            for at, space in enumerate(spaces):
                for other in (spaces[near] for near in sorted(tree.query(space.shape)) if near > at):
                    if (shared := shapely.intersection(space.shape, other.shape).area) >= _LEAST_AREA_MM2:
                        found.append((space, other, shared / 1e6))
                        break
        return found

    @cached_property
    def shells(self) -> dict[int, shapely.Geometry]:
        """Each storey's blocks as one shape, with their joints closed."""
        blocks = defaultdict(list)
        for at, block in enumerate(self.plan.modules or ()):
            blocks[block.storey].append(outline(block.polygon_mm, f"modules[{at}].polygon_mm"))
        return {storey: closed(shapes) for storey, shapes in blocks.items()}


def closed(blocks: Sequence[Polygon]) -> shapely.Geometry:
    grown = shapely.buffer(blocks, norms.HALF_JOINT_MM, join_style="mitre")
    return shapely.union_all(grown).buffer(-norms.HALF_JOINT_MM, join_style="mitre").simplify(0.01)
