"""A drawing reduced to strokes and texts, and the rooms that are found in it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString, Point, Polygon

from calculators.building.reading.labels import Label
from specs.vocabulary import entries
from specs.wording import Wording

_ROLES = ("sheet", "fitting", "unseen", "glazing", "walls", "rooms", "remarks")
NO_WALLS = ("sheet", "fitting", "unseen", "remarks")
"""What is `unseen` lies under or over the storey, as a foundation does."""
_XREF = re.compile(r".* (?: \$ \d+ \$ | \| )", re.VERBOSE)


class Origin(NamedTuple):
    layer: str
    handle: str


class Skip(NamedTuple):
    """`reason` is a key of the vocabulary."""

    origin: Origin
    reason: str


@dataclass(frozen=True, eq=False)
class Stroke:
    """A closed one ends at its first point. `arcs` has the centre and the two ends of each of its arcs."""

    origin: Origin
    role: str
    points: Sequence[complex]
    arcs: Sequence[Sequence[complex]] = ()
    width: float = 0
    is_hatch: bool = False

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 3 and self.points[0] == self.points[-1]

    @cached_property
    def line(self) -> LineString:
        return line_of(*self.points)

    def scaled(self, factor: float) -> "Stroke":
        if factor == 1:
            return self
        points, *arcs = ([point * factor for point in points] for points in (self.points, *self.arcs))
        return replace(self, points=points, arcs=arcs, width=self.width * factor)


@dataclass(frozen=True, eq=False)
class Note:
    """A text, or all the attributes of one block. `is_exact` if they state the room's kind outright."""

    origin: Origin
    role: str
    text: str
    label: Label
    at: complex
    middle: complex
    height: float
    storey: int | None = None
    is_exact: bool = False
    elevation: float = 0

    @property
    def is_label(self) -> bool:
        return bool(self.label.kind or self.label.occupants)

    def scaled(self, factor: float) -> "Note":
        at, middle = self.at * factor, self.middle * factor
        return replace(self, at=at, middle=middle, height=self.height * factor, elevation=self.elevation * factor)


@dataclass
class Sketch:
    strokes: list[Stroke] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)


@dataclass(eq=False)
class Region:
    shape: Polygon
    origin: Origin
    notes: list[Note] = field(default_factory=list)

    @property
    def is_labelled(self) -> bool:
        return any(note.is_label for note in self.notes)


@dataclass
class FoundRooms:
    """One way to see rooms in a drawing, in millimetres. `doubt` is what speaks against it.

    `guessed` has the rooms whose area rests on a guess, by the key of the words that say so.
    """

    rooms: list[Region]
    skipped: list[Skip]
    wall_layers: Sequence[str] = ()
    door_mm: float | None = None
    doubt: Wording | None = None
    guessed: defaultdict[str, list[Region]] = field(default_factory=lambda: defaultdict(list))

    @property
    def layers(self) -> list[str]:
        return sorted(self.wall_layers or {room.origin.layer for room in self.rooms})


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(entries('dxf')[key].values())})", re.IGNORECASE)


@lru_cache(maxsize=4096)
def role_of(name: str) -> str:
    """What the name of a layer or block says that it holds.

    >>> [role_of(name) for name in ("A-WALL", "01_Мебель", "Pièces", "0", "Wall plan$0$S-STEM-WALL")]
    ['walls', 'fitting', 'rooms', '', 'unseen']
    """
    words = re.sub(r"[_\d]", " ", short_name(name))
    return next((role for role in _ROLES if pattern(f"role.{role}").search(words)), "")


def short_name(layer: str) -> str:
    """Less the name of the external reference that it came with."""
    return _XREF.sub("", layer)


def line_of(*points: complex) -> LineString:
    return shapely.linestrings([(point.real, point.imag) for point in points])


def point_of(point: complex) -> Point:
    return shapely.points((point.real, point.imag))


def polygons_of(shape: shapely.Geometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if isinstance(part, Polygon) and part.area]


def is_wide(shape: Polygon, least_mm: float) -> bool:
    """Whether most of a shape is at least so wide, which a wall is not."""
    if shape.area < least_mm**2:
        return False
    core = shape.buffer(-least_mm / 2, join_style="mitre")
    return bool(core.buffer(least_mm / 2, join_style="mitre").area > 0.6 * shape.area)


def regions_at(points: Sequence[complex], regions: Sequence[Region]) -> list[list[int]]:
    """For each point, the regions round it. The regions ask for the points, so that a long corridor is indexed once."""
    around: list[list[int]] = [[] for _ in points]
    if points and regions:
        tree = shapely.STRtree(shapely.points([(point.real, point.imag) for point in points]))
        for region, point in tree.query([region.shape for region in regions], "intersects").T.tolist():
            around[point].append(region)
    return around


def place(notes: Sequence[Note], regions: Sequence[Region]) -> None:
    """Gives each text to the smallest region round it."""
    for region in regions:
        region.notes = []
    found = regions_at([point for note in notes for point in (note.at, note.middle)], regions)
    for note, at_anchor, at_middle in zip(notes, found[::2], found[1::2], strict=True):
        if around := [regions[at] for at in at_anchor or at_middle]:
            min(around, key=lambda region: region.shape.area).notes.append(note)
