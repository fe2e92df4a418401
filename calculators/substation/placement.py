"""Puts each feeder on a bus section and a phase: partners apart, and the load as even as it can be."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations, product
from math import fsum
from typing import NamedTuple

from calculators.substation.demand import demand_of
from calculators.substation.loads import Line, connected_a
from specs.checks import within
from specs.substation import Load

_BALANCE_STEPS = 1 << 18
"""The total is cut into this many steps to find the best split."""
_TRIED_IN_FULL = 5
"""Among single-phase loads that split is a good guess, so every placing of the largest few loads is tried too."""


class Placement(NamedTuple):
    """`apart` has the places in `lines` of the feeders that belong on opposite sections."""

    lines: tuple[Line, ...]
    apart: tuple[tuple[int, int], ...]


def placed(loads: Sequence[Load], sections: int) -> Placement:
    rows = [row for row, load in enumerate(loads) for _ in range(load.count)]
    lines = [Line(at + 1, row, loads[row]) for at, row in enumerate(rows)]
    apart = (*_pairs(lines), *_standbys(lines))
    for one, other in apart:
        lines[one] = replace(lines[one], partner=lines[other].load)
        lines[other] = replace(lines[other], partner=lines[other].partner or lines[one].load)
    if sections == 1:
        return Placement(_on_phases(lines, dict.fromkeys(range(len(lines)), 1)), apart)
    options = [_on_phases(lines, section_of) for section_of in _splits(lines, apart)]
    return Placement(min(options, key=_heaviness) if len(options) > 1 else options[0], apart)


def _heaviness(lines: Sequence[Line]) -> tuple[float, float]:
    running = [line for line in lines if not line.is_fire]
    sections_a = (demand_of([line for line in running if line.section == section]).amperes for section in (1, 2))
    return max(sections_a), demand_of(running).amperes


def _pairs(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """Two feeders of one consumer."""
    named: dict[str, list[int]] = {}
    for at, line in enumerate(lines):
        if line.load.pair:
            named.setdefault(line.load.pair.casefold(), []).append(at)
    for places in named.values():
        if all(lines[at].load.role != "standby" for at in places):
            yield places[0], places[1]


def _standbys(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """Each standby unit with the one that it replaces: of its `pair`, as like it as can be, and not yet backed."""
    backed = Counter[int]()
    for at, line in enumerate(lines):
        if line.load.role == "standby":
            unlike = {
                other: (*_unlikeness(line.load, unit.load), backed[other])
                for other, unit in enumerate(lines)
                if may_replace(line.load, unit.load)
            }
            backed[other := min(unlike, key=unlike.__getitem__)] += 1
            yield at, other


def _unlikeness(standby: Load, unit: Load) -> tuple[float, int, bool]:
    """In size, then in name, and then whether the two are stated on one section."""
    own, other = ({word for word in (load.name or "").casefold().split() if word.isalpha()} for load in (standby, unit))
    is_beside = bool(standby.bus_section) and standby.bus_section == unit.bus_section
    return abs(connected_a(unit) - connected_a(standby)), -len(own & other), is_beside


def may_replace(standby: Load, unit: Load) -> bool:
    """With no `pair` to say so, only a unit that is at least as large."""
    if unit.role not in ("duty", "fire") or unit.phases != standby.phases:
        return False
    if standby.pair:
        return standby.pair.casefold() == (unit.pair or "").casefold()
    return not unit.pair and within(connected_a(standby), connected_a(unit))


class _Parcel(NamedTuple):
    """Feeders that go to one section, and those that then go to the other, each with their weight."""

    own: Sequence[int]
    own_a: float
    opposite: Sequence[int] = ()
    opposite_a: float = 0


def _weight_a(line: Line) -> float:
    return 0 if line.is_fire else line.running_a * (line.load.utilisation or 1)


def _parcels(lines: Sequence[Line], apart: Sequence[tuple[int, int]]) -> Iterator[_Parcel]:
    """Single-phase loads travel in threes, one for each phase, and weigh as much as the largest of them."""
    opposites: dict[int, list[int]] = {}
    for one, other in apart:
        opposites.setdefault(other, []).append(one)
    for at, others in opposites.items():
        sides = [(fsum(_weight_a(lines[each]) for each in side), side) for side in ([at], others)]
        (own_a, own), (opposite_a, opposite) = sorted(sides, reverse=True)
        yield _Parcel(own, own_a, opposite, opposite_a)
    alone = sorted((at for at, line in enumerate(lines) if not line.partner), key=lambda at: -_weight_a(lines[at]))
    yield from (_Parcel([at], _weight_a(lines[at])) for at in alone if lines[at].load.phases == 3)
    for section in (None, 1, 2):
        singles = [at for at in alone if lines[at].load.phases == 1 and lines[at].load.bus_section == section]
        yield from (_Parcel(singles[at : at + 3], _weight_a(lines[singles[at]])) for at in range(0, len(singles), 3))


def _stated_section(parcel: _Parcel, lines: Sequence[Line]) -> int | None:
    own = [section for at in parcel.own if (section := lines[at].load.bus_section)]
    opposite = [3 - section for at in parcel.opposite if (section := lines[at].load.bus_section)]
    return next(iter(own + opposite), None)


def _splits(lines: Sequence[Line], apart: Sequence[tuple[int, int]]) -> Iterator[dict[int, int]]:
    """The section of each feeder, in the ways that are worth trying."""
    section_of: dict[int, int] = {}
    carried_a, free, idle = {1: 0.0, 2: 0.0}, list[_Parcel](), list[_Parcel]()

    def put(parcel: _Parcel, section: int) -> None:
        for side, usual in ((parcel.own, section), (parcel.opposite, 3 - section)):
            section_of.update({at: lines[at].load.bus_section or usual for at in side})

    for parcel in _parcels(lines, apart):
        if section := _stated_section(parcel, lines):
            put(parcel, section)
            carried_a[section] += parcel.own_a
            carried_a[3 - section] += parcel.opposite_a
        else:
            (free if parcel.own_a > parcel.opposite_a else idle).append(parcel)
    second = even_split([parcel.own_a - parcel.opposite_a for parcel in free], carried_a[1], carried_a[2])
    for place, parcel in enumerate(free):
        put(parcel, 2 if place in second else 1)
    ways = Counter(section_of.values())
    emptier = 2 if ways[2] < ways[1] else 1
    for place, parcel in enumerate(sorted(idle, key=lambda parcel: lines[parcel.own[0]].load.role)):
        put(parcel, emptier if place % 2 == 0 else 3 - emptier)
    yield section_of
    if any(line.load.phases == 1 for line in lines):
        movable = [at for parcel in free if not parcel.opposite for at in parcel.own]
        largest = sorted(movable, key=lambda at: -_weight_a(lines[at]))[:_TRIED_IN_FULL]
        for choice in product((1, 2), repeat=len(largest)):
            yield section_of | dict(zip(largest, choice, strict=True))


def even_split(weights: Sequence[float], first: float = 0, second: float = 0) -> set[int]:
    """Which weights go to the second of two sides, loaded already, to make the heavier one lightest.

    >>> even_split([3, 3, 2, 2, 2])  # Largest first onto the lighter side would give 7 and 5.
    {2, 3, 4}
    """
    if not weights:
        return set()
    scale = _BALANCE_STEPS / (fsum(weights) + first + second)
    steps = [round(weight * scale) for weight in weights]
    sums = [1]  # Bit n of sums[k] says whether some of the first k weights add up to n.
    for step in steps:
        sums.append(sums[-1] | sums[-1] << step)
    ideal = min(max(round((sum(steps) + (second - first) * scale) / 2), 0), sum(steps))
    below = (sums[-1] & ((2 << ideal) - 1)).bit_length() - 1
    higher = sums[-1] >> ideal
    above = ideal + (higher & -higher).bit_length() - 1
    left = min((above, below), key=lambda total: max(first * scale + total, second * scale + sum(steps) - total) // 2)
    moved = set()
    for place in reversed(range(len(steps))):
        if sums[place] >> left & 1:
            moved.add(place)
        else:
            left -= steps[place]
    return moved


def _on_phases(lines: Sequence[Line], section_of: Mapping[int, int]) -> tuple[Line, ...]:
    """Stated phases first, and then the largest load onto the lightest phase."""
    singles = [at for at, line in enumerate(lines) if line.load.phases == 1]
    carried, phase_of = {1: [0.0] * 3, 2: [0.0] * 3}, {}
    for at in sorted(singles, key=lambda at: (not lines[at].load.phase, -_weight_a(lines[at]))):
        phases, stated = carried[section_of[at]], lines[at].load.phase
        phase_of[at] = "ABC".index(stated) if stated else phases.index(min(phases))
        phases[phase_of[at]] += _weight_a(lines[at])
    if not any(lines[at].load.phase for at in singles if section_of[at] == 2):
        # With one transformer out the sections add up, so their heavy phases should differ.
        turn = min(permutations(range(3)), key=lambda turn: max(carried[1][turn[p]] + carried[2][p] for p in range(3)))
        phase_of = {at: turn[phase] if section_of[at] == 2 else phase for at, phase in phase_of.items()}
    return tuple(replace(line, section=section_of[at], phase=phase_of.get(at)) for at, line in enumerate(lines))
