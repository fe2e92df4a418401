"""Rules on fire compartments, and how rooms and blocks fit together."""

from collections.abc import Iterator

import shapely
from shapely import LineString

from calculators.building import norms
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey

_NOISE_M2 = 0.01


def findings(survey: Survey) -> Iterator[Finding]:
    yield from _compartments(survey)
    yield from _wet_over_dry(survey) if survey.is_placed and len(survey.storeys) > 1 else ()
    if survey.plan.modules:
        yield Finding("fire_protection", None, None, lacks="working_design")
    for space, other, area_m2 in survey.overlaps if survey.is_placed else ():
        yield Finding("room_overlap", area_m2, 0, f"{space.label}, {other.label}", room=space.index)
    shells = {storey: shell.buffer(norms.HALF_JOINT_MM, join_style="mitre") for storey, shell in survey.shells.items()}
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


def _wet_over_dry(survey: Survey) -> Iterator[Finding]:
    for wet in (space for space in survey.spaces if space.kind.is_wet and space.shape and space.room.storey > 1):
        below = [space for space in survey.rooms_at(wet.room.storey - 1, wet.shape) if space.kind.must_stay_dry]
        area_m2 = sum(shapely.intersection(wet.shape, space.shape).area for space in below) / 1e6
        yield Finding("wet_over_dry", area_m2 if area_m2 > _NOISE_M2 else 0, 0, wet.label, room=wet.index)


def _compartments(survey: Survey) -> Iterator[Finding]:
    storeys, areas_m2 = max(survey.storeys), survey.rating.compartments_m2
    if storeys > norms.TABLED_STOREYS or (storeys > len(areas_m2) and not survey.plan.fire_degree):
        yield Finding("compartment_area", None, None, lacks="fire_class", essential=True)
        return
    if storeys > 1:
        yield Finding("fire_storeys", storeys, len(areas_m2))
    limit = areas_m2[min(storeys, len(areas_m2)) - 1]
    walls = shapely.union_all([LineString(wall.line_mm).buffer(0.5) for wall in survey.plan.fire_walls])
    for storey, spaces in survey.storeys.items():
        if shell := survey.shells.get(storey):
            area_m2 = max((part.area for part in shapely.get_parts(shell.difference(walls))), default=0) / 1e6
            yield Finding("compartment_area", area_m2, limit, survey.storey_name(storey))
        elif sum(space.area_m2 for space in spaces) > limit * 0.8:  # Walls take up to a fifth.
            yield Finding(
                "compartment_area", None, limit, survey.storey_name(storey), lacks="fire_walls", essential=True
            )
