"""The room schedule of GOST 21.501, form 2, in whatever space the views leave on a sheet."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from calculators.drafting.frame import frame_of, title_block_of
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A3, FRAME, NOTES, RULES, Align, Box, Line, Shape, Sheet, Text
from specs.vocabulary import Words

_COLUMNS_MM = (15, 80, 20, 10)
_TITLE_MM, _HEADER_MM, _ROW_MM = 8, 20, 8
_GAP_MM = 5
_ALIGNMENTS: tuple[Align, ...] = ("center", "left", "right")


def with_room_table(sheet: Sheet, rows: Sequence[Sequence[str]], words: Words) -> list[Sheet]:
    """The sheet with the table on it, and further sheets if the table goes on."""
    frame, block, width = frame_of(A3), title_block_of(A3), sum(_COLUMNS_MM)
    sheets, left_over = [sheet], list(rows)
    while True:
        for column in range(3):
            left = frame.left + _GAP_MM + column * (width + _GAP_MM)
            above = [view.on_paper.bottom for view in sheets[-1].views if view.on_paper.right > left]
            top, bottom = min([frame.top - 2, *above]), (block.top if left + width > block.left else frame.bottom) + 3
            fitting = _rows_between(top, bottom)
            if fitting < min(4, len(left_over)) or (
                above and fits_beside(sheets[-1].views[0].on_paper.right, len(rows))
            ):
                continue
            title = words("draw.room_table" if len(left_over) == len(rows) else "draw.continued")
            sheets[-1].shapes.extend(_table(left, top, title, left_over[:fitting], words))
            if not (left_over := left_over[fitting:]):
                return sheets
        sheets.append(Sheet(words("draw.room_table")))


def _rows_between(top: float, bottom: float) -> int:
    return int((top - _TITLE_MM - _HEADER_MM - bottom) // _ROW_MM)


def beside_from_mm() -> float:
    """Where the last column starts: a view that ends before it has the table beside it."""
    return frame_of(A3).right - _GAP_MM - sum(_COLUMNS_MM)


def fits_beside(view_right: float, rows: int) -> bool:
    return view_right <= beside_from_mm() and rows <= _rows_between(frame_of(A3).top - 2, title_block_of(A3).top + 3)


def _table(left: float, top: float, title: str, rows: Sequence[Sequence[str]], words: Words) -> Iterator[Shape]:
    edges = list(accumulate(_COLUMNS_MM, initial=left))
    yield Text(NOTES, ((left + edges[-1]) / 2, top - _TITLE_MM + 2.5), title, 3.5, "center")
    top -= _TITLE_MM
    bottom = top - _HEADER_MM - _ROW_MM * len(rows)
    yield Line(FRAME, Box(left, bottom, edges[-1], top).corners, closed=True)
    yield from (Line(FRAME, ((x, bottom), (x, top))) for x in edges[1:-1])
    for (start, end), heading in zip(pairwise(edges), words("draw.room_columns").split("|"), strict=True):
        yield from in_box(NOTES, Box(start, top - _HEADER_MM, end, top), heading)
    for index, row in enumerate(rows):
        y = top - _HEADER_MM - _ROW_MM * index
        yield Line(RULES if index else FRAME, ((left, y), (edges[-1], y)))
        for (start, end), text, align in zip(pairwise(edges), row, _ALIGNMENTS, strict=False):
            yield from in_box(NOTES, Box(start + 0.5, y - _ROW_MM, end - 0.5, y), text, align=align)
