"""Turns a room schedule into the `rooms` of an audit."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from calculators.building.reading.labels import Label, notes_on, room_of
from calculators.building.reading.schedule_columns import SCHEDULE, STATED, area_column, size_of, written_area
from calculators.building.reading.schedule_labels import ask_if_several, row_kind, row_label, row_number
from calculators.building.reading.schedule_storeys import (
    Level,
    caption_levels,
    heading_levels,
    levels_of_cell,
    storey_numbers,
)
from calculators.tables.grid import Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank
from calculators.tables.questions import asked_at_once
from calculators.tables.reader import opened, read_tables
from calculators.tables.sheet import OpenTable, agree
from calculators.tables.terms import term_in, term_of
from specs.errors import InvalidInput, TooLarge
from specs.files import PlanOptions
from specs.plan import MAX_ROOMS, Room, RoomKind
from specs.tool import Upload
from specs.wording import say


def read_schedule(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: PlanOptions = arguments.get("file_options") or PlanOptions()
    sheets = read_tables(opened(upload, SCHEDULE), SCHEDULE, arguments.get("lang", "en"), options)
    found: list[tuple[Label, dict[str, Any]]] = []
    with asked_at_once(sheets[0], STATED):
        for sheet in sheets:
            _Reading(sheet, options, found).read()
    sheet.notes |= dict.fromkeys(notes_on([label for label, _ in found], sheet.lang))
    return {"rooms": _numbered(sheet, [room for _, room in found]), "source": sheet.provenance()}


class _Reading:
    """One table, from the top down. `_figures` are the rooms' areas as written, and `_sums` those times the count."""

    def __init__(self, sheet: OpenTable, options: PlanOptions, found: list[tuple[Label, dict[str, Any]]]) -> None:
        self._sheet, self._options, self._found, self._body = sheet, options, found, list(sheet.body())
        self._area, self._levels = area_column(sheet, self._body), caption_levels(sheet.table)
        self._rooms, self._figures, self._sums = list[Row](), list[float](), list[float]()
        self._is_after_total, self._in_group = False, 0

    def read(self) -> None:
        sheet, area, rooms = self._sheet, self._area, self._rooms
        for text in sheet.table.captions:
            _note_typical(sheet, text)
        for at, row in enumerate(self._body):
            with sheet.asking(row):
                if sheet.is_kept(row) or not (self._took_sum(row) or self._took_heading(at, row)):
                    self._take_room(row)
        if not rooms and not sheet.open:
            raise InvalidInput(say("schedule.none", where=sheet.where(sheet.table.header[0])), "file")
        for row in sheet.like_subtotals(rooms, area) if area else ():
            if not sheet.is_numbered(row) and not row_kind(sheet, row) and not sheet.is_kept(row):
                sheet.doubt(row, "room_or_sum")
        if area and (last := sheet.like_total(rooms, area)):
            sheet.note("like_total", text=last.text[:60])
        sheet.note_unused(rooms)

    def _took_sum(self, row: Row) -> bool:
        sheet, area, is_measure = self._sheet, self._area, _is_measure(self._sheet, row)
        is_total = sheet.is_total(row) or (is_measure and area and is_blank(row[area.at]))
        if is_total or (area and _is_subtotal(sheet, row, area, self._figures, self._in_group)):
            sheet.check_total(row, area, self._sums, self._figures) if area else sheet.skip(row, "total")
        elif self._is_after_total and (term_in("part", row.text) or is_measure):
            sheet.skip(row, "part")
        elif area and is_measure:
            is_sum = _is_sum_of_kinds(sheet, row, self._rooms, area, self._figures)
            sheet.skip(row, "total") if is_sum else sheet.doubt(row, "room_or_sum")
        else:
            return False
        self._is_after_total, self._in_group = True, 0
        return True

    def _took_heading(self, at: int, row: Row) -> bool:
        """Or another row that has no area of its own."""
        sheet, area = self._sheet, self._area
        if levels := heading_levels(row):
            self._levels, self._in_group = levels, 0
            _note_typical(sheet, row.text)
        elif area and row[area.at].down:
            sheet.skip(row, "merged")
        elif area and term_of("unplaced", row[area.at].text):
            sheet.skip(row, "no_area")
        elif area and _is_group(sheet, self._body, at, area):
            sheet.skip(row, "group")
            if term_of("storey", sheet.name(row)):
                self._levels = levels_of_cell(sheet.name(row))
        else:
            return False
        return True

    def _take_room(self, row: Row) -> None:
        sheet = self._sheet
        if not (size := size_of(sheet, row, self._area, self._options)):
            is_a_room = sheet.name(row) and row_number(sheet, row)[:1].isdigit() and row_kind(sheet, row)
            if is_a_room or sheet.has_figures(row):
                sheet.doubt(row, "no_area")
            elif not _note_typical(sheet, row.text):
                sheet.skip(row, "no_area")
            return
        if (count := sheet.whole(row, sheet.column("count"), "pieces")) == 0:
            sheet.skip(row, "no_area")
            return
        if count is None and not sheet.is_kept(row):
            ask_if_several(sheet, row, self._body)
        label = row_label(sheet, row, count or 1)
        is_odd = self._is_after_total and not label.kind and self._rooms and sheet.is_alone_unnumbered(row, self._rooms)
        if is_odd and not sheet.is_kept(row):
            sheet.doubt(row, "room_or_sum")
        else:
            self._add(row, label, size, count or 1)

    def _add(self, row: Row, label: Label, size: dict[str, float], count: int) -> None:
        sheet, area = self._sheet, self._area
        is_shared = bool(area and "row" in area.meaning.tags)
        if area and count > 1 and "area_m2" in size:
            size["area_m2"] /= count if is_shared else 1
            sheet.note("per_row" if is_shared else "per_unit", title=area.title)
        area_m2 = size.get("area_m2") or size["length_mm"] * size["width_mm"] / 1e6
        self._levels = _own_levels(sheet, row) or self._levels
        room = room_of(label, label.number or sheet.words("place.row", n=row.number)) | size
        sheet.check(row, Room, room)
        levels = list[Level | None](self._levels) or [None]
        if len(self._found) + count * len(levels) > MAX_ROOMS:
            raise TooLarge(say("schedule.rooms", most=MAX_ROOMS), "file")
        for level in levels:
            self._found += [(label, room | {"id": label.number or None, "storey": level}) for _ in range(count)]
        self._rooms.append(row)
        self._figures.append(written_area(sheet, row, area) or area_m2)
        self._sums.append(self._figures[-1] * (1 if is_shared else count))
        self._is_after_total, self._in_group = False, self._in_group + 1
        amount = sheet.words.amount(round(area_m2, 2), "m²")
        times = f"{count * len(levels)} × " if count * len(levels) > 1 else ""
        sheet.take(row, f"{room['name']}{sheet.words('colon')} {times}{amount}")


def _is_measure(sheet: OpenTable, row: Row) -> bool:
    """Named for an area of the building, as "Net internal area" is."""
    return term_in("room_row", sheet.name(row) or row.text) == "area" and not sheet.is_numbered(row)


def _is_sum_of_kinds(sheet: OpenTable, row: Row, rooms: Sequence[Row], area: Column, figures: Sequence[float]) -> bool:
    """Of the last few rooms, or of the living rooms alone."""
    kinds = [row_kind(sheet, room) for room in rooms]
    living = [own for own, kind in zip(figures, kinds, strict=True) if kind in (RoomKind.BEDROOM, RoomKind.LOUNGE)]
    return sheet.adds_up(row, area, figures, 2) or sheet.adds_up(row, area, living)


def _note_typical(sheet: OpenTable, text: str) -> bool:
    if is_typical := bool(term_in("typical", text) or term_in("storey", text) == "range"):
        sheet.note("typical" if levels_of_cell(text)[1:] else "once")
    return is_typical


def _is_subtotal(sheet: OpenTable, row: Row, area: Column, figures: Sequence[float], in_group: int) -> bool:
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


def _words(sheet: OpenTable, row: Row) -> set[str]:
    """What tells the row from others."""
    own = (row[column.at].text for column in sheet.columns("index", "kind", "storey"))
    return {*own, sheet.name(row)} - {""}


def _is_group(sheet: OpenTable, rows: Sequence[Row], at: int, area: Column) -> bool:
    """A flat's or a storey's row with no number, over numbered rooms that add up to it."""
    if sheet.is_numbered(rows[at]) or not (stated := sheet.stated(rows[at], area)):
        return False
    parts = list(takewhile(sheet.is_numbered, (rows[below] for below in range(at + 1, len(rows)))))
    figures = [sum(sheet.stated(row, area)[:1]) for row in parts if not sheet.is_total(row)]
    return len(figures) > 1 and agree(sum(figures), stated[0])


def _own_levels(sheet: OpenTable, row: Row) -> list[Level]:
    if not (column := sheet.column("storey")) or is_blank(row[column.at]):
        return []
    if not (levels := levels_of_cell(row[column.at].text)):
        raise InvalidInput(say("schedule.storey", cell=sheet.where(row, column)), "file")
    sheet.use(column)
    _note_typical(sheet, row[column.at].text)
    return levels


def _numbered(sheet: OpenTable, rooms: list[dict[str, Any]]) -> list[dict[str, Any]]:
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
