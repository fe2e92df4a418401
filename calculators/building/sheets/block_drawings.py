"""One block of each type, as the factory makes it: its walls, openings and plumbing."""

from collections.abc import Iterator

import shapely

from calculators.building.block_types import PLUMBED
from calculators.building.sheets import plan_parts
from calculators.building.sheets.labels import Labels
from calculators.building.sheets.symbols import BLOCKS, DIMENSIONS, MARKS, OUTLINES, SOLID
from calculators.building.structure import Structure
from calculators.building.structure.whole import Block
from calculators.drafting.chains import chain
from calculators.drafting.model import Box, Line, Shape, bounds
from calculators.drafting.projection import patches

_NEAR_MM, _FAR_MM, _MARGIN_MM = 8, 16, 21
"""On paper: the chain through the openings, the overall one, and the edge of the drawing."""


def window_of(block: Block, scale: int) -> Box:
    box = block.box.grown(_MARGIN_MM * scale)
    return box._replace(
        right=box.right - (_MARGIN_MM - _NEAR_MM - 5) * scale, top=box.top - (_MARGIN_MM - _NEAR_MM - 5) * scale
    )


def block_drawing(structure: Structure, block: Block, walls: shapely.Geometry, scale: int) -> Iterator[Shape]:
    """`walls` are those of its storey."""
    box, labels = block.box, Labels(scale, structure.words)
    gaps = [gap for gap in structure.gaps if gap.storey == block.storey and gap.box.overlaps(box.grown(-5))]
    yield from patches(walls.intersection(shapely.box(*box)), SOLID, OUTLINES)
    yield Line(BLOCKS, box.corners, closed=True)
    for item in structure.plan.furniture or ():
        is_here = (
            item.kind in PLUMBED and item.polygon_mm and structure.survey.by_key[item.room].room.storey == block.storey
        )
        if is_here and box.holds(bounds(item.polygon_mm or ())):
            labels.avoid(bounds(item.polygon_mm or ()))
            yield plan_parts.furnishing(item)
    for stair, _ in plan_parts.stairs_on(structure, block.storey)[::-1]:
        treads = (tread.box for tread in stair.treads() if box.holds(tread.box))
        yield from (Line(OUTLINES, each.corners, closed=True) for each in treads)
    for gap in gaps:
        yield Line(OUTLINES, gap.box.corners, closed=True)
        inward = gap.out if ((complex(*box.center) - gap.center) / gap.out).real > 0 else -gap.out
        yield from labels.beside(
            MARKS, structure.opening_marks[gap.type], [(gap.center + inward * gap.half_wall, inward)], 2
        )
    for upright in (False, True):
        low, high = box[not upright], box[2 + (not upright)]
        yield from chain(DIMENSIONS, box[upright::2], low, low - _FAR_MM * scale, scale, upright=upright)
        along = [gap for gap in gaps if bool(gap.out.real) == upright]
        for edge, line, is_low in ((low, low - _NEAR_MM * scale, True), (high, high + _NEAR_MM * scale, False)):
            own = [gap.box for gap in along if (gap.box.center[not upright] < (low + high) / 2) == is_low]
            stops = sorted({*box[upright::2], *(round(end) for each in own for end in each[upright::2])})
            yield from chain(DIMENSIONS, stops, edge, line, scale, upright=upright) if own else ()
