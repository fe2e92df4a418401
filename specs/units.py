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
    MINUTE = "min"
    HOUR = "h"
    DAY = "d"
