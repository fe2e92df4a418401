"""The frame and the title block of GOST R 21.101, form 3."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from calculators.drafting.lettering import in_box
from calculators.drafting.model import FRAME, NOTES, RULES, Box, Drawing, Line, Paper, Shape, Sheet, Text
from specs.contract import Title
from specs.vocabulary import Words

_BLOCK_WIDTH, _BLOCK_HEIGHT = 185, 55
_SIGNATURE_COLUMNS = (10, 10, 10, 10, 15, 10)


def frame_of(paper: Paper) -> Box:
    return Box(20, 5, paper.width - 5, paper.height - 5)


def title_block_of(paper: Paper) -> Box:
    frame = frame_of(paper)
    return Box(frame.right - _BLOCK_WIDTH, frame.bottom, frame.right, frame.bottom + _BLOCK_HEIGHT)


def framed(sheets: Sequence[Sheet], subject: str, title: Title | None, words: Words) -> Drawing:
    """The sheets, numbered, each in its frame and marked as a preliminary design."""
    return [
        replace(sheet, shapes=[*sheet.shapes, *_frame(sheet, number, len(sheets), subject, title or Title(), words)])
        for number, sheet in enumerate(sheets, 1)
    ]


def _frame(sheet: Sheet, number: int, count: int, subject: str, title: Title, words: Words) -> Iterator[Shape]:
    block = title_block_of(sheet.paper)

    def box(left: float, bottom: float, right: float, top: float) -> Box:
        return Box(block.left + left, block.bottom + bottom, block.left + right, block.bottom + top)

    yield Line(FRAME, frame_of(sheet.paper).corners, closed=True)
    yield Text(NOTES, (block.right, 1.5), words("sheet.format", size=sheet.paper.name), 2, "right")
    edges = [0, *accumulate(_SIGNATURE_COLUMNS)]
    for row in range(1, 11):
        yield Line(FRAME if row in (6, 7) else RULES, box(0, 5 * row, 65, 5 * row).corners[:2])
    for column, x in enumerate(edges):
        yield Line(FRAME, box(x, 30 if column in (1, 3) else 0, x, 55).corners[1:3])
    yield Line(FRAME, box(0, 55, 65, 55).corners[:2])
    for (left, right), heading in zip(pairwise(edges), words("sheet.revisions").split("|"), strict=True):
        yield from in_box(NOTES, box(left, 30, right, 35), heading, 1.8)
    yield from in_box(NOTES, box(0, 25, 20, 30), words("sheet.author"), 2, "left")
    yield from in_box(NOTES, box(20, 25, 40, 30), title.author or "", 2, "left")
    yield from in_box(NOTES, box(0, 20, 20, 25), words("sheet.checked"), 2, "left")

    fields = (
        (box(65, 45, 185, 55), title.code or "", 5),
        (box(65, 30, 185, 45), title.project or "", 3.5),
        (box(65, 15, 135, 30), subject, 2.5),
        (box(65, 0, 135, 15), sheet.title, 2.5),
        (box(135, 25, 150, 30), words("sheet.stage"), 2),
        (box(150, 25, 165, 30), words("sheet.sheet"), 2),
        (box(165, 25, 185, 30), words("sheet.sheets"), 2),
        (box(135, 15, 150, 25), words("sheet.stage_mark"), 2.5),
        (box(150, 15, 165, 25), str(number), 2.5),
        (box(165, 15, 185, 25), str(count), 2.5),
        (box(135, 0, 185, 15), words("sheet.preliminary"), 2),
    )
    for cell, text, height in fields:
        yield Line(FRAME, cell.corners, closed=True)
        yield from in_box(NOTES, cell, text, height)
