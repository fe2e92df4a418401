"""A result's facts as whole sentences with ids, which a model may choose and order but not reword."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator

from pydantic import BaseModel, Field

from specs.checks import Check, Status
from specs.contract import Contract, Lang, Measure
from specs.labels import label
from specs.language.clauses import sentence_spans
from specs.units import unit_in_name
from specs.vocabulary import Words, capitalized

_LETTERS = "bcdfghjklmnpqrstvwxz"
_PREFIX_LETTERS = 5
PLACEHOLDER = re.compile(rf"\{{ (?P<id> [{_LETTERS}]{{{_PREFIX_LETTERS}}} \d{{1,4}} ) \}}", re.VERBOSE)
"""A statement's id as a reply gives it."""


class Statement(Contract):
    id: str = Field(description="Write {id} as a sentence of a reply, and the guard puts the text in")
    text: str


def numbered(result_id: str, texts: Iterable[str]) -> tuple[Statement, ...]:
    """
    >>> [each.id for each in numbered("r_1", ["It passes.", "It is cheap.", "It passes."])]
    ['gzxkk1', 'gzxkk2']
    """
    digest = hashlib.sha256(result_id.encode()).digest()[:_PREFIX_LETTERS]
    prefix = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)
    return tuple(Statement(id=f"{prefix}{at}", text=text) for at, text in enumerate(dict.fromkeys(texts), 1))


def told_in(text: str, lang: Lang) -> list[str]:
    """The sentences of a narration. One that leans on the sentence before stays with it.

    >>> told_in("Nc6 is a mistake. It costs time. The best move was Nf6.", "en")
    ['Nc6 is a mistake. It costs time.', 'The best move was Nf6.']
    """
    leaning = re.compile(rf"(?:{Words('common', lang)('leaning')})\b")
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        if spans and leaning.match(text, start) and "\n" not in text[spans[-1][1] : start]:
            start = spans.pop()[0]
        spans.append((start, end))
    return [text[start:end] for start, end in spans]


def of_check(check: Check, name: str, lang: Lang) -> str:
    """A check with its numbers and its source."""
    words, what = Words("common", lang), capitalized(f"{name} ({check.subject})" if check.subject else name)
    if check.value is None or check.limit is None:
        return f"{words('statement.undecided', what=what)} {capitalized(check.reason or '')}".strip()
    return words(
        "statement.fails" if check.status is Status.FAIL else "statement.passes",
        what=what,
        value=words.amount(check.value, check.unit),
        limit=words.amount(check.limit, check.unit),
        source=check.source,
        evidence=words(f"evidence.{check.evidence}"),
    )


def of_any_result(request: BaseModel, result: BaseModel, lang: Lang, secret: Collection[float]) -> Iterator[str]:
    """What can be said with no knowledge of the tool: its checks, its numbers and its assumptions."""
    for check in getattr(result, "checks", ()):
        if check.value not in secret and check.limit not in secret:
            yield of_check(check, check.id.replace("_", " "), lang)
    words = Words("common", lang)
    for key, model in (("statement.found", result), ("statement.given", request)):
        for name, value in model:
            if isinstance(value, int | float) and not isinstance(value, bool) and value not in secret:
                marks = type(model).model_fields[name].metadata
                unit = next((mark.unit for mark in marks if isinstance(mark, Measure)), unit_in_name(name) or "")
                yield words(key, what=label(name, lang), value=words.amount(value, unit))
    yield from getattr(result, "assumptions", ())
