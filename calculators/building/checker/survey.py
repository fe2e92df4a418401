"""A plan as shapes: its rooms' outlines and areas, and what belongs to each room."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose

import shapely
from shapely import Polygon

from specs.errors import InvalidInput, NeedsInput
from specs.plan import AuditRequest, Room, RoomKind
from specs.vocabulary import Words

_AREA_AGREEMENT = 0.01
_LEAST_AREA_MM2 = 10_000


@dataclass(frozen=True, eq=False)
class Space:
    """`residents` is None for a bedroom with no head count, and 0 for any other room."""

    index: int
    room: Room
    label: str
    shape: Polygon | None
    area_m2: float
    residents: int | None

    @property
    def kind(self) -> RoomKind:
        return self.room.kind


def outline(points: Sequence[Sequence[float]], field: str) -> Polygon:
    shape = Polygon(points)
    if not shape.is_valid or not shape.area:
        raise InvalidInput(f"`{field}` crosses itself or has no area. List the corners in their order round it.", field)
    if shape.area < _LEAST_AREA_MM2:
        raise NeedsInput(
            f"`{field}` encloses only {shape.area:g} mm². If it is in metres, give it in millimetres.", field
        )
    return shape


class Survey:
    def __init__(self, plan: AuditRequest) -> None:
        self.plan = plan
        self.words = Words("building", plan.lang)
        self.spaces = [self._space(index, room) for index, room in enumerate(plan.rooms)]
        self.by_key = {space.room.key: space for space in self.spaces}
        self.storeys: dict[int, list[Space]] = defaultdict(list)
        for space in sorted(self.spaces, key=lambda space: space.room.storey):
            self.storeys[space.room.storey].append(space)
        self.people = sum(space.residents or 0 for space in self.spaces)
        self.people_on = {
            storey: sum(space.residents or 0 for space in spaces) for storey, spaces in self.storeys.items()
        }

    def _space(self, index: int, room: Room) -> Space:
        shape = outline(room.polygon_mm, f"rooms[{index}].polygon_mm") if room.polygon_mm else None
        areas = [shape.area / 1e6] if shape else []
        areas += [room.length_mm * room.width_mm / 1e6] if room.length_mm and room.width_mm else []
        areas += [room.area_m2] if room.area_m2 else []
        if not isclose(min(areas), max(areas), rel_tol=_AREA_AGREEMENT):
            raise NeedsInput(
                f"The sizes of the room {room.name!r} disagree: {min(areas):.2f} m² and {max(areas):.2f} m². "
                "Give the one that is right.",
                f"rooms[{index}]",
            )
        residents = (
            (self.plan.per_room if room.occupants is None else room.occupants) if room.kind is RoomKind.BEDROOM else 0
        )
        label = f"{room.name} {room.id}" if room.id and room.id not in room.name else room.name
        return Space(
            index, room, label if label[:1].isalpha() else self.words("room", name=label), shape, areas[0], residents
        )

    def of_kind(self, kind: RoomKind) -> list[Space]:
        return [space for space in self.spaces if space.kind is kind]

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
        for spaces in self.storeys.values():
            drawn = [(space, space.shape) for space in spaces if space.shape]
            tree = shapely.STRtree([shape for _, shape in drawn])
            for at, (space, shape) in enumerate(drawn):
                for other, other_shape in (drawn[near] for near in sorted(tree.query(shape)) if near > at):
                    if (shared := shape.intersection(other_shape).area) >= _LEAST_AREA_MM2:
                        found.append((space, other, shared / 1e6))
                        break
        return found

    @cached_property
    def shells(self) -> dict[int, shapely.Geometry]:
        """Each storey's blocks as one shape."""
        blocks = defaultdict(list)
        for at, block in enumerate(self.plan.modules or ()):
            blocks[block.storey].append(outline(block.polygon_mm, f"modules[{at}].polygon_mm"))
        return {storey: shapely.union_all(shapes) for storey, shapes in blocks.items()}
