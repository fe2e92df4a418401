"""The sentences about checks that every engineering narration shares.

A domain's words name each check under `check.<id>`.
"""

import re
from collections.abc import Iterator, Sequence

from specs.checks import Check, Checked, Status
from specs.vocabulary import Words, capitalized, entries

_MOST_FAILURES = 8
_SIGN = re.compile(r"(?<! [A-Za-zА-я] ) (?: mΩ | mm² | m² | [A-Za-zΔ] [A-Za-z]* \d? )", re.VERBOSE)
_DECIMAL_POINT = re.compile(r"(?<= \d ) \. (?= \d )", re.VERBOSE)


def named(words: Words, check: Check) -> str:
    name = words(f"check.{check.id}")
    return f"{name} ({check.subject})" if check.subject else name


def working(words: Words, formula: str) -> str:
    """A formula as a paper prints it: with the language's decimal mark and units, and the book's `sign.<symbol>`.

    >>> working(Words("substation", "ru"), "In ≥ max(909.3, 770.0): In = 1000 A")
    'Iном ≥ макс(909,3; 770,0): Iном = 1000 А'
    """
    if (mark := words("decimal_mark")) != ".":
        formula = _DECIMAL_POINT.sub(mark, formula.replace(", ", "; "))
    signs = entries(words.book)
    return _SIGN.sub(lambda sign: words(key) if (key := f"sign.{sign[0]}") in signs else words.symbol(sign[0]), formula)


def row(words: Words, check: Check) -> list[str]:
    """In the order of `sheet.check_columns`."""
    return [
        capitalized(named(words, check)),
        working(words, check.formula) or check.reason or "",
        f"{check.source} ({words(f'evidence.{check.evidence}')})",
        words(f"status.{check.status}"),
    ]


def failures(words: Words, checks: Sequence[Check]) -> Iterator[str]:
    failed = [check for check in checks if check.status is Status.FAIL]
    for check in failed[:_MOST_FAILURES]:
        assert check.value is not None
        assert check.limit is not None
        yield words(
            "failure.over" if check.value > check.limit else "failure.under",
            what=capitalized(named(words, check)),
            value=words.amount(check.value, check.unit),
            limit=words.amount(check.limit, check.unit),
        )
    if len(failed) > _MOST_FAILURES:
        yield words("failure.more")


def fix_sentence(words: Words, result: Checked, changes: Sequence[str]) -> str:
    sentence = words("fix.is", changes=words("semicolon").join(changes))
    return f"{sentence} {words('fix.amends')}" if result.fix_amends else sentence


def undecided_sentence(words: Words, checks: Sequence[Check]) -> Iterator[str]:
    names = dict.fromkeys(words(f"check.{check.id}") for check in checks if check.status is Status.INFO)
    if names:
        yield words("undecided", items=", ".join(names))
