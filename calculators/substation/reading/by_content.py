"""What the cells of a load list show of its columns, beyond their titles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from calculators.substation.reading.cell_arithmetic import with_products, with_sums, with_working_units
from calculators.substation.reading.columns import SIZE_UNITS, base_unit, factor_columns, feeder_term, is_product
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Block, Column, Meaning, has_numbers
from calculators.tables.numbers import is_blank, is_number, written
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import term_in, term_of
from specs.errors import NeedsInput, quoted
from specs.files import LoadListOptions
from specs.wording import cited, figure, joined, say

SENSIBLE_KVA = (1, 20_000)
"""A list that comes to less or more is likelier in another unit than meant for a substation."""
_KVA_OF_AN_AMPERE = 0.693
_MOST_UNITS = 200


def by_content(sheet: OpenTable) -> None:
    """Gives the sheet the table that its cells make of it."""
    columns = sorted([*sheet.table.columns, *_untitled(sheet.table)])
    sheet.see(_with_columns(sheet, [own if own.stated else _by_cells(sheet, own) for own in columns]))
    sheet.see(_with_columns(sheet, _with_phases(sheet)))
    sheet.see(_with_columns(sheet, _by_arithmetic(sheet)))
    sheet.see(with_sums(sheet))
    sheet.see(with_working_units(sheet))
    sheet.see(with_products(sheet))


def _untitled(table: Block) -> list[Column]:
    """Filled columns with no title, after the first that has one."""
    places = set(range(table.columns[0].at, max(len(row.cells) for row in table.header)))
    filled = {at for row in table.rows if has_numbers(row) for at in row.filled}
    return [Column(at, f"#{at + 1}", Meaning()) for at in places & filled - {own.at for own in table.columns}]


def _with_columns(sheet: OpenTable, columns: Sequence[Column]) -> Block:
    return replace(sheet.table, columns=columns)


def _cells(rows: Sequence[Row], column: Column) -> list[Cell]:
    return [row[column.at] for row in rows if not is_blank(row[column.at])]


def _by_cells(sheet: OpenTable, column: Column) -> Column:
    """A "Load" that holds only words names the rows, and "Units" that hold only numbers count them."""
    cells, own = _cells(sheet.table.rows, column), column.meaning
    kinds = set(map(is_number, cells))
    is_open = own.role in ("", "remark", "count") and kinds == {True} and own.unit in ("", "pieces")
    if 2 * sum(term_of("unit", cell.text) in SIZE_UNITS for cell in cells) > len(cells) and own.role != "phases":
        is_a_letter = {cell.text for cell in cells} <= set("ABCАВС") and own.role != "unit"
        own = own if is_a_letter else Meaning("unit")
    elif own.role == "unit" and True in kinds and not sheet.column("count"):
        own = Meaning("count")
    elif is_open and term_in("standby", column.title) and not term_in("working", column.title):
        own = Meaning("standby") if _are_counts(cells) else own
    elif is_open and term_in("working", column.title) and _are_counts(cells):
        own = Meaning("count", tags=frozenset({"working"}))
    elif own[:2] == ("size", "A") and term_in("overload", column.title) and len(sheet.columns("size")) > 1:
        own = Meaning("breaker", "A") if sheet.column("breaker") else own
    elif own[:2] == ("size", "") and kinds == {False} and column.at < sheet.columns("size")[-1].at:
        own = own if sheet.column("name") else Meaning("name")
    return column._replace(meaning=own)


def _are_counts(cells: Sequence[Cell]) -> bool:
    numbers = [written(cell) for cell in cells]
    return all(own and not own.unit and own.value.is_integer() and 0 <= own.value <= _MOST_UNITS for own in numbers)


def _by_arithmetic(sheet: OpenTable) -> list[Column]:
    """A column of no known title is the quantity, if it turns one column of loads into another."""
    rows = [row for row in sheet.table.rows if not sheet.is_total(row)]
    for column in sheet.columns("") if not sheet.column("count") else ():
        several = [row for row in rows if sum(sheet.stated(row, column)[:1]) > 1]
        for one, whole in permutations(sheet.columns("size"), 2) if _are_counts(_cells(rows, column)) else ():
            is_shown = any(sheet.stated(row, one) and sheet.stated(row, whole) for row in several)
            if is_shown and is_product(sheet, rows, whole, one, [column]):
                sheet.note("by_arithmetic", title=column.title)
                return [own._replace(meaning=Meaning("count")) if own == column else own for own in sheet.table.columns]
    return list(sheet.table.columns)


def _with_phases(sheet: OpenTable) -> list[Column]:
    """Three columns of figures that are titled by the phases are the load on each. One such column alone is not."""
    columns = list(sheet.table.columns)
    for at in range(len(columns) - 2):
        three = columns[at : at + 3]
        are_figures = any(is_number(cell) for own in three for cell in _cells(sheet.table.rows, own))
        is_bare = all(" " not in own.title for own in three)
        is_a_load = len({own.meaning[:2] for own in three}) == 1 and three[0].meaning.role == "size"
        letters = " ".join(own.title.rpartition(" ")[2] for own in three)
        if are_figures and (is_bare or is_a_load) and term_of("three_phases", letters):
            upper = Meaning("size") if is_bare else three[0].meaning
            line = upper._replace(tags=upper.tags | {"line"})
            columns[at : at + 3] = [own if own.stated else own._replace(meaning=line) for own in three]
    if len(lines := [own for own in columns if "line" in own.meaning.tags]) == 1:
        lone = lines[0].meaning
        columns[columns.index(lines[0])] = lines[0]._replace(meaning=lone._replace(tags=lone.tags - {"line"}))
    return columns


def settle_counts(sheet: OpenTable, rows: Sequence[Row]) -> None:
    """Of two columns of quantities, one may be the other with its standby units, or the two may multiply."""
    columns = sheet.columns("count")
    if len(columns) == 1 and _holds_the_standby(columns[0], sheet.column("standby")):
        _mean(sheet, columns, Meaning("count", tags=frozenset({"with_standby"})))
    if len(columns) < 2:
        return
    figures = {own: [sum(sheet.stated(row, own)[:1]) for row in rows] for own in sheet.columns("count", "standby")}
    differing = [row for at, row in enumerate(rows) if len({figures[own][at] for own in columns} - {0}) > 1]
    working, whole = sorted(columns[:2], key=lambda own: "working" not in own.meaning.tags)
    standby = figures[spare] if (spare := sheet.column("standby")) else [0.0] * len(rows)
    is_sum = all(
        one + more == total for one, more, total in zip(figures[working], standby, figures[whole], strict=True)
    )
    pairs = permutations(sheet.columns("size"), 2)
    if all(own.stated for own in columns) or (
        differing and any(_multiplies(sheet, differing, *pair, columns) for pair in pairs)
    ):
        sheet.note("multiplied", titles=joined(cited(own.title) for own in columns)(sheet.lang))
        _mean(sheet, columns, Meaning("count", tags=frozenset({"times"})))
    elif is_sum and len(columns) == 2:
        _mean(sheet, [whole], Meaning("other"))
        sheet.use(whole)
    else:
        _mean(sheet, columns, Meaning("count"))
        if differing:
            sheet.ask(_which_count(sheet, columns, differing[0]), differing[0])


def _holds_the_standby(count: Column, standby: Column | None) -> bool:
    is_total = term_in("per", count.title) == "row" or term_in("all_units", count.title)
    is_working = "working" in count.meaning.tags
    return bool(standby and not is_working and (is_total or term_in("with_standby", standby.title)))


def _multiplies(sheet: OpenTable, rows: Sequence[Row], one: Column, whole: Column, counts: Sequence[Column]) -> bool:
    is_filled = all(sheet.stated(row, one) and sheet.stated(row, whole) for row in rows)
    return is_filled and is_product(sheet, rows, whole, one, counts)


def _mean(sheet: OpenTable, columns: Sequence[Column], meaning: Meaning) -> None:
    changed = [own._replace(meaning=meaning) if own in columns else own for own in sheet.table.columns]
    sheet.see(_with_columns(sheet, changed))


def _which_count(sheet: OpenTable, columns: Sequence[Column], row: Row) -> NeedsInput:
    titles, first, second = (
        joined((cited(own.title) for own in columns), "as_well"),
        columns[0].at + 1,
        columns[1].at + 1,
    )
    return NeedsInput(
        f"{titles} give different quantities in {sheet.where(row)}. In `file_options.columns`, say that columns "
        f'{first} and {second} both hold "quantity" if they multiply, or "ignore" one.',
        "file_options.columns",
        text=say("loads.two_counts", titles=titles, where=sheet.where(row), first=first, second=second),
    )


def ask_about_unknown(sheet: OpenTable, rows: Sequence[Row], size: Column) -> None:
    """Counts or fractions under a title that is not known. A design load already holds them."""
    for column in sheet.columns("") if "design" not in size.meaning.tags else ():
        cells = _cells(rows, column)
        values = [number.value for cell in cells if (number := written(cell)) and number.unit in ("", "%")]
        if feeder_term(column) or column.meaning.unit not in ("", "percent") or 2 * len(values) <= len(cells):
            continue
        is_running = len(values) > 1 and values[0] == 1 and all(b == a + 1 for a, b in pairwise(values))
        could_multiply = max(values) <= 1 or all(own.is_integer() and own <= _MOST_UNITS for own in values)
        if could_multiply and set(values) != {1} and not (is_running and not sheet.follows_name(column)):
            message = (
                f"The figures under {quoted(column.title)} could change the load. In `file_options.columns`, say that "
                f'column {column.at + 1} holds "quantity" or "demand_factor", or "ignore" it.'
            )
            text = say("loads.unknown_column", title=cited(column.title), number=column.at + 1)
            sheet.ask(NeedsInput(message, "file_options.columns", text=text))


def ask_about_factor(sheet: OpenTable, size: Column) -> None:
    """Lists run from the installed power to the design load, so a load after its factor may already hold it."""
    is_named = size.meaning.tags - {"row"} or term_in("size", size.title)
    for factor in factor_columns(sheet)[:1] if not is_named else ():
        if factor.at < size.at and not factor.stated:
            message = (
                f"Do the loads under {quoted(size.title)} already hold {quoted(factor.title)}? In "
                f'`file_options.columns`, "ignore" column {factor.at + 1} if so, or say that it holds "demand_factor".'
            )
            text = say("loads.holds_factor", title=cited(size.title), factor=cited(factor.title), number=factor.at + 1)
            sheet.ask(NeedsInput(message, "file_options.columns", text=text))


def with_sensible_unit(sheet: OpenTable, rows: Sequence[Row], size: Column, options: LoadListOptions) -> Column:
    """A title's unit is asked about if it makes the whole absurd, and only then does `unit` overrule it."""
    unit, numbers = size.meaning.unit, [(row, own) for row in rows if (own := written(row[size.at]))]
    if unit not in SIZE_UNITS or sheet.column("unit") or any(own.unit for _, own in numbers):
        return size
    scale = SIZE_UNITS[unit] * (_KVA_OF_AN_AMPERE if base_unit(unit) == "A" else 1)
    counts = [sum(sheet.stated(row, own)[:1]) for row, _ in numbers for own in sheet.columns("count")[:1]]
    least = scale * sum(own.value for _, own in numbers)
    most = scale * sum(own.grouped or own.value for _, own in numbers) * max([1, *counts])
    if not least or (most >= SENSIBLE_KVA[0] and least <= SENSIBLE_KVA[1]) or size.stated.startswith("load_"):
        return size
    if options.unit:
        return size._replace(meaning=size.meaning._replace(unit=options.unit))
    kva = figure(least, ".2g" if least < 1 else ".0f")
    message = (
        f"The loads under {quoted(size.title)} come to about {kva} kVA. Ask for their unit, and set "
        f'`file_options.unit`, or say in `file_options.columns` that column {size.at + 1} holds "load_w".'
    )
    text = say("loads.absurd", title=cited(size.title), kva=kva, number=size.at + 1)
    sheet.ask(NeedsInput(message, "file_options.unit", text=text))
    return size
