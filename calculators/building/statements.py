"""What can be said of a building, or of an audit, in answer to a follow-up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from calculators.building.pricing import money
from calculators.statement_parts import CheckStatements, continuing, of_assumptions, quoted
from specs.building import Building, BuildingRequest, RoomsAlike
from specs.checks import Status, overall
from specs.plan import Audit, AuditRequest, MeasuredRoom, RoomKind
from specs.vocabulary import Words

_BOOK = "building_statements"
_LEADING_ROOM_STATEMENTS = 8
_NAMES_IN_A_STATEMENT = 12


def of_building(request: BuildingRequest, building: Building) -> Iterator[str]:
    words, names = Words(_BOOK, request.lang), Words("building", request.lang)
    checks, module = CheckStatements(names, words, building.checks), request.module
    blocks, storeys = names.count("blocks", building.module_count), names.count("storeys", building.storeys)
    yield from checks.leading()
    yield words("size", storeys=storeys, length=building.length_m, width=building.width_m)
    if module:
        yield words("blocks", blocks=blocks, length=module.length_mm, width=module.width_mm, height=module.height_mm)
    else:
        yield words("blocks_of_catalogue", blocks=blocks)
    yield words("types", count=len(building.block_types))
    yield words("preliminary")
    if price := building.price:
        sums = {name: money(getattr(price, name) or 0, names) for name in ("net", "vat", "per_m2", "per_bed")}
        keys = [f"price.{name}" for name in ("net", "per_m2", "per_bed") if getattr(price, name) and not price.unpriced]
        yield from (words(key, currency=price.currency, **sums) for key in keys)
    else:
        yield words("no_price")
    yield from _designed_rooms(words, names, building.rooms)
    yield from _inputs(words, request)
    if overall(building.checks) is not Status.FAIL and not request.edits:
        yield words("choice_by_price" if building.price else "choice")
    for other in building.alternatives:
        yield words("alternative", scheme=other.scheme, blocks=names.count("blocks", other.module_count), chosen=blocks)
    yield from checks.in_full()
    yield from of_assumptions(words, building.assumptions)
    yield from (
        words("working", text=continuing(each)) for each in (building.utilities.working if building.utilities else ())
    )
    for each in building.block_types:
        use = Words("fields", request.lang)(f"choice.kind.{each.kind}")
        yield words("type", mark=each.mark, use=use, blocks=names.count("blocks", each.count))


def _inputs(words: Words, request: BuildingRequest) -> Iterator[str]:
    if request.ensuite and all(group.ensuite is not False for group in request.room_mix):
        yield words("given.ensuite")
    elif request.separate_sanitary:
        yield words("given.separate")
    if request.plot and not request.plot.polygon_m:
        yield words("given.plot", length=request.plot.length_m, width=request.plot.width_m)
    if request.city:
        yield words("given.city", city=quoted(words, request.city))
    if request.omit:
        yield words(
            "given.omit", rooms=", ".join(Words("fields", words.lang)(f"choice.kind.{kind}") for kind in request.omit)
        )
    yield from (words(f"given.{name}") for name in ("bunks", "edits") if getattr(request, name))
    yield words("walls", panel=request.panel_mm, partition=request.partition_mm)


def _designed_rooms(words: Words, names: Words, rooms: Sequence[RoomsAlike]) -> Iterator[str]:
    """Bedrooms by how many they house, and other rooms by name."""
    bedrooms: dict[int, list[float]] = defaultdict(list)
    others: dict[str, list[float]] = defaultdict(list)
    for room in rooms:
        areas_m2 = bedrooms[room.occupants] if room.kind is RoomKind.BEDROOM else others[room.name]
        areas_m2 += [room.area_m2] * room.count
    for occupants, areas_m2 in bedrooms.items():
        count, people = names.count("bedrooms", len(areas_m2)), names.count("people", occupants)
        yield words("bedrooms", bedrooms=count, people=people, area=_area(words, areas_m2))
    for name, areas_m2 in others.items():
        count = names.count("rooms", len(areas_m2))
        yield words("rooms", rooms=count, name=quoted(words, name), area=_area(words, areas_m2))


def _area(words: Words, areas_m2: Sequence[float]) -> str:
    least, most = min(areas_m2), max(areas_m2)
    if least < most:
        return words("area.range", least=least, most=most)
    return words("area.one" if len(areas_m2) == 1 else "area.each", least=least)


def of_audit(plan: AuditRequest, audit: Audit) -> Iterator[str]:
    words, names = Words(_BOOK, plan.lang), Words("building", plan.lang)
    checks, rooms = CheckStatements(names, words, audit.checks), list(_measured_rooms(words, names, audit.rooms))
    yield from checks.leading()
    if audit.people:
        yield words("audit.people", people=names.count("people", audit.people))
    if areas_m2 := [room.area_m2 for room in audit.rooms if room.kind is RoomKind.BEDROOM]:
        yield words("audit.bedrooms", bedrooms=names.count("bedrooms", len(areas_m2)), area=_area(words, areas_m2))
    yield from map(words, ("audit.scope", "no_price"))
    yield from rooms[:_LEADING_ROOM_STATEMENTS]
    yield from checks.in_full()
    yield from of_assumptions(words, audit.assumptions)
    yield from rooms[_LEADING_ROOM_STATEMENTS:]


def _measured_rooms(words: Words, names: Words, rooms: Sequence[MeasuredRoom]) -> Iterator[str]:
    """Rooms that differ only in their names are told together."""
    has_storeys = len({room.storey for room in rooms}) > 1
    alike: dict[MeasuredRoom, list[str]] = defaultdict(list)
    for room in rooms:
        alike[room.model_copy(update={"name": ""})].append(quoted(words, room.name))
    for room, labels in alike.items():
        for start in range(0, len(labels), _NAMES_IN_A_STATEMENT):
            some = labels[start : start + _NAMES_IN_A_STATEMENT]
            which = words("audit.one" if len(some) == 1 else "audit.many", names=words.join(dict.fromkeys(some)))
            if has_storeys:
                which += f" ({names('storey', n=room.storey)})"
            if room.occupants and room.area_per_person_m2:
                people = names.count("people", room.occupants)
                yield words(
                    "audit.bedroom", which=which, area=room.area_m2, people=people, each=room.area_per_person_m2
                )
            else:
                yield words("audit.room", which=which, area=room.area_m2)
