"""Turns a model's spaces into the rooms of a plan, and says how."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median, median_low
from typing import Any

import shapely

from calculators.building.reading.ifc.fillings import Placed
from calculators.building.reading.ifc.records import Floor, Space
from calculators.building.reading.labels import Label, kind_of, notes_on, read_label, room_of
from specs.contract import Lang
from specs.errors import NeedsInput
from specs.files import Trace
from specs.plan import MAX_CORNERS, OUTSIDE, RoomKind
from specs.units import Unit
from specs.vocabulary import Words
from specs.wording import figure, say

_WORD = re.compile(r"[^\W\d_]{2}")
_LEAST_STOREY_MM = 1500
_LIKELY_ROOM_M2 = (0.5, 5000)
_SLIT_MM = 0.1
_LEAST_OVERLAP_MM2 = 100_000
_LONGEST_ID, _LONGEST_NAME, _MOST_NAMES = 40, 120, 8


class Rooms:
    def __init__(self, spaces: Sequence[Space], lang: Lang) -> None:
        self._words = Words("ifc", lang)
        self._read = [(space, space.floor) for space in spaces if space.floor]
        self._shapes = [shapely.from_wkt(floor.wkt) for _, floor in self._read]
        self._labels = [_label(space) for space, _ in self._read]
        self._storeys = _storeys(self._read)
        self._remarks: dict[str, list[str]] = defaultdict(list)
        self._times = Counter(space.name for space, _ in self._read)
        self.fields = [self._room(at) for at in range(len(self._read))]

    def placed(self) -> list[Placed]:
        together = zip(self.fields, self._shapes, self._read, strict=True)
        return [
            Placed(room["id"], room["storey"], shape, floor.level_mm, room["kind"] == RoomKind.STAIR)
            for room, shape, (_, floor) in together
        ]

    def check_scale(self) -> None:
        usual_m2 = median(shape.area for shape in self._shapes) / 1e6
        if not _LIKELY_ROOM_M2[0] <= usual_m2 <= _LIKELY_ROOM_M2[1]:
            raise NeedsInput(
                f"In the model's unit a usual room has {usual_m2:.3g} m². Give the true unit as `file_options.unit`.",
                "file_options",
                text=say("ifc.which_unit", area=figure(usual_m2, ".3g")),
            )

    def _room(self, at: int) -> dict[str, Any]:
        (space, floor), shape = self._read[at], self._shapes[at]
        is_key = self._times[space.name] == 1 and 0 < len(space.name) <= _LONGEST_ID and space.name != OUTSIDE
        key = space.name if is_key and not space.name.startswith("#") else f"#{space.id}"
        room = {"id": key, **room_of(self._labels[at], key), "storey": self._storeys[at]}
        has_holes = shapely.get_num_interior_rings(shapely.get_parts(shape)).any()
        # On a way out, the gap between a slit column and its wall would be measured as a narrow dead end.
        corners = None if has_holes and RoomKind(room["kind"]).is_circulation else _outline(shape)
        room |= {"polygon_mm": corners} if corners else {"area_m2": round(shape.area / 1e6, 4)}
        room |= {"height_mm": floor.height_mm} if floor.height_mm else {}
        remarks = {
            "holes": has_holes,
            "area_only": not corners,
            "footprint": floor.is_footprint,
            "uneven": floor.is_uneven,
            "no_height": not floor.height_mm and room["kind"] == RoomKind.BEDROOM,
        }
        for remark in filter(remarks.get, remarks):
            self._remarks[remark].append(key)
        return room

    def traces(self) -> Iterator[Trace]:
        for (space, _), room, shape in zip(self._read, self.fields, self._shapes, strict=True):
            storey = f"{room['storey']} ({space.storey_name})" if space.storey_name else room["storey"]
            name = " ".join(dict.fromkeys((room["id"], room["name"])))
            yield Trace(
                where=self._words("where", id=str(space.id), guid=space.guid, storey=storey),
                what=f"{name}, {self._words.amount(round(shape.area / 1e6, 2), Unit.M2)}",
            )

    def notes(self) -> Iterator[str]:
        yield self._words("note.geometry")
        named = sorted({(at, space.storey_name) for at, (space, _) in zip(self._storeys, self._read, strict=True)})
        if len(named) > 1:
            yield self._words("note.storeys", names=_listed(f"{at} = {name or '?'}" for at, name in named))
        for remark, keys in (self._remarks | {"overlap": self._overlapping()}).items():
            if keys:
                yield self._words(f"note.{remark}", names=_listed(keys))
        yield from notes_on(self._labels, self._words.lang)

    def _overlapping(self) -> list[str]:
        tree = shapely.STRtree(self._shapes)
        return [
            self.fields[at]["id"]
            for at, shape in enumerate(self._shapes)
            if any(
                shape.intersection(self._shapes[other]).area > _LEAST_OVERLAP_MM2
                for other in tree.query(shape)
                if other != at and self._storeys[other] == self._storeys[at]
            )
        ]


def _listed(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:_MOST_NAMES]) + ", …" * (len(listed) > _MOST_NAMES)


def _label(space: Space) -> Label:
    """`Name` is usually the number and `LongName` the name, but some programs fill only one, or swap them."""
    if space.own_kind in tuple(RoomKind):
        return Label(space.long_name[:_LONGEST_NAME], kind=RoomKind(space.own_kind), occupants=space.occupants)
    long, short = read_label([space.long_name]), read_label([space.name])
    label = long if _WORD.search(long.name) or (long.name and not _WORD.search(short.name)) else short
    heads = [count for count in (long.occupants, short.occupants, space.occupants) if count is not None]
    return replace(label, kind=label.kind or kind_of(space.use), occupants=max(heads, default=None))


def _storeys(read: Sequence[tuple[Space, Floor]]) -> list[int]:
    """By the level of the floors, so that a foundation with no rooms takes no number, and wings share theirs."""
    floors = defaultdict(list)
    for space, floor in read:
        floors[space.storey_id or space.id].append(floor.level_mm)
    usual = {key: median_low(levels) for key, levels in floors.items()}
    levels = [usual[space.storey_id or space.id] for space, _ in read]
    starts: list[float] = []
    for level in sorted(levels):
        if not starts or level - starts[-1] >= _LEAST_STOREY_MM:
            starts.append(level)
    return [sum(start <= level for start in starts) for level in levels]


def _outline(shape: shapely.Geometry) -> list[list[float]] | None:
    """One ring, if one will do. A plan's rooms have no holes, so each is joined to the nearest wall by a slit."""
    if shapely.get_num_coordinates(shape) > 2 * MAX_CORNERS:
        return None
    for _ in range(shapely.get_num_interior_rings(shape)):
        if shapely.get_num_interior_rings(shape):
            slit = shapely.shortest_line(shape.exterior, shapely.MultiLineString(list(shape.interiors)))
            shape = shape.difference(slit.buffer(_SLIT_MM, cap_style="square"))
    if shape.geom_type != "Polygon" or shape.interiors:
        return None
    corners = [[round(x, 2), round(y, 2)] for x, y in shape.normalize().exterior.coords[:-1]]
    return corners if len(corners) <= MAX_CORNERS and shapely.Polygon(corners).is_valid else None
