"""Numbers as people write them in cells."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from calculators.tables.grid import Cell
from calculators.tables.terms import term_in, term_of

NUMBER = re.compile(
    r"""
    [~≈'+]? [ ]?
    (?P<digits>
        [1-9]\d{0,2} (?P<gap> [ '’.,] ) \d{3} (?: (?P=gap) \d{3} ){0,3} (?: (?! (?P=gap) ) [.,] \d+ )? (?! \d )
      | (?: \d{1,15} (?: [.,] \d* )? | [.,] \d+ ) (?: [eE] [+-]? \d{1,2} )?
    )
    \s* (?P<unit> (?: % | [^\W\d_] ) \D{0,14} 2? \.? )?
    """,
    re.VERBOSE,
)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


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
    digits, unit = found["digits"], found["unit"] or ""
    if _TWO_WAYS.fullmatch(digits):
        return Written(float(digits.replace(",", ".")), unit, digits[-4], float(digits[:-4] + digits[-3:]))
    digits = digits.replace(found["gap"] or " ", "")
    return Written(float(digits.replace(",", ".")), unit, next((mark for mark in ".," if mark in digits), ""))


def is_number(cell: Cell) -> bool:
    number = written(cell)
    return bool(cell.fault or (number and (not number.unit or term_in("unit", number.unit))))


def is_blank(cell: Cell) -> bool:
    return cell.across or not cell.text.strip("-–—−_ ") or bool(term_of("blank", cell.text))


def decimal_marks(cells: Iterable[Cell]) -> frozenset[str]:
    """The marks that these cells show beyond doubt."""
    return frozenset(number.mark for number in map(written, cells) if number and number.mark and not number.grouped)
