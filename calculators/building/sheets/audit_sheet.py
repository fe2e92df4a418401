"""An audited plan with its failing rooms marked, and its checks."""

from collections.abc import Iterator, Sequence
from math import sqrt

import shapely
from shapely import Polygon, affinity

from calculators.building.checker.survey import Space, Survey
from calculators.building.sheets.symbols import DOORS, WALLS
from calculators.drafting.frame import frame_of, framed, title_block_of
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A3, FAILED, NOTES, Arc, Box, Drawing, Fill, Layer, Line, Shape, Sheet, Text, View
from calculators.drafting.pages import Pages
from specs.plan import AuditDetail
from specs.units import Unit

_MARKED = Layer("A-AREA-FAIL", color="#ffd6d6")
_SCALES = (20, 25, 40, 50, 75, 100, 200, 400, 500)
_SPACE = frame_of(A3).grown(-10)._replace(bottom=title_block_of(A3).top + 5)
_GAP_MM = 600
_LEAST_LABEL_MM = 5


def audit_sheets(detail: AuditDetail) -> Drawing:
    survey = Survey(detail.plan)
    words, sheets = survey.words, []
    for storey, spaces in survey.storeys.items():
        is_true = all(space.shape for space in spaces) and (survey.is_placed or not survey.overlaps)
        shapes = [space.shape for space in spaces if space.shape] if is_true else list(_side_by_side(spaces))
        window = Box(*shapely.total_bounds(shapes)).grown(_GAP_MM)
        needed = max(window.width / _SPACE.width, window.height / (_SPACE.height - 8))
        scale = next((scale for scale in _SCALES if scale >= needed), int(needed // 1000 + 1) * 1000)
        title = words("draw.plan" if is_true else "draw.schematic", n=storey)
        at = (_SPACE.center[0] - window.width / scale / 2, _SPACE.center[1] - 4 - window.height / scale / 2)
        sheet = Sheet(
            title, shapes=[Text(NOTES, (_SPACE.center[0], _SPACE.top), f"{title} (1:{scale})", 3.5, "center")]
        )
        view = View(drawn := list[Shape](), window, at, scale)
        for space, shape in zip(spaces, shapes, strict=True):
            fails, ring = space.index in detail.failing_rooms, shape.exterior.coords[:-1]
            drawn += (
                [Fill(_MARKED, [ring]), Line(FAILED, ring, closed=True)] if fails else [Line(WALLS, ring, closed=True)]
            )
            sheet.shapes.extend(_label(space, shape, view, detail, survey))
        for door in detail.plan.doors or ():
            if is_true and door.center_mm and any(survey.by_key.get(end) in spaces for end in door.between):
                drawn.append(Arc(DOORS, (door.center_mm[0], door.center_mm[1]), 0.8 * scale))
        sheet.views.append(view)
        sheets.append(sheet)
    pages = Pages(words("sheet.checks"), A3)
    pages.checks(detail.audit, words)
    return framed([*sheets, *pages.sheets], words("draw.audit"), detail.plan.title, words)


def _side_by_side(spaces: Sequence[Space]) -> Iterator[Polygon]:
    """Rooms whose places are not known, in rows. One that is given by its area alone is a square."""
    row_mm = 1.9 * sqrt(sum(space.area_m2 for space in spaces)) * 1000
    x = y = tallest = 0.0
    for space in spaces:
        side = space.room.length_mm or space.room.width_mm or sqrt(space.area_m2) * 1000
        shape = space.shape or shapely.box(0, 0, side, space.area_m2 * 1e6 / side)
        box = Box(*shape.bounds)
        if x and x + box.width > row_mm:
            x, y, tallest = 0, y - tallest - _GAP_MM, 0
        yield affinity.translate(shape, x - box.left, y - box.top)
        x, tallest = x + box.width + _GAP_MM, max(tallest, box.height)


def _label(space: Space, shape: Polygon, view: View, detail: AuditDetail, survey: Survey) -> Iterator[Shape]:
    words, measured, fails = survey.words, detail.audit.rooms[space.index], space.index in detail.failing_rooms
    box = Box(*shape.bounds)
    if shape.area < 0.99 * box.width * box.height:
        radius = shapely.maximum_inscribed_circle(shape, 10)
        x, y = radius.coords[0]
        box = Box(x, y, x, y).grown(radius.length * 0.9)
    left, bottom = (
        at + (edge - origin) / view.scale for at, edge, origin in zip(view.at, box[:2], view.window[:2], strict=True)
    )
    box = Box(left, bottom, left + box.width / view.scale, bottom + box.height / view.scale)
    lines = [space.room.key, words.amount(measured.area_m2, Unit.M2)]
    if fails:
        each = measured.area_per_person_m2
        lines += [words("draw.each", area=words.amount(each, Unit.M2)), "FAIL"] if each else ["FAIL"]
    lines = lines[: max(1, int(box.height // 4))]
    if box.width >= _LEAST_LABEL_MM:
        for row, text in enumerate(lines):
            top = box.center[1] + 4 * (len(lines) / 2 - row)
            yield from in_box(FAILED if fails else NOTES, Box(box.left, top - 4, box.right, top), text)
