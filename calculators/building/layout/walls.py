"""Finds the stretches of a wall that are free for a door or a window."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

POST_MM = 120
"""How far a block's corner post reaches along the wall."""
JAMB_MM = 40
_PIER_MM = 150
_WINDOW_STEP_MM = 50


class Span(NamedTuple):
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


class NoPlace(Exception):
    """The posts leave no place for a door, or the furniture does not fit."""


def between_posts(wall: Span, joints: Sequence[int]) -> list[Span]:
    """
    >>> between_posts(Span(100, 3560), [0, 2400, 4800])
    [Span(start=120, end=2280), Span(start=2520, end=3560)]
    """
    spans, start = [], wall.start
    for joint in joints[bisect_left(joints, wall.start - POST_MM) : bisect_left(joints, wall.end + POST_MM)]:
        spans.append(Span(start, joint - POST_MM))
        start = max(start, joint + POST_MM)
    return [span for span in (*spans, Span(start, wall.end)) if span.length > 0]


def door_center(spans: Sequence[Span], width_mm: int, near: int) -> int | None:
    """The place for a door that is nearest to a wished one."""
    reach = width_mm // 2 + JAMB_MM
    centers = [min(max(near, span.start + reach), span.end - reach) for span in spans if span.length >= 2 * reach]
    return min(centers, key=lambda center: abs(center - near), default=None)


def windows(spans: Sequence[Span], total_mm: float, least_mm: int) -> list[tuple[int, int]]:
    """Centres and widths: as few equal windows as give the total width, or else as much as the wall takes.

    >>> windows([Span(0, 2200), Span(2500, 3500)], 1790, 600)
    [(1100, 1800)]
    """
    usable = sorted((span for span in spans if span.length - 2 * _PIER_MM >= least_mm), key=lambda span: -span.length)
    most = [(span.length - 2 * _PIER_MM) // _WINDOW_STEP_MM * _WINDOW_STEP_MM for span in usable]
    widths = most
    for number in range(1, len(usable) + 1):
        if (each := max(least_mm, ceil(total_mm / number / _WINDOW_STEP_MM) * _WINDOW_STEP_MM)) <= most[number - 1]:
            widths = [each] * number
            break
    return sorted(((span.start + span.end) // 2, width) for span, width in zip(usable, widths, strict=False))
