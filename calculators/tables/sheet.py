"""A table that is being read: its numbers, its totals, and the record of what became of each row."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from math import fsum, inf, isclose
from typing import NamedTuple

from pydantic import ValidationError

from calculators.tables.grid import Grid, Row
from calculators.tables.headers import Block, Column, has_numbers
from calculators.tables.numbers import decimal_marks, is_blank, is_number, written
from calculators.tables.terms import term_in, term_of
from specs.contract import Contract, Lang
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.files import Provenance, TableOptions, Trace
from specs.problems import told_problem
from specs.vocabulary import Words
from specs.wording import Wording, cited, figure, in_each_language, say

_WORDY = ("", "name", "index", "other", "remark", "kind", "ignored")
_LONGEST_NAME = 100
_MOST_CELLS, _MOST_TITLES = 8, 40


def place(grid: Grid, row: Row | None = None, lang: Lang = "en") -> str:
    words = Words("tables", lang)
    name = row.page if row and row.page else grid.name
    parts = [words(f"place.{grid.kind}", name=name)] if grid.kind != "text" and name else []
    if row:
        parts.append(words("place.column" if grid.turned else "place.row", n=row.number - row.moved_by))
    return ", ".join(parts)


def told_place(grid: Grid, row: Row) -> Wording:
    return in_each_language(lambda lang: place(grid, row, lang))


def agree(first: float, second: float) -> bool:
    """But for rounding."""
    return isclose(first, second, rel_tol=0.003, abs_tol=0.051)


def _listed(texts: Sequence[str], most: int) -> str:
    return "; ".join(texts[:most]) + "; …" * (len(texts) > most)


class Question(NamedTuple):
    error: InvalidInput
    row: Row | None


@dataclass
class OpenTable:
    """`unchecked` has what the table states and the request cannot hold, and `open` all that stops the reading."""

    file: str
    format: str
    table: Block
    lang: Lang
    options: TableOptions = field(default_factory=TableOptions)
    open: list[Question] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)
    read: list[Trace] = field(default_factory=list)
    skipped: list[Trace] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    unchecked: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.words = Words("tables", self.lang)
        self._used: set[int] = set()
        self._left: dict[str, dict[str, None]] = {}
        self.see(self.table)

    def see(self, table: Block) -> None:
        """Takes a better understanding of the table in place of the one that it has."""
        self.table = table
        self._headings: dict[int, str] = {}
        numeric = [column for column in self.table.columns if column.meaning.role not in _WORDY]
        self._marks = decimal_marks(row[column.at] for row in self.table.rows for column in numeric)
        # A list with no column called "name" still names its rows, in its first column of words.
        wordy = (column for column in self.columns("") if self._is_wordy(column))
        self._names = sorted(self.columns("name"), key=self._name_rank) or list(wordy)[:1]
        self._has_names = any(map(self.name, self.table.rows))

    def _name_rank(self, column: Column) -> tuple[bool, bool, bool]:
        """Words name a row better than a tag like P-101 does."""
        texts = [row[column.at].text for row in self.table.rows if row[column.at].text]
        coded = sum(not any(word.isalpha() and len(word) > 2 for word in text.split()) for text in texts)
        return not column.stated, bool(column.meaning.tags), 2 * coded > len(texts)

    def _is_wordy(self, column: Column) -> bool:
        cells = [row[column.at] for row in self.table.rows if row[column.at].text]
        return 2 * sum(map(is_number, cells)) < len(cells)

    def columns(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.table.columns if column.meaning.role == role]

    def column(self, *roles: str) -> Column | None:
        return next(iter(self.columns(*roles)), None)

    def name(self, row: Row) -> str:
        texts = (row[column.at].text for column in self._names)
        return " ".join(next(filter(None, texts), "").split())[:_LONGEST_NAME]

    def heading_of(self, row: Row) -> str:
        """The nearest above the row, unless a total has closed it."""
        if not self._headings:
            heading = ""
            for own in self.table.rows:
                self._headings[own.number] = heading
                if len(own.filled) == 1 and not has_numbers(own):
                    heading = own.text
                elif self.is_total(own):
                    heading = ""
        return self._headings[row.number]

    def where(self, row: Row, column: Column | None = None) -> Wording:
        """For an error."""
        where = told_place(self.table.grid, row)
        if column is None:
            return where
        return say("table.cell", text=cited(row[column.at].text), where=where, title=cited(column.title))

    def ask(self, error: InvalidInput, row: Row | None = None) -> None:
        """The reading goes on, so that all that is open is asked at once."""
        self.open.append(Question(error, row))

    @contextmanager
    def asking(self, row: Row | None = None) -> Iterator[None]:
        """A refusal ends only this block."""
        try:
            yield
        except TooLarge:
            raise
        except InvalidInput as error:
            self.ask(error, row)

    def doubt(self, row: Row, kind: str) -> None:
        """Asks whether a row counts. `kind` is the vocabulary's key for what is odd about it."""
        doubt, where = say(f"row.{kind}"), self.where(row)
        is_empty = kind in ("no_load", "no_area")
        advice = "Ask for the figure, or" if is_empty else "Add it to `file_options.keep_rows` to count it, or"
        question = say("table.fill_or_skip" if is_empty else "table.keep_or_skip", number=row.number)
        message = f"{quoted(row.text)} in {where} {doubt}. {advice} add {row.number} to `file_options.skip_rows`."
        text = say("table.doubt", text=cited(row.text), where=where, doubt=doubt, question=question)
        self.ask(NeedsInput(message, "file_options.skip_rows", text=text), row)

    def is_kept(self, row: Row) -> bool:
        return row.number in self.options.keep_rows

    def body(self) -> Iterator[Row]:
        """The rows, less those that only number the columns or sign the sheet, and those that are not to count."""
        width = max(*(len(row.cells) for row in self.table.header), self.table.columns[-1].at + 1)
        for row in self.table.rows:
            if row.number in self.options.skip_rows:
                self.skip(row, "asked")
            elif self._numbers_columns(row):
                self.skip(row, "column_numbers")
            elif term_in("footer", row.text):
                self.skip(row, "text")
            elif row.is_struck and has_numbers(row) and not self.is_kept(row):
                self.doubt(row, "struck")
            elif self.table.grid.name == "," and self.format == "text" and any(map(is_number, row.cells[width:])):
                self.ask(InvalidInput(say("table.extra_cells", where=self.where(row)), "file"), row)
            else:
                yield row

    def _numbers_columns(self, row: Row) -> bool:
        texts = [cell.text.strip("()") for cell in row.filled.values()]
        in_turn = texts == [str(at + 1) for at in range(len(texts))]
        return in_turn and len(texts) >= max(len(self.table.columns) - 1, 3 - bool(self.column("name")))

    def has_figures(self, row: Row) -> bool:
        """Whether a row holds numbers besides its own place in the list."""
        labels = {column.at for column in (*self.columns("index", "ignored"), *self._names)}
        return any(is_number(cell) and not cell.down for at, cell in row.filled.items() if at not in labels)

    def number(
        self, row: Row, column: Column | None, units: Mapping[str, float], within: tuple[float, float] = (0, inf)
    ) -> tuple[float, str] | None:
        """A cell's value as written and its unit, the cell's or else the header's. None only for an empty cell.

        `within` is what makes sense, in the units' common measure, and may settle what "1,200" is.
        """
        if column is None or is_blank(cell := row[column.at]):
            return None
        self.use(column)
        number = written(cell)
        unit = (term_of("unit", number.unit) or number.unit) if number else ""
        if number is None or number.value < 0 or (unit and unit not in units):
            fault = say(f"cell.{cell.fault or 'no_number'}")
            raise InvalidInput(say("table.bad_cell", cell=self.where(row, column), fault=fault), "file")
        unit = unit or column.meaning.unit
        if number.grouped is None:
            return number.value, unit
        readings = (number.value, number.grouped)
        sensible = [value for value in readings if within[0] <= value * units.get(unit, 1) <= within[1]]
        mark = self.options.decimal_mark
        marks = {mark} if mark else self._marks
        if len(sensible) == 1:
            return sensible[0], unit
        if marks == {number.mark}:
            return number.value, unit
        # A point among decimal commas is as often a slip as a separator of thousands.
        if mark or marks == {"."}:
            self.note("grouped", text=cell.text, value=number.grouped)
            return number.grouped, unit
        cell_place, fraction, thousands = self.where(row, column), number.value, number.grouped
        text = say(
            "table.which_number", cell=cell_place, fraction=figure(fraction, "g"), thousands=figure(thousands, "g")
        )
        message = f'Is {cell_place} {fraction:g} or {thousands:g}? Set `file_options.decimal_mark` to "," or ".".'
        self.ask(NeedsInput(message, "file_options.decimal_mark", text=text), row)
        return fraction, unit

    def whole(self, row: Row, column: Column | None, *units: str) -> int | None:
        found = self.number(row, column, dict.fromkeys(units, 1), (0, 999))
        if found and not found[0].is_integer():
            raise InvalidInput(say("table.not_whole", cell=self.where(row, column)), "file")
        return int(found[0]) if found else None

    def is_total(self, row: Row) -> bool:
        labels = [cell.text for cell in row.filled.values() if not is_number(cell)][:1]
        return any(term_in("total", text) for text in (self.name(row), *labels))

    def stated(self, row: Row, column: Column) -> list[float]:
        """The readings of a cell that is only compared with, and so may be anything."""
        number = None if row[column.at].across else written(row[column.at])
        return [value for value in (number.value, number.grouped) if value is not None] if number else []

    def adds_up(self, row: Row, column: Column, values: Sequence[float], least: int = 1) -> bool:
        """Whether the cell is the sum of the last few of the values, as a total or a subtotal is."""
        stated = self.stated(row, column)
        sums = list(accumulate(reversed(values)))[least - 1 :] if stated else []
        nearest = ((own, total) for own in stated for total in sums[max(bisect(sums, own) - 1, 0) :][:2])
        return any(agree(*pair) for pair in nearest)

    def check_total(self, row: Row, column: Column, *ways: Sequence[float]) -> bool:
        """Skips a total. False, with a note, if it is no sum of the rows in any of these ways."""
        self.skip(row, "total")
        if (stated := self.stated(row, column)) and not any(self.adds_up(row, column, values) for values in ways):
            self.note("total_differs", where=self._place(row), stated=stated[0], sum=round(fsum(ways[0]), 2))
            return False
        return True

    def is_numbered(self, row: Row) -> bool:
        return any(row[column.at].text for column in self.columns("index"))

    def is_bare_total(self, row: Row, column: Column, values: Sequence[float], least: int = 2) -> bool:
        """A sum with no label: nothing names or numbers the row, though others have names."""
        is_unnamed = not self.name(row) and not self.is_numbered(row)
        return is_unnamed and self._has_names and self.adds_up(row, column, values, least)

    def like_total(self, rows: Sequence[Row], column: Column) -> Row | None:
        """A first or last row that equals all the others may be a total by another name."""
        values = [sum(self.stated(row, column)[:1]) for row in rows]
        ends = (0, -1) if len(rows) > 2 else ()
        return next((rows[at] for at in ends if values[at] and agree(values[at], fsum(values) - values[at])), None)

    def like_subtotals(self, rows: Sequence[Row], column: Column) -> Iterator[Row]:
        """Rows that close, or open, one run of rows after another with its sum. A lone short run may be chance."""
        for way in (rows, rows[::-1]):
            found, run, longest = list[Row](), list[float](), 0
            for row in way:
                value = sum(self.stated(row, column)[:1])
                if len(run) > 1 and isclose(value, fsum(run), abs_tol=0.051):
                    found, run, longest = [*found, row], [], max(longest, len(run))
                else:
                    run.append(value)
            if len(found) > 1 or longest > 2:
                yield from found

    def is_alone_unnumbered(self, row: Row, rows: Sequence[Row]) -> bool:
        return all(self.is_numbered(own) != (own is row) for own in rows)

    def check(self, row: Row, model: type[Contract], fields: Mapping[str, object]) -> None:
        """Validates here, where the row can be named."""
        try:
            model.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            found = f"`{first['loc'][0]}` is {first['input']}" if first["loc"] else "the size is zero"
            problem = told_problem(first) if first["loc"] else say("table.zero_size")
            text = say("table.bad_row", where=self.where(row), problem=problem)
            raise InvalidInput(f"In {self.where(row)}, {found}. {first['msg']}.", "file", text=text) from None

    def follows_name(self, column: Column) -> bool:
        return bool(self._names) and column.at > self._names[0].at

    def use(self, *columns: Column) -> None:
        """Reading a `number` does this by itself."""
        self._used |= {column.at for column in columns}

    def is_used(self, column: Column) -> bool:
        return column.at in self._used or column in self._names

    def leave(self, row: Row, column: Column) -> None:
        """Records a cell that was not used, in a column that is understood."""
        self.use(column)
        self._left.setdefault(column.title, {})[text := " ".join(row[column.at].text.split())[:40]] = None
        self.unchecked.append(f"{column.title[:60]}{self.words('colon')} {text}")

    def note_remarks(self, texts: Sequence[str]) -> None:
        if quoted_texts := list(dict.fromkeys(" ".join(text.split())[:60] for text in texts)):
            self.note("remarks", texts=_listed(quoted_texts, _MOST_CELLS))

    def note_unused(self, rows: Sequence[Row]) -> None:
        """Names the cells that were left, and every filled column that neither was used nor labels the rows."""
        for title, texts in self._left.items():
            self.note("unused_cells", title=title, texts=_listed(list(texts), _MOST_CELLS))
        names = {next((own.at for own in self._names if row[own.at].text), None) for row in rows}
        labels = names | {own.at for own in self.columns("index") if not self.follows_name(own)}
        titles = {column.at: column.title for column in self.table.columns}
        filled = {at for row in rows for at, cell in row.filled.items() if not is_blank(cell)}
        unused = sorted(filled - self._used - labels)
        if named := [titles.get(at) or f"#{at + 1}" for at in unused if at or at in titles]:
            self.note("unused_columns", titles=_listed(named, _MOST_TITLES))

    def _place(self, row: Row) -> str:
        return place(self.table.grid, row, self.lang)

    def take(self, row: Row, what: str) -> None:
        self.read.append(Trace(where=self._place(row), what=what))
        if row.hidden:
            self.note("hidden_rows")

    def skip(self, row: Row, why: str) -> None:
        text = (row.text if has_numbers(row) and why in ("text", "above") else self.name(row) or row.text)[:60]
        self.left_out[row.number] = self.words(f"skip.{why}", text=text)
        self.skipped.append(Trace(where=self._place(row), what=self.left_out[row.number]))

    def skip_table(self, table: Block, why: str) -> None:
        where = place(table.grid, next(iter([*table.header, *filter(has_numbers, table.rows)]), None), self.lang)
        self.skipped.append(Trace(where=where, what=self.words(f"skip.{why}", where=where)))

    def note(self, key: str, /, **slots: object) -> None:
        self.notes[self.words(f"note.{key}", **slots)] = None

    def provenance(self) -> Provenance:
        read, skipped = tuple(self.read), tuple(self.skipped)
        return Provenance(file=self.file, format=self.format, read=read, skipped=skipped, notes=tuple(self.notes))
