"""Limits, rating ladders and tables, each with its source. `docs/substation.md` says how well each is founded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from specs.checks import Evidence, Source, within
from specs.substation import Cooling, Insulation, Material, Start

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

NORMAL_LOAD_RULE = Source("nameplate rating", Evidence.SOURCED)
CUSTOMERS_RULE = Source("the brief", Evidence.SOURCED)
ONE_OUT_LOAD_PCT: dict[Cooling, int] = {"oil": 140, "dry": 120}
ONE_OUT_RULE = PRACTICE
FULL_OVERLOAD_UP_TO_C, FULL_RATING_UP_TO_C = 25, 40
"""Each degree of air above these takes one point off the permitted loading. Assumed."""
YYN_NEUTRAL_PCT = 25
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


# One vendor's oil-filled TMG range. The 2000 kVA row is unconfirmed, and that of 800 kVA is interpolated.
CATALOG = {
    25: CatalogUnit(0.115, 0.6, 4.5),
    40: CatalogUnit(0.155, 0.88, 4.5),
    63: CatalogUnit(0.22, 1.28, 4.5),
    100: CatalogUnit(0.29, 1.97, 4.5),
    160: CatalogUnit(0.41, 2.6, 4.5),
    250: CatalogUnit(0.57, 3.7, 4.5),
    400: CatalogUnit(0.83, 5.4, 4.5),
    630: CatalogUnit(1.06, 7.45, 5.0),
    800: CatalogUnit(1.22, 9.0, 5.0),
    1000: CatalogUnit(1.4, 10.8, 5.0),
    1250: CatalogUnit(1.65, 13.5, 6.0),
    1600: CatalogUnit(2.15, 16.5, 6.0),
    2000: CatalogUnit(None, 23.0, 6.0),
    2500: CatalogUnit(2.6, 26.5, 6.0),
}
TRANSFORMERS_KVA = tuple(CATALOG)
CHOSEN_TRANSFORMERS_KVA = tuple(kva for kva in CATALOG if kva != 800)
"""Few makers stock 800 kVA, so it is verified but never proposed. Likewise 1600/5 below."""

# Zero sequence of Y/Yn units at 0.4 kV, milliohm. Handbook values, unconfirmed; none holds above 1000 kVA.
# 800 kVA takes the figure of 630, which gives the lower fault current.
YYN_ZERO_SEQUENCE_MOHM = {
    25: 1650 + 1930j, 40: 952 + 1269j, 63: 504 + 873j, 100: 254 + 582j, 160: 151 + 367j,
    250: 96.5 + 235j, 400: 55.6 + 149j, 630: 30.3 + 96.2j, 800: 30.3 + 96.2j, 1000: 19.1 + 60.6j,
}  # fmt: skip

# Switchgear

BREAKERS_A = (
    6, 10, 16, 20, 25, 32, 40, 50, 63, 80, 100, 125, 160, 200, 250, 320, 400, 500, 630, 800,
    1000, 1250, 1600, 2000, 2500, 3200, 4000, 5000, 6300,
)  # fmt: skip
STATED_BREAKERS_A = tuple(sorted((*BREAKERS_A, 315)))
"""Some makers have 315 A for 320. It is verified, but never proposed."""
BREAKING_KA = (4.5, 6.0, 10.0, 15.0, 18.0, 20.0, 25.0, 36.0, 40.0, 50.0, 65.0, 70.0, 85.0, 100.0, 150.0)
BREAKING_RULE = Source("PUE 3.1.3", Evidence.SOURCED)
MAKING_FACTORS = ((6, 1.5), (10, 1.7), (20, 2.0), (50, 2.1), (float("inf"), 2.2))
"""Making capacity over breaking capacity, by the breaking capacity in kA up to which it holds."""
MAKING_RULE = Source("IEC 60947-2", Evidence.UNCONFIRMED)
CT_PRIMARIES_A = (
    5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600, 750, 800,
    1000, 1200, 1500, 1600, 2000, 2500, 3000, 4000, 5000,
)  # fmt: skip
CHOSEN_CT_PRIMARIES_A = tuple(primary for primary in CT_PRIMARIES_A if primary != 1600)
CT_SECONDARY_A = 5
CT_CLASS = 0.5  # PUE 1.5.16, for billing
CT_FLOOR_PCT = 40
CT_FLOOR_RULE = Source("PUE 1.5.17", Evidence.SOURCED)

HV_SWITCH_A = 400
"""It carries the largest unit at 6 kV with its overload."""
FUSE_LINKS_A = (2, 3.2, 5, 8, 10, 16, 20, 31.5, 40, 50, 63, 80, 100, 160, 200, 315)
# PKT links by kV, then kVA: one configurator's, and the classic operating table's (unconfirmed) where it differs.
# 800 kVA may have the link of either neighbour that carries it.
FUSES_A: dict[int, dict[int, tuple[float, ...]]] = {
    6: {
        25: (5, 8), 40: (8, 10), 63: (16,), 100: (20,), 160: (31.5,), 250: (40, 50), 400: (80,), 630: (100,),
        800: (160,), 1000: (160,), 1250: (200,), 1600: (315,), 2000: (315,), 2500: (315,),
    },
    10: {
        25: (3.2, 5), 40: (5, 8), 63: (8, 10), 100: (10, 16), 160: (20,), 250: (31.5, 40), 400: (50,), 630: (80,),
        800: (80, 100), 1000: (100,), 1250: (160,), 1600: (160,), 2000: (200,), 2500: (315,),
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
BUSBAR_WITHSTAND_KA = (10.0, 16.0, 20.0, 25.0, 31.5, 40.0, 50.0, 65.0, 80.0, 100.0, 150.0)
BUSBAR_ONE_SECOND_A_PER_MM2: dict[Material, int] = {"aluminium": 89, "copper": 170}
"""Heats a bar from 70 °C to the 200 and 300 °C of PUE 1.4.16."""
BUSBAR_WITHSTAND_RULE = Source("PUE 1.4.2", Evidence.SOURCED)

# Cables

COORDINATION_RULE = Source("GOST R 50571.4.43, 433.1", Evidence.UNCONFIRMED)
GOST_AMPACITY_RULE = Source("GOST R 50571.5.52", Evidence.SOURCED)
LEAST_PEN_MM2: dict[Material, float] = {"copper": 10, "aluminium": 16}
CORES_RULE = Source("PUE 1.7.131, 1.7.132", Evidence.SOURCED)
FULL_NEUTRAL_UP_TO_MM2: dict[Material, float] = {"copper": 16, "aluminium": 25}
NEUTRAL_RULE = Source("PUE table 1.7.5, 7.1.45", Evidence.SOURCED)
WITHSTAND_FACTORS: dict[tuple[Material, Insulation], int] = {
    ("copper", "pvc"): 115, ("aluminium", "pvc"): 76, ("copper", "xlpe"): 143, ("aluminium", "xlpe"): 94,
}  # fmt: skip
WITHSTAND_RULE = Source("PUE 1.7.126, table 1.7.7", Evidence.SOURCED)

# Voltage

BUS_TO_LAMP_DROP_PCT, BUILDING_DROP_PCT = 7.5, 3
LONG_LINE_FROM_M, LONG_LINE_PCT_PER_M, LONG_LINE_MOST_PCT = 100, 0.005, 0.5
SUPPLY_DROP_PCT = 10
"""From the transformer's 400 V, this leaves the farthest lamp 95% of 380 V."""
CABLE_DROP_RULE = Source("SP 256, 8.23", Evidence.SOURCED)
BOARD_DROP_RULE = Source("SP 256, 8.23", Evidence.ASSUMED)
"""Its ±10%, less the building's share. That this is counted from the transformer's no-load voltage is assumed."""
EQUIPMENT_DROP_PCT = 8
EQUIPMENT_DROP_RULE = Source("GOST R 50571.5.52 table G.52.1", Evidence.SOURCED)
UNKNOWN_COS_PHI = 0.8
"""For the transformer's voltage drop only. Assumed."""

# Disconnection and selectivity

FINAL_CIRCUIT_S, BOARD_CIRCUIT_S = 0.4, 5
FINAL_CIRCUIT_UP_TO_A = 63
"""A feeder is taken to end at a board only above this load, unless the request says. Assumed."""
TRIP_RULE = Source("PUE 1.7.79", Evidence.SOURCED)
EARTH_FAULT_RULE = Source("PUE 3.2.66", Evidence.SOURCED)
SELECTIVITY_RULE = Source("PUE 3.1.8", Evidence.ASSUMED)
"""The clause asks for selectivity, and gives no figure. The curves of `releases.py` are assumed."""
FUSE_GRADING_MARGIN = 1.25
"""The incomer must be faster than the HV fuse up to this multiple of its short-time pickup. Assumed."""
INCOMER_SETTING_CEILING: dict[Cooling, float] = {"oil": 1.6, "dry": 1.4}
"""Ir over the transformer's rated current: one grading step above the permitted overload. Assumed."""
ARC_AND_CONTACTS_MOHM = 15
WEAK_GRID_MVA = 50
"""Assumed for the least fault current and for motor starts, where the grid's power is not given."""
MEAN_VOLTAGE_FACTOR = 1.05  # PUE 1.4.9

# Motors. All is assumed but that they ride through a start and feed a fault.

LOCKED_ROTOR_MULTIPLE = 7
START_MULTIPLES: dict[Start, float] = {"direct": 7, "star_delta": 7 / 3, "soft": 3.5, "drive": 1.5}
START_SECONDS: dict[Start, float] = {"direct": 5, "star_delta": 10, "soft": 10, "drive": 20}
START_COS_PHI: dict[Start, float] = {"direct": 0.3, "star_delta": 0.3, "soft": 0.3, "drive": 0.95}
INRUSH_MARGIN = 1.2
"""The lower edge of an undelayed release over the starting current, for its first asymmetric cycles."""
START_RULE = Source("PUE 3.1.4", Evidence.ASSUMED)
MOTOR_START_VOLTAGE_PCT, BUS_START_VOLTAGE_PCT = 80, 85
MOTOR_R_OVER_X, MOTOR_PEAK_FACTOR = 0.42, 1.3

# Design load by RTM 36.18.32.4-92, table 2, from coursework copies: Kp at a transformer's bus.

RTM_UTILISATIONS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
RTM_FACTORS = {
    1: (8.00, 5.33, 4.00, 2.67, 2.00, 1.60, 1.33, 1.14),
    2: (5.01, 3.44, 2.69, 1.90, 1.52, 1.24, 1.11, 1.00),
    3: (2.94, 2.17, 1.80, 1.42, 1.23, 1.14, 1.08, 1.00),  # The copies have 2.40; the higher of two readings.
    4: (2.28, 1.73, 1.46, 1.19, 1.06, 1.04, 1.00, 0.97),
    5: (1.31, 1.12, 1.02, 1.00, 0.98, 0.96, 0.94, 0.93),
    6: (1.20, 1.00, 0.96, 0.95, 0.94, 0.93, 0.92, 0.91),
    9: (1.10, 0.97, 0.91, 0.90, 0.90, 0.90, 0.90, 0.90),
    11: (0.80, 0.80, 0.80, 0.85, 0.85, 0.85, 0.90, 0.90),
    26: (0.75, 0.75, 0.75, 0.75, 0.75, 0.80, 0.85, 0.85),
    51: (0.65, 0.65, 0.65, 0.70, 0.70, 0.75, 0.80, 0.80),
}
"""By the least effective number of receivers that a row serves."""

# On site

EARTHING_OHM = 4
EARTHING_RULE = Source("PUE 1.7.101", Evidence.SOURCED)
ARRESTER_KV = {6: 7.2, 10: 12}
ARRESTER_RULE = Source("PUE 4.2.153", Evidence.SOURCED)

# Reactive power, unconfirmed: the limit of Ministry of Energy order 380 below 1 kV, and usual bank sizes.

TAN_PHI_LIMIT = 0.35
BANKS_KVAR = (25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600)
NO_BANK_UP_TO_KVAR = 50
"""On a section. SP 256, 7.3.2 gives it for the plant of dwellings and public buildings."""
BANK_CURRENT_FACTOR = 1.43
"""For harmonics and the capacitors' tolerance. Assumed."""
