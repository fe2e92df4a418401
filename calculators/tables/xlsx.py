"""Reads the sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from math import isfinite
from typing import Any

from calculators.tables.formats import unpacked
from calculators.tables.grid import Cell, Grid, Row, check_size, text_cell

_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=[\"']([$\w]+:[$\w]+)")
_CELL = re.compile(rb"<(?:\w+:)?(?:c|si|xf|row)[\s>]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")


def xlsx_grids(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    has_formulas = _surveyed(content)
    with warnings.catch_warnings(action="ignore"):
        values = load_workbook(io.BytesIO(content), data_only=True, keep_links=False).worksheets
        formulas = load_workbook(io.BytesIO(content), keep_links=False).worksheets if has_formulas else values
    grids, cells = [], 0
    for sheet, source in zip(values, formulas, strict=True):
        grids.append(_grid(sheet, source))
        check_size(cells=(cells := cells + sum(len(row.cells) for row in grids[-1].rows)))
    return grids


def _surveyed(content: bytes) -> bool:
    """Whether there are formulas. openpyxl makes an object for each merged cell, so cells are counted before it."""
    from openpyxl.utils import range_boundaries

    cells, has_formulas = 0, False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    check_size(columns=len(names) // 4)
    for name in names:
        part = unpacked(content, name)
        has_formulas |= bool(_FORMULA.search(part))
        for _ in _CELL.finditer(part):
            if (cells := cells + 1) % 1000 == 0:
                check_size(cells=cells // 2)
        for found in _RANGE.finditer(part):
            left, top, right, bottom = range_boundaries(found[1].decode())
            check_size(cells=(cells := cells + (abs(right - left) + 1) * (abs(bottom - top) + 1)) // 2)
    return has_formulas


def _grid(sheet: Any, source: Any) -> Grid:
    # The public iterators would fill in every gap up to the last formatted cell.
    stored = sheet._cells
    cells = {place: own for place, cell in stored.items() if (own := _cell(cell)).text}
    formulas = [place for place, cell in source._cells.items() if cell.data_type == "f"]
    # Libraries that write workbooks save nothing, or zero, for every formula.
    never_run = source.parent.calculation and source.parent.calculation.fullCalcOnLoad
    never_run = never_run and not any(stored[place].value for place in formulas)
    for place in formulas:
        if never_run or (stored[place].value is None and stored[place].data_type not in ("s", "str")):
            cells[place] = Cell("=…", fault="uncomputed")
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            for row, column in merged.cells:
                cells[row, column] = first._replace(across=column > merged.min_col, down=row > merged.min_row)
    widths = dict(sorted(cells))
    check_size(rows=len(widths), columns=max(widths.values(), default=0), cells=sum(widths.values()))
    rows = [
        Row(row, [cells.get((row, at + 1), Cell()) for at in range(width)], hidden=sheet.row_dimensions[row].hidden)
        for row, width in widths.items()
    ]
    return Grid("sheet", text_cell(sheet.title).text, rows, "" if sheet.sheet_state == "visible" else "hidden_sheet")


def _cell(cell: Any) -> Cell:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), fault="date")
    if cell.data_type == "e" and value:
        return Cell(str(value), fault="formula_error")
    if isinstance(value, bool) or not isinstance(value, int | float) or not isfinite(value):
        return text_cell("" if value is None else str(value))
    shown = cell.number_format.split(";")[0]
    # A format such as 0.0" kW" holds the unit.
    unit = "".join(map("".join, re.findall(r'"([^"]*)"|\\(.)', shown))).strip(" ()-")
    if "%" in shown and "%" not in unit:
        value, unit = value * 100, "%"
    return Cell(f"{value:.12g} {unit}".strip(), float(value))
