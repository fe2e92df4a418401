"""A motor's start, and what it feeds into a fault."""

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.loads import PHASE_VOLTAGE_V, connected_a, lagging
from calculators.substation.releases import Release
from specs.substation import Load, Motor


class Starting(NamedTuple):
    """`surge_a` lasts a few cycles: a star-delta starter draws a direct start's current as it changes over."""

    amperes: float
    seconds: float
    surge_a: float
    cos_phi: float
    is_regulated: bool

    def on_top_of(self, running_a: float) -> "Starting":
        return self._replace(amperes=self.amperes + running_a, surge_a=self.surge_a + running_a)

    def margins(self, release: Release) -> list[tuple[float, float]]:
        """What the release holds, and what it must: at once, and for as long as the start lasts."""
        return [
            (release.holds.amperes(0), norms.INRUSH_MARGIN * self.surge_a),
            (release.holds.amperes(self.seconds), self.amperes),
        ]

    def rides_through(self, release: Release) -> bool:
        return all(held_a >= needed_a for held_a, needed_a in self.margins(release))

    def voltages_pct(self, before_pct: float, source_mohm: complex, cable_mohm: complex) -> tuple[float, float]:
        """At the bus and at the motor. A stalled motor is an impedance; a soft starter or a drive holds its current.

        >>> [round(pct) for pct in Starting(1000, 5, 1000, 0.3, False).voltages_pct(100, 30j, 20)]
        [89, 87]
        """
        motor_mohm = 1000 * PHASE_VOLTAGE_V / self.amperes * lagging(self.cos_phi)
        if self.is_regulated:
            bus, motor = (100 * (mohm / motor_mohm).real for mohm in (source_mohm, source_mohm + cable_mohm))
            return max(0, before_pct - bus), max(0, before_pct - motor)
        share = before_pct / abs(source_mohm + cable_mohm + motor_mohm)
        return share * abs(cable_mohm + motor_mohm), share * abs(motor_mohm)


def _locked_rotor_multiple(motor: Motor) -> float:
    if motor.start == "direct" and motor.multiple:
        return motor.multiple
    return max(motor.multiple or 0, norms.LOCKED_ROTOR_MULTIPLE)


def starting(load: Load) -> Starting | None:
    if not (motor := load.motor):
        return None
    amperes = connected_a(load) * (motor.multiple or norms.START_MULTIPLES[motor.start])
    return Starting(
        amperes=amperes,
        seconds=motor.time_s or norms.START_SECONDS[motor.start],
        surge_a=connected_a(load) * _locked_rotor_multiple(motor) if motor.start == "star_delta" else amperes,
        cos_phi=norms.START_COS_PHI[motor.start],
        is_regulated=motor.start in ("soft", "drive"),
    )


def fault_mohm(load: Load) -> complex | None:
    """Z = U / (√3·k·In). A motor behind a drive feeds no fault, and a single-phase one no three-phase fault."""
    if not load.motor or load.motor.start == "drive" or load.phases == 1:
        return None
    mohm = 1000 * PHASE_VOLTAGE_V / (_locked_rotor_multiple(load.motor) * connected_a(load))
    return mohm * complex(norms.MOTOR_R_OVER_X, 1) / hypot(norms.MOTOR_R_OVER_X, 1)


def in_parallel(impedances: Iterable[complex]) -> complex | None:
    admittance = sum(1 / impedance for impedance in impedances)
    return 1 / admittance if admittance else None
