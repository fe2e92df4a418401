"""Turns a load list into the `loads` of a request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

from calculators.substation.reading.columns import (
    LOAD_LIST,
    SIZE_UNITS,
    base_unit,
    by_content,
    factor_columns,
    is_product,
    line_columns,
    phase_column,
    size_columns,
    utilisation_column,
)
from calculators.substation.reading.feeders import Feeders
from calculators.substation.reading.leftovers import check_post_fault, compensation, from_title, leave_the_rest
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
from calculators.substation.reading.service import pair_inputs, service
from calculators.substation.reading.supply import bus_sections, categories, category, note_uneven_phases
from calculators.tables.grid import Cell, Row
from calculators.tables.headers import Column
from calculators.tables.numbers import is_blank
from calculators.tables.reader import Workbook, read_tables
from calculators.tables.sheet import Sheet
from calculators.tables.terms import term_of
from specs.errors import InvalidInput, NeedsInput, TooLarge
from specs.files import LoadListOptions
from specs.substation import MAX_FEEDERS, Load
from specs.wording import say

_FIELDS = {"A": "current_a", "kW": "power_kw", "kVA": "power_kva"}
_OF_A_SPARE = {*_FIELDS.values(), "name", "count", "cos_phi", "phases", "role", "breaker_a", "settings", "breaking_ka"}


def read_load_list(book: Workbook, arguments: Mapping[str, Any]) -> dict[str, Any]:
    options: LoadListOptions = arguments.get("file_options") or LoadListOptions()
    [sheet] = read_tables(book, LOAD_LIST, arguments.get("lang", "en"), options.sheet)
    sheet = by_content(sheet)
    sheet.mark, sheet.takes_mark = options.decimal_mark, True
    body = []
    for row in sheet.body():
        if row.number in options.skip_rows:
            sheet.skip(row, "asked")
        else:
            body.append(row)
    sizes = size_columns(sheet, [row for row in body if not sheet.is_total(row)], options)
    rows, totals, spares = sorted_rows(sheet, body, sizes, options)
    if len(rows) > MAX_FEEDERS:
        raise TooLarge(say("loads.too_many", count=len(rows), most=MAX_FEEDERS), "file")
    reading = _Reading(sheet, rows, totals, sizes, options)
    loads = {row.number: load for row in rows if (load := reading.load(row))}
    # A total may hold the rows that the person has had left out.
    listed = [row for row in sheet.table.rows if row not in totals] if options.standby or options.skip_rows else []
    for total in totals:
        ways = [*sums(sheet, rows, total, sizes[0], reading.multiplied)]
        ways.append([sum(sheet.stated(row, sizes[0])[:1]) for row in listed if row.number < total.number])
        check_total(sheet, total, rows, totals, sizes[0], ways)
    if not loads:
        raise InvalidInput(say("loads.none", where=sheet.where(sheet.table.header[0])), "file")
    if sum(load["count"] for load in loads.values()) <= MAX_FEEDERS:
        note_uneven_phases(sheet, [Load(**load) for load in loads.values()], reading.shares)
    loads |= {row.number: load for row in spares if (load := reading.spare(row))}
    rows = [row for row in body if row.number in loads]
    pair_inputs(sheet, loads.values())
    check_post_fault(sheet, rows, loads)
    fields = _with_supply(sheet, rows, loads, arguments) | from_title(sheet, arguments)
    if any("cos_phi" in load for load in loads.values()):
        fields |= compensation(sheet, [row for row in body if row.number not in loads], arguments)
    leave_the_rest(sheet, rows)
    sheet.note_unused(rows)
    if sheet.unchecked:
        fields["unchecked"] = list(dict.fromkeys(" ".join(text.split())[:120] for text in sheet.unchecked))[
            :MAX_FEEDERS
        ]
    return fields | {"source": sheet.provenance()}


def _with_supply(
    sheet: Sheet, rows: Sequence[Row], loads: Mapping[int, dict[str, Any]], arguments: Mapping[str, Any]
) -> dict[str, Any]:
    """The request's fields: each row's load with its section and category, and then its standby units."""
    for number, section in bus_sections(sheet, rows, arguments.get("transformers")).items():
        loads[number]["bus_section"] = section
    for number, own in categories(sheet, rows).items():
        loads[number]["category"] = own
    listed = []
    for row in rows:
        listed.append(load := loads[row.number])
        if "role" not in load and (count := standby_count(sheet, row)):
            unit = {name: value for name, value in load.items() if name != "bus_section"}
            listed.append(unit | {"count": min(count, load["count"]), "role": "standby"})
    grades = [load.get("category") for load in listed if load.get("role") != "spare"]
    return {"loads": listed, **category(sheet, grades, arguments)}


class _Reading:
    """`multiplied` has the implied quantities that were applied, and `shares` each load's current by phase."""

    def __init__(
        self,
        sheet: Sheet,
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
        figures = [_size(sheet, row, column, options) for column in lines or [size]]
        value, unit = max(figures)
        value = value if unit == "A" else sum(own for own, _ in figures)
        if not value or not count_of(sheet, row):
            sheet.skip(row, "no_load")
            return {}
        count, whole = self._units(row, size, value, unit)
        if lines:
            sheet.note("lines")
        elif len(sheet.columns("size")) > 1:
            sheet.note("column", title=size.title)
        is_joined = count > 1 and (self._is_crowded or (row.number in self.multiplied and not self._has_room))
        feeders = 1 if is_joined else count
        each = whole / _efficiency(sheet, row, size, unit) / feeders
        load: dict[str, Any] = {"name": sheet.name(row) or None, "count": feeders, _FIELDS[unit]: float(f"{each:.10g}")}
        load |= _particulars(sheet, row, size, unit, options) | self._feeders.length(row)
        load["phases"] = _phases(sheet, row, self._phases)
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

    def spare(self, row: Row) -> dict[str, Any]:
        """Empty for one with no breaker, which is skipped."""
        if not (breaker := self._feeders.breaker(row)):
            self._sheet.skip(row, "spare")
            return {}
        self._sheet.take(row, self._sheet.name(row) or row.text)
        fields = {"name": self._sheet.name(row), "count": count_of(self._sheet, row), "role": "spare"} | breaker
        return {
            name: own for name, own in (fields | {"phases": _phases(self._sheet, row, self._phases)}).items() if own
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
        is_nameplate = "motor" in fields and load.power_kw and not size.meaning.tags & {"shaft", "design"}
        if is_nameplate and (efficiency := _fraction(sheet, row, sheet.column("efficiency"))):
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


def _efficiency(sheet: Sheet, row: Row, size: Column, unit: str) -> float:
    """Only a shaft power lacks it."""
    if (
        unit != "kW"
        or "shaft" not in size.meaning.tags
        or not (eta := _fraction(sheet, row, sheet.column("efficiency")))
    ):
        return 1
    if eta > 1:
        raise InvalidInput(say("loads.efficiency", where=sheet.where(row)), "file")
    sheet.note("efficiency", title=size.title)
    return eta


def _size(sheet: Sheet, row: Row, column: Column, options: LoadListOptions) -> tuple[float, str]:
    value, unit = sheet.number(row, column, SIZE_UNITS) or (0, "")
    beside = sheet.column("unit")
    if beside and (own := term_of("unit", row[beside.at].text)) in SIZE_UNITS:
        unit = own
        sheet.use(beside)
    if unit and unit not in SIZE_UNITS:
        raise InvalidInput(
            f"{sheet.where(row, column)} is in {unit}. Give the loads in A, kW or kVA.",
            "file",
            text=say("loads.wrong_unit", cell=sheet.where(row, column)),
        )
    if value and not (unit := unit or options.unit or ""):
        raise NeedsInput(
            f'What is the unit of {sheet.where(row, column)}? Set `file_options.unit` to "A", "kW" or "kVA".',
            "file_options.unit",
            text=say("loads.which_unit", cell=sheet.where(row, column)),
        )
    return value * SIZE_UNITS.get(unit, 1), base_unit(unit)


def _further_factor(sheet: Sheet, row: Row, size: Column) -> Column | None:
    """A coincidence factor after a design load that does not hold it: by the arithmetic, or else by its title."""
    share = sheet.column("coincidence")
    if not share or share.at < size.at or not sheet.stated(row, share):
        return None
    installed = [own for own in sheet.columns("size") if "design" not in own.meaning.tags and sheet.stated(row, own)]
    ways = [sheet.columns("demand", "use")[:1] + counts for counts in ([], sheet.columns("count")[:1])]
    is_left_out = any(is_product(sheet, [row], size, own, way) for own in installed for way in ways)
    return share if is_left_out or ("peak" in share.meaning.tags and not installed) else None


def _fraction(sheet: Sheet, row: Row, column: Column | None) -> float | None:
    if column and "/" in column.title + row[column.at].text and column.meaning.role == "cos":
        # "cos φ / tg φ" share a cell in the standard form.
        text, slash, _ = row[column.at].text.partition("/")
        if slash and "tg" in column.title.lower():
            row = replace(row, cells=[Cell(text.strip())] * (column.at + 1))
    if not (found := sheet.number(row, column, {"percent": 0.01}, (0, 10))):
        return None
    return found[0] / 100 if found[1] == "percent" else found[0]


def _cos_phi(sheet: Sheet, row: Row, size: Column, unit: str) -> float | None:
    if (cos := _fraction(sheet, row, sheet.column("cos"))) is not None:
        return cos
    if (tan := _fraction(sheet, row, sheet.column("tan"))) is not None:
        return round(1 / hypot(1, tan), 6)
    for column in sheet.columns("reactive") if unit == "kW" else ():
        is_alike = ("design" in column.meaning.tags) == ("design" in size.meaning.tags) or len(
            sheet.columns("size")
        ) < 2
        active, reactive = sheet.number(row, size, SIZE_UNITS), sheet.number(row, column, {"kvar": 1})
        if is_alike and active and reactive:
            return round(1 / hypot(1, reactive[0] / (active[0] * SIZE_UNITS.get(active[1], 1))), 6)
    return None


def _particulars(sheet: Sheet, row: Row, size: Column, unit: str, options: LoadListOptions) -> dict[str, Any]:
    fields: dict[str, Any] = {"cos_phi": _cos_phi(sheet, row, size, unit)}
    fields["cos_phi"] = options.cos_phi if fields["cos_phi"] is None else fields["cos_phi"]
    utilisation = utilisation_column(sheet) if "design" not in size.meaning.tags else None
    if (unit == "kW" or utilisation) and fields["cos_phi"] is None:
        raise NeedsInput(
            f"The load in {sheet.where(row)} needs a cos φ and has none. Ask for it, and set `file_options.cos_phi`.",
            "file_options.cos_phi",
            text=say("loads.cos_phi", where=sheet.where(row)),
        )
    if "mean" in size.meaning.tags:
        sheet.leave(row, size)
    elif utilisation:
        fields["utilisation"] = _fraction(sheet, row, utilisation)
        sheet.note("utilisation" if fields["utilisation"] else "no_factor", title=utilisation.title)
    elif "design" in size.meaning.tags:
        if share := _further_factor(sheet, row, size):
            fields["demand_factor"] = _fraction(sheet, row, share)
            sheet.note("further_factor", title=size.title, factor=share.title)
        elif factor_columns(sheet):
            sheet.note("design", title=size.title)
    else:
        for column in factor_columns(sheet):
            if (factor := _fraction(sheet, row, column)) is None:
                sheet.note("no_factor")
            else:
                fields["demand_factor"] = round(fields.get("demand_factor", 1) * factor, 9)
    return fields


def _phases(sheet: Sheet, row: Row, stated: Column | None) -> int | None:
    volts = 0.0
    if column := sheet.column("voltage"):
        sheet.use(column)
        # Of "380/220" the line voltage counts.
        parts = (replace(row, cells=[Cell(text.strip())] * (column.at + 1)) for text in row[column.at].text.split("/"))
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
