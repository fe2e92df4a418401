"""What a load list states about each feeder: its breaker, cable, laying and length."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any

from calculators.substation import norms
from calculators.substation.cable_tables import SECTIONS_MM2
from calculators.substation.cables import MOST_RUNS, Site, candidates
from calculators.substation.reading.cable_marks import LENGTH, Mark, has_unread_words, plain, read_mark, type_mark
from calculators.substation.reading.columns import feeder_columns, filled, holds_ratings
from calculators.substation.releases import DIAL, MODULAR_CURVES
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank, written
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import term_in, term_of
from specs.substation import Load

RATING = re.compile(
    r"""
      (?<! [\w.,/–-] ) (?P<amperes> \d{1,4} ) [ ]? a (?! [\w/] ) | (?<! [\d.,] ) (?P<trip> \d{1,4} ) [ ]? at \b
    | ^ [1-4] [ ]? x [ ]? (?P<after_poles> \d{2,4} ) $
    | (?<! [\w.-] ) (?P<curve> [bcd] ) [ ]? (?P<after_curve> \d{1,3} ) (?: [ ]? a )? (?= $ | [ ,] \s* \d [pп] )
    """,
    re.VERBOSE,
)
_METRES = {"m": 1, "km": 1000, "mm": 0.001, "cm": 0.01, "ft": 0.3048}
_SENSIBLE_M = (2, 10_000)


class Feeders:
    """A value that is unclear, or that the tables lack, is left on the sheet, which keeps the result from PASS."""

    def __init__(self, sheet: OpenTable, rows: Sequence[Row], sizes: Sequence[Column]) -> None:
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
        self._runs, self._materials, self._layings, self._insulations, self._settings = (
            feeder_columns(sheet, what) for what in ("runs", "material", "laying", "insulation", "setting")
        )

    def length(self, row: Row) -> dict[str, float]:
        """From its own column, or else from the cable's mark or an "L=" in a remark."""
        sheet = self._sheet
        found = [(row, column) for column in filled(row, sheet.columns("length")[:1])]
        for column in filled(row, [*self._cables, *self._layings, *sheet.columns("remark")]) if not found else ():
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
            for column in filled(row, [*self._breakers, *self._cables, *self._materials, *self._layings]):
                self._sheet.leave(row, column)
            return {}
        fields = {
            "cable_material": self._term(row, "material", self._materials),
            "insulation": self._term(row, "insulation", self._insulations),
            "laying": self._term(row, "laying", self._layings),
            "cable_mark": next(filter(None, (type_mark(row[column.at].text) for column in self._cables)), ""),
            "grouped": self._whole(row, "grouped", range(1, 21)),
        }
        fields = {name: value for name, value in fields.items() if value}
        fields |= self.breaker(row) | self._cable(row, load.model_copy(update=fields))
        for column in filled(row, feeder_columns(self._sheet, "unverified")):
            self._sheet.leave(row, column)
        if load.count > 1 and fields.keys() & {"breaker_a", "cable_mm2"}:
            self._sheet.note("feeder_each")
        return fields

    def breaker(self, row: Row) -> dict[str, Any]:
        """Its rating, and the settings that its curve or further columns give."""
        columns = filled(row, self._breakers)
        ratings = {_rating(row[column.at]) for column in columns} - {None}
        rating = ratings.pop() if len(ratings) == 1 else None
        for column in columns:
            self._sheet.use(column) if rating in norms.STATED_BREAKERS_A else self._sheet.leave(row, column)
        rated_a = int(rating) if rating and rating in norms.STATED_BREAKERS_A else 0
        kind = term_in("release", " ".join(row[column.at].text for column in columns)) if rated_a else ""
        settings = ({"release": kind} if kind else {}) | self._curve(row, rated_a) | self._dials(row, rated_a)
        fields = {"breaker_a": rated_a, "settings": settings, "breaking_ka": self._breaking_ka(row)}
        return {name: value for name, value in fields.items() if value}

    def _breaking_ka(self, row: Row) -> float | None:
        for column in filled(row, feeder_columns(self._sheet, "breaking")):
            number = written(row[column.at])
            if number and term_of("unit", number.unit) in ("", "kA") and 1 <= number.value <= norms.BREAKING_KA[-1]:
                self._sheet.use(column)
                return number.value
            self._sheet.leave(row, column)
        return None

    def _curve(self, row: Row, rated_a: int) -> dict[str, Any]:
        multiples = {letter.lower(): multiple for multiple, letter in MODULAR_CURVES.items()}
        letters = [hit["curve"] for own in self._breakers for hit in RATING.finditer(plain(row[own.at].text))]
        for column in filled(row, feeder_columns(self._sheet, "curve")):
            letters.append(letter := plain(row[column.at].text))
            self._sheet.use(column) if letter in multiples and rated_a else self._sheet.leave(row, column)
        multiple = next((multiples[letter] for letter in letters if letter in multiples), None)
        if not multiple or not rated_a:
            return {}
        return {"release": "thermal_magnetic", "ii_a": multiple * rated_a}

    def _dials(self, row: Row, rated_a: int) -> dict[str, float]:
        """A setting up to the rating is Ir, and one of twice the rating or more is Ii."""
        found = {}
        for column in filled(row, self._settings):
            amperes = _rating(row[column.at]) or 0
            is_in_amperes = rated_a and (
                column.meaning.unit == "A" or not row[column.at].text.isdecimal() or amperes > 20
            )
            name = "ii_a" if amperes >= 2 * rated_a else "ir_a" if DIAL[0] * rated_a <= amperes <= rated_a else ""
            if is_in_amperes and name and name not in found:
                found[name] = amperes
                self._sheet.use(column)
            else:
                self._sheet.leave(row, column)
        return found

    def _whole(self, row: Row, term: str, allowed: Container[float]) -> Any:
        for column in filled(row, feeder_columns(self._sheet, term)):
            if (value := sum(self._sheet.stated(row, column)[:1])) in allowed:
                self._sheet.use(column)
                return value if value % 1 else int(value)
            self._sheet.leave(row, column)
        return None

    def _term(self, row: Row, group: str, columns: Sequence[Column]) -> str:
        """From a column of its own, or else from what is said of the cable."""
        for column in filled(row, columns) or filled(row, self._cables):
            term = term_in(group, re.sub(r"(?<=\d)[xх]", " ", row[column.at].text)) or term_in(group, column.title)
            if term and term != "unclear":
                self._sheet.use(column)
                return term
            if term or column in columns:
                self._sheet.leave(row, column)
        return ""

    def _cable(self, row: Row, load: Load) -> dict[str, Any]:
        sheet = self._sheet
        marks = {column: self._mark(row, column, load.phases) for column in filled(row, self._cables)}
        read = {mark for mark in marks.values() if mark}
        fields = self._size(row, next(iter(read)), load.phases) if len(read) == 1 else {}
        if not fields or not any(candidates(load.model_copy(update=fields), Site())):
            for column in marks:
                if column in self._sections or not filled(row, self._sections):
                    sheet.leave(row, column)
            return {}
        sheet.use(*(column for column in marks if marks[column]), *self._runs[:1])
        if not load.cable_material:
            sheet.note("copper")
            for column in marks:
                if has_unread_words(row[column.at].text):
                    sheet.leave(row, column)
        return fields

    def _mark(self, row: Row, column: Column, phases: int) -> Mark | None:
        number = written(row[column.at])
        if number and not number.unit:
            return Mark(number.value) if column in self._sections else None
        return read_mark(row[column.at].text, phases)

    def _size(self, row: Row, mark: Mark, phases: int) -> dict[str, Any]:
        stated = [sum(self._sheet.stated(row, column)[:1]) for column in filled(row, self._runs[:1])]
        runs = stated[0] if stated else mark.runs
        if (
            runs not in range(1, MOST_RUNS + 1)
            or mark.runs not in (1, runs)
            or max(mark.further_mm2, default=0) > mark.mm2
        ):
            return {}
        fields = {"cable_mm2": mark.mm2, "cable_runs": int(runs), "single_core": mark.single_core}
        # Past the phases come N and then PE, or a PEN alone.
        others = [*[mark.mm2] * ((mark.cores or 0) - phases - len(mark.further_mm2)), *mark.further_mm2] or [mark.mm2]
        thinner = [section for section in SECTIONS_MM2 if section <= mark.mm2]
        neutral_mm2 = self._whole(row, "neutral", thinner) or others[0]
        cores = self._whole(row, "cores", range(2, 6)) or mark.cores
        fields |= {"neutral_mm2": neutral_mm2} if neutral_mm2 < mark.mm2 else {}
        fields |= {"pe_mm2": others[-1]} if others[-1] != others[0] else {}
        return fields | ({"cable_cores": cores} if cores else {})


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
    hits = RATING.finditer(plain(cell.text))
    found = {float(hit["amperes"] or hit["trip"] or hit["after_poles"] or hit["after_curve"]) for hit in hits}
    return found.pop() if len(found) == 1 else None


def _is_rating(cell: Cell) -> bool:
    return _rating(cell) in norms.STATED_BREAKERS_A


def _is_section(cell: Cell) -> bool:
    number = written(cell)
    return number.value in SECTIONS_MM2 if number else bool(read_mark(cell.text, phases=1))
