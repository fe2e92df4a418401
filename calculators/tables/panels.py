"""A panel schedule with circuits on both sides, as one list."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from calculators.tables.grid import Row
from calculators.tables.headers import Block, Column, has_numbers
from calculators.tables.terms import folded


def as_one_side(table: Block) -> Block | None:
    """None unless the sides mirror each other, or repeat each other with circuits of different numbers."""
    half = len(table.columns) // 2
    left, middle, right = table.columns[:half], table.columns[half:-half], table.columns[-half:]
    keys, others = [*map(_key, left)], [*map(_key, right)]
    roles = {column.meaning.role for column in left}
    if not {"name", "size"} <= roles or len(set(keys)) < half or set(keys) != set(others):
        return None
    facing = {one.at: right[others.index(key)].at for one, key in zip(left, keys, strict=True)}
    is_mirrored = keys != others
    if any(column.meaning.role == "size" for column in middle) or not (is_mirrored or _goes_on(table, left, facing)):
        return None
    width, moved_by = right[0].at, 10 ** len(str(max((row.number for row in table.rows), default=0)))
    lefts = [replace(row, cells=row.cells[:width]) for row in table.rows]
    rights = [replace(row, cells=[row[facing.get(at, at)] for at in range(width)]) for row in table.rows]
    rights = [row for row in rights if any(at in facing for at in row.filled)]
    last = max((row.number for row in rights if has_numbers(row)), default=0)
    rights = [row for row in rights if row.number <= last]
    moved = [*rights, *(row for row in lefts if row.number > last)]
    rows = [row for row in lefts if row.number <= last]
    rows += [replace(row, number=row.number + moved_by, moved_by=moved_by) for row in moved]
    return replace(table, columns=[*left, *middle], rows=[row for row in rows if row.filled])


def _key(column: Column) -> Hashable:
    is_told_by_title = column.meaning.role in ("", "other", "breaker") or "line" in column.meaning.tags
    return column.meaning, folded(column.title) if is_told_by_title else ""


def _goes_on(table: Block, left: Sequence[Column], facing: dict[int, int]) -> bool:
    def numbers(at: int, rows: Sequence[Row]) -> set[str]:
        return {row[at].text for row in rows} - {""}

    indexes = [column.at for column in left if column.meaning.role == "index"]
    return any(numbers(at, table.rows).isdisjoint(numbers(facing[at], table.rows)) for at in indexes)
