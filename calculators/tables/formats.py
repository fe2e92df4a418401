"""Tells a file's format by its content, since names are changed and lost."""

import io
import re
import zipfile
import zlib
from typing import Literal, TypeAlias

from calculators.tables.text import decoded
from specs.errors import InvalidInput, TooLarge

Format: TypeAlias = Literal["xlsx", "docx", "pdf", "dxf", "ifc", "text"]

MAX_UNPACKED_MB = 200
MAX_PARTS = 10_000

_HEAD_BYTES = 65_536
_DXF = re.compile(r"\s* (?: 999 [ \t]* \n [^\n]* \n \s* )* 0 [ \t]* \n \s* SECTION \b", re.VERBOSE | re.IGNORECASE)
_IFC = re.compile(r"\s* (?: /\* .{0,4000}? \*/ \s* )? ISO-10303-21 \s* ;", re.VERBOSE | re.DOTALL | re.IGNORECASE)
_PICTURE = "a picture. Export the table as xlsx or CSV, or the drawing as DXF"
_ARCHIVE = "an archive. Unpack it and send the one file"
_FOREIGN = {
    rb"AC(?:10\d\d|[12]\.\d+)\0|AC10\d\d.{0,8}\0": "a DWG drawing. Export it as DXF (Save As, DXF)",
    rb"\s*\{\\rtf": "an RTF document. Save it as docx",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0\0\0\0|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avif)": _PICTURE,
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]|PK\x05\x06": _ARCHIVE,
}
_COMPOUND = {
    "EncryptedPackage": "protected by a password. Save a copy without one",
    "BasicFileInfo": "a Revit model. Export it as IFC, with its rooms",
    "WordDocument": "an old Word document (.doc). Save it as docx",
    "Workbook": "an old Excel workbook (.xls). Save it as xlsx or CSV",
    "": "an old Office document (.doc, .xls) or a Revit model. Save it as docx or xlsx, or export it as IFC",
}


def format_of(content: bytes) -> Format:
    r"""A file that no reader takes is refused with what to export instead. A zipped model is "ifc".

    >>> format_of(b"  0\r\nSECTION\r\n"), format_of(b"ISO-10303-21;"), format_of("a;b".encode("utf-16"))
    ('dxf', 'ifc', 'text')
    """
    if not content.strip():
        raise InvalidInput("The file is empty. Save it again and send it anew.", "file")
    if content.startswith(b"PK\x03\x04"):
        return _zipped_format(content)
    if content.startswith(b"AutoCAD Binary DXF"):
        return "dxf"
    if re.search(rb"%PDF-\d\.\d", content[:1024]):
        return "pdf"
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise _foreign(next(what for stream, what in _COMPOUND.items() if stream.encode("utf-16-le") in content))
    for mark, what in _FOREIGN.items():
        if re.match(mark, content[:512], re.DOTALL):
            raise _foreign(what)
    # Both formats open in ASCII, so without zeros and marks their heads are alike in every encoding.
    head = content[:_HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    head = re.sub(r"\r+\n?", "\n", head)
    if _DXF.match(head):
        return "dxf"
    if _IFC.match(head):
        return "ifc"
    try:
        decoded(content)
    except InvalidInput as error:
        if "binary" not in error.message:
            raise
        raise _foreign("binary data of an unknown kind. Export it as xlsx, CSV, docx, text PDF, DXF or IFC") from None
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
            f"The file unpacks to more than {MAX_UNPACKED_MB} MB or {MAX_PARTS} parts. Send only what is needed.",
            "file",
        )
    if any(part.flag_bits & 1 for part in parts):
        raise _foreign(_COMPOUND["EncryptedPackage"])
    # Other methods unpack a whole block at once, whatever size the part states.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise _foreign(_ARCHIVE)
    names = [part.filename.lower() for part in parts if not part.filename.startswith("__MACOSX/")]
    if "xl/workbook.xml" in names:
        return "xlsx"
    if any(re.fullmatch(r"word/document\d?\.xml", name) for name in names):
        return "docx"
    if sum(name.endswith(".ifc") for name in names) == 1:
        return "ifc"
    if "xl/workbook.bin" in names:
        raise _foreign("a binary Excel workbook (.xlsb). Save it as xlsx")
    if "content.xml" in names:
        raise _foreign("an OpenDocument file (.ods, .odt). Save it as xlsx, CSV or docx")
    raise _foreign(_ARCHIVE)


def _foreign(what: str) -> InvalidInput:
    return InvalidInput(f"The file is {what}.", "file")


def _damaged() -> InvalidInput:
    return InvalidInput("The file is damaged or cut short. Save it again and send it anew.", "file")
