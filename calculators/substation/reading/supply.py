"""What a load list states about the supply: bus sections, phases and the category of reliability."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Any

from calculators.substation.loads import demand_a
from calculators.substation.placement import placed
from calculators.substation.reading.columns import feeder_columns
from calculators.tables.grid import Row
from calculators.tables.numbers import is_blank
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import folded, found_in, term_in, term_of
from specs.substation import Load

_UNEVEN = 1.05
"""How much more than in the calculation the heaviest phase may carry before a note says so."""


def bus_sections(sheet: OpenTable, rows: Sequence[Row], transformers: object) -> dict[int, int]:
    """By the number of the row. They come from a column, or else from headings between the rows."""
    found = _sections_by_column(sheet, rows) or _sections_by_headings(sheet, rows)
    if "more" in found.values() or ("2" in found.values() and transformers in (1, "1")):
        sheet.note("no_sections")
        sheet.unchecked.append(sheet.words("unchecked.sections"))
        return {}
    if found:
        sheet.note("sections")
    return {number: int(section) for number, section in found.items()}


def _sections_by_column(sheet: OpenTable, rows: Sequence[Row]) -> dict[int, str]:
    for column in feeder_columns(sheet, "bus", "section"):
        filled = [row for row in rows if not is_blank(row[column.at])]
        terms = {row.number: _section(row[column.at].text) for row in filled}
        if 2 * sum(term in ("1", "2") for term in terms.values()) >= max(len(terms), 1):
            for row in filled:
                sheet.use(column) if terms[row.number] else sheet.leave(row, column)
            return {number: term for number, term in terms.items() if term}
    return {}


def _sections_by_headings(sheet: OpenTable, rows: Sequence[Row]) -> dict[int, str]:
    """One heading alone divides nothing."""
    loads, found = {row.number for row in rows}, {}
    section = next(filter(None, map(_heading, sheet.table.captions)), "")
    for row in sheet.table.rows:
        if row.number not in loads:
            section = _heading(sheet.name(row) or row.text) or section
        elif section:
            found[row.number] = section
    return found if len(set(found.values())) > 1 else {}


def _heading(text: str) -> str:
    return _section(text) if term_in("bus", text) else ""


def _section(text: str) -> str:
    """
    >>> [_section(text) for text in ("2", "I с.ш.", "Bus B", "Секция шин №3", "1, 2", "Итого по секции 1")]
    ['2', '1', '2', 'more', '', '']
    """
    return term_of("section", folded(text).replace(found_in("bus", text)[1], "").strip(" :.-"))


def note_uneven_phases(sheet: OpenTable, loads: Sequence[Load], shares: Sequence[Sequence[float]]) -> None:
    """A request cannot hold an unbalanced three-phase load. `shares` are the parts of a load's current by phase."""
    stated_a = max(
        fsum(demand_a(load) * load.count * own[phase] for load, own in zip(loads, shares, strict=True))
        for phase in range(3)
    )
    lines = placed([load.model_copy(update={"role": "duty", "pair": None}) for load in loads], 1).lines
    taken_a = max(fsum(line.running_a for line in lines if line.phase in (None, phase)) for phase in range(3))
    if stated_a > _UNEVEN * taken_a:
        sheet.note("uneven", stated=round(stated_a), taken=round(taken_a))
        sheet.unchecked.append(sheet.words("unchecked.phases"))


def categories(sheet: OpenTable, rows: Sequence[Row]) -> dict[int, int]:
    """By the number of the row, from a column whose every filled cell is one."""
    for column in feeder_columns(sheet, "category"):
        texts = {row.number: row[column.at].text for row in rows if not is_blank(row[column.at])}
        terms = {number: term_in("category", text) or term_of("grade", text) for number, text in texts.items()}
        if 2 * sum(map(bool, terms.values())) > len(terms):
            sheet.use(column)
            for row in rows:
                # The special group of category I needs a third source, which is not designed here.
                if row.number in terms and (not terms[row.number] or term_in("special", texts[row.number])):
                    sheet.leave(row, column)
            return {number: int(term) for number, term in terms.items() if term}
    return {}


def category(sheet: OpenTable, own: Sequence[int | None], arguments: Mapping[str, Any]) -> dict[str, int]:
    """The strictest that the list names, unless the request has its own. The laxest must be stated of every load."""
    titled = [(int(term), text) for text in sheet.table.captions if (term := term_in("category", text))]
    found = list(titled)
    if (strictest := min(filter(None, own), default=0)) and (strictest < 3 or None not in own):
        found.append((strictest, feeder_columns(sheet, "category")[0].title))
    if found and arguments.get("category") is None:
        sheet.note("category", title=min(found)[1][:80])
        return {"category": min(found)[0]}
    if titled and str(arguments["category"]) > str(min(titled)[0]):
        sheet.note("other_category")
        sheet.unchecked.append(min(titled)[1])
    return {}
