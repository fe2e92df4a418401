"""Reads an order sheet that has come back from a maker into the request that he offers, and lists what he changed."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from calculators.substation.papers.order_sheet import RECORD, Entry, choices
from calculators.tables.grid import Cell, Grid, Row
from calculators.tables.numbers import written
from calculators.tables.reader import Workbook
from calculators.tables.terms import folded, term_of
from specs.contract import LANGS, Lang
from specs.errors import InvalidInput
from specs.files import Provenance, Trace
from specs.substation import MAX_FEEDERS
from specs.units import Unit, unit_in_name
from specs.vocabulary import Words, entries
from specs.wording import say

_TEXTS = ("customer", "site", "climate", "ip_code", "meter", "colour")
_FLAGS = ("automatic_transfer", "shed_category_3")
_OF_THE_TIE = ("bus_tie_a", "bus_tie_settings", "automatic_transfer", "shed_category_3")
_SETTINGS_OF = {"incomer_a": "incomer_settings", "bus_tie_a": "bus_tie_settings", "breaker_a": "settings"}
_LONGEST = 120
_TO_FIVE = re.compile(r"\s* / \s* 5 \s* [AА]? $", re.VERBOSE)


def is_order_sheet(grids: Sequence[Grid]) -> bool:
    """By its record, or else by the maker's column, which no load list has."""
    titles = {folded(columns.split("|")[2]) for columns in entries("order_sheet")["main_columns"].values()}
    heads = (cell.text for grid in grids for row in grid.rows[:10] for cell in row.cells[:10])
    return any(grid.name == RECORD for grid in grids) or any(folded(text) in titles for text in heads)


def _record(grids: Sequence[Grid]) -> tuple[dict[str, Any], list[Entry]]:
    """The request, with its lists keyed by their places, and the cells as they were issued."""
    rows = [row for grid in grids if grid.name == RECORD for row in grid.rows[1:]]
    record = [Entry(*(row[at].text for at in range(len(Entry._fields)))) for row in rows]
    request: dict[str, Any] = {}
    for entry in record:
        if not entry.sheet:
            _holder(request, entry.path)[entry.path.rpartition(".")[2]] = json.loads(entry.text)
    return request, [entry for entry in record if entry.sheet]


def _holder(request: dict[str, Any], path: str) -> dict[str, Any]:
    for parent in path.split(".")[:-1]:
        request = request.setdefault(parent, {})
    return request


class _Table:
    """A visible worksheet, whose cells are found by their row's label and their column's title."""

    def __init__(self, grid: Grid | None, issued: Sequence[Entry]) -> None:
        rows, title = grid.rows if grid else [], folded(issued[0].column)
        at = next((at for at, row in enumerate(rows) if any(folded(cell.text) == title for cell in row.cells)), None)
        header, self._body = (rows[at], rows[at + 1 :]) if at is not None else (Row(0, []), [])
        self._columns = {folded(cell.text): place for place, cell in reversed(header.filled.items())}
        self._label_at = min(header.filled, default=0)
        self._rows = {folded(row[self._label_at].text): row for row in reversed(self._body)}
        self._issued = issued

    def cell(self, label: str, title: str) -> Cell | None:
        row, at = self._rows.get(folded(label)), self._columns.get(folded(title))
        return None if row is None or at is None else row[at]

    def additions(self) -> Iterator[str]:
        """Rows that were added, and cells outside the columns that were issued."""
        known = {id(self._rows.get(folded(entry.row))) for entry in self._issued}
        titles = {folded(title) for entry in self._issued for title in (entry.column, entry.offer) if title}
        own = {self._label_at, *(at for title, at in self._columns.items() if title in titles)}
        for row in self._body:
            if id(row) not in known:
                yield row.text
            else:
                yield from (
                    f"{row[self._label_at].text}: {cell.text}" for at, cell in row.filled.items() if at not in own
                )


def _value(path: str, cell: Cell) -> Any:
    """None if it cannot be read."""
    name = path.rpartition(".")[2]
    if name in _TEXTS:
        return " ".join(cell.text.split())[:_LONGEST]
    if name == "ct_primary_a":
        cell = Cell(_TO_FIVE.sub("", cell.text))
    kind = "flag" if name in _FLAGS else name
    worded = {folded(word): value for lang in LANGS for value, word in choices(kind, lang).items()}
    if worded:
        value = worded.get(folded(cell.text))
        return value == "true" if value and kind == "flag" else value
    number, unit = written(cell), unit_in_name(name) or ("kvar" if name.endswith("_kvar") else Unit.COUNT)
    if number is None or number.grouped is not None:
        return None
    return number.value if (term_of("unit", number.unit) or number.unit).replace("percent", "%") in ("", unit) else None


def _is_same(cell: Cell, issued: Entry) -> bool:
    value = _value(issued.path, cell) if issued.path else None
    return folded(cell.text) == folded(issued.text) or (isinstance(value, float) and f"{value:.12g}" == issued.text)


def _put(request: dict[str, Any], path: str, value: Any) -> None:
    """Another rating or kind of release voids the settings that were meant for the first. Later cells give the new."""
    own, name = _holder(request, path), path.rpartition(".")[2]
    if name in _SETTINGS_OF and (settings := own.get(_SETTINGS_OF[name])):
        own[_SETTINGS_OF[name]] = {"release": settings.get("release")}
    if name == "release":
        own.clear()
    own[name] = value


class _Answer(NamedTuple):
    """What stands in an issued cell's place now. `cell` is None if its row or column is gone."""

    entry: Entry
    what: str
    cell: Cell | None


def _answers(table: _Table, issued: Sequence[Entry], words: Words) -> Iterator[_Answer]:
    for entry in issued:
        what = words("feeder_cell", n=entry.row, column=entry.column) if entry.row.isdigit() else entry.row
        cell = table.cell(entry.row, entry.column)
        offered = table.cell(entry.row, entry.offer) if entry.offer else None
        yield _Answer(entry, what, offered if offered and offered.text and not _agrees(offered) else cell)


def read_returned_sheet(book: Workbook, lang: Lang) -> dict[str, Any]:
    try:
        return _read(book, Words("order_sheet", lang))
    except (LookupError, ValueError, TypeError, AttributeError) as error:  # The record was removed or edited.
        raise InvalidInput(say("substation.no_record"), "file") from error


def _read(book: Workbook, words: Words) -> dict[str, Any]:
    """A change that fits no field, or cannot be read, is `unchecked`, so the result is no PASS."""
    request, issued = _record(book.grids)
    grids, answers, unchecked = {grid.name: grid for grid in book.grids}, list[_Answer](), list[str]()
    for sheet in dict.fromkeys(entry.sheet for entry in issued):
        own = [entry for entry in issued if entry.sheet == sheet]
        table = _Table(grids.pop(sheet, None), own)
        answers += _answers(table, own, words)
        unchecked += table.additions()
    unchecked += [words("added_sheet", name=name) for name, grid in grids.items() if name != RECORD and grid.rows]
    changes = []
    for entry, what, cell in answers:
        if cell is None:
            unchecked += [words("missing", what=what)] if entry.text else []
        elif not _is_same(cell, entry):
            slots = {"what": what, "given": cell.text or "—", "issued": _issued(entry, words)}
            changes.append(words("changed" if entry.text else "filled", **slots))
            if entry.path and cell.text and (value := _value(entry.path, cell)) is not None:
                _put(request, entry.path, value)
            else:
                unchecked.append(f"{what}: {cell.text or '—'}")
    stated = [*request.pop("unchecked", {}).values(), *(" ".join(text.split())[:_LONGEST] for text in unchecked)]
    request |= {"loads": list(request["loads"].values()), "unchecked": list(dict.fromkeys(stated))[:MAX_FEEDERS]}
    read = [Trace(where=what, what=cell.text) for entry, what, cell in answers if entry.path and cell and cell.text]
    notes = changes if changes or unchecked else [words("unchanged")]
    return _consistent(request) | {
        "source": Provenance(file=book.name, format=book.format, read=tuple(read), notes=tuple(notes))
    }


def _agrees(offered: Cell) -> bool:
    return folded(offered.text).rstrip(".") in {
        folded(word) for words in entries("order_sheet")["agreed"].values() for word in words.split("|")
    }


def _issued(entry: Entry, words: Words) -> str:
    return words.number(float(entry.text)) if entry.text.replace(".", "", 1).isdecimal() else entry.text


def _consistent(request: dict[str, Any]) -> dict[str, Any]:
    """One transformer has no second section, and a stated multiple follows the offered setting."""
    for load in request["loads"]:
        ii_a = (load.get("settings") or {}).get("ii_a")
        if load.get("trip_multiple") and ii_a and load.get("breaker_a"):
            load["trip_multiple"] = round(ii_a / load["breaker_a"])
        if request.get("transformers") == 1:
            load.pop("bus_section", None)
    void = _OF_THE_TIE if request.get("transformers") == 1 else ()
    return {name: value for name, value in request.items() if name not in void and value != []}
