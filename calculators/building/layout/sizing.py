"""How many blocks each room of the programme takes, in one cross-section."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from calculators.building import norms
from calculators.building.layout.cells import cells_of, in_the_open
from calculators.building.layout.kit import CrossSection
from calculators.building.layout.needs import Group, Need, Place, Run
from calculators.building.layout.programme import Programme
from specs.plan import RoomKind

_CUT = (RoomKind.BEDROOM, RoomKind.OFFICE)
_LONGEST_RUN = 5
_MOST_BAYS_FOR_FURNITURE = 5
UPSTAIRS_SHARE = 1.2
"""An upper storey has no day rooms, so it houses about so many times its even share of the people."""
_DAY_ROOMS_FROM = 13
_MOST_SETS = 12
_SANITARY = {"toilets": ("toilet", "basin"), "showers": ("shower",), "washroom": ("shower", "toilet", "basin")}


class NoFit(Exception):
    """No number of these blocks makes a sound room."""


def run_for(section: CrossSection, needs: tuple[Need, ...], side_doors: tuple[int, int] = (0, 0)) -> Run:
    """The fewest blocks that hold these rooms."""
    floor_m2 = section.kit.bay * section.room_depth / 1e6
    least = max(1, ceil(sum(need.area_m2 for need in needs) / floor_m2))
    for bays in range(least, least + len(needs) + _MOST_BAYS_FOR_FURNITURE):
        if cells_of(section, Run(bays, needs), in_the_open(section, bays, side_doors)):
            return Run(bays, needs)
    raise NoFit


def runs_of(section: CrossSection, needs: Sequence[Need]) -> tuple[Run, ...]:
    """Of a suite."""
    doors = [0, *[norms.DOOR_WIDTH_MM] * (len(needs) - 1), 0]
    return tuple(run_for(section, (need,), (doors[at], doors[at + 1])) for at, need in enumerate(needs))


def groups_of(programme: Programme, section: CrossSection, storeys: int, most_rooms: int) -> list[Group]:
    """Up to `most_rooms` like bedrooms or offices are cut from one run."""
    groups = list(_sanitary(programme, section, storeys))
    counts = Counter(programme.suites)
    cut = Counter({suite.needs[0]: count for suite, count in counts.items() if suite.needs[0].kind in _CUT})
    groups += [Group(((run,),)) for run in _all_cut(section, cut, most_rooms)]
    for suite, count in counts.items():
        groups += [] if suite.needs[0].kind in _CUT else [Group((runs_of(section, suite.needs),), suite.place)] * count
    return groups


def _all_cut(section: CrossSection, counts: Counter[Need], most_rooms: int) -> list[Run]:
    """A last room that is not full is cut as the full ones are, if that takes no more blocks: like runs pack better."""
    runs = {need: list(_cut(section, need, count, most_rooms)) for need, count in counts.items()}
    for odd in (need for need, count in counts.items() if count == 1):
        larger = [
            need
            for need in runs
            if need.area_m2 > odd.area_m2 and (need.name, need.has_bathroom) == (odd.name, odd.has_bathroom)
        ]
        if not larger or odd not in runs or sum(len(run.needs) for run in runs[odd]) > 1:
            continue
        full = max(larger, key=counts.__getitem__)
        if sum(len(run.needs) for run in runs[full]) == counts[full]:
            *others, last = _cut(section, full, counts[full] + 1, most_rooms)
            if sum(run.bays for run in (*others, last)) <= sum(run.bays for run in (*runs[full], *runs[odd])):
                runs[full] = [*others, Run(last.bays, (*last.needs[:-1], odd))]
                del runs[odd]
    return [run for own in runs.values() for run in own]


def _cut(section: CrossSection, need: Need, count: int, most_rooms: int) -> Iterator[Run]:
    """With the fewest blocks, and then the shortest runs."""
    runs = {1: run_for(section, (need,))}
    for rooms in range(2, min(most_rooms, count) + 1):
        for bays in range(min(runs[1].bays * rooms - 1, _LONGEST_RUN), 0, -1):
            if cells_of(section, run := Run(bays, (need,) * rooms), in_the_open(section, bays)):
                runs[rooms] = run
    best = [(0, 0, 0)]  # For so many rooms: the blocks, minus the runs, and the rooms of the last run.
    for total in range(1, count + 1):
        cuts = [cut for cut in runs if cut <= total]
        best.append(min((best[total - cut][0] + runs[cut].bays, best[total - cut][1] - 1, cut) for cut in cuts))
    while count:
        yield runs[best[count][2]]
        count -= best[count][2]


def _sanitary(programme: Programme, section: CrossSection, storeys: int) -> Iterator[Group]:
    """Like blocks on every storey. Toilets are apart from showers, unless that takes more blocks."""
    request = programme.request
    if request.type == "custom" or RoomKind.SANITARY in request.omit:
        return
    needs = [need for suite in programme.suites for need in suite.needs]
    sharing = sum(need.occupants for need in needs if need.kind is RoomKind.BEDROOM and not need.has_bathroom)
    users = norms.FIXTURES["dormitory" if sharing else request.type].users
    people = (sharing if request.type == "dormitory" else request.people + sharing) / storeys
    people *= UPSTAIRS_SHARE if storeys > 1 else 1
    for sex, share in programme.sexes.items():
        sets = ceil(round(people * share / min(users["toilet"], users["basin"]), 6))
        if not people and (request.people >= _DAY_ROOMS_FROM or sex):  # Only the day rooms still need one.
            yield from (Group(((run,),), Place.RISER) for run in _blocks(programme, section, "toilets", sex, 1))
        choices = [("toilets", "showers"), ("washroom",)] if sharing else [("toilets",)]
        options = [[run for name in names for run in _blocks(programme, section, name, sex, sets)] for names in choices]
        fewest = min(options, key=lambda runs: sum(run.bays for run in runs))
        yield from (Group(((run,),) * storeys, Place.RISER) for run in fewest)


def _blocks(programme: Programme, section: CrossSection, name: str, sex: str, sets: int) -> list[Run]:
    """Equal rooms that hold so many sets of fixtures between them. Showers have a bench to change on."""

    def room(count: int) -> Run:
        fixtures = tuple(kind for kind in _SANITARY[name] for _ in range(count))
        furniture = fixtures + (("bench",) if "shower" in fixtures else ())
        return run_for(section, (Need(RoomKind.SANITARY, programme.name(name, sex), furniture=furniture),))

    if not sets:
        return []
    most = 1
    while most < min(sets, _MOST_SETS) and room(most + 1).bays == room(1).bays:
        most += 1
    rooms = ceil(sets / most)
    return [room(ceil(sets / rooms))] * rooms
