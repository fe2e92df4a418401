"""Which rooms a brief needs."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from calculators.building import norms
from calculators.building.layout.needs import Need, Place, Suite
from calculators.building.layout.types import BY_KIND, BY_NAME, TYPES, FitOut, RoomType
from specs.building import BuildingRequest
from specs.plan import RoomKind
from specs.vocabulary import Words

SHARED_TOILET_PEOPLE = 15
"""SP 44, 5.17."""
WOMEN_AT_WORK = 0.3
"""SP 44, 5.2."""
_BY_SEX = ("office", "welfare", "canteen")
_PEOPLE_A_M2 = 1.6
"""Of the floor of a listed kitchen, for its sinks and cookers."""


class Programme:
    """`suites` are all rooms but the shared sanitary ones, whose number depends on the block and the storeys."""

    def __init__(self, request: BuildingRequest) -> None:
        self.request, self.words = request, Words("building", request.lang)
        self.sexes = self._sexes()
        self.suites = [*self._bedrooms(), *self._of_the_type(), *self._listed()]
        self.load = sum(need.load for suite in self.suites for need in suite.needs)

    def _sexes(self) -> dict[str, float]:
        """The share of each group that has sanitary rooms of its own."""
        request = self.request
        if not (request.separate_sanitary or (request.type in _BY_SEX and request.people > SHARED_TOILET_PEOPLE)):
            return {"": 1}
        usual = WOMEN_AT_WORK if request.type in ("office", "welfare") else 0.5
        women = usual if request.women is None else request.women / request.people
        return {sex: share for sex, share in (("men", 1 - women), ("women", women)) if share}

    def name(self, key: str, sex: str = "") -> str:
        return self.words(f"users.{sex}", name=self.name(key)) if sex else self.words(f"name.{key}")

    def _bedrooms(self) -> Iterator[Suite]:
        """The last one may have fewer than `per_room`."""
        request = self.request
        if request.type != "dormitory":
            return
        rooms = [(group.per_room, group.ensuite) for group in request.room_mix for _ in range(group.count)]
        full, rest = divmod(request.people - sum(occupants for occupants, _ in rooms), request.per_room)
        rooms += [(request.per_room, None)] * full + ([(rest, None)] if rest else [])
        for occupants, ensuite in rooms:
            need = self.room(RoomKind.BEDROOM, self.name("bedroom"), occupants * norms.AREA_PER_PERSON_M2, occupants)
            yield Suite((replace(need, has_bathroom=request.ensuite if ensuite is None else ensuite),))

    def _of_the_type(self) -> Iterator[Suite]:
        request = self.request
        wanted = [
            each for each in TYPES[request.type] if request.people in each.people and each.kind not in request.omit
        ]
        in_own_offices = sum(each.serves for each in wanted if each.is_single and each.kind is RoomKind.OFFICE)
        rooms = {
            each.name: list(self._rooms_of(each, request.people - (in_own_offices if each.name == "office" else 0)))
            for each in wanted
        }
        opens_into = {each.name: each.opens_into for each in wanted}
        for room_type in wanted:
            for need in rooms[room_type.name]:
                suite, name = [replace(need, door_mm=need.door_mm or norms.DOOR_WIDTH_MM)], room_type.opens_into
                while rooms.get(name):
                    suite.append(rooms[name].pop(0))
                    name = opens_into[name]
                yield Suite(tuple(suite), room_type.place)

    def _rooms_of(self, room_type: RoomType, people: int) -> Iterator[Need]:
        for sex, count in (self._by_sex(people) if room_type.is_by_sex else {"": people}).items():
            most = min(room_type.serves, ceil(count / 2) if count >= room_type.halved_from else count)
            if room_type.is_single:
                served = [most]
            elif room_type.kind is RoomKind.OFFICE:
                served = [min(most, count - first) for first in range(0, count, most)]
            else:
                served = shares(count, most)
            yield from (self._typical(room_type, each, sex) for each in served)

    def _by_sex(self, people: int) -> dict[str, int]:
        women = round(people * self.sexes.get("women", 0))
        counts = {sex: women if sex == "women" else people - women for sex in self.sexes}
        return {sex: count for sex, count in counts.items() if count}

    def _typical(self, room_type: RoomType, served: int, sex: str) -> Need:
        area_m2, occupants = (
            max(room_type.least_m2, served * room_type.m2_a_person),
            ceil(round(served * room_type.present, 6)),
        )
        fit_out = BY_NAME.get(room_type.name) or BY_KIND.get(room_type.kind, FitOut())
        need = self._furnished(room_type.kind, self.name(room_type.name, sex), area_m2, occupants, fit_out, served)
        return replace(need, door_mm=room_type.door_mm and max(room_type.door_mm, need.door_mm))

    def _listed(self) -> Iterator[Suite]:
        for extra in self.request.extra_rooms:
            yield from [Suite((self.room(RoomKind.OTHER, extra.name, extra.area_m2, 0),))] * extra.count
        for room in self.request.rooms:
            place = Place.GROUND if room.kind in (RoomKind.KITCHEN, RoomKind.LAUNDRY) else Place.ANY
            yield from [Suite((self.room(room.kind, room.name, room.area_m2, room.occupants),), place)] * room.count

    def room(self, kind: RoomKind, name: str, area_m2: float, occupants: int | None) -> Need:
        """A room with the usual furniture of its kind. A bedroom with no head count has one resident."""
        if kind is not RoomKind.BEDROOM:
            served = round(area_m2 * _PEOPLE_A_M2) if kind is RoomKind.KITCHEN else occupants or 0
            need = self._furnished(kind, name, area_m2, occupants or 0, BY_KIND.get(kind, FitOut()), served)
            is_asked_for = kind is RoomKind.OFFICE
            return (
                need
                if is_asked_for
                else replace(need, furniture=need.furniture[:2], extras=need.furniture[2:] + need.extras)
            )
        residents = 1 if occupants is None else occupants
        pairs, odd = divmod(residents, 2)
        beds = ("bunk",) * pairs + ("bed",) * odd if self.request.bunks else ("bed",) * residents
        furniture = beds + ("table",) * pairs + ("small_table",) * odd + ("wardrobe",) * (pairs + odd)
        return Need(kind, name, area_m2, residents, residents, furniture)

    def _furnished(
        self, kind: RoomKind, name: str, area_m2: float, occupants: int, fit_out: FitOut, served: int
    ) -> Need:
        furniture = fit_out.once + tuple(item for item, users in fit_out.each for _ in range(ceil(served / users)))
        load = norms.evacuation_load(self.request.type, kind, occupants, area_m2)
        door_mm = norms.CROWDED_EXIT_MM if load >= norms.CROWD else norms.DOOR_WIDTH_MM
        return Need(kind, name, area_m2, occupants, load, furniture, fit_out.extras, door_mm)


def shares(people: int, most: int) -> list[int]:
    """Full rooms, and two that share the rest: no room is tiny, and more people never need less floor.

    >>> shares(5, 5), shares(11, 5), shares(19, 5)
    ([5], [5, 3, 3], [5, 5, 5, 4])
    """
    if people <= most:
        return [people]
    full = ceil(people / most) - 2
    rest = people - full * most
    return [*[most] * full, rest - rest // 2, rest // 2]
