"""Turns a room schedule into the `rooms` of an audit."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from calculators.building.reading.labels import Label, notes_on, room_of
from calculators.building.reading.schedule_labels import ask_if_several, row_kind, row_label, row_number
from calculators.building.reading.schedule_storeys import (
    Level,
    caption_levels,
    heading_levels,
    levels_of_cell,
    storey_numbers,
    table_levels,
)
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column, Meaning, Subject
from calculators.tables.numbers import is_blank, is_number
from calculators.tables.reader import opened, read_tables
from calculators.tables.sheet import Sheet, agree
from calculators.tables.terms import term_in, term_of
from specs.errors import InvalidInput, NeedsInput, TooLarge
from specs.files import PlanOptions
from specs.plan import MAX_ROOMS, Room, RoomKind
from specs.tool import Upload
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


_SCHEDULE = Subject(
    "table.room_schedule",
    _meaning,
    _is_header,
    3 * MAX_ROOMS,
    table_levels,
)


def read_schedule(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: PlanOptions = arguments.get("file_options") or PlanOptions()
    sheets = read_tables(opened(upload, _SCHEDULE), _SCHEDULE, arguments.get("lang", "en"), options.sheet)
    rooms, labels = list[dict[str, Any]](), list[Label]()
    for sheet in sheets:
        for label, room in _rooms(sheet, options):
            if len(rooms) == MAX_ROOMS:
                raise TooLarge(say("schedule.rooms", most=MAX_ROOMS), "file")
            rooms.append(room)
            labels.append(label)
    sheet.notes |= dict.fromkeys(notes_on(labels, sheet.lang))
    return {"rooms": _numbered(sheet, rooms), "source": sheet.provenance()}


def _rooms(sheet: Sheet, options: PlanOptions) -> Iterator[tuple[Label, dict[str, Any]]]:
    body = list(sheet.body())
    area = _area_column(sheet, body)
    rows, figures, sums = list[Row](), list[float](), list[float]()
    levels, is_after_total, in_group = caption_levels(sheet.table), False, 0
    for text in sheet.table.captions:
        _note_typical(sheet, text)
    for at, row in enumerate(body):
        is_sum = _is_measure(sheet, row) and area and is_blank(row[area.at])
        if is_sum or sheet.is_total(row) or (area and _is_subtotal(sheet, row, area, figures, in_group)):
            sheet.check_total(row, area, sums, figures) if area else sheet.skip(row, "total")
            is_after_total, in_group = True, 0
        elif heading := heading_levels(row):
            levels, in_group = heading, 0
            _note_typical(sheet, row.text)
        elif is_after_total and (term_in("part", row.text) or _is_measure(sheet, row)):
            sheet.skip(row, "part")
        elif area and _is_measure(sheet, row):
            if not _is_sum_of_kinds(sheet, row, rows, area, figures):
                raise _doubt(sheet, row)
            sheet.skip(row, "total")
            is_after_total, in_group = True, 0
        elif area and row[area.at].down:
            sheet.skip(row, "merged")
        elif area and term_of("unplaced", row[area.at].text):
            sheet.skip(row, "no_area")
        elif area and _is_group(sheet, body, at, area):
            sheet.skip(row, "group")
            levels = levels_of_cell(sheet.name(row)) if term_of("storey", sheet.name(row)) else levels
        elif not (size := _size(sheet, row, area, options)):
            if sheet.has_figures(row) or (
                sheet.name(row) and row_number(sheet, row)[:1].isdigit() and row_kind(sheet, row)
            ):
                raise InvalidInput(say("schedule.no_area", text=cited(row.text), where=sheet.where(row)), "file")
            if not _note_typical(sheet, row.text):
                sheet.skip(row, "no_area")
        elif (count := sheet.whole(row, sheet.column("count"), "pieces")) == 0:
            sheet.skip(row, "no_area")
        else:
            if count is None:
                ask_if_several(sheet, row, body)
            label = row_label(sheet, row, count := count or 1)
            if is_after_total and not label.kind and rows and sheet.is_alone_unnumbered(row, rows):
                raise _doubt(sheet, row)
            area_m2 = size.get("area_m2") or size["length_mm"] * size["width_mm"] / 1e6
            # Totals are compared in the file's own unit.
            written = sheet.number(row, area, _SQUARE_METRES, _SENSIBLE_M2)
            figures.append(written[0] if written and written[0] else area_m2)
            sums.append(figures[-1] * (1 if area and "row" in area.meaning.tags else count))
            if area and count > 1 and "area_m2" in size:
                is_shared = "row" in area.meaning.tags
                size["area_m2"] /= count if is_shared else 1
                sheet.note("per_row" if is_shared else "per_unit", title=area.title)
            area_m2 = size.get("area_m2") or area_m2
            levels = _own_levels(sheet, row) or levels
            room = room_of(label, label.number or sheet.words("place.row", n=row.number)) | size
            sheet.check(row, Room, room)
            for level in list[Level | None](levels) or [None]:
                yield from ((label, room | {"id": label.number or None, "storey": level}) for _ in range(count))
            rows.append(row)
            count *= len(levels) or 1
            amount = f"{count} × " * (count > 1) + sheet.words.amount(round(area_m2, 2), "m²")
            sheet.take(row, f"{room['name']}{sheet.words('colon')} {amount}")
            is_after_total, in_group = False, in_group + 1
    if not rows:
        raise InvalidInput(say("schedule.none", where=sheet.where(sheet.table.header[0])), "file")
    for row in sheet.like_subtotals(rows, area) if area else ():
        if not sheet.is_numbered(row) and not row_kind(sheet, row):
            raise _doubt(sheet, row)
    if area and (last := sheet.like_total(rows, area)):
        sheet.note("like_total", text=last.text[:60])
    sheet.note_unused(rows)


def _doubt(sheet: Sheet, row: Row) -> NeedsInput:
    return NeedsInput(
        say("schedule.room_or_sum", text=cited(row.text), where=sheet.where(row)),
        "file",
    )


def _is_measure(sheet: Sheet, row: Row) -> bool:
    """Named for an area of the building, as "Net internal area" is."""
    return term_in("room_row", sheet.name(row) or row.text) == "area" and not sheet.is_numbered(row)


def _is_sum_of_kinds(sheet: Sheet, row: Row, rooms: Sequence[Row], area: Column, figures: Sequence[float]) -> bool:
    """Of the last few rooms, or of the living rooms alone."""
    kinds = [row_kind(sheet, room) for room in rooms]
    living = [own for own, kind in zip(figures, kinds, strict=True) if kind in (RoomKind.BEDROOM, RoomKind.LOUNGE)]
    return sheet.adds_up(row, area, figures, 2) or sheet.adds_up(row, area, living)


def _note_typical(sheet: Sheet, text: str) -> bool:
    if is_typical := bool(term_in("typical", text) or term_in("storey", text) == "range"):
        sheet.note("typical" if levels_of_cell(text)[1:] else "once")
    return is_typical


def _is_subtotal(sheet: Sheet, row: Row, area: Column, figures: Sequence[float], in_group: int) -> bool:
    """A sum with no label, or with only its storey's name, which Revit follows with the count of rooms."""
    first = next(iter(row.filled))
    if first != area.at and any(own.meaning.role in ("name", "index") for own in sheet.table.columns):
        label, _, count = row[first].text.partition(":")
        if (count.strip() == str(in_group) or term_of("storey", label)) and _words(sheet, row) <= {row[first].text}:
            return in_group > 0 and sheet.adds_up(row, area, figures, in_group)
    if (
        term_in("room_row", sheet.name(row))
        and not sheet.is_numbered(row)
        and not row_kind(sheet, row)
        and in_group > 1
    ):
        return sheet.adds_up(row, area, figures, in_group)
    return sheet.is_bare_total(row, area, figures, 1 if in_group == 1 else 2)


def _words(sheet: Sheet, row: Row) -> set[str]:
    """What tells the row from others."""
    own = (row[column.at].text for column in sheet.columns("index", "kind", "storey"))
    return {*own, sheet.name(row)} - {""}


def _is_group(sheet: Sheet, rows: Sequence[Row], at: int, area: Column) -> bool:
    """A flat's or a storey's row with no number, over numbered rooms that add up to it."""
    if sheet.is_numbered(rows[at]) or not (stated := sheet.stated(rows[at], area)):
        return False
    parts = list(takewhile(sheet.is_numbered, (rows[below] for below in range(at + 1, len(rows)))))
    figures = [sum(sheet.stated(row, area)[:1]) for row in parts if not sheet.is_total(row)]
    return len(figures) > 1 and agree(sum(figures), stated[0])


def _area_column(sheet: Sheet, rows: Sequence[Row]) -> Column | None:
    columns = [column for column in sheet.columns("area") if any(not is_blank(row[column.at]) for row in rows)]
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
            raise NeedsInput(say("schedule.which_area", titles=titles), "file")
        sheet.note("column", title=columns[0].title)
    return columns[0] if columns else None


def _net_columns(columns: list[Column]) -> list[Column]:
    """Those that are called net, or else those that are not called gross."""
    ways = ([own for own in columns if term_in("area", own.title) == term] for term in ("net", ""))
    return next(filter(None, ways), columns)


def _is_split(sheet: Sheet, rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """The first area is the sum of the others in every row, as of living and service areas."""
    figures = ([sum(sheet.stated(row, column)[:1]) for column in columns] for row in rows)
    return all(agree(whole, sum(parts)) for whole, *parts in figures)


def _size(sheet: Sheet, row: Row, area: Column | None, options: PlanOptions) -> dict[str, float]:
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


def _unit(sheet: Sheet, row: Row, column: Column, found: tuple[float, str], options: PlanOptions) -> str:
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


def _own_levels(sheet: Sheet, row: Row) -> list[Level]:
    if not (column := sheet.column("storey")) or is_blank(row[column.at]):
        return []
    if not (levels := levels_of_cell(row[column.at].text)):
        raise InvalidInput(say("schedule.storey", cell=sheet.where(row, column)), "file")
    sheet.use(column)
    _note_typical(sheet, row[column.at].text)
    return levels


def _numbered(sheet: Sheet, rooms: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A number is an id only if it is one room's. Storeys count from 1."""
    times = Counter(room["id"] for room in rooms)
    storeys = storey_numbers(room["storey"] for room in rooms if room["storey"])
    if any(number != level.value for level, number in storeys.items()):
        sheet.note("ground")
    for room in rooms:
        if room["id"] and not re.search(rf"(?<!\w){re.escape(room['id'])}(?!\w)", room["name"]):
            room["name"] = f"{room['name'][:98]} {room['id']}"
        room["id"] = room["id"] if times[room["id"]] == 1 else None
        room["storey"] = storeys.get(room["storey"])
    return [{name: value for name, value in room.items() if value is not None} for room in rooms]
