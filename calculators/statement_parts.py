"""What the statements of several domains share: a user's own words, checks and assumptions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from specs.checks import Check, Evidence, Status
from specs.statements import of_check
from specs.vocabulary import Words, entries

_LEADING_FAILURES = 5
_HARMLESS_MARKS = str.maketrans(dict.fromkeys('"“”„«»', "'") | {"{": "(", "}": ")"})
_FIRST_WORD = re.compile(r"[^\W\d_]+ (?= [ ,'] )", re.VERBOSE)


def quoted(words: Words, text: str) -> str:
    """A user's words, which can neither close their quotation marks nor pass for a statement's id.

    >>> quoted(Words("ledger_statements", "ru"), "уборка» {x}")
    "«уборка' (x)»"
    """
    return words("quoted", text=text.translate(_HARMLESS_MARKS))


def continuing(sentence: str) -> str:
    """A sentence as the second part of another. A move or an abbreviation keeps its capital.

    >>> [continuing(each) for each in ("It costs time.", "Nf3 wins.", "O-O wins.", "КЗ в конце линии.")]
    ['it costs time.', 'Nf3 wins.', 'O-O wins.', 'КЗ в конце линии.']
    """
    word = _FIRST_WORD.match(sentence)
    return sentence[0].lower() + sentence[1:] if word and word[0].istitle() else sentence


def of_assumptions(words: Words, assumptions: Iterable[str]) -> Iterator[str]:
    return (words("assumed", text=continuing(assumption)) for assumption in assumptions)


@dataclass(frozen=True)
class CheckStatements:
    """`names` is a domain's book, with `check.<id>`; `words` is its book of statements, with `meaning.<id>`."""

    names: Words
    words: Words
    checks: Sequence[Check]

    def leading(self) -> Iterator[str]:
        """The first failures, and what keeps the result from a verdict, each with its meaning."""
        essential = [check for check in self.checks if check.essential]
        for check in [*self._with(Status.FAIL), *essential][:_LEADING_FAILURES]:
            yield self._told(check)
            yield self.words(f"meaning.{check.id}")

    def in_full(self) -> Iterator[str]:
        """Every check that does not pass, the tightest pass of each kind, and what they all mean."""
        tightest: dict[str, Check] = {}
        for check in self._with(Status.PASS):
            tightest[check.id] = min(tightest.get(check.id, check), check, key=_margin)
        told = [*self._with(Status.FAIL), *self._with(Status.INFO), *tightest.values()]
        yield from map(self._told, told)
        yield from (self.words(f"meaning.{check_id}") for check_id in dict.fromkeys(check.id for check in told))
        for evidence in (Evidence.UNCONFIRMED, Evidence.ASSUMED):
            if any(check.evidence is evidence and check.value is not None for check in told):
                yield self.words(f"basis.{evidence}")

    def _with(self, status: Status) -> list[Check]:
        return [check for check in self.checks if check.status is status]

    def _told(self, check: Check) -> str:
        if check.reason in self._reworded:
            check = check.model_copy(update={"reason": self._reworded[check.reason]})
        key = f"check.{check.id}"
        name = self.words(key) if key in entries(self.words.book) else self.names(key)
        return of_check(check, name, self.words.lang)

    @cached_property
    def _reworded(self) -> dict[str | None, str]:
        """Reasons that the domain's book words for a model, as a person should read them."""
        keys = (key for key in entries(self.words.book) if key.startswith(("reason.", "lacks.")))
        return {self.names(key): self.words(key) for key in keys}


def _margin(check: Check) -> float:
    """As a share of the limit."""
    assert check.value is not None
    assert check.limit is not None
    return abs(check.value - check.limit) / (check.limit or 1)
