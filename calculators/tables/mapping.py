"""Lays a user's word on the header and the columns over a table."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from calculators.tables.grid import Row
from calculators.tables.headers import Block, Column, Meaning, Search, has_numbers
from specs.errors import InvalidInput
from specs.wording import say


def with_header(table: Block, number: int | None, search: Search) -> Block:
    """Under the row of that number. With none, under the last row of words before the figures."""
    rows = list(table.grid.rows) if table.grid.kind in ("text", "sheet") else [*table.header, *table.rows]
    if number is None:
        number = max((row.number for row in takewhile(lambda row: not has_numbers(row), rows) if row.filled), default=0)
    header = [row for row in rows if row.number == number and row.filled] if number else [Row(0, ())]
    if not header:
        raise InvalidInput(say("table.no_row", number=number), "file_options.header_row")
    under = [row for row in rows if row.number > number and row.filled]
    titled = {column.at: column for column in search.columns(header[:1])}
    filled = sorted({*titled, *(at for row in under for at in row.filled)})
    columns = [titled.get(at, Column(at, f"#{at + 1}", Meaning())) for at in filled]
    return Block(table.grid, header[:1], columns, under, [row for row in rows if row.number < number])


def with_columns(table: Block, holds: Mapping[int, str], meanings: Mapping[str, Meaning]) -> Block:
    """`holds` is by the column's number, from 1. A title still gives the unit, where the user gives none."""
    columns = {column.at: column for column in table.columns}
    for number, word in holds.items():
        if not any(row[number - 1].text for row in (*table.header, *table.rows)):
            raise InvalidInput(say("table.no_column", number=number), "file_options.columns")
        column, stated = columns.get(number - 1, Column(number - 1, f"#{number}", Meaning())), meanings[word]
        tags = stated.tags | column.meaning.tags if column.meaning.role == stated.role != "name" else stated.tags
        unit = stated.unit or (column.meaning.unit if column.meaning.role in (stated.role, "") else "")
        columns[column.at] = column._replace(meaning=Meaning(stated.role, unit, tags), stated=word)
    return replace(table, columns=[columns[at] for at in sorted(columns)])
