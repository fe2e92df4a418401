"""Tells a file's format by its content, since names are changed and lost."""

import io
import re
import zipfile
import zlib
from typing import Literal, TypeAlias

from specs.errors import InvalidInput, TooLarge
from specs.wording import say

Format: TypeAlias = Literal["xlsx", "xls", "ods", "docx", "pdf", "dxf", "ifc", "text"]

MAX_UNPACKED_MB = 200
MAX_PARTS = 10_000

_HEAD_BYTES = 65_536
_DXF = re.compile(r"\s* (?: 999 [ \t]* \n [^\n]* \n \s* )* 0 [ \t]* \n \s* SECTION \b", re.VERBOSE | re.IGNORECASE)
_IFC = re.compile(r"\s* (?: /\* .{0,4000}? \*/ \s* )? ISO-10303-21 \s* ;", re.VERBOSE | re.DOTALL | re.IGNORECASE)
_FOREIGN = {
    rb"AC(?:10\d\d|[12]\.\d+)\0|AC10\d\d.{0,8}\0": "dwg",
    rb"\s*\{\\rtf": "rtf",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0\0\0\0|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avif)": "picture",
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]|PK\x05\x06": "archive",
}
_COMPOUND = {
    "EncryptedPackage": "password",
    "BasicFileInfo": "rvt",
    "WordDocument": "doc",
    "Workbook": "xls",
    "": "compound",
}


def format_of(content: bytes) -> Format:
    r"""A file that no reader takes is refused with what to export instead. A zipped model is "ifc".

    >>> format_of(b"  0\r\nSECTION\r\n"), format_of(b"ISO-10303-21;"), format_of("a;b".encode("utf-16"))
    ('dxf', 'ifc', 'text')
    """
    if not content.strip():
        raise InvalidInput(say("file.empty"), "file")
    if content.startswith(b"PK\x03\x04"):
        return _zipped_format(content)
    if content.startswith(b"AutoCAD Binary DXF"):
        return "dxf"
    if re.search(rb"%PDF-\d\.\d", content[:1024]):
        return "pdf"
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if (kind := next(kind for stream, kind in _COMPOUND.items() if stream.encode("utf-16-le") in content)) == "xls":
            return "xls"
        raise _foreign(kind)
    for mark, kind in _FOREIGN.items():
        if re.match(mark, content[:512], re.DOTALL):
            raise _foreign(kind)
    # Both formats open in ASCII, so without zeros and marks their heads are alike in every encoding.
    head = content[:_HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    head = re.sub(r"\r+\n?", "\n", head)
    if _DXF.match(head):
        return "dxf"
    if _IFC.match(head):
        return "ifc"
    return "text"


def unpacked(content: bytes, part: str) -> bytes:
    """One part of a zip that `format_of` has passed. A part never yields more than its stated size."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(part) as file:
            return file.read(MAX_UNPACKED_MB << 20)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError):
        raise _damaged() from None


def _zipped_format(content: bytes) -> Format:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, OSError, RuntimeError, ValueError):
        raise _damaged() from None
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_MB << 20:
        raise TooLarge(
            say("file.unpacked", megabytes=MAX_UNPACKED_MB, parts=MAX_PARTS),
            "file",
        )
    if any(part.flag_bits & 1 for part in parts):
        raise _foreign("password")
    # Other methods unpack a whole block at once, whatever size the part states.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise _foreign("archive")
    names = [part.filename.lower() for part in parts if not part.filename.startswith("__MACOSX/")]
    if "xl/workbook.xml" in names:
        return "xlsx"
    if any(re.fullmatch(r"word/document\d?\.xml", name) for name in names):
        return "docx"
    if sum(name.endswith(".ifc") for name in names) == 1:
        return "ifc"
    if "xl/workbook.bin" in names:
        raise _foreign("xlsb")
    if "content.xml" in names and "mimetype" in names and b".spreadsheet" in unpacked(content, "mimetype"):
        return "ods"
    if "content.xml" in names:
        raise _foreign("open_document")
    raise _foreign("archive")


def _foreign(kind: str) -> InvalidInput:
    """`kind` is the vocabulary's key for what the file is, and what to do with it."""
    return InvalidInput(say("file.foreign", what=say(f"foreign.{kind}")), "file")


def _damaged() -> InvalidInput:
    return InvalidInput(say("file.damaged"), "file")
