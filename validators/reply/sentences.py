"""A reply as sentences: which are statements, how each stands, and what of it may be sent on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from specs.guard import Standing
from specs.language.clauses import sentence_spans
from specs.statements import PLACEHOLDER
from validators.reply.claim import Span
from validators.reply.result_facts import ResultFacts

_ALONE = re.compile(
    rf"(?: [-•*] \ + | \d{{1,2}} [.)] \ + )? (?P<ids> (?: {PLACEHOLDER.pattern} \.? \ * )+ )", re.VERBOSE
)
_GOES_ON = re.compile(r"[,;:?!)–—-] | (?! [a-h][1-8x:] ) [a-zа-яёà-ÿ]", re.VERBOSE)
_LONGEST_STATEMENT = 4
"""In sentences."""


@dataclass
class Part:
    """A sentence of the reply. `text` is what it comes to, which for a statement is code's."""

    span: Span
    text: str
    standing: Standing = Standing.UNVERIFIED
    source: ResultFacts | None = None
    leans: bool = False
    tells: set[ResultFacts] = field(default_factory=set)
    doubt: str = ""
    """The first words that were not verified."""


def parts_of(reply: str, cited: Sequence[ResultFacts]) -> Iterator[Part]:
    """An id is a statement only where it opens a sentence, and no word of that sentence follows it.

    So is a statement of the latest result that is copied out whole.
    """
    statements = {one.id: (one.text, each) for each in cited for one in each.statements}
    spans, done = list(sentence_spans(reply)), 0
    texts = {one.text for each in cited[-1:] for one in each.statements}
    for at, (start, end) in enumerate(spans):
        copied = [stop for _, stop in spans[at : at + _LONGEST_STATEMENT] if reply[start:stop] in texts]
        if copied and start >= done:
            yield Part((start, done := copied[-1]), reply[start:done], Standing.STATEMENT, cited[-1])
        if start < done:
            continue
        alone = _ALONE.match(reply, start, end)
        if alone and not _GOES_ON.match(reply, alone.end(), end):
            found = list(PLACEHOLDER.finditer(reply, *alone.span("ids")))
            if all(each["id"] in statements for each in found):
                for each in found:
                    text, result_facts = statements[each["id"]]
                    stop = each.end() + reply.startswith(".", each.end())
                    lead = reply[start : each.start()] if each is found[0] else ""
                    yield Part((each.start() - len(lead), stop), lead + text, Standing.STATEMENT, result_facts)
                start = alone.end()
        if start < end:
            yield Part((start, end), reply[start:end])


def without_statements(reply: str, parts: Sequence[Part]) -> str:
    """The model's own words, each in its place."""
    letters = list(reply)
    for part in parts:
        if part.source:
            letters[slice(*part.span)] = "\n".ljust(part.span[1] - part.span[0])
    return "".join(letters)


def filled(reply: str, parts: Sequence[Part]) -> tuple[str, dict[Span, Span]]:
    """The whole reply with its statements put in, and the new place of each part."""
    text, places, done = "", {}, 0
    for part in parts:
        text += reply[done : part.span[0]] + part.text
        places[part.span], done = (len(text) - len(part.text), len(text)), part.span[1]
    return text + reply[done:], places


def joined(reply: str, parts: Sequence[Part], opening: str) -> tuple[str, dict[Span, Span]]:
    """An opening and the parts that are kept, and the new place of each. Of the gaps between two, the widest stays."""
    text, places, gap, done = opening, {}, " ", parts[0].span[0]
    for part in parts:
        gap, done = max(reply[done : part.span[0]] or " ", gap, key=lambda each: each.count("\n")), part.span[1]
        if part.standing.is_kept:
            text += (gap if text else "") + part.text
            places[part.span], gap = (len(text) - len(part.text), len(text)), " "
    return text, places
