"""Turns a load list into the `loads` of a request."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

from calculators.substation.reading.columns import (
    LOAD_LIST,
    SIZE_UNITS,
    base_unit,
    by_content,
    is_product,
    line_columns,
    phase_column,
    size_columns,
)
from calculators.substation.reading.rows import ask_if_load, sorted_rows
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank
from calculators.tables.reader import read_tables
from calculators.tables.sheet import Sheet
from calculators.tables.terms import term_in, term_of
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.files import LoadListOptions
from specs.substation import MAX_FEEDERS, Load
from specs.tool import Upload

_FIELDS = {"A": "current_a", "kW": "power_kw", "kVA": "power_kva"}
_METRES = {"m": 1, "km": 1000, "mm": 0.001, "cm": 0.01, "ft": 0.3048}
_BEFORE_STANDBY = re.compile(r"\s*[/+(]\s*")


def read_load_list(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: LoadListOptions = arguments.get("file_options") or LoadListOptions()
    [sheet] = read_tables(upload, LOAD_LIST, arguments.get("lang", "en"), options.sheet)
    sheet = by_content(sheet)
    sheet.mark, sheet.mark_advice = options.decimal_mark, 'Set `file_options.decimal_mark` to "," or "."'
    body = []
    for row in sheet.body():
        if row.number in options.skip_rows:
            sheet.skip(row, "asked")
        else:
            body.append(row)
    sizes = size_columns(sheet, [row for row in body if not sheet.is_total(row)], options)
    rows, totals = sorted_rows(sheet, body, sizes, options)
    if len(rows) > MAX_FEEDERS:
        raise TooLarge(f"There are {len(rows)} loads; the limit is {MAX_FEEDERS}. Group them by their boards.", "file")
    counts = {row.number: _count(sheet, row) for row in rows}
    is_crowded = sum(counts.values()) > MAX_FEEDERS
    loads, per_row = [], dict[Column, bool]()
    phases = phase_column(sheet)
    for row in rows:
        size, count = next(own for own in sizes if not is_blank(row[own.at])), counts[row.number]
        lines = line_columns(sheet, size)
        figures = [_size(sheet, row, column, options) for column in lines or [size]]
        value, unit = max(figures)
        value = value if unit == "A" else sum(own for own, _ in figures)
        if not value or not count:
            sheet.skip(row, "no_load")
            continue
        if count > 1 and size not in per_row:
            per_row[size] = _is_per_row(sheet, rows, totals, size, options)
            sheet.note("per_row" if per_row[size] else "per_unit", title=size.title)
        if count == 1 and "unit" in size.meaning.tags and not sheet.column("count"):
            sheet.note("no_count", title=size.title)
        if lines:
            sheet.note("lines")
        elif len(sheet.columns("size")) > 1:
            sheet.note("column", title=size.title)
        if unit == "kW" and "shaft" in size.meaning.tags and (eta := _fraction(sheet, row, sheet.column("efficiency"))):
            if eta > 1:
                raise InvalidInput(f"The efficiency in {sheet.where(row)} is above 1. Add the % sign.", "file")
            value /= eta
            sheet.note("efficiency", title=size.title)
        elif column := sheet.column("efficiency"):
            sheet.note("unknown_columns", titles=column.title)
        feeders = 1 if is_crowded else count
        value *= (1 if per_row.get(size) else count) / feeders
        load = {"name": sheet.name(row) or None, "count": feeders, _FIELDS[unit]: float(f"{value:.10g}")}
        load |= _particulars(sheet, row, size, unit, options)
        load["phases"] = _phases(sheet, row, phases)
        if len(lines) > 1:
            load["phases"] = 1 if sum(own > 0 for own, _ in figures) == 1 else 3
        loads.append({name: own for name, own in load.items() if own is not None})
        sheet.check(row, Load, loads[-1])
        amount = f"{feeders} × " * (feeders > 1) + sheet.words.amount(round(value, 3), unit)
        sheet.take(row, f"{sheet.name(row)}{sheet.words('colon')} {amount}".lstrip(": \xa0\u202f"))
    if not loads:
        raise InvalidInput(f"No row under the header ({sheet.where(sheet.table.header[0])}) has a load.", "file")
    if is_crowded:
        sheet.note("one_feeder")
    for total in totals:
        if not sheet.check_total(total, sizes[0], *_sums(sheet, rows, total, sizes[0])):
            ask_if_load(sheet, total, rows, totals, sizes[0])
    sheet.note_unknown_columns(rows)
    return {"loads": loads, "source": sheet.provenance()}


def _count(sheet: Sheet, row: Row) -> int:
    columns = sheet.columns("count")
    if len(counts := {sheet.whole(_working(row, column), column, "pieces") for column in columns} - {None}) > 1:
        titles = " and ".join(quoted(column.title) for column in columns)
        raise InvalidInput(f"{titles} give different quantities in {sheet.where(row)}. Keep one column.", "file")
    return next((count for count in counts if count is not None), 1)


def _working(row: Row, column: Column) -> Row:
    """Under "duty / standby", "2/1" is two units that run."""
    if not term_in("duty", column.title) or not term_in("standby", column.title):
        return row
    return replace(row, cells=[Cell(_BEFORE_STANDBY.split(row[column.at].text)[0])] * (column.at + 1))


def _size(sheet: Sheet, row: Row, column: Column, options: LoadListOptions) -> tuple[float, str]:
    value, unit = sheet.number(row, column, SIZE_UNITS) or (0, "")
    beside = sheet.column("unit")
    if beside and (own := term_of("unit", row[beside.at].text)) in SIZE_UNITS:
        unit = own
    if unit and unit not in SIZE_UNITS:
        raise InvalidInput(f"{sheet.where(row, column)} is in {unit}. Give the loads in A, kW or kVA.", "file")
    if value and not (unit := unit or options.unit or ""):
        raise NeedsInput(
            f'What is the unit of {sheet.where(row, column)}? Set `file_options.unit` to "A", "kW" or "kVA".',
            "file_options.unit",
        )
    return value * SIZE_UNITS.get(unit, 1), base_unit(unit)


def _sums(sheet: Sheet, rows: Sequence[Row], total: Row, size: Column) -> list[list[float]]:
    """The figures above a total (or under one that leads): as they stand, and times their quantities."""
    own = [row for row in rows if row.number < total.number] or rows
    figures = [((sheet.number(row, size, SIZE_UNITS) or (0, ""))[0], _count(sheet, row)) for row in own]
    return [[value for value, _ in figures], [value * count for value, count in figures]]


def _is_per_row(
    sheet: Sheet, rows: Sequence[Row], totals: Sequence[Row], size: Column, options: LoadListOptions
) -> bool:
    """The title decides, then the arithmetic of the other columns, then that of the totals."""
    tags = size.meaning.tags
    if options.per or tags & {"unit", "row"}:
        return options.per == "row" if options.per else "row" in tags
    counts, factors = sheet.columns("count")[:1], _factor_columns(sheet)
    several = [row for row in rows if _count(sheet, row) > 1]
    for other in sheet.columns("size"):
        if other != size and all(sheet.stated(row, other) for row in several):
            applied = factors * ("design" in tags)
            if is_product(sheet, several, size, other, counts + applied):
                return True
            if is_product(sheet, several, other, size, counts):
                return False
            if other.meaning.tags & {"unit", "row"} and is_product(sheet, several, size, other, applied):
                return "row" in other.meaning.tags
    plain, multiplied = (
        any(sheet.adds_up(total, size, _sums(sheet, rows, total, size)[way], len(rows)) for total in totals)
        for way in (0, 1)
    )
    is_of_group = bool(tags & {"design", "installed"})
    if multiplied or plain == is_of_group:
        return plain and not multiplied
    raise NeedsInput(
        f"Is {sheet.where(several[0], size)} for one unit, or for all {_count(sheet, several[0])}? "
        'Set `file_options.per` to "unit" or "row".',
        "file_options.per",
    )


def _factor_columns(sheet: Sheet) -> list[Column]:
    """A demand factor already holds the factor of use."""
    return sheet.columns("demand", "use")[:1] + sheet.columns("coincidence")[:1]


def _further_factor(sheet: Sheet, row: Row, size: Column) -> Column | None:
    """A coincidence factor after a design load that does not hold it: by the arithmetic, or else by its title."""
    share = sheet.column("coincidence")
    if not share or share.at < size.at or not sheet.stated(row, share):
        return None
    installed = [own for own in sheet.columns("size") if "design" not in own.meaning.tags and sheet.stated(row, own)]
    ways = [sheet.columns("demand", "use")[:1] + counts for counts in ([], sheet.columns("count")[:1])]
    is_left_out = any(is_product(sheet, [row], size, own, way) for own in installed for way in ways)
    return share if is_left_out or ("peak" in share.meaning.tags and not installed) else None


def _fraction(sheet: Sheet, row: Row, column: Column | None) -> float | None:
    if column and "/" in column.title + row[column.at].text and column.meaning.role == "cos":
        # "cos φ / tg φ" share a cell in the standard form.
        text, slash, _ = row[column.at].text.partition("/")
        if slash and "tg" in column.title.lower():
            row = replace(row, cells=[Cell(text.strip())] * (column.at + 1))
    if not (found := sheet.number(row, column, {"percent": 0.01}, (0, 10))):
        return None
    return found[0] / 100 if found[1] == "percent" else found[0]


def _cos_phi(sheet: Sheet, row: Row, size: Column, unit: str) -> float | None:
    if (cos := _fraction(sheet, row, sheet.column("cos"))) is not None:
        return cos
    if (tan := _fraction(sheet, row, sheet.column("tan"))) is not None:
        return round(1 / hypot(1, tan), 6)
    for column in sheet.columns("reactive") if unit == "kW" else ():
        is_alike = ("design" in column.meaning.tags) == ("design" in size.meaning.tags) or len(
            sheet.columns("size")
        ) < 2
        active, reactive = sheet.number(row, size, SIZE_UNITS), sheet.number(row, column, {"kvar": 1})
        if is_alike and active and reactive:
            return round(1 / hypot(1, reactive[0] / (active[0] * SIZE_UNITS.get(active[1], 1))), 6)
    return None


def _particulars(sheet: Sheet, row: Row, size: Column, unit: str, options: LoadListOptions) -> dict[str, Any]:
    fields: dict[str, Any] = {"cos_phi": _cos_phi(sheet, row, size, unit)}
    fields["cos_phi"] = options.cos_phi if fields["cos_phi"] is None else fields["cos_phi"]
    if unit == "kW" and fields["cos_phi"] is None:
        raise NeedsInput(
            f"The load in {sheet.where(row)} is in kW and has no cos φ. Ask for it, and set `file_options.cos_phi`.",
            "file_options.cos_phi",
        )
    if "design" in size.meaning.tags:
        if share := _further_factor(sheet, row, size):
            fields["demand_factor"] = _fraction(sheet, row, share)
            sheet.note("further_factor", title=size.title, factor=share.title)
        elif _factor_columns(sheet):
            sheet.note("design", title=size.title)
    else:
        for column in _factor_columns(sheet):
            if (factor := _fraction(sheet, row, column)) is None:
                sheet.note("no_factor")
            else:
                fields["demand_factor"] = round(fields.get("demand_factor", 1) * factor, 9)
        every = sheet.columns("demand", "use", "coincidence", "standby")
        if unused := [column.title for column in every if column not in _factor_columns(sheet)]:
            sheet.note("unknown_columns", titles="; ".join(unused))
    if (lengths := sheet.column("length")) and (length := sheet.number(row, lengths, _METRES, (2, 10_000))):
        if length[1] not in _METRES:
            sheet.note("assumed_unit", title=lengths.title, unit=sheet.words("unit.m"))
        fields["length_m"] = length[0] * _METRES.get(length[1], 1) or None
    return fields


def _phases(sheet: Sheet, row: Row, stated: Column | None) -> int | None:
    volts = 0.0
    if column := sheet.column("voltage"):
        # Of "380/220" the line voltage counts.
        parts = (replace(row, cells=[Cell(text.strip())] * (column.at + 1)) for text in row[column.at].text.split("/"))
        volts = max((value for part in parts for value in sheet.stated(part, column)[:1]), default=0)
        volts *= 1000 if volts < 1 or column.meaning.unit == "kV" or volts in (6, 10) else 1
        if volts and not (220 <= volts <= 240 or 380 <= volts <= 420):
            raise NeedsInput(
                f"{sheet.where(row, column)} is not 230 or 400 V. If another supply feeds the load, "
                f"add {row.number} to `file_options.skip_rows`.",
                "file_options.skip_rows",
            )
    if (column := stated) and not is_blank(row[column.at]):
        if not (phases := term_of("phases", row[column.at].text.removesuffix(".0").removesuffix(",0"))):
            raise InvalidInput(f"{sheet.where(row, column)} is neither one phase nor three.", "file")
        return int(phases)
    if 0 < volts <= 240:
        sheet.note("single_phase")
        return 1
    return None
