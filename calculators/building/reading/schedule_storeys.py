"""Which storey a schedule's caption, heading or cell names."""

import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from calculators.tables.grid import Row
from calculators.tables.headers import Block
from calculators.tables.terms import found_in, term_in

_FIGURE = re.compile(r"\d+")
_SIGNED = re.compile(r"-?\d{1,2}(?:[.,]\d+)?")
_LEADING = re.compile(r"^(\d{1,2})[ _.-]+[^\W\d]")
_NAMED = {"basement": -1, "ground": 0}


class Level(NamedTuple):
    """A storey's number as the file counts, or its elevation in metres."""

    value: float
    is_elevation: bool = False


def levels_in(text: str) -> list[Level]:
    """Several for a typical storey, and none for a range that is not called typical.

    >>> texts = "RDC", "Экспликация 2-го этажа", "Third floor", "Typical floors 2-4", "Floors 2-4", "Attic"
    >>> [[level.value for level in levels_in(text)] for text in texts]
    [[0], [2], [3], [2, 3, 4], [], []]
    """
    term, words = found_in("storey", text)
    figures = [int(figure) for figure in _FIGURE.findall(words)]
    if term == "range":
        return [Level(number) for number in range(figures[0], figures[1] + 1) if term_in("typical", text)]
    if term in ("elevation", "numbered"):
        signed = _SIGNED.findall(words)[0].replace(",", ".")
        return [Level(float(signed), True) if term == "elevation" else Level(int(float(signed)))]
    return [Level(_NAMED[term] if term in _NAMED else int(term))] if term else []


def levels_of_cell(text: str) -> list[Level]:
    """In a column of storeys a number needs no word beside it."""
    if not _SIGNED.fullmatch(text := text.removeprefix("+")):
        return levels_in(text) or [Level(int(number)) for number in _LEADING.findall(text)]
    value = float(text.replace(",", "."))
    return [Level(value, not value.is_integer())]


def heading_levels(row: Row) -> list[Level]:
    return levels_in(row.text) if len(row.filled) == 1 else []


def caption_levels(table: Block) -> list[Level]:
    return next(filter(None, map(levels_in, table.captions)), [])


def table_levels(table: Block) -> set[Hashable]:
    """Those of the storey column, or else of the caption and the headings."""
    columns = [column for column in table.columns if column.meaning.role == "storey"]
    cells = {level for column in columns for row in table.rows for level in levels_of_cell(row[column.at].text)}
    return {*cells} or {*caption_levels(table), *(level for row in table.rows[:-1] for level in heading_levels(row))}


def storey_numbers(levels: Iterable[Level]) -> dict[Level, int]:
    """From 1. Elevations count by their order, and a basement lies right under the lowest storey.

    >>> list(storey_numbers([Level(-1), Level(1), Level(3)]).values())
    [1, 2, 4]
    """
    numbers = {level: int(level.value) for level in sorted(set(levels))}
    heights = [level for level in numbers if level.is_elevation]
    numbers |= {level: at for at, level in enumerate(heights, 1 - sum(level.value < 0 for level in heights))}
    if 0 not in numbers.values():
        numbers = {level: number + (number < 0) for level, number in numbers.items()}
    shift = max(1 - min(numbers.values(), default=1), 0)
    return {level: number + shift for level, number in numbers.items()}
