"""Decodes users' text files, whose encoding nobody states."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

from specs.errors import InvalidInput
from specs.wording import say

USUAL = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252", "cp866")
"""KOI8-R is not among them: capitals in cp1251, such as Russian piece letters, look like its small letters."""
_HEAD_BYTES = 4_000_000


def _encoding_of(content: bytes, among: Sequence[str] = USUAL) -> str:
    if not (found := chardet.detect(content, include_encodings=among, max_bytes=len(content) + 1)["encoding"]):
        raise InvalidInput(say("file.binary"), "file")
    return "utf-8" if found == "ascii" else found


def decoded(content: bytes, among: Sequence[str] = USUAL) -> str:
    r"""The text of a file, with "\n" for line ends and without the Ctrl-Z that DOS programs end it with.

    >>> decoded("Насос;5 кВт\r\n".encode("cp1251")), decoded("Café".encode("latin-1"))
    ('Насос;5 кВт\n', 'Café')
    """
    text = content.decode(_encoding_of(content, among), "replace")
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def decoded_lines(path: Path) -> Iterator[str]:
    """The lines of a file of any size, in the encoding of its first 4 MB."""
    with path.open("rb") as file:
        encoding = _encoding_of(file.read(_HEAD_BYTES))
    with path.open(encoding=encoding, errors="replace") as text:
        yield from text
