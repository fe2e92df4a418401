"""Reads a message by a tool's own `read_brief`."""

from collections.abc import Sequence
from itertools import pairwise

from specs.brief import Brief, Reading, Word
from specs.phrases import Amount, Unread
from specs.tool import AnyTool
from specs.units import scale_of
from validators.anchor.answers import answer_in
from validators.anchor.best_reading import BestReading, places
from validators.anchor.briefs import without_questions
from validators.anchor.hearing import SMALL_TALK


def read_by_its_reader(tool: AnyTool, brief: Brief) -> BestReading:
    """The reader's own word on what is unread stands. Times, prices and the like hold nothing up."""
    assert tool.read_brief
    answer = answer_in(brief) if tool.engineering else None
    if tool.engineering:
        brief = without_questions(brief)
    reading = tool.read_brief(brief)
    if answer and not reading.values and brief.stated:
        reading = Reading(brief.stated)  # A reader that keeps nothing must not lose what a "yes" confirms.
    left = sorted(set(reading.unread), key=lambda word: word.start)
    if not reading.is_open:
        left = _without_small_talk(left, brief)
    placed = places(brief.quantities) - places(reading.unread)
    # A reader does not say which words gave a choice, so all the text then counts as stating it.
    stating = placed or frozenset(range(len(brief.text)) if reading.values != brief.stated else ())
    return BestReading(
        values=reading.values,
        firm=reading.values,
        stating=stating,
        read=placed,
        unread=[Unread(word.start, word.end, brief.quote(word)) for word in left],
        amounts=[Amount(value=word.value, unit=word.unit) for word in left if word.value is not None],
        has_unread_number=any(word.value is not None for word in left),
        has_unread_term=any(word.value is None for word in left),
        says_yes=answer == "yes",
        says_no=answer == "no",
        is_own=True,
        questions=reading.questions,
        further=reading.further,
        is_open=reading.is_open,
    )


def _without_small_talk(words: Sequence[Word], brief: Brief) -> list[Word]:
    harmless = {word.start for word, after in pairwise(brief.words if words else ()) if after.has("noun.harmless")}
    return [
        word
        for word in words
        if scale_of(word.unit or "")[0] not in SMALL_TALK and (word.unit or word.start not in harmless)
    ]
