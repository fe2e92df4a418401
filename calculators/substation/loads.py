"""Turns loads into currents, and spreads them over bus sections and phases."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import fsum, sqrt

from calculators.substation.norms import LINE_VOLTAGE_V
from specs.substation import Load

PHASE_VOLTAGE_V = LINE_VOLTAGE_V / sqrt(3)
_BALANCE_STEPS = 1 << 18
"""The total is cut into this many steps to find the best split."""
_TRIED_IN_FULL = 5
"""Among single-phase loads that split is a good guess, so every placing of the largest few loads is tried too."""


def current_a(apparent_kva: float, phases: int = 3) -> float:
    """I = S / (√3·400 V) on three phases, and S / 231 V on one.

    >>> round(current_a(630)), round(current_a(10, phases=1), 1)
    (909, 43.3)
    """
    return apparent_kva * 1000 / (phases * PHASE_VOLTAGE_V)


def connected_a(load: Load) -> float:
    """The current of one feeder before its demand factor."""
    if load.current_a:
        return load.current_a
    return current_a(load.power_kva or (load.power_kw or 0) / (load.cos_phi or 1), load.phases)


def demand_a(load: Load) -> float:
    return connected_a(load) * load.demand_factor


def demand_kva(load: Load) -> float:
    return demand_a(load) * load.phases * PHASE_VOLTAGE_V / 1000


@dataclass(frozen=True)
class Line:
    """One feeder. `row` is its load's place in the request, and `phase` is None if it takes all three."""

    number: int
    row: int
    load: Load
    section: int
    phase: int | None


@dataclass(frozen=True)
class Spread:
    lines: tuple[Line, ...]
    sections_a: tuple[float, ...]
    total_a: float


def worst_phase_a(lines: Sequence[Line]) -> float:
    """Currents add as plain numbers, which never understates their sum."""
    return max(fsum(demand_a(line.load) for line in lines if line.phase in (None, phase)) for phase in range(3))


def spread(loads: Sequence[Load], sections: int) -> Spread:
    """Put each feeder, whole, on a section and a phase, so that the most loaded one carries the least."""
    rows = [row for row, load in enumerate(loads) for _ in range(load.count)]
    each = [loads[row] for row in rows]
    largest_first = sorted(range(len(each)), key=lambda index: -demand_a(each[index]))
    singles = [index for index in largest_first if each[index].phases == 1]

    def placed(section_of: dict[int, int]) -> Spread:
        phase_of = _phases(each, singles, section_of)
        lines = tuple(Line(at + 1, row, loads[row], section_of[at], phase_of.get(at)) for at, row in enumerate(rows))
        sections_a = (worst_phase_a([line for line in lines if line.section == at + 1]) for at in range(sections))
        return Spread(lines, tuple(sections_a), worst_phase_a(lines))

    section_of = _sections(each, largest_first) if sections == 2 else dict.fromkeys(largest_first, 1)
    free = (
        [at for at in largest_first if each[at].bus_section is None][:_TRIED_IN_FULL]
        if singles and sections == 2
        else []
    )
    choices = product((1, 2), repeat=len(free))
    options = [section_of, *(section_of | dict(zip(free, choice, strict=True)) for choice in choices if free)]
    return min(map(placed, options), key=lambda option: (max(option.sections_a), option.total_a))


def _sections(loads: Sequence[Load], largest_first: Sequence[int]) -> dict[int, int]:
    section_of: dict[int, int] = {at: section for at, load in enumerate(loads) if (section := load.bus_section)}
    # Single-phase loads travel in threes, one for each phase, and weigh as much as the largest of them.
    parcels: dict[int | None, list[list[int]]] = {}
    for section in (None, 1, 2):
        own = [at for at in largest_first if section_of.get(at) == section]
        singles = [at for at in own if loads[at].phases == 1]
        parcels[section] = [[at] for at in own if loads[at].phases == 3]
        parcels[section] += [singles[start : start + 3] for start in range(0, len(singles), 3)]
    weights = {section: [demand_a(loads[parcel[0]]) for parcel in group] for section, group in parcels.items()}
    second = even_split(weights[None], fsum(weights[1]), fsum(weights[2]))
    return section_of | {at: 2 if place in second else 1 for place, parcel in enumerate(parcels[None]) for at in parcel}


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


def _phases(loads: Sequence[Load], largest_first: Sequence[int], section_of: dict[int, int]) -> dict[int, int]:
    carried = {1: [0.0] * 3, 2: [0.0] * 3}
    phase_of = {}
    for at in largest_first:
        phases = carried[section_of[at]]
        phase_of[at] = phases.index(min(phases))
        phases[phase_of[at]] += demand_a(loads[at])
    # With one transformer out the sections add up, so their heavy phases should differ.
    turn = min(permutations(range(3)), key=lambda turn: max(carried[1][turn[p]] + carried[2][p] for p in range(3)))
    return {at: turn[phase] if section_of[at] == 2 else phase for at, phase in phase_of.items()}
