"""Reads the sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from typing import Any

from calculators.tables.formats import unpacked
from calculators.tables.grid import Cell, Grid, check_size, merged, number_cell, text_cell

_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=[\"']([$\w]+:[$\w]+)")
_CELL = re.compile(rb"<(?:\w+:)?(?:c|si|xf|row)[\s>]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")


def xlsx_grids(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    has_formulas = _surveyed(content)
    with warnings.catch_warnings(action="ignore"):
        values = load_workbook(io.BytesIO(content), data_only=True, keep_links=False, rich_text=True).worksheets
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
    spans = [(span.min_row, span.min_col, span.max_row, span.max_col) for span in sheet.merged_cells.ranges]
    rows = merged(cells, spans, {number for number, row in sheet.row_dimensions.items() if row.hidden})
    return Grid("sheet", text_cell(sheet.title).text, rows, "" if sheet.sheet_state == "visible" else "hidden_sheet")


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return Cell()
    if isinstance(value, date | time | timedelta):
        own = Cell(str(value).removesuffix(" 00:00:00"), fault="date")
    elif cell.data_type == "e" and value:
        own = Cell(str(value), fault="formula_error")
    elif isinstance(value, int | float) and not isinstance(value, bool):
        own = number_cell(value, cell.number_format)
    else:
        own = text_cell(str(value))
    fonts = [cell.font, *(getattr(run, "font", None) for run in (value if isinstance(value, list) else ()))]
    return own._replace(is_struck=any(font and font.strike for font in fonts))
