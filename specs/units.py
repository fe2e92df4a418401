"""Units of measure, spelled as contracts spell them."""

from enum import StrEnum


class Unit(StrEnum):
    COUNT = ""
    PERCENT = "%"
    MM = "mm"
    M = "m"
    MM2 = "mm²"
    M2 = "m²"
    AMPERE = "A"
    KA = "kA"
    VOLT = "V"
    KV = "kV"
    KW = "kW"
    KVA = "kVA"
    MVA = "MVA"
    KVAR = "kvar"
    OHM = "Ω"
    MOHM = "mΩ"
    OHM_PER_KM = "Ω/km"
    CELSIUS = "°C"
    SECOND = "s"
    MINUTE = "min"
    HOUR = "h"
    DAY = "d"


SCALES = {
    "mm": ("length", 0.001), "cm": ("length", 0.01), "m": ("length", 1), "km": ("length", 1000),
    "ft": ("length", 0.3048), "in": ("length", 0.0254),
    "mm²": ("area", 1e-6), "cm²": ("area", 1e-4), "m²": ("area", 1), "ft²": ("area", 0.09290304),
    "mA": ("current", 0.001), "A": ("current", 1), "kA": ("current", 1000),
    "V": ("voltage", 1), "kV": ("voltage", 1000),
    "W": ("power", 0.001), "kW": ("power", 1), "MW": ("power", 1000),
    "VA": ("apparent power", 0.001), "kVA": ("apparent power", 1), "MVA": ("apparent power", 1000),
    "mΩ": ("resistance", 0.001), "Ω": ("resistance", 1), "kΩ": ("resistance", 1000),
    "kg": ("mass", 1), "t": ("mass", 1000),
    "s": ("time", 1), "min": ("time", 60), "h": ("time", 3600), "d": ("time", 86_400),
}  # fmt: skip
"""Units that convert, as their dimension and their size in it. Any other unit is a dimension of its own."""


def scale_of(unit: str) -> tuple[str, float]:
    return SCALES.get(unit, (unit, 1))


def converted(value: float, unit: str, to: str) -> float | None:
    """None where the two measure different things.

    >>> converted(2.4, "m", "mm"), converted(2.4, "m", "kW")
    (2400.0, None)
    """
    (dimension, size), (wanted, wanted_size) = scale_of(unit), scale_of(to)
    return float(f"{value * size / wanted_size:.12g}") if dimension == wanted else None


_SUFFIXES = {unit.lower().replace("²", "2"): unit for unit in SCALES} | {"pct": "%"}


def unit_in_name(field: str) -> str | None:
    """
    >>> unit_in_name("area_m2"), unit_in_name("people")
    ('m²', None)
    """
    stem, _, suffix = field.rpartition("_")
    return _SUFFIXES.get(suffix) if stem else None
