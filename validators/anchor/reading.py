"""Reads one message for one tool: by its phrases, or by its own `read_brief`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from pydantic import BaseModel

from specs.brief import Brief, Word
from specs.contract import LANGS, Lang
from specs.errors import NeedsInput
from specs.language.detection import languages_of
from specs.phrases import Amount, Heard, Phrase, Phrasebook, Unread
from specs.tool import AnyTool
from specs.units import scale_of
from specs.vocabulary import Words
from specs.wording import say
from validators.anchor.books import book_of
from validators.anchor.briefs import brief_of, without_questions
from validators.anchor.hearing import SMALL_TALK, hear
from validators.anchor.laying import lay
from validators.anchor.missing import missing_from
from validators.anchor.restating import quotes, restated

_LONGEST_ANSWER = 80
_MOST_PHRASES = 600
"""Those after them stay unread."""
_NO_BOOK = Phrasebook(book="")


@dataclass(frozen=True, kw_only=True)
class BestReading:
    """What was stated before, with one message laid over it as well as code can.

    Attributes:
        firm: The same, from its sentences that are wholly read.
        stating: The places of the text that gave values; `read` also has those of its courtesies.
        doubts: Phrases that have a second reading.
        amounts: The numbers of its other sentences, which a model may place.
        has_unread_number: One that is no small talk.
        has_unread_term: A word of the trade that asks for something.
        may_lessen: Its unread words take something away: "except", "standby", "half".
        is_named: The message names what the tool makes: "a dormitory".
        is_own: A `read_brief` made it. `questions`, `further` and `is_open` are then those of its `Reading`.
    """

    values: Mapping[str, Any]
    firm: Mapping[str, Any]
    stating: frozenset[int] = frozenset()
    read: frozenset[int] = frozenset()
    unread: Sequence[Unread] = ()
    doubts: Sequence[str] = ()
    amounts: Sequence[Amount] = ()
    has_unread_number: bool = False
    has_unread_term: bool = False
    may_lessen: bool = False
    is_named: bool = False
    says_yes: bool = False
    says_no: bool = False
    is_own: bool = False
    questions: Sequence[str] = ()
    further: Sequence[Mapping[str, Any]] = ()
    is_open: bool = False

    @property
    def has_unread_request(self) -> bool:
        return self.has_unread_number or self.has_unread_term

    @property
    def needs_an_answer(self) -> bool:
        """Whether a tool with no spec must wait for the person. Other unread words hold up no mere look."""
        return self.is_open or self.has_unread_number or bool(self.doubts) or (self.is_own and self.has_unread_term)


def read_for(tool: AnyTool, brief: Brief, firm: Mapping[str, Any] | None = None) -> BestReading:
    """`firm` is the part of `brief.stated` that is past doubt; by default all of it."""
    firm = brief.stated if firm is None else firm
    if tool.read_brief:
        return _by_its_reader(tool, brief)
    if answer := answer_in(brief):
        return BestReading(values=brief.stated, firm=firm, says_yes=answer == "yes", says_no=answer == "no")
    book = tool.phrases or _NO_BOOK
    request: type = tool.request
    heard = hear(book_of(book.book, brief.lang, request, "" if book.book else tool.name), brief.text, brief.lang)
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
    return BestReading(
        values=laid.values,
        firm=lay(tool.request, book, clean, firm, brief.lang).values
        if open_sentences or firm != brief.stated
        else laid.values,
        stating=places(valued) - places(unplaced),
        read=frozenset(range(len(brief.text))) - places(unread),
        unread=unread,
        doubts=list(dict.fromkeys(phrase.quote for phrase in sorted(guesses, key=lambda phrase: phrase.start))),
        amounts=[amount for start, amount in heard.amounts.items() if start in doubtful],
        has_unread_number=not statements.isdisjoint(heard.amounts),
        has_unread_term=any(not phrase.has_unread for phrase in unplaced)
        or not statements.isdisjoint(heard.cues.get("term", ())),
        may_lessen=not doubtful.isdisjoint(heard.cues.get("lessening", ())),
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
    briefs = [brief_of(brief.text, lang) for lang in candidates]
    best, most = brief, -1
    for each in briefs:
        if (read := max(len(read_for(tool, each).read) for tool in with_books)) > most:
            best, most = each, read
        if most == len(brief.text):
            break
    return best


def places(spans: Sequence[Unread | Phrase | Word]) -> frozenset[int]:
    return frozenset(place for span in spans for place in range(span.start, span.end))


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


def _by_its_reader(tool: AnyTool, brief: Brief) -> BestReading:
    """The reader's own word on what is unread stands. Times, prices and the like hold nothing up."""
    assert tool.read_brief
    if tool.engineering:
        brief = without_questions(brief)
    reading = tool.read_brief(brief)
    counted = {
        word.start for word, after in zip(brief.words, brief.words[1:], strict=False) if after.has("noun.harmless")
    }
    left = [
        word
        for word in sorted(set(reading.unread), key=lambda word: word.start)
        if reading.is_open
        or (scale_of(word.unit or "")[0] not in SMALL_TALK and (word.unit or word.start not in counted))
    ]
    placed = places(brief.quantities) - places(reading.unread)
    has_changed, answer = reading.values != brief.stated, answer_in(brief) if tool.engineering else None
    return BestReading(
        values=reading.values,
        firm=reading.values,
        stating=placed or frozenset([-1] if has_changed else []),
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


def answer_in(brief: Brief) -> str | None:
    """`yes` or `no` for a message that says nothing else.

    >>> [answer_in(brief_of(text)) for text in ("Yes, please!", "Нет", "Yes, but cheaper", "ok?", "no, 60")]
    ['yes', 'no', None, None, None]
    """
    if "?" in brief.text or len(brief.text) > _LONGEST_ANSWER:
        return None
    # People answer "yes" or "ok" in any conversation.
    for lang in (brief.lang, *LANGS) if len(brief.text.strip(" .!")) <= len("yes") else (brief.lang,):
        heard = hear(book_of("", lang), brief.text, lang)
        answers = {phrase.get("answer") for phrase in heard.phrases}
        if len(answers) == 1 and not heard.unread:
            return cast(str | None, answers.pop())
    return None


def options_in(options: type[BaseModel], brief: Brief, before: Mapping[str, Any]) -> dict[str, Any] | None:
    """The answers about a file, with those of a message that says nothing else: "in kW", "skip row 3"."""
    heard = hear(book_of("reading_files", brief.lang, options), brief.text, brief.lang)
    given = [pair for phrase in heard.phrases if "answer" not in phrase for pair in phrase.slots.items()]
    if not given or not heard.is_sure or any(name not in options.model_fields for name, _ in given):
        return None
    answers = dict(before)
    for name, value in given:
        is_list = isinstance(options.model_fields[name].default, tuple)
        answers[name] = [*answers.get(name, ()), value] if is_list else value
    return answers


def brief_as_spec(tool: AnyTool, brief: Brief) -> tuple[Mapping[str, Any], list[str]]:
    """Its values and its unread words, where nobody is there to confirm them."""
    brief = in_best_language(brief, [tool])
    reading, words = read_for(tool, brief), Words("agent", brief.lang)
    unread = [each.quote for each in reading.unread]
    questions = list(reading.questions or questions_on(tool, reading.values, brief.lang))
    if reading.has_unread_request or reading.doubts:
        open_words = [*(unread if reading.has_unread_request else ()), *reading.doubts]
        questions.insert(0, words("unplaced", items=quotes(open_words, words)))
    if questions:
        raise NeedsInput(" ".join(questions), "text", text=" ".join(questions))
    if not reading.values:
        message = f"The text states nothing that {tool.name} takes. Give its values, with their units."
        raise NeedsInput(message, "text", text=say("spec.nothing"))
    return reading.values, unread


def questions_on(tool: AnyTool, values: Mapping[str, Any], lang: Lang) -> list[str]:
    """What must still be asked before the tool can run on these values."""
    if tool.read_brief:
        return list(tool.read_brief(replace(brief_of("", lang), stated=values)).questions)
    return [missing.question for missing in missing_from(tool.request, tool.phrases or _NO_BOOK, values, lang)]


def in_words(tool: AnyTool, values: Mapping[str, Any], lang: Lang) -> list[str]:
    if tool.read_brief and (own := tool.read_brief(replace(brief_of("", lang), stated=values)).understood):
        return [own.rstrip(".")]
    return restated(tool.request, values, lang)
