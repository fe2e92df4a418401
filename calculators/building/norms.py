"""Limits, each with its source. `docs/building.md` says how well each is founded."""

from dataclasses import dataclass

from specs.checks import Evidence, Source
from specs.units import Unit

_SOURCED, _UNCONFIRMED, _ASSUMED = Evidence.SOURCED, Evidence.UNCONFIRMED, Evidence.ASSUMED
_GEOMETRY = Source("geometry", _ASSUMED)
_SERVICE_STANDARD = Source("dormitory service standard", _SOURCED)

AREA_PER_PERSON_M2 = 6
MOST_RESIDENTS = 4
MOST_RESIDENTS_LONG_STAY = 3
ROOM_WIDTH_MM = 2200
ROOM_HEIGHT_MM = 2500
FLOOR_AND_ROOF_MM = 300
WINDOW_TO_FLOOR_PCT = 12.5
RESIDENTS_PER_FIXTURE = 10

CORRIDOR_WIDTH_MM = 1400
ROUTE_WIDTH_MM, CROWDED_ROUTE_WIDTH_MM = 1000, 1200
OPPOSITE_DOORS_APART_MM = 10_000
DOOR_WIDTH_MM, SMALL_ROOM_DOOR_MM, CROWDED_EXIT_MM = 800, 600, 1200
SMALL_STORE_M2 = 20
CROWD = 50
FREE_SWING_PEOPLE = 15
ONE_EXIT_PEOPLE = 10
EXIT_SPACING_SHARE = 0.4
TRAVEL_M, DEAD_END_M = 40, 20
COMPARTMENT_M2, TWO_STOREY_COMPARTMENT_M2 = 2000, 1400
MOST_STOREYS = 2

FLIGHT_WIDTH_MM, CROWDED_FLIGHT_WIDTH_MM = 1200, 1350
STAIR_CROWD = 200
TREAD_MM, RISER_MM, RISERS_A_FLIGHT = 250, 220, 16

DOOR_TO_ROOM_MM = 600
"""How far a door's centre may lie from the rooms that it joins: half of a very thick wall."""


@dataclass(frozen=True)
class Rule:
    is_minimum: bool
    unit: Unit
    source: Source
    digits: int = 0


def _evacuation(clause: str, evidence: Evidence = _SOURCED) -> Source:
    return Source(f"SP 1.13130.2020, {clause}", evidence)


RULES = {
    "area_per_person": Rule(True, Unit.M2, Source("Housing Code, art. 105", _SOURCED), 2),
    "written_area": Rule(False, Unit.M2, Source("design practice", Evidence.ASSUMED), 2),
    "residents_per_room": Rule(False, Unit.COUNT, _SERVICE_STANDARD),
    "room_width": Rule(True, Unit.MM, Source("SP 379.1325800.2020", _UNCONFIRMED)),
    "room_height": Rule(True, Unit.MM, _SERVICE_STANDARD),
    "window_area": Rule(True, Unit.PERCENT, Source("SP 54.13330.2016, 9.13", _UNCONFIRMED), 1),
    "beds": Rule(True, Unit.COUNT, _GEOMETRY),
    "toilets": Rule(True, Unit.COUNT, _SERVICE_STANDARD),
    "showers": Rule(True, Unit.COUNT, _SERVICE_STANDARD),
    "basins": Rule(True, Unit.COUNT, _SERVICE_STANDARD),
    "corridor_width": Rule(True, Unit.MM, _evacuation("6.1.9", _UNCONFIRMED)),
    "corridor_clear_width": Rule(True, Unit.MM, _evacuation("4.3.3, 4.3.4")),
    "door_width": Rule(True, Unit.MM, _evacuation("4.2.19")),
    "exit_width": Rule(True, Unit.MM, _evacuation("4.2.19, 4.2.20")),
    "exit_swing": Rule(False, Unit.COUNT, _evacuation("4.2.22")),
    "way_out": Rule(False, Unit.COUNT, _GEOMETRY),
    "exit_count": Rule(True, Unit.COUNT, _evacuation("4.2.9", _UNCONFIRMED)),
    "exit_spacing": Rule(True, Unit.M, _evacuation("4.2.16", _UNCONFIRMED), 1),
    "travel_distance": Rule(False, Unit.M, _evacuation("7.1.5", _ASSUMED), 1),
    "dead_end": Rule(False, Unit.M, _evacuation("7.1.5", _ASSUMED), 1),
    "stair_width": Rule(True, Unit.MM, _evacuation("4.4.1")),
    "stair_landing": Rule(True, Unit.MM, _evacuation("4.4.2")),
    "stair_tread": Rule(True, Unit.MM, _evacuation("4.4.3")),
    "stair_riser": Rule(False, Unit.MM, _evacuation("4.4.3")),
    "stair_flight": Rule(False, Unit.COUNT, _evacuation("4.4.4")),
    "compartment_area": Rule(False, Unit.M2, Source("SP 2.13130.2020 table 6.9", _ASSUMED)),
    "room_overlap": Rule(False, Unit.M2, _GEOMETRY, 2),
    "room_in_blocks": Rule(False, Unit.M2, _GEOMETRY, 2),
    "block_support": Rule(False, Unit.M2, _GEOMETRY, 2),
    "door_position": Rule(False, Unit.MM, _GEOMETRY),
    "plot_length": Rule(False, Unit.M, _GEOMETRY, 2),
    "plot_width": Rule(False, Unit.M, _GEOMETRY, 2),
}

# An area written on a drawing may differ from the measured one by the larger of these: rounding, and finishes.
WRITTEN_AREA_M2 = 0.1
WRITTEN_AREA_SHARE = 0.02
