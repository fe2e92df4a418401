"""Reads the sheets of an OpenDocument spreadsheet.

It reads the XML itself: the libraries for this format either drop strike-through, hidden rows and merged cells, or
expand the million empty rows with which a sheet ends.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from calculators.tables.formats import unpacked
from calculators.tables.grid import Cell, Grid, Place, Span, check_size, merged, number_cell, text_cell

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab")


def ods_grids(content: bytes) -> list[Grid]:
    xml = unpacked(content, "content.xml")
    check_size(cells=xml.count(b"<") // 10)
    document = fromstring(xml)
    struck, hidden = set[str | None](), set[str | None]()
    for style in document.iter(f"{_STYLE}style"):
        if any(part.get(f"{_STYLE}text-line-through-style", "none") != "none" for part in style):
            struck.add(style.get(f"{_STYLE}name"))
        if any(part.get(f"{_TABLE}display") == "false" for part in style):
            hidden.add(style.get(f"{_STYLE}name"))
    grids, size = [], 0
    for table in document.iter(f"{_TABLE}table"):
        cells, spans, hidden_rows = _sheet(table, struck)
        rows = merged(cells, spans, hidden_rows)
        check_size(cells=(size := size + sum(len(row.cells) for row in rows)))
        unread = "hidden_sheet" if table.get(f"{_TABLE}style-name") in hidden else ""
        grids.append(Grid("sheet", text_cell(table.get(f"{_TABLE}name", "")).text, rows, unread))
    return grids


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _repeated(elements: Iterator[Element], what: str) -> Iterator[tuple[range, Element]]:
    """Each with the rows or columns that it stands for, from 1."""
    start = 1
    for element in elements:
        yield range(start, start := start + _count(element, f"{what}-repeated")), element


def _sheet(table: Element, struck: set[str | None]) -> tuple[dict[Place, Cell], list[Span], set[int]]:
    cells, spans, hidden = dict[Place, Cell](), list[Span](), set[int]()
    for numbers, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, element in _repeated(iter(row), "columns"):
            if element.tag == f"{_TABLE}table-cell" and (cell := _cell(element, struck)).text:
                check_size(cells=len(cells) + len(numbers) * len(columns))
                cells |= {(number, column): cell for number in numbers for column in columns}
                down, across = _count(element, "rows-spanned"), _count(element, "columns-spanned")
                spans.append((numbers[0], columns[0], numbers[0] + down - 1, columns[0] + across - 1))
                hidden.update(numbers if row.get(f"{_TABLE}visibility", "visible") != "visible" else ())
    return cells, spans, hidden


def _text(element: Element) -> str:
    own = " " if element.tag in _SPACES else "\n" if element.tag == f"{_TEXT}line-break" else element.text or ""
    return own + "".join(_text(part) + (part.tail or "") for part in element)


def _cell(element: Element, struck: set[str | None]) -> Cell:
    shown, kind = text_cell("\n".join(map(_text, element.findall(f"{_TEXT}p")))), element.get(f"{_OFFICE}value-type")
    if element.get(_CALC_TYPE) == "error":
        cell = shown._replace(fault="formula_error")
    elif kind in ("date", "time"):
        cell = shown._replace(fault="date")
    elif kind in ("float", "percentage", "currency"):
        # What is shown after the figure is the format's unit.
        unit = shown.text.lstrip("0123456789.,+-−E ")
        cell = number_cell(float(element.get(f"{_OFFICE}value", "")), "0%" if kind == "percentage" else f'0"{unit}"')
    else:
        cell = Cell("=…", fault="uncomputed") if element.get(f"{_TABLE}formula") and not kind else shown
    styles = {element.get(f"{_TABLE}style-name"), *(part.get(f"{_TEXT}style-name") for part in element.iter())}
    return cell._replace(is_struck=not struck.isdisjoint(styles - {None}))
