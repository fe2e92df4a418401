"""Turns a person's message into the words and quantities that a tool's reader works on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from specs.brief import Brief, Word
from specs.contract import Lang
from specs.errors import TooLarge
from specs.language.detection import language_of
from specs.language.plain import normalize
from specs.language.quantities import Quantity, with_quantities
from specs.language.tokens import Token, lexicon_of, tokenize
from specs.limits import MAX_MESSAGE_CHARS
from specs.units import scale_of

_BOOKS = ("reading_numbers", "reading_subjects", "reading_chess", "reading_briefs")
_SENTENCE_END = re.compile(r"\n | [!?] | \. (?= \s+ [A-ZА-ЯЁÀ-Ý] | \s* $ )", re.VERBOSE)
_BY = frozenset(("x", "х", "×", "*", "by", "на", "sur", "par"))


def brief_of(text: str, lang: Lang | None = None) -> Brief:
    """`lang` decides only where the text does not.

    >>> [(word.value, word.unit) for word in brief_of("two plots of 30 by 20 m").quantities]
    [(2.0, None), (30.0, 'm'), (20.0, 'm')]
    """
    if len(text) > MAX_MESSAGE_CHARS:
        raise TooLarge(f"The text has {len(text)} characters; the limit is {MAX_MESSAGE_CHARS}.", "text")
    plain = normalize(text).text
    lang = language_of(plain, lang)
    return Brief(plain, lang, _split(lang, plain), split=partial(_split, lang))


@lru_cache(maxsize=256)
def _split(lang: Lang, text: str, *books: str) -> tuple[tuple[Word, ...], ...]:
    tokens = with_quantities(tokenize(text, 0, len(text), [lexicon_of(lang, (*_BOOKS, *books))]), text, lang)
    return tuple(_sentences(_with_shared_units([*map(_word, tokens)]), text))


def without_questions(brief: Brief) -> Brief:
    """A sentence like "Why 630 kVA?" states nothing, so it is blanked."""
    text, kept = list(brief.text), []
    for words in brief.sentences:
        if any(word.has("cue.why") for word in words[:3]):
            text[words[0].start : words[-1].start] = " " * (words[-1].start - words[0].start)
            if words[-1].text not in "\n.!?":
                text[words[-1].start : words[-1].end] = " " * (words[-1].end - words[-1].start)
        else:
            kept.append(words)
    return replace(brief, text="".join(text), sentences=kept)


def is_plain_yes(brief: Brief) -> bool:
    """
    >>> [is_plain_yes(brief_of(text)) for text in ("Yes, please!", "Да", "Yes, but cheaper", "ok?")]
    [True, True, False, False]
    """
    words = [word for word in brief.words if word.text not in ",.!"]
    return any(word.has("answer.yes") for word in words) and all(
        word.has("answer.yes", "answer.polite") for word in words
    )


def _word(token: Token) -> Word:
    if not isinstance(token, Quantity):
        return Word(token.start, token.end, token.word, token.tags)
    is_doubtful = len(token.readings) > 1
    return Word(token.start, token.end, token.word, token.tags, token.value, token.unit, is_doubtful)


def _with_shared_units(words: list[Word]) -> list[Word]:
    """In "6 × 2.4 m" the unit is that of both."""
    for at in range(len(words) - 3, -1, -1):
        first, sign, second = words[at : at + 3]
        is_size = sign.text in _BY and second.unit and scale_of(second.unit)[0] == "length"
        if is_size and first.value is not None and first.unit is None:
            words[at] = replace(first, unit=second.unit)
    return words


def _sentences(words: Sequence[Word], text: str) -> Iterator[tuple[Word, ...]]:
    start = 0
    for at, word in enumerate(words, 1):
        if at == len(words) or _SENTENCE_END.match(text, word.start):
            yield tuple(words[start:at])
            start = at
