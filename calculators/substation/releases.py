"""Time-current curves of breakers and fuses, and how far one is selective with another.

No maker's curve is used. These are generic bands, on the cautious side of common catalogues, and all are assumed.
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, inf, log
from typing import NamedTuple

from specs.substation import Settings

MODULAR_UP_TO_A = 63
MODULAR_CURVES = {5: "B", 10: "C", 20: "D"}
"""By the top of the instantaneous band."""
LEAST_ELECTRONIC_A = 40
DIAL = tuple(step / 20 for step in range(8, 21))
"""Ir over the rating."""
INSTANT_S, BREAK_S = 0.04, 0.08
"""The time to clear after an instantaneous release, and after the end of a short delay."""
OVERLOAD_GRADING = 1.05 / 1.2
"""The highest Ir of an electronic release, over that of the one above it."""
_FUSE_MELTS = ((1.3, 3600), (3.5, 10), (8, 0.1), (15, 0.01))
"""The least time to melt, by the multiple of the link's rating."""
_LET_THROUGH_A2S_PER_KA = {63: 15e3, 250: 50e3, 630: 200e3}
"""Of a current-limiting breaker, by the rating up to which it holds."""
_HALF_CYCLE_S = 0.01
_MODULAR_CALIBRATED_C, _MOULDED_CALIBRATED_C, _LOSS_PER_C = 30, 40, 0.005


class Stage(NamedTuple):
    """From its pickup on, t = seconds · (pickup / I)^slope."""

    pickup_a: float
    seconds: float
    slope: float = 0

    def at(self, amperes: float) -> float:
        return float(self.seconds * (self.pickup_a / amperes) ** self.slope)


_NEVER = Stage(0, inf)


@dataclass(frozen=True)
class Curve:
    """Stages by rising pickup. Each holds up to the next."""

    stages: tuple[Stage, ...]

    @cached_property
    def pickups_a(self) -> tuple[float, ...]:
        return tuple(stage.pickup_a for stage in self.stages)

    def stage_at(self, amperes: float) -> Stage:
        at = bisect(self.pickups_a, amperes)
        return self.stages[at - 1] if at else _NEVER

    def seconds(self, amperes: float) -> float:
        return self.stage_at(amperes).at(amperes)

    def amperes(self, seconds: float) -> float:
        """The least current at which the curve has come down to this time."""
        for stage, end_a in zip(self.stages, (*self.pickups_a[1:], inf), strict=True):
            if stage.seconds <= seconds:
                return stage.pickup_a
            if (
                stage.slope
                and seconds
                and (reached_a := stage.pickup_a * (stage.seconds / seconds) ** (1 / stage.slope)) < end_a
            ):
                return float(reached_a)
        return inf


def selective_up_to_a(clears: Curve, holds: Curve) -> float:
    """The least current at which the upper device may act before the lower one has cleared.

    >>> feeder = Curve((Stage(130, 400, 2), Stage(1200, 0.04)))
    >>> selective_up_to_a(feeder, Curve((Stage(420, 400, 2), Stage(3000, 0.2))))
    inf
    >>> selective_up_to_a(feeder, Curve((Stage(420, 400, 2), Stage(900, 0.2))))
    900
    """
    edges = sorted({*holds.pickups_a, *(edge for edge in clears.pickups_a if edge > holds.pickups_a[0])})
    for start_a, end_a in pairwise([*edges, inf]):
        lower, upper = clears.stage_at(start_a), holds.stage_at(start_a)
        if lower.at(start_a) >= upper.at(start_a):
            return start_a
        if upper.slope > lower.slope:
            crossing_a = start_a * (upper.at(start_a) / lower.at(start_a)) ** (1 / (upper.slope - lower.slope))
            if crossing_a < end_a:
                return float(crossing_a)
    return inf


def fuse_melts(link_a: float) -> Curve:
    """`link_a` is referred to the low-voltage side."""
    return Curve(
        tuple(
            Stage(multiple * link_a, seconds, log(seconds / next_s) / log(next_multiple / multiple))
            for (multiple, seconds), (next_multiple, next_s) in pairwise(_FUSE_MELTS)
        )
    )


class _Edge(NamedTuple):
    """One edge of a band: the overload pickup over Ir, the time at 6·Ir, and the factor on the other pickups."""

    overload: float
    at_six_s: float
    tolerance: float


@dataclass(frozen=True)
class Release:
    """A breaker as it is set. It is electronic if it has `tr_s`, and a stage whose pickup is None is off."""

    rated_a: int
    ir_a: float
    ii_a: float | None
    tr_s: float | None = None
    isd_a: float | None = None
    delay_s: float | None = None

    @classmethod
    def of(cls, rated_a: int, settings: Settings) -> "Release":
        return cls(rated_a, settings.ir_a or rated_a, settings.ii_a, settings.tr_s, settings.isd_a, settings.delay_s)

    @property
    def settings(self) -> Settings:
        return Settings(
            release="electronic" if self.tr_s else "thermal_magnetic",
            ir_a=self.ir_a,
            tr_s=self.tr_s,
            isd_a=self.isd_a,
            delay_s=self.delay_s,
            ii_a=self.ii_a,
        )

    @property
    def letter(self) -> str:
        """The curve of a modular breaker; empty for any other."""
        is_modular = not self.tr_s and self.rated_a <= MODULAR_UP_TO_A and self.ir_a == self.rated_a
        multiple, rest = divmod(self.ii_a or 0, self.rated_a)
        return MODULAR_CURVES.get(int(multiple), "") if is_modular and not rest else ""

    @property
    def _band(self) -> tuple[_Edge, _Edge]:
        if self.tr_s:
            return _Edge(1.05, 0.8 * self.tr_s, 0.9), _Edge(1.2, self.tr_s, 1.1)
        if self.letter:
            return _Edge(1.13, 2, 0.6 if self.letter == "B" else 0.5), _Edge(1.45, 10, 1.1)
        return _Edge(1.05, 4, 0.8), _Edge(1.3, 20, 1.2)

    @cached_property
    def holds(self) -> Curve:
        """Below this it does not trip."""
        return self._curve(self._band[0], self.delay_s or 0, 0)

    @cached_property
    def clears(self) -> Curve:
        """Above this it has cleared the fault."""
        return self._curve(self._band[1], (self.delay_s or 0) + BREAK_S, INSTANT_S)

    def _curve(self, edge: _Edge, short_s: float, instant_s: float) -> Curve:
        stages: list[Stage] = []
        for pickup_a, seconds, slope in (
            (edge.tolerance * (self.ii_a or inf), instant_s, 0),
            (edge.tolerance * (self.isd_a or inf), short_s, 0),
            (edge.overload * self.ir_a, edge.at_six_s * (6 / edge.overload) ** 2, 2),
        ):
            if pickup_a < (stages[0].pickup_a if stages else inf):
                stages.insert(0, Stage(round(pickup_a, 6), seconds, slope))
        return Curve(tuple(stages))

    @property
    def fast_a(self) -> float:
        """From here on it surely clears by its short-time or instantaneous stage."""
        return next((stage.pickup_a for stage in self.clears.stages if not stage.slope), inf)

    def let_through_a2s(self, amperes: float) -> float:
        """I²t up to clearing. Up to 630 A an instantaneous trip limits the current, and takes at most half a cycle.

        >>> [round(Release(100, 100, 1000).let_through_a2s(amperes)) for amperes in (2000, 20_000)]
        [40000, 1000000]
        """
        seconds = self.clears.seconds(amperes)
        per_ka = next((a2s for up_to_a, a2s in _LET_THROUGH_A2S_PER_KA.items() if self.rated_a <= up_to_a), None)
        if seconds > INSTANT_S or per_ka is None:
            return amperes**2 * seconds
        return min(amperes**2 * _HALF_CYCLE_S, per_ka * amperes / 1000)


def thermal_factor(rated_a: int, air_c: float) -> float:
    """What a bimetal carries in air above that of its calibration.

    >>> [thermal_factor(rated_a, 40) for rated_a in (63, 80)], thermal_factor(80, 50)
    ([0.95, 1.0], 0.95)
    """
    calibrated_c = _MODULAR_CALIBRATED_C if rated_a <= MODULAR_UP_TO_A else _MOULDED_CALIBRATED_C
    return 1 - _LOSS_PER_C * max(0, air_c - calibrated_c)


def dial_a(rated_a: int) -> list[float]:
    """The round overload settings of an electronic release, rising. Any whole ampere between can be set too."""
    return [round_setting_a(rated_a * step, ceil) for step in DIAL]


def round_setting_a(amperes: float, rounding: Callable[[float], int]) -> int:
    """
    >>> [round_setting_a(amperes, ceil) for amperes in (59.85, 598.5, 4193)]
    [60, 600, 4200]
    """
    step_a = 1 if amperes < 100 else 5 if amperes < 2000 else 50
    return step_a * rounding(round(amperes / step_a, 6))


def is_electronic(stated: Settings) -> bool | None:
    """None where the stated settings leave it open."""
    if stated.release:
        return stated.release == "electronic"
    return True if (stated.tr_s, stated.isd_a, stated.delay_s) != (None, None, None) else None
