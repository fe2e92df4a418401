"""Finds the headers in a grid, and the rows under each."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calculators.tables.grid import Cell, Grid, Row
from calculators.tables.numbers import is_number
from calculators.tables.terms import folded
from specs.errors import TooLarge
from specs.wording import say

MAX_TITLES = 30_000

_DEEPEST = 5
_LONGEST_TITLE = 120


class Meaning(NamedTuple):
    """`role` is "" for a column that is not understood."""

    role: str = ""
    unit: str = ""
    tags: frozenset[str] = frozenset()


class Column(NamedTuple):
    at: int
    title: str
    meaning: Meaning
    stated: str = ""
    """What the user says that it holds."""


@dataclass(frozen=True)
class Subject:
    """What a reader looks for. `meaning` takes a column's titles from the top down.

    `wanted` is the vocabulary's key for what the table is, as a refusal says it.
    `stated` has the meaning of each word of `file_options.columns`.
    `is_item` tells the rows of a list from those of its summary, and `has_sides` that it may be laid out as a panel.
    `parts` tells what a table covers of the whole, such as storeys. Tables that share no part are read together.
    """

    wanted: str
    meaning: Callable[[tuple[str, ...]], Meaning]
    is_header: Callable[[Sequence[Column]], bool]
    most_rows: int
    stated: Mapping[str, Meaning]
    is_item: Callable[[Row], bool] = lambda _: True
    has_sides: bool = False
    parts: Callable[["Block"], set[Hashable]] = lambda _: set()


@dataclass
class Search:
    """Bounds the work on a file that is all words."""

    subject: Subject
    titles: int = 0

    def columns(self, rows: Sequence[Row]) -> list[Column]:
        self.titles += sum(len(row.cells) for row in rows)
        if self.titles > MAX_TITLES:
            raise TooLarge(say("table.too_much_text"), "file")
        return [Column(at, " ".join(" ".join(own).split()), self.subject.meaning(own)) for at, own in _titles(rows)]


@dataclass
class Block:
    """Rows under one header. Those above the first header have no columns."""

    grid: Grid
    header: Sequence[Row] = ()
    columns: Sequence[Column] = ()
    rows: list[Row] = field(default_factory=list)
    above: Sequence[Row] = ()

    @property
    def captions(self) -> list[str]:
        """The nearest first."""
        name = self.grid.name * (self.grid.kind == "sheet")
        return [*(row.text for row in reversed(self.above[-_DEEPEST:])), self.grid.caption, name]

    @property
    def titles(self) -> list[tuple[int, str]]:
        return [(column.at, folded(column.title)) for column in self.columns]


def has_numbers(row: Row) -> bool:
    return any(map(is_number, row.filled.values()))


def blocks(grid: Grid, search: Search) -> list[Block]:
    """A header that is repeated, as on a new page, starts no new block."""
    found = [Block(grid)]
    words: list[Row] = []
    for row in grid.rows:
        if not row.filled:
            continue
        if not has_numbers(row):
            words.append(row)
            continue
        start, end, columns = _header(words, search, row if len(found) == 1 else None)
        found[-1].rows += words[:start]
        block = Block(grid, words[start:end], columns, above=words[:start])
        if columns and block.titles != found[-1].titles:
            found.append(block)
        found[-1].rows += [*words[end:], row]
        words = []
    start, end, columns = _header(words, search, None) if len(found) == 1 else (0, 0, [])
    found[-1].rows += words[:start]
    found += [Block(grid, words[start:end], columns)] * bool(columns)
    found[-1].rows += words[end:]
    return found


def _header(rows: Sequence[Row], search: Search, first: Row | None) -> tuple[int, int, list[Column]]:
    """The fewest rows that explain the most columns. One known title will do only over the grid's `first` numbers."""
    best: tuple[int, int, list[Column]] = (0, 0, [])
    best_score = (0, 0, 0)
    for start in range(max(len(rows) - 40, 0), len(rows)):
        for end in range(start + 1, min(start + _DEEPEST, len(rows)) + 1):
            own = rows[start:end]
            edge = min(min(row.filled) for row in own)
            if len(own) > 1 and any(_is_caption(row, edge) for row in own):
                break
            columns = search.columns(own)
            known = {column.meaning for column in columns if column.meaning.role}
            is_over_numbers = first and any(is_number(first[own.at]) for own in columns if own.meaning.role)
            is_enough = len(known) > 1 or (is_over_numbers and (len(columns) > 1 or end == len(rows)))
            if is_enough and search.subject.is_header(columns):
                merged = sum(any(cell.down for cell in row.cells) for row in own[1:])
                sizes = sum(column.meaning.role == "size" for column in columns)
                score = (sum(2 + bool(one.unit) + bool(one.tags) for one in known) + merged, sizes, -len(own))
                if score >= best_score:
                    best, best_score = (start, end, columns), score
    return best


def _is_caption(row: Row, edge: int) -> bool:
    (at, cell), *others = row.filled.items()
    return not others and (at == edge or len(cell.text) > 30) and not cell.down


def _titles(rows: Sequence[Row]) -> Iterator[tuple[int, tuple[str, ...]]]:
    width = max(len(row.cells) for row in rows)
    texts = [[_title(row[at]) for at in range(width)] for row in rows]
    # Saved as CSV, a merged title stays in its first column only.
    if not any(cell.across or cell.down for row in rows for cell in row.cells):
        for level, upper in enumerate(texts[:-1]):
            for at in range(1, width):
                is_same_group = not any(row[at].text for row in rows[: level + 1])
                if is_same_group and all(any(lower[own] for lower in texts[level + 1 :]) for own in (at - 1, at)):
                    upper[at] = upper[at - 1]
    for at in range(width):
        parts = tuple(dict.fromkeys(row[at] for row in texts if row[at]))
        if parts and any(row[at].text and not row[at].across for row in rows):
            yield at, parts


def _title(cell: Cell) -> str:
    """A dash in a row of units is none."""
    return cell.text[:_LONGEST_TITLE] if cell.text.strip("-–—−_()[] ") else ""
