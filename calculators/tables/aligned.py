"""Finds the columns of a table that has no rules, by where its text stands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from calculators.tables.grid import Cell, check_size, text_cell
from calculators.tables.numbers import is_number


class Phrase(NamedTuple):
    left: float
    right: float
    text: str


def aligned(lines: Sequence[Sequence[Phrase]]) -> list[list[Cell]]:
    """The fullest lines of numbers set the columns. Two numbers that fall into one column never read as one."""
    data = [line for line in lines if len(line) > 1 and any(is_number(Cell(phrase.text)) for phrase in line)]
    widths = Counter(map(len, data))
    usual = max(widths, key=lambda width: (widths[width] * width, width), default=0)
    columns: list[Phrase] = []
    for phrase in sorted(phrase for line in data if len(line) >= usual for phrase in line):
        if columns and phrase.left < columns[-1].right:
            columns[-1] = columns[-1]._replace(right=max(phrase.right, columns[-1].right))
        else:
            columns.append(phrase)
    if not columns:
        return [[text_cell(" ".join(phrase.text for phrase in line))] for line in lines]
    # A column that is empty in those lines shows in the header.
    if len(widest := max(lines, key=len)) > len(columns):
        check_size(columns=len(widest))
        columns = sorted(columns + [phrase for phrase in widest if not _under(phrase, columns)])
    check_size(rows=len(lines), columns=len(columns), cells=len(lines) * len(columns))
    return [_cells(line, columns) for line in lines]


def _under(phrase: Phrase, columns: Sequence[Phrase]) -> list[int]:
    return [at for at, column in enumerate(columns) if phrase.left < column.right and column.left < phrase.right]


def _cells(line: Sequence[Phrase], columns: Sequence[Phrase]) -> list[Cell]:
    if len(line) == len(columns):
        return [text_cell(phrase.text) for phrase in line]
    cells = [Cell()] * len(columns)
    for phrase in line:
        gaps = [max(column.left - phrase.right, phrase.left - column.right) for column in columns]
        first, *others = _under(phrase, columns) or [gaps.index(min(gaps))]
        before = "" if cells[first].across else cells[first].text
        cells[first] = text_cell(f"{before} | {phrase.text}" if before else phrase.text)
        for at in others:
            cells[at] = cells[first]._replace(across=True)
    return cells
