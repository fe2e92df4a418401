"""Numbers as people write them in cells."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from calculators.tables.grid import Cell
from calculators.tables.terms import term_in, term_of
from specs.language.numbers import DIGITS, readings

NUMBER = re.compile(
    rf"""
    [~≈'+]? [ ]? (?P<digits> {DIGITS.pattern} )
    \s* (?P<unit> (?: % | [^\W\d_] ) \D{{0,14}} 2? \.? )?
    """,
    re.VERBOSE,
)


class Written(NamedTuple):
    """`grouped` is the other reading of "1,200". `mark` is the decimal mark of `value`."""

    value: float
    unit: str = ""
    mark: str = ""
    grouped: float | None = None


def written(cell: Cell) -> Written | None:
    """
    >>> [written(Cell(text))[::3] for text in ("1 050 А", "1.234,5", "1,200")], written(Cell("2x15"))
    ([(1050.0, None), (1234.5, None), (1.2, 1200.0)], None)
    """
    if cell.number is not None:
        return Written(cell.number, cell.text.partition(" ")[2])
    if cell.fault or not (found := NUMBER.fullmatch(cell.text)):
        return None
    number, *grouped = readings(found["digits"])
    return Written(number.value, found["unit"] or "", number.mark, grouped[0].value if grouped else None)


def is_number(cell: Cell) -> bool:
    number = written(cell)
    return bool(cell.fault or (number and (not number.unit or term_in("unit", number.unit))))


def is_blank(cell: Cell) -> bool:
    return cell.across or not cell.text.strip("-–—−_ ") or bool(term_of("blank", cell.text))


def decimal_marks(cells: Iterable[Cell]) -> frozenset[str]:
    """The marks that these cells show beyond doubt."""
    return frozenset(number.mark for number in map(written, cells) if number and number.mark and not number.grouped)
