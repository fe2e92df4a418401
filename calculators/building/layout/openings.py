"""Finds the stretches of a wall that are free of posts, and puts doors and stock windows there."""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.building.layout.kit import Pane

JAMB_MM = 30
_PIER_MM = 50
_TALL_PANE_MM = 1500


class Span(NamedTuple):
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def within(self, other: "Span") -> "Span":
        return Span(max(self.start, other.start), min(self.end, other.end))


def between_posts(wall: Span, joints: Sequence[int], post_mm: int) -> list[Span]:
    """
    >>> between_posts(Span(100, 3560), [0, 2400, 4800], 120)
    [Span(start=120, end=2280), Span(start=2520, end=3560)]
    """
    spans, start = [], wall.start
    for joint in sorted(joints):
        spans.append(Span(start, min(joint - post_mm, wall.end)))
        start = max(start, joint + post_mm)
    return [span for span in (*spans, Span(start, wall.end)) if span.length > 0]


def door_center(spans: Sequence[Span], opening_mm: int, near: int) -> int | None:
    """The end of a free stretch that is nearest to a wished place, so that like blocks get like doors."""
    reach = (opening_mm + 1) // 2 + JAMB_MM
    centers = [end for span in spans if span.length >= 2 * reach for end in (span.start + reach, span.end - reach)]
    return min(centers, key=lambda center: abs(center - near), default=None)


def windows(
    spans: Sequence[Span], bay: int, stock: Sequence[Pane], area_m2: float, least_m2: float
) -> list[tuple[int, Pane]] | None:
    """One stock size in each stretch that takes it: the smallest of at least `least_m2` that gives the area.

    >>> windows([Span(120, 2280), Span(2520, 3560)], 2400, [Pane(1200, 1400), Pane(1800, 1400)], 2.5, 1)
    [(1200, Pane(width_mm=1800, height_mm=1400))]
    """
    least_m2 = min(least_m2, max((pane.area_m2 for pane in stock), default=0))
    for pane in sorted(stock, key=lambda pane: (pane.height_mm > _TALL_PANE_MM, pane.area_m2 < least_m2)):
        fitting = [span for span in spans if span.length >= pane.width_mm + 2 * _PIER_MM]
        if fitting and len(fitting) * pane.area_m2 >= area_m2:
            return [(_centred(span, bay, pane), pane) for span in fitting]
    return None if area_m2 else []


def _centred(span: Span, bay: int, pane: Pane) -> int:
    """In the middle of its block, as far as the room's walls allow."""
    reach = (pane.width_mm + 1) // 2 + _PIER_MM
    return min(max(span.start // bay * bay + bay // 2, span.start + reach), span.end - reach)
