"""Packs runs of blocks into the rows beside a corridor, one fire section after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import TypeAlias

from calculators.building import norms
from calculators.building.layout.programme import Programme, Run, single
from specs.plan import RoomKind

Row: TypeAlias = tuple[Run, ...]
Section: TypeAlias = tuple[tuple[Row, ...], ...]
"""Rows by storey, then by side: first the one with the stairs and side exits."""

_LONGEST_SECTION_MM = 66_000
"""With an exit at each end and the corridor's porches, its middle is still within the travel distance."""
WELL_MM = 100
_UPSTAIRS_TRIES = 4
_ORDER = (RoomKind.DUTY, RoomKind.KITCHEN, RoomKind.DINING, RoomKind.OTHER, RoomKind.LOUNGE)


@dataclass(frozen=True)
class Scheme:
    """`most_rooms` is how many bedrooms may be cut from one run; `spare` adds blocks that the rooms do not need."""

    sides: int
    storeys: int
    most_rooms: int
    spare: int = 0


def blocks_in(runs: Sequence[Run]) -> int:
    return sum(run.blocks for run in runs)


def flight_width_mm(people: int) -> int:
    return norms.CROWDED_FLIGHT_WIDTH_MM if people > norms.STAIR_CROWD else norms.FLIGHT_WIDTH_MM


def sections(programme: Programme, scheme: Scheme) -> list[Section] | None:
    """The fewest sections that keep within the travel distance and the area between fire walls, if any do."""
    module = programme.request.module
    area_m2 = norms.COMPARTMENT_M2 if scheme.storeys == 1 else norms.TWO_STOREY_COMPARTMENT_M2
    porches_mm2, across_mm = 2 * module.length_mm * module.width_mm, scheme.sides * module.length_mm + module.width_mm
    most_blocks = int(min(_LONGEST_SECTION_MM, (area_m2 * 1e6 - porches_mm2) / across_mm) // module.width_mm)
    runs, extras = programme.bedroom_runs(programme.bedrooms(), scheme.most_rooms), programme.extras()
    least = blocks_in([*runs, *extras, *programme.services(programme.request.people, is_first=True)])
    for number in range(ceil(least / (most_blocks * scheme.sides * scheme.storeys)), len(runs) + len(extras) + 1):
        shares: list[list[Run]] = [[] for _ in range(number)]
        loads = [0] * number
        for run in sorted([*extras, *runs], key=lambda run: -run.blocks):
            lightest = min(reversed(range(number)), key=loads.__getitem__)
            shares[lightest].append(run)
            loads[lightest] += run.blocks
        packed = []
        for at, share in enumerate(shares):
            packed.append(_section(programme, scheme, share, is_first=at == 0, is_last=at == number - 1))
            if blocks_in(packed[-1][0][0]) > most_blocks:
                break
        else:
            return packed
    return None


def _residents(runs: Sequence[Run]) -> int:
    return sum(room.occupants for run in runs for room in run.rooms)


def _section(programme: Programme, scheme: Scheme, share: Sequence[Run], *, is_first: bool, is_last: bool) -> Section:
    bedrooms = [run for run in share if run.kind is RoomKind.BEDROOM]
    services = [run for run in share if run.kind is RoomKind.OTHER]
    services += programme.services(_residents(bedrooms), is_first=is_first) if bedrooms or is_first else ()
    # Two flights, and beside them the way to the outside door.
    stair = single(RoomKind.STAIR, programme.blocks_for(3 * flight_width_mm(programme.request.people) + WELL_MM + 300))
    start = (stair,) if scheme.storeys == 2 else () if is_first else (single(RoomKind.VESTIBULE, 1),)
    end = (stair,) if scheme.storeys == 2 and is_last else ()
    cores = blocks_in([*start, *end])
    for total in count(
        blocks_in([*bedrooms, *services]) + cores * scheme.storeys + scheme.spare * (1 + 2 * scheme.sides)
    ):
        lengths = _row_lengths(total, scheme, is_last)
        room = [[storey[0] - cores, *storey[1:]] for storey in lengths]
        if lengths and min(map(min, room)) >= 0 and (packed := _pack(programme, bedrooms, services, room)):
            _fill(packed, room, is_last=is_last)
            return tuple(
                tuple((*start, *row, *end) if side == 0 else row for side, row in enumerate(map(_arranged, storey)))
                for storey in packed
            )
    raise AssertionError("unreachable: some length holds every run")


def _row_lengths(total: int, scheme: Scheme, is_last: bool) -> list[list[int]]:
    """Rows are equal, but at the building's far end the one without stairs may stop short, upstairs first."""
    full = ceil(total / (scheme.sides * scheme.storeys))
    short = full * scheme.sides * scheme.storeys - total
    if short and (scheme.sides == 1 or not is_last):
        return []
    cuts = [short] if scheme.storeys == 1 else [short // 2, short - short // 2]
    return [[full, full - cut][: scheme.sides] for cut in cuts]


def _pack(
    programme: Programme, bedrooms: list[Run], services: list[Run], room: list[list[int]]
) -> list[list[list[Run]]] | None:
    for upstairs, rest in (
        _upstairs(programme, bedrooms, services, room[1]) if len(room) == 2 else [([], services + bedrooms)]
    ):
        if ground := _split([*rest, *programme.sanitary(_residents(rest), is_ground=True)], room[0]):
            return [ground, upstairs][: len(room)]
    return None


def _fill(storeys: list[list[list[Run]]], room: list[list[int]], *, is_last: bool) -> None:
    """Spare blocks become rooms, where a stair, the next section or an upper block needs the row to go on."""
    for storey, (rows, lengths) in enumerate(zip(storeys, room, strict=True)):
        for side, (row, length) in enumerate(zip(rows, lengths, strict=True)):
            needed = max(blocks_in(above[side]) for above in storeys[storey:]) if side and is_last else length
            if spare := needed - blocks_in(row):
                row.append(single(RoomKind.STORAGE if spare == 1 else RoomKind.LOUNGE, spare))


def _upstairs(
    programme: Programme, bedrooms: list[Run], services: list[Run], lengths: list[int]
) -> Iterator[tuple[list[list[Run]], list[Run]]]:
    """Ways to fill the upper rows, bedrooms first, each with the runs that are left for the ground."""
    tried = 0
    for number in range(len(bedrooms), -1, -1):
        chosen = bedrooms[:number]
        if blocks_in(chosen) > sum(lengths) or not (
            rows := _split([*chosen, *programme.sanitary(_residents(chosen), is_ground=False)], lengths)
        ):
            continue
        movable = [run for run in services if run.may_go_upstairs]
        for row, length in zip(rows, lengths, strict=True):
            taken, movable = _fullest(movable, length - blocks_in(row))
            row += taken
        yield rows, [*(run for run in services if not run.may_go_upstairs), *movable, *bedrooms[number:]]
        if (tried := tried + 1) == _UPSTAIRS_TRIES:
            return


def _split(runs: list[Run], lengths: list[int]) -> list[list[Run]] | None:
    if blocks_in(runs) > sum(lengths):
        return None
    first, rest = _fullest(runs, lengths[0])
    return [first, rest][: len(lengths)] if blocks_in(rest) <= sum(lengths[1:]) else None


def _fullest(runs: Sequence[Run], length: int) -> tuple[list[Run], list[Run]]:
    """The runs that fill a length best, earlier ones preferred, and the others."""
    sums = [1]  # Bit n says whether some of the runs so far have n blocks.
    for run in runs:
        sums.append(sums[-1] | sums[-1] << run.blocks)
    left = (sums[-1] & ((2 << length) - 1)).bit_length() - 1
    taken: list[Run] = []
    others: list[Run] = []
    for at in reversed(range(len(runs))):
        if sums[at] >> left & 1:
            others.append(runs[at])
        else:
            taken.append(runs[at])
            left -= runs[at].blocks
    return taken[::-1], others[::-1]


def _arranged(row: Sequence[Run]) -> Row:
    """Day rooms by the entrance, and sanitary rooms amid the bedrooms."""
    bedrooms = [run for run in row if run.kind is RoomKind.BEDROOM]
    sanitary = [run for run in row if run.kind is RoomKind.SANITARY]
    day = [run for run in row if run.kind not in (RoomKind.BEDROOM, RoomKind.SANITARY)]
    day.sort(key=lambda run: _ORDER.index(run.kind) if run.kind in _ORDER else len(_ORDER))
    half = len(bedrooms) // 2
    return (*day, *bedrooms[:half], *sanitary, *bedrooms[half:])
