"""Finds the vocabulary's phrases among the words of a text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from specs.language.patterns import TOKEN, expanded, folded, parts_of

_ENDING = re.compile(r"[аеиоуыэюяьй]{1,2}$|[sx]$")
_SHORTEST_STEM = 4


@dataclass
class _Node:
    tags: frozenset[str] = frozenset()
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

    def __init__(self) -> None:
        self._root = _Node()
        self.initials: set[str] = set()
        """The first two letters of its phrases, for lexicons whose stems are no shorter."""
        self._first = lru_cache(maxsize=20_000)(self._opening)

    def __bool__(self) -> bool:
        return bool(self._root.words or self._root.stems)

    def add_pattern(self, tag: str, pattern: str) -> None:
        for phrase in expanded(pattern):
            self.add(tag, parts_of(phrase))

    def add_name(self, tag: str, name: str) -> None:
        """Someone's own words, in any grammatical form."""
        stems = [(word, _ENDING.sub("", word)) for word in TOKEN.findall(folded(name))]
        self.add(tag, [f"{stem}*" if stem.isalpha() and len(stem) >= _SHORTEST_STEM else word for word, stem in stems])

    def add(self, tag: str, words: Sequence[str]) -> None:
        """A phrase gets its tag, and the tag's group."""
        node = self._root
        self.initials.update(word[:2] for word in words[:1])
        for word in words:
            if len(word) > 1 and word.endswith("*"):
                node.stem_lengths.add(len(word) - 1)
                node = node.stems.setdefault(word[:-1], _Node())
            else:
                node = node.words.setdefault(word, _Node())
        node.tags |= {tag, tag.partition(".")[0]}
        self._first.cache_clear()

    def _opening(self, word: str) -> tuple[list[_Node], frozenset[str], frozenset[str]]:
        """The phrases that a word opens, its tags when alone, and the words (`*` for stems) that may come next."""
        nodes = self._root.following(word)
        onward = frozenset(following for node in nodes for following in (*node.words, *"*" * bool(node.stems)))
        return nodes, frozenset[str]().union(*(node.tags for node in nodes)), onward

    def longest(self, words: Sequence[str], start: int) -> tuple[int, frozenset[str]]:
        """The end and the tags of the longest phrase that begins at `start`; no tags if none does.

        >>> lexicon = Lexicon()
        >>> lexicon.add_pattern("a", "good"), lexicon.add_pattern("b", "good mov*")
        (None, None)
        >>> lexicon.longest(["good", "moves"], 0)
        (2, frozenset({'b'}))
        """
        nodes, tags, onward = self._first(words[start])
        end = position = start + 1
        if not onward or position == len(words) or not (words[position] in onward or "*" in onward):
            return end, tags
        while nodes:
            if found := nodes[0].tags if len(nodes) == 1 else frozenset().union(*(node.tags for node in nodes)):
                end, tags = position, found
            if position == len(words):
                break
            nodes = [child for node in nodes for child in node.following(words[position])]
            position += 1
        return end, tags
