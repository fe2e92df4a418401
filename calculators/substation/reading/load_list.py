"""Turns a load list into the `loads` of a request."""

from collections.abc import Mapping, Sequence
from typing import Any

from calculators.substation.reading.by_content import (
    ask_about_factor,
    ask_about_unknown,
    by_content,
    settle_counts,
    with_sensible_unit,
)
from calculators.substation.reading.columns import (
    LOAD_LIST,
    STATED,
    filled,
    line_columns,
    phase_column,
    size_columns,
)
from calculators.substation.reading.feeders import Feeders
from calculators.substation.reading.figures import (
    factors_of,
    fraction,
    installed_kw,
    phases_of,
    shaft_efficiency,
    size_of,
)
from calculators.substation.reading.leftovers import (
    check_other_sizes,
    check_post_fault,
    compensation,
    from_title,
    leave_the_rest,
    note_own_design_load,
)
from calculators.substation.reading.quantities import (
    count_of,
    implied_counts,
    is_of_one,
    is_of_one_by_totals,
    is_per_row,
    standby_count,
    sums,
)
from calculators.substation.reading.rows import check_total, is_called_standby, sorted_rows
from calculators.substation.reading.service import has_a_start, name_with_input, pair_inputs, service
from calculators.substation.reading.supply import bus_sections, categories, category, note_uneven_phases
from calculators.tables.grid import Row
from calculators.tables.headers import Column, has_numbers
from calculators.tables.numbers import is_blank
from calculators.tables.questions import asked_at_once
from calculators.tables.reader import Workbook, read_tables
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import term_of
from specs.errors import InvalidInput, NeedsInput, TooLarge
from specs.files import LoadListOptions
from specs.substation import MAX_FEEDERS, Load
from specs.wording import say

_FIELDS = {"A": "current_a", "kW": "power_kw", "kVA": "power_kva"}
_OF_A_SPARE = {*_FIELDS.values(), "name", "count", "cos_phi", "phases", "role", "breaker_a", "settings", "breaking_ka"}


def read_load_list(book: Workbook, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: LoadListOptions = arguments.get("file_options") or LoadListOptions()
    [sheet] = read_tables(book, LOAD_LIST, arguments.get("lang", "en"), options)
    with asked_at_once(sheet, STATED):
        fields = _read(sheet, options, arguments)
    return fields | {"source": sheet.provenance()}


def _read(sheet: OpenTable, options: LoadListOptions, arguments: Mapping[str, Any]) -> dict[str, Any]:
    by_content(sheet)
    body = list(sheet.body())
    items = [row for row in body if not sheet.is_total(row)]
    settle_counts(sheet, [row for row in items if has_numbers(row)])
    sizes = size_columns(sheet, items, options)
    rows, totals, spares = sorted_rows(sheet, body, sizes, options)
    if len(rows) > MAX_FEEDERS:
        raise TooLarge(say("loads.too_many", count=len(rows), most=MAX_FEEDERS), "file")
    sizes[0] = (
        with_sensible_unit(sheet, rows, sizes[0], options) if len(line_columns(sheet, sizes[0])) < 2 else sizes[0]
    )
    ask_about_unknown(sheet, rows, sizes[0])
    ask_about_factor(sheet, sizes[0])
    reading, loads = _Reading(sheet, rows, totals, sizes, options), dict[int, dict[str, Any]]()
    for row in rows:
        with sheet.asking(row):
            loads |= {row.number: load} if (load := reading.load(row)) else {}
    if not all(isinstance(error, NeedsInput) for error, _ in sheet.open):
        return {}
    # A total may hold the rows that the person has had left out.
    listed = [row for row in sheet.table.rows if row not in totals] if options.standby or options.skip_rows else []
    for total in totals:
        ways = [*sums(sheet, rows, total, sizes[0], reading.multiplied)]
        ways.append([sum(sheet.stated(row, sizes[0])[:1]) for row in listed if row.number < total.number])
        check_total(sheet, total, rows, totals, sizes[0], ways)
    if sheet.open:
        return {}
    if not loads:
        raise InvalidInput(say("loads.none", where=sheet.where(sheet.table.header[0])), "file")
    if sum(load["count"] for load in loads.values()) <= MAX_FEEDERS:
        note_uneven_phases(sheet, [Load(**load) for load in loads.values()], reading.shares)
    loads |= {row.number: load for row in spares if (load := reading.spare(row))}
    rows = [row for row in body if row.number in loads]
    pair_inputs(sheet, loads.values())
    check_post_fault(sheet, rows, loads)
    if not options.column and not sizes[0].stated:
        check_other_sizes(sheet, rows, loads)
    fields = _with_supply(sheet, rows, loads, arguments) | from_title(sheet, arguments)
    if any("cos_phi" in load for load in loads.values()):
        fields |= compensation(sheet, [row for row in body if row.number not in loads], arguments)
    if any("utilisation" in load for load in loads.values()):
        note_own_design_load(sheet, totals)
    leave_the_rest(sheet, rows)
    sheet.note_unused(rows)
    if unchecked := list(dict.fromkeys(" ".join(text.split())[:120] for text in sheet.unchecked)):
        fields["unchecked"] = unchecked[:MAX_FEEDERS]
    return fields


def _with_supply(
    sheet: OpenTable, rows: Sequence[Row], loads: Mapping[int, dict[str, Any]], arguments: Mapping[str, Any]
) -> dict[str, Any]:
    """The request's fields: each row's load with its section and category, and then its standby units."""
    for number, section in bus_sections(sheet, rows, arguments.get("transformers")).items():
        loads[number]["bus_section"] = section
    graded = categories(sheet, rows)
    for number, own in graded.items():
        loads[number]["category"] = min(own, loads[number].get("category", own))
    listed = []
    for row in rows:
        listed.append(load := loads[row.number])
        if "role" not in load and (count := standby_count(sheet, row)):
            unit = {name: value for name, value in load.items() if name != "bus_section"}
            listed.append(unit | {"count": min(count, load["count"]), "role": "standby"})
    grades = [graded.get(row.number) for row in rows if loads[row.number].get("role") != "spare"]
    return {"loads": listed, **category(sheet, grades, arguments)}


class _Reading:
    """`multiplied` has the implied quantities that were applied, and `shares` each load's current by phase."""

    def __init__(
        self,
        sheet: OpenTable,
        rows: Sequence[Row],
        totals: Sequence[Row],
        sizes: Sequence[Column],
        options: LoadListOptions,
    ) -> None:
        self._sheet, self._rows, self._totals, self._sizes, self._options = sheet, rows, totals, sizes, options
        self._implied = implied_counts(sheet, rows)
        self._is_crowded = sum(count_of(sheet, row) for row in rows) > MAX_FEEDERS
        self._has_room = sum(count_of(sheet, row) * self._implied.get(row.number, 1) for row in rows) <= MAX_FEEDERS
        self._per_row: dict[Column, bool] = {}
        self._phases = phase_column(sheet)
        self._feeders = Feeders(sheet, rows, sizes)
        self.multiplied: dict[int, int] = {}
        self.shares: list[Sequence[float]] = []

    def load(self, row: Row) -> dict[str, Any]:
        """Empty for a row with no load."""
        sheet, options = self._sheet, self._options
        size = next(own for own in self._sizes if not is_blank(row[own.at]))
        lines = line_columns(sheet, size)
        figures = [size_of(sheet, row, column, options) for column in lines or [size]]
        value, unit = max(figures)
        value = value if unit == "A" else sum(own for own, _ in figures)
        if size.stated and not lines:
            figures = [(value := value + self._added(row, size, unit), unit)]
        if not value or not count_of(sheet, row):
            sheet.skip(row, "no_load")
            return {}
        count, whole = self._units(row, size, value, unit)
        if lines:
            sheet.note("lines")
            count = 1 if self._per_row.get(size) else count  # The points of one circuit.
        elif len(sheet.columns("size")) > 1:
            sheet.note("column", title=size.title)
        is_joined = count > 1 and (self._is_crowded or (row.number in self.multiplied and not self._has_room))
        feeders = 1 if is_joined else count
        each = whole / shaft_efficiency(sheet, row, size, unit, is_motor=has_a_start(sheet, row)) / feeders
        load: dict[str, Any] = {
            "name": name_with_input(sheet, row) or None,
            "count": feeders,
            _FIELDS[unit]: float(f"{each:.10g}"),
        }
        load |= factors_of(sheet, row, size, unit, options) | self._feeders.length(row)
        load["phases"] = phases_of(sheet, row, self._phases)
        load["installed_kw"] = installed_kw(sheet, row, size) if count == 1 else None
        if len(lines) > 1:
            load["phases"] = 1 if sum(own > 0 for own, _ in figures) == 1 else 3
        load = {name: own for name, own in load.items() if own is not None}
        sheet.check(row, Load, load)
        if is_joined:
            sheet.note("one_feeder")
        load |= self._feeders.equipment(row, Load(**load), is_joined) | self._service(row, Load(**load), size)
        parts = [own / value for own, _ in figures]
        self.shares.append(shares := self._shares(row, parts, unit, load.get("phases", 3)))
        if load.get("phases") == 1 and any(shares):
            load["phase"] = "ABC"[shares.index(max(shares))]
        if load.get("role") == "spare":
            load = {name: own for name, own in load.items() if name in _OF_A_SPARE}
        amount = f"{feeders} × " * (feeders > 1) + sheet.words.amount(round(each, 3), unit)
        sheet.take(row, f"{sheet.name(row)}{sheet.words('colon')} {amount}".lstrip(": \xa0\u202f"))
        return load

    def _added(self, row: Row, size: Column, unit: str) -> float:
        """What the other stated columns of its kind add, as a heater does to a motor. Another unit cannot be added."""
        sheet, added = self._sheet, 0.0
        for column in filled(
            row, [own for own in self._sizes if own != size and own.meaning.tags == size.meaning.tags]
        ):
            value, own_unit = size_of(sheet, row, column, self._options)
            if own_unit == unit:
                sheet.note("added_columns")
                added += value
            elif value:
                sheet.leave(row, column)
        return added

    def spare(self, row: Row) -> dict[str, Any]:
        """Empty for one with no breaker, which is skipped."""
        if not (breaker := self._feeders.breaker(row)):
            self._sheet.skip(row, "spare")
            return {}
        self._sheet.take(row, self._sheet.name(row) or row.text)
        fields = {"name": self._sheet.name(row), "count": count_of(self._sheet, row), "role": "spare"} | breaker
        return {
            name: own for name, own in (fields | {"phases": phases_of(self._sheet, row, self._phases)}).items() if own
        }

    def _service(self, row: Row, load: Load, size: Column) -> dict[str, Any]:
        """A motor's rated power is at its shaft."""
        sheet, answer = self._sheet, self._options.standby
        fields = service(sheet, row, load)
        if answer == "feeder" and is_called_standby(sheet, row):
            fields.setdefault("role", "standby")
        if answer == "count" and fields.get("role") == "standby":
            del fields["role"]
        if "motor" in fields and "design" in size.meaning.tags:
            fields["feeds"] = "board"  # A design load may be a group's, with the start of its largest motor.
        is_nameplate = "motor" in fields and load.power_kw and not size.meaning.tags & {"shaft", "design", "drawn"}
        if is_nameplate and (efficiency := fraction(sheet, row, sheet.column("efficiency"))):
            fields["motor"]["efficiency"] = efficiency / 100 if efficiency > 1 else efficiency
        return fields

    def _units(self, row: Row, size: Column, value: float, unit: str) -> tuple[int, float]:
        """How many there are, and the load of them all."""
        sheet, count = self._sheet, count_of(self._sheet, row)
        if count > 1 and size not in self._per_row:
            self._per_row[size] = is_per_row(sheet, self._rows, self._totals, size, self._options)
            sheet.note("per_row" if self._per_row[size] else "per_unit", title=size.title)
        whole = value * (1 if self._per_row.get(size) else count)
        if implied := self._implied.get(row.number):
            of_one = is_of_one(sheet, row, size, (value, unit), implied, self._options)
            if of_one is None:
                of_one = is_of_one_by_totals(sheet, row, self._rows, self._totals, size, self._implied)
            sheet.note("implied_unit" if of_one else "implied_row", text=sheet.name(row)[:60])
            if of_one:
                self.multiplied[row.number] = implied
                return count * implied, whole * implied
        elif "unit" in size.meaning.tags and not sheet.column("count") and not self._implied:
            sheet.note("no_count", title=size.title)
        return count, whole

    def _shares(self, row: Row, parts: Sequence[float], unit: str, phases: int) -> Sequence[float]:
        """A single-phase load whose phase is not stated is on none."""
        if len(parts) == 3:
            return parts if unit == "A" else [part * phases for part in parts]
        stated = term_of("phase", row[self._phases.at].text) if self._phases else ""
        return [float(phases == 3 or stated == own) for own in "123"]
