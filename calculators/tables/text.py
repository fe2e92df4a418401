"""Decodes users' text files, whose encoding nobody states."""

import codecs
import re
from collections import Counter
from functools import cache
from math import log

from specs.errors import InvalidInput

SAMPLE_BYTES = 65_536

# UTF-32-LE comes first, as its mark begins with that of UTF-16-LE.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FAMILIAR = re.compile(r"[\t-\r -\u017f\u0400-\u045f\u2010-\u2026№€♔-♟]")
_BINARY_MARKS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+[1-8]?")
_SQUARE = re.compile(r"x?[a-h]?x?[a-h][1-8]$")

# How often a character occurs, per cent of those beyond ASCII. Statistical detectors need more text than a row.
_RUSSIAN = dict(
    zip(
        "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё",
        (11, 8.5, 8, 7.4, 6.7, 6.3, 5.5, 4.7, 4.5, 4.4, 3.5, 3.2, 3, 2.8, 2.6, 2, 1.9, 1.7, 1.7, 1.6, 1.6, 1.4, 1.2)
        + (1, 0.9, 0.7, 0.6, 0.5, 0.4, 0.3, 0.4, 0.05, 0.3),
        strict=True,
    )
)
_WESTERN = {"é": 35, "à": 10, "è": 7} | dict.fromkeys("êçüöäáóíñ", 2.5) | dict.fromkeys("âôîûùëïœßúãõøåšž", 0.8)
_SIGNS = dict.fromkeys("\xa0°²³№«»’“”–—…€×½±·§µ", 1.0)
_RARE = 0.02
_VOWELS = frozenset("аеёиоуыэюя")
_HANDICAPS = {"cp1251": 0.0, "cp1252": 0.0, "koi8-r": 2.0, "cp866": 2.0}
"""In the units of `_surprise`: the old encodings must win clearly."""


def decoded(content: bytes) -> str:
    r"""The text of a file, without a byte order mark and with "\n" for line ends.

    >>> decoded("Щит;5 кВт\r\n".encode("cp1251")), decoded("Café".encode("latin-1"))
    ('Щит;5 кВт\n', 'Café')
    """
    encoding = encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise InvalidInput(f"The file is damaged {encoding.upper()} text. Save it again as UTF-8.", "file") from None
    if _CONTROL.search(text):
        raise _binary()
    # DOS programs end a file with Ctrl-Z.
    return text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(content: bytes) -> str:
    """The codec for these bytes. It leaves a byte order mark in the text."""
    if content.startswith(_BINARY_MARKS):
        raise _binary()
    for encoding in ("utf-8", *_WIDE):
        if content.startswith("\ufeff".encode(encoding)):
            return encoding
    head = content[:SAMPLE_BYTES]
    if _CONTROL.search(head.decode("latin-1")):
        share, encoding = max((_familiar_share(head, encoding), encoding) for encoding in _WIDE)
        if share < 0.8:
            raise _binary()
        return encoding
    try:
        content.decode()
    except UnicodeDecodeError:
        return _code_page(content)
    return "utf-8"


def _binary() -> InvalidInput:
    return InvalidInput("The file holds binary data, not text. Save it as plain text in UTF-8.", "file")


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
    total, previous = 0.0, " "
    if frequencies is _RUSSIAN:
        word = _SQUARE.sub("", word)
    for character in word:
        if not character.isascii():
            total -= log((frequencies.get(character.lower()) or _SIGNS.get(character, _RARE)) / 100)
        total += _pair_surprise(previous, character)
        previous = character
    return total


@cache
def _pair_surprise(first: str, second: str) -> float:
    if not second.isalpha() or (first + second).isascii():
        return 0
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
