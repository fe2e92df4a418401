"""Splits plain text into tokens, each tagged with what the vocabulary knows about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from specs.language.lexicon import Lexicon
from specs.language.patterns import TOKEN, folded
from specs.languages import LANGS, Lang, mixed_with
from specs.vocabulary import entries

BOOKS = (
    "reading_numbers",
    "reading_grammar",
    "reading_subjects",
    "reading_verdicts",
    "reading_chess",
)
NO_TAGS = frozenset[str]()


@dataclass(slots=True)
class Token:
    """A word, a phrase of the vocabulary, a number in digits or a sign. Tags include their groups: `piece`."""

    start: int
    end: int
    word: str
    tags: frozenset[str] = NO_TAGS

    def tagged(self, group: str) -> str | None:
        """The member of a group that this token is: `queen` for `piece`."""
        return _members(self.tags, group)[0] if group in self.tags else None

    def members(self, group: str) -> tuple[str, ...]:
        return _members(self.tags, group) if group in self.tags else ()


@lru_cache(maxsize=4096)
def _members(tags: frozenset[str], group: str) -> tuple[str, ...]:
    return tuple(sorted(tag[len(group) + 1 :] for tag in tags if tag.startswith(group + ".")))


@cache
def lexicon_of(lang: Lang, books: tuple[str, ...] = BOOKS) -> Lexicon:
    """The books' words in a language and in those that it is mixed with. Signs serve every language."""
    lexicon = Lexicon()
    for book in books:
        for tag, entry in entries(book).items():
            for own in mixed_with(lang):
                lexicon.add_pattern(tag, entry.get(own, ""))
            signs = [part for part in entry.get(LANGS[0], "").split("|") if not any(map(str.isalnum, part))]
            lexicon.add_pattern(tag, "|".join(signs))
    return lexicon


def tokenize(text: str, start: int, end: int, lexicons: Sequence[Lexicon]) -> list[Token]:
    """The longest phrase wins; phrases of equal length add their tags."""
    found = list(TOKEN.finditer(text, start, end))
    words, tokens, at = list(map(folded, map(re.Match.group, found))), [], 0
    first, *others = lexicons
    while at < len(words):
        stop, tags = first.longest(words, at)
        for lexicon in others:
            if words[at][:2] not in lexicon.initials:
                continue
            own_stop, own_tags = lexicon.longest(words, at)
            if own_tags and own_stop >= stop:
                stop, tags = own_stop, own_tags | tags if own_stop == stop else own_tags
        if stop == at + 1:
            tokens.append(Token(*found[at].span(), words[at], tags))
        else:
            tokens.append(Token(found[at].start(), found[stop - 1].end(), " ".join(words[at:stop]), tags))
        at = stop
    return tokens
