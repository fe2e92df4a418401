"""Finds the vocabulary's terms in headers and cells, whatever their case, accents and alphabet."""

import re
import unicodedata
from functools import cache, lru_cache

from specs.vocabulary import entries

_ESCAPE = re.compile(r"(\\[A-Z])")
_LOOK_ALIKES = str.maketrans("асеорхукмтнвіѕ_’", "aceopxykmthbis '")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """
    >>> folded("Рр, кВт") == folded("PP,  KBT"), folded("Quantité")
    (True, 'quantite')
    """
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    plain = text if text.isascii() else "".join(letters)
    return " ".join(plain.casefold().replace("-\n", "").translate(_LOOK_ALIKES).split())


def _compiled(pattern: str) -> re.Pattern[str]:
    """Escapes keep their case, which is their meaning."""
    parts = _ESCAPE.split(f"(?:{pattern})")
    own = "".join(part if at % 2 else folded(f"<{part}>")[1:-1] for at, part in enumerate(parts))
    return re.compile(r"(?<![^\W\d])" + own.replace("~", r"(?![^\W\d])"))


@cache
def _patterns(group: str) -> dict[str, re.Pattern[str]]:
    return {
        key.removeprefix(f"{group}."): _compiled("|".join(filter(None, entry.values())))
        for key, entry in entries("table_terms").items()
        if key.startswith(f"{group}.")
    }


@lru_cache(maxsize=4096)
def found_in(group: str, text: str) -> tuple[str, str]:
    """The first of a group's terms that the text holds, and the folded words that say it."""
    own = folded(text)
    return next(
        ((term, hit[0]) for term, pattern in _patterns(group).items() if (hit := pattern.search(own))), ("", "")
    )


def term_in(group: str, text: str) -> str:
    """The first of a group's terms that the text holds, or ""."""
    return found_in(group, text)[0]


def term_of(group: str, text: str) -> str:
    """The term that is the whole text, or ""."""
    bare = folded(text).rstrip(".")
    return next((term for term, pattern in _patterns(group).items() if pattern.fullmatch(bare)), "")
