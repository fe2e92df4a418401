"""What a load list states about each feeder: its breaker, cable, laying and length."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from calculators.substation import norms
from calculators.substation.cables import candidates
from calculators.substation.reading.cable_marks import LENGTH, Mark, plain, read_mark
from calculators.substation.reading.columns import feeder_columns, holds_ratings
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank, written
from calculators.tables.sheet import Sheet
from calculators.tables.terms import term_in, term_of
from specs.substation import Load

RATING = re.compile(
    r"""
      (?<! [\w.,/–-] ) (?P<amperes> \d{1,4} ) [ ]? a (?! [\w/] ) | (?<! [\d.,] ) (?P<trip> \d{1,4} ) [ ]? at \b
    | (?<! [\w.-] ) [bcd] [ ]? (?P<after_curve> \d{1,3} ) (?: [ ]? a )? (?= $ | [ ,] \s* \d [pп] )
    """,
    re.VERBOSE,
)
_METRES = {"m": 1, "km": 1000, "mm": 0.001, "cm": 0.01, "ft": 0.3048}
_SENSIBLE_M = (2, 10_000)


class Feeders:
    """A value that is unclear, or that the tables lack, is left for the design to choose, and a note says so."""

    def __init__(self, sheet: Sheet, rows: Sequence[Row], sizes: Sequence[Column]) -> None:
        self._sheet = sheet
        taken = {size.at for size in sizes}
        breakers = [own for own in feeder_columns(sheet, "release", "breaker") if own.at not in taken]
        self._breakers = [own for own in breakers if own.meaning.unit == "A" or _mostly(rows, own, _is_rating)]
        # "In" beside "Ib" is the breaker's.
        rated = [own for own in sheet.columns("size") if own.at not in taken and holds_ratings(sheet, own, rows)]
        self._breakers = self._breakers or rated
        # Beside the rating of its release, a breaker's own is that of the frame.
        self._breakers = [own for own in self._breakers if own in feeder_columns(sheet, "release")] or self._breakers
        sections = [own for own in feeder_columns(sheet, "section") if _mostly(rows, own, _is_section)]
        self._sections = [*feeder_columns(sheet, "csa"), *sections]
        self._cables = [*self._sections, *feeder_columns(sheet, "cable")]
        self._runs, self._materials, self._layings = (
            feeder_columns(sheet, what) for what in ("runs", "material", "laying")
        )

    def length(self, row: Row) -> dict[str, float]:
        """From its own column, or else from the cable's mark or an "L=" in a remark."""
        sheet = self._sheet
        found = [(row, column) for column in _filled(row, sheet.columns("length")[:1])]
        for column in _filled(row, [*self._cables, *self._layings, *sheet.columns("remark")]) if not found else ():
            hits = [
                hit for hit in LENGTH.finditer(plain(row[column.at].text)) if hit["named"] or column in self._cables
            ]
            for hit in hits:
                own = replace(row, cells=[Cell(f"{hit['figure']} {hit['unit'] or ''}".strip())] * (column.at + 1))
                found.append((own, column._replace(meaning=column.meaning._replace(unit=""))))
        if len(found) > 1:
            sheet.leave(row, found[0][1])
        if len(found) != 1 or not (length := sheet.number(*found[0], _METRES, _SENSIBLE_M)) or not length[0]:
            return {}
        if length[1] not in _METRES:
            sheet.note("assumed_unit", title=found[0][1].title, unit=sheet.words("unit.m"))
        return {"length_m": round(length[0] * _METRES.get(length[1], 1), 6)}

    def equipment(self, row: Row, load: Load, is_joined: bool) -> dict[str, Any]:
        """Where a row's units are joined into one feeder, the breaker and the cable of one unit do not serve."""
        if is_joined:
            for column in _filled(row, [*self._breakers, *self._cables, *self._materials, *self._layings]):
                self._sheet.leave(row, column)
            return {}
        fields = {
            "breaker_a": self._breaker(row),
            "cable_material": self._term(row, "material", self._materials),
            "laying": self._term(row, "laying", self._layings),
        }
        fields = {name: value for name, value in fields.items() if value}
        fields |= self._cable(row, load.model_copy(update=fields))
        if load.count > 1 and fields.keys() & {"breaker_a", "cable_mm2"}:
            self._sheet.note("feeder_each")
        return fields

    def _breaker(self, row: Row) -> int | None:
        columns = _filled(row, self._breakers)
        ratings = {_rating(row[column.at]) for column in columns} - {None}
        rating = ratings.pop() if len(ratings) == 1 else None
        for column in columns:
            self._sheet.use(column) if rating in norms.BREAKERS_A else self._sheet.leave(row, column)
        return int(rating) if rating and rating in norms.BREAKERS_A else None

    def _term(self, row: Row, group: str, columns: Sequence[Column]) -> str:
        """From a column of its own, or else from what is said of the cable."""
        for column in _filled(row, columns) or _filled(row, self._cables):
            term = term_in(group, re.sub(r"(?<=\d)[xх]", " ", row[column.at].text)) or term_in(group, column.title)
            if term and term != "unclear":
                self._sheet.use(column)
                return term
            if term or column in columns:
                self._sheet.leave(row, column)
        return ""

    def _cable(self, row: Row, load: Load) -> dict[str, Any]:
        sheet = self._sheet
        marks = {column: self._mark(row, column, load.phases) for column in _filled(row, self._cables)}
        read = {mark for mark in marks.values() if mark}
        fields = self._size(row, mark := next(iter(read))) if len(read) == 1 else {}
        if not fields or not any(candidates(load.model_copy(update=fields), norms.REFERENCE_TEMP_C[load.laying])):
            for column in marks:
                if column in self._sections or not _filled(row, self._sections):
                    sheet.leave(row, column)
            return {}
        sheet.use(*(column for column in marks if marks[column]), *self._runs[:1])
        if not load.cable_material:
            sheet.note("copper")
        if mark.has_thin_neutral:
            sheet.note("thin_neutral")
        return fields

    def _mark(self, row: Row, column: Column, phases: int) -> Mark | None:
        number = written(row[column.at])
        if number and not number.unit:
            return Mark(number.value) if column in self._sections else None
        return read_mark(row[column.at].text, phases)

    def _size(self, row: Row, mark: Mark) -> dict[str, Any]:
        stated = [sum(self._sheet.stated(row, column)[:1]) for column in _filled(row, self._runs[:1])]
        runs = stated[0] if stated else mark.runs
        if runs not in range(1, len(norms.SOIL_GROUP_FACTORS) + 1) or mark.runs not in (1, runs):
            return {}
        return {"cable_mm2": mark.mm2, "cable_runs": int(runs), "single_core": mark.single_core}


def _filled(row: Row, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if not is_blank(row[column.at])]


def _mostly(rows: Sequence[Row], column: Column, fits: Callable[[Cell], bool]) -> bool:
    """A column with no unit may as well hold tags or running numbers."""
    cells = [row[column.at] for row in rows if not is_blank(row[column.at])]
    return 2 * sum(map(fits, cells)) >= len(cells)


def _rating(cell: Cell) -> float | None:
    """
    >>> [_rating(Cell(text)) for text in ("100", "ВА57-35 250А", "C16", "NSX250", "250/200 A", "25 kA")]
    [100.0, 250.0, 16.0, None, None, None]
    """
    if (number := written(cell)) and (not number.unit or term_of("unit", number.unit) == "A"):
        return number.value
    found = {float("".join(hit)) for hit in RATING.findall(plain(cell.text))}
    return found.pop() if len(found) == 1 else None


def _is_rating(cell: Cell) -> bool:
    return _rating(cell) in norms.BREAKERS_A


def _is_section(cell: Cell) -> bool:
    number = written(cell)
    return number.value in norms.SECTIONS_MM2 if number else bool(read_mark(cell.text, phases=1))
