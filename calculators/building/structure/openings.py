"""Doors and windows as gaps in walls, each with the mark of its type."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from calculators.building.checker.survey import Survey
from calculators.building.layout.furnishing import box_between
from calculators.drafting.model import Box
from specs.plan import OUTSIDE, Door, Window

_DOOR_HEIGHT_MM, _FRAME_MM = 2000, 50
_HEAD_MM = 2200
_OVERCUT_MM = 2


@dataclass(frozen=True)
class OpeningType:
    """`kind` is `window`, `door` or `outer_door`. The sizes are the opening's, and `clear_mm` is a door's own."""

    kind: str
    width_mm: int
    height_mm: int
    clear_mm: int = 0


@dataclass(frozen=True, eq=False)
class Gap:
    """`out` points to where a door swings, or from a window to the outside. `room` is behind it."""

    part: Door | Window
    type: OpeningType
    storey: int
    room: str
    center: complex
    out: complex
    half_wall: float
    sill_mm: float = 0

    @property
    def box(self) -> Box:
        reach = self.out * (self.half_wall + _OVERCUT_MM) + self.out * 1j * self.type.width_mm / 2
        return box_between(self.center - reach, self.center + reach)

    @property
    def is_outer(self) -> bool:
        return self.type.kind != "door"


def gaps_of(survey: Survey, clear_height_mm: float) -> Iterator[Gap]:
    for door in survey.plan.doors or ():
        assert door.center_mm
        assert door.hinge_mm
        center = complex(*door.center_mm)
        to_hinge = complex(*door.hinge_mm) - center
        to_face = complex(0, to_hinge.imag) if abs(to_hinge.real) > abs(to_hinge.imag) else complex(to_hinge.real)
        height = round(min((door.height_mm or _DOOR_HEIGHT_MM) + _FRAME_MM, clear_height_mm))
        kind = "outer_door" if OUTSIDE in door.between else "door"
        own = OpeningType(kind, round(door.opening_mm or door.width_mm), height, round(door.width_mm))
        room = min(door.between, key=lambda end: (end == OUTSIDE, end == door.opens_into))
        yield Gap(door, own, survey.by_key[room].room.storey, room, center, to_face / abs(to_face), abs(to_face))
    for window in survey.plan.windows or ():
        space, center = survey.by_key[window.room], complex(*window.center_mm or ())
        assert space.shape
        away = center - complex(*shapely.shortest_line(space.shape.exterior, shapely.Point(window.center_mm)).coords[0])
        out = (
            (1j if away.imag >= 0 else -1j) if abs(away.imag) >= abs(away.real) else complex(1 if away.real > 0 else -1)
        )
        height = round(min(window.height_mm, clear_height_mm))
        sill = min(max(_HEAD_MM, height + 2 * _FRAME_MM), clear_height_mm) - height
        own = OpeningType("window", round(window.width_mm), height)
        yield Gap(window, own, space.room.storey, window.room, center, out, abs(away), sill)


def marks_for(types: Counter[OpeningType], survey: Survey) -> dict[OpeningType, str]:
    """Windows and doors are numbered apart, from the smallest, and outer doors last."""
    marks: dict[OpeningType, str] = {}
    for name in ("window", "door"):
        own = sorted(
            (each for each in types if each.kind.endswith(name)),
            key=lambda each: (each.kind, each.width_mm, each.height_mm, each.clear_mm),
        )
        marks |= {each: survey.words(f"{name}_mark", n=number) for number, each in enumerate(own, 1)}
    return marks
