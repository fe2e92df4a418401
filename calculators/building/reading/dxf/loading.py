"""Opens a DXF file whole or not at all, with its text in the right encoding."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ezdxf.document import Drawing
from ezdxf.lldxf.encoding import decode_dxf_unicode
from ezdxf.lldxf.tagger import ascii_tags_loader, binary_tags_loader
from ezdxf.lldxf.types import DXFTag
from ezdxf.tools.codepage import toencoding

from calculators.tables.text import decoded
from specs.errors import InvalidInput, TooLarge
from specs.wording import say

MAX_ENTITIES = 200_000

_BINARY = b"AutoCAD Binary DXF"
_RECORD = re.compile(rb"\n *0\r?\n[A-Z]")
_CODE_PAGE = re.compile(rb"\$DWGCODEPAGE\s+3\s+(\w+)")
_GARBLED = re.compile(r"[^\x00-\x7f]{3}")
"""Western words have no three accented letters in a row."""


def too_many() -> TooLarge:
    return TooLarge(say("dxf.entities", most=MAX_ENTITIES), "file")


def load(content: bytes) -> Drawing:
    if re.match(rb"AC\d{4}", content):
        raise InvalidInput(say("dxf.dwg"), "file")
    if not content.startswith(_BINARY) and any(islice(_RECORD.finditer(content), MAX_ENTITIES, None)):
        raise too_many()
    if b"SECTION" not in content and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InvalidInput(say("dxf.no_sections"), "file")
    cut_short = InvalidInput(say("dxf.cut_short"), "file")
    if content.startswith(_BINARY):
        if b"EOF\0" not in content[-64:]:
            raise cut_short
        source = binary_tags_loader(content)
    else:
        if not re.search(r"\n *0\nEOF\s*$", text := _text(content), re.MULTILINE):
            raise cut_short
        source = ascii_tags_loader(io.StringIO(re.sub(r"\nEOF +$", "\nEOF", text.lstrip(), flags=re.MULTILINE)))
    tags, records = [], 0
    for tag in _without_dimension_pictures(source):
        tags.append(tag)
        if (records := records + (tag.code == 0)) > MAX_ENTITIES:
            raise too_many()
    mended = _mended([tag.value for tag in tags if isinstance(tag.value, str)])
    return Drawing.load(DXFTag(tag.code, mended[tag.value]) if tag.value in mended else tag for tag in tags)


def _without_dimension_pictures(tags: Iterable[DXFTag]) -> Iterator[DXFTag]:
    """The blocks that draw dimensions are most of a dimensioned plan's bulk, and are never read."""
    record, is_picture, is_kept = "", False, True
    for tag in tags:
        if tag.code == 0:
            record = tag.value
            is_picture = is_picture and record not in ("ENDBLK", "ENDSEC")
            is_kept = not is_picture
        elif tag.code == 2 and record == "BLOCK":
            is_picture = tag.value.startswith("*D")
        if is_kept:
            yield tag


def _text(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return decoded(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        page = found[1].decode() if (found := _CODE_PAGE.search(content)) else ""
        text = content.decode("cp866" if page.endswith("866") else toencoding(page), "surrogateescape")
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a\0")


def _mended(values: list[str]) -> dict[str, str]:
    r"""What to read in place of Cyrillic that was taken for cp1252, and of escapes.

    >>> list(_mended(["Êóõíÿ", r"m\U+00B2"]).values()), _mended(["Entrée créée"])
    (['Кухня', 'm²'], {'Entrée créée': 'Entrée créée'})
    """
    unusual = {value: value for value in values if not value.isascii() or "\\U+" in value}
    raw = {}
    for value in unusual:
        if not value.isascii() and not re.search(r"[\x00-\x1f]", value):
            with suppress(UnicodeEncodeError):
                raw[value] = value.encode("cp1252", "surrogateescape")
    if any(map(_GARBLED.search, raw)):
        unusual.update(zip(raw, decoded(b"\n".join(raw.values())).split("\n"), strict=True))
    return {old: decode_dxf_unicode(new).encode(errors="replace").decode() for old, new in unusual.items()}
