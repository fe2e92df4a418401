"""What a reply may say about a plan besides the fields of its result."""

from collections import Counter
from collections.abc import Iterator

from calculators.building import norms
from specs.facts import Figure
from specs.plan import AuditRequest, RoomKind
from specs.units import Unit


def facts(plan: AuditRequest) -> Iterator[Figure]:
    for kind, count in Counter(room.kind for room in plan.rooms).items():
        if kind is not RoomKind.OTHER:
            yield Figure(count, Unit.COUNT, (kind, "room") if kind is RoomKind.BEDROOM else (kind,))
    if storeys := {room.storey for room in plan.rooms}:
        yield Figure(len(storeys), Unit.COUNT, ("storey",))
    for occupants in {room.occupants or plan.per_room for room in plan.rooms if room.kind is RoomKind.BEDROOM}:
        if occupants:
            yield Figure(
                occupants * norms.AREA_PER_PERSON_M2, Unit.M2, ("area", "room", "bedroom", "people"), is_limit=True
            )
