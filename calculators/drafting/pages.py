"""Headings, paragraphs and tables that flow down a sheet and on to the next."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from calculators.drafting.frame import frame_of, title_block_of
from calculators.drafting.lettering import LEADING, paragraph, wrapped
from calculators.drafting.model import FAILED, NOTES, RULES, Box, Layer, Line, Paper, Sheet
from specs import check_words
from specs.checks import Checked, Status
from specs.vocabulary import Words

_BODY_MM = 2.0
_HEADING_MM = 3.5
_PADDING_MM = 1.3
_MARGIN_MM = 4
_KEEP_WITH_HEADING_MM = 38
"""The heading, a table's header and two rows of three lines."""
_NO_NUMBERS = 100
_SHARES = (0.6, 0.7, 0.8, 0.9)


def _columns_of(paper: Paper, *, is_continued: bool = False) -> list[Box]:
    frame, block = frame_of(paper), title_block_of(paper, is_continued=is_continued)
    count = round((block.left - frame.left) / block.width)
    edges = [frame.left + (block.left - frame.left) * at / count for at in range(count)] + [block.left]
    columns = [Box(left, frame.bottom, right, frame.top) for left, right in pairwise(edges)]
    return [each.grown(-_MARGIN_MM) for each in (*columns, Box(block.left, block.top, frame.right, frame.top))]


class Pages:
    """On a wide sheet the text runs in columns, the last above the title block."""

    def __init__(
        self, title: str, paper: Paper, first: Sequence[Box] = (), share: float = 1, columns: Sequence[Box] = ()
    ) -> None:
        """`columns` are those of a sheet with no usual frame, and `first` those of the first sheet, if it has others.

        Only a `share` of each usual column is filled.
        """
        self.sheets: list[Sheet] = []
        self._title, self._paper = title, paper
        self._usual = [each._replace(bottom=each.top - each.height * share) for each in columns or _columns_of(paper)]
        self._columns, self._column = list(first) or self._usual, -1
        self.turn()

    @property
    def _box(self) -> Box:
        return self._columns[self._column]

    def turn(self) -> None:
        """To the next column."""
        self._column += 1
        if self._column == len(self._columns):
            self._columns, self._column = self._usual, 0
        if self._column == 0:
            self.sheets.append(Sheet(self._title, self._paper))
        self._y = self._box.top

    def _needs_turn(self, height: float) -> bool:
        return self._y - height < self._box.bottom and self._y < self._box.top

    def skip(self, height: float) -> Box:
        """Leaves a space free in the column."""
        self._y -= height
        return self._box._replace(bottom=self._y, top=self._y + height)

    def heading(self, text: str) -> None:
        if self._needs_turn(_KEEP_WITH_HEADING_MM):
            self.turn()
        self._y -= _PADDING_MM * 2
        self.text(text, _HEADING_MM)

    def text(self, text: str, height: float = _BODY_MM, layer: Layer = NOTES) -> None:
        for line in wrapped(text, min(column.width for column in (*self._columns, *self._usual)), height):
            if self._needs_turn(height * LEADING):
                self.turn()
            self.sheets[-1].shapes.extend(paragraph(layer, (self._box.left, self._y), [line], height))
            self._y -= height * LEADING
        self._y -= _PADDING_MM

    def table(
        self,
        shares: Sequence[float],
        header: Sequence[str],
        rows: Iterable[Sequence[str]],
        failed: Collection[int] = (),
        *,
        numbers_from: int = _NO_NUMBERS,
        together: bool = False,
    ) -> None:
        """Columns share the width in these proportions. The header is repeated after each break.

        The columns from `numbers_from` on are set to the right. With `together` no break comes between the rows.
        """
        rows = list(rows)
        kept = rows if together else rows[:2]
        if self._needs_turn(sum(self._layout(shares, row)[2] for row in (header, *kept) if row)):
            self.turn()
        for index, row in enumerate(rows):
            if self._needs_turn(self._layout(shares, row)[2]):
                self.turn()
            if header and (index == 0 or self._y == self._box.top):
                self._row(shares, header, NOTES, _NO_NUMBERS)
            self._row(shares, row, FAILED if index in failed else NOTES, numbers_from)
        self._y -= _PADDING_MM * 2

    def _layout(self, shares: Sequence[float], row: Sequence[str]) -> tuple[list[float], list[list[str]], float]:
        edges = [self._box.left + self._box.width * part / sum(shares) for part in (0, *accumulate(shares))]
        cells = [
            wrapped(text, right - left - 2 * _PADDING_MM, _BODY_MM)
            for text, (left, right) in zip(row, pairwise(edges), strict=True)
        ]
        return edges, cells, _BODY_MM * (1 + LEADING * (max(map(len, cells)) - 1)) + 2 * _PADDING_MM + 0.4

    def _row(self, shares: Sequence[float], row: Sequence[str], layer: Layer, numbers_from: int) -> None:
        edges, cells, height = self._layout(shares, row)
        shapes, top = self.sheets[-1].shapes, self._y
        for at, (lines, (left, right)) in enumerate(zip(cells, pairwise(edges), strict=True)):
            shapes.append(Line(RULES, Box(left, top - height, right, top).corners, closed=True))
            x = right - _PADDING_MM if at >= numbers_from else left + _PADDING_MM
            shapes.extend(
                paragraph(layer, (x, top - _PADDING_MM), lines, _BODY_MM, "right" if at >= numbers_from else "left")
            )
        self._y -= height

    def checks(self, result: Checked, words: Words) -> None:
        """A result's checks with their formulas and sources, and then its assumptions."""
        self.heading(words("sheet.checks"))
        rows = [check_words.row(words, check) for check in result.checks]
        failed = {index for index, check in enumerate(result.checks) if check.status is Status.FAIL}
        self.table((50, 70, 40, 20), words("sheet.check_columns").split("|"), rows, failed)
        if result.assumptions:
            self.heading(words("sheet.assumptions"))
        for number, assumption in enumerate(result.assumptions, 1):
            self.text(f"{number}. {assumption}")


def as_one_text(title: str, paper: Paper, write: Callable[[Pages], None]) -> list[Sheet]:
    """Only the first sheet has the whole title block."""
    write(pages := Pages(title, paper, _columns_of(paper), columns=_columns_of(paper, is_continued=True)))
    first, *further = pages.sheets
    return [first, *(replace(sheet, is_continued=True) for sheet in further)]


def evenly(title: str, paper: Paper, write: Callable[[Pages], None]) -> list[Sheet]:
    """What runs over several sheets is spread over them, so that the last holds no mere leftover."""

    def filled(share: float) -> list[Sheet]:
        write(pages := Pages(title, paper, share=share))
        return pages.sheets

    if len(full := filled(1)) == 1:
        return full
    return next((sheets for share in _SHARES if len(sheets := filled(share)) == len(full)), full)
