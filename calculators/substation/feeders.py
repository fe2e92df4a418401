"""One feeder under its bus section: its breaker and cable, and what they give at the far end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import tee
from math import inf, sqrt
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.breakers import Need, options
from calculators.substation.cables import Cabling, Site, candidates, least_neutral_mm2
from calculators.substation.loads import connected_a, is_equipment
from calculators.substation.releases import INSTANT_S, Release
from calculators.substation.short_circuit import Network
from calculators.substation.supply import Supply
from specs.checks import Source, within
from specs.substation import Load


class Feed(NamedTuple):
    """What a feeder gets from above: the transformer's drop, usual and worst, and the voltage before a start."""

    supply: Supply
    parent: Release
    drop_pct: float
    worst_drop_pct: float
    before_start_pct: float


class Drop(NamedTuple):
    """A voltage drop and its limit. `amperes` is what the cable carries meanwhile."""

    check_id: str
    transformer_pct: float
    cable_pct: float
    amperes: float
    limit_pct: float
    rule: Source

    @property
    def pct(self) -> float:
        return self.transformer_pct + self.cable_pct


@dataclass(frozen=True)
class Run:
    """A feeder's cable over its length, whatever the breaker. What needs a length is None or empty without one."""

    load: Load
    need: Need
    feed: Feed
    cabling: Cabling

    @cached_property
    def drops(self) -> Sequence[Drop]:
        """The whole drop first. A feeder to a board leaves the building its share, both of that and of SP 256's."""
        load, feed = self.load, self.feed
        if not (length_m := load.length_m):
            return []
        own_a, both_a = connected_a(load), self.need.carried_a
        own_pct = self.cabling.drop_pct(own_a, load.cos_phi, length_m)
        if is_equipment(load):
            limit = norms.EQUIPMENT_DROP_PCT, norms.EQUIPMENT_DROP_RULE
            drops = [Drop("voltage_drop", feed.drop_pct, own_pct, own_a, *limit)]
        else:
            beyond_m = max(0, length_m - norms.LONG_LINE_FROM_M)
            allowance = min(norms.LONG_LINE_PCT_PER_M * beyond_m, norms.LONG_LINE_MOST_PCT)
            whole, cable = (
                pct - norms.BUILDING_DROP_PCT for pct in (norms.SUPPLY_DROP_PCT, norms.BUS_TO_LAMP_DROP_PCT)
            )
            drops = [
                Drop("voltage_drop", feed.drop_pct, own_pct, own_a, whole, norms.BOARD_DROP_RULE),
                Drop("cable_voltage_drop", 0, own_pct, own_a, cable + allowance, norms.CABLE_DROP_RULE),
            ]
        if both_a > own_a:
            limit = norms.SUPPLY_DROP_PCT, norms.BOARD_DROP_RULE
            drops.append(Drop("voltage_drop_one_out", feed.worst_drop_pct, own_pct * both_a / own_a, both_a, *limit))
        return drops

    @cached_property
    def far_end(self) -> Network | None:
        """None also where the transformer's zero sequence is unknown."""
        if not self.load.length_m or not self.feed.supply.knows_zero_sequence:
            return None
        return self.cabling.far_end(self.feed.supply.network, self.load.length_m)

    @cached_property
    def start_voltages_pct(self) -> tuple[float, float] | None:
        """At the bus and at the motor. With no length, the second is that of the bus too."""
        if not self.need.start:
            return None
        cable_mohm = self.cabling.loop_ohm_per_km * (self.load.length_m or 0) / self.cabling.runs
        return self.need.start.voltages_pct(self.feed.before_start_pct, self.feed.supply.source_mohm, cable_mohm)

    @property
    def time_allowed_s(self) -> float:
        load = self.load
        is_small = load.phases == 1 or self.need.carried_a <= norms.FINAL_CIRCUIT_UP_TO_A
        is_final = is_equipment(load) or (is_small and load.feeds != "board")
        return norms.FINAL_CIRCUIT_S if is_final else norms.BOARD_CIRCUIT_S

    def disconnection_s(self, release: Release) -> float | None:
        return release.clears.seconds(1000 * self.far_end.ik1_min_ka) if self.far_end else None

    def let_through_a2s(self, release: Release, fault_ka: float) -> float:
        """The greater of a fault at the start and one at the far end. One that is not cleared is another failure."""
        faults_a = [1000 * fault_ka, *([1000 * self.far_end.ik1_min_ka] if self.far_end else [])]
        cleared_a = [amperes for amperes in faults_a if release.clears.seconds(amperes) <= norms.BOARD_CIRCUIT_S]
        return max(map(release.let_through_a2s, cleared_a), default=faults_a[0] ** 2 * norms.BOARD_CIRCUIT_S)

    def withstand_mm2(self, release: Release, fault_ka: float) -> float:
        """S = √(I²t) / k, of each run's thinnest core. Parallel runs share a fault beyond their bundle (PUE 1.4.17)."""
        return sqrt(self.let_through_a2s(release, fault_ka)) / self.cabling.withstand_factor / self.cabling.runs

    def protected_a(self, release: Release) -> float:
        """A dial that nobody has stated may be turned up, so the cable must then carry the rating."""
        return self.need.stated.ir_a or release.rated_a

    @property
    def holds_voltage(self) -> bool:
        return all(within(drop.pct, drop.limit_pct) for drop in self.drops)

    @property
    def lets_start(self) -> bool:
        return not self.start_voltages_pct or within(norms.MOTOR_START_VOLTAGE_PCT, self.start_voltages_pct[1])

    @property
    def has_its_conductors(self) -> bool:
        cabling = self.cabling
        return cabling.conductors >= cabling.conductors_needed and cabling.neutral_mm2 >= least_neutral_mm2(
            cabling.material, cabling.section_mm2, cabling.phases
        )

    def carries(self, release: Release) -> bool:
        return within(max(self.protected_a(release), self.need.carried_a), self.cabling.ampacity_a)

    def withstands(self, release: Release) -> bool:
        return within(self.withstand_mm2(release, self.feed.supply.ik3_ka), self.cabling.neutral_mm2)

    def is_cleared(self, release: Release, within_s: float = inf) -> bool:
        return within(self.disconnection_s(release) or 0, min(within_s, self.time_allowed_s))


@dataclass(frozen=True)
class Circuit:
    """A spare way has no `run`."""

    load: Load
    need: Need
    release: Release
    run: Run | None


def _protecting(run: Run, releases: Iterator[Release]) -> Release | None:
    """The cheaper kind of release first, and of each kind one that trips at once before one that trips in time."""
    slow = None
    for release in releases:
        if slow and bool(slow.tr_s) != bool(release.tr_s):
            break
        if run.is_cleared(release) and run.withstands(release):
            if run.is_cleared(release, INSTANT_S):
                return release
            slow = slow or release
    return slow


def _first_passing(runs: Iterator[Run], usual: Release, releases: Iterator[Release]) -> tuple[Release, Run] | None:
    for run in runs:
        if run.carries(usual) and run.has_its_conductors and run.holds_voltage and run.lets_start:
            releases, own = tee(releases)
            if release := _protecting(run, own):
                return release, run
    return None


def size_feeder(load: Load, need: Need, feed: Feed, site: Site) -> Circuit:
    """The first cable that passes with some release; failing that, the one that comes nearest.

    A stated product is tried with its usual setting first, since no other can be dialled on it.
    """

    def releases() -> Iterator[Release]:
        return options(need, feed.parent, 1000 * feed.supply.ik3_ka)

    def runs() -> Iterator[Run]:
        return (Run(load, need, feed, cabling) for cabling in candidates(load, site))

    usual = next(releases())
    if load.role == "spare":
        return Circuit(load, need, usual, None)
    as_sold = _first_passing(runs(), usual, iter([usual])) if need.lacks_its_setting else None
    if found := as_sold or _first_passing(runs(), usual, releases()):
        return Circuit(load, need, *found)
    tried = list(runs())
    carrying = [run for run in tried if run.carries(usual)] or [max(tried, key=lambda run: run.cabling.ampacity_a)]
    run = max(carrying, key=lambda run: (run.holds_voltage, run.withstands(usual)))
    return Circuit(load, need, _protecting(run, releases()) or usual, run)
