"""Tells the loads of a list from its headings, totals, spare ways and standby units."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from calculators.substation.reading.quantities import count_of
from calculators.substation.reading.service import remarks, stated_role
from calculators.tables.grid import Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank
from calculators.tables.sheet import Sheet, agree
from calculators.tables.terms import term_in
from specs.errors import NeedsInput, quoted
from specs.files import LoadListOptions
from specs.wording import cited, say

_FEW = 3
"""Among so few loads in round figures, one often equals the rest by chance."""
_ADVICE = {
    "no_load": "Ask for its load, or",
    "part": "Add it to `file_options.keep_rows` if it is, or else",
    "left_out": "Add it to `file_options.keep_rows` to count it, or else",
}


class Rows(NamedTuple):
    loads: list[Row]
    totals: list[Row]
    spares: list[Row]


def is_called_standby(sheet: Sheet, row: Row) -> bool:
    return any(term_in("standby", text) for text in remarks(sheet, row))


def sorted_rows(sheet: Sheet, rows: Sequence[Row], sizes: Sequence[Column], options: LoadListOptions) -> Rows:
    """Every other row is recorded as skipped, or asked about."""
    loads, totals, values = list[Row](), list[Row](), list[float]()
    is_after_total, spares = False, []
    for at, row in enumerate(rows):
        name = sheet.name(row)
        cells = [row[column.at] for column in sizes if not is_blank(row[column.at])]
        stated = sheet.stated(row, sizes[0])[:1]
        role = stated_role(sheet, row)
        is_standby = role in ("spare", "standby") or is_called_standby(sheet, row)
        has_load = any(char in "123456789=#" for cell in cells for char in cell.text)
        is_decided = role in ("fire", "spare") or (role == "standby" and options.standby in (None, "feeder"))
        if (cells and row.number in options.keep_rows) or (has_load and is_decided and not sheet.is_total(row)):
            loads.append(row)
            values += stated
        elif sheet.is_total(row) or sheet.is_bare_total(row, sizes[0], values):
            totals.append(row)
            is_after_total = True
        elif term_in("load_row", name) == "summary" or (term_in("load_row", name) and not cells):
            sheet.skip(row, "text")
            if not term_in("bank", name):
                sheet.note("summary", text=row.text[:80])
        elif is_standby and not has_load:
            spares.append(row)
        elif not cells or (len(row.filled) == 1 and sizes[0].at == 0 and not stated and " " in row.text):
            if sheet.has_figures(row):
                raise _doubt(sheet, row, "no_load")
            sheet.skip(row, "no_load")
        elif cells[0].down:
            sheet.skip(row, "merged")
        elif term_in("part", name) and is_after_total:
            sheet.skip(row, "part")
        elif term_in("part", name) or term_in("load_row", name):
            raise _doubt(sheet, row, "part")
        elif any(term_in("left_out", text) for text in remarks(sheet, row)):
            raise _doubt(sheet, row, "left_out")
        elif _is_group(sheet, rows[at:], sizes[0]):
            sheet.skip(row, "group")
        elif is_standby and options.standby is None:
            raise NeedsInput(
                f"{quoted(name)} in {sheet.where(row)} is a spare or standby load. Do such loads run with the others? "
                'Set `file_options.standby` to "count" if so, "feeder" for a feeder that adds no load, or "skip".',
                "file_options.standby",
                text=say("loads.standby", name=cited(name or row.text), where=sheet.where(row)),
            )
        elif is_standby and options.standby == "skip":
            sheet.skip(row, "standby")
        else:
            if is_standby and options.standby == "count":
                sheet.note("standby")
            loads.append(row)
            values += stated
            is_after_total = False
    if (last := sheet.like_total(loads, sizes[0])) and last.number not in options.keep_rows:
        if sheet.is_alone_unnumbered(last, loads):
            return Rows([row for row in loads if row is not last], [*totals, last], spares)
        if len(loads) > _FEW or sheet.stated(last, sizes[0])[0] % 5:
            raise _doubt(sheet, last, "like_total")
        sheet.note("like_total", text=last.text[:60])
    if loads:
        _ask_about_sums(sheet, loads, totals, sizes[0], options)
    return Rows(loads, totals, spares)


def _ask_about_sums(
    sheet: Sheet, loads: Sequence[Row], totals: Sequence[Row], size: Column, options: LoadListOptions
) -> None:
    """Whatever it is called, a row that restates others would count them twice."""
    # A sum that was answered for still ends its run.
    answered = [row for row in sheet.table.rows if row.number in options.skip_rows and sheet.stated(row, size)]
    rows = sorted([*loads, *answered], key=lambda row: row.number)
    for row in (*sheet.like_subtotals(rows, size), *sheet.like_subtotals(loads, size)):
        if row.number not in (*options.keep_rows, *options.skip_rows):
            raise _doubt(sheet, row, "like_subtotal")
    if totals and loads[0].number < totals[-1].number and (whole := sheet.stated(totals[-1], size)):
        for row in () if _is_heading(sheet, totals[-1], loads, totals, size) else loads:
            is_open = row.number > totals[-1].number and row.number not in options.keep_rows
            if is_open and not sheet.is_numbered(row) and sum(sheet.stated(row, size)[:1]) >= whole[0] / 2:
                raise _doubt(sheet, row, "under_total")


def check_total(
    sheet: Sheet, total: Row, loads: Sequence[Row], totals: Sequence[Row], size: Column, ways: Sequence[Sequence[float]]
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
        raise _doubt(sheet, total, "no_sum")


def _is_heading(sheet: Sheet, total: Row, loads: Sequence[Row], totals: Sequence[Row], size: Column) -> bool:
    """The sum of the rows under it, down to the next total."""
    end = min((row.number for row in totals if row.number > total.number), default=inf)
    below = [sum(sheet.stated(row, size)[:1]) for row in loads if total.number < row.number < end]
    return len(below) > 1 and sheet.adds_up(total, size, below, len(below))


def _is_load(sheet: Sheet, total: Row, loads: Sequence[Row], totals: Sequence[Row], size: Column) -> bool:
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


def _is_group(sheet: Sheet, rows: Sequence[Row], size: Column) -> bool:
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
        raise _doubt(sheet, rows[0], "no_group")
    return bool(parts)


def _doubt(sheet: Sheet, row: Row, kind: str) -> NeedsInput:
    """`kind` is the vocabulary's key for what is odd about the row."""
    doubt, where = say(f"row.{kind}"), sheet.where(row)
    advice = _ADVICE.get(kind, "Add it to `file_options.keep_rows` if it is a load, or")
    question = say("loads.fill_or_skip" if kind == "no_load" else "loads.keep_or_skip", number=row.number)
    return NeedsInput(
        f"{quoted(row.text)} in {where} {doubt}. {advice} add {row.number} to `file_options.skip_rows`.",
        "file_options.skip_rows",
        text=say("loads.doubt", text=cited(row.text), where=where, doubt=doubt, question=question),
    )
