"""What the columns of a room schedule mean, and the sizes that they give a room."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from calculators.building.reading.schedule_storeys import table_levels
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column, Meaning, Subject
from calculators.tables.numbers import is_blank, is_number
from calculators.tables.sheet import OpenTable, agree
from calculators.tables.terms import term_in
from specs.errors import InvalidInput, NeedsInput
from specs.files import PlanOptions
from specs.plan import MAX_ROOMS
from specs.wording import cited, joined, say

_MILLIMETRES = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}
_SQUARE_METRES = {"m2": 1, "ft2": 0.09290304, "mm2": 1e-6}
_SENSIBLE_M2 = (0.3, 5000)
_TIMES = re.compile(r"\s*[xх×*]\s*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _meaning(titles: tuple[str, ...]) -> Meaning:
    whole = " ".join(titles)
    role, unit = term_in("room", titles[-1]) or term_in("room", whole), term_in("unit", titles[-1])
    unit = unit or term_in("unit", whole)
    if role != "each" and unit in _SQUARE_METRES and role != "residents":
        role = "area"
    if role == "tag":
        return Meaning("name", tags=frozenset({"weak"}))
    per = frozenset(filter(None, [term_in("per", whole)] * (role in ("area", "residents"))))
    return Meaning("other" if role == "each" else role, unit * (role not in ("name", "index", "kind")), per)


def _is_header(columns: Sequence[Column]) -> bool:
    """Sides alone need a name or residents beside them: lists of blocks and windows have sides too."""
    roles = {column.meaning.role for column in columns if "weak" not in column.meaning.tags}
    is_named = bool(roles & {"name", "residents"}) or any(column.meaning.role == "name" for column in columns[:2])
    return len(columns) > 1 and ("area" in roles or (is_named and ("sides" in roles or {"length", "width"} <= roles)))


_ROLES = ("name", "index", "kind", "area", "length", "width", "height", "residents", "storey")
STATED = {role: Meaning(role) for role in _ROLES} | {"quantity": Meaning("count"), "ignore": Meaning("ignored")}
SCHEDULE = Subject("table.room_schedule", _meaning, _is_header, 3 * MAX_ROOMS, STATED, parts=table_levels)


def area_column(sheet: OpenTable, rows: Sequence[Row]) -> Column | None:
    columns = [column for column in sheet.columns("area") if any(not is_blank(row[column.at]) for row in rows)]
    columns = [column for column in columns if column.stated] or columns
    if len(columns) > 1 and len(net := _net_columns(columns)) < len(columns):
        columns = net
        sheet.note("column", title=columns[0].title)
    if len(columns) > 2 and _is_split(sheet, rows, columns):
        columns = columns[:1]
        sheet.note("column", title=columns[0].title)
    if len(columns) > 1:
        single = [column for column in columns if "row" not in column.meaning.tags]
        columns = single if sheet.column("count") and single else columns
        if len({tuple(row[column.at].text for row in rows) for column in columns}) > 1:
            titles = joined((cited(column.title) for column in columns), "as_well")
            message = f'Which of {titles} is the net area? Say in `file_options.columns` which one holds "area".'
            text = say("schedule.which_area", titles=titles, number=columns[0].at + 1)
            sheet.ask(NeedsInput(message, "file_options.columns", text=text))
        sheet.note("column", title=columns[0].title)
    return columns[0] if columns else None


def _net_columns(columns: list[Column]) -> list[Column]:
    """Those that are called net, or else those that are not called gross."""
    ways = ([own for own in columns if term_in("area", own.title) == term] for term in ("net", ""))
    return next(filter(None, ways), columns)


def _is_split(sheet: OpenTable, rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """The first area is the sum of the others in every row, as of living and service areas."""
    figures = ([sum(sheet.stated(row, column)[:1]) for column in columns] for row in rows)
    return all(agree(whole, sum(parts)) for whole, *parts in figures)


def written_area(sheet: OpenTable, row: Row, area: Column | None) -> float:
    """In the file's own unit, in which its totals are."""
    return (sheet.number(row, area, _SQUARE_METRES, _SENSIBLE_M2) or (0, ""))[0]


def size_of(sheet: OpenTable, row: Row, area: Column | None, options: PlanOptions) -> dict[str, float]:
    size = {}
    if (found := sheet.number(row, area, _SQUARE_METRES, _SENSIBLE_M2)) and found[0] and area:
        unit = found[1] or ("ft2" if options.unit == "ft" else "m2")
        if unit not in _SQUARE_METRES and unit != "m":
            raise InvalidInput(
                f"{sheet.where(row, area)} is in {unit}. Give the areas in m².",
                "file",
                text=say("schedule.wrong_unit", cell=sheet.where(row, area)),
            )
        size["area_m2"] = round(found[0] * _SQUARE_METRES.get(unit, 1), 6)
    sides = {role: (row, column) for role in ("length", "width", "height") if (column := sheet.column(role))}
    if (both := sheet.column("sides")) and not is_blank(row[both.at]):
        texts = _TIMES.split(row[both.at].text)
        if len(texts) not in (2, 3) or not all(is_number(Cell(text)) for text in texts):
            raise InvalidInput(say("schedule.sides", cell=sheet.where(row, both)), "file")
        unit = both.meaning.unit or term_in("unit", texts[-1])
        for role, text in zip(("length", "width", "height"), texts, strict=False):
            own = replace(row, cells=[Cell(text)] * (both.at + 1))
            sides[role] = own, both._replace(meaning=Meaning(role, unit))
    for role, (own, column) in sides.items():
        if (found := sheet.number(own, column, _MILLIMETRES, (100, 200_000))) and found[0]:
            size[f"{role}_mm"] = round(found[0] * _MILLIMETRES[_unit(sheet, own, column, found, options)], 3)
    return size if "area_m2" in size or {"length_mm", "width_mm"} <= set(size) else {}


def _unit(sheet: OpenTable, row: Row, column: Column, found: tuple[float, str], options: PlanOptions) -> str:
    """With none stated, only a figure that makes sense in one unit alone is read."""
    value, unit = found
    if unit in _MILLIMETRES or options.unit:
        return unit if unit in _MILLIMETRES else str(options.unit)
    if 60 <= value < 1000:
        raise NeedsInput(
            f"What is the unit of {sheet.where(row, column)}? Set `file_options.unit`.",
            "file_options.unit",
            text=say("schedule.which_unit", cell=sheet.where(row, column)),
        )
    unit = "m" if value < 60 else "mm"
    sheet.note("assumed_unit", title=column.title, unit=sheet.words(f"unit.{unit}"))
    return unit
