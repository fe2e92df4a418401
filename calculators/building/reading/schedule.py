"""Turns a room schedule into the `rooms` of an audit."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any

from calculators.building.reading.labels import Label, kind_of, notes_on, read_label, room_of
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column, Meaning, Subject
from calculators.tables.numbers import is_blank, is_number
from calculators.tables.reader import read_table
from calculators.tables.sheet import Sheet
from calculators.tables.terms import term_in, term_of
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.files import PlanOptions
from specs.plan import MAX_ROOMS, Room, RoomKind
from specs.tool import Upload

_MILLIMETRES = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}
_SQUARE_METRES = {"m2": 1, "ft2": 0.09290304, "mm2": 1e-6}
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


_SCHEDULE = Subject("a room schedule: a table with a column of areas, or of lengths and widths", _meaning, _is_header)


def read_schedule(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: PlanOptions = arguments.get("file_options") or PlanOptions()
    sheet = read_table(upload, _SCHEDULE, arguments.get("lang", "en"), options.sheet)
    body = list(sheet.body())
    area = _area_column(sheet, body)
    rooms, labels, rows = list[dict[str, Any]](), list[Label](), list[Row]()
    figures, areas = list[float](), list[float]()
    storey, is_after_total = None, False
    for row in body:
        if sheet.is_total(row) or (area and sheet.is_bare_total(row, area, figures)):
            sheet.check_total(row, area, areas, figures) if area else sheet.skip(row, "total")
            is_after_total = True
        elif len(row.filled) == 1 and not row.text.isdigit() and term_of("storey", row.text.rstrip(":")):
            storey = _storey(row.text.rstrip(":"))
        elif is_after_total and (term_in("part", row.text) or term_in("room", sheet.name(row)) == "area"):
            sheet.skip(row, "part")
        elif area and row[area.at].down:
            sheet.skip(row, "merged")
        elif not (size := _size(sheet, row, area, options)):
            if sheet.has_figures(row) or (sheet.name(row) and _number(sheet, row)[:1].isdigit() and _kind(sheet, row)):
                raise InvalidInput(f"{quoted(row.text)} in {sheet.where(row)} has no area. Fill it in.", "file")
            sheet.skip(row, "no_area")
        elif (count := sheet.whole(row, sheet.column("count"), "pieces")) == 0:
            sheet.skip(row, "no_area")
        else:
            if len(rooms) + (count := count or 1) > MAX_ROOMS:
                raise TooLarge(f"The schedule has more than {MAX_ROOMS} rooms. Audit it in parts.", "file")
            label = _label(sheet, row, count)
            figures.append(size.get("area_m2") or size["length_mm"] * size["width_mm"] / 1e6)
            if area and count > 1 and "area_m2" in size:
                is_shared = "row" in area.meaning.tags
                size["area_m2"] /= count if is_shared else 1
                sheet.note("per_row" if is_shared else "per_unit", title=area.title)
            area_m2 = size.get("area_m2") or figures[-1]
            areas.append(area_m2 * count)
            storey = _own_storey(sheet, row, storey)
            room = room_of(label, label.number or sheet.words("place.row", n=row.number)) | size
            sheet.check(row, Room, room)
            rooms += [room | {"id": label.number or None, "storey": storey} for _ in range(count)]
            labels.append(label)
            rows.append(row)
            amount = f"{count} × " * (count > 1) + sheet.words.amount(round(area_m2, 2), "m²")
            sheet.take(row, f"{room['name']}{sheet.words('colon')} {amount}")
            is_after_total = False
    if not rooms:
        raise InvalidInput(f"No row under the header ({sheet.where(sheet.table.header[0])}) is a room.", "file")
    if area:
        sheet.note_hidden_totals(rows, area)
    sheet.note_unknown_columns(rows)
    sheet.notes |= dict.fromkeys(notes_on(labels, sheet.lang))
    return {"rooms": _numbered(sheet, rooms), "source": sheet.provenance()}


def _area_column(sheet: Sheet, rows: Sequence[Row]) -> Column | None:
    columns = [column for column in sheet.columns("area") if any(not is_blank(row[column.at]) for row in rows)]
    if len(columns) > 1:
        single = [column for column in columns if "row" not in column.meaning.tags]
        columns = single if sheet.column("count") and single else columns
        if len({tuple(row[column.at].text for row in rows) for column in columns}) > 1:
            titles = " and ".join(quoted(column.title) for column in columns)
            raise NeedsInput(f"Which of {titles} is the rooms' net area? Keep only that column.", "file")
        sheet.note("column", title=columns[0].title)
    return columns[0] if columns else None


def _size(sheet: Sheet, row: Row, area: Column | None, options: PlanOptions) -> dict[str, float]:
    size = {}
    if (found := sheet.number(row, area, _SQUARE_METRES, (0, 5000))) and found[0] and area:
        unit = found[1] or ("ft2" if options.unit == "ft" else "m2")
        if unit not in _SQUARE_METRES and unit != "m":
            raise InvalidInput(f"{sheet.where(row, area)} is in {unit}. Give the areas in m².", "file")
        size["area_m2"] = round(found[0] * _SQUARE_METRES.get(unit, 1), 6)
    sides = {role: (row, column) for role in ("length", "width", "height") if (column := sheet.column(role))}
    if (both := sheet.column("sides")) and not is_blank(row[both.at]):
        texts = _TIMES.split(row[both.at].text)
        if len(texts) not in (2, 3) or not all(is_number(Cell(text)) for text in texts):
            raise InvalidInput(f"{sheet.where(row, both)} is not a length × a width.", "file")
        unit = both.meaning.unit or term_in("unit", texts[-1])
        for role, text in zip(("length", "width", "height"), texts, strict=False):
            own = replace(row, cells=[Cell(text)] * (both.at + 1))
            sides[role] = own, both._replace(meaning=Meaning(role, unit))
    for role, (own, column) in sides.items():
        if (found := sheet.number(own, column, _MILLIMETRES, (100, 200_000))) and found[0]:
            size[f"{role}_mm"] = round(found[0] * _MILLIMETRES[_unit(sheet, own, column, found, options)], 3)
    return size if "area_m2" in size or {"length_mm", "width_mm"} <= set(size) else {}


def _unit(sheet: Sheet, row: Row, column: Column, found: tuple[float, str], options: PlanOptions) -> str:
    """With none stated, only a figure that makes sense in one unit alone is read."""
    value, unit = found
    if unit in _MILLIMETRES or options.unit:
        return unit if unit in _MILLIMETRES else str(options.unit)
    if 60 <= value < 1000:
        raise NeedsInput(
            f"What is the unit of {sheet.where(row, column)}? Set `file_options.unit`.", "file_options.unit"
        )
    unit = "m" if value < 60 else "mm"
    sheet.note("assumed_unit", title=column.title, unit=sheet.words(f"unit.{unit}"))
    return unit


def _number(sheet: Sheet, row: Row) -> str:
    """Of a row's place in the list and the room's own number, the latter stands second."""
    return " ".join(row[columns[-1].at].text.split())[:20] if (columns := sheet.columns("index")) else ""


def _kind(sheet: Sheet, row: Row) -> RoomKind | None:
    """A column of kinds overrules the name."""
    stated = (row[column.at].text for column in sheet.columns("kind"))
    kinds = [RoomKind.OTHER if term_of("kind", text) else kind_of(text) for text in stated]
    return next(filter(None, kinds), None) or kind_of(sheet.name(row))


def _label(sheet: Sheet, row: Row, count: int) -> Label:
    kinds = (" ".join(row[column.at].text.split())[:100] for column in sheet.columns("kind"))
    name = sheet.name(row) or next(filter(None, kinds), "")
    heads = [read_label([name]).occupants]
    for column in sheet.columns("residents"):
        if (people := sheet.whole(row, column, "people")) is not None:
            heads.append(ceil(people / count) if "row" in column.meaning.tags else people)
    # Of two head counts the larger is the cautious one.
    occupants = max((people for people in heads if people is not None), default=None)
    return Label(name, _number(sheet, row), _kind(sheet, row), occupants)


def _own_storey(sheet: Sheet, row: Row, above: int | None) -> int | None:
    if not (column := sheet.column("storey")) or is_blank(row[column.at]):
        return above
    if (storey := _storey(row[column.at].text)) is None:
        raise InvalidInput(f"{sheet.where(row, column)} is no storey's number. Count them from 1.", "file")
    return storey


def _storey(text: str) -> int | None:
    """
    >>> [_storey(text) for text in ("RDC", "2-й этаж", "Level 3", "-1", "Attic")]
    [0, 2, 3, -1, None]
    """
    if re.fullmatch(r"-?\d{1,2}([.,]0+)?", text):
        return int(re.split("[.,]", text)[0])
    term, digits = term_of("storey", text), re.search(r"\d{1,3}", text)
    return (int(digits[0]) if digits else 0) if term else None


def _numbered(sheet: Sheet, rooms: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A number is an id only if it is one room's. Storeys count from 1."""
    times = Counter(room["id"] for room in rooms)
    lowest = min((room["storey"] for room in rooms if room["storey"] is not None), default=1)
    if lowest < 1:
        sheet.note("ground")
    for room in rooms:
        if room["id"] and not re.search(rf"(?<!\w){re.escape(room['id'])}(?!\w)", room["name"]):
            room["name"] = f"{room['name'][:98]} {room['id']}"
        room["id"] = room["id"] if times[room["id"]] == 1 else None
        room["storey"] = None if room["storey"] is None else room["storey"] + max(1 - lowest, 0)
    return [{name: value for name, value in room.items() if value is not None} for room in rooms]
