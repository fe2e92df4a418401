"""Gives figures their places: in model space, where the plans stand in a column of their own, and on sheets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from calculators.drafting.frame import frame_of, title_block_of
from calculators.drafting.lettering import width_of
from calculators.drafting.model import NOTES, Box, Layer, Paper, Point, Shape, Sheet, Text, View, around
from calculators.drafting.strokes import shifted

CAPTION_MM = 7
_CAPTION_TEXT_MM = 3
_TITLES = Layer("G-VIEW-TITLE")
_GAP_MM = 3
_APART_MM, _ROW_PLANS = 5000, 4
_CUT_MM = 10_000
"""One more part is worth it if the cuts then cross so much less of the building."""
OVERLAP_MM = 12
"""Parts of a figure overlap by this on each side, so that a label or a chain at the cut is whole in one of them."""


@dataclass(frozen=True)
class Figure:
    """Shapes at their place in model space, which is `shift` from where they were drawn."""

    title: str
    shapes: Sequence[Shape]
    window: Box
    scale: int
    shift: Point = (0, 0)

    @property
    def size(self) -> tuple[float, float]:
        """On paper, with its caption."""
        return max(
            self.window.width / self.scale, width_of(self.caption, _CAPTION_TEXT_MM)
        ), self.window.height / self.scale + CAPTION_MM

    @property
    def caption(self) -> str:
        return f"{self.title} (1:{self.scale})"


def cuts(low: float, high: float, most: float, places: Mapping[float, float], overlap: float) -> list[float]:
    """Into parts no longer than `most`. `places` are where a cut may go, each with the length that it would cross.

    The cuts cross as little as they can, so a wing is cut across and not along. Then the parts are of about one length.

    >>> cuts(0, 30, 20, {10: 5, 14: 40, 18: 5}, 0)
    [0, 18, 30]
    """
    best = {low: ((0.0, 0.0), [low])}
    for end in [*sorted(each for each in places if low < each < high), high]:
        ways = [
            ((crossed + _CUT_MM + places.get(end, 0), squares + (end - start) ** 2), [*stops, end])
            for start, ((crossed, squares), stops) in best.items()
            if 2 * overlap < end - start + overlap * ((start > low) + (end < high)) <= most
        ]
        best |= {end: min(ways)} if ways else {}
    if high in best:
        return best[high][1]
    count = ceil((high - low) / (most - 2 * overlap))
    return [low + (high - low) * part / count for part in range(count + 1)]


class Composer:
    def __init__(self, paper: Paper) -> None:
        self.paper, self._plans, self._others = paper, list[Box](), list[Box]()
        self.frame, self.title_block = frame_of(paper).grown(-2), title_block_of(paper).grown(2)
        self.space = self.frame._replace(bottom=self.title_block.top)

    def figure(self, title: str, shapes: Iterable[Shape], window: Box, scale: int, *, is_plan: bool = False) -> Figure:
        """The first plan stays where it was drawn. In model space a figure has its title above it."""
        left, bottom = self._next_corner(window, is_plan)
        x, y = (ceil(each / 1000) * 1000 for each in (left - window.left, bottom - window.bottom))
        moved = Box(window.left + x, window.bottom + y, window.right + x, window.top + y)
        (self._plans if is_plan else self._others).append(moved)
        name = Text(_TITLES, (moved.center[0], moved.top + 2 * scale), title, _CAPTION_TEXT_MM * scale, "center")
        return Figure(title, [*(shifted(shape, x, y) for shape in shapes), name], moved, scale, (x, y))

    def _next_corner(self, window: Box, is_plan: bool) -> Point:
        """The others fill rows to the right of the plans."""
        if not self._plans:
            return window.left, window.bottom
        plans = around(self._plans)
        if is_plan:
            return window.left, plans.top + _APART_MM
        start = plans.right + _APART_MM
        if not self._others:
            return start, plans.bottom
        last = self._others[-1]
        if last.right + window.width < start + _ROW_PLANS * plans.width:
            return last.right + _APART_MM, last.bottom
        return start, around(self._others).top + _APART_MM

    def fits(self, window: Box, scale: int, space: Box | None = None) -> bool:
        space = space or self.space
        return window.width / scale <= space.width and window.height / scale + CAPTION_MM <= space.height

    def parts(
        self, figure: Figure, xs: Mapping[float, float], ys: Mapping[float, float]
    ) -> Iterator[tuple[Box, Figure]]:
        """Each with what it shows of the drawing. A figure that fits a sheet is its own one part."""
        window, scale, overlap = figure.window, figure.scale, OVERLAP_MM * figure.scale
        x, y = figure.shift
        xs, ys = ({at + by: crossed for at, crossed in own.items()} for own, by in ((xs, x), (ys, y)))
        columns = cuts(window.left, window.right, self.space.width * scale, xs, overlap)
        rows = cuts(window.bottom, window.top, (self.space.height - CAPTION_MM) * scale, ys, overlap)
        for bottom, top in pairwise(rows):
            for left, right in pairwise(columns):
                seen = Box(left, bottom, right, top).grown(overlap)
                own = Box(*map(max, seen[:2], window[:2]), *map(min, seen[2:], window[2:]))
                yield Box(left - x, bottom - y, right - x, top - y), replace(figure, window=own)

    def put(self, sheet: Sheet, figure: Figure, space: Box) -> Box:
        """At the top of a space, in the middle of its width. Returns what it covers."""
        width, height = figure.size
        sheet.views.append(
            View(
                figure.shapes,
                figure.window,
                (space.center[0] - figure.window.width / figure.scale / 2, space.top - height),
                figure.scale,
            )
        )
        sheet.shapes.append(Text(NOTES, (space.center[0], space.top - 4.5), figure.caption, _CAPTION_TEXT_MM, "center"))
        return Box(space.center[0] - width / 2, space.top - height, space.center[0] + width / 2, space.top)

    def packed(self, title: str, figures: Sequence[Figure]) -> list[Sheet]:
        """In rows, in their order, and about as many on each sheet."""
        pages = self._paged(figures)
        shares = [
            figures[len(figures) * at // len(pages) : len(figures) * (at + 1) // len(pages)] for at in range(len(pages))
        ]
        even = [page for share in shares for page in self._paged(share)]
        return [self._sheet(title, page) for page in (even if len(even) == len(pages) else pages)]

    @staticmethod
    def _height(row: Sequence[Figure]) -> float:
        return max(each.size[1] for each in row)

    def _paged(self, figures: Sequence[Figure]) -> list[list[list[Figure]]]:
        rows: list[list[Figure]] = [[]]
        for figure in figures:
            if rows[-1] and sum(each.size[0] + _GAP_MM for each in rows[-1]) + figure.size[0] > self.space.width:
                rows.append([])
            rows[-1].append(figure)
        pages: list[list[list[Figure]]] = [[]]
        for row in rows:
            if pages[-1] and sum(map(self._height, (*pages[-1], row))) > self.space.height:
                pages.append([])
            pages[-1].append(row)
        return pages

    def _sheet(self, title: str, rows: Sequence[Sequence[Figure]]) -> Sheet:
        sheet, space = Sheet(title, self.paper), self.space
        above = (space.height - sum(map(self._height, rows))) / (len(rows) + 1)
        top = space.top - above
        for row in rows:
            beside = (space.width - sum(each.size[0] for each in row)) / (len(row) + 1)
            left = space.left + beside
            for figure in row:
                self.put(sheet, figure, Box(left, space.bottom, left + figure.size[0], top))
                left += figure.size[0] + beside
            top -= self._height(row) + above
        return sheet
