"""Rules on stairs, fire compartments, and how rooms and blocks fit together."""

from collections.abc import Iterator
from functools import partial

import shapely
from shapely import LineString

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey
from calculators.building.checker.widths import sides
from specs.plan import RoomKind

_JOINT_MM = 25
"""Blocks may stand this far apart on each side of a joint."""
_NOISE_M2 = 0.01


def findings(survey: Survey) -> Iterator[Finding]:
    yield from _stairs(survey)
    yield from _compartments(survey)
    for space, other, area_m2 in survey.overlaps if survey.is_placed else ():
        yield Finding("room_overlap", area_m2, 0, f"{space.label}, {other.label}", room=space.index)
    shells = {storey: shell.buffer(_JOINT_MM, join_style="mitre") for storey, shell in survey.shells.items()}
    for storey, shell in shells.items():
        shapely.prepare(shell)
        for space in survey.storeys.get(storey, ()):
            if space.shape and not shell.contains(space.shape):
                yield Finding(
                    "room_in_blocks", space.shape.difference(shell).area / 1e6, 0, space.label, room=space.index
                )
        if (
            storey - 1 in shells
            and (overhang_m2 := survey.shells[storey].difference(shells[storey - 1]).area / 1e6) > _NOISE_M2
        ):
            yield Finding("block_support", overhang_m2, 0, survey.storey_name(storey))


def flight_width(survey: Survey) -> int:
    upstairs = max((people for storey, people in survey.people_on.items() if storey > 1), default=0)
    return norms.CROWDED_FLIGHT_WIDTH_MM if upstairs > norms.STAIR_CROWD else norms.FLIGHT_WIDTH_MM


def _stairs(survey: Survey) -> Iterator[Finding]:
    """A stair's flights must fit its room, and the room above it too."""
    plan, limit = survey.plan, flight_width(survey)
    rooms, measured = survey.of_kind(RoomKind.STAIR), set()
    heights = {block.storey: block.height_mm for block in plan.modules or ()}
    for at, stair in enumerate(plan.stairs or ()):
        own = survey.by_key[stair.room]
        above = [
            room
            for room in rooms
            if room.room.storey == own.room.storey + 1
            and (not (room.shape and own.shape) or room.shape.intersects(own.shape))
        ]
        found = partial(Finding, subject=own.label, room=own.index, part=at)
        yield found("stair_tread", stair.tread_mm, norms.TREAD_MM)
        yield found(
            "stair_riser", max(stair.riser_mm, (heights.get(own.room.storey) or 0) / (2 * stair.risers)), norms.RISER_MM
        )
        yield found("stair_flight", stair.risers, norms.RISERS_A_FLIGHT)
        for space in (own, *above):
            measured.add(space)
            found = partial(Finding, subject=space.label, room=space.index, part=at)
            width, run = stair.flight_width_mm, (stair.risers - 1) * stair.tread_mm
            if space.shape:
                short, long = sides(space.shape)
                width = min(width, short / 2)
                yield found("stair_landing", (long - run) / 2, width, working=f"({long:g} − {run:g}) / 2")
            yield found("stair_width", width, limit)
    for space in rooms:
        if space not in measured:
            side = sides(space.shape)[0] if space.shape else None
            is_too_narrow = side is not None and side < limit
            yield Finding(
                "stair_width",
                side if is_too_narrow else None,
                limit,
                space.label,
                room=space.index,
                lacks="stairs",
                essential=bool(plan.stairs),
            )


def _compartments(survey: Survey) -> Iterator[Finding]:
    if max(survey.storeys) > norms.MOST_STOREYS:
        yield Finding("compartment_area", None, None, lacks="fire_class", essential=True)
        return
    limit = norms.COMPARTMENT_M2 if max(survey.storeys) == 1 else norms.TWO_STOREY_COMPARTMENT_M2
    walls = shapely.union_all([LineString(wall.line_mm).buffer(0.5) for wall in survey.plan.fire_walls])
    for storey, spaces in survey.storeys.items():
        if shell := survey.shells.get(storey):
            area_m2 = max((part.area for part in shapely.get_parts(shell.difference(walls))), default=0) / 1e6
            yield Finding("compartment_area", area_m2, limit, survey.storey_name(storey))
        elif sum(space.area_m2 for space in spaces) > limit * 0.8:  # Walls take up to a fifth.
            yield Finding(
                "compartment_area", None, limit, survey.storey_name(storey), lacks="fire_walls", essential=True
            )
