"""What a row of a schedule says of its room: the number, the kind and the residents."""

import re
from collections.abc import Iterator, Sequence
from math import ceil

from calculators.building.reading.labels import BUNK, BUNK_SLEEPS, Label, any_of, kind_of, read_label
from calculators.tables.grid import Row
from calculators.tables.headers import Column
from calculators.tables.sheet import OpenTable
from calculators.tables.terms import term_in, term_of
from specs.errors import NeedsInput
from specs.plan import RoomKind
from specs.wording import cited, say

SEVERAL = re.compile(
    rf"""
    (?<! [\d.,/-] ) (?P<first> [1-9] \d{{0,3}} ) [ ]?
    (?P<link> [-–—…÷] | \.\.\.? | {any_of("to")} | (?: [,;&] | {any_of("and")} ) (?= \d{{3}} | [ ] \d ) )
    [ ]? (?P<last> [1-9] \d{{0,3}} ) (?! [./-]? \d )
    """,
    re.VERBOSE,
)
_MOST_IN_A_RANGE = 100


def row_number(sheet: OpenTable, row: Row) -> str:
    """Of a row's place in the list and the room's own number, the latter stands second."""
    return " ".join(row[columns[-1].at].text.split())[:20] if (columns := sheet.columns("index")) else ""


def row_kind(sheet: OpenTable, row: Row) -> RoomKind | None:
    """A column of kinds overrules the name."""
    stated = (row[column.at].text for column in sheet.columns("kind"))
    kinds = [RoomKind.OTHER if term_of("kind", text) else kind_of(text) for text in stated]
    return next(filter(None, kinds), None) or kind_of(sheet.name(row))


def row_label(sheet: OpenTable, row: Row, count: int) -> Label:
    sheet.use(*sheet.columns("kind"), *sheet.columns("index")[-1:])
    kinds = (" ".join(row[column.at].text.split())[:100] for column in sheet.columns("kind"))
    name = sheet.name(row) or next(filter(None, kinds), "")
    said = [read_label([name]), *_remarks(sheet, row)]
    stated = {own: label for own in sheet.columns("residents") if (label := _residents(sheet, row, own, count))}
    said += stated.values()
    heads = [label.occupants for label in said if label.occupants is not None]
    beds = [own.occupants or 0 for column, own in stated.items() if term_in("sleepers", column.title) == "beds"]
    has_bunks = any(label.has_bunks for label in said)
    # Bunks add to the other beds. Of two head counts the larger is the cautious one.
    occupants = max(heads + [sum(beds)] * has_bunks, default=None)
    is_lived_in = any(own.is_lived_in for own in said) or any(
        own.occupants and (column.stated or term_in("lives", column.title)) for column, own in stated.items()
    )
    return Label(
        name, row_number(sheet, row), row_kind(sheet, row), occupants, has_bunks=has_bunks, is_lived_in=is_lived_in
    )


def _remarks(sheet: OpenTable, row: Row) -> Iterator[Label]:
    for column in sheet.columns("other", "", "kind"):
        if (text := row[column.at].text) != sheet.name(row) and (label := read_label([text])).occupants:
            sheet.use(column)
            sheet.note("remark_heads", title=column.title)
            yield label


def _residents(sheet: OpenTable, row: Row, column: Column, count: int) -> Label | None:
    if (label := read_label([row[column.at].text])).has_bunks and not label.name:
        sheet.use(column)
        people, has_bunks = label.occupants or 0, True
    elif (found := sheet.whole(row, column, "people", "pieces")) is not None:
        has_bunks = bool(found and BUNK.search(column.title)) and term_in("sleepers", column.title) == "beds"
        people = found * (BUNK_SLEEPS if has_bunks else 1)
    else:
        return None
    return Label(occupants=ceil(people / count) if "row" in column.meaning.tags else people, has_bunks=has_bunks)


def ask_if_several(sheet: OpenTable, row: Row, rows: Sequence[Row]) -> None:
    """Rooms "101-110" need a quantity. A short "1-5" may be room 5 of flat 1, unless the numbers around it go on."""
    number = row_number(sheet, row)
    for found in (*SEVERAL.finditer(number), *SEVERAL.finditer(sheet.name(row))):
        first, last = int(found["first"]), int(found["last"])
        if 0 < last - first < _MOST_IN_A_RANGE and (
            first >= 100 or (found.string == number and (found["link"] != "-" or _fills_gap(sheet, rows, first, last)))
        ):
            raise NeedsInput(
                say("schedule.several", text=cited(row.text), where=sheet.where(row)),
                "file",
            )


def _fills_gap(sheet: OpenTable, rows: Sequence[Row], first: int, last: int) -> bool:
    numbers = [row_number(sheet, row) for row in rows]
    starts = [number.partition("-")[0] for number in numbers]
    goes_on = str(last + 1) in starts or str(first - 1) in numbers or len(rows) == 1
    return goes_on and starts.count(str(first)) == 1 and str(last) not in starts
