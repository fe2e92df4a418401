"""Changes that make an audited plan pass: larger rooms, doors and windows, or residents moved to spare places."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, sqrt
from typing import Any, TypeAlias

from shapely import affinity

from calculators.building import norms
from calculators.building.checker import findings_of
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Space, Survey
from specs.plan import AuditRequest, RoomKind

Fields: TypeAlias = dict[str, Any]

_ROUNDS = 4
"""One change may call for another: a larger room needs a larger window."""


def fixes(plan: AuditRequest) -> Iterator[Fields]:
    before = plan.model_dump(mode="json", exclude_defaults=True)
    for rehouse in (False, True):
        fields = plan.model_dump(mode="json", exclude_defaults=True)
        survey = Survey(plan)
        if rehouse and not _rehouse(survey, fields["rooms"]):
            return
        for _ in range(_ROUNDS):
            try:
                survey = Survey(AuditRequest.model_validate(fields))
            except ValueError:  # The change went past a limit of the contract.
                break
            failures = [finding for finding in findings_of(survey) if finding.fails]
            if not failures:
                yield {name: value for name, value in fields.items() if value != before[name]}
                break
            if not all(_mend(finding, survey, fields) for finding in _one_a_room(failures)):
                break


def _one_a_room(failures: Sequence[Finding]) -> list[Finding]:
    """A room's size changes once a round, and its width before its area."""
    ordered = sorted(
        failures,
        key=lambda finding: (finding.rule not in ("room_width", "corridor_width"), finding.rule != "area_per_person"),
    )
    first: dict[object, Finding] = {}
    for finding in ordered:
        first.setdefault((finding.room, finding.part, finding.rule.endswith("_height")), finding)
    return list(first.values())


def _mend(finding: Finding, survey: Survey, fields: Fields) -> bool:
    if finding.room is None or finding.value is None or finding.limit is None:
        return False
    space, room = survey.spaces[finding.room], fields["rooms"][finding.room]
    match finding.rule:
        case "area_per_person":
            _enlarge(space, room, finding.limit / finding.value)
        case "room_width" | "corridor_width" | "corridor_clear_width":
            _widen(space, room, finding.limit - finding.value)
        case "room_height" | "route_height":
            room["height_mm"] = finding.limit
            return not finding.working  # A room cannot be higher than its block allows.
        case "door_width" | "exit_width" if finding.part is not None:
            fields["doors"][finding.part]["width_mm"] = finding.limit
            fields["doors"][finding.part].pop("opening_mm", None)
        case "window_area" if finding.value:
            for window in fields["windows"]:
                if window["room"] == space.room.key:
                    window["width_mm"] = _up(window["width_mm"] * finding.limit / finding.value)
        case _:
            return False
    return True


def _up(length_mm: float) -> int:
    return ceil(round(length_mm, 6) / 10) * 10


def _reshape(room: Fields, **size: object) -> None:
    for name in ("area_m2", "length_mm", "width_mm", "polygon_mm"):
        room.pop(name, None)
    room.update(size)


def _sides(space: Space) -> tuple[float, float] | None:
    side = space.room.length_mm or space.room.width_mm
    if side is None:
        return None
    other = round(space.area_m2 * 1e6 / side, 3)
    return max(side, other), min(side, other)


def _enlarge(space: Space, room: Fields, factor: float) -> None:
    if space.shape:
        grown = affinity.scale(space.shape, *[sqrt(factor) * 1.001] * 2)
        _reshape(room, polygon_mm=[[round(x), round(y)] for x, y in grown.exterior.coords[:-1]])
    elif sides := _sides(space):
        _reshape(room, length_mm=sides[0], width_mm=_up(sides[1] * factor))
    else:
        _reshape(room, area_m2=round(space.area_m2 * factor, 2))


def _widen(space: Space, room: Fields, by_mm: float) -> None:
    if space.shape:
        grown = space.shape.buffer(ceil(by_mm / 2), join_style="mitre")
        _reshape(room, polygon_mm=[[round(x, 1), round(y, 1)] for x, y in grown.exterior.coords[:-1]])
    elif sides := _sides(space):
        width = _up(sides[1] + by_mm)
        _reshape(room, length_mm=max(sides[0], width), width_mm=width)


def _rehouse(survey: Survey, rooms: Sequence[Fields]) -> bool:
    """Move residents from crowded bedrooms into spare places. Nobody is left out."""
    bedrooms = [space for space in survey.of_kind(RoomKind.BEDROOM) if space.residents is not None]
    places = {space: min(norms.MOST_RESIDENTS, floor(space.area_m2 / norms.AREA_PER_PERSON_M2)) for space in bedrooms}
    homeless = sum(max(0, (space.residents or 0) - places[space]) for space in bedrooms)
    if not homeless:
        return False
    for space in bedrooms:
        staying = min(space.residents or 0, places[space])
        arriving = min(homeless, places[space] - staying)
        rooms[space.index]["occupants"], homeless = staying + arriving, homeless - arriving
    return not homeless
