"""The one reader of numbers in digits, for messages, replies, arguments and cells."""

import re
from functools import lru_cache
from typing import NamedTuple

from specs.languages import LANGUAGES, Lang

DIGITS = re.compile(
    r"""
      [1-9]\d{0,2} (?P<gap> [ '’.,] ) \d{3} (?: (?P=gap) \d{3} ){0,4} (?: (?! (?P=gap) ) [.,] \d+ )? (?! \d )
    | (?: \d{1,36} (?: [.,] \d* )? | [.,] \d+ ) (?: [eE] [+-]? \d{1,2} )?
    """,
    re.VERBOSE,
)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2} (?P<mark> [.,] ) \d{3}", re.VERBOSE)


class Number(NamedTuple):
    """`mark` is the decimal mark that it was written with, if any."""

    value: float
    decimals: int = 0
    mark: str = ""


@lru_cache(maxsize=4096)
def readings(digits: str, lang: Lang | None = None) -> tuple[Number, ...]:
    """What the digits can mean, a fraction first; nothing if they are no number.

    A mark before three digits has two readings, unless the language has only one use for it.

    >>> [[number.value for number in readings("1,200", lang)] for lang in (None, "en", "fr")]
    [[1.2, 1200.0], [1200.0], [1.2]]
    >>> readings("1 234,5"), readings("1.2.3")
    ((Number(value=1234.5, decimals=1, mark=','),), ())
    """
    if two_ways := _TWO_WAYS.fullmatch(digits):
        mark = two_ways["mark"]
        fraction, thousands = _ungrouped(digits), _ungrouped(digits.replace(mark, ""))
        if lang and mark not in LANGUAGES[lang].thousands_marks:
            return (fraction,)
        if lang and mark not in LANGUAGES[lang].decimal_marks:
            return (thousands,)
        return fraction, thousands
    if found := DIGITS.fullmatch(digits):
        return (_ungrouped(digits.replace(found["gap"] or " ", "")),)
    return ()


def _ungrouped(digits: str) -> Number:
    mark = next((mark for mark in ".," if mark in digits), "")
    fraction = digits.partition(mark)[2] if mark else ""
    return Number(float(digits.replace(",", ".")), len(fraction), mark)
