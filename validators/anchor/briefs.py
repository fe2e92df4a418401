"""Makes a `Brief` of a person's message. Its tagged words, which plugins read, are found on first use."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from specs.brief import Brief, Word
from specs.contract import Lang
from specs.errors import TooLarge
from specs.language.clauses import by_sentence
from specs.language.detection import language_of
from specs.language.plain import normalize
from specs.language.quantities import Quantity, share_units, with_quantities
from specs.language.tokens import Token, lexicon_of, tokenize
from specs.limits import MAX_MESSAGE_CHARS
from specs.places import field_place
from specs.wording import say

_BOOKS = ("reading_numbers", "reading_subjects", "reading_chess", "reading_cues")


def brief_of(text: str, lang: Lang | None = None) -> Brief:
    """`lang` decides only where the text does not.

    >>> [(word.value, word.unit) for word in brief_of("two plots of 30 by 20 m").quantities]
    [(2.0, None), (30.0, 'm'), (20.0, 'm')]
    """
    if len(text) > MAX_MESSAGE_CHARS:
        told = say("input.long_text", place=field_place("text"), count=len(text), most=MAX_MESSAGE_CHARS)
        raise TooLarge(f"The text has {len(text)} characters; the limit is {MAX_MESSAGE_CHARS}.", "text", text=told)
    plain = normalize(text).text
    lang = language_of(plain, lang)
    return Brief(plain, lang, _Sentences(lang, plain), split=partial(_Sentences, lang))


def without_questions(brief: Brief) -> Brief:
    """A sentence like "Why 630 kVA?" states nothing, so it is blanked."""
    text, kept = brief.text, []
    for words in brief.sentences:
        if any(word.has("cue.why") for word in words[:3]):
            start, end = words[0].start, words[-1].end
            text = text[:start] + " " * (end - start) + text[end:]
        else:
            kept.append(words)
    return replace(brief, text=text, sentences=kept)


class _Sentences(Sequence[Sequence[Word]]):
    def __init__(self, lang: Lang, text: str, *books: str) -> None:
        self._lang, self._text, self._books = lang, text, (*_BOOKS, *books)

    @cached_property
    def _found(self) -> list[tuple[Word, ...]]:
        text, lang = self._text, self._lang
        tokens = with_quantities(tokenize(text, 0, len(text), [lexicon_of(lang, self._books)]), text, lang)
        share_units(tokens)
        return [tuple(map(_word, sentence)) for sentence in by_sentence(tokens, text)]

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, at: Any) -> Any:
        return self._found[at]


def _word(token: Token) -> Word:
    if not isinstance(token, Quantity):
        return Word(token.start, token.end, token.word, token.tags)
    return Word(token.start, token.end, token.word, token.tags, token.value, token.unit, len(token.readings) > 1)
