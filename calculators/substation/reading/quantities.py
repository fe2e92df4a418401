"""How many units a row of a load list stands for, and whether its load is that of one or of all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isclose, prod

from calculators.substation.reading.columns import SIZE_UNITS, base_unit, factor_columns, is_product
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import folded, found_in, term_in, term_of
from specs.errors import NeedsInput, quoted
from specs.files import LoadListOptions
from specs.wording import cited, say

POWER = re.compile(r"(?<! [\d.,] ) (?P<figure> \d+ (?: [.,] \d+ )? ) [ ]? (?P<unit> [^\W\d_]{1,3} ) \b", re.VERBOSE)
_ROUNDING = 0.003
_BEFORE_STANDBY = re.compile(r"\s*[/+(]\s*")


def count_of(sheet: OpenTable, row: Row) -> int:
    """`settle_counts` has seen to it that several columns either multiply or agree."""
    columns = sheet.columns("count")
    counts = [own for column in columns if (own := sheet.whole(_working(row, column), column, "pieces")) is not None]
    if counts and "with_standby" in columns[0].meaning.tags and counts[0] > standby_count(sheet, row):
        return counts[0] - standby_count(sheet, row)
    return prod(counts) if all("times" in column.meaning.tags for column in columns) else next(iter(counts), 1)


def standby_count(sheet: OpenTable, row: Row) -> int:
    """Beside those that run: in a column of its own, or after the stroke of "2/1". Each set has its own."""
    for column in sheet.columns("count"):
        parts = _BEFORE_STANDBY.split(row[column.at].text.rstrip(")"))
        if _working(row, column) is not row and len(parts) == 2 and parts[1].isdecimal():
            return int(parts[1])
    multiplied = [own for own in sheet.columns("count") if "times" in own.meaning.tags]
    sets = [own for own in multiplied if not term_in("working", own.title)]
    times = prod(sheet.whole(row, own, "pieces") or 1 for own in sets) if len(sets) < len(multiplied) else 1
    return times * (sheet.whole(row, sheet.column("standby"), "pieces") or 0)


def _working(row: Row, column: Column) -> Row:
    """Under "duty / standby", "2/1" is two units that run."""
    if not term_in("duty", column.title) or not term_in("standby", column.title):
        return row
    return replace(row, cells=[Cell(_BEFORE_STANDBY.split(row[column.at].text)[0])] * (column.at + 1))


def sums(
    sheet: OpenTable, rows: Sequence[Row], total: Row, size: Column, implied: Mapping[int, int]
) -> list[list[float]]:
    """The figures above a total (or under one that leads): as they stand, and times their quantities."""
    own = [row for row in rows if row.number < total.number] or rows
    values = [(sheet.number(row, size, SIZE_UNITS) or (0, ""))[0] for row in own]
    counts = [count_of(sheet, row) * implied.get(row.number, 1) for row in own]
    return [values, [value * count for value, count in zip(values, counts, strict=True)]]


def is_per_row(
    sheet: OpenTable, rows: Sequence[Row], totals: Sequence[Row], size: Column, options: LoadListOptions
) -> bool:
    """The title decides, then the arithmetic of the other columns, then that of the totals."""
    tags = size.meaning.tags
    if options.per or tags & {"unit", "row"}:
        return options.per == "row" if options.per else "row" in tags
    multiplied = [own for own in sheet.columns("count") if "times" in own.meaning.tags]
    counts, factors = multiplied or sheet.columns("count")[:1], factor_columns(sheet)
    several = [row for row in rows if count_of(sheet, row) > 1]
    for other in sheet.columns("size"):
        if other != size and all(sheet.stated(row, other) for row in several):
            applied = factors * ("design" in tags)
            if is_product(sheet, several, size, other, counts + applied):
                return True
            if is_product(sheet, several, other, size, counts):
                return False
            if other.meaning.tags & {"unit", "row"} and is_product(sheet, several, size, other, applied):
                return "row" in other.meaning.tags
    is_plain_sum, is_sum_of_products = _total_ways(sheet, rows, totals, size, {})
    is_of_group = bool(tags & {"design", "installed", "line"})
    if is_sum_of_products or is_plain_sum == is_of_group:
        return is_plain_sum and not is_sum_of_products
    question = NeedsInput(
        f"Is {sheet.where(several[0], size)} for one unit, or for all {count_of(sheet, several[0])}? "
        'Set `file_options.per` to "unit" or "row".',
        "file_options.per",
        text=say("loads.per", cell=sheet.where(several[0], size), count=count_of(sheet, several[0])),
    )
    sheet.ask(question, several[0])
    return False


def implied_counts(sheet: OpenTable, rows: Sequence[Row]) -> dict[int, int]:
    """Quantities that stand in a name, or in a column "No." after it, by the number of the row."""
    column = _number_column(sheet, rows)
    found = {}
    for row in rows:
        named = re.search(r"\d+", found_in("quantity", sheet.name(row))[1])
        count = int(named[0]) if named else 1
        if column and (stated := sheet.stated(row, column)) and stated[0] > 1:
            count = int(stated[0])
        if count > 1 and count != count_of(sheet, row):
            found[row.number] = count
    return found


def _number_column(sheet: OpenTable, rows: Sequence[Row]) -> Column | None:
    """Running numbers rise from 1, and the numbers of rooms or circuits are large and differ."""
    for column in sheet.columns("index") if not sheet.column("count") else ():
        values = [value for row in rows for value in sheet.stated(row, column)[:1]]
        if values and term_of("number", column.title) and sheet.follows_name(column):
            is_running = values[0] == 1 and all(one < other for one, other in pairwise(values))
            are_tags = min(values) > 100 and len(set(values)) == len(values)
            if not is_running and not are_tags and all(value.is_integer() for value in values):
                sheet.use(column)
                return column
    return None


def is_of_one(
    sheet: OpenTable, row: Row, size: Column, figure: tuple[float, str], count: int, options: LoadListOptions
) -> bool | None:
    """Whether the load is that of one of the `count` units that the row implies. None if the row does not show it.

    A power in the name decides, then the user and the title, then the other columns.
    """
    for found in POWER.finditer(folded(sheet.name(row))):
        if (unit := term_of("unit", found["unit"])) in SIZE_UNITS and base_unit(unit) == figure[1]:
            named = float(found["figure"].replace(",", ".")) * SIZE_UNITS[unit]
            if isclose(figure[0], named * count, rel_tol=_ROUNDING):
                return False
            if isclose(figure[0], named, rel_tol=_ROUNDING) and term_in("quantity", sheet.name(row)) == "of_power":
                return True
    if count_of(sheet, row) > 1:
        return False
    if options.per or size.meaning.tags & {"unit", "row"}:
        return options.per == "unit" if options.per else "unit" in size.meaning.tags
    own = sum(sheet.stated(row, size)[:1])
    for other in sheet.columns("size"):
        for value in sheet.stated(row, other)[:1] if other.meaning.unit == size.meaning.unit else ():
            if isclose(value, own * count, rel_tol=_ROUNDING) and "design" not in size.meaning.tags:
                return True
            if isclose(own, value * count, rel_tol=_ROUNDING) or ("unit" in other.meaning.tags and own > value):
                return False
    return None


def is_of_one_by_totals(
    sheet: OpenTable, row: Row, rows: Sequence[Row], totals: Sequence[Row], size: Column, implied: Mapping[int, int]
) -> bool:
    """Asks unless a total shows it."""
    plain, multiplied = _total_ways(sheet, rows, totals, size, implied)
    if multiplied or (plain and size.meaning.tags & {"design", "installed"}):
        return multiplied
    question = NeedsInput(
        f"{quoted(row.text)} in {sheet.where(row)} seems to stand for {implied[row.number]} units. Is its load that "
        'of one unit, or of the whole row? Set `file_options.per` to "unit" or "row".',
        "file_options.per",
        text=say("loads.implied", text=cited(row.text), where=sheet.where(row), count=implied[row.number]),
    )
    sheet.ask(question, row)
    return False


def _total_ways(
    sheet: OpenTable, rows: Sequence[Row], totals: Sequence[Row], size: Column, implied: Mapping[int, int]
) -> list[bool]:
    """Whether some total is the sum of the figures as they stand, and whether of them times their quantities."""
    return [
        any(sheet.adds_up(total, size, sums(sheet, rows, total, size, implied)[way], len(rows)) for total in totals)
        for way in (0, 1)
    ]
