"""The breakers that may serve one feeder, in the order of preference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from math import ceil

from calculators.substation import norms
from calculators.substation.motors import Starting, starting
from calculators.substation.releases import (
    DIAL,
    LEAST_ELECTRONIC_A,
    MODULAR_UP_TO_A,
    Release,
    dial_a,
    is_electronic,
    selective_up_to_a,
    thermal_factor,
)
from specs.checks import within
from specs.substation import Load, Settings

USUAL_MULTIPLE = 10
_LARGEST_THERMAL_A = 250
_MODULAR_MULTIPLES, _MOULDED_MULTIPLES = (USUAL_MULTIPLE, 5, 20), (USUAL_MULTIPLE, 5, 12, 14)
_ELECTRONIC_MULTIPLES = (10, 8, 6, 5, 4, 3, 2, 12, 15)
"""Instantaneous settings over the rating. Those above 10 serve where a start needs them."""
_LONG_TIMES_S = (8, 12, 16, 24, 4, 2, 1)
_LARGER_RATINGS = 5
"""How far above its load a breaker may be raised, to ride through a start or to have an electronic release."""


@dataclass(frozen=True)
class Need:
    """All that decides a feeder's breaker, whatever its cable."""

    carried_a: float
    start: Starting | None
    breaker_a: int | None
    trip_multiple: int | None
    stated: Settings
    air_c: float

    @classmethod
    def of(cls, load: Load, carried_a: float, air_c: float) -> "Need":
        return cls(carried_a, starting(load), load.breaker_a, load.trip_multiple, load.settings or Settings(), air_c)

    @property
    def lacks_its_setting(self) -> bool:
        """A stated thermal-magnetic breaker is a product whose instantaneous setting is fixed, but was not given."""
        is_thermal = is_electronic(self.stated) is False
        return bool(self.breaker_a and is_thermal and not (self.stated.ii_a or self.trip_multiple))

    def _holds_when_warm(self, rated_a: int) -> bool:
        return within(self.carried_a, (self.stated.ir_a or rated_a) * thermal_factor(rated_a, self.air_c))

    def _is_thermal_by_choice(self, rated_a: int) -> bool:
        return is_electronic(self.stated) is None and rated_a <= _LARGEST_THERMAL_A

    @property
    def ratings_a(self) -> Sequence[int]:
        if self.breaker_a:
            return (self.breaker_a,)
        least_a = norms.step_up(norms.BREAKERS_A, self.stated.ir_a or self.carried_a)
        is_thermal = is_electronic(self.stated) is False or self._is_thermal_by_choice(least_a)
        if is_thermal and not self.stated.ir_a and not self._holds_when_warm(least_a):
            least_a = norms.step_up(norms.BREAKERS_A, least_a + 1)
        if is_electronic(self.stated):
            least_a = max(least_a, LEAST_ELECTRONIC_A)
        larger = norms.BREAKERS_A[norms.BREAKERS_A.index(least_a) :][: _LARGER_RATINGS + 1]
        in_reach = [rated_a for rated_a in larger if within(DIAL[0] * rated_a, self.stated.ir_a or rated_a)]
        return [rated_a for rated_a in in_reach if self.start or rated_a <= LEAST_ELECTRONIC_A] or [least_a]

    def releases(self, rated_a: int) -> Iterator[Release]:
        """Thermal-magnetic before electronic, unless hot air rules it out; the whole rating before a lowered Ir."""
        stated, electronic = self.stated, is_electronic(self.stated)

        def instantaneous_a(multiples: Sequence[int]) -> Sequence[float]:
            own_a = stated.ii_a or (self.trip_multiple and self.trip_multiple * rated_a)
            return [own_a] if own_a else [multiple * rated_a for multiple in multiples]

        holds_when_cool = within(self.carried_a, stated.ir_a or rated_a)
        gives_way = rated_a >= LEAST_ELECTRONIC_A and holds_when_cool and not self._holds_when_warm(rated_a)
        if electronic is False or (self._is_thermal_by_choice(rated_a) and not gives_way):
            for ii_a in instantaneous_a(_MODULAR_MULTIPLES if rated_a <= MODULAR_UP_TO_A else _MOULDED_MULTIPLES):
                yield Release(rated_a, stated.ir_a or rated_a, ii_a)
        if electronic or (electronic is None and rated_a >= LEAST_ELECTRONIC_A):
            dial = dial_a(rated_a)
            lowered_a = norms.step_up(dial, self.carried_a), min(max(dial[0], ceil(self.carried_a)), rated_a)
            overloads_a = [stated.ir_a] if stated.ir_a else dict.fromkeys((rated_a, *lowered_a))
            times_s = [stated.tr_s] if stated.tr_s else _LONG_TIMES_S
            delay_s = stated.delay_s or 0 if stated.isd_a else None
            for ir_a, ii_a, tr_s in product(overloads_a, instantaneous_a(_ELECTRONIC_MULTIPLES), times_s):
                yield Release(rated_a, ir_a, ii_a, tr_s, stated.isd_a, delay_s)


@lru_cache(maxsize=1 << 10)
def _riding(need: Need, rated_a: int) -> Sequence[tuple[Release, Sequence[Release]]]:
    """Those that ride through the start, grouped by Ir and Ii, each group with its fastest."""
    riding = (own for own in need.releases(rated_a) if not need.start or need.start.rides_through(own))
    groups = [list(timed) for _, timed in groupby(riding, key=lambda own: (not own.tr_s, own.ir_a, own.ii_a))]
    return [(min(timed, key=lambda own: own.tr_s or 0), timed) for timed in groups]


@lru_cache(maxsize=1 << 14)
def is_selective(release: Release, parent: Release, fault_a: float) -> bool:
    return within(fault_a, selective_up_to_a(release.clears, parent.holds))


def suitable(need: Need, parent: Release | None, fault_a: float) -> Iterator[Release]:
    """Those of the least rating that ride through the start and are selective with the parent, if one is given.

    Each pair of Ir and Ii comes with one long time only, so that this is never shortened to reach a far fault.
    """
    for rated_a in need.ratings_a:
        if parent and max(need.carried_a, DIAL[0] * rated_a) > parent.ir_a:
            return
        is_found = False
        for fastest, timed in _riding(need, rated_a):
            if not parent or is_selective(fastest, parent, fault_a):
                is_found = True
                yield next(own for own in timed if not parent or is_selective(own, parent, fault_a))
        if is_found:
            return


@lru_cache(maxsize=1 << 14)
def first_suitable(need: Need, parent: Release | None, fault_a: float) -> Release | None:
    return next(suitable(need, parent, fault_a), None)


def options(need: Need, parent: Release, fault_a: float) -> Iterator[Release]:
    """The suitable ones; failing that, those that at least ride through; failing that, the first of all."""
    for own_parent in (parent, None):
        if first_suitable(need, own_parent, fault_a):
            return suitable(need, own_parent, fault_a)
    return iter([next(need.releases(need.ratings_a[0]))])
