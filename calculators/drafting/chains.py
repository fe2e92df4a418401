"""Dimension chains in which every length is written, and no figure covers another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from calculators.drafting.lettering import width_of
from calculators.drafting.model import LETTERING_MM, Dimension, Layer
from calculators.drafting.strokes import TEXT_GAP_MM

_BETWEEN_FIGURES_MM = 0.7


def chain(layer: Layer, stops: Sequence[float], at: float, line: float, scale: int, *, upright: bool = False) -> Iterator[Dimension]:
    """Measured at the coordinate `at`, and written at `line`. A figure too long for its length goes under the line."""
    taken_to, under = -float("inf"), (TEXT_GAP_MM + LETTERING_MM / 2) * scale
    for start, end in pairwise(stops):
        ends = ((at, start), (at, end)) if upright else ((start, at), (end, at))
        dimension, width = Dimension(layer, *ends, line, scale), (width_of(f"{end - start:.0f}", LETTERING_MM) + _BETWEEN_FIGURES_MM) * scale
        if width <= end - start:
            yield dimension
            continue
        middle = max((start + end) / 2, taken_to + width / 2)
        taken_to = middle + width / 2
        yield replace(dimension, text_at=(line + under, middle) if upright else (middle, line - under))
