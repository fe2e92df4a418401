"""What a load list states outside the columns that are read: in its title, its remarks and its other columns."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import fsum
from typing import Any

from calculators.substation import norms
from calculators.substation.loads import connected_a
from calculators.substation.reading.cable_marks import LENGTH, plain
from calculators.substation.reading.columns import (
    SIZE_UNITS,
    base_unit,
    feeder_columns,
    feeder_term,
    filled,
    phase_column,
)
from calculators.substation.reading.quantities import count_of
from calculators.tables.grid import Row
from calculators.tables.headers import Column, Meaning
from calculators.tables.numbers import is_blank, is_number
from calculators.tables.sheet import OpenTable, agree
from calculators.tables.terms import term_in, term_of
from specs.substation import Load

DESIGNATION = re.compile(
    r"""
    (?: (?<! \d ) (?P<count> [12] ) [ ]? x? [ ]? )? (?: [bб]? kt[pп] \w{0,2} | tm[gг]? ) [ -]*
    (?: (?P<times> [12] ) [ ]? x [ ]? )?
    (?P<kva> \d{2,4} ) (?! [\d,.]*\d | [ ]? / [ ]? 0 )
    """,
    re.VERBOSE,
)
HIGH_VOLTAGE = re.compile(r"(?<! [\d.,(] ) (?P<kv> 6 | 10 ) [ ]? / [ ]? 0 [.,] 4", re.VERBOSE)
KVAR = re.compile(r"(?<! [\d.,] ) (?P<kvar> \d{1,4} ) [ ]? (?: kvar | kbap ) \b", re.VERBOSE)
_SIZE_FIELDS = {"A": "current_a", "kW": "power_kw", "kVA": "power_kva"}
_MOST_ABOVE, _ROUNDING_A = 1.15, 0.5
"""Lists reckon at 380 V, which alone gives 5% more current."""
_TECHNICAL = ("technical", "laying", "start", "insulation")


def from_title(sheet: OpenTable, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The request's own rating goes before the title's, as a designer's choice. Its voltage or winding does not."""
    title = " ".join(sheet.table.captions)
    found: dict[str, Any] = {}
    if (own := DESIGNATION.search(plain(title))) and int(own["kva"]) in norms.TRANSFORMERS_KVA:
        count = own["count"] or own["times"]
        found |= {"transformer_kva": int(own["kva"])} | ({"transformers": int(count)} if count else {})
    if own := HIGH_VOLTAGE.search(title):
        found["hv_kv"] = int(own["kv"])
    if term_in("winding", title):
        found["nameplate"] = {"vector_group": "Yyn"}
    if any(arguments.get(name, found[name]) != found[name] for name in found.keys() & {"hv_kv", "nameplate"}):
        sheet.unchecked.append(title)
    if taken := {name: value for name, value in found.items() if name not in arguments}:
        sheet.note("from_title")
    elif term_in("substation", title):
        sheet.note("title")
    return taken


def compensation(sheet: OpenTable, rows: Sequence[Row], arguments: Mapping[str, Any]) -> dict[str, int]:
    """From rows that are no loads, and that name a bank with its size."""
    sizes = [KVAR.search(plain(row.text)) for row in rows if term_in("bank", row.text)]
    if len(sizes) != 1 or not sizes[0] or "compensation_kvar" in arguments:
        return {}
    sheet.note("bank", kvar=int(sizes[0]["kvar"]))
    return {"compensation_kvar": int(sizes[0]["kvar"])}


def check_post_fault(sheet: OpenTable, rows: Sequence[Row], loads: Mapping[int, Mapping[str, Any]]) -> None:
    """A feeder is sized for its own load and its pair's, so a greater load in an outage is not covered."""
    for column in feeder_columns(sheet, "post_fault"):
        unit = term_in("unit", column.title)
        field, scale = _SIZE_FIELDS.get(base_unit(unit), ""), SIZE_UNITS.get(unit, 1)
        for row in (row for row in rows if filled(row, [column])):
            load, stated = loads[row.number], scale * sum(sheet.stated(row, column)[:1])
            carried = [own for own in loads.values() if own is load or own.get("pair", 0) == load.get("pair")]
            sizes = (connected_a(Load(**own)) if field == "current_a" else own.get(field, 0) for own in carried)
            most = fsum(size * own["count"] for size, own in zip(sizes, carried, strict=True))
            sheet.use(column) if stated and (stated <= most or agree(stated, most)) else sheet.leave(row, column)


def check_other_sizes(sheet: OpenTable, rows: Sequence[Row], loads: Mapping[int, Mapping[str, Any]]) -> None:
    """A design current that is well above what was read shows a misread: one phase, say, or another column."""
    currents = [own for own in sheet.columns("size") if own.meaning == Meaning("size", "A", frozenset({"design"}))]
    for column, row in product(currents, rows):
        load = Load(**loads[row.number])
        read_a = connected_a(load) * load.count
        if load.role != "spare" and min(sheet.stated(row, column), default=0) > _MOST_ABOVE * read_a + _ROUNDING_A:
            sheet.leave(row, column)


def note_own_design_load(sheet: OpenTable, totals: Sequence[Row]) -> None:
    """A form that sums by utilisation has its own Kp, which may be that of a network below the transformer."""
    for column in [own for own in sheet.columns("size") if "design" in own.meaning.tags][:1]:
        if totals and (stated := sheet.stated(totals[-1], column)):
            sheet.note("own_design_load", title=column.title, stated=stated[0])


def leave_the_rest(sheet: OpenTable, rows: Sequence[Row]) -> None:
    """What may change the design holds back a PASS, and any other remark is quoted.

    That is a figure under an unknown title, a remark on the wiring, and one with a figure on a row of several units.
    """
    phases, others = phase_column(sheet), []
    for column in sheet.columns("", "remark", "size", "breaker"):
        is_unknown = not sheet.is_used(column) and _is_unknown(column)
        is_free = column.meaning.role in ("", "remark") and feeder_term(column) in ("", "role") and column != phases
        for row in rows:
            cell = row[column.at]
            said = LENGTH.sub("", plain(cell.text)) if is_free and cell.text != sheet.name(row) else ""
            is_remark = column.meaning.role == "remark" and said.strip() and not _is_read(cell.text)
            may_count = is_remark and any(char.isdigit() for char in said) and count_of(sheet, row) > 1
            is_special = term_in("category", said) and term_in("special", said)
            is_technical = is_special or any(term_in(group, said) for group in _TECHNICAL)
            if (is_unknown and is_number(cell)) or is_technical or may_count:
                sheet.leave(row, column)
            elif is_remark and not is_blank(cell):
                others.append(cell.text)
    sheet.note_remarks(others)


def _is_read(remark: str) -> bool:
    return bool(term_of("role", remark) or any(term_in(group, remark) for group in ("category", "fire", "standby")))


def _is_unknown(column: Column) -> bool:
    is_another_size = column.meaning.role == "size" and (column.meaning.tags or term_in("size", column.title))
    return column.meaning.role != "remark" and not is_another_size and not feeder_term(column)
