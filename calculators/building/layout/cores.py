"""The ways out: entrances, with a stair beside each where there are storeys above."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from calculators.building import norms
from calculators.building.layout.frame import Frame
from calculators.building.layout.kit import CrossSection
from calculators.building.layout.needs import Group, Need, Run
from calculators.building.layout.sizing import UPSTAIRS_SHARE, NoFit
from calculators.building.norms import Rating
from specs.plan import RoomKind
from specs.vocabulary import Words

WELL_MM = 100
_EXIT_MM = 900
_EASY_RISER_MM, _EASY_TREAD_MM, _LEAST_TREAD_MM = 150, 300, 280
_CORE_BAYS = 3


@dataclass(frozen=True)
class Flights:
    """Two flights side by side, each of so many risers."""

    width_mm: int
    risers: int
    riser_mm: float
    tread_mm: int

    @property
    def run_mm(self) -> int:
        return (self.risers - 1) * self.tread_mm


def flights_for(rise_mm: int, width_mm: int, room_mm: float = float("inf")) -> Flights:
    """The easiest stair that fits the length of its room, with a landing at each end.

    >>> flights_for(2800, 1200, 5800)
    Flights(width_mm=1200, risers=10, riser_mm=140.0, tread_mm=300)
    """
    risers = ceil(rise_mm / 2 / _EASY_RISER_MM)
    for count in (risers, risers - 1):
        riser = rise_mm / 2 / count
        steepest = max(_LEAST_TREAD_MM, ceil(riser / norms.STAIR_SLOPE))
        tread = int(min(max(_EASY_TREAD_MM, steepest), (room_mm - 2 * width_mm) / (count - 1)))
        if tread >= steepest:
            return Flights(width_mm, count, round(riser, 1), tread)
    raise NoFit


class Cores:
    """`load` is how many people the building holds."""

    def __init__(self, section: CrossSection, storeys: int, load: int, rating: Rating, words: Words) -> None:
        self._section, self._storeys, self._rating, kit = section, storeys, rating, section.kit
        self._storey_load = ceil(load * (1 if storeys == 1 else min(1, UPSTAIRS_SHARE**2 / storeys)))
        self.exit_mm = norms.CROWDED_EXIT_MM if load * UPSTAIRS_SHARE >= norms.CROWD else _EXIT_MM
        self.flights = None
        if storeys > 1:
            self.flights = flights_for(
                kit.block.height_mm, norms.flight_width_mm(self._storey_load), section.room_depth
            )
            self.exit_mm = self.flights.width_mm
        self.entrance = Run(1, (Need(RoomKind.VESTIBULE, words("name.lobby"), door_mm=self.exit_mm),))
        self._stair = Need(RoomKind.STAIR, words("name.stair"), door_mm=self.exit_mm)

    def with_stair(self) -> list[Group]:
        """Either way round. On the ground the stair opens into the lobby beside it, and not into the corridor."""
        if not self.flights:
            return self.without_stair()
        kit = self._section.kit
        bays = 1 if kit.bay - kit.inner_wall - kit.outer_wall >= 2 * self.flights.width_mm + WELL_MM else 2
        ground, upper = (
            Run(bays, (replace(self._stair, door_mm=0),)),
            ((Run(bays, (self._stair,)),),) * (self._storeys - 1),
        )
        return [Group(((ground, self.entrance), *upper)), Group(((self.entrance, ground), *upper), offsets=(0, 1, 1))]

    def without_stair(self) -> list[Group]:
        return [Group(((self.entrance,),))]

    def wishes(self, frame: Frame, *, is_lone: bool) -> Iterator[complex]:
        """Points on the front rows: at the building's ends, and near enough to each other for the travel distance."""
        section, first = frame.section, frame.wings[0]
        if is_lone:
            yield first.point(frame.end_of(first) / 2 - section.kit.bay, -section.depth / 2)
            return
        bay = section.kit.bay  # A core may have to stand a bay from its point.
        apart = max(2 * (self._rating.travel_m * 1000 - section.depth - bay), _CORE_BAYS * bay)
        needed = ceil(self._storey_load / self._rating.people_a_metre * 1000 / self.exit_mm)
        total = sum(map(frame.end_of, frame.wings))
        for wing in frame.wings:
            start, end = bay // 2 if wing is first else -section.width, frame.end_of(wing) - bay // 2
            parts = max(1, ceil((end - start) / apart), ceil(needed * end / total))
            for part in range(0 if wing is first else 1, parts + 1):
                yield wing.point(start + (end - start) * part / parts, -section.depth / 2)
