"""Reads the tables of a docx document."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from calculators.tables.formats import unpacked
from calculators.tables.grid import Cell, Grid, Row, check_size, text_cell

_SIGNS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_LEFT_OUT = ("del", "moveFrom", "tbl", "Fallback", "pPr")
_TAGS_IN_A_CELL = 10


def docx_grids(content: bytes) -> list[Grid]:
    """Tracked changes are read as accepted. A table within a cell is a table of its own."""
    from defusedxml.ElementTree import fromstring

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        name = next(name for name in archive.namelist() if re.fullmatch(r"(?i)word/document\d?\.xml", name))
    document = unpacked(content, name)
    check_size(cells=document.count(b"<") // _TAGS_IN_A_CELL)
    grids: list[Grid] = []
    cells = 0
    root = fromstring(document)
    captions = _captions(root)
    for table in _within(root, "tbl", nested=True):
        rows: list[Row] = []
        for row in _within(table, "tr"):
            if row.find("{*}trPr/{*}del") is None:
                rows.append(Row(len(rows) + 1, _cells(row, rows[-1] if rows else Row(0, ()))))
                check_size(rows=len(rows), cells=(cells := cells + len(rows[-1].cells)))
        grids.append(Grid("table", str(len(grids) + 1), rows, caption=captions.get(table, "")))
    return grids


def _captions(root: Element) -> dict[Element, str]:
    captions, last = {}, ""
    for element in root.iterfind("{*}body/*"):
        captions[element] = text_cell(last).text
        last = "" if _tag(element) == "tbl" else _text(element).strip() or last
    return captions


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _within(parent: Element, tag: str, nested: bool = False) -> Iterator[Element]:
    for child in parent:
        if _tag(child) == tag:
            yield child
        if _tag(child) != "Fallback" and (nested or _tag(child) != tag):
            yield from _within(child, tag, nested)


def _setting(parent: Element, path: str) -> str | None:
    found = parent.find("/".join("{*}" + step for step in path.split("/")))
    return None if found is None else next(iter(found.attrib.values()), "continue")


def _cells(row: Element, above: Row) -> list[Cell]:
    check_size(columns=(before := int(_setting(row, "trPr/gridBefore") or 0)))
    cells = [Cell()] * before
    for element in _within(row, "tc"):
        cell = text_cell(_text(element))._replace(is_struck=any(map(_is_struck, _within(element, "r"))))
        if _setting(element, "tcPr/vMerge") == "continue":
            cell = above[len(cells)]._replace(down=True)
        elif _setting(element, "tcPr/hMerge") == "continue" and cells:
            cell = cells[-1]._replace(across=True)
        span = int(_setting(element, "tcPr/gridSpan") or 1)
        check_size(columns=len(cells) + span)
        cells += [cell, *[cell._replace(across=True)] * (span - 1)]
    return cells


def _is_struck(run: Element) -> bool:
    ways = (_setting(run, f"rPr/{way}") for way in ("strike", "dstrike"))
    return any(way not in (None, "0", "false", "off") for way in ways) and bool(_text(run).strip())


def _text(element: Element) -> str:
    if _tag(element) == "t":
        return element.text or ""
    text = "".join(_text(child) for child in element if _tag(child) not in _LEFT_OUT)
    # A footnote's raised 1 must not turn 45 into 451.
    if _setting(element, "rPr/vertAlign") == "superscript":
        text = text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return text + _SIGNS.get(_tag(element), "")
