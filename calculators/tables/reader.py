"""Picks the table that a reader wants from a file of any format."""

from collections.abc import Iterator, Sequence

from calculators.tables.delimited import text_grids
from calculators.tables.docx import docx_grids
from calculators.tables.formats import format_of
from calculators.tables.grid import Grid, Row
from calculators.tables.headers import Block, Subject, blocks, has_numbers
from calculators.tables.pdf import pdf_grids
from calculators.tables.sheet import Sheet, place
from calculators.tables.xlsx import xlsx_grids
from specs.contract import Lang
from specs.errors import CalcgateError, InvalidInput, NeedsInput, quoted
from specs.tool import Upload

_READERS = {"text": text_grids, "xlsx": xlsx_grids, "docx": docx_grids, "pdf": pdf_grids}


def read_table(upload: Upload, subject: Subject, lang: Lang, number: int | None = None) -> Sheet:
    """Tables are numbered from 1, and a sheet with none takes a number too. All the others are said to be skipped."""
    kind = format_of(upload.content)
    if kind not in _READERS:
        raise InvalidInput(f"The file is a drawing or a model ({kind.upper()}), not {subject.wanted}.", "file")
    try:
        grids = _READERS[kind](upload.content)
    except CalcgateError:
        raise
    except Exception as error:  # The parsers fail on damaged files in every way there is.
        raise InvalidInput(
            f"The {kind} file is damaged or protected by a password. Save it again, or export the table as CSV.", "file"
        ) from error
    tables, above = _tables(grids, subject)
    chosen = _chosen(tables, subject, number)
    sheet = Sheet(upload.name, kind, chosen, lang)
    for row in (row for block in above if block.grid is chosen.grid for row in block.rows if has_numbers(row)):
        sheet.skip(row, "above")
    for table in tables:
        if table is not chosen and (table.grid.unread or any(map(has_numbers, table.rows))):
            sheet.skip_table(table, table.grid.unread or ("other_table" if table.columns else "no_header"))
    return sheet


def _tables(grids: Sequence[Grid], subject: Subject) -> tuple[list[Block], list[Block]]:
    tables: list[Block] = []
    above = []
    for grid in grids:
        first, *headed = blocks(grid, subject)
        # A page's title block may stand between two parts of a table.
        last = next((table for table in reversed(tables[-4:]) if table.columns), None)
        if last and grid.name and grid.kind in ("table", "page") and _width(grid.rows) == _width(last.grid.rows):
            if any(map(has_numbers, first.rows)) and not headed:
                last.rows += _renumbered(first.rows, last)
                continue
            if grid.kind == "page" and headed and headed[0].titles == last.titles:
                last.rows += first.rows + headed.pop(0).rows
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


def _chosen(tables: Sequence[Block], subject: Subject, number: int | None) -> Block:
    headed = {at: table for at, table in enumerate(tables, 1) if table.columns}
    if not headed:
        rows = (row for table in tables for row in table.rows)
        fullest = max(rows, key=lambda row: len(row.filled), default=None)
        seen = f" The nearest to a header is {quoted(fullest.text, 100)}." if fullest else ""
        raise InvalidInput(f"The file does not hold {subject.wanted}.{seen}", "file")
    fit = {at: table for at, table in headed.items() if not table.grid.unread and any(map(has_numbers, table.rows))}
    if number in headed:
        return headed[number]
    if not number and len(fit or headed) == 1:
        return next(iter((fit or headed).values()))
    listed = "; ".join(f"{at} for {place(table.grid, table.header[0])}" for at, table in list(headed.items())[:12])
    raise NeedsInput(f"Which table is meant? Set `file_options.sheet` to {listed}.", "file_options.sheet")
