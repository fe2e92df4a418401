"""Limits, each with its source. `docs/building-checks.md` says how well each is founded."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from specs.checks import Evidence, Source
from specs.plan import BuildingType, FireClass, FireDegree, RoomKind
from specs.units import Unit

_SOURCED, _UNCONFIRMED, _ASSUMED = Evidence.SOURCED, Evidence.UNCONFIRMED, Evidence.ASSUMED
_GEOMETRY = Source("geometry", _ASSUMED)
_PRACTICE = Source("design practice", _ASSUMED)
_SERVICE_STANDARD = Source("dormitory service standard", _UNCONFIRMED)


def _evacuation(clause: str, evidence: Evidence = _SOURCED) -> Source:
    return Source(f"SP 1.13130.2020, {clause}", evidence)


def _welfare(clause: str) -> Source:
    return Source(f"SP 44.13330.2011, {clause}", _SOURCED)


AREA_PER_PERSON_M2 = 6
MOST_RESIDENTS = 4
MOST_RESIDENTS_LONG_STAY = 3
ROOM_WIDTH_MM = 2200
ROOM_HEIGHT_MM = 2500
FLOOR_AND_ROOF_MM = 300
WINDOW_TO_FLOOR_PCT = 12.5

WORK_HEIGHT_MM, LARGE_HALL_HEIGHT_MM = 2400, 3000
LARGE_HALL_PEOPLE = 75
PLACE_M2 = {RoomKind.OFFICE: (4, _welfare("6.2")), RoomKind.HALL: (0.9, _welfare("6.6"))}
MEAL_PLACE_M2 = (1, _welfare("5.52"))
CANTEEN_PLACE_M2 = (1.8, Source("SP 118.13330.2022, 5.48", _SOURCED))
MEDICAL_POST_M2 = {150: 12, 300: 18}
"""By the largest roll. A larger one needs a paramedic's station, whose medical rooms come to `STATION_M2`."""
STATION_M2 = 31

CORRIDOR_WIDTH_MM, LONG_CORRIDOR_MM = 1400, 1600
SHORT_CORRIDOR_M, CORRIDOR_LENGTH_M = 40, 60
ROUTE_WIDTH_MM, CROWDED_ROUTE_WIDTH_MM = 1000, 1200
ROUTE_HEIGHT_MM, DOOR_HEIGHT_MM = 2000, 1900
OPPOSITE_DOORS_APART_MM = 10_000
DOOR_WIDTH_MM, SMALL_ROOM_DOOR_MM, CROWDED_EXIT_MM = 800, 600, 1200
SMALL_STORE_M2 = 20
CROWD = 50
FREE_SWING_PEOPLE = 15
ONE_EXIT_PEOPLE, ONE_EXIT_M2, ONE_EXIT_STOREYS = 20, 300, 5
TWO_EXIT_PEOPLE = 500
ONE_DOOR_WALK_M = 25
EXIT_SPACING_SHARE, ROOM_EXIT_SPACING_SHARE = 0.4, 0.5
DEAD_END_SHARE, DEAD_END_PEOPLE = 0.5, 80
VESTIBULE_MARGIN_MM, VESTIBULE_DEPTH_MM = 500, 1500
PORCH_LEAVES = 1.5
OFFICE_M2_AN_EVACUEE, SEATS_TO_EVACUEES = 6, 1.25

FLIGHT_WIDTHS_MM = {200: 1200, 600: 1350}
"""By the most people on an upper storey. Above these it is `WIDEST_FLIGHT_MM`."""
WIDEST_FLIGHT_MM = 1600
TREAD_MM, RISER_MM, STAIR_SLOPE = 250, 220, 0.5
LEAST_RISERS, RISERS_A_FLIGHT = 3, 16
HEADROOM_MM = 2200
STAIR_GLAZING_M2 = 1.2
OUTER_FLIGHT_MM, OUTER_TREAD_MM, OUTER_SLOPE = 800, 200, 1.73
OUTER_STAIR_TO_WINDOW_MM = 1000
OUTER_STAIR = _evacuation("7.1.2")

USUAL_DEGREE: FireDegree = "IV"
USUAL_CLASS: FireClass = "C1"
TABLED_STOREYS = 5
THROUGH_PASSAGE_M = 100
"""SP 4.13130, 8.1.12."""
_DEGREES = ("I", "II", "III", "IV", "V")
_COMPARTMENTS_M2 = (
    ("I", "C0", (6000, 5000, 5000, 5000, 5000)),
    ("II", "C0", (6000, 4000, 4000, 4000, 4000)),
    ("II", "C1", (5000, 3000, 3000, 2000, 2000)),
    ("III", "C0", (3000, 2000, 2000, 1200, 1200)),
    ("III", "C1", (2000, 1400, 1200, 800, 800)),
    ("IV", "C1", (2000, 1400)),
    ("V", "C3", (1200, 800)),
)
"""SP 2.13130 table 6.9, by storeys. A building takes the first row that asks no more of it than it has."""

DOOR_TO_ROOM_MM = 600
"""How far a door's centre may lie from the rooms that it joins: half of a very thick wall."""
HALF_JOINT_MM = 25
"""Blocks may stand this far from the middle of a joint."""
# An area written on a drawing may differ from the measured one by the larger of these: rounding, and finishes.
WRITTEN_AREA_M2 = 0.1
WRITTEN_AREA_SHARE = 0.02


@dataclass(frozen=True)
class Rating:
    """A building's degree of fire resistance and its class of structural fire hazard.

    >>> [Rating(*each).travel_m for each in (("II", "C0"), ("III", "C0"), ("IV", "C1"), ("IV", "C2"))]
    [40, 30, 30, 20]
    """

    degree: FireDegree
    fire_class: FireClass

    @property
    def _row(self) -> int:
        """Of SP 1.13130 table 8. A building that fits two rows takes the stricter."""
        if self.degree == "V" or self.fire_class in ("C2", "C3"):
            return 2
        return 1 if self.degree in ("III", "IV") or self.fire_class == "C1" else 0

    @property
    def travel_m(self) -> int:
        return (40, 30, 20)[self._row]

    @property
    def minor_travel_m(self) -> int:
        return (60, 40, 30)[self._row]

    @property
    def people_a_metre(self) -> int:
        return (165, 115, 80)[self._row]

    @property
    def outer_stair_people(self) -> int:
        return (70, 70, 50, 30, 30)[_DEGREES.index(self.degree)]

    @property
    def compartments_m2(self) -> tuple[int, ...]:
        """For each number of storeys that is allowed."""
        return next(
            areas
            for degree, fire_class, areas in _COMPARTMENTS_M2
            if _DEGREES.index(self.degree) <= _DEGREES.index(degree) and self.fire_class <= fire_class
        )


@dataclass(frozen=True)
class Fixtures:
    """How many people one fixture serves. Where a table tells men from women, these are the women's figures."""

    users: Mapping[str, int]
    source: Source


FIXTURES = {
    "dormitory": Fixtures({"toilet": 10, "shower": 10, "basin": 10}, _SERVICE_STANDARD),
    "office": Fixtures({"toilet": 30, "basin": 27}, _welfare("table 3")),
    "welfare": Fixtures({"toilet": 12, "shower": 5, "basin": 20}, _welfare("table 2, 3")),
    "canteen": Fixtures({"toilet": 60, "basin": 60}, _welfare("table 3")),
    "medical": Fixtures({"toilet": 1000, "basin": 1000}, _welfare("table 4")),
}


def evacuation_load(building: BuildingType, kind: RoomKind, occupants: int, area_m2: float) -> int:
    """SP 1.13130 7.13.2 for offices, and SP 44 4.13 for the halls of the buildings that it covers.

    >>> evacuation_load("canteen", RoomKind.DINING, 60, 108), evacuation_load("office", RoomKind.OFFICE, 1, 18)
    (75, 3)
    """
    if kind is RoomKind.OFFICE:
        return max(occupants, int(area_m2 / OFFICE_M2_AN_EVACUEE))
    is_seated = kind in (RoomKind.DINING, RoomKind.HALL) and building != "dormitory"
    return ceil(occupants * SEATS_TO_EVACUEES) if is_seated else occupants


def is_minor_room(kind: RoomKind, area_m2: float) -> bool:
    """It may have a narrower door and a longer way out."""
    return kind in (RoomKind.SANITARY, RoomKind.STORAGE, RoomKind.PLANT) and area_m2 <= SMALL_STORE_M2


def flight_width_mm(people_upstairs: int) -> int:
    return next((width for most, width in FLIGHT_WIDTHS_MM.items() if people_upstairs <= most), WIDEST_FLIGHT_MM)


@dataclass(frozen=True)
class Minimum:
    unit: str
    source: Source
    digits: int = 0
    is_minimum = True


class Maximum(Minimum):
    is_minimum = False


_THERMAL = Minimum("m²·°C/W", Source("SP 50.13330.2024 table 3", _SOURCED), digits=2)

RULES = {
    "residents": Minimum(Unit.COUNT, _GEOMETRY),
    "area_per_person": Minimum(Unit.M2, Source("Housing Code, art. 105", _SOURCED), digits=2),
    "area_per_place": Minimum(Unit.M2, _welfare("6.2"), digits=2),
    "medical_area": Minimum(Unit.M2, _welfare("5.27, 5.28"), digits=2),
    "written_area": Maximum(Unit.M2, _PRACTICE, digits=2),
    "residents_per_room": Maximum(Unit.COUNT, _SERVICE_STANDARD),
    "room_width": Minimum(Unit.MM, Source("SP 379.1325800.2020", _UNCONFIRMED)),
    "room_height": Minimum(Unit.MM, _SERVICE_STANDARD),
    "window_area": Minimum(Unit.PERCENT, Source("SP 54.13330.2022, 7.13", _ASSUMED), digits=1),
    "beds": Minimum(Unit.COUNT, _GEOMETRY),
    "furniture": Maximum(Unit.COUNT, _GEOMETRY),
    "toilets": Minimum(Unit.COUNT, _SERVICE_STANDARD),
    "showers": Minimum(Unit.COUNT, _SERVICE_STANDARD),
    "basins": Minimum(Unit.COUNT, _SERVICE_STANDARD),
    "wet_over_dry": Maximum(Unit.M2, _PRACTICE, digits=2),
    "corridor_width": Minimum(Unit.MM, _evacuation("6.1.9", _ASSUMED)),
    "corridor_clear_width": Minimum(Unit.MM, _evacuation("4.3.3, 4.3.4")),
    "corridor_length": Maximum(Unit.M, _evacuation("4.3.7"), digits=1),
    "route_height": Minimum(Unit.MM, _evacuation("4.3.2")),
    "door_height": Minimum(Unit.MM, _evacuation("4.2.18")),
    "door_width": Minimum(Unit.MM, _evacuation("4.2.19")),
    "exit_width": Minimum(Unit.MM, _evacuation("4.2.19, 4.2.20")),
    "exit_capacity": Maximum(Unit.COUNT, _evacuation("7.1.3, 4.2.17")),
    "exit_swing": Maximum(Unit.COUNT, _evacuation("4.2.22")),
    "way_out": Maximum(Unit.COUNT, _GEOMETRY),
    "exit_count": Minimum(Unit.COUNT, _evacuation("4.2.7, 4.2.9")),
    "exit_spacing": Minimum(Unit.M, _evacuation("4.2.16"), digits=1),
    "travel_distance": Maximum(Unit.M, _evacuation("7.2.1"), digits=1),
    "dead_end": Maximum(Unit.M, _evacuation("7.2.1"), digits=1),
    "dead_end_people": Maximum(Unit.COUNT, _evacuation("7.1.5")),
    "vestibule": Minimum(Unit.MM, _evacuation("4.3.11")),
    "porch": Minimum(Unit.MM, _evacuation("4.2.21")),
    "stair_width": Minimum(Unit.MM, _evacuation("4.4.1")),
    "stair_landing": Minimum(Unit.MM, _evacuation("4.4.2")),
    "stair_tread": Minimum(Unit.MM, _evacuation("4.4.3")),
    "stair_riser": Maximum(Unit.MM, _evacuation("4.4.3")),
    "stair_slope": Maximum(Unit.COUNT, _evacuation("7.1.1"), digits=2),
    "stair_flight": Maximum(Unit.COUNT, _evacuation("4.4.4")),
    "short_flight": Minimum(Unit.COUNT, _evacuation("4.4.4")),
    "stair_headroom": Minimum(Unit.MM, _evacuation("4.4.1")),
    "stair_glazing": Minimum(Unit.M2, _evacuation("4.4.12"), digits=2),
    "stair_exit": Maximum(Unit.COUNT, _evacuation("4.4.11")),
    "outer_stair": Maximum(Unit.COUNT, OUTER_STAIR),
    "outer_stair_window": Minimum(Unit.MM, _evacuation("4.4.7")),
    "fire_storeys": Maximum(Unit.COUNT, Source("SP 2.13130.2020 table 6.9", _SOURCED)),
    "compartment_area": Maximum(Unit.M2, Source("SP 2.13130.2020 table 6.9", _SOURCED)),
    "fire_protection": Maximum(Unit.COUNT, _evacuation("7.1.11")),
    "food_flows": Maximum(Unit.COUNT, _PRACTICE),
    "wall_resistance": _THERMAL,
    "roof_resistance": _THERMAL,
    "floor_resistance": _THERMAL,
    "room_overlap": Maximum(Unit.M2, _GEOMETRY, digits=2),
    "room_in_blocks": Maximum(Unit.M2, _GEOMETRY, digits=2),
    "block_support": Maximum(Unit.M2, _GEOMETRY, digits=2),
    "door_position": Maximum(Unit.MM, _GEOMETRY),
    "plot_length": Maximum(Unit.M, _GEOMETRY, digits=2),
    "plot_width": Maximum(Unit.M, _GEOMETRY, digits=2),
    "plot_overhang": Maximum(Unit.M2, _GEOMETRY, digits=2),
}
WORK_HEIGHT = _welfare("4.3, 4.4")
