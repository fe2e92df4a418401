"""Makes a text plain, and remembers where each character came from and which ones were in disguise."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_UNUSUAL = re.compile(r"[^\n -)+-^a-~А-яЁёà-ÿ«»—…²³×]")
_MARKUP = "*_`"
_PLAIN = {"’": "'", "‘": "'", "‐": "-", "‑": "-", "−": "-", "№": "№", "\r": " ", "\t": " ", "½": "½", "º": "°"}
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_EMOJI_STYLE = "\ufe0e\ufe0f"


@dataclass(frozen=True)
class PlainText:
    """`text[i]` stems from `original[origins[i]]`."""

    original: str
    text: str
    origins: list[int]
    disguised: frozenset[int]
    """Places in `text` that held a full-width or styled character."""
    after_hidden: frozenset[int]
    """Places in `text` before which an invisible character stood."""

    def span(self, start: int, end: int) -> tuple[int, int]:
        return (self.origins[start], self.origins[end - 1] + 1) if end > start else (0, 0)

    def is_tampered(self, start: int, end: int) -> bool:
        return bool(self.disguised or self.after_hidden) and not (
            self.disguised.isdisjoint(range(start, end)) and self.after_hidden.isdisjoint(range(start + 1, end))
        )


@lru_cache(maxsize=4096)
def _plain(char: str) -> str | None:
    """A character's plain form: "" for markup, None for what cannot be seen."""
    if char in _PLAIN:
        return _PLAIN[char]
    if char in _MARKUP or char in _EMOJI_STYLE:
        return ""
    category = unicodedata.category(char)
    if category in ("Cf", "Mn", "Me", "Cc", "Cs") or char in _BLANK_LETTERS:
        return None
    if category == "Nd":
        return str(unicodedata.digit(char))
    plain = unicodedata.normalize("NFKC", char)
    return plain if len(plain) <= 4 else char


def normalize(original: str) -> PlainText:
    """Drop invisible characters and Markdown emphasis, and spell full-width and styled characters plainly.

    >>> plain = normalize("**6\\u200b30**")
    >>> plain.text, plain.span(0, 3), plain.is_tampered(0, 3)
    ('630', (2, 6), True)
    """
    parts: list[str] = []
    origins: list[int] = []
    disguised: set[int] = set()
    after_hidden: set[int] = set()
    done = 0
    for unusual in _UNUSUAL.finditer(original):
        at, char = unusual.start(), unusual[0]
        parts.append(original[done:at])
        origins.extend(range(done, at))
        done = at + 1
        plain = char if _joins(original, at) else _plain(char)
        if plain is None:
            after_hidden.add(len(origins))
            continue
        if plain != char and plain.isascii() and plain.isalnum():
            disguised.add(len(origins))
        parts.append(plain)
        origins.extend([at] * len(plain))
    parts.append(original[done:])
    origins.extend(range(done, len(original)))
    return PlainText(original, "".join(parts), origins, frozenset(disguised), frozenset(after_hidden))


def _joins(text: str, at: int) -> bool:
    """`2*600` and `best_move` are no emphasis."""
    neighbors = text[max(at - 1, 0) : at] + text[at + 1 : at + 2]
    return len(neighbors) == 2 and (neighbors.isdigit() if text[at] == "*" else text[at] == "_" and neighbors.isalnum())
