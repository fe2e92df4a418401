"""A table as it stands in a file, whatever the format, and the limits on its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from specs.errors import TooLarge
from specs.wording import say

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 200_000
MAX_PAGES = 100
LONGEST_CELL = 500


class Cell(NamedTuple):
    """A merged cell stands in every place that it covers: `across` and `down` mark the copies.

    `number` is set where the file stores one, and `fault` is the vocabulary's key for why the cell cannot serve as one.
    """

    text: str = ""
    number: float | None = None
    fault: str = ""
    across: bool = False
    down: bool = False


@dataclass(frozen=True)
class Row:
    number: int
    cells: Sequence[Cell]
    page: int | None = None
    hidden: bool = False

    def __getitem__(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else Cell()

    @cached_property
    def filled(self) -> dict[int, Cell]:
        return {at: cell for at, cell in enumerate(self.cells) if cell.text and not cell.across}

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


def check_size(rows: int = 0, columns: int = 0, cells: int = 0, pages: int = 0) -> None:
    limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS, "pages": MAX_PAGES}
    for amount, (what, limit) in zip((rows, columns, cells, pages), limits.items(), strict=True):
        if amount > limit:
            raise TooLarge(say("table.too_large", most=limit, what=say(f"table.{what}")), "file")
