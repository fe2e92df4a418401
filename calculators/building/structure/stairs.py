"""A stair as treads and landings, each a box at its level."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from calculators.building.checker.survey import Survey
from calculators.building.layout.builder import PLINTH_MM
from calculators.building.layout.cores import WELL_MM
from calculators.building.layout.furnishing import box_between
from calculators.drafting.model import Box, around, bounds
from specs.plan import OUTSIDE, Stair


class Tread(NamedTuple):
    box: Box
    top_mm: float


@dataclass(frozen=True)
class Staircase:
    """Two flights from the level `bottom_mm`. The first rises along `along`, and the second comes back.

    `storey` is the one that it starts from. An outer one has a `platform` at its top.
    """

    storey: int
    bottom_mm: float
    rise_mm: float
    risers: int
    flights: tuple[Box, Box]
    along: complex
    landing: Box
    platform: Box | None = None

    @property
    def outline(self) -> Box:
        return around([*self.flights, self.landing, *filter(None, [self.platform])])

    @property
    def riser_mm(self) -> float:
        return self.rise_mm / 2 / self.risers

    def ends(self, flight: int) -> tuple[complex, complex, complex]:
        """The middles of a flight's foot and head, and half of its width."""
        box, along = self.flights[flight], -self.along if flight else self.along
        run, width = (box.width, box.height) if along.real else (box.height, box.width)
        return complex(*box.center) - along * run / 2, complex(*box.center) + along * run / 2, along * 1j * width / 2

    def treads(self) -> Iterator[Tread]:
        for flight in (0, 1):
            foot, head, half = self.ends(flight)
            step, level = (head - foot) / max(self.risers - 1, 1), self.bottom_mm + flight * self.rise_mm / 2
            for at in range(self.risers - 1):
                yield Tread(
                    box_between(foot + step * at - half, foot + step * (at + 1) + half),
                    level + (at + 1) * self.riser_mm,
                )
        yield Tread(self.landing, self.bottom_mm + self.rise_mm / 2)
        yield from [Tread(self.platform, self.bottom_mm + self.rise_mm)] if self.platform else ()


def staircase_of(stair: Stair, survey: Survey, storey_mm: float) -> Staircase:
    space = survey.by_key[stair.room]
    room, storey = bounds(space.room.polygon_mm or ()), space.room.storey
    doors = [door for door in survey.plan.doors or () if stair.room in door.between]
    door = (
        complex(*min(doors, key=lambda each: (OUTSIDE in each.between) != bool(stair.is_outer)).center_mm or ())
        if doors
        else 0j
    )
    if stair.flights_mm and len(stair.flights_mm) == 2:
        first, second = map(bounds, stair.flights_mm)
        along = _axis(complex(*stair.flights_mm[0][-1]) - complex(*stair.flights_mm[0][0]))
    else:
        first, second, along = _unstated_flights(stair, room, door)
    both = around([first, second])
    far = _beyond(both, along, stair.flight_width_mm)
    if not stair.is_outer:
        return Staircase(storey, (storey - 1) * storey_mm, storey_mm, stair.risers, (first, second), along, far)
    reach = ((complex(*both.center) - door) / along).real - (both.width if along.real else both.height) / 2
    rise = (storey - 1) * storey_mm + PLINTH_MM
    return Staircase(1, -PLINTH_MM, rise, stair.risers, (first, second), along, far, _beyond(both, -along, reach))


def _axis(direction: complex) -> complex:
    return (
        complex(1 if direction.real > 0 else -1)
        if abs(direction.real) > abs(direction.imag)
        else 1j
        if direction.imag > 0
        else -1j
    )


def _beyond(box: Box, along: complex, depth: float) -> Box:
    half = complex(box.width, box.height) / 2
    edge = complex(*box.center) + along * (half.real if along.real else half.imag)
    side = along * 1j * (half.imag if along.real else half.real)
    return box_between(edge - side, edge + side + along * depth)


def _unstated_flights(stair: Stair, room: Box, door: complex) -> tuple[Box, Box, complex]:
    """Side by side, as far from the door as they can be."""
    away, width = complex(*room.center) - door, stair.flight_width_mm
    along = _axis(complex(away.real or 1) if room.width > room.height else complex(0, away.imag or 1))
    aside = along * 1j * (1 if (away / along).imag >= 0 else -1)
    corner = (
        max((complex(*each) for each in room.corners), key=lambda each: (each / (along + aside)).real) - along * width
    )
    run = along * max(stair.risers - 1, 1) * stair.tread_mm
    first, second = (
        box_between(start, start - aside * width - run) for start in (corner, corner - aside * (width + WELL_MM))
    )
    return first, second, along
