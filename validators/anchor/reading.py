"""Reads one message for one tool, by its phrases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from specs.brief import Brief
from specs.contract import Lang
from specs.language.detection import languages_of
from specs.phrases import NO_BOOK, Heard, Phrase, Unread
from specs.tool import AnyTool
from validators.anchor.answers import answer_in
from validators.anchor.best_reading import BestReading, places
from validators.anchor.books import book_of
from validators.anchor.briefs import brief_of
from validators.anchor.hearing import hear
from validators.anchor.laying import lay
from validators.anchor.missing import questions_on
from validators.anchor.own_readers import read_by_its_reader

_LONGEST_SCRAP = 3
_MOST_PHRASES = 600
"""Those after them stay unread."""


def read_for(tool: AnyTool, brief: Brief, firm: Mapping[str, Any] | None = None) -> BestReading:
    """`firm` is the part of `brief.stated` that is past doubt; by default all of it."""
    firm = brief.stated if firm is None else firm
    if tool.read_brief:
        return read_by_its_reader(tool, brief)
    if answer := answer_in(brief):
        return BestReading(values=brief.stated, firm=firm, says_yes=answer == "yes", says_no=answer == "no")
    book, heard = tool.phrases or NO_BOOK, _heard(tool, brief.text, brief.lang)
    asking = _asking_why(heard)
    phrases = [phrase for phrase in heard.phrases if "answer" not in phrase and phrase.sentence not in asking]
    phrases, surplus = phrases[:_MOST_PHRASES], phrases[_MOST_PHRASES:]
    laid = lay(tool.request, book, phrases, brief.stated, brief.lang)

    unplaced = [phrase for phrase in laid.phrases if not phrase.slots] + surplus
    guesses = [phrase for phrase in laid.phrases if phrase.slots and phrase.is_guess]
    asked = [phrase for phrase in heard.phrases if phrase.sentence in asking]
    unread = _joined([*heard.unread, *unplaced, *asked], brief.text)
    open_sentences = {each.sentence for each in unread} | {phrase.sentence for phrase in guesses}
    doubtful = places([*unread, *(phrase for phrase in phrases if phrase.sentence in open_sentences)])
    clean = [phrase for phrase in phrases if phrase.sentence not in open_sentences]
    statements = places([each for each in unread if each.sentence not in asking])
    valued = [phrase for phrase in phrases if phrase.slots.keys() - {"edit", "subject"}]
    is_all_firm = not open_sentences and firm == brief.stated
    has_unplaced = any(not phrase.has_unread for phrase in unplaced)
    return BestReading(
        values=laid.values,
        firm=laid.values if is_all_firm else lay(tool.request, book, clean, firm, brief.lang).values,
        stating=places(valued) - places(unplaced),
        read=frozenset(range(len(brief.text))) - places(unread),
        unread=[_with_context(each, phrases, brief.text) for each in unread],
        doubts=list(dict.fromkeys(phrase.quote for phrase in sorted(guesses, key=lambda phrase: phrase.start))),
        amounts=[amount for start, amount in heard.amounts.items() if start in doubtful],
        has_unread_number=not statements.isdisjoint(heard.amounts),
        has_unread_term=has_unplaced or not statements.isdisjoint(heard.cues.get("term", ())),
        may_lessen=bool(guesses) or not doubtful.isdisjoint(heard.cues.get("lessening", ())),
        is_named=any("subject" in phrase for phrase in phrases),
        says_yes=any(phrase.get("answer") == "yes" for phrase in heard.phrases) and "?" not in brief.text,
        says_no=any(phrase.get("answer") == "no" for phrase in heard.phrases),
        questions=questions_on(tool, laid.values, brief.lang) if laid.values and not tool.engineering else (),
    )


def in_best_language(brief: Brief, tools: Sequence[AnyTool]) -> Brief:
    """A terse text does not show its language. It is then taken to be in the one whose phrases read most of it."""
    candidates = sorted(languages_of(brief.text), key=lambda lang: lang != brief.lang)
    with_books = [tool for tool in tools if tool.phrases]
    if len(candidates) == 1 or not with_books:
        return brief
    best, fewest = brief.lang, len(brief.text) + 1
    for lang in candidates:
        unread = min(len(places(_heard(tool, brief.text, lang).unread)) for tool in with_books)
        if unread < fewest:
            best, fewest = lang, unread
        if not fewest:
            break
    return brief_of(brief.text, best)


def _heard(tool: AnyTool, text: str, lang: Lang) -> Heard:
    name = tool.phrases.book if tool.phrases else ""
    return hear(book_of(name, lang, cast(type, tool.request), "" if name else tool.name), text, lang)


def _asking_why(heard: Heard) -> set[int]:
    """A sentence that opens with "why" states nothing."""
    starts = set(heard.cues.get("why", ()))
    opened = {phrase.sentence: phrase.start for phrase in reversed(heard.phrases) if "answer" not in phrase}
    return {
        each.sentence
        for each in heard.unread
        if each.start in starts and each.start < opened.get(each.sentence, each.end)
    }


def _joined(spans: Sequence[Unread | Phrase], text: str) -> list[Unread]:
    """Stretches with only spaces between them are one."""
    joined: list[Unread] = []
    for span in sorted(spans, key=lambda span: span.start):
        start, end = span.start, span.end
        if joined and joined[-1].sentence == span.sentence and not text[joined[-1].end : start].strip():
            start, end = joined[-1].start, max(end, joined.pop().end)
        joined.append(Unread(start, end, text[start:end].strip(), span.sentence))
    return joined


def _with_context(unread: Unread, phrases: Sequence[Phrase], text: str) -> Unread:
    """An "or" by itself tells nobody what was not read, so it is quoted with the phrase that follows it."""
    if len(unread.quote) > _LONGEST_SCRAP:
        return unread
    end = next((phrase.end for phrase in phrases if phrase.start <= unread.end + 1 < phrase.end), unread.end)
    return replace(unread, quote=text[unread.start : end].strip())
