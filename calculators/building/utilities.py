"""What a building draws from the site: power, heat and water. Heating and hot water are taken to be electric."""

from collections import Counter
from typing import NamedTuple

from calculators.building import climate, norms
from calculators.building.checker.survey import Survey
from specs.building import Utilities
from specs.plan import RoomKind

USUAL_CITY = "moscow"
_AIR_WH_M3K = 0.34
_HOT_WATER_KWH_L = 1.163e-3 * (60 - 5)
_LIVING_AIR_M3_M2 = 3
"""SP 60.13330, table В.1, an hour."""
_WORK_AIR_M3, _VISIT_AIR_M3 = 40, 20
_EXTRACT_M3 = {"shower": 75, "toilet": 50}
"""SP 44.13330, table 12."""
_LIGHT_AND_SOCKETS_KW_M2 = 0.02
_APPLIANCES_KW = {"cooker": 4.0, "washer": 1.5, "fridge": 0.2}
"""Assumed, each with its share of use at the peak."""
_DISHES_A_SEAT_HOUR, _CANTEEN_HOURS = 4.4, 3


class Water(NamedTuple):
    """SP 30.13330.2020, table А.2, in litres."""

    day: float
    hot_peak_hour: float


_RESIDENT, _RESIDENT_WITH_SHOWER, _WORKER = Water(85, 5.4), Water(110, 7.0), Water(12, 1.7)
_DISH, _WORKS_SHOWER = Water(12, 3.4), Water(500, 230)


def utilities_of(survey: Survey, panel_mm: float) -> Utilities:
    words, items = survey.words, Counter(item.kind for item in survey.plan.furniture or ())
    winter = climate.winter_of(survey.plan.city or USUAL_CITY, survey.plan.climate)
    assert winter
    lost_w_k, air_m3, difference = (
        _through_the_envelope(survey, winter, panel_mm),
        _air_m3(survey, items),
        winter.inside_c - winter.coldest_c,
    )
    heat_kw = (lost_w_k + _AIR_WH_M3K * air_m3) * difference / 1000
    users = [(count, water) for count, water in _water_users(survey, items) if count]
    hot_kw = sum(count * water.hot_peak_hour for count, water in users) * _HOT_WATER_KWH_L
    light_kw = _LIGHT_AND_SOCKETS_KW_M2 * sum(space.area_m2 for space in survey.spaces)
    appliances_kw = sum(items[kind] * each for kind, each in _APPLIANCES_KW.items())
    parts = {"heat": heat_kw, "hot": hot_kw, "light": light_kw, "appliances": appliances_kw}
    rounded = {name: round(value, 1) for name, value in parts.items()}
    litres = " + ".join(f"{words.number(count)} × {words.number(water.day)}" for count, water in users) or "0"
    return Utilities(
        power_kw=round(sum(rounded.values()), 1),
        heat_kw=rounded["heat"],
        water_m3_day=round(sum(count * water.day for count, water in users) / 1000, 2),
        working=(
            words("working.power", **rounded),
            words("working.heat", lost=round(lost_w_k), air=round(air_m3), factor=_AIR_WH_M3K, difference=difference),
            words("working.water", litres=litres),
        ),
    )


def _through_the_envelope(survey: Survey, winter: climate.Winter, panel_mm: float) -> float:
    """In W/K. With no city, roof and floor are insulated as the walls are."""
    insulation, shell = survey.plan.insulation, survey.shells[1]
    wool_mm = {each: getattr(insulation, f"{each}_mm", panel_mm) for each in climate.ELEMENTS}
    glass_m2 = sum(survey.glazing_m2.values())
    walls_m2 = shell.length * sum(survey.block_heights.values()) / 1e6 - glass_m2
    areas_m2 = {"wall": walls_m2, "roof": shell.area / 1e6, "floor": shell.area / 1e6}
    return glass_m2 / winter.window_resistance + sum(
        areas_m2[each] / climate.resistance(wool_mm[each]) for each in wool_mm
    )


def _air_m3(survey: Survey, items: Counter[str]) -> float:
    """An hour: what people need, or what the shared wet rooms extract, whichever is more."""
    rates = {RoomKind.OFFICE: _WORK_AIR_M3, RoomKind.MEDICAL: _WORK_AIR_M3, RoomKind.BEDROOM: 0}
    supply = _LIVING_AIR_M3_M2 * sum(space.area_m2 for space in survey.of_kind(RoomKind.BEDROOM))
    supply += sum(rates.get(space.kind, _VISIT_AIR_M3) * (space.room.occupants or 0) for space in survey.spaces)
    in_use = min(1, survey.people / norms.FIXTURES["dormitory"].users["toilet"] / max(items["toilet"], 1)) or 1
    return max(supply, in_use * sum(items[kind] * each for kind, each in _EXTRACT_M3.items()))


def _water_users(survey: Survey, items: Counter[str]) -> list[tuple[float, Water]]:
    pairs = [[survey.by_key[key] for key in door.between if key in survey.by_key] for door in survey.plan.doors or ()]
    with_bathroom = {space for pair in pairs if any(each.kind is RoomKind.SANITARY for each in pair) for space in pair}
    own, people = sum(space.residents or 0 for space in with_bathroom), survey.plan.people or 0
    users: list[tuple[float, Water]] = [(survey.people - own, _RESIDENT), (own, _RESIDENT_WITH_SHOWER)]
    if survey.type == "canteen":
        dishes = round(people * _DISHES_A_SEAT_HOUR * _CANTEEN_HOURS)
        return [*users, (dishes, _DISH._replace(hot_peak_hour=_DISH.hot_peak_hour / _CANTEEN_HOURS))]
    at_work = sum(
        space.room.occupants or 0 for space in survey.spaces if space.kind in (RoomKind.OFFICE, RoomKind.MEDICAL)
    )
    users.append((people if survey.type == "welfare" else at_work, _WORKER))
    return users if survey.people else [*users, (items["shower"], _WORKS_SHOWER)]
