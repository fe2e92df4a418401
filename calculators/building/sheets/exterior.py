"""The block layout and the façade."""

from collections.abc import Iterator

from calculators.building.layout.builder import WINDOW_HEIGHT_MM
from calculators.building.sheets.grid import BUBBLE_MM, FIRST_CHAIN_MM, Grid, bounds
from calculators.building.sheets.symbols import AXES, BLOCK_MARKS, BLOCKS, ELEVATION, GROUND, LABELS
from calculators.drafting.model import LETTERING_MM, Box, Line, Shape, Text
from specs.building import BuildingDetail
from specs.plan import OUTSIDE

_FLOOR_MM = 150
_SILL_MM = 800
_DOOR_HEIGHT_MM = 2100
_PANE_MM = 1100


def block_layout(detail: BuildingDetail, storey: int, grid: Grid) -> Iterator[Shape]:
    """Blocks are numbered as in the schedule."""
    height = 2 * grid.scale
    for number, block in enumerate(detail.plan.modules or (), 1):
        if block.storey == storey:
            box = bounds(block.polygon_mm)
            yield Line(BLOCKS, box.corners, closed=True)
            yield Line(BLOCK_MARKS, box.grown(-detail.request.panel_mm).corners, closed=True)
            yield Text(LABELS, (box.center[0], box.center[1] - height / 2), str(number), height, "center")
    yield from grid.shapes()


def facade(detail: BuildingDetail, grid: Grid) -> Iterator[Shape]:
    """Seen from the side of the first lettered axis. Levels are from the ground storey's floor."""
    plan, height, scale, outline = detail.plan, detail.request.module.height_mm, grid.scale, grid.outline
    storey_of, front = {room.key: room.storey for room in plan.rooms}, detail.request.panel_mm
    for storey in range(1, detail.building.storeys + 1):
        porches = [(outline.left, grid.xs[0]), (grid.xs[-1], outline.right)]
        for left, right in (
            *zip(grid.xs, grid.xs[1:], strict=False),
            *(porch for porch in porches if porch[0] < porch[1]),
        ):
            box = Box(left, (storey - 1) * height, right, storey * height)
            yield Line(ELEVATION, box.corners, closed=True)
            yield from (
                Line(BLOCK_MARKS, ((left, y), (right, y))) for y in (box.bottom + _FLOOR_MM, box.top - _FLOOR_MM)
            )
    for window in plan.windows or ():
        if window.center_mm and window.center_mm[1] < front:
            x, half = window.center_mm[0], window.width_mm / 2
            head = (storey_of[window.room] - 1) * height + min(
                _FLOOR_MM + max(_SILL_MM + WINDOW_HEIGHT_MM, _FLOOR_MM + window.height_mm), height - _FLOOR_MM
            )
            yield Line(ELEVATION, (box := Box(x - half, head - window.height_mm, x + half, head)).corners, closed=True)
            if window.width_mm > _PANE_MM:
                yield Line(BLOCK_MARKS, ((x, box.bottom), (x, box.top)))
    for door in plan.doors or ():
        if OUTSIDE in door.between and door.center_mm and door.center_mm[1] < front:
            x, half = door.center_mm[0], door.width_mm / 2
            yield Line(ELEVATION, Box(x - half, _FLOOR_MM, x + half, _FLOOR_MM + _DOOR_HEIGHT_MM).corners, closed=True)
    yield Line(GROUND, ((outline.left - 5 * scale, 0), (outline.right + 5 * scale, 0)))

    floors = [storey * height + _FLOOR_MM for storey in range(detail.building.storeys)]
    for y in (*floors, detail.building.storeys * height):
        x, level = outline.left - 8 * scale, f"{(y - _FLOOR_MM) / 1000:+.3f}".replace("+0.000", "0.000")
        yield Line(LABELS, ((x - 3 * scale, y), (outline.left, y)))
        yield Line(LABELS, ((x - 1.5 * scale, y + 1.5 * scale), (x, y), (x + 1.5 * scale, y + 1.5 * scale)))
        yield Line(LABELS, ((x, y), (x, y + 3 * scale), (x - 15 * scale, y + 3 * scale)))
        yield Text(
            LABELS,
            (x - scale, y + 3.8 * scale),
            level.replace(".", grid.words("decimal_mark")),
            LETTERING_MM * scale,
            "right",
        )
    for number in (1, len(grid.xs)):
        x = grid.xs[number - 1]
        yield Line(AXES, ((x, 0), (x, (BUBBLE_MM - FIRST_CHAIN_MM) * scale)))
        yield from grid.bubble((x, -FIRST_CHAIN_MM * scale), str(number))
