"""Tells the loads of a list from its headings, totals, spare ways and standby units."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from calculators.substation.reading.columns import filled, label_of
from calculators.substation.reading.quantities import count_of
from calculators.substation.reading.service import remarks, stated_role
from calculators.tables.grid import Row
from calculators.tables.headers import Column, has_numbers
from calculators.tables.numbers import is_number
from calculators.tables.sheet import OpenTable, agree
from calculators.tables.terms import term_in
from specs.errors import NeedsInput, quoted
from specs.files import LoadListOptions
from specs.wording import cited, say

_FEW = 3
"""Among so few loads in round figures, one often equals the rest by chance."""


class Rows(NamedTuple):
    loads: list[Row]
    totals: list[Row]
    spares: list[Row]


def is_called_standby(sheet: OpenTable, row: Row) -> bool:
    """By its own words, or by the heading that it stands under."""
    is_under = term_in("standby_heading", sheet.heading_of(row))
    return bool(is_under) or any(term_in("standby", text) for text in remarks(sheet, row))


def sorted_rows(sheet: OpenTable, rows: Sequence[Row], sizes: Sequence[Column], options: LoadListOptions) -> Rows:
    """Every other row is recorded as skipped, or asked about."""
    sorter = _Sorter(sheet, rows, sizes, options)
    for at, row in enumerate(rows):
        sorter.take(at, row)
    loads, totals, spares = sorter.found
    if (last := sheet.like_total(loads, sizes[0])) and not sheet.is_kept(last):
        if sheet.is_alone_unnumbered(last, loads):
            return Rows([row for row in loads if row is not last], [*totals, last], spares)
        if len(loads) > _FEW or sheet.stated(last, sizes[0])[0] % 5:
            sheet.doubt(last, "like_total")
            return sorter.found
        sheet.note("like_total", text=last.text[:60])
    if loads:
        _ask_about_sums(sheet, loads, totals, sizes, options)
    return sorter.found


class _Sorter:
    def __init__(
        self, sheet: OpenTable, rows: Sequence[Row], sizes: Sequence[Column], options: LoadListOptions
    ) -> None:
        self._sheet, self._rows, self._sizes, self._standby = sheet, rows, sizes, options.standby
        self.found, self._values, self._is_after_total = Rows([], [], []), list[float](), False

    def take(self, at: int, row: Row) -> None:
        sheet, cells = self._sheet, [row[column.at] for column in filled(row, self._sizes)]
        role = stated_role(sheet, row)
        is_standby = role in ("spare", "standby") or is_called_standby(sheet, row)
        has_load = any(char in "123456789=#" for cell in cells for char in cell.text)
        is_decided = role in ("fire", "spare") or (role == "standby" and self._standby in (None, "feeder"))
        is_item = not sheet.is_total(row) and not term_in("load_row", sheet.name(row))
        if (cells and sheet.is_kept(row)) or (has_load and is_decided and is_item):
            self._count(row)
        elif sheet.is_total(row) or sheet.is_bare_total(row, self._sizes[0], self._values):
            self.found.totals.append(row)
            self._is_after_total = True
        elif self._is_summary(row, has_cells=bool(cells)):
            sheet.skip(row, "text")
            if not term_in("bank", sheet.name(row)):
                sheet.note("summary", text=row.text[:80])
        elif is_standby and not has_load and not term_in("standby_heading", row.text):
            self.found.spares.append(row)
        elif not cells or self._is_heading(row):
            sheet.doubt(row, "no_load") if sheet.has_figures(row) else sheet.skip(row, "no_load")
        elif cells[0].down:
            sheet.skip(row, "merged")
        else:
            self._take_figure(at, row, is_standby)

    def _take_figure(self, at: int, row: Row, is_standby: bool) -> None:
        sheet, name = self._sheet, self._sheet.name(row)
        if term_in("part", name) and self._is_after_total:
            sheet.skip(row, "part")
        elif term_in("part", name) or term_in("load_row", name):
            sheet.doubt(row, "part")
        elif any(term_in("left_out", text) for text in (*remarks(sheet, row), sheet.heading_of(row))):
            sheet.doubt(row, "left_out")
        elif self._is_result(row):
            sheet.doubt(row, "result")
        elif _is_group(sheet, self._rows[at:], self._sizes[0]):
            sheet.skip(row, "group")
        elif is_standby and self._standby == "skip":
            sheet.skip(row, "standby")
        else:
            if is_standby and self._standby is None:
                sheet.ask(_whether_it_runs(sheet, row), row)
            if is_standby and self._standby == "count":
                sheet.note("standby")
            self._count(row)
            self._is_after_total = False

    def _count(self, row: Row) -> None:
        self.found.loads.append(row)
        self._values += self._sheet.stated(row, self._sizes[0])[:1]

    def _is_summary(self, row: Row, *, has_cells: bool) -> bool:
        """A factor or a margin. Under the total, also a result, wherever its label stands."""
        term = term_in("load_row", self._sheet.name(row))
        return term == "summary" or bool(term and not has_cells) or (self._is_after_total and self._is_result(row))

    def _is_result(self, row: Row) -> bool:
        """By its label, such as "selected transformer"."""
        is_numbered = any(is_number(row[column.at]) for column in self._sheet.columns("index"))
        label = label_of(row)
        return not is_numbered and bool(term_in("result", label) or term_in("load_row", label) == "summary")

    def _is_heading(self, row: Row) -> bool:
        """Words alone in their row, or the titles of a block under the total."""
        is_alone = len(row.filled) == 1 and (" " in row.text or not self._sheet.name(row))
        has_digits = any(char.isdigit() for column in self._sizes for char in row[column.at].text[:1])
        return not has_numbers(row) and not has_digits and (is_alone or self._is_after_total)


def _whether_it_runs(sheet: OpenTable, row: Row) -> NeedsInput:
    name, where = sheet.name(row), sheet.where(row)
    return NeedsInput(
        f"{quoted(name)} in {where} is a spare or standby load. Do such loads run with the others? "
        'Set `file_options.standby` to "count" if so, "feeder" for a feeder that adds no load, or "skip".',
        "file_options.standby",
        text=say("loads.standby", name=cited(name or row.text), where=where),
    )


def _ask_about_sums(
    sheet: OpenTable, loads: Sequence[Row], totals: Sequence[Row], sizes: Sequence[Column], options: LoadListOptions
) -> None:
    """Whatever it is called, a row that restates others would count them twice."""
    size = sizes[0]
    # A sum that was answered for still ends its run.
    answered = [row for row in sheet.table.rows if row.number in options.skip_rows and sheet.stated(row, size)]
    rows = sorted([*loads, *answered], key=lambda row: row.number)
    for row in (*sheet.like_subtotals(rows, size), *sheet.like_subtotals(loads, size)):
        if row.number not in (*options.keep_rows, *options.skip_rows):
            sheet.doubt(row, "like_subtotal")
    if totals and loads[0].number < totals[-1].number and not _is_heading(sheet, totals[-1], loads, totals, size):
        for row in loads:
            is_open = row.number > totals[-1].number and row.number not in options.keep_rows
            own = filled(row, sizes)[0]
            whole = sheet.stated(totals[-1], own) or sheet.stated(totals[-1], size)
            if is_open and whole and not sheet.is_numbered(row) and sum(sheet.stated(row, own)[:1]) >= whole[0] / 2:
                sheet.doubt(row, "under_total")


def check_total(
    sheet: OpenTable,
    total: Row,
    loads: Sequence[Row],
    totals: Sequence[Row],
    size: Column,
    ways: Sequence[Sequence[float]],
) -> None:
    """Skips a total, but asks about a load that is named like one: a "total heat exchanger", a "Shop 2, total"."""
    name = term_in("total_name", sheet.name(total) or total.text)
    if _is_heading(sheet, total, loads, totals, size):
        sheet.skip(total, "total")
        return
    is_sum = sheet.check_total(total, size, *ways)
    # That it equals one row may be chance.
    is_chance = name == "own" and not any(sheet.adds_up(total, size, way, 2) for way in ways)
    if any(sheet.stated(total, size)) and (is_chance or (not is_sum and _is_load(sheet, total, loads, totals, size))):
        sheet.doubt(total, "no_sum")


def _is_heading(sheet: OpenTable, total: Row, loads: Sequence[Row], totals: Sequence[Row], size: Column) -> bool:
    """The sum of the rows under it, down to the next total."""
    end = min((row.number for row in totals if row.number > total.number), default=inf)
    below = [sum(sheet.stated(row, size)[:1]) for row in loads if total.number < row.number < end]
    return len(below) > 1 and sheet.adds_up(total, size, below, len(below))


def _is_load(sheet: OpenTable, total: Row, loads: Sequence[Row], totals: Sequence[Row], size: Column) -> bool:
    """It is numbered, less than a load it would hold, in a later total, or of some part and more than its rows."""
    figures = {row.number: sum(sheet.stated(row, size)[:1]) for row in (*loads, *totals)}
    start = max((row.number for row in totals if row.number < total.number), default=0)
    above = [row for row in loads if start < row.number < total.number]
    run = above if start or above else loads[:1]
    is_counted = any(
        agree(figures[later.number], sum(figures[row.number] for row in (*loads, total) if row.number < later.number))
        for later in totals
        if any(total.number < row.number < later.number for row in loads) and above
    )
    is_less = any(figures[total.number] < figures[row.number] for row in run)
    is_more = figures[total.number] > sum(figures[row.number] * count_of(sheet, row) for row in above)
    is_of_part = term_in("total_name", sheet.name(total) or total.text) != "whole"
    return is_less or is_counted or bool(run and sheet.is_numbered(total)) or (is_more and is_of_part)


def _is_group(sheet: OpenTable, rows: Sequence[Row], size: Column) -> bool:
    """Row 2 over rows 2.1 and 2.2 that add up to it."""
    if not (index := sheet.column("index")) or not (own := rows[0][index.at].text.rstrip(".")):
        return False
    parts = []
    for row in rows[1:]:
        head, _, tail = row[index.at].text.rstrip(".").rpartition(".")
        if not f"{head}.".startswith(f"{own}.") or not tail:
            break
        parts += sheet.stated(row, size)[:1] * (head == own)
    if parts and not any(agree(sum(parts), value) for value in sheet.stated(rows[0], size)):
        sheet.doubt(rows[0], "no_group")
    return bool(parts)
