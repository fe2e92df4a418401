"""What the columns of a load list mean, and which of them holds the loads."""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import mode

from calculators.substation.reading.cable_marks import read_mark, type_mark
from calculators.tables.grid import Row
from calculators.tables.headers import Column, Meaning, Subject
from calculators.tables.numbers import is_blank, is_number, written
from calculators.tables.sheet import OpenTable, agree
from calculators.tables.terms import folded, found_in, term_in, term_of
from specs.errors import NeedsInput, quoted
from specs.files import LoadListOptions
from specs.substation import MAX_FEEDERS
from specs.wording import cited, either, say

SIZE_UNITS = {"A": 1, "kA": 1000, "kW": 1, "W": 0.001, "MW": 1000, "kVA": 1, "VA": 0.001, "MVA": 1000, "hp": 0.7457}
_FACTORS = ("cos", "tan", "demand", "use", "coincidence", "efficiency")
_OF_THE_FEEDER = ("runs", "grouped", "cores", "start", "start_multiple", "start_current", "pair", "post_fault")
"""Their titles may speak of a number or a current, but they hold no quantity and no load."""
_CHOICE = re.compile(r"[/|] | [ ] (?: or | ou | или ) [ ]", re.VERBOSE)
_INITIAL = re.compile(r"(?<! [^\W\d] ) [^\W\d] [.-] [ ]? $", re.VERBOSE)
_RATINGS_A = frozenset(
    {6, 10, 16, 20, 25, 32, 40, 50, 63, 80, 100, 125, 160, 200, 250, 315, 320, 400, 500, 630, 800, 1000, 1250, 1600}
)


def base_unit(unit: str) -> str:
    """
    >>> [base_unit(unit) for unit in ("W", "MVA", "kA", "hp", "")]
    ['kW', 'kVA', 'A', 'kW', '']
    """
    if unit == "hp":
        return "kW"
    return next((base for base in ("kVA", "kW", "A") if unit.endswith(base.removeprefix("k"))), "")


def unit_of_title(title: str) -> str:
    """A unit is never a title's last letter, and a title that offers a choice of units states none.

    >>> [unit_of_title(title) for title in ("Load in K.W", "Ток, А", "Current A", "Block A", "P (x.W)", "P (kW/kVA)")]
    ['kW', 'A', 'A', '', '', '']
    """
    unit, words = found_in("unit", title)
    if len({term_in("unit", part) for part in _CHOICE.split(title)} & SIZE_UNITS.keys()) > 1:
        return "" if unit in SIZE_UNITS else unit
    if unit in ("A", "W", "VA") and len(words) < 3:
        before = folded(title).rpartition(words)[0]
        is_a_part = _INITIAL.search(before) and not term_of("size", before.strip(" .-"))
        is_a_label = before.endswith(" ") and before.rstrip()[-1].isalpha() and not before.endswith(" in ")
        if is_a_part or (is_a_label and not any(term_in(group, before) for group in ("size", "no_load", "stage"))):
            return ""
    return unit


@lru_cache(maxsize=4096)
def meaning(titles: tuple[str, ...]) -> Meaning:
    """The lowest title decides where it can, since the upper ones are shared with other columns.

    >>> [meaning(titles)[:2] for titles in (("Мощность, кВт", "Руст"), ("Кол. фаз",), ("Breaker (A)",))]
    [('size', 'kW'), ('phases', ''), ('breaker', 'A')]
    """
    whole, last = " ".join(titles), titles[-1]
    if len(titles) > 1 and term_of("line", last) and (upper := meaning(titles[:-1])).unit in SIZE_UNITS:
        return upper._replace(tags=upper.tags | {"line"})
    own_unit, own_role = unit_of_title(last), term_in("load", last)
    # Alone, "Км" is the power factor.
    if own_unit == "km" and len(titles) > 1 and meaning(titles[:-1]).role == "length":
        own_role = "length"
    unit = next(filter(None, map(unit_of_title, reversed(titles))), "")
    size = term_in("size", last) or term_in("size", whole)
    # Folded, the English "Ph" is the Russian "Рн".
    if last.lower().rstrip(".") == "ph" and unit not in SIZE_UNITS:
        return Meaning("phases")
    if own_role in (*_FACTORS, "length", "voltage") and own_unit not in (*SIZE_UNITS, "kvar"):
        return Meaning(own_role, own_unit, frozenset(filter(None, [term_in("share", last)])))
    if unit == "energy" or term_in("feeder", whole) in _OF_THE_FEEDER:
        return Meaning("other")
    if unit == "kvar" or (size == "reactive" and own_unit not in SIZE_UNITS):
        return Meaning("reactive", "kvar", _tags(titles)) if unit == "kvar" else Meaning()
    role = own_role or term_in("load", whole) or ("count" if unit == "pieces" else "")
    if own_unit not in SIZE_UNITS and role in ("count", "phases", "index", "unit", "remark", *_FACTORS, "length"):
        is_whole_word = role == "unit" and size
        if not is_whole_word and (own_role or not size):
            is_standby = role == "count" and term_in("standby", whole) and not term_in("duty", last)
            return Meaning("standby" if is_standby else role, own_unit)
    if barred := term_in("no_load", whole):
        is_design = "design" in _tags(titles[-1:]) and unit in SIZE_UNITS and not term_in("no_load", last)
        if not is_design and (unit in SIZE_UNITS or role not in ("name", "tag")):
            return Meaning(barred, unit)
    if unit == "kA" and "design" not in _tags(titles) and size != "power":
        return Meaning("other", unit)
    if unit in SIZE_UNITS or (size and (role != "name" or term_in("stage", whole)) and not unit):
        return Meaning("size", unit or ("A" if size == "current" else ""), _tags(titles) | _of_unit(unit))
    return Meaning("name", tags=frozenset({"weak"})) if role == "tag" else Meaning(role, unit * (role != "name"))


def _tags(titles: Sequence[str]) -> frozenset[str]:
    groups = ("stage", "per", "of")
    found = (next(filter(None, (term_in(group, own) for own in reversed(titles))), "") for group in groups)
    return frozenset(filter(None, found))


def _of_unit(unit: str) -> frozenset[str]:
    """Horsepower is always a shaft's."""
    return frozenset({"shaft"} if unit == "hp" else ())


def _is_header(columns: Sequence[Column]) -> bool:
    roles = [column.meaning.role for column in columns]
    return "breaker" in roles or any(
        column.meaning.role == "size" and (column.meaning.unit or len(columns) > 1 or len(column.title) < 12)
        for column in columns
    )


def label_of(row: Row) -> str:
    return next((cell.text for cell in row.filled.values() if not is_number(cell)), "")


def _is_item(row: Row) -> bool:
    return not any(term_in(group, label_of(row)) for group in ("total", "load_row", "result"))


STATED = {
    "name": Meaning("name"),
    "index": Meaning("index"),
    "load": Meaning("size"),
    **{f"load_{unit.lower()}": Meaning("size", unit) for unit in ("A", "W", "kW", "kVA")},
    "unit": Meaning("unit"),
    "quantity": Meaning("count", tags=frozenset({"times"})),
    "standby_quantity": Meaning("standby"),
    "cos_phi": Meaning("cos"),
    "demand_factor": Meaning("demand"),
    "utilisation": Meaning("use", tags=frozenset({"rtm"})),
    **{word: Meaning(word) for word in ("phases", "voltage", "length")},
    "breaker": Meaning("breaker", "A"),
    **{word: Meaning("other", tags=frozenset({word})) for word in ("cable", "category")},
    "ignore": Meaning("ignored"),
}
LOAD_LIST = Subject("table.load_list", meaning, _is_header, 5 * MAX_FEEDERS, STATED, _is_item, has_sides=True)


def size_columns(sheet: OpenTable, rows: Sequence[Row], options: LoadListOptions) -> list[Column]:
    """The best first. The others serve rows that are empty in it."""
    if stated := [column for column in sheet.columns("size") if column.stated]:
        return stated
    if options.column:
        named = (column for column in sheet.table.columns if column.at == options.column - 1)
        chosen = next(named, Column(options.column - 1, f"#{options.column}", Meaning()))
        return [chosen._replace(meaning=chosen.meaning._replace(role="size"))]
    columns = [column for column in sheet.columns("size") if any(is_number(row[column.at]) for row in rows)]
    # Ки·P is a mean load, which the design load exceeds.
    columns = [column for column in columns if "mean" not in column.meaning.tags] or columns
    columns = columns or [column for column in sheet.columns("size") if not sheet.column("breaker")]
    if not columns or all(holds_ratings(sheet, column, rows) for column in columns):
        rating = (columns or sheet.columns("breaker"))[-1]
        raise NeedsInput(
            f"The list gives only what look like breaker ratings ({quoted(rating.title)}), and a rating is not a load. "
            f"Ask for the loads in A, kW or kVA. If the column does hold them, set `file_options.column` to "
            f"{rating.at + 1}.",
            "file_options.column",
            text=say("loads.only_ratings", title=cited(rating.title), number=rating.at + 1),
        )
    if _is_catalogue(sheet, columns, rows):
        raise NeedsInput(
            "The table looks like a catalogue of cables, and an ampacity is not a load. Ask for the loads. If "
            f"{quoted(columns[0].title)} does hold them, set `file_options.column` to {columns[0].at + 1}.",
            "file_options.column",
            text=say("loads.catalogue", title=cited(columns[0].title), number=columns[0].at + 1),
        )
    has_cos = options.cos_phi or sheet.column("cos", "tan", "reactive")
    has_lines = any(len(line_columns(sheet, column)) == 3 for column in columns)
    order = ("kW", "kVA", "A", "") if has_cos else ("kVA", "A", "kW", "")

    def rank(column: Column) -> tuple[bool, bool, bool, bool, int, bool, int]:
        tags, unit = column.meaning.tags, base_unit(column.meaning.unit)
        per = 0 if "unit" in tags else 1 if "row" in tags else 2
        is_rating, is_hp = holds_ratings(sheet, column, rows), column.meaning.unit == "hp"
        is_of_a_point = has_lines and "unit" in tags and "line" not in tags
        return is_rating, "design" not in tags, is_of_a_point, "line" in tags, order.index(unit), is_hp, per

    columns.sort(key=rank)
    best, *rivals = (column for column in columns if rank(column) == rank(columns[0]))
    for rival in rivals if len(line_columns(sheet, best)) != 3 else ():
        if is_product(sheet, rows, best, rival, sheet.columns("count")):
            columns.insert(0, columns.pop(columns.index(rival)))
            best = rival
        elif not any(is_product(sheet, rows, rival, best, own) for own in (sheet.columns("count"), [])):
            choices = "; ".join(f"{column.at + 1} for {quoted(column.title)}" for column in (best, rival))
            question = NeedsInput(
                f"Which column holds the loads? Set `file_options.column` to {choices}. If they add up, "
                "say in `file_options.columns` that each holds a load.",
                "file_options.column",
                text=say(
                    "loads.which_column",
                    first=best.at + 1,
                    second=rival.at + 1,
                    choices=either(
                        say("loads.column", number=own.at + 1, title=cited(own.title)) for own in (best, rival)
                    ),
                ),
            )
            sheet.ask(question)
    return _usual_first([column for column in columns if not holds_ratings(sheet, column, rows)], rows)


def _usual_first(sizes: list[Column], rows: Sequence[Row]) -> list[Column]:
    """Totals are checked in the first column, so it is that of most rows, if no row then gives another figure."""
    own = [found for row in rows if (found := filled(row, sizes))]
    usual = mode(found[0] for found in own) if own else None
    if not usual or any(usual in found[1:] for found in own):
        return sizes
    return sorted(sizes, key=lambda column: column != usual)


def _is_catalogue(sheet: OpenTable, sizes: Sequence[Column], rows: Sequence[Row]) -> bool:
    """Rows that nothing but a cable's size names; or bare currents beside a section or figures for a kilometre."""
    if any("design" in own.meaning.tags or term_in("load_word", own.title) for own in sizes):
        return False
    names = [sheet.name(row) or label_of(row) for row in rows if sheet.stated(row, sizes[0])]
    if 2 * sum(bool(type_mark(name) and read_mark(name, 3)) for name in names) > len(names):
        return True
    is_unnamed = not sheet.column("name") and bool(feeder_columns(sheet, "csa", "section"))
    has_constants = any(term_in("catalogue", column.title) for column in sheet.table.columns)
    are_currents = all(own.meaning.unit == "A" for own in sizes)
    return are_currents and (is_unnamed or (has_constants and not sheet.column("length")))


def line_columns(sheet: OpenTable, size: Column) -> list[Column]:
    """Those of L1, L2 and L3, if this column is one of them."""
    return [own for own in sheet.columns("size") if "line" in size.meaning.tags and own.meaning == size.meaning]


def factor_columns(sheet: OpenTable) -> list[Column]:
    """A demand factor already holds the factor of use."""
    return sheet.columns("demand", "use")[:1] + sheet.columns("coincidence")[:1]


def feeder_columns(sheet: OpenTable, *terms: str) -> list[Column]:
    """Those that hold no load and no factor, by what their titles say of the feeder."""
    free = [
        *sheet.columns("", "other", "breaker", "remark"),
        *(own for own in sheet.columns("name") if own.meaning.tags),
    ]
    return [column for term in terms for column in free if feeder_term(column) == term]


def feeder_term(column: Column) -> str:
    if column.stated == "cable":  # Such a column may hold bare sections as well as marks.
        return "csa"
    return column.stated or term_in("feeder", column.title)


def filled(row: Row, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if not is_blank(row[column.at])]


def utilisation_column(sheet: OpenTable) -> Column | None:
    """Ки is always RTM's. A "utilisation" beside a coincidence factor is IEC's ku, and the two give a demand factor."""
    for column in sheet.columns("use") if not sheet.column("demand") else ():
        if "rtm" in column.meaning.tags or ("utilisation" in column.meaning.tags and not sheet.column("coincidence")):
            return column
    return None


def phase_column(sheet: OpenTable) -> Column | None:
    """By its title, or else by cells that all say "single-phase" or "three-phase"."""
    for column in sheet.columns("phases", "", "remark"):
        texts = [row[column.at].text for row in sheet.table.rows if not is_blank(row[column.at])]
        is_worded = any(len(text) > 3 for text in texts) and all(term_of("phases", text) for text in texts)
        if column.meaning.role == "phases" or is_worded:
            return column
    return None


def holds_ratings(sheet: OpenTable, column: Column, rows: Sequence[Row]) -> bool:
    """A "rated current" that is a standard rating in every row is the breaker's."""
    if column.meaning.unit != "A" or "rated" not in column.meaning.tags:
        return False
    return all(value in _RATINGS_A for row in rows for value in sheet.stated(row, column)[:1])


def is_product(sheet: OpenTable, rows: Sequence[Row], result: Column, first: Column, others: Sequence[Column]) -> bool:
    """Whether one column is another times some more, in every row that has both."""
    for row in rows:
        if (stated := sheet.stated(row, result)) and (values := sheet.stated(row, first)):
            for column in others:
                factor = None if is_blank(row[column.at]) else written(row[column.at])
                if factor:
                    is_percent = "percent" in (term_of("unit", factor.unit), column.meaning.unit)
                    values[0] *= factor.value / (100 if is_percent else 1)
            if not agree(stated[0], values[0]):
                return False
    return True
