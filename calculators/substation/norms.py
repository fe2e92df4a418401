"""Limits, rating ladders and tables, each with its source. `docs/substation.md` says how well each is founded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from specs.checks import Evidence, Source, within
from specs.substation import Cooling, Laying, Material

NumberT = TypeVar("NumberT", int, float)


def step_up(ladder: Sequence[NumberT], needed: float) -> NumberT:
    """The smallest rating that is enough, or the largest if none is.

    >>> step_up(BREAKERS_A, 909.3), step_up(BREAKERS_A, 1000)
    (1000, 1000)
    """
    return next((rating for rating in ladder if within(needed, rating)), ladder[-1])


LINE_VOLTAGE_V = 400
PRACTICE = Source("design practice", Evidence.ASSUMED)

# Transformers

NORMAL_LOAD_PCT = 100
NORMAL_LOAD_RULE = Source("PTEEP 2003, 2.1.20", Evidence.UNCONFIRMED)
ONE_OUT_LOAD_PCT: dict[Cooling, int] = {"oil": 140, "dry": 120}
ONE_OUT_RULE = PRACTICE
SOURCES_NEEDED = {1: 2, 2: 2, 3: 1}
CATEGORY_RULES = {
    category: Source(f"PUE {clause}", Evidence.SOURCED)
    for category, clause in ((1, "1.2.19"), (2, "1.2.20"), (3, "1.2.21"))
}
CATEGORIES_RULE = Source("PUE 1.2.18", Evidence.SOURCED)


@dataclass(frozen=True)
class CatalogUnit:
    no_load_kw: float | None
    load_kw: float
    uk_pct: float


# One vendor's oil-filled TMG range. The 2000 kVA row is unconfirmed.
CATALOG = {
    25: CatalogUnit(0.115, 0.6, 4.5),
    40: CatalogUnit(0.155, 0.88, 4.5),
    63: CatalogUnit(0.22, 1.28, 4.5),
    100: CatalogUnit(0.29, 1.97, 4.5),
    160: CatalogUnit(0.41, 2.6, 4.5),
    250: CatalogUnit(0.57, 3.7, 4.5),
    400: CatalogUnit(0.83, 5.4, 4.5),
    630: CatalogUnit(1.06, 7.45, 5.0),
    1000: CatalogUnit(1.4, 10.8, 5.0),
    1250: CatalogUnit(1.65, 13.5, 6.0),
    1600: CatalogUnit(2.15, 16.5, 6.0),
    2000: CatalogUnit(None, 23.0, 6.0),
    2500: CatalogUnit(2.6, 26.5, 6.0),
}
TRANSFORMERS_KVA = tuple(CATALOG)

# Zero sequence of Y/Yn units at 0.4 kV, milliohm. Handbook values, unconfirmed; none holds above 1000 kVA.
YYN_ZERO_SEQUENCE_MOHM = {
    25: 1650 + 1930j, 40: 952 + 1269j, 63: 504 + 873j, 100: 254 + 582j, 160: 151 + 367j,
    250: 96.5 + 235j, 400: 55.6 + 149j, 630: 30.3 + 96.2j, 1000: 19.1 + 60.6j,
}  # fmt: skip

# Switchgear

BREAKERS_A = (
    6, 10, 16, 20, 25, 32, 40, 50, 63, 80, 100, 125, 160, 200, 250, 320, 400, 500, 630, 800,
    1000, 1250, 1600, 2000, 2500, 3200, 4000, 5000, 6300,
)  # fmt: skip
BREAKING_KA = (4.5, 6.0, 10.0, 15.0, 18.0, 20.0, 25.0, 36.0, 40.0, 50.0, 65.0, 70.0, 85.0, 100.0, 150.0)
MAKING_FACTORS = ((6, 1.5), (10, 1.7), (20, 2.0), (50, 2.1), (float("inf"), 2.2))
"""Making capacity over breaking capacity, by the breaking capacity in kA up to which it holds."""
MAKING_RULE = Source("IEC 60947-2", Evidence.UNCONFIRMED)
CT_PRIMARIES_A = (
    5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600, 750, 800,
    1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000,
)  # fmt: skip
CT_SECONDARY_A = 5
CT_CLASS = 0.5  # PUE 1.5.16, for billing

FUSE_LINKS_A = (2, 3.2, 5, 8, 10, 16, 20, 31.5, 40, 50, 63, 80, 100, 160, 200, 315)
# PKT links by kV, then kVA: one configurator's, and the classic operating table's (unconfirmed) where it differs.
FUSES_A: dict[int, dict[int, tuple[float, ...]]] = {
    6: {
        25: (5, 8), 40: (8, 10), 63: (16,), 100: (20,), 160: (31.5,), 250: (40, 50), 400: (80,), 630: (100,),
        1000: (160,), 1250: (200,), 1600: (315,), 2000: (315,), 2500: (315,),
    },
    10: {
        25: (3.2, 5), 40: (5, 8), 63: (8, 10), 100: (10, 16), 160: (20,), 250: (31.5, 40), 400: (50,), 630: (80,),
        1000: (100,), 1250: (160,), 1600: (160,), 2000: (200,), 2500: (315,),
    },
}  # fmt: skip
FUSE_RULE = Source("makers' tables", Evidence.UNCONFIRMED)

# Bars on edge in air at 25 °C: amperes for 1, 2, 3 and 4 strips a phase, by width and thickness in mm.
BUSBARS_A: dict[Material, dict[tuple[int, int], tuple[int, ...]]] = {
    "aluminium": {
        (15, 3): (165,), (20, 3): (215,), (25, 3): (265,), (30, 4): (365,), (40, 4): (480,), (40, 5): (540,),
        (50, 5): (665,), (50, 6): (740,), (60, 6): (870, 1350, 1720), (80, 6): (1150, 1630, 2100),
        (100, 6): (1425, 1935, 2500), (60, 8): (1025, 1680, 2180), (80, 8): (1320, 2040, 2620),
        (100, 8): (1625, 2390, 3050), (120, 8): (1900, 2650, 3380), (60, 10): (1155, 2010, 2650),
        (80, 10): (1480, 2410, 3100), (100, 10): (1820, 2860, 3650, 4150), (120, 10): (2070, 3200, 4100),
    },
    # Copper serves only where aluminium does not reach.
    "copper": {
        (100, 8): (2080, 3060, 3930), (120, 8): (2400, 3400, 4340),
        (100, 10): (2310, 3610, 4650, 5300), (120, 10): (2650, 4100, 5200, 5900),
    },
}  # fmt: skip
BUSBAR_RULE = Source("PUE table 1.3.31", Evidence.SOURCED)
BUSBAR_TEMP_C = 70

# Cables

SECTIONS_MM2 = (1.5, 2.5, 4, 6, 10, 16, 25, 35, 50, 70, 95, 120, 150, 185, 240)


def _by_section(*values: float | None) -> dict[float, float]:
    return {section: value for section, value in zip(SECTIONS_MM2, values, strict=False) if value}


# PUE tables 1.3.6 and 1.3.7, by material, loaded cores and laying. Only single cores reach 240 mm².
AMPACITY_A: dict[tuple[Material, int, Laying], dict[float, float]] = {
    ("copper", 1, "air"): _by_section(23, 30, 41, 50, 80, 100, 140, 170, 215, 270, 325, 385, 440, 510, 605),
    ("copper", 2, "air"): _by_section(19, 27, 38, 50, 70, 90, 115, 140, 175, 215, 260, 300, 350, 405),
    ("copper", 2, "soil"): _by_section(33, 44, 55, 70, 105, 135, 175, 210, 265, 320, 385, 445, 505, 570),
    ("copper", 3, "air"): _by_section(19, 25, 35, 42, 55, 75, 95, 120, 145, 180, 220, 260, 305, 350),
    ("copper", 3, "soil"): _by_section(27, 38, 49, 60, 90, 115, 150, 180, 225, 275, 330, 385, 435, 500),
    ("aluminium", 1, "air"): _by_section(None, 23, 31, 38, 60, 75, 105, 130, 165, 210, 250, 295, 340, 390, 465),
    ("aluminium", 2, "air"): _by_section(None, 21, 29, 38, 55, 70, 90, 105, 135, 165, 200, 230, 270, 310),
    ("aluminium", 2, "soil"): _by_section(None, 34, 42, 55, 80, 105, 135, 160, 205, 245, 295, 340, 390, 440),
    ("aluminium", 3, "air"): _by_section(None, 19, 27, 32, 42, 60, 75, 90, 110, 140, 170, 200, 235, 270),
    ("aluminium", 3, "soil"): _by_section(None, 29, 38, 46, 70, 90, 115, 140, 175, 210, 255, 295, 335, 385),
}
AMPACITY_TABLES: dict[Material, str] = {"copper": "PUE table 1.3.6", "aluminium": "PUE table 1.3.7"}
FOUR_CORE_FACTOR = 0.92
CONDUCTOR_TEMP_C = 65
REFERENCE_TEMP_C: dict[Laying, int] = {"air": 25, "soil": 15}
SOIL_GROUP_FACTORS = (1.0, 0.9, 0.85, 0.8, 0.78, 0.75)  # PUE table 1.3.26, cables 100 mm apart
COORDINATION_RULE = Source("GOST R 50571.4.43, 433.1", Evidence.UNCONFIRMED)

# GOST 22483, at 20 °C. For 6 mm² aluminium the higher of two published values.
RESISTANCE_OHM_PER_KM: dict[Material, dict[float, float]] = {
    "copper": _by_section(
        12.1, 7.41, 4.61, 3.08, 1.83, 1.15, 0.727, 0.524, 0.387, 0.268, 0.193, 0.153, 0.124, 0.0991, 0.0754
    ),
    "aluminium": _by_section(
        None, 12.1, 7.41, 5.11, 3.08, 1.91, 1.2, 0.868, 0.641, 0.443, 0.32, 0.253, 0.206, 0.164, 0.125
    ),
}  # fmt: skip
REACTANCE_OHM_PER_KM = 0.08

SERVICE_RESISTIVITY_OHM_MM2_PER_M: dict[Material, float] = {"copper": 0.0225, "aluminium": 0.036}
VOLTAGE_DROP_PCT = 6  # The figure for lighting fed from an own substation; other loads may have 8.
VOLTAGE_DROP_RULE = Source("GOST R 50571.5.52 table G.52.1", Evidence.SOURCED)

# Tripping on the far-end fault

TRIP_MULTIPLES = (10, 5)
"""Instantaneous settings to try: the top of curves C and B, and the range of an adjustable release."""
SMALL_BREAKER_A = 100
TRIP_MARGIN_SMALL, TRIP_MARGIN_LARGE = 1.4, 1.25
TRIP_RULE = Source("PUE 1.7.79, older edition", Evidence.UNCONFIRMED)
ARC_AND_CONTACTS_MOHM = 15
WEAK_GRID_MVA = 50
"""Assumed for the least fault current where the grid's power is not given."""

# On site

EARTHING_OHM = 4
EARTHING_RULE = Source("PUE 1.7.101", Evidence.SOURCED)
ARRESTER_KV = {6: 7.2, 10: 12}
ARRESTER_RULE = Source("PUE 4.2", Evidence.UNCONFIRMED)

# Reactive power, unconfirmed: the limit of Ministry of Energy order 380 below 1 kV, and usual bank sizes.

TAN_PHI_LIMIT = 0.35
BANKS_KVAR = (25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600)
