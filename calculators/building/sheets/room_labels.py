"""A room's number above its underlined area, on the clearest floor near the middle of the room."""

from collections.abc import Iterator, Sequence

from shapely import Polygon

from calculators.building.sheets.grid import Grid
from calculators.building.sheets.symbols import LABELS
from calculators.drafting.lettering import SMALLEST_MM, width_of
from calculators.drafting.model import LETTERING_MM, Box, Line, Shape, Text
from specs.plan import Room

_LEAST_FOR_AREA_MM2 = 150
"""On paper."""
_MOST_COVERED = 0.08


def room_label(room: Room, taken: Sequence[Box], grid: Grid) -> Iterator[Shape]:
    """A small or crowded room has only its number, which can then keep clear of its door and fixtures."""
    shape, scale = Polygon(room.polygon_mm), grid.scale
    box, area = Box(*shape.bounds), f"{shape.area / 1e6:.2f}".replace(".", grid.words("decimal_mark"))
    if len(room.polygon_mm or ()) > 4:  # Keep clear of the bathroom in the corner.
        taken = [*taken, Box(*shape.envelope.difference(shape).bounds)]
    number_mm = LETTERING_MM if width_of(room.key, LETTERING_MM) * scale < box.width - 100 else SMALLEST_MM
    area_mm = 2.0 if width_of(area, 2.0) * scale < box.width - 100 else SMALLEST_MM
    width = max(width_of(room.key, number_mm), width_of(area, area_mm)) * scale
    spot = _clearest(box, width, (number_mm + area_mm + 1.6) * scale, taken)
    is_small = box.width * box.height < _LEAST_FOR_AREA_MM2 * scale**2
    if is_small or (not room.occupants and _covered(spot, taken) > _MOST_COVERED * spot.width * spot.height):
        spot = _clearest(box, width_of(room.key, SMALLEST_MM) * scale, SMALLEST_MM * scale, taken)
        yield Text(LABELS, (spot.center[0], spot.bottom), room.key, SMALLEST_MM * scale, "center")
        return
    x, reach = spot.center[0], width_of(area, area_mm) * scale / 2
    yield Text(LABELS, (x, spot.top - number_mm * scale), room.key, number_mm * scale, "center")
    yield Text(LABELS, (x, spot.bottom + 0.6 * scale), area, area_mm * scale, "center")
    yield Line(LABELS, ((x - reach, spot.bottom), (x + reach, spot.bottom)))


def _covered(spot: Box, taken: Sequence[Box]) -> float:
    return sum(
        max(0, min(spot.right, other.right) - max(spot.left, other.left))
        * max(0, min(spot.top, other.top) - max(spot.bottom, other.bottom))
        for other in taken
    )


def _clearest(room: Box, width: float, height: float, taken: Sequence[Box]) -> Box:
    x, y = room.center
    free_x, free_y = min(1500, max(0, (room.width - width) / 2 - 60)), max(0, (room.height - height) / 2 - 60)

    def spot(shift: tuple[float, float]) -> Box:
        left, bottom = x + shift[0] - width / 2, y + shift[1] - height / 2
        return Box(left, bottom, left + width, bottom + height)

    steps = (0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1)
    shifts = ((across * free_x, up * free_y) for across in (0, -0.5, 0.5, -1, 1) for up in steps)
    return spot(min(shifts, key=lambda shift: _covered(spot(shift), taken) + 20 * (abs(shift[0]) + abs(shift[1]))))
