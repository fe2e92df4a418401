"""Reads the tables of a PDF that holds text, ruled or not."""

import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from calculators.tables.aligned import Phrase, aligned
from calculators.tables.grid import MAX_PAGES, Cell, Grid, Row, check_size, text_cell
from calculators.tables.terms import term_of
from specs.errors import InvalidInput, TooLarge
from specs.wording import say

MAX_RULES = 20_000
MAX_PAGE_MB = 2

_SPACE = 0.55
"""Of the letters' height: a wider gap parts two cells."""


def pdf_grids(content: bytes) -> list[Grid]:
    """The ruled tables in turn, then all other text as one grid. Rows are numbered through the document."""
    import pdfplumber
    from pdfminer.pdfpage import PDFPage
    from pdfminer.pdftypes import stream_value

    grids: list[Grid] = []
    loose: list[tuple[int, list[Phrase]]] = []
    rows = width = 0
    with pdfplumber.open(io.BytesIO(content)) as document:
        check_size(pages=len(list(islice(PDFPage.create_pages(document.doc), MAX_PAGES + 1))))
        for number, page in enumerate(document.pages, 1):
            size = sum(len(stream_value(part).get_data()) for part in page.page_obj.contents)
            if size > MAX_PAGE_MB << 20 or len(page.edges) > MAX_RULES:
                raise TooLarge(say("file.dense_page", number=number), "file")
            if not page.chars and (page.images or page.curves):
                grids.append(Grid("page", str(number), (), "scan"))
            page = _printed_once(page)
            words = page.extract_words(x_tolerance_ratio=0.15)
            for at, table in enumerate(page.find_tables()):
                # A lone ruled row is a shaded stripe, unless it ends the table of the page before.
                if len(table.columns) > 1 and (len(table.rows) > 1 or (at == 0 and len(table.columns) == width)):
                    own = [Row(rows + at, cells, number) for at, cells in enumerate(_ruled(table), 1)]
                    above = list(_lines([word for word in words if word["bottom"] <= table.bbox[1]]))[-1:]
                    caption = text_cell(" ".join(phrase.text for line in above for phrase in line)).text
                    grids.append(Grid("page", str(number), own, caption=caption))
                    rows, width = rows + len(own), len(table.columns)
                    words = [word for word in words if not _is_inside(word, table.bbox) or _is_frame(table, page)]
            loose += [(number, line) for line in _lines(words)]
            check_size(rows=rows + len(loose))
            page.close()
    if not rows and not loose:
        raise InvalidInput(say("file.scan"), "file")
    lined_up = zip(loose, aligned([line for _, line in loose]), strict=True)
    rest = [Row(rows + at, cells, number) for at, ((number, _), cells) in enumerate(lined_up, 1)]
    return grids + [Grid("page", "", rest)] * bool(rest)


def _printed_once(page: Any) -> Any:
    """Some programs make bold type by printing twice. Undoing that is slow, so it is done only where it shows."""
    cells = ({(char["text"], int(char["x0"] + shift), round(char["top"])) for char in page.chars} for shift in (0, 0.5))
    return page.dedupe_chars() if any(len(own) < len(page.chars) for own in cells) else page


def _is_frame(table: Any, page: Any) -> bool:
    """A sheet's frame and title block look like a table with one huge cell."""
    return any((right - left) * (low - top) > page.width * page.height / 2 for left, top, right, low in table.cells)


def _is_inside(word: dict[str, Any], box: Sequence[float]) -> bool:
    return bool(box[0] <= (word["x0"] + word["x1"]) / 2 < box[2] and box[1] <= word["bottom"] - 2 < box[3])


def _ruled(table: Any) -> list[list[Cell]]:
    lefts, tops = (sorted({box[side] for box in table.cells}) for side in (0, 1))
    check_size(cells=len(lefts) * len(tops))
    cells = [[Cell()] * len(lefts) for _ in tops]
    for row, (ruled, texts) in enumerate(zip(table.rows, table.extract(), strict=True)):
        for column, (box, text) in enumerate(zip(ruled.cells, texts, strict=True)):
            for down in range(row, sum(top < box[3] for top in tops) if box else 0):
                for across in range(column, sum(left < box[2] for left in lefts)):
                    cells[down][across] = text_cell(text or "")._replace(across=across > column, down=down > row)
    return cells


def _lines(words: list[dict[str, Any]]) -> Iterator[list[Phrase]]:
    from pdfplumber.utils.clustering import cluster_objects

    lines = cluster_objects(words, "bottom", 3)
    for at, line in enumerate(lines):
        phrases: list[Phrase] = []
        for word in sorted(line, key=lambda word: word["x0"]):
            if phrases and word["x0"] - phrases[-1].right < _SPACE * (word["bottom"] - word["top"]):
                phrases[-1] = Phrase(phrases[-1].left, word["x1"], f"{phrases[-1].text} {word['text']}")
            else:
                phrases.append(Phrase(word["x0"], word["x1"], word["text"]))
        if not (at in (0, len(lines) - 1) and len(phrases) == 1 and term_of("page", phrases[0].text)):
            yield phrases
