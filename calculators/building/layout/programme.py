"""Which rooms a dormitory needs, and how many blocks each takes. No norm gives the areas: they are assumptions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from calculators.building import norms
from specs.building import BuildingRequest
from specs.plan import RoomKind

BATHROOM_WIDTH_MM, BATHROOM_DEPTH_MM = 1400, 2100
PASSAGE_MM = 1100
FIXTURE_WALL_MM = {"toilet": 900, "shower": 900, "basin": 600}
ENTRANCE_MM = 1000
"""The end of a sanitary room's wall that its door keeps clear."""
_LONGEST_RUN = 5
_DAY_ROOMS_FROM = 13


@dataclass(frozen=True)
class Service:
    kind: RoomKind
    from_people: int
    m2_per_person: float
    may_go_upstairs: bool = False


SERVICES = (
    Service(RoomKind.DUTY, 21, 0),
    Service(RoomKind.PLANT, 9, 0.1),
    Service(RoomKind.KITCHEN, 1, 0.6),
    Service(RoomKind.DINING, _DAY_ROOMS_FROM, 0.6),
    Service(RoomKind.LOUNGE, _DAY_ROOMS_FROM, 0.3, may_go_upstairs=True),
    Service(RoomKind.LAUNDRY, 9, 0.15, may_go_upstairs=True),
    Service(RoomKind.DRYING, _DAY_ROOMS_FROM, 0.15),
    Service(RoomKind.STORAGE, _DAY_ROOMS_FROM, 0.2, may_go_upstairs=True),
)


@dataclass(frozen=True)
class Need:
    """A room to be. `name` is a key of the vocabulary, or for `OTHER` the client's own words."""

    kind: RoomKind
    name: str
    occupants: int = 0
    fixtures: tuple[str, ...] = ()
    users: str = ""


@dataclass(frozen=True)
class Run:
    """Blocks joined side by side with no walls between them, and cut into equal rooms."""

    blocks: int
    rooms: tuple[Need, ...]
    may_go_upstairs: bool = False

    @property
    def kind(self) -> RoomKind:
        return self.rooms[0].kind


def single(kind: RoomKind, blocks: int) -> Run:
    return Run(blocks, (Need(kind, kind),))


class Programme:
    def __init__(self, request: BuildingRequest) -> None:
        self.request = request
        self.depth_mm = request.module.length_mm - 2 * request.panel_mm

    def room_width_mm(self, blocks: int, rooms: int = 1) -> int:
        request = self.request
        return (blocks * request.module.width_mm - 2 * request.panel_mm - (rooms - 1) * request.partition_mm) // rooms

    def blocks_for(self, width_mm: float, rooms: int = 1) -> int:
        blocks = 1
        while self.room_width_mm(blocks, rooms) < width_mm:
            blocks += 1
        return blocks

    def bedrooms(self) -> list[int]:
        """The residents of each bedroom, the fullest first. The last may have fewer than `per_room`."""
        rooms = [group.per_room for group in self.request.room_mix for _ in range(group.count)]
        full, rest = divmod(self.request.people - sum(rooms), self.request.per_room)
        return sorted([*rooms, *[self.request.per_room] * full, *[rest] * bool(rest)], reverse=True)

    def _bedroom_width_mm(self, occupants: int) -> float:
        area_mm2, least_mm = occupants * norms.AREA_PER_PERSON_M2 * 1e6, norms.ROOM_WIDTH_MM
        if self.request.ensuite:
            bathroom_mm = BATHROOM_WIDTH_MM + self.request.partition_mm
            area_mm2 += bathroom_mm * (BATHROOM_DEPTH_MM + self.request.partition_mm)
            least_mm = bathroom_mm + PASSAGE_MM
        return max(least_mm, area_mm2 / self.depth_mm)

    def bedroom_runs(self, bedrooms: Sequence[int], most_rooms: int) -> list[Run]:
        """Cut bedrooms from runs of up to `most_rooms` rooms, with the fewest blocks and then the shortest runs."""
        runs = []
        for occupants, count in Counter(bedrooms).items():
            need, width_mm = Need(RoomKind.BEDROOM, "bedroom", occupants), self._bedroom_width_mm(occupants)
            sizes = {rooms: self.blocks_for(width_mm, rooms) for rooms in range(1, most_rooms + 1)}
            cuts = [rooms for rooms, blocks in sizes.items() if rooms == 1 or blocks <= _LONGEST_RUN]
            best: list[tuple[int, int, int]] = [(0, 0, 0)]  # For n rooms: blocks, minus the runs, the last run's rooms.
            for total in range(1, count + 1):
                best.append(
                    min(
                        (best[total - cut][0] + sizes[cut], best[total - cut][1] - 1, cut)
                        for cut in cuts
                        if cut <= total
                    )
                )
            while count:
                cut = best[count][2]
                runs.append(Run(sizes[cut], (need,) * cut))
                count -= cut
        return runs

    def services(self, people: int, *, is_first: bool) -> Iterator[Run]:
        """The shared rooms of one fire section. The duty room stands once, at the main entrance."""
        for service in SERVICES:
            if self.request.people >= service.from_people and (is_first or service.kind is not RoomKind.DUTY):
                blocks = self.blocks_for(people * service.m2_per_person * 1e6 / self.depth_mm)
                yield Run(blocks, (Need(service.kind, service.kind),), service.may_go_upstairs)

    def extras(self) -> list[Run]:
        return [
            Run(self.blocks_for(room.area_m2 * 1e6 / self.depth_mm), (Need(RoomKind.OTHER, room.name),))
            for room in self.request.extra_rooms
            for _ in range(room.count)
        ]

    def sanitary(self, residents: int, *, is_ground: bool) -> list[Run]:
        """For one storey of one section: a block a room, with its fixtures along one wall."""
        request = self.request
        women = request.people / 2 if request.women is None else request.women
        shares = (
            {"men": 1 - women / request.people, "women": women / request.people}
            if request.separate_sanitary
            else {"": 1}
        )
        runs = []
        rooms: list[tuple[str, tuple[str, ...]]]
        for users, share in shares.items():
            if request.ensuite:  # Only the day rooms still need one.
                rooms = [("toilets", ("toilet", "basin"))] * (
                    is_ground and (request.people >= _DAY_ROOMS_FROM or bool(users))
                )
            else:
                sets = ceil(round(residents * share, 6) / norms.RESIDENTS_PER_FIXTURE)
                rooms = self._sanitary_rooms(max(sets, is_ground and share > 0))
            runs += [
                Run(1, (Need(RoomKind.SANITARY, name, fixtures=fixtures, users=users),))
                for name, fixtures in rooms
                if share
            ]
        return runs

    def _sanitary_rooms(self, sets: int) -> list[tuple[str, tuple[str, ...]]]:
        """Toilets apart from showers, unless that takes more blocks."""

        def rooms(name: str, *kinds: str) -> list[tuple[str, tuple[str, ...]]]:
            fitting = max(1, (self.depth_mm - ENTRANCE_MM) // sum(FIXTURE_WALL_MM[kind] for kind in kinds))
            count = ceil(sets / fitting)
            shares = [len(range(room, sets, count)) for room in range(count)]
            return [(name, tuple(kind for kind in kinds for _ in range(share))) for share in shares]

        return min(
            rooms("toilets", "toilet", "basin") + rooms("showers", "shower"),
            rooms("washroom", "shower", "toilet", "basin"),
            key=len,
        )
