"""Lays a building's views out on A3 sheets at a standard scale. A long building is shown in parts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from shapely import Polygon

from calculators.building.sheets.exterior import block_layout, facade
from calculators.building.sheets.floor_plan import floor_plan
from calculators.building.sheets.grid import FIRST_CHAIN_MM, MARGIN_MM, Grid, bounds
from calculators.building.sheets.room_table import beside_from_mm, fits_beside, with_room_table
from calculators.drafting.frame import frame_of, framed, title_block_of
from calculators.drafting.model import A3, NOTES, Box, Drawing, Shape, Sheet, Text, View
from calculators.drafting.pages import Pages
from calculators.drafting.strokes import shifted
from specs.building import BuildingDetail
from specs.plan import RoomKind
from specs.vocabulary import Words

_SCALES = (50, 75, 100, 200)
_SPACE = frame_of(A3).grown(-3)._replace(bottom=title_block_of(A3).top + 2)
_CAPTION_MM = 9
_FAR_MARGIN_MM = FIRST_CHAIN_MM + 5
_CUT_MARGIN_MM = 5


@dataclass(frozen=True)
class _Figure:
    """Shapes at their place in model space, between two heights."""

    title: str
    shapes: Sequence[Shape]
    bottom: float
    top: float


class _Album:
    def __init__(self, detail: BuildingDetail) -> None:
        self._detail, self._words = detail, Words("building", detail.request.lang)
        outline = bounds([corner for block in detail.plan.modules or () for corner in block.polygon_mm])
        margins = MARGIN_MM + _FAR_MARGIN_MM
        grids = [Grid.of(detail.plan, scale) for scale in _SCALES]
        fits = (
            grid
            for grid in grids
            if outline.width / grid.scale + margins <= _SPACE.width
            and outline.height / grid.scale + margins + grid.setback_mm + _CAPTION_MM <= _SPACE.height
        )
        self._grid = next(fits, grids[-1])
        xs, scale = self._grid.xs, self._grid.scale
        porches = outline.width - (xs[-1] - xs[0])
        bays = int(((_SPACE.width - margins) * scale - porches) // (xs[1] - xs[0]))
        count = 1 if outline.width / scale + margins <= _SPACE.width else ceil((len(xs) - 1) / bays)
        self._parts = list(pairwise(round(part * (len(xs) - 1) / count) for part in range(count + 1)))
        self._next_y = 0.0

    def _figure(self, title: str, shapes: Iterable[Shape], height: float, below_mm: float, above_mm: float) -> _Figure:
        """Figures stand one above another in model space, with the ground storey's plan at the origin."""
        below, above = below_mm * self._grid.scale, above_mm * self._grid.scale
        y = self._next_y and ceil((self._next_y + below) / 1000) * 1000
        self._next_y = y + height + above
        return _Figure(title, [shifted(shape, 0, y) for shape in shapes], y - below, self._next_y)

    def _views(self, figure: _Figure) -> Iterator[tuple[str, View]]:
        grid, scale = self._grid, self._grid.scale
        for first, last in self._parts:
            left = grid.outline.left - MARGIN_MM * scale if first == 0 else grid.xs[first] - _CUT_MARGIN_MM * scale
            right = (
                grid.outline.right + _FAR_MARGIN_MM * scale
                if last == len(grid.xs) - 1
                else grid.xs[last] + _CUT_MARGIN_MM * scale
            )
            title = (
                self._words("draw.part", title=figure.title, first=first + 1, last=last + 1)
                if len(self._parts) > 1
                else figure.title
            )
            yield title, View(figure.shapes, Box(left, figure.bottom, right, figure.top), (0, 0), scale)

    def _place(self, sheet: Sheet, title: str, view: View, space: Box) -> None:
        size = view.on_paper
        left, top = space.left + (space.width - size.width) / 2, space.top
        sheet.views.append(replace(view, at=(left, top - _CAPTION_MM - size.height)))
        sheet.shapes.append(Text(NOTES, (left + size.width / 2, top - 6), f"{title} (1:{view.scale})", 3.5, "center"))

    def plans(self) -> Iterator[Sheet]:
        detail, grid = self._detail, self._grid
        for storey in range(1, detail.building.storeys + 1):
            shapes = floor_plan(detail, storey, grid)
            figure = self._figure(
                self._words("draw.plan", n=storey),
                shapes,
                grid.outline.height,
                MARGIN_MM + grid.setback_mm,
                _FAR_MARGIN_MM,
            )
            cuts = [-float("inf"), *(grid.xs[last] for _, last in self._parts[:-1]), float("inf")]
            for (title, view), (left, right) in zip(self._views(figure), pairwise(cuts), strict=True):
                rows = list(self._room_rows(storey, left, right))
                is_beside = fits_beside(_SPACE.left + view.on_paper.width, len(rows))
                space = _SPACE._replace(right=beside_from_mm()) if is_beside else _SPACE
                self._place(sheet := Sheet(title), title, view, space)
                yield from with_room_table(sheet, rows, self._words)

    def _room_rows(self, storey: int, left: float, right: float) -> Iterator[tuple[str, str, str]]:
        words, total = self._words, 0.0
        for room in self._detail.plan.rooms:
            if room.storey == storey and left <= bounds(room.polygon_mm or ()).center[0] < right:
                total += (area_m2 := Polygon(room.polygon_mm).area / 1e6)
                beds = f", {words.count('people', room.occupants or 0)}" if room.kind is RoomKind.BEDROOM else ""
                yield room.key, room.name + beds, f"{area_m2:.2f}".replace(".", words("decimal_mark"))
        yield "", words("draw.total"), f"{total:.2f}".replace(".", words("decimal_mark"))

    def exterior(self) -> list[Sheet]:
        detail, grid, words = self._detail, self._grid, self._words
        height = detail.building.storeys * detail.request.module.height_mm
        figures = [self._figure(words("draw.facade", last=len(grid.xs)), facade(detail, grid), height, 16, 8)]
        for storey in range(1, detail.building.storeys + 1):
            figures.append(
                self._figure(
                    words("draw.blocks", n=storey),
                    block_layout(detail, storey, grid),
                    grid.outline.height,
                    MARGIN_MM + grid.setback_mm,
                    4.5,
                )
            )
        sheets: list[Sheet] = []
        top = 0.0
        for title, view in (pair for figure in figures for pair in self._views(figure)):
            if top - _CAPTION_MM - view.on_paper.height < _SPACE.bottom:
                sheets.append(Sheet(title))
                top = _SPACE.top
            elif title not in sheets[-1].title:
                sheets[-1] = replace(sheets[-1], title=f"{sheets[-1].title}. {title}")
            self._place(sheets[-1], title, view, _SPACE._replace(top=top))
            top -= _CAPTION_MM + view.on_paper.height
        return sheets

    def checks(self) -> list[Sheet]:
        building, request, words = self._detail.building, self._detail.request, self._words
        pages = Pages(words("draw.data"), A3)
        pages.heading(words("draw.data"))
        module = request.module
        values = (
            building.people,
            building.bedrooms,
            building.scheme,
            building.module_count,
            f"{module.length_mm} × {module.width_mm} × {module.height_mm}",
            f"{request.panel_mm} / {request.partition_mm}",
            f"{words.number(building.length_m)} × {words.number(building.width_m)}",
            words.number(building.total_area_m2),
        )
        header, *rows = zip(words("draw.data_rows").split("|"), (words("draw.value"), *map(str, values)), strict=True)
        pages.table((1, 1), header, rows)
        pages.checks(building, words)
        return pages.sheets

    def bound(self, sheets: Sequence[Sheet]) -> Drawing:
        subject = self._words("draw.subject", n=self._detail.building.people)
        return framed(sheets, subject, self._detail.request.title, self._words)


def album(detail: BuildingDetail) -> Drawing:
    book = _Album(detail)
    return book.bound([*book.plans(), *book.exterior(), *book.checks()])


def plans(detail: BuildingDetail) -> Drawing:
    book = _Album(detail)
    return book.bound(list(book.plans()))
