"""Finds the vocabulary's terms in headers and cells, whatever their case, accents and alphabet."""

import re
import unicodedata
from functools import cache, lru_cache

from specs.vocabulary import entries

_LOOK_ALIKES = str.maketrans("асеорхукмтнвіѕ_’", "aceopxykmthbis '")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """
    >>> folded("Рр, кВт") == folded("PP,  KBT"), folded("Quantité")
    (True, 'quantite')
    """
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join("".join(letters).casefold().replace("-\n", "").translate(_LOOK_ALIKES).split())


@cache
def _patterns(group: str) -> dict[str, re.Pattern[str]]:
    return {
        key.removeprefix(f"{group}."): re.compile(
            rf"(?<![^\W\d])(?:{folded('|'.join(filter(None, entry.values())))})".replace("~", r"(?![^\W\d])")
        )
        for key, entry in entries("table_terms").items()
        if key.startswith(f"{group}.")
    }


def term_in(group: str, text: str) -> str:
    """The first of a group's terms that the text holds, or ""."""
    return next((term for term, pattern in _patterns(group).items() if pattern.search(folded(text))), "")


def term_of(group: str, text: str) -> str:
    """The term that is the whole text, or ""."""
    bare = folded(text).rstrip(".")
    return next((term for term, pattern in _patterns(group).items() if pattern.fullmatch(bare)), "")
