"""The frame and the title block of GOST R 21.101: form 3, and form 6 on the further sheets of a text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from calculators.drafting.lettering import in_box
from calculators.drafting.model import FRAME, NOTES, RULES, Box, Drawing, Line, Paper, Shape, Sheet, Text
from specs.contract import Title
from specs.vocabulary import Words

_BLOCK_WIDTH, _BLOCK_HEIGHT, _LOW_BLOCK_HEIGHT = 185, 55, 15
_SIGNATURE_COLUMNS = (10, 10, 10, 10, 15, 10)


def frame_of(paper: Paper) -> Box:
    return Box(20, 5, paper.width - 5, paper.height - 5)


def title_block_of(paper: Paper, *, is_continued: bool = False) -> Box:
    frame, height = frame_of(paper), _LOW_BLOCK_HEIGHT if is_continued else _BLOCK_HEIGHT
    return Box(frame.right - _BLOCK_WIDTH, frame.bottom, frame.right, frame.bottom + height)


def framed(sheets: Sequence[Sheet], subject: str, title: Title | None, words: Words) -> Drawing:
    """The sheets, numbered, each in its frame and marked as a preliminary design."""
    return [
        replace(sheet, shapes=[*sheet.shapes, *_frame(sheet, number, len(sheets), subject, title or Title(), words)])
        for number, sheet in enumerate(sheets, 1)
    ]


_Field = tuple[Box, str, float]
"""A cell, from the block's lower left corner, with its text and the height of that."""


def _frame(sheet: Sheet, number: int, count: int, subject: str, title: Title, words: Words) -> Iterator[Shape]:
    block = title_block_of(sheet.paper, is_continued=sheet.is_continued)
    yield Line(FRAME, frame_of(sheet.paper).corners, closed=True)
    yield Text(NOTES, (block.right, 1.5), words("sheet.format", size=sheet.paper.name), 2, "right")
    yield from _revisions(block, words)
    fields: Sequence[_Field]
    if sheet.is_continued:
        yield Text(NOTES, (block.left, 1.5), words("sheet.preliminary"), 2)
        fields = (
            (Box(65, 0, 175, 15), title.code or subject, 3),
            (Box(175, 8, 185, 15), words("sheet.sheet"), 2),
            (Box(175, 0, 185, 8), str(number), 2.5),
        )
    else:
        yield from _signatures(block, title, words)
        fields = (
            (Box(65, 45, 185, 55), title.code or "", 5),
            (Box(65, 30, 185, 45), title.project or "", 3.5),
            (Box(65, 15, 135, 30), subject, 2.5),
            (Box(65, 0, 135, 15), sheet.title, 2.5),
            (Box(135, 25, 150, 30), words("sheet.stage"), 2),
            (Box(150, 25, 165, 30), words("sheet.sheet"), 2),
            (Box(165, 25, 185, 30), words("sheet.sheets"), 2),
            (Box(135, 15, 150, 25), words("sheet.stage_mark"), 2.5),
            (Box(150, 15, 165, 25), str(number), 2.5),
            (Box(165, 15, 185, 25), str(count), 2.5),
            (Box(135, 0, 185, 15), words("sheet.preliminary"), 2),
        )
    for cell, text, height in fields:
        yield Line(FRAME, _within(block, *cell).corners, closed=True)
        yield from in_box(NOTES, _within(block, *cell), text, height)


def _within(block: Box, left: float, bottom: float, right: float, top: float) -> Box:
    return Box(block.left + left, block.bottom + bottom, block.left + right, block.bottom + top)


def _revisions(block: Box, words: Words) -> Iterator[Shape]:
    """The grid on the left. Its headings stand above the rows for signatures, which a low block lacks."""
    rows, edges = round(block.height / 5), [0, *accumulate(_SIGNATURE_COLUMNS)]
    signed = 6 if block.height == _BLOCK_HEIGHT else 0
    for row in range(1, rows):
        yield Line(FRAME if row in (signed, signed + 1) else RULES, _within(block, 0, 5 * row, 65, 5 * row).corners[:2])
    for column, x in enumerate(edges):
        yield Line(FRAME, _within(block, x, 5 * signed if column in (1, 3) else 0, x, block.height).corners[1:3])
    yield Line(FRAME, _within(block, 0, block.height, 65, block.height).corners[:2])
    for (left, right), heading in zip(pairwise(edges), words("sheet.revisions").split("|"), strict=True):
        yield from in_box(NOTES, _within(block, left, 5 * signed, right, 5 * signed + 5), heading, 1.8)


def _signatures(block: Box, title: Title, words: Words) -> Iterator[Shape]:
    yield from in_box(NOTES, _within(block, 0, 25, 20, 30), words("sheet.author"), 2, "left")
    yield from in_box(NOTES, _within(block, 20, 25, 40, 30), title.author or "", 2, "left")
    yield from in_box(NOTES, _within(block, 0, 20, 20, 25), words("sheet.checked"), 2, "left")
