"""The numbers that a result holds, indexed by size and by subject."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from specs.units import scale_of

FROM_CHECK = "check"
"""Marks a check's own count, which need not count what the check is named for."""


class Standing(IntEnum):
    """How a number may be quoted."""

    VALUE = auto()
    LIMIT = auto()
    FIX = auto()
    ASIDE = auto()
    """From an assumption: it may be quoted about anything."""
    WORKING = auto()
    """From a formula: it may be quoted without a unit."""


class Known(NamedTuple):
    value: float
    unit: str
    tags: frozenset[str]
    standing: Standing = Standing.VALUE


class Sorted:
    """Numbers in their order, to be looked up by size. With `scaled`, sizes are in their dimension's own unit."""

    def __init__(self, known: Iterable[Known] = (), *, scaled: bool = True) -> None:
        pairs = [(one.value * (scale_of(one.unit)[1] if scaled else 1), one) for one in known]
        self._pairs = sorted(pairs, key=lambda pair: (pair[0], pair[1].standing, pair[1].unit, sorted(pair[1].tags)))
        self._sizes = [size for size, _ in self._pairs]
        self.all = [one for _, one in self._pairs]
        self.by_tag: dict[str, list[Known]] = defaultdict(list)
        for one in self.all:
            for tag in one.tags:
                self.by_tag[tag].append(one)

    def between(self, low: float, high: float) -> list[tuple[float, Known]]:
        return self._pairs[bisect_left(self._sizes, low) : bisect_right(self._sizes, high)]

    def about(self, tags: Iterable[str]) -> list[Known]:
        """Those that have any of these tags."""
        return [one for tag in sorted(tags) for one in self.by_tag.get(tag, ())]


_NONE = Sorted()


class Figures:
    def __init__(self, known: Collection[Known]) -> None:
        self.by_value = Sorted(known, scaled=False)
        self._dimensions = {
            dimension: Sorted(one for one in known if scale_of(one.unit)[0] == dimension)
            for dimension in {scale_of(one.unit)[0] for one in known}
        }

    def like(self, unit: str | None) -> Sorted:
        """The numbers that can be converted to a unit."""
        return self._dimensions.get(scale_of(unit or "")[0], _NONE)
