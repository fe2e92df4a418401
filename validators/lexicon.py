"""Finds the vocabulary's phrases among the words of a text.

In the `reading_*` files a phrase list is split by `|`. Brackets list endings or alternatives
(`pawn[,s]`), and a closing `*` stands for any ending. Case and accents do not matter.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

_ALTERNATIVES = re.compile(r"\[([^\]]*)\]")
_PHRASE_WORD = re.compile(r"[^\W\d_]+\*?|\d+|[^\w\s'’-]")


@lru_cache(maxsize=50_000)
def folded(word: str) -> str:
    """
    >>> folded("Échec"), folded("Чёрные")
    ('echec', 'черные')
    """
    return "".join(char for char in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(char))


def expanded(pattern: str) -> Iterator[str]:
    """
    >>> list(expanded("[a ,]pawn[,s] | rook"))
    ['a pawn', 'a pawns', 'pawn', 'pawns', 'rook']
    """
    for phrase in pattern.split("|"):
        if choice := _ALTERNATIVES.search(phrase):
            for option in choice[1].split(","):
                yield from expanded(phrase[: choice.start()] + option + phrase[choice.end() :])
        elif phrase.strip():
            yield phrase.strip()


@dataclass
class _Node:
    tags: set[str] = field(default_factory=set)
    words: dict[str, "_Node"] = field(default_factory=dict)
    stems: dict[str, "_Node"] = field(default_factory=dict)
    stem_lengths: set[int] = field(default_factory=set)

    def following(self, word: str) -> list["_Node"]:
        found = [
            self.stems[word[:size]] for size in self.stem_lengths if size <= len(word) and word[:size] in self.stems
        ]
        return [self.words[word], *found] if word in self.words else found


class Lexicon:
    """Phrases, each with the tags that it stands for."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._root = _Node()
        for tag, pattern in entries:
            for phrase in expanded(pattern):
                self._add(tag, _PHRASE_WORD.findall(folded(phrase)))
        self._first = lru_cache(maxsize=20_000)(self._root.following)

    def _add(self, tag: str, words: Sequence[str]) -> None:
        node = self._root
        for word in words:
            if len(word) > 1 and word.endswith("*"):
                node.stem_lengths.add(len(word) - 1)
                node = node.stems.setdefault(word[:-1], _Node())
            else:
                node = node.words.setdefault(word, _Node())
        node.tags.add(tag)

    def longest(self, words: Sequence[str], start: int) -> tuple[int, frozenset[str]]:
        """The end and the tags of the longest phrase that begins at `start`; no tags if none does.

        >>> Lexicon([("a", "good"), ("b", "good mov*")]).longest(["good", "moves"], 0)
        (2, frozenset({'b'}))
        """
        end, tags = start + 1, frozenset[str]()
        nodes, position = self._first(words[start]), start + 1
        while nodes:
            if found := frozenset().union(*(node.tags for node in nodes)):
                end, tags = position, found
            if position == len(words):
                break
            nodes = [child for node in nodes for child in node.following(words[position])]
            position += 1
        return end, tags
