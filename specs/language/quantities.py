"""The one quantity reader: numbers in digits or in words, with their units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from specs.language import numbers
from specs.language.patterns import expanded
from specs.language.tokens import Token
from specs.languages import Lang
from specs.units import scale_of
from specs.vocabulary import entries

_CAPITAL_UNITS = frozenset("aаvвw")
_MOST_DIGITS = 18
_NUMBERING = re.compile(r"(?: [^\W\d] -? | [№\#] \ ? ) \Z", re.VERBOSE)
"""In "DB-1 145 A" and "№ 2 400 А" the first digits number a thing. Searched for in the text before them."""
_LEADING_POINT = re.compile(r"(?<! [^\s(=] ) \. \Z", re.VERBOSE)
"""As in "pf .9". Searched for in the text before digits."""


@dataclass(slots=True)
class Quantity(Token):
    """`readings` are values with their decimals: the French `1.200` has two. `unit` is None where none is written."""

    readings: tuple[tuple[float, int], ...] = ()
    unit: str | None = None
    number_end: int = 0
    in_words: bool = False

    @property
    def value(self) -> float:
        return self.readings[0][0]


def with_quantities(tokens: Sequence[Token], text: str, lang: Lang) -> list[Token]:
    """The tokens, with each number and its unit joined into one `Quantity`."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if text[token.start : token.start + 1].isdecimal() and token.word[:1].isdecimal() and " " not in token.word:
            at, quantity = _in_digits(tokens, at, text, lang)
            if joined and token.word.isdecimal() and _LEADING_POINT.search(text, max(token.start - 2, 0), token.start):
                quantity.start, quantity.readings = joined.pop().start, _readings(f"0.{token.word}", lang)
        elif "number" in token.tags:
            at, quantity = _in_words(tokens, at)
        else:
            joined.append(token)
            at += 1
            continue
        quantity.number_end = quantity.end
        if at < len(tokens) and (unit := _unit(tokens[at], quantity, text)):
            quantity.unit, quantity.end, at = unit, tokens[at].end, at + 1
            if at < len(tokens) and "joint.half" in tokens[at].tags:  # "un mètre et demi"
                quantity.readings, quantity.end, at = ((quantity.value + 0.5, 1),), tokens[at].end, at + 1
        if quantity.unit or quantity.value != 1 or "joint.article" not in token.tags:
            joined.append(quantity)
        else:
            joined.append(token)
    return joined


def share_units(tokens: Sequence[Token]) -> None:
    """In "6 × 2.4 m" the unit is that of both."""
    for at in range(len(tokens) - 3, -1, -1):
        first, sign, second = tokens[at : at + 3]
        if not (isinstance(first, Quantity) and isinstance(second, Quantity) and sign.word in _by_words()):
            continue
        if first.unit is None and scale_of(second.unit or "")[0] == "length":
            first.unit = second.unit


@cache
def _by_words() -> frozenset[str]:
    return frozenset(word for pattern in entries("reading_numbers")["by"].values() for word in expanded(pattern))


def _unit(token: Token, quantity: Quantity, text: str) -> str | None:
    """A one-letter unit is a capital, or stands right at the digits: "3 a room" has none."""
    if token.word in _CAPITAL_UNITS and not (text[token.start] in "AАVВW" or token.start == quantity.end):
        return None
    if quantity.in_words and (len(token.word) == 1 and token.word.isalpha()):
        return None
    return token.tagged("unit")


def _in_digits(tokens: Sequence[Token], at: int, text: str, lang: Lang) -> tuple[int, Quantity]:
    first, digits, at = tokens[at], tokens[at].word, at + 1
    # Thousands set apart by a space or an apostrophe.
    while (
        at < len(tokens)
        and tokens[at].word[:3].isdecimal()
        and digits.isdecimal()
        and len(first.word) <= 3
        and not _NUMBERING.search(text, max(first.start - 2, 0), first.start)
        and len(digits) < _MOST_DIGITS
        and text[tokens[at - 1].end : tokens[at].start] in (" ", "'")
        and re.fullmatch(r"\d{3}([.,]\d+)?", tokens[at].word)
    ):
        digits, at = digits + tokens[at].word, at + 1
    end, readings = tokens[at - 1].end, _readings(digits[: 2 * _MOST_DIGITS], lang)
    if at < len(tokens) and "number" in tokens[at].tags and (factor := _worth(tokens[at])) >= 1000:
        readings, end, at = tuple((value * factor, 0) for value, _ in readings), tokens[at].end, at + 1
    if text[first.start - 1 : first.start] == "-" and text[max(first.start - 2, 0) : first.start - 1] in (" ", "("):
        readings = tuple((-value, decimals) for value, decimals in readings)
    return at, Quantity(first.start, end, digits, readings=readings)


def _readings(digits: str, lang: Lang) -> tuple[tuple[float, int], ...]:
    """Digits that are no number, such as a date, are taken without their marks, so that they match no true value."""
    found = numbers.readings(digits, lang) or numbers.readings(re.sub("[.,]", "", digits))
    return tuple((number.value, number.decimals) for number in found)


def _worth(token: Token) -> float:
    return float(token.tagged("number") or -1)


def _in_words(tokens: Sequence[Token], at: int) -> tuple[int, Quantity]:
    first, decimals = tokens[at], 0
    at, value = _whole(tokens, at)
    if at < len(tokens) and "joint.half" in tokens[at].tags:
        at, value = at + 1, value + 0.5
    elif at + 1 < len(tokens) and "joint.point" in tokens[at].tags and "number" in tokens[at + 1].tags:
        at, fraction = at + 1, ""
        while at < len(tokens) and "number" in tokens[at].tags and len(fraction) < _MOST_DIGITS:
            at, part = _whole(tokens, at)
            fraction += f"{part:.0f}"
        if at < len(tokens) and "joint.fraction" in tokens[at].tags:
            fraction, at = fraction.zfill(1 if tokens[at].word.startswith("д") else 2), at + 1
        value, decimals = value + float(f"0.{fraction}"), len(fraction)
    reading = (value, decimals or int(value % 1 > 0))
    return at, Quantity(first.start, tokens[at - 1].end, first.word, readings=(reading,), in_words=True)


def _whole(tokens: Sequence[Token], at: int) -> tuple[int, float]:
    """Adds words up for as long as each is smaller than the place that the one before left open."""
    total, group, room, start = 0.0, 0.0, float("inf"), at
    while at < len(tokens):
        step = int(at > start and "joint.and" in tokens[at].tags and at + 1 < len(tokens))
        worth = _worth(tokens[at + step])
        if worth < 0 or (step and (worth >= room or (room < 100 and worth not in (1, 11)))):
            break
        if worth >= 1000 and not total and not step:
            total, group, room = (group or 1) * worth, 0, worth
        elif worth == 100 and 0 < group < 20:
            group, room = group * 100, 100
        elif worth < room:
            # French counts on from sixty and eighty up to nineteen.
            group, room = group + worth, 100 if worth >= 100 else 20 if worth in (60, 80) else 10 if worth >= 20 else 0
        else:
            break
        at += 1 + step
    return at, total + group
