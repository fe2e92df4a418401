"""Which language's piece letters a game or a file uses."""

import re
from collections.abc import Iterable

from calculators.chess.pgn.tokens import SQUARE, tokens
from calculators.chess.spelling import notations_of
from specs.contract import Lang

_CYRILLIC_TWINS = str.maketrans("KC", "КС")
_ONLY_LATIN = re.compile("[QRBNDTF]")


def notation_of(texts: Iterable[str]) -> Lang | None:
    """The one notation of these games, or None if they show none or several. `R` alone shows none.

    >>> notation_of(["1. e4 e5 2. Re2", "1. Cf3 {Nf3 in English}"])
    'fr'
    """
    used = {lang for text in texts for lang in notations_in(text)}
    return used.pop() if len(used) == 1 else None


def notations_in(text: str) -> set[Lang]:
    words = {word for token in tokens(text) if (word := token["word"]) and SQUARE.search(word, 1)}
    used = notations_of(words)
    return {"ru"} if "ru" in used and not any(map(_ONLY_LATIN.match, words)) else used


def in_cyrillic(word: str) -> str:
    """Among Russian letters, a Latin K is the knight and a Latin C the bishop."""
    return word[:1].translate(_CYRILLIC_TWINS) + word[1:]
