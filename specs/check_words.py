"""The sentences about checks that every engineering narration shares.

A domain's words name each check under `check.<id>`.
"""

from collections.abc import Iterator, Sequence

from specs.checks import Check, Checked, Status
from specs.vocabulary import Words, capitalized

_MOST_FAILURES = 8


def named(words: Words, check: Check) -> str:
    name = words(f"check.{check.id}")
    return f"{name} ({check.subject})" if check.subject else name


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
