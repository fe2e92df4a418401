"""What a load list states about how a load is used: its role, its category, its pair and its motor's start."""

from collections.abc import Iterable
from typing import Any

from calculators.substation.loads import connected_a
from calculators.substation.reading.columns import feeder_columns, filled
from calculators.tables.grid import Row
from calculators.tables.headers import Column
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import folded, found_in, term_in, term_of
from specs.substation import Load

_MOST_MULTIPLE = 12
_LONGEST_PAIR = 100


def remarks(sheet: OpenTable, row: Row) -> list[str]:
    return [sheet.name(row) or row.text, *(row[column.at].text for column in sheet.columns("remark", ""))]


def stated_role(sheet: OpenTable, row: Row) -> str:
    """From a column of roles, whose cell is nothing but the role; or a fire load, by what is said of it or above it."""
    columns = filled(row, feeder_columns(sheet, "role"))
    role = next(filter(None, (term_of("role", row[column.at].text) for column in columns)), "")
    is_under_fire = term_in("fire_heading", sheet.heading_of(row))
    if role in ("", "duty") and (is_under_fire or any(term_in("fire", text) for text in remarks(sheet, row))):
        return "standby" if any(term_in("standby", text) for text in remarks(sheet, row)) else "fire"
    return role


def service(sheet: OpenTable, row: Row, load: Load) -> dict[str, Any]:
    fields: dict[str, Any] = {"motor": _motor(sheet, row, load)}
    role = stated_role(sheet, row)
    for column in filled(row, feeder_columns(sheet, "role")):
        if term_of("role", row[column.at].text):
            sheet.use(column)
    if role == "fire" and term_in("fire_heading", heading := sheet.heading_of(row)):
        sheet.note("fire_heading", text=heading[:60])
    elif role == "fire":
        sheet.note("fire")
    fields["role"] = role if role != "duty" else None
    fields["category"] = min(
        (int(own) for text in remarks(sheet, row) if (own := term_in("category", text))), default=0
    )
    for column in filled(row, feeder_columns(sheet, "pair"))[:1]:
        sheet.use(column)
        fields["pair"] = " ".join(row[column.at].text.split())[:_LONGEST_PAIR]
    return {name: value for name, value in fields.items() if value}


def name_with_input(sheet: OpenTable, row: Row) -> str:
    """Which input of its consumer a row is may stand in a column of its own."""
    name = sheet.name(row)
    for column in filled(row, sheet.columns("", "remark", "name")) if name and not term_in("input", name) else ():
        if term_of("input", text := row[column.at].text):
            sheet.use(column)
            return f"{name}, {text}"
    return name


def pair_inputs(sheet: OpenTable, loads: Iterable[dict[str, Any]]) -> None:
    """Two rows whose names differ only as "input 1" and "input 2" feed one consumer."""
    consumers: dict[str, list[dict[str, Any]]] = {}
    for load in loads:
        name = load.get("name", "")
        if (which := found_in("input", name)[1]) and load["count"] == 1 and not load.keys() & {"pair", "role"}:
            consumers.setdefault(folded(name).replace(which, "").strip(" ,-–"), []).append(load)
    for inputs in consumers.values():
        if len(inputs) == 2:
            sheet.note("inputs")
            inputs[0]["pair"] = inputs[1]["pair"] = inputs[0]["name"]


def _start_columns(sheet: OpenTable, row: Row) -> list[Column]:
    columns = filled(row, feeder_columns(sheet, "start", "start_multiple", "start_current"))
    return [column for column in columns if not term_of("no_starter", row[column.at].text)]


def has_a_start(sheet: OpenTable, row: Row) -> bool:
    return bool(_start_columns(sheet, row))


def _motor(sheet: OpenTable, row: Row, load: Load) -> dict[str, Any]:
    """A catalogue's multiple is that of a direct start. Star-delta takes a third of it, and a starter sets its own."""
    motor: dict[str, Any] = {}
    for column in _start_columns(sheet, row):
        kind, figure = term_in("feeder", column.title), sum(sheet.stated(row, column)[:1])
        multiple = figure / connected_a(load) if kind == "start_current" or column.meaning.unit == "A" else figure
        if start := term_in("start", row[column.at].text):
            motor["start"] = start
        elif 1 <= multiple <= _MOST_MULTIPLE and (kind == "start_current" or motor.get("start", "direct") == "direct"):
            motor["multiple"] = round(multiple, 2)
        elif motor.get("start") == "star_delta" and 3 <= multiple <= _MOST_MULTIPLE:
            motor["multiple"] = round(multiple / 3, 2)
        elif 1 <= multiple <= _MOST_MULTIPLE:
            sheet.note("starter", title=column.title)
        else:
            sheet.leave(row, column)
        sheet.use(column)
    return motor
