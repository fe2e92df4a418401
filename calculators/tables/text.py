"""Decodes users' text files, whose encoding nobody states."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import log
from pathlib import Path

from specs.errors import InvalidInput
from specs.wording import say

_SAMPLE_BYTES = 65_536
_SAMPLE_LINES = 2000

# UTF-32-LE comes first, as its mark begins with that of UTF-16-LE.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FAMILIAR = re.compile(r"[\t-\r -\u017f\u0400-\u045f\u2010-\u2026№€♔-♟]")
_BINARY_MARKS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0")
_WORD = re.compile(rb"[A-Za-z0-9\x80-\xff]+")
_RUSSIAN_MOVE = re.compile(r"(?:Кр|[КФЛС])[a-h1-8]?[xх]?[a-hасе][1-8]")

# How often a character occurs, per cent of those beyond ASCII. Statistical detectors need more text than a row.
_RUSSIAN = {
    letter: share
    for letters, share in {
        "о": 11, "еаи": 8, "нт": 6.5, "срвл": 4.8, "кмдпу": 3, "яыьгзбч": 1.7, "йхжш": 1, "юцщэфё": 0.4, "ъ": 0.05
    }.items()
    for letter in letters
}  # fmt: skip
_WESTERN = {"é": 35, "à": 10, "è": 7} | dict.fromkeys("êçüöäáóíñ", 2.5) | dict.fromkeys("âôîûùëïœßúãõøåšž", 0.8)
_SIGNS = dict.fromkeys("°²³№«»’“”–—…€×½±·§µ", 1.0) | {"\xa0": 4}
_RARE = 0.02
_VOWELS = frozenset("аеёиоуыэюя")
_HANDICAPS = {"cp1251": 0.0, "cp1252": 0.0, "koi8-r": 3.5, "cp866": 2.0}
"""In the units of `_surprise`: the old encodings must win clearly."""


def decoded(content: bytes) -> str:
    r"""The text of a file, without a byte order mark and with "\n" for line ends.

    >>> decoded("Щит;5 кВт\r\n".encode("cp1251")), decoded("Café".encode("latin-1"))
    ('Щит;5 кВт\n', 'Café')
    """
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise InvalidInput(say("file.bad_text", encoding=encoding.upper()), "file") from None
    if _CONTROL.search(text):
        raise _binary()
    # DOS programs end a file with Ctrl-Z.
    return text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def decoded_lines(path: Path) -> Iterator[str]:
    """The lines of a file of any size. Collections are glued from many files, so UTF-8 may stand beside a code page."""
    with path.open("rb") as file:
        encoding = _encoding_of(file.read(_SAMPLE_BYTES))
    if encoding in _WIDE:
        with path.open(encoding=encoding, errors="replace") as text:
            yield from (line.removeprefix("\ufeff") for line in text)
        return
    sample = islice((line for line in _raw_lines(path) if not _is_utf8(line)), _SAMPLE_LINES)
    code_page = _code_page(b"".join(sample))
    for line in _raw_lines(path):
        yield line.decode("utf-8-sig" if _is_utf8(line) else code_page, "replace")


def _raw_lines(path: Path) -> Iterator[bytes]:
    # Text mode knows all three line ends, and Latin-1 keeps every byte.
    with path.open(encoding="latin-1") as file:
        yield from (line.encode("latin-1") for line in file)


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def _encoding_of(content: bytes) -> str:
    """The codec for these bytes. It leaves a byte order mark in the text."""
    if content.startswith(_BINARY_MARKS):
        raise _binary()
    for encoding in ("utf-8", *_WIDE):
        if content.startswith("\ufeff".encode(encoding)):
            return encoding
    head = content[:_SAMPLE_BYTES]
    if _CONTROL.search(head.decode("latin-1")):
        share, encoding = max((_familiar_share(head, encoding), encoding) for encoding in _WIDE)
        if share < 0.8:
            raise _binary()
        return encoding
    return "utf-8" if _is_utf8(content) else _code_page(content)


def _binary() -> InvalidInput:
    return InvalidInput(say("file.binary"), "file")


def _familiar_share(head: bytes, encoding: str) -> float:
    text = codecs.getincrementaldecoder(encoding)("replace").decode(head)
    return len(_FAMILIAR.findall(text)) / max(len(text), 1)


def _code_page(content: bytes) -> str:
    """The one-byte encoding in which the words look most like words."""
    telling = b" ".join(line for line in content.splitlines() if not line.isascii())
    words = Counter(word[:40] for word in _WORD.findall(telling) if not word.isascii()).most_common(2000)

    def surprise(encoding: str) -> float:
        frequencies = _WESTERN if encoding == "cp1252" else _RUSSIAN
        each = (count * _surprise(word.decode(encoding, "replace"), frequencies) for word, count in words)
        return _HANDICAPS[encoding] + sum(each)

    best = min(_HANDICAPS, key=surprise)
    # Five bytes have no meaning in cp1252.
    return "latin-1" if best == "cp1252" and "\ufffd" in telling.decode(best, "replace") else best


def _surprise(word: str, frequencies: dict[str, float]) -> float:
    """Roughly -ln of the chance of a word. A chess move such as Кf3 rightly mixes two alphabets."""
    if _RUSSIAN_MOVE.fullmatch(word):
        return 2
    total, previous = 0.0, " "
    for character in word:
        if not character.isascii():
            total -= log((frequencies.get(character.lower()) or _SIGNS.get(character, _RARE)) / 100)
        total += _pair_surprise(previous, character)
        previous = character
    return total


@cache
def _pair_surprise(first: str, second: str) -> float:
    if (first + second).isascii():
        return 0
    if not second.isalpha():
        return 2 * (first.isalpha() and second.isdigit())
    if not first.isalpha():
        return 5 * (second.lower() in "ъыь") + 2 * (second in "йЙ") + 0.7 * second.isupper()
    case = 3 * (first.islower() and second.isupper()) + 0.3 * (first + second).isupper()
    first, second = first.lower(), second.lower()
    if (first in _RUSSIAN) != (second in _RUSSIAN):
        return case + 5
    if first not in _RUSSIAN:
        return case + 3 * (not first.isascii() and not second.isascii())
    if second in ("ъыь" if first in _VOWELS else "й"):
        return case + 5
    return case + (0.5 if (first in _VOWELS) == (second in _VOWELS) else -0.5)
