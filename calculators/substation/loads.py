"""One load: its current, and what kind of consumer it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from math import sqrt

from calculators.substation import norms
from specs.substation import Category, Load, SubstationRequest

PHASE_VOLTAGE_V = norms.LINE_VOLTAGE_V / sqrt(3)


def current_a(apparent_kva: float, phases: int = 3) -> float:
    """I = S / (√3·400 V) on three phases, and S / 231 V on one.

    >>> round(current_a(630)), round(current_a(10, phases=1), 1)
    (909, 43.3)
    """
    return apparent_kva * 1000 / (phases * PHASE_VOLTAGE_V)


def connected_a(load: Load) -> float:
    """The current of one feeder before any factor."""
    if load.current_a:
        return load.current_a
    efficiency = load.motor.efficiency if load.motor else None
    return current_a(load.power_kva or (load.power_kw or 0) / (load.cos_phi or 1) / (efficiency or 1), load.phases)


def connected_kw(load: Load) -> float | None:
    if load.cos_phi is None:
        return None
    return connected_a(load) * load.phases * PHASE_VOLTAGE_V * load.cos_phi / 1000


def installed_kw(load: Load) -> float | None:
    """A size with no factor may be a group's design load, so it is the installed power only of one receiver."""
    is_whole = load.demand_factor < 1 or is_equipment(load) or load.role in ("standby", "fire")
    return load.installed_kw or ((load.power_kw or connected_kw(load)) if is_whole else None)


def demand_a(load: Load) -> float:
    """With the demand factor. Utilisation lowers only a group's load."""
    return 0 if load.role == "spare" else connected_a(load) * load.demand_factor


def lagging(cos_phi: float) -> complex:
    """cos φ + j·sin φ: the active and the reactive part of one ampere."""
    return complex(cos_phi, sqrt(1 - cos_phi**2))


def is_equipment(load: Load) -> bool:
    """Whether the feeder is known to end at one receiver, with no board and no building behind it."""
    return load.feeds == "equipment" if load.feeds else bool(load.motor or load.utilisation)


def category_of(load: Load, request: SubstationRequest) -> Category | None:
    """Fire systems are of category I (SP 256, table 6.1)."""
    return load.category or (1 if load.role == "fire" else request.category)


def strictest_category(request: SubstationRequest) -> Category | None:
    """Category III only if it is known of every load."""
    own = [category_of(load, request) for load in request.loads if load.role != "spare"]
    strictest = min(filter(None, [*own, request.category]), default=None)
    return None if strictest == 3 and None in own else strictest


def is_shed(load: Load, request: SubstationRequest) -> bool:
    return request.shed_category_3 and load.role in ("duty", "standby") and category_of(load, request) == 3


@dataclass(frozen=True)
class Line:
    """One feeder. `row` is its load's place in the request, and `phase` is None if it takes all three.

    `partner` is the load of the other feeder of its pair, or of the unit that it stands by for.
    """

    number: int
    row: int
    load: Load
    partner: Load | None = None
    section: int = 1
    phase: int | None = None

    @property
    def is_fire(self) -> bool:
        served = self.partner if self.partner and self.load.role == "standby" else self.load
        return served.role == "fire"

    @property
    def running_a(self) -> float:
        """A standby unit adds only what it draws beyond the unit that it replaces."""
        if self.load.role == "standby" and self.partner:
            return max(0, demand_a(self.load) - demand_a(self.partner))
        return demand_a(self.load)

    @property
    def carried_a(self) -> float:
        """What its breaker and cable must carry: each feeder of a pair takes both loads."""
        shares = self.partner and "standby" not in (self.load.role, self.partner.role)
        return connected_a(self.load) + (connected_a(self.partner) if self.partner and shares else 0)


def spans(numbers: Iterable[int]) -> str:
    """
    >>> spans([7, 1, 3, 2])
    '1–3, 7'
    """
    groups = groupby(enumerate(sorted(numbers)), key=lambda placed: placed[1] - placed[0])
    runs = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
