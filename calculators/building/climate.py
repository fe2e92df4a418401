"""A site's climate, and the thermal resistance that SP 50.13330.2024 asks of a building there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from numpy import interp

from specs.building import BuildingRequest
from specs.contract import Lang
from specs.errors import InvalidInput
from specs.language.patterns import folded
from specs.plan import Climate, Insulation, RoomKind
from specs.vocabulary import Words, entries
from specs.wording import cited, in_each_language, say

Element: TypeAlias = Literal["wall", "roof", "floor"]
ELEMENTS: tuple[Element, ...] = ("wall", "roof", "floor")

WOOL_W_MK = 0.042
"""Mineral wool in service. It is assumed, as is the share of its resistance that frames and joints leave."""
_HOMOGENEITY = 0.9
_SURFACES = 1 / 8.7 + 1 / 23
_HARSH_C = -31
_PANELS_MM = (100, 120, 150, 200, 250, 300)
_LAYERS_MM = range(100, 601, 50)

CITIES = {
    "murmansk": (-28, 271, -3.0),
    "arkhangelsk": (-33, 245, -4.1),
    "naryan_mar": (-38, 282, -7.0),
    "ukhta": (-38, 256, -6.1),
    "vorkuta": (-40, 294, -9.1),
    "tyumen": (-33, 218, -6.4),
    "khanty_mansiysk": (-40, 246, -8.1),
    "surgut": (-42, 250, -8.8),
    "salekhard": (-42, 280, -11.0),
    "nadym": (-45, 273, -11.0),
    "tarko_sale": (-47, 271, -11.7),
    "urengoy": (-48, 277, -12.6),
    "norilsk": (-46, 292, -13.0),
    "turukhansk": (-47, 271, -12.5),
    "lensk": (-48, 255, -13.7),
    "mirny": (-48, 260, -15.1),
    "yakutsk": (-51, 249, -19.9),
    "magadan": (-27, 276, -7.0),
    "anadyr": (-38, 293, -11.0),
    "krasnoyarsk": (-37, 230, -6.1),
    "moscow": (-23, 202, -1.7),
}
"""SP 131.13330.2025, table 5.1: the coldest five days (0.92), the days at or below 8 °C, and their mean."""

_DWELLINGS = {"wall": (0.00035, 1.4), "roof": (0.0005, 2.2), "floor": (0.00045, 1.9)}
_DEGREE_DAYS = (4000, 6000, 8000, 10_000, 12_000)
_OFFICES = {"roof": (2.8, 3.4, 3.9, 4.4, 4.8), "floor": (2.2, 2.7, 3.1, 3.5, 3.8)}
_WINDOWS = (0.63, 0.73, 0.75, 0.77, 0.80)


@dataclass(frozen=True)
class Winter:
    """
    >>> [round(Winter(*CITIES["yakutsk"]).required(each, is_dwelling=True), 2) for each in ELEMENTS]
    [4.96, 7.29, 6.48]
    """

    coldest_c: float
    heating_days: int
    mean_c: float

    @property
    def inside_c(self) -> int:
        return 21 if self.coldest_c <= _HARSH_C else 20

    @property
    def degree_days(self) -> float:
        return (self.inside_c - self.mean_c) * self.heating_days

    def required(self, element: Element, *, is_dwelling: bool) -> float:
        """In m²·°C/W. Beyond the offices' table, the dwellings' stricter line holds."""
        if is_dwelling or (element != "wall" and self.degree_days > _DEGREE_DAYS[-1]):
            slope, base = _DWELLINGS[element]
            return slope * self.degree_days + base
        if element == "wall":
            return 0.0003 * self.degree_days + 1.2
        return float(interp(self.degree_days, _DEGREE_DAYS, _OFFICES[element]))

    @property
    def window_resistance(self) -> float:
        return float(interp(self.degree_days, _DEGREE_DAYS, _WINDOWS))


def resistance(wool_mm: float) -> float:
    """
    >>> round(resistance(150), 2)
    3.36
    """
    return _HOMOGENEITY * (_SURFACES + wool_mm / 1000 / WOOL_W_MK)


def city_key(name: str) -> str | None:
    """A listed city, by its name in any of the languages."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, folded(text)))

    spellings = {key: entries("building")[f"city.{key}"].values() for key in CITIES}
    return next((key for key, names in spellings.items() if letters(name) in map(letters, names)), None)


def winter_of(city: str | None, climate: Climate | None) -> Winter | None:
    if climate:
        return Winter(climate.coldest_c, climate.heating_days, climate.mean_c)
    if city and (key := city_key(city)):
        return Winter(*CITIES[key])
    if city:
        raise InvalidInput(say("building.city", name=cited(city), known=in_each_language(_listed)), "city")
    return None


def _listed(lang: Lang) -> str:
    return ", ".join(sorted(Words("building", lang)(f"city.{key}") for key in CITIES))


def _thinnest(request: BuildingRequest, winter: Winter, element: Element, stock_mm: Sequence[int]) -> int:
    """Or else the thickest, which the checker will then refuse."""
    kinds = [room.kind for room in request.rooms] + [edit.kind for edit in request.edits]
    required = round(winter.required(element, is_dwelling=request.type == "dormitory" or RoomKind.BEDROOM in kinds), 2)
    return next((each for each in stock_mm if resistance(each) >= required), stock_mm[-1])


def panel_for(request: BuildingRequest) -> int:
    winter = winter_of(request.city, request.climate)
    return _thinnest(request, winter, "wall", _PANELS_MM) if winter else _PANELS_MM[0]


def insulation_of(request: BuildingRequest) -> Insulation | None:
    if not (winter := winter_of(request.city, request.climate)):
        return None
    roof_mm, floor_mm = (_thinnest(request, winter, element, _LAYERS_MM) for element in ELEMENTS[1:])
    return Insulation(wall_mm=request.panel_mm or panel_for(request), roof_mm=roof_mm, floor_mm=floor_mm)
