"""The rooms of each type of building. A figure with no clause beside it is an assumption."""

from dataclasses import dataclass

from calculators.building import norms
from calculators.building.layout.needs import Place
from specs.building import MAX_PEOPLE
from specs.plan import RoomKind as Kind


@dataclass(frozen=True)
class RoomType:
    """Rooms of one `name`, for as many of the building's people as each `serves`.

    Attributes:
        present: The share of those whom it serves that are in it at once.
        is_single: There is one such room, however many the people are.
        halved_from: From so many people there are at least two, so that they can face each other.
        opens_into: The name of the rooms of which one adjoins each of these, with a door between.
    """

    name: str
    kind: Kind
    place: Place = Place.ANY
    m2_a_person: float = 0
    least_m2: float = 0
    serves: int = MAX_PEOPLE
    present: float = 0
    people: range = range(1, MAX_PEOPLE + 1)
    is_single: bool = False
    is_by_sex: bool = False
    door_mm: int = norms.DOOR_WIDTH_MM
    halved_from: int = MAX_PEOPLE + 1
    opens_into: str = ""


def _from(people: int) -> range:
    return range(people, MAX_PEOPLE + 1)


_PLANT = RoomType("plant", Kind.PLANT, Place.BY_RISER, m2_a_person=0.1, serves=250, people=_from(9))
_CLEANING = RoomType("cleaning", Kind.STORAGE, least_m2=4, serves=80)  # SP 44, 4.8
_MEALS = RoomType(  # SP 44, 5.50 and 5.52: a seat for four workers. Tables need more than its 1 m² a seat.
    "meals", Kind.DINING, Place.GROUND, m2_a_person=0.45, least_m2=12, serves=112, present=0.25, people=_from(11)
)
_STATION = range(301, MAX_PEOPLE + 1)
_STATION_DOOR_MM = 1000  # SP 44, 5.32


def _station(name: str, kind: Kind, area_m2: float, occupants: int) -> RoomType:
    """SP 44, table 4."""
    return RoomType(
        name, kind, Place.GROUND, least_m2=area_m2, serves=occupants, present=1, people=_STATION, is_single=True,
        door_mm=_STATION_DOOR_MM,
    )  # fmt: skip


def _post(people: range, area_m2: float) -> RoomType:
    """SP 44, 5.27."""
    return RoomType(
        "medical", Kind.MEDICAL, Place.GROUND, least_m2=area_m2, serves=2, present=1, people=people, is_single=True
    )


TYPES: dict[str, tuple[RoomType, ...]] = {
    "dormitory": (
        RoomType("duty", Kind.DUTY, Place.ENTRANCE, people=_from(21)),
        RoomType("kitchen", Kind.KITCHEN, Place.GROUND, m2_a_person=0.6, serves=66),
        RoomType("dining", Kind.DINING, Place.GROUND, m2_a_person=0.6, serves=66, present=1 / 3, people=_from(13)),
        RoomType("laundry", Kind.LAUNDRY, Place.BY_RISER, m2_a_person=0.15, serves=170, people=_from(9)),
        _PLANT,
        RoomType("lounge", Kind.LOUNGE, Place.UPSTAIRS, m2_a_person=0.3, serves=88, people=_from(13)),
        RoomType("drying", Kind.DRYING, m2_a_person=0.15, serves=80, people=_from(13)),  # SP 44, table 3
        RoomType("storage", Kind.STORAGE, m2_a_person=0.2, serves=60, people=_from(13)),
    ),
    "office": (
        RoomType("office", Kind.OFFICE, m2_a_person=5, serves=5, present=1),  # SP 44, 6.2 asks 4 m²
        RoomType("head", Kind.OFFICE, least_m2=12, serves=1, present=1, people=_from(6), is_single=True),
        RoomType("meeting", Kind.HALL, Place.UPSTAIRS, 1, serves=48, present=0.5, people=_from(10), is_single=True),
        _MEALS,
        RoomType("cloakroom", Kind.CHANGING, Place.ENTRANCE, m2_a_person=0.1, people=_from(21)),  # SP 44, table 3
        _CLEANING,
        RoomType("plant", Kind.PLANT, Place.BY_RISER, people=_from(21)),
    ),
    "welfare": (
        RoomType(
            "changing", Kind.CHANGING, m2_a_person=1.3, serves=20, present=1, is_by_sex=True, opens_into="showers"
        ),
        RoomType("showers", Kind.SANITARY, serves=20, is_by_sex=True, door_mm=0),
        RoomType("drying", Kind.DRYING, Place.GROUND, m2_a_person=0.25, least_m2=4, serves=100),  # SP 44, table 3
        RoomType("warming", Kind.LOUNGE, Place.ENTRANCE, m2_a_person=0.1, least_m2=4, serves=250),  # The same
        _MEALS,
        _CLEANING,
        _PLANT,
    ),
    "canteen": (
        RoomType("pantry", Kind.STORAGE, Place.MAIN, m2_a_person=0.15, people=range(1, 151), opens_into="galley"),
        RoomType("pantry", Kind.STORAGE, Place.ENTRANCE, m2_a_person=0.15, serves=150, people=_from(151)),
        RoomType(
            "galley", Kind.KITCHEN, Place.MAIN, m2_a_person=0.6, least_m2=12, serves=150, opens_into="dining_hall"
        ),
        RoomType(
            "dining_hall",
            Kind.DINING,
            Place.MAIN,
            m2_a_person=norms.CANTEEN_PLACE_M2[0],
            serves=norms.LARGE_HALL_PEOPLE,
            present=1,
            halved_from=37,
        ),
        RoomType("dishes", Kind.OTHER, Place.ENTRANCE, m2_a_person=0.15, serves=150, people=_from(31)),
        RoomType("staff", Kind.CHANGING, Place.ENTRANCE, people=_from(31)),
        _CLEANING,
        RoomType("plant", Kind.PLANT, Place.BY_RISER, people=_from(31)),
    ),
    "medical": (
        _post(range(1, 151), norms.MEDICAL_POST_M2[150]),
        _post(range(151, 301), norms.MEDICAL_POST_M2[300]),
        _station("waiting", Kind.LOUNGE, 10, 4),
        _station("consulting", Kind.MEDICAL, 10, 2),
        _station("treatment", Kind.MEDICAL, 12, 2),
        _station("patients", Kind.MEDICAL, 9, 2),
        RoomType("medicines", Kind.STORAGE, least_m2=6),
    ),
    "custom": (),
}


@dataclass(frozen=True)
class FitOut:
    """`each` are items with how many of the people whom the room serves need one. See `Need` for `extras`."""

    once: tuple[str, ...] = ()
    each: tuple[tuple[str, int], ...] = ()
    extras: tuple[str, ...] = ()


_STORE = FitOut(extras=("rack",) * 6)
_LOUNGE = FitOut(extras=("sofa", "table", "sofa"))
_TREATMENT = FitOut(once=("couch", "desk", "basin"), extras=("cabinet",))

BY_KIND = {
    Kind.KITCHEN: FitOut(("fridge", "worktop"), (("sink", 22), ("cooker", 22)), ("worktop", "fridge", "table")),
    Kind.DINING: FitOut(extras=("dining_table",) * 3),
    Kind.LOUNGE: _LOUNGE,
    Kind.LAUNDRY: FitOut(once=("sink",), extras=("washer", "washer", "washer", "worktop")),
    Kind.DRYING: _STORE,
    Kind.STORAGE: _STORE,
    Kind.DUTY: FitOut(once=("desk",), extras=("sofa", "wardrobe")),
    Kind.OFFICE: FitOut(each=(("desk", 1),), extras=("cabinet",)),
    Kind.CHANGING: FitOut(extras=("locker",) * 8),
    Kind.MEDICAL: _TREATMENT,
    Kind.SANITARY: FitOut(once=("toilet", "basin"), extras=("toilet", "basin")),
}
BY_NAME = {
    "plant": FitOut(extras=("boiler", "boiler", "rack")),
    "dining": FitOut(each=(("dining_table", 12),)),
    "dining_hall": FitOut(each=(("dining_table", 4),)),
    "meals": FitOut(once=("sink",), each=(("dining_table", 16),)),
    "meeting": FitOut(each=(("dining_table", 8),)),
    "galley": FitOut(("fridge",), (("sink", 40), ("worktop", 25), ("cooker", 20)), ("worktop", "fridge")),
    "dishes": FitOut(once=("sink", "sink", "worktop"), extras=("rack", "worktop")),
    "changing": FitOut(once=("bench",), each=(("locker", 1),), extras=("bench",)),
    "showers": FitOut(once=("bench",), each=(("shower", norms.FIXTURES["welfare"].users["shower"]),)),
    "cloakroom": _STORE,
    "patients": FitOut(once=("couch", "couch"), extras=("cabinet",)),
}
"""Where a room differs from the others of its kind. A listed plant room may be a switch room, so it has no boilers."""
