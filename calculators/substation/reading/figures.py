"""The figures in one row of a load list: its size, its factors and its phases."""

from dataclasses import replace
from math import hypot
from typing import Any

from calculators.substation.reading.columns import SIZE_UNITS, base_unit, factor_columns, is_product, utilisation_column
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import term_in, term_of
from specs.errors import InvalidInput, NeedsInput
from specs.files import LoadListOptions
from specs.wording import joined, say

_LEAST_KW, _MOST_KW = 0.001, 100_000
_ANY_COS_PHI = 0.9
"""Lets the reading go on to its other questions. No result is ever made with it."""


def shaft_efficiency(sheet: OpenTable, row: Row, size: Column, unit: str, *, is_motor: bool) -> float:
    """A power beside an efficiency is an output, unless its title says otherwise. A motor's keeps its own field."""
    tags = size.meaning.tags
    is_output = "shaft" in tags or not (is_motor or tags & {"design", "drawn"})
    if unit != "kW" or not is_output or not (eta := fraction(sheet, row, sheet.column("efficiency"))):
        return 1
    if eta > 1:
        raise InvalidInput(say("loads.efficiency", where=sheet.where(row)), "file")
    sheet.note("efficiency", title=size.title)
    return eta


def size_of(sheet: OpenTable, row: Row, column: Column, options: LoadListOptions) -> tuple[float, str]:
    value, unit = sheet.number(row, column, SIZE_UNITS) or (0, "")
    if (beside := _unit_column(sheet, column)) and (own := term_of("unit", row[beside.at].text)) in SIZE_UNITS:
        unit = own
        sheet.use(beside)
    if unit == "hp":
        sheet.note("horsepower")
    if unit and unit not in SIZE_UNITS:
        raise InvalidInput(
            f"{sheet.where(row, column)} is in {unit}. Give the loads in A, kW or kVA.",
            "file",
            text=say("loads.wrong_unit", cell=sheet.where(row, column)),
        )
    if value and not (unit := unit or options.unit or ""):
        sheet.ask(_which_unit(sheet, row, column, options), row)
        unit = "A"
    return value * SIZE_UNITS.get(unit, 1), base_unit(unit)


def installed_kw(sheet: OpenTable, row: Row, size: Column) -> float | None:
    """Beside a design load, and only for the papers."""
    columns = [own for own in sheet.columns("size") if own.meaning.unit == "kW" and own.meaning.tags == {"installed"}]
    figures = sheet.stated(row, columns[0]) if len(columns) == 1 and "design" in size.meaning.tags else []
    if len(figures) != 1 or not _LEAST_KW <= figures[0] <= _MOST_KW:
        return None
    sheet.use(*columns)
    return figures[0]


def _unit_column(sheet: OpenTable, size: Column) -> Column | None:
    """The nearest, and of two the one after it. It overrules a title only from the next column."""
    nearest = min(sheet.columns("unit"), key=lambda own: abs(own.at - size.at - 0.1), default=None)
    return nearest if nearest and (abs(nearest.at - size.at) == 1 or not size.meaning.unit) else None


def _which_unit(sheet: OpenTable, row: Row, column: Column, options: LoadListOptions) -> NeedsInput:
    message = f'What is the unit of {sheet.where(row, column)}? Set `file_options.unit` to "A", "kW" or "kVA".'
    text = say("loads.which_unit", cell=sheet.where(row, column))
    if not options.cos_phi and not sheet.column("cos", "tan", "reactive"):
        message, text = (
            f"{message} For kW, set `file_options.cos_phi` too.",
            joined([text, say("loads.cos_for_kw")], "space"),
        )
    return NeedsInput(message, "file_options.unit", text=text)


def _further_factor(sheet: OpenTable, row: Row, size: Column) -> Column | None:
    """A coincidence factor after a design load that does not hold it: by the arithmetic, or else by its title."""
    share = sheet.column("coincidence")
    if not share or share.at < size.at or not sheet.stated(row, share):
        return None
    installed = [own for own in sheet.columns("size") if "design" not in own.meaning.tags and sheet.stated(row, own)]
    ways = [sheet.columns("demand", "use")[:1] + counts for counts in ([], sheet.columns("count")[:1])]
    is_left_out = any(is_product(sheet, [row], size, own, way) for own in installed for way in ways)
    return share if is_left_out or ("peak" in share.meaning.tags and not installed) else None


def _holding(row: Row, column: Column, text: str) -> Row:
    """For reading one part of a cell as if it were the whole."""
    return replace(row, cells=[Cell(text.strip())] * (column.at + 1))


def fraction(sheet: OpenTable, row: Row, column: Column | None) -> float | None:
    if column and "/" in column.title + row[column.at].text and column.meaning.role == "cos":
        # "cos φ / tg φ" share a cell in the standard form.
        text, slash, _ = row[column.at].text.partition("/")
        if slash and "tg" in column.title.lower():
            row = _holding(row, column, text)
    if not (found := sheet.number(row, column, {"percent": 0.01}, (0, 10))):
        return None
    return found[0] / 100 if found[1] == "percent" else found[0]


def _cos_phi(sheet: OpenTable, row: Row, size: Column, unit: str) -> float | None:
    if (cos := fraction(sheet, row, sheet.column("cos"))) is not None:
        return cos
    if (tan := fraction(sheet, row, sheet.column("tan"))) is not None:
        return round(1 / hypot(1, tan), 6)
    for column in sheet.columns("reactive") if unit == "kW" else ():
        is_alike = ("design" in column.meaning.tags) == ("design" in size.meaning.tags) or len(
            sheet.columns("size")
        ) < 2
        active, reactive = sheet.number(row, size, SIZE_UNITS), sheet.number(row, column, {"kvar": 1})
        if is_alike and active and reactive:
            return round(1 / hypot(1, reactive[0] / (active[0] * SIZE_UNITS.get(active[1], 1))), 6)
    return None


def factors_of(sheet: OpenTable, row: Row, size: Column, unit: str, options: LoadListOptions) -> dict[str, Any]:
    fields: dict[str, Any] = {"cos_phi": _cos_phi(sheet, row, size, unit)}
    fields["cos_phi"] = options.cos_phi if fields["cos_phi"] is None else fields["cos_phi"]
    utilisation = utilisation_column(sheet) if "design" not in size.meaning.tags else None
    if (unit == "kW" or utilisation) and fields["cos_phi"] is None:
        question = NeedsInput(
            f"The load in {sheet.where(row)} needs a cos φ and has none. Ask for it, and set `file_options.cos_phi`.",
            "file_options.cos_phi",
            text=say("loads.cos_phi", where=sheet.where(row)),
        )
        sheet.ask(question, row)
        fields["cos_phi"] = _ANY_COS_PHI
    if unit == "kVA" and fields["cos_phi"] and not utilisation and term_in("ups", sheet.name(row)):
        fields["cos_phi"] = None
        sheet.note("ups")
    if "mean" in size.meaning.tags:
        sheet.leave(row, size)
    elif utilisation:
        fields["utilisation"] = fraction(sheet, row, utilisation)
        sheet.note("utilisation" if fields["utilisation"] else "no_factor", title=utilisation.title)
    elif "design" in size.meaning.tags:
        if share := _further_factor(sheet, row, size):
            fields["demand_factor"] = fraction(sheet, row, share)
            sheet.note("further_factor", title=size.title, factor=share.title)
        elif factor_columns(sheet):
            sheet.note("design", title=size.title)
    else:
        for column in factor_columns(sheet):
            if (factor := fraction(sheet, row, column)) is None:
                sheet.note("no_factor")
            else:
                fields["demand_factor"] = round(fields.get("demand_factor", 1) * factor, 9)
    return fields


def phases_of(sheet: OpenTable, row: Row, stated: Column | None) -> int | None:
    volts = 0.0
    if column := sheet.column("voltage"):
        sheet.use(column)
        # Of "380/220" the line voltage counts.
        parts = (_holding(row, column, text) for text in row[column.at].text.split("/"))
        volts = max((value for part in parts for value in sheet.stated(part, column)[:1]), default=0)
        volts *= 1000 if volts < 1 or column.meaning.unit == "kV" or volts in (6, 10) else 1
        if volts and not (220 <= volts <= 240 or 380 <= volts <= 420):
            raise NeedsInput(
                f"{sheet.where(row, column)} is not 230 or 400 V. If another supply feeds the load, "
                f"add {row.number} to `file_options.skip_rows`.",
                "file_options.skip_rows",
                text=say("loads.voltage", cell=sheet.where(row, column), number=row.number),
            )
    if (column := stated) and not is_blank(row[column.at]):
        if not (phases := term_of("phases", row[column.at].text.removesuffix(".0").removesuffix(",0"))):
            raise InvalidInput(say("loads.phases", cell=sheet.where(row, column)), "file")
        sheet.use(column)
        return int(phases)
    if 0 < volts <= 240:
        sheet.note("single_phase")
        return 1
    return None
