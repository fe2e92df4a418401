"""Gets a model's STEP text out of a file as it was saved, and refuses what is cut short or too large."""

import io
import re
import zipfile
import zlib

from calculators.tables.text import decoded
from specs.errors import InvalidInput, TooLarge
from specs.wording import say

MAX_UNPACKED_BYTES = 200_000_000
MAX_ENTITIES = 3_000_000

_OPENING = re.compile(r"\s*(?:/\*[^*]*\*+(?:[^/*][^*]*\*+)*/\s*)*ISO-10303-21\s*;")
_ENTITY = re.compile(r"#\d+\s*=")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")


def step_text(content: bytes) -> bytes:
    """In ASCII, with other letters escaped as the standard asks: IfcOpenShell would drop them."""
    text = decoded(_unzipped(content) if content.startswith(b"PK") else content)
    if not (opening := _OPENING.match(text[:10_000])):
        raise InvalidInput(say("ifc.not_step", advice=say("ifc.export_again")), "file")
    if "END-ISO-10303-21" not in text[-10_000:]:
        raise InvalidInput(say("ifc.cut_short", advice=say("ifc.export_again")), "file")
    if text.count("=") > MAX_ENTITIES and _ENTITY.subn("", text, MAX_ENTITIES + 1)[1] > MAX_ENTITIES:
        raise TooLarge(say("ifc.entities", most=MAX_ENTITIES), "file")
    text = "ISO-10303-21;" + text[opening.end() :]
    return (text if text.isascii() else _BEYOND_ASCII.sub(_escaped, text)).encode()


def _escaped(letters: re.Match[str]) -> str:
    width, codec = (2, "utf-16-be") if max(letters[0]) <= "\uffff" else (4, "utf-32-be")
    return f"\\X{width}\\{letters[0].encode(codec).hex().upper()}\\X0\\"


def _unzipped(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            models = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".ifc") and not member.filename.startswith("__MACOSX/")
            ]
            # Other methods unpack without a bound, and ifcZIP does not allow them.
            if len(models) == 1 and models[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                if models[0].file_size > MAX_UNPACKED_BYTES:
                    raise TooLarge(
                        say("ifc.unpacked", most=MAX_UNPACKED_BYTES),
                        "file",
                    )
                with archive.open(models[0]) as model:
                    return model.read(models[0].file_size + 1)
    except TooLarge:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise InvalidInput(say("ifc.bad_archive"), "file") from None
    raise InvalidInput(say("ifc.one_file"), "file")
