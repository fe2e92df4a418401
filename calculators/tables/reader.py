"""Picks the tables that a reader wants from a file of any format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from calculators.tables.delimited import text_grids
from calculators.tables.docx import docx_grids
from calculators.tables.formats import format_of
from calculators.tables.grid import Cell, Grid, Row
from calculators.tables.headers import Block, Search, Subject, blocks, has_numbers
from calculators.tables.mapping import with_columns, with_header
from calculators.tables.ods import ods_grids
from calculators.tables.panels import as_one_side
from calculators.tables.pdf import pdf_grids
from calculators.tables.sheet import OpenTable, told_place
from calculators.tables.xls import xls_grids
from calculators.tables.xlsx import xlsx_grids
from specs.contract import Lang
from specs.errors import CalcgateError, InvalidInput, NeedsInput, TooLarge
from specs.files import LoadListOptions, PlanOptions, TableOptions
from specs.tool import Upload
from specs.wording import cited, either, joined, say

_READERS = {
    "text": text_grids,
    "xlsx": xlsx_grids,
    "xls": xls_grids,
    "ods": ods_grids,
    "docx": docx_grids,
    "pdf": pdf_grids,
}
_LABELS = ("name", "kind", "index")
_MOST_TURNED_ROWS = 40


class Workbook(NamedTuple):
    """All that a file holds in rows and columns."""

    name: str
    format: str
    grids: Sequence[Grid]


def opened(upload: Upload, subject: Subject) -> Workbook:
    kind = format_of(upload.content)
    if kind not in _READERS:
        raise InvalidInput(say("table.drawing", format=kind.upper(), wanted=say(subject.wanted)), "file")
    try:
        return Workbook(upload.name, kind, _READERS[kind](upload.content))
    except CalcgateError:
        raise
    except Exception as error:  # The parsers fail on damaged files in every way there is.
        raise InvalidInput(
            f"The {kind} file is damaged or protected by a password. Save it again, or export the table as CSV.",
            "file",
            text=say("table.damaged"),
        ) from error


def read_tables(
    book: Workbook, subject: Subject, lang: Lang, options: LoadListOptions | PlanOptions
) -> list[OpenTable]:
    """One table, or the parts of one, which share their record. All the others are said to be skipped.

    Tables are numbered from 1, and a sheet with none takes a number too.
    """
    search = Search(subject)
    tables, above = _tables(book.grids, search, options.sheet)
    if options.header_row is not None or (options.columns and not any(table.columns for table in tables)):
        tables, above = _under_stated_header(tables, options, search), []
    elif not any(table.columns and any(map(has_numbers, table.rows)) for table in tables):
        tables, above = [_turned(table, search) or table for table in tables], []
    chosen = _chosen(tables, subject, options.sheet if options.header_row is None else None)
    if sum(has_numbers(row) for table in chosen for row in table.rows) > subject.most_rows:
        raise TooLarge(say("table.figures", most=subject.most_rows), "file")
    holds = {own.column: str(own.holds) for own in options.columns}
    first, *further = (with_columns(table, holds, subject.stated) for table in chosen)
    sheet = OpenTable(book.name, book.format, first, lang, options)
    sheets = [sheet, *(replace(sheet, table=table) for table in further)]
    by_grid, taken = {id(own.table.grid): own for own in sheets}, set(map(id, chosen))
    for block in above:
        for row in filter(has_numbers, block.rows) if id(block.grid) in by_grid else ():
            by_grid[id(block.grid)].skip(row, "above")
    for table in tables:
        if id(table) not in taken and (table.grid.unread or any(map(has_numbers, table.rows))):
            sheet.skip_table(table, table.grid.unread or ("other_table" if table.columns else "no_header"))
    return sheets


def _under_stated_header(tables: Sequence[Block], options: TableOptions, search: Search) -> list[Block]:
    """The table that `sheet` names, or else the first with figures. Those of other sheets count as unread."""
    with_figures = [table for table in tables if not table.grid.unread and any(map(has_numbers, table.rows))]
    named = tables[options.sheet - 1 : options.sheet] if options.sheet else with_figures
    if not (meant := next((table for table in named if table.columns), next(iter(named), None))):
        return []
    others = [Block(table.grid, rows=table.rows) for table in tables if table.grid is not meant.grid]
    others.insert(tables.index(meant), with_header(meant, options.header_row, search))
    return others


def _turned(table: Block, search: Search) -> Block | None:
    """Under a single-line diagram the titles stand on the left, and each load takes a column."""
    rows = [row for row in table.grid.rows if len(row.filled) > 1]
    if len(rows) > _MOST_TURNED_ROWS:
        return None
    columns = [Row(at + 1, [_turned_cell(row[at]) for row in rows]) for at in range(_width(rows))]
    for block in blocks(replace(table.grid, rows=columns, turned=True), search):
        roles = {column.meaning.role for column in block.columns}
        if "name" in roles and len(roles - {""}) > 2 and sum(map(has_numbers, block.rows)) > 1:
            return block
    return None


def _turned_cell(cell: Cell) -> Cell:
    return cell._replace(across=cell.down, down=cell.across)


def _side_by_side(grid: Grid, search: Search, number: int | None) -> Iterator[tuple[Grid, list[Block]]]:
    """A header that is the same few columns over and over heads several tables."""
    found = blocks(grid, search)
    columns = found[1].columns if len(found) > 1 else ()
    meanings = [column.meaning for column in columns]
    steps = (step for step in range(2, len(columns) // 2 + 1) if meanings == meanings[:step] * (len(columns) // step))
    step = next(steps, 0)
    if search.subject.has_sides and not (step and number):
        panels = [as_one_side(block) if block.columns else None for block in found]
        if any(panels):
            yield grid, [panel or block for panel, block in zip(panels, found, strict=True)]
            return
    if step and any(meaning.role == "name" for meaning in meanings):
        for left, right in pairwise([*(column.at for column in columns[::step]), _width(grid.rows)]):
            part = replace(grid, rows=[replace(row, cells=row.cells[left:right]) for row in grid.rows])
            yield part, blocks(part, search)
    else:
        yield grid, found


def _tables(grids: Sequence[Grid], search: Search, number: int | None) -> tuple[list[Block], list[Block]]:
    tables: list[Block] = []
    above = []
    for grid, (first, *headed) in (part for whole in grids for part in _side_by_side(whole, search, number)):
        # A page's title block may stand between two parts of a table.
        last = next((table for table in reversed(tables[-4:]) if table.columns), None)
        if last and grid.name and grid.kind in ("table", "page") and _width(grid.rows) == _width(last.grid.rows):
            heading = [replace(grid.rows[0], cells=[Cell(grid.caption)])] if search.subject.parts(Block(grid)) else []
            if any(map(has_numbers, first.rows)) and not headed:
                last.rows += _renumbered(heading + first.rows, last)
                continue
            if grid.kind == "page" and headed and headed[0].titles == last.titles:
                last.rows += heading + first.rows + headed.pop(0).rows
                tables += headed
                continue
        above.append(first)
        tables += headed or [first]
    return tables, above


def _width(rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _renumbered(rows: Sequence[Row], table: Block) -> Iterator[Row]:
    start = [*table.header, *table.rows][-1].number
    return (row if row.page else Row(start + row.number, row.cells) for row in rows)


def _chosen(tables: Sequence[Block], subject: Subject, number: int | None) -> list[Block]:
    headed = {at: table for at, table in enumerate(tables, 1) if table.columns}
    if not headed:
        rows = (row for table in tables for row in table.rows)
        fullest = max(rows, key=lambda row: len(row.filled), default=None)
        seen = say("table.nearest", text=cited(fullest.text, 100)) if fullest else ""
        text = say("table.missing", wanted=say(subject.wanted), seen=seen)
        advice = "If it does, set `file_options.header_row` and `file_options.columns`."
        raise InvalidInput(f"{text} {advice}", "file", text=joined([text, say("table.map_it")], "space"))
    fit = {at: table for at, table in headed.items() if not table.grid.unread and any(map(has_numbers, table.rows))}
    fit = {at: table for at, table in fit.items() if any(map(subject.is_item, filter(has_numbers, table.rows)))} or fit
    if number in headed:
        return [headed[number]]
    if not number and len(fit or headed) == 1:
        return list((fit or headed).values())
    # A summary by parts names no items.
    named = [table for table in fit.values() if any(own.meaning.role in _LABELS for own in table.columns)]
    parts = [subject.parts(table) for table in named]
    if not number and len(parts) > 1 and all(parts) and sum(map(len, parts)) == len(set[object]().union(*parts)):
        return named
    places = {
        at: joined([told_place(table.grid, table.header[0]), cited(table.header[0].text, 40)])
        for at, table in list(headed.items())[:12]
    }
    listed = "; ".join(f"{at} for {where}" for at, where in places.items())
    raise NeedsInput(
        f"Which table is meant? Set `file_options.sheet` to {listed}.",
        "file_options.sheet",
        text=say(
            "table.which", choices=either(say("table.choice", number=at, where=where) for at, where in places.items())
        ),
    )
