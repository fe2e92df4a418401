"""Dimension chains in which every length is written, and no figure covers another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from calculators.drafting.lettering import SMALLEST_MM, width_of
from calculators.drafting.model import LETTERING_MM, Dimension, Layer
from calculators.drafting.strokes import OVERRUN_MM

_BETWEEN_FIGURES_MM = 0.7


def chain(
    layer: Layer, stops: Sequence[float], at: float, line: float, scale: int, *, upright: bool = False
) -> Iterator[Dimension]:
    """Measured at the coordinate `at`, and written at `line`.

    A figure that is too long for its length is made smaller, and if that is not enough, goes under the line.
    """
    taken_to, under = -float("inf"), (OVERRUN_MM + 0.3 + SMALLEST_MM / 2) * scale
    for start, end in pairwise(stops):
        ends = ((at, start), (at, end)) if upright else ((start, at), (end, at))
        widths = {
            size: (width_of(f"{end - start:.0f}", size) + _BETWEEN_FIGURES_MM) * scale
            for size in (LETTERING_MM, SMALLEST_MM)
        }
        if size := next((size for size, width in widths.items() if width <= end - start), None):
            yield Dimension(layer, *ends, line, scale, text_mm=size)
            continue
        middle = max((start + end) / 2, taken_to + widths[SMALLEST_MM] / 2)
        taken_to = middle + widths[SMALLEST_MM] / 2
        yield Dimension(
            layer, *ends, line, scale, (line + under, middle) if upright else (middle, line - under), SMALLEST_MM
        )
