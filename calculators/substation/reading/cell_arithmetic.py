"""Cells that hold more than one figure: "2x15", "15+2,2" and "2 duty + 1 standby". Each step gives a new table."""

import re
from collections.abc import Mapping
from dataclasses import replace

from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Block, Column, Meaning
from calculators.tables.numbers import is_blank, written
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import found_in, term_in

PRODUCT = re.compile(r"(?P<count> [1-9] \d{0,2} ) [ ]? [xх×*] [ ]? (?P<each> \d .* )", re.VERBOSE | re.IGNORECASE)
_TWO_COUNTS = re.compile(r"(\d{1,3}) [ ]? / [ ]? (\d{1,3})", re.VERBOSE)
_LEADING = re.compile(r"\d+ (?= (?: [.,] 00? )? [ ]? (?: \( | $ ) )", re.VERBOSE)


def _with_cells(row: Row, cells: Mapping[int, Cell]) -> Row:
    width = max(len(row.cells), max(cells, default=0) + 1)
    return replace(row, cells=[cells.get(at, row[at]) for at in range(width)]) if cells else row


def _width(table: Block) -> int:
    return max(len(row.cells) for row in (*table.header, *table.rows))


def with_sums(sheet: OpenTable) -> Block:
    """A machine's main and auxiliary drives, on one feeder."""

    def summed(cell: Cell) -> Cell:
        parts = [written(Cell(text.strip())) for text in cell.text.split("+")]
        if len(parts) < 2 or not all(own and not own.unit and own.grouped is None for own in parts):
            return cell
        sheet.note("sums", text=cell.text)
        total = sum(own.value for own in parts if own)
        return cell._replace(text=f"{total:.12g}", number=total)

    sizes = [own.at for own in sheet.columns("size")]
    rows = [_with_cells(row, {at: summed(row[at]) for at in sizes if "+" in row[at].text}) for row in sheet.table.rows]
    return replace(sheet.table, rows=rows)


def with_products(sheet: OpenTable) -> Block:
    """In a list with no quantities, "2x15" gets a column for its 2."""
    table, sizes = sheet.table, sheet.columns("size")
    found = {row.number: hit for row in table.rows if sizes and (hit := PRODUCT.fullmatch(row[sizes[0].at].text))}
    if not found or sheet.column("count") or len(sizes) > 1:
        return table
    size, width = sizes[0], _width(table)
    rows = [
        _with_cells(row, {size.at: row[size.at]._replace(text=hit["each"]), width: Cell(hit["count"])})
        if (hit := found.get(row.number))
        else row
        for row in table.rows
    ]
    sheet.note("products", text=next(iter(found.values()))[0])
    each = size._replace(meaning=size.meaning._replace(tags=size.meaning.tags - {"row"} | {"unit"}))
    columns = [*(each if own == size else own for own in table.columns), Column(width, "×", Meaning("count"))]
    return replace(table, columns=columns, rows=rows)


def with_working_units(sheet: OpenTable) -> Block:
    """The two figures go into columns of their own, if the row's quantity is the first or their sum."""
    table, width = sheet.table, _width(sheet.table)
    if len(sheet.columns("count")) > 1 or sheet.column("standby"):
        return table
    count, standby = (
        sheet.column("count") or Column(width, "×", Meaning("count")),
        Column(width + 1, "+", Meaning("standby")),
    )
    rows = [_with_cells(row, _working_units(sheet, row, count, standby)) for row in table.rows]
    if rows == table.rows:
        return table
    working = count._replace(meaning=count.meaning._replace(tags=count.meaning.tags | {"working"}))
    return replace(table, columns=sorted({*table.columns} - {count} | {working, standby}), rows=rows)


def _working_units(sheet: OpenTable, row: Row, count: Column, standby: Column) -> dict[int, Cell]:
    stated = _LEADING.match(row[count.at].text)
    whole = int(stated[0]) if stated and not term_in("working", count.title) else 0
    for column in sheet.columns("count", "remark", ""):
        if split := _split(row[column.at].text, column, whole):
            working, spare = split
            if int(stated[0]) in (working, working + spare) if stated else column == count or is_blank(row[count.at]):
                sheet.note("working_units", text=row[column.at].text[:60])
                return {column.at: Cell(), count.at: Cell(str(working)), standby.at: Cell(str(spare))}
    return {}


def _split(text: str, column: Column, quantity: int) -> tuple[int, int] | None:
    """The working and the standby units that a cell tells of, in a row of so many in all; 0 if that is not known."""
    if term_in("working_and_all", column.title) and (both := _TWO_COUNTS.fullmatch(text)):
        working, whole = sorted(map(int, both.groups()))
        return working, whole - working
    form, words = found_in("working_and_standby", text)
    figures = [int(own) for own in re.findall(r"\d+", words)]
    if form == "pair" or (form == "sum" and sum(figures) == quantity):
        return figures[0], figures[1]
    if form == "of_which" and quantity > figures[0]:
        return quantity - figures[0], figures[0]
    return (1, 1) if form == "one_of_two" and quantity == 2 else None
