"""Tells whether a plan is a whole modular building, and turns it so that its blocks lie along the axes."""

from cmath import phase, rect
from math import degrees, radians
from typing import Any

from calculators.building.layout.site import on_the_plot
from calculators.drafting.model import bounds
from specs.building import Placement
from specs.plan import AuditRequest

MOST_BLOCKS = 1500
_LONGEST_MM = 1_000_000
_MOST_STOREYS = 5


def straightened(plan: AuditRequest) -> AuditRequest:
    """With its lower left corner at the origin, and in whole millimetres."""
    assert plan.modules
    first, second = (complex(*corner) for corner in plan.modules[0].polygon_mm[:2])
    angle = round(degrees(phase(second - first)), 6)
    turned = [complex(*corner) * rect(1, -radians(angle)) for block in plan.modules for corner in block.polygon_mm]
    box = bounds((point.real, point.imag) for point in turned)
    if angle == box.left == box.bottom == 0:
        return plan
    fields = on_the_plot(
        plan.model_dump(mode="json", exclude_none=True), Placement(origin_mm=(-box.left, -box.bottom), angle_deg=-angle)
    )
    return AuditRequest.model_validate(_rounded(fields))


def _rounded(part: Any, name: str = "") -> Any:
    if isinstance(part, dict):
        return {key: _rounded(each, key) for key, each in part.items()}
    if isinstance(part, tuple):
        return [round(each) for each in part]
    if isinstance(part, list):
        return [_rounded(each) for each in part]
    return round(part / 90) * 90 % 360 if name == "facing_deg" else part


def is_drawable(plan: AuditRequest) -> bool:
    """Every room is outlined, every opening is placed, and the blocks are rectangles of one height on each storey."""
    blocks, doors = plan.modules or (), plan.doors or ()
    storeys = {block.storey for block in blocks}
    if not 0 < len(blocks) <= MOST_BLOCKS or len({block.height_mm for block in blocks} - {None}) != 1:
        return False
    if (
        storeys != set(range(1, len(storeys) + 1))
        or storeys != {room.storey for room in plan.rooms}
        or len(storeys) > _MOST_STOREYS
    ):
        return False
    is_placed = all(room.polygon_mm for room in plan.rooms) and all(window.center_mm for window in plan.windows or ())
    if not (
        is_placed
        and doors
        and all(door.center_mm and door.hinge_mm for door in doors)
        and all(block.height_mm for block in blocks)
    ):
        return False
    outlines = [block.polygon_mm for block in blocks] + [room.polygon_mm or () for room in plan.rooms]
    whole, keys = bounds([corner for outline in outlines for corner in outline]), {room.key for room in plan.rooms}
    if max(whole.width, whole.height) > _LONGEST_MM or len(keys) < len(plan.rooms):
        return False
    straight = straightened(plan)
    is_square = all(
        {tuple(each) for each in block.polygon_mm} == set(bounds(block.polygon_mm).corners)
        for block in straight.modules or ()
    )
    hinges = [(door.center_mm or (), door.hinge_mm or ()) for door in straight.doors or ()]
    return is_square and all(center[0] != hinge[0] and center[1] != hinge[1] for center, hinge in hinges)
