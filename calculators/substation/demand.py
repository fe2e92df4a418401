"""Sums feeders into the load of a bus section or of the whole substation."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, fsum, sqrt
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.loads import PHASE_VOLTAGE_V, Line, current_a, lagging


def design_factor(effective_count: int, utilisation: float) -> float:
    """Kp of RTM 36.18.32.4-92 at a transformer's bus. Below the table, the load is that of its first column.

    >>> design_factor(4, 0.2), round(design_factor(4, 0.25), 3), design_factor(60, 0.9), design_factor(1, 0.05)
    (1.46, 1.325, 0.8, 16.0)
    """
    row = norms.RTM_FACTORS[max(least for least in norms.RTM_FACTORS if least <= effective_count)]
    columns, at = norms.RTM_UTILISATIONS, bisect(norms.RTM_UTILISATIONS, round(utilisation, 9))
    if at == 0:
        return row[0] * columns[0] / utilisation
    if at == len(columns):
        return row[-1]
    return row[at - 1] + (row[at] - row[at - 1]) * max(0, utilisation - columns[at - 1]) / (
        columns[at] - columns[at - 1]
    )


class Receivers(NamedTuple):
    """The loads that have a utilisation. `factor` is Kp, raised if the group would draw less than its largest."""

    effective_count: int
    utilisation: float
    factor: float
    installed_kw: float


def receivers_of(lines: Sequence[Line]) -> Receivers | None:
    """ne = (ΣP)² / ΣP², rounded down, and Ki = Σ(Ki·P) / ΣP."""
    own = [
        (line.running_a * line.load.phases * (line.load.cos_phi or 1), line.load.utilisation)
        for line in lines
        if line.load.utilisation and line.running_a
    ]
    if not own:
        return None
    powers = [power for power, _ in own]
    mean = fsum(power * utilisation for power, utilisation in own)
    count, utilisation = floor(fsum(powers) ** 2 / fsum(power**2 for power in powers) + 1e-9), mean / fsum(powers)
    factor = max(design_factor(count, utilisation), max(powers) / mean)
    return Receivers(count, utilisation, factor, fsum(powers) * PHASE_VOLTAGE_V / 1000)


class PhaseLoad(NamedTuple):
    """Active and reactive amperes of the loads whose cos φ is known, and plain amperes of the others."""

    known_a: complex
    unknown_a: float

    @property
    def amperes(self) -> float:
        """Adding the unknown ones as plain numbers never understates the sum."""
        return abs(self.known_a) + self.unknown_a

    @property
    def phasor_a(self) -> complex:
        return self.known_a + self.unknown_a * lagging(norms.UNKNOWN_COS_PHI)


@dataclass(frozen=True)
class Demand:
    phases: tuple[PhaseLoad, ...]
    receivers: Receivers | None

    @property
    def amperes(self) -> float:
        """On the most loaded phase."""
        return max(phase.amperes for phase in self.phases)

    @property
    def apparent_kva(self) -> float:
        return fsum(phase.amperes for phase in self.phases) * PHASE_VOLTAGE_V / 1000

    @property
    def power_kva(self) -> complex | None:
        """P + jQ, if every cos φ is known."""
        if any(phase.unknown_a for phase in self.phases):
            return None
        return sum(phase.known_a for phase in self.phases) * PHASE_VOLTAGE_V / 1000

    @property
    def neutral_a(self) -> float:
        """Of three currents 120° apart."""
        a, b, c = (phase.amperes for phase in self.phases)
        return sqrt(((a - b) ** 2 + (b - c) ** 2 + (c - a) ** 2) / 2)


def demand_of(lines: Sequence[Line], bank_kvar: float = 0) -> Demand:
    """A bank follows its load in steps, so it never gives more than the known reactive power."""
    receivers, known, unknown = receivers_of(lines), [0j] * 3, [list[float]() for _ in range(3)]
    for line in lines:
        amperes, load = line.running_a, line.load
        if load.utilisation and receivers:
            amperes *= load.utilisation * receivers.factor
        for phase in range(3) if line.phase is None else (line.phase,):
            if load.cos_phi:
                known[phase] += amperes * lagging(load.cos_phi)
            else:
                unknown[phase].append(amperes)
    relief_a = min(current_a(bank_kvar), *(amperes.imag for amperes in known))
    return Demand(tuple(PhaseLoad(known[at] - 1j * relief_a, fsum(unknown[at])) for at in range(3)), receivers)
