"""A table as it stands in a file, whatever the format, and the limits on its size."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isfinite
from typing import Literal, NamedTuple, TypeAlias

from specs.errors import TooLarge
from specs.wording import say

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 200_000
MAX_PAGES = 100
LONGEST_CELL = 500

Place: TypeAlias = tuple[int, int]
"""Row and column, from 1."""
Span: TypeAlias = tuple[int, int, int, int]
"""The first place of merged cells, and the last."""

_LITERAL = re.compile(r'"([^"]*)"|\\(.)')


class Cell(NamedTuple):
    """A merged cell stands in every place that it covers: `across` and `down` mark the copies.

    `number` is set where the file stores one, and `fault` is the vocabulary's key for why the cell cannot serve as one.
    """

    text: str = ""
    number: float | None = None
    fault: str = ""
    across: bool = False
    down: bool = False
    is_struck: bool = False


@dataclass(frozen=True)
class Row:
    """`moved_by` is what was added to the number of a row that comes from a panel's right side, or from under it."""

    number: int
    cells: Sequence[Cell]
    page: int | None = None
    hidden: bool = False
    moved_by: int = 0

    def __getitem__(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else Cell()

    @cached_property
    def filled(self) -> dict[int, Cell]:
        return {at: cell for at, cell in enumerate(self.cells) if cell.text and not cell.across}

    @property
    def is_struck(self) -> bool:
        """Any cell of it is struck through, in whole or in part."""
        return any(cell.is_struck for cell in self.filled.values())

    @cached_property
    def text(self) -> str:
        return " ".join(word for cell in self.filled.values() for word in cell.text.split())


@dataclass(frozen=True)
class Grid:
    """`unread` is the vocabulary's key for why the grid is left out unless it is asked for.

    `caption` is the line of text before the table. The rows of a `turned` grid are columns in the file.
    """

    kind: Literal["text", "sheet", "table", "page"]
    name: str
    rows: Sequence[Row]
    unread: str = ""
    caption: str = ""
    turned: bool = False


def text_cell(text: str) -> Cell:
    """Without what cannot be seen, but with line breaks: two lines of digits are not one number."""
    if text.isprintable():
        return Cell(" ".join(text.split())[:LONGEST_CELL])
    lines = ("".join(filter(str.isprintable, " ".join(line.split()))) for line in text.splitlines())
    return Cell("\n".join(filter(None, lines)).strip()[:LONGEST_CELL])


def number_cell(value: float, number_format: str) -> Cell:
    """A spreadsheet's format may hold the unit.

    >>> number_cell(7.5, '0.0" kW"').text, number_cell(0.8, "0%").text
    ('7.5 kW', '80 %')
    """
    shown = number_format.split(";")[0]
    unit = "".join(map("".join, _LITERAL.findall(shown))).strip(" ()-")
    if "%" in shown and "%" not in unit:
        value, unit = value * 100, "%"
    return Cell(f"{value:.12g} {unit}".strip(), float(value)) if isfinite(value) else Cell(str(value))


def merged(cells: Mapping[Place, Cell], spans: Iterable[Span], hidden: Container[int]) -> list[Row]:
    """The rows of a spreadsheet's sheet that hold anything."""
    filled = dict(cells)
    for top, left, bottom, right in spans:
        if first := cells.get((top, left)):
            check_size(cells=len(filled) + (bottom - top + 1) * (right - left + 1))
            for row, column in product(range(top, bottom + 1), range(left, right + 1)):
                filled[row, column] = first._replace(across=column > left, down=row > top)
    widths = dict(sorted(filled))
    check_size(rows=len(widths), columns=max(widths.values(), default=0), cells=sum(widths.values()))
    return [
        Row(row, [filled.get((row, at + 1), Cell()) for at in range(width)], hidden=row in hidden)
        for row, width in widths.items()
    ]


def check_size(rows: int = 0, columns: int = 0, cells: int = 0, pages: int = 0) -> None:
    limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS, "pages": MAX_PAGES}
    for amount, (what, limit) in zip((rows, columns, cells, pages), limits.items(), strict=True):
        if amount > limit:
            raise TooLarge(say("table.too_large", most=limit, what=say(f"table.{what}")), "file")
