"""What the programme asks for, and the runs of blocks that hold it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from calculators.building import norms
from specs.plan import RoomKind


@dataclass(frozen=True)
class Need:
    """A room to be. `load` is how many must be able to leave it.

    Attributes:
        furniture: What must fit. `extras` are added for each block's worth of floor, as far as they fit.
        door_mm: The clear width of its doors to the corridor; 0 if it is entered from the room beside it.
        asked: Furniture that it must have, but that an edit may have left no floor for.
        id: Its number, once it has one that must be kept.
    """

    kind: RoomKind
    name: str
    area_m2: float = 0
    occupants: int = 0
    load: int = 0
    furniture: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    door_mm: int = norms.DOOR_WIDTH_MM
    has_bathroom: bool = False
    asked: tuple[str, ...] = ()
    id: str = field(default="", compare=False)

    @property
    def is_daylit(self) -> bool:
        unlit = (RoomKind.STORAGE, RoomKind.PLANT, RoomKind.DRYING, RoomKind.CHANGING)
        return not (self.kind.is_wet or self.kind.is_circulation or self.kind in unlit)


class Place(Enum):
    """Where in the building rooms belong."""

    RISER = auto()
    """On every storey, one over another."""
    MAIN = auto()
    """Wherever they fit, before all other rooms."""
    ENTRANCE = auto()
    GROUND = auto()
    BY_RISER = auto()
    UPSTAIRS = auto()
    ANY = auto()


@dataclass(frozen=True)
class Suite:
    """Rooms side by side, with a door from each to the next."""

    needs: tuple[Need, ...]
    place: Place = Place.ANY


@dataclass(frozen=True)
class Run:
    """Blocks joined side by side with no walls between them, and cut into equal rooms."""

    bays: int
    needs: tuple[Need, ...]

    @property
    def kind(self) -> RoomKind:
        return self.needs[0].kind

    @cached_property
    def is_wet(self) -> bool:
        return self.kind.is_wet or self.needs[0].has_bathroom


@dataclass(frozen=True)
class Group:
    """Runs that are placed as one: each floor's from its own offset in bays.

    If it `is_linked`, a door leads from each run to the next.
    """

    floors: tuple[tuple[Run, ...], ...]
    place: Place = Place.ANY
    offsets: tuple[int, ...] = (0, 0, 0)
    is_linked: bool = True

    @cached_property
    def bays(self) -> int:
        return sum(run.bays for run in self.floors[0])

    @property
    def all_bays(self) -> int:
        return sum(run.bays for floor in self.floors for run in floor)

    @property
    def first(self) -> Run:
        return self.floors[0][0]
