"""A cable: its conductors, ampacity, voltage drop and impedance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, prod, sqrt
from typing import NamedTuple

from calculators.substation import cable_tables as tables
from calculators.substation import norms
from calculators.substation.loads import PHASE_VOLTAGE_V, lagging
from calculators.substation.short_circuit import Network
from specs.checks import Evidence, Source
from specs.substation import Earthing, Insulation, Laying, Load, Material

MOST_RUNS = 6
_LARGEST_GROUP = 20
"""Where the tables of grouping end."""
_LARGEST_USUAL_MM2: dict[Insulation, float] = {"pvc": 185, "xlpe": 240}
"""Thicker cables are hard to lay, so they are chosen only where six runs of these are not enough."""
_LEAST_CHOSEN_MM2: dict[Material, float] = {"copper": 1.5, "aluminium": 16}


def temperature_factor(ambient_c: float, reference_c: float, conductor_c: float) -> float:
    """k = √((Tmax - T) / (Tmax - Tref)), which PUE table 1.3.3 tabulates.

    >>> round(temperature_factor(40, 25, 65), 2)
    0.79
    """
    return sqrt((conductor_c - ambient_c) / (conductor_c - reference_c))


class Site(NamedTuple):
    air_c: float = 25
    soil_c: float = 15
    earthing: Earthing = "TN-C-S"


class Ampacity(NamedTuple):
    """Of one run: a table's current, and that standard's own factors."""

    table_a: float
    factors: tuple[float, ...]
    source: Source

    @property
    def amperes(self) -> float:
        return self.table_a * prod(self.factors)


def _amperes(ampacity: Ampacity) -> float:
    return ampacity.amperes


@dataclass(frozen=True)
class Cabling:
    """The parallel runs of one feeder.

    `neutral_mm2` is the thinner of N and PE. `group` counts the cables that warm each other, its own among them.
    """

    material: Material
    insulation: Insulation
    section_mm2: float
    neutral_mm2: float
    conductors: int
    conductors_needed: int
    is_single_core: bool
    runs: int
    phases: int
    laying: Laying
    group: int
    site: Site

    @property
    def _loaded_cores(self) -> int:
        return 3 if self.phases == 3 else 2

    def _by_pue(self) -> Ampacity | None:
        cores = 1 if self.is_single_core else self._loaded_cores
        table_a = tables.PUE_AMPACITY_A.get((self.material, cores, self.laying), {}).get(self.section_mm2)
        in_soil = self.laying == "soil"
        if not table_a or (in_soil and self.group > len(tables.PUE_SOIL_GROUP_FACTORS)):
            return None
        ambient_c = self.site.soil_c if in_soil else self.site.air_c
        factors = (
            tables.PUE_FOUR_CORE_FACTOR if cores == 3 else 1,
            temperature_factor(ambient_c, tables.PUE_AMBIENT_C[self.laying], tables.PUE_CONDUCTOR_C),
            tables.PUE_SOIL_GROUP_FACTORS[self.group - 1] if in_soil else 1,
        )
        return Ampacity(table_a, factors, Source(tables.PUE_TABLES[self.material], Evidence.SOURCED))

    def _by_gost(self) -> Ampacity | None:
        """A pipe may run in air or in soil, and the worse counts."""
        found, currents = [], tables.GOST_AMPACITY_A[self.insulation, self.material, self._loaded_cores]
        for way in tables.GOST_INSTALLATIONS[self.laying]:
            if table_a := currents[way].get(self.section_mm2):
                ambient_c = self.site.soil_c if way in tables.GOST_SOIL_FACTORS else self.site.air_c
                factors = (
                    temperature_factor(ambient_c, tables.GOST_AMBIENT_C[way], tables.GOST_CONDUCTOR_C[self.insulation]),
                    tables.GOST_SOIL_FACTORS.get(way, 1),
                    tables.GOST_GROUP_FACTORS[way][self.group - 1],
                )
                found.append(Ampacity(table_a, factors, norms.GOST_AMPACITY_RULE))
        return min(found, key=_amperes, default=None)

    @cached_property
    def ampacity(self) -> Ampacity | None:
        """By the PUE where it has the cable, and else by GOST R 50571.5.52; None if neither has it.

        The PUE has no factor for a tray, so there the lower of the two counts. Where the other standard rates a
        thicker or an XLPE cable below the PUE's PVC one, that one's figure holds.
        """
        pue = self._by_pue()
        if self.is_single_core or (pue and self.insulation == "pvc"):
            on_tray = self._by_gost() if self.laying == "air" and self.group > 1 else None
            return pue and min(filter(None, (pue, on_tray)), key=_amperes)
        lesser = replace(self, insulation="pvc", section_mm2=min(self.section_mm2, tables.PUE_LARGEST_MULTICORE_MM2))
        return max(
            filter(None, (self._by_gost(), lesser.ampacity if lesser != self else None)), key=_amperes, default=None
        )

    @property
    def ampacity_a(self) -> float:
        return self.runs * self.ampacity.amperes if self.ampacity else 0

    def _service_ohm_per_km(self, section_mm2: float) -> complex:
        resistance = 1000 * tables.SERVICE_RESISTIVITY_OHM_MM2_PER_M[self.material] / section_mm2
        return complex(resistance, tables.REACTANCE_OHM_PER_KM)

    @property
    def loop_ohm_per_km(self) -> complex:
        """What a load's current meets in one warm run: a balanced one draws nothing through the neutral."""
        phase = self._service_ohm_per_km(self.section_mm2)
        return phase if self.phases == 3 else phase + self._service_ohm_per_km(self.neutral_mm2)

    def drop_ohm_per_km(self, cos_phi: float | None) -> float:
        """r·cos φ + x·sin φ; at its worst, |z|, where cos φ is not known."""
        loop = self.loop_ohm_per_km
        return hypot(loop.real, loop.imag) if cos_phi is None else (loop * lagging(cos_phi).conjugate()).real

    def drop_pct(self, amperes: float, cos_phi: float | None, length_m: float) -> float:
        """ΔU = I·L·z / (n·231 V)."""
        return 100 * amperes * length_m / 1000 * self.drop_ohm_per_km(cos_phi) / self.runs / PHASE_VOLTAGE_V

    def cold_mohm(self, length_m: float, section_mm2: float | None = None) -> complex:
        resistance = tables.RESISTANCE_OHM_PER_KM[self.material][section_mm2 or self.section_mm2]
        return complex(resistance, tables.REACTANCE_OHM_PER_KM) * length_m / self.runs

    def far_end(self, bus: Network, length_m: float) -> Network:
        """Z0 is the phase plus three times the neutral."""
        phase, neutral = self.cold_mohm(length_m), self.cold_mohm(length_m, self.neutral_mm2)
        warm_c = tables.PUE_CONDUCTOR_C if self.insulation == "pvc" else tables.GOST_CONDUCTOR_C[self.insulation]
        return bus.through(phase, phase + 3 * neutral, warm_c)

    @property
    def withstand_factor(self) -> int:
        return norms.WITHSTAND_FACTORS[self.material, self.insulation]


def conductors_needed(load: Load, material: Material, neutral_mm2: float, earthing: Earthing) -> int:
    """The phases and a PEN where one is allowed, and else N and PE apart. A three-phase motor has no neutral."""
    if load.phases == 1:
        return 3
    is_motor = load.motor and load.feeds != "board"
    has_pen = earthing in ("TN-C", "TN-C-S") and neutral_mm2 >= norms.LEAST_PEN_MM2[material] and not load.pe_mm2
    return 4 if is_motor or has_pen else 5


def least_neutral_mm2(material: Material, section_mm2: float, phases: int) -> float:
    """As large as a thin phase, and otherwise the standard section that is nearest to half of it.

    >>> [least_neutral_mm2("copper", section, 3) for section in (16, 25, 35, 95, 120, 150)]
    [16, 16, 16, 50, 70, 70]
    """
    if phases == 1 or section_mm2 <= norms.FULL_NEUTRAL_UP_TO_MM2[material]:
        return section_mm2
    return max(16, min(tables.SECTIONS_MM2, key=lambda section: (abs(section - section_mm2 / 2), -section)))


def _sizes(load: Load, material: Material) -> Iterator[tuple[bool, int, float]]:
    """Whether of single cores, the runs and the section: multicore first, then the fewest runs, then the thinnest."""
    if load.cable_mm2:
        yield bool(load.single_core), load.cable_runs or 1, load.cable_mm2
        return
    least_mm2, usual_mm2 = _LEAST_CHOSEN_MM2[material], _LARGEST_USUAL_MM2[load.insulation or "pvc"]
    sections = [section for section in tables.SECTIONS_MM2 if section >= least_mm2]
    kinds = [
        (False, [section for section in sections if section <= usual_mm2]),
        (False, [section for section in sections if section > usual_mm2]),
        (True, sections),
    ]
    for is_single_core, own in kinds:
        if load.single_core in (None, is_single_core):
            for runs in (load.cable_runs,) if load.cable_runs else range(1, MOST_RUNS + 1):
                yield from ((is_single_core, runs, section) for section in own)


def _group(load: Load, runs: int) -> int:
    """Where the runs are ours to choose, `grouped` has counted one cable for this feeder and for each like it."""
    if not load.grouped or load.cable_runs or load.cable_mm2:
        return max(load.grouped or 1, runs)
    alike = min(load.grouped, max(load.count, 2 if load.pair else 1))
    return min(load.grouped + alike * (runs - 1), _LARGEST_GROUP)


def candidates(load: Load, site: Site) -> Iterator[Cabling]:
    """The cables that agree with what the load states and that the tables have, in the order of preference.

    A stated section with no number of runs is one multicore cable, as it would be read on a drawing.
    """
    material = load.cable_material or "copper"
    for is_single_core, runs, section_mm2 in _sizes(load, material):
        neutral_mm2 = min(load.neutral_mm2 or section_mm2, load.pe_mm2 or section_mm2)
        needed = conductors_needed(load, material, neutral_mm2, site.earthing)
        cabling = Cabling(
            material=material,
            insulation=load.insulation or "pvc",
            section_mm2=section_mm2,
            neutral_mm2=neutral_mm2,
            conductors=load.cable_cores or needed,
            conductors_needed=needed,
            is_single_core=is_single_core,
            runs=runs,
            phases=load.phases,
            laying=load.laying,
            group=(load.grouped or 1) if is_single_core else _group(load, runs),
            site=site,
        )
        if cabling.ampacity and neutral_mm2 in tables.RESISTANCE_OHM_PER_KM[material]:
            yield cabling
