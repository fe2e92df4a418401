"""Reads a modular building's blocks and fire walls from the two layers that are kept for them."""

from collections.abc import Sequence
from typing import Any

import shapely
from shapely import Polygon

from calculators.building.reading.dxf.curves import ring_of
from calculators.building.reading.dxf.sketch import Stroke

MODULES = "A-MODL-OTLN"
FIRE_WALLS = "A-FIRE-AXIS"


def with_shell(rooms: list[dict[str, Any]], strokes: Sequence[Stroke]) -> dict[str, Any]:
    """Storeys that are drawn one above another on the sheet are moved onto the lowest, as blocks must stack."""
    outlines = [Polygon(one.line.coords) for one in strokes if one.origin.layer == MODULES and one.is_closed]
    if not (outlines := [shape for shape in outlines if shape.is_valid and shape.area > 1e6]):
        return {"rooms": rooms}
    tree = shapely.STRtree([Polygon(room["polygon_mm"]) for room in rooms])
    modules: list[dict[str, Any]] = [
        {"storey": rooms[tree.nearest(shape.centroid)].get("storey", 1), "polygon_mm": ring_of(shape)}
        for shape in outlines
    ]
    bottoms: dict[int, float] = {}
    for module, shape in zip(modules, outlines, strict=True):
        bottoms[module["storey"]] = min(shape.bounds[1], bottoms.get(module["storey"], shape.bounds[1]))
    base = bottoms[min(bottoms)]

    def stacked(part: dict[str, Any]) -> dict[str, Any]:
        drop = bottoms.get(part.get("storey", 1), base) - base
        return part | {"polygon_mm": [[x, y - drop] for x, y in part["polygon_mm"]]}

    lines = [one.line.coords for one in strokes if one.origin.layer == FIRE_WALLS and len(one.points) == 2]
    return {
        "rooms": [*map(stacked, rooms)],
        "modules": [*map(stacked, modules)],
        "fire_walls": [{"line_mm": [list(end) for end in line]} for line in lines],
    }
