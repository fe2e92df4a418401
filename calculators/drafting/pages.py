"""Headings, paragraphs and tables that flow down a sheet and on to the next."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise

from calculators.drafting.frame import frame_of, title_block_of
from calculators.drafting.lettering import LEADING, paragraph, wrapped
from calculators.drafting.model import FAILED, NOTES, RULES, Box, Layer, Line, Paper, Sheet
from specs import check_words
from specs.checks import Checked, Status
from specs.vocabulary import Words, capitalized

_BODY_MM = 2.0
_HEADING_MM = 3.5
_PADDING_MM = 1.3
_MARGIN_MM = 4
_KEEP_WITH_HEADING_MM = 25


class Pages:
    """On a wide sheet the text runs in two columns, the second above the title block."""

    def __init__(self, title: str, paper: Paper) -> None:
        self.sheets: list[Sheet] = []
        self._title, self._paper = title, paper
        frame, block = frame_of(paper), title_block_of(paper)
        columns = [
            Box(frame.left, frame.bottom, block.left, frame.top),
            Box(block.left, block.top, frame.right, frame.top),
        ]
        self._columns = [column.grown(-_MARGIN_MM) for column in columns if column.width > 0]
        self._column = -1
        self._turn()

    @property
    def _box(self) -> Box:
        return self._columns[self._column]

    def _turn(self) -> None:
        self._column = (self._column + 1) % len(self._columns)
        if self._column == 0:
            self.sheets.append(Sheet(self._title, self._paper))
        self._y = self._box.top

    def _needs_turn(self, height: float) -> bool:
        return self._y - height < self._box.bottom and self._y < self._box.top

    def heading(self, text: str) -> None:
        if self._needs_turn(_KEEP_WITH_HEADING_MM):
            self._turn()
        self._y -= _PADDING_MM * 2
        self.text(text, _HEADING_MM)

    def text(self, text: str, height: float = _BODY_MM, layer: Layer = NOTES) -> None:
        for line in wrapped(text, min(column.width for column in self._columns), height):
            if self._needs_turn(height * LEADING):
                self._turn()
            self.sheets[-1].shapes.extend(paragraph(layer, (self._box.left, self._y), [line], height))
            self._y -= height * LEADING
        self._y -= _PADDING_MM

    def table(
        self,
        shares: Sequence[float],
        header: Sequence[str],
        rows: Iterable[Sequence[str]],
        failed: Collection[int] = (),
    ) -> None:
        """Columns share the width in these proportions. The header is repeated after each break."""
        self._row(shares, header, NOTES)
        for index, row in enumerate(rows):
            if self._needs_turn(self._layout(shares, row)[2]):
                self._turn()
                self._row(shares, header, NOTES)
            self._row(shares, row, FAILED if index in failed else NOTES)
        self._y -= _PADDING_MM * 2

    def _layout(self, shares: Sequence[float], row: Sequence[str]) -> tuple[list[float], list[list[str]], float]:
        edges = [self._box.left + self._box.width * part / sum(shares) for part in (0, *accumulate(shares))]
        cells = [
            wrapped(text, right - left - 2 * _PADDING_MM, _BODY_MM)
            for text, (left, right) in zip(row, pairwise(edges), strict=True)
        ]
        return edges, cells, _BODY_MM * (1 + LEADING * (max(map(len, cells)) - 1)) + 2 * _PADDING_MM + 0.4

    def _row(self, shares: Sequence[float], row: Sequence[str], layer: Layer) -> None:
        edges, cells, height = self._layout(shares, row)
        shapes, top = self.sheets[-1].shapes, self._y
        for lines, (left, right) in zip(cells, pairwise(edges), strict=True):
            shapes.append(Line(RULES, Box(left, top - height, right, top).corners, closed=True))
            shapes.extend(paragraph(layer, (left + _PADDING_MM, top - _PADDING_MM), lines, _BODY_MM))
        self._y -= height

    def checks(self, result: Checked, words: Words) -> None:
        """A result's checks with their formulas and sources, and then its assumptions."""
        self.heading(words("sheet.checks"))
        rows = [
            (
                capitalized(check_words.named(words, check)),
                check.formula or check.reason or "",
                f"{check.source} ({words(f'evidence.{check.evidence}')})",
                check.status,
            )
            for check in result.checks
        ]
        failed = {index for index, check in enumerate(result.checks) if check.status is Status.FAIL}
        self.table((52, 72, 42, 14), words("sheet.check_columns").split("|"), rows, failed)
        if result.assumptions:
            self.heading(words("sheet.assumptions"))
        for number, assumption in enumerate(result.assumptions, 1):
            self.text(f"{number}. {assumption}")
