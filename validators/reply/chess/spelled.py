"""Squares and moves that a text gives in words, in any of the languages: "c two", "take the queen", "castle"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from specs.language.lexicon import Lexicon
from specs.language.tokens import Token, tokenize
from specs.vocabulary import entries

_JOINT = re.compile(r"[ -]{1,3}")
_VICTIM_REACH = 4


class Spelled(NamedTuple):
    """A square, or a captured piece, or with neither, a move told some other way.

    An `is_unsure` square may be ordinary words: "to see two pieces".
    """

    span: tuple[int, int]
    square: str = ""
    victim: str = ""
    is_unsure: bool = False


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    pieces = {tag: entry for tag, entry in entries("reading_chess").items() if tag.startswith("piece.")}
    for tag, entry in {**pieces, **entries("reading_secrets")}.items():
        lexicon.add_pattern(tag, "|".join(entry.values()))
    return lexicon


def spelled_in(text: str) -> Iterator[Spelled]:
    """
    >>> [(one.square, one.victim) for one in spelled_in("Go to c two, d'un coup, and take the queen. A two-step plan.")]
    [('c2', ''), ('', 'queen')]
    """
    tokens = tokenize(text, 0, len(text), [_lexicon()])
    yield from _squares(tokens, text)
    for at, token in enumerate(tokens):
        if "telling" in token.tags:
            yield Spelled((token.start, token.end))
        elif "takes" in token.tags:
            following = tokens[at + 1 : at + 1 + _VICTIM_REACH]
            victim = next((other for other in following if "before_victim" not in other.tags), token)
            if piece := victim.tagged("piece"):
                yield Spelled((token.start, victim.end), victim=piece)
        elif "taken" in token.tags and at and (piece := tokens[at - 1].tagged("piece")):
            is_own = any("own" in other.tags for other in tokens[max(at - 2, 0) : at])
            yield from () if is_own else [Spelled((tokens[at - 1].start, token.end), victim=piece)]
    files, ranks = _lines(tokens, "file"), _lines(tokens, "rank")
    if files and ranks:
        yield Spelled(ranks[0])
    elif files or ranks:
        yield from _destinations(tokens)


def _destinations(tokens: Sequence[Token]) -> Iterator[Spelled]:
    """One line is enough beside a piece or a motion. A king is often said just to stand on its rank."""
    for _, group in groupby(tokens, lambda token: token.word in ".!?\n"):
        sentence = list(group)
        if any("goes" in token.tags or token.tagged("piece") not in (None, "king") for token in sentence):
            yield from map(Spelled, (*_lines(sentence, "file"), *_lines(sentence, "rank")))


def _squares(tokens: Sequence[Token], text: str) -> Iterator[Spelled]:
    for at, (first, second) in enumerate(pairwise(tokens)):
        file, rank = first.tagged("file"), second.tagged("rank")
        if file and rank and _JOINT.fullmatch(text, first.end, second.start):
            runs_on = any(token.word[0].isalpha() for token in tokens[at + 2 : at + 3])
            is_unsure = "everyday" in first.tags and runs_on
            lead = [token for token in tokens[max(at - 2, 0) : at] if "towards" not in token.tags]
            if not is_unsure or (lead and "piece" in lead[-1].tags):
                yield Spelled((first.start, second.end), square=file + rank, is_unsure=is_unsure)


def _lines(tokens: Sequence[Token], kind: str) -> list[tuple[int, int]]:
    """Where a file or a rank is named by itself: "the c-file", "row 2"."""
    return [
        (first.start, second.end)
        for first, second in pairwise(tokens)
        for noun, name in ((first, second), (second, first))
        if f"line.{kind}" in noun.tags and not name.tags.isdisjoint((kind, f"nth.{kind}"))
    ]
