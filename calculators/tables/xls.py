"""Reads the sheets of an old Excel workbook."""

import io
from typing import Any

from calculators.tables.grid import Cell, Grid, check_size, merged, number_cell, text_cell


def xls_grids(content: bytes) -> list[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    grids, size = [], 0
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        size += sum(map(sheet.row_len, range(sheet.nrows)))
        check_size(cells=size // 2)
        cells = {
            (row + 1, column + 1): own
            for row in range(sheet.nrows)
            for column, cell in enumerate(sheet.row(row))
            if (own := _cell(book, cell)).text
        }
        spans = [(top + 1, left + 1, bottom, right) for top, bottom, left, right in sheet.merged_cells]
        hidden = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
        rows = merged(cells, spans, hidden)
        grids.append(Grid("sheet", text_cell(sheet.name).text, rows, "hidden_sheet" if sheet.visibility else ""))
    return grids


def _cell(book: Any, cell: Any) -> Cell:
    import xlrd

    style = book.xf_list[cell.xf_index]
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        own = number_cell(cell.value, book.format_map[style.format_key].format_str or "")
    elif cell.ctype == xlrd.XL_CELL_DATE:
        own = Cell(f"{cell.value:g}", fault="date")
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        own = Cell(xlrd.error_text_from_code[cell.value], fault="formula_error")
    else:
        own = text_cell(str(bool(cell.value)) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
    return own._replace(is_struck=bool(book.font_list[style.font_index].struck_out))
