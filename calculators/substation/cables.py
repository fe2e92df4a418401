"""A cable's ampacity, voltage drop and far-end fault."""

from collections.abc import Iterator
from math import hypot, sqrt
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.loads import PHASE_VOLTAGE_V, connected_a
from calculators.substation.short_circuit import Network
from specs.substation import Laying, Load, Material


def temperature_factor(ambient_c: float, reference_c: float, conductor_c: float) -> float:
    """k = √((Tmax - T) / (Tmax - Tref)), which PUE table 1.3.3 tabulates.

    >>> round(temperature_factor(40, 25, 65), 2)
    0.79
    """
    return sqrt((conductor_c - ambient_c) / (conductor_c - reference_c))


class Cabling(NamedTuple):
    """The parallel runs of one feeder, each with a neutral as large as a phase."""

    material: Material
    cores: int
    section_mm2: float
    runs: int
    laying: Laying
    ambient_c: float

    @property
    def table_a(self) -> float:
        return ampacities(self.material, self.cores, self.laying)[self.section_mm2]

    @property
    def factors(self) -> tuple[float, ...]:
        """For four cores, for the temperature, and for neighbours in the same trench."""
        return (
            norms.FOUR_CORE_FACTOR if self.cores == 4 else 1,
            temperature_factor(self.ambient_c, norms.REFERENCE_TEMP_C[self.laying], norms.CONDUCTOR_TEMP_C),
            norms.SOIL_GROUP_FACTORS[self.runs - 1] if self.laying == "soil" else 1,
        )

    @property
    def ampacity_a(self) -> float:
        cores, temperature, group = self.factors
        return self.runs * self.table_a * cores * temperature * group

    def drop_ohm_per_km(self, cos_phi: float | None) -> float:
        """r·cos φ + x·sin φ of one run; at its worst, |z|, where cos φ is not known."""
        resistance = 1000 * norms.SERVICE_RESISTIVITY_OHM_MM2_PER_M[self.material] / self.section_mm2
        if cos_phi is None:
            return hypot(resistance, norms.REACTANCE_OHM_PER_KM)
        return resistance * cos_phi + norms.REACTANCE_OHM_PER_KM * sqrt(1 - cos_phi**2)

    def drop_pct(self, load: Load, length_m: float) -> float:
        """ΔU = b·I·L·z / (n·231 V), with b = 1 on three phases and 2 on one."""
        volts = conductors(load) * connected_a(load) * length_m / 1000 * self.drop_ohm_per_km(load.cos_phi) / self.runs
        return 100 * volts / PHASE_VOLTAGE_V

    def far_end(self, bus: Network, length_m: float) -> Network:
        """Z0 is the phase plus three times the neutral."""
        per_km = complex(norms.RESISTANCE_OHM_PER_KM[self.material][self.section_mm2], norms.REACTANCE_OHM_PER_KM)
        z1 = per_km * length_m / self.runs
        return bus.through(z1, 4 * z1, norms.CONDUCTOR_TEMP_C)


def conductors(load: Load) -> int:
    """How many conductors' drop a load sees: a balanced one draws nothing through the neutral."""
    return 1 if load.phases == 3 else 2


def ampacities(material: Material, cores: int, laying: Laying) -> dict[float, float]:
    return norms.AMPACITY_A.get((material, min(cores, 3), laying), {})


def candidates(load: Load, ambient_c: float) -> Iterator[Cabling]:
    """Cables that agree with what the load states: multicore before single-core, then fewest runs, then thinnest.

    A stated section with no number of runs is one multicore cable, as it would be read on a drawing.
    """
    material, multicore = load.cable_material or "copper", load.phases + 1
    either = load.single_core is None and not load.cable_mm2
    for cores in (multicore, 1) if either else (1,) if load.single_core else (multicore,):
        for runs in (load.cable_runs,) if load.cable_runs else (1,) if load.cable_mm2 else range(1, 7):
            for section_mm2 in ampacities(material, cores, load.laying):
                if load.cable_mm2 in (None, section_mm2):
                    yield Cabling(material, cores, section_mm2, runs, load.laying, ambient_c)
