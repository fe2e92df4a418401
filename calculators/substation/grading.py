"""Sets the incomer under the HV fuse and the bus tie under the incomer, so that the feeders fit under them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import ceil, floor, inf
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.breakers import Need, first_suitable, is_selective
from calculators.substation.motors import Starting
from calculators.substation.releases import (
    DIAL,
    OVERLOAD_GRADING,
    Curve,
    Release,
    dial_a,
    is_electronic,
    round_setting_a,
    selective_up_to_a,
)
from calculators.substation.supply import Supply
from calculators.substation.transformers import Duty
from specs.checks import within
from specs.substation import Settings

_SHORT_TIME_MULTIPLES = (10, 9, 8, 7, 6, 5, 4, 3, 2.5, 2, 1.5)
_INCOMER_LONG_TIMES_S, _TIE_LONG_TIMES_S = (8, 12, 16, 24, 4, 2, 1), (24, 16, 12, 8, 6, 4, 2, 1, 0.5)
_DELAYS_S = (0.2, 0.3)
"""Of the first and of the second breaker above the feeders."""
_LARGER_INCOMERS = 2
_THERMAL_MULTIPLE = 10


class Mains(NamedTuple):
    incomer: Release
    tie: Release | None


class Way(NamedTuple):
    """A load's feeders as the mains see them.

    A feeder that is alone under a breaker needs no selectivity with it: either cuts off the same load.
    """

    need: Need
    shares_section: bool
    shares_board: bool
    running_a: float

    def parent(self, mains: Mains) -> Release:
        return mains.tie if mains.tie and self.shares_section else mains.incomer


@dataclass(frozen=True)
class Grading:
    duty: Duty
    supply: Supply
    fuse: Curve | None
    ways: Sequence[Way]

    @property
    def needed_a(self) -> int:
        return norms.step_up(norms.BREAKERS_A, self.duty.heaviest_a)

    @property
    def ceiling_a(self) -> float:
        """The standard rating next above the duty is always allowed: an overload is the transformer's failure."""
        factor = norms.INCOMER_SETTING_CEILING[self.duty.request.transformer_type]
        return max(round(factor * self.duty.rated_a), self.needed_a)

    @property
    def fault_a(self) -> float:
        return 1000 * self.supply.ik3_ka

    @cached_property
    def largest_feeder_a(self) -> float:
        return max(way.need.carried_a for way in self.ways)

    def fuse_limit_a(self, incomer: Release) -> tuple[float, float]:
        """Up to where the incomer is faster than the fuse, and up to where it must be."""
        assert self.fuse
        through_a = 1000 * self.supply.network.ik3_max_ka
        needed_a = min(norms.FUSE_GRADING_MARGIN * incomer.fast_a, through_a)
        return min(selective_up_to_a(incomer.clears, self.fuse), through_a), needed_a

    def _spares_the_fuse(self, incomer: Release) -> bool:
        return not self.fuse or within(*reversed(self.fuse_limit_a(incomer)))

    def clears_the_bus(self, incomer: Release) -> bool:
        """Whether it clears the least earth fault on the busbars in time."""
        least_a = 1000 * self.supply.network.ik1_min_ka
        return self.supply.knows_zero_sequence and within(incomer.clears.seconds(least_a), norms.BOARD_CIRCUIT_S)

    def starts(self, load_a: float) -> list[Starting]:
        """Each motor's start on top of all else that a main breaker carries."""
        return [way.need.start.on_top_of(max(0, load_a - way.running_a)) for way in self.ways if way.need.start]

    def _rides(self, release: Release, load_a: float) -> bool:
        return all(start.rides_through(release) for start in set(self.starts(load_a)))

    def _incomer_ratings_a(self) -> Sequence[int]:
        if stated_a := self.duty.request.incomer_a:
            return (stated_a,)
        stated = self.duty.request.incomer_settings or Settings()
        least_a = norms.step_up(norms.BREAKERS_A, stated.ir_a or self.needed_a)
        settable = [
            rated_a
            for rated_a in norms.BREAKERS_A
            if rated_a == least_a or (rated_a > least_a and DIAL[0] * rated_a <= (stated.ir_a or self.ceiling_a))
        ]
        largest_a = max(way.need.ratings_a[0] for way in self.ways)
        return [rated_a for rated_a in settable if rated_a >= largest_a][: _LARGER_INCOMERS + 1] or settable[:1]

    def _incomers(self) -> Iterator[Release]:
        """The lowest Ir first. With each long time, the highest Isd that spares the fuse and reaches a bus fault."""
        stated = self.duty.request.incomer_settings or Settings()
        delay_s, reach_a = _DELAYS_S[self.duty.count - 1], 1000 * self.supply.network.ik1_min_ka
        for rated_a in self._incomer_ratings_a():
            enough_a = [ir_a for ir_a in dial_a(rated_a) if within(self.duty.heaviest_a, ir_a)] or [rated_a]
            overloads_a = [ir_a for ir_a in enough_a if ir_a < self.ceiling_a]
            overloads_a.append(min(max(round_setting_a(self.ceiling_a, floor), dial_a(rated_a)[0]), rated_a))
            for ir_a, most_a in product([stated.ir_a] if stated.ir_a else overloads_a, (reach_a, inf)):
                for tr_s in [stated.tr_s] if stated.tr_s else _INCOMER_LONG_TIMES_S:
                    own = _set(rated_a, ir_a, tr_s, delay_s, stated)
                    yield next((each for each in own if each.fast_a <= most_a and self._spares_the_fuse(each)), own[-1])

    def _tie(self, incomer: Release) -> Release | None:
        """As high as it can be under the incomer, which leaves the feeders the most room."""
        if self.duty.count == 1:
            return None
        request, load_a = self.duty.request, self.duty.board.tie_a
        stated = request.bus_tie_settings or Settings()
        rated_a = request.bus_tie_a or max(incomer.rated_a, self.needed_a)
        if stated.ir_a and not request.bus_tie_a and not DIAL[0] * rated_a <= stated.ir_a <= rated_a:
            rated_a = norms.step_up(norms.BREAKERS_A, stated.ir_a)
        room_a = round_setting_a(OVERLOAD_GRADING * incomer.ir_a, floor)
        ir_a = stated.ir_a or min(max(room_a, ceil(round(load_a, 6)), dial_a(rated_a)[0]), rated_a)
        for tr_s in [stated.tr_s] if stated.tr_s else _TIE_LONG_TIMES_S:
            own = _set(rated_a, ir_a, tr_s, _DELAYS_S[0], stated)
            if is_selective(own[-1], incomer, self.fault_a):
                return next(each for each in own if is_selective(each, incomer, self.fault_a))
        usual = _set(rated_a, ir_a, stated.tr_s or _INCOMER_LONG_TIMES_S[0], _DELAYS_S[0], stated)
        return next((each for each in usual if each.fast_a < incomer.fast_a), usual[-1])

    def _fits(self, way: Way, mains: Mains) -> bool:
        release = first_suitable(way.need, way.parent(mains) if way.shares_board else None, self.fault_a)
        return release is not None and release.rated_a <= mains.incomer.rated_a

    def _faults(self, mains: Mains, ways: Sequence[Way]) -> int:
        incomer, tie = mains
        holds = [
            self._spares_the_fuse(incomer),
            within(self.largest_feeder_a, incomer.ir_a),
            self._rides(incomer, self.duty.board.heaviest.amperes),
            not tie or is_selective(tie, incomer, self.fault_a),
            not tie or self._rides(tie, self.duty.board.tie_a),
            *(self._fits(way, mains) for way in ways),
        ]
        return holds.count(False)

    def mains(self) -> Mains:
        """The first under which everything holds, or else the first with the fewest faults.

        Only the largest of the feeders that have misfitted are tried with each, which keeps the search linear.
        """
        tried: dict[Mains, None] = {}
        hard: list[Way] = []
        for incomer in self._incomers():
            mains = Mains(incomer, self._tie(incomer))
            if mains in tried:
                continue
            faults = self._faults(mains, hard)
            if not faults or not tried:
                misfits = [way for way in dict.fromkeys(self.ways) if not self._fits(way, mains)]
                if not faults and not misfits:
                    return mains
                hard += sorted(misfits, key=lambda way: -way.need.carried_a)[:2]
            tried[mains] = None
        return min(tried, key=lambda mains: self._faults(mains, hard))


@lru_cache(maxsize=1 << 10)
def _set(rated_a: int, ir_a: float, tr_s: float, delay_s: float, stated: Settings) -> Sequence[Release]:
    """A main breaker at each Isd, the highest first. Its instantaneous stage is off unless it is stated."""
    if is_electronic(stated) is False:
        return [Release(rated_a, stated.ir_a or rated_a, stated.ii_a or _THERMAL_MULTIPLE * rated_a)]
    pickups_a = (
        [stated.isd_a]
        if stated.isd_a
        else [round_setting_a(multiple * ir_a, ceil) for multiple in _SHORT_TIME_MULTIPLES]
    )
    delay_s = delay_s if stated.delay_s is None else stated.delay_s
    return [Release(rated_a, ir_a, stated.ii_a, tr_s, isd_a, delay_s) for isd_a in pickups_a]
