"""The building's axes, on the joints of its blocks, with their marks and dimension chains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from calculators.building.sheets.symbols import AXES, AXIS_MARKS, DIMENSIONS
from calculators.drafting.lettering import width_of
from calculators.drafting.model import LETTERING_MM, Arc, Box, Dimension, Line, Point, Shape, Text
from specs.plan import AuditRequest
from specs.vocabulary import Words

# On paper, in millimetres, from the outline.
FIRST_CHAIN_MM, CHAIN_GAP_MM = 11, 7
BUBBLE_MM = 3.5
MARGIN_MM = FIRST_CHAIN_MM + CHAIN_GAP_MM + 6 + 2 * BUBBLE_MM + 1


def bounds(points: Sequence[Sequence[float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


@dataclass(frozen=True)
class Grid:
    """`setback_mm` is how much further, on paper, the chains below stand, to be clear of doors that open there."""

    outline: Box
    xs: Sequence[float]
    ys: Sequence[float]
    scale: int
    words: Words
    setback_mm: float

    @classmethod
    def of(cls, plan: AuditRequest, scale: int) -> "Grid":
        boxes = [bounds(block.polygon_mm) for block in plan.modules or ()]
        xs = sorted({x for box in boxes if box.height > box.width for x in (box.left, box.right)})
        ys = sorted({y for box in boxes for y in (box.bottom, box.top)})
        outline = bounds([corner for box in boxes for corner in box.corners])
        swings = [door.width_mm for door in plan.doors or () if door.hinge_mm and door.hinge_mm[1] <= outline.bottom]
        setback_mm = max(0, max(swings, default=0) / scale + LETTERING_MM + 2 - FIRST_CHAIN_MM)
        return cls(outline, xs, ys, scale, Words("building", plan.lang), setback_mm)

    def bubble(self, center: Point, mark: str) -> Iterator[Shape]:
        yield Arc(AXIS_MARKS, center, BUBBLE_MM * self.scale)
        height = (LETTERING_MM if len(mark) < 3 else 2) * self.scale
        yield Text(AXIS_MARKS, (center[0], center[1] - height / 2), mark, height, "center")

    def chain(self, stops: Sequence[float], at: float, line: float, *, upright: bool = False) -> Iterator[Dimension]:
        """Dimensions between neighbouring stops, but for any too short for its figure."""
        for start, end in pairwise(stops):
            if end - start > (width_of(f"{end - start:.0f}", LETTERING_MM) + 0.6) * self.scale:
                ends = ((at, start), (at, end)) if upright else ((start, at), (end, at))
                yield Dimension(DIMENSIONS, *ends, line, self.scale)

    def shapes(self) -> Iterator[Shape]:
        """Axes reach only to the outline: inside, the joints of the blocks show where they run."""
        box, scale = self.outline, self.scale
        first, second = FIRST_CHAIN_MM * scale, (FIRST_CHAIN_MM + CHAIN_GAP_MM) * scale
        marks = second + (6 + BUBBLE_MM) * scale
        below = box.bottom - self.setback_mm * scale
        for number, x in enumerate(self.xs, 1):
            # The line breaks off where the overall figure may stand.
            yield Line(AXES, ((x, box.bottom), (x, below - first)))
            yield Line(AXES, ((x, below - second), (x, below - marks + BUBBLE_MM * scale)))
            yield from self.bubble((x, below - marks), str(number))
        for letter, y in zip(self.words("axes"), self.ys, strict=False):
            yield Line(AXES, ((self.xs[0], y), (box.left - first, y)))
            yield Line(AXES, ((box.left - second - 3.6 * scale, y), (box.left - marks + BUBBLE_MM * scale, y)))
            yield from self.bubble((box.left - marks, y), letter)
        yield from self.chain(sorted({box.left, *self.xs, box.right}), box.bottom, below - first)
        yield from self.chain((box.left, box.right), box.bottom, below - second)
        yield from self.chain(self.ys, box.left, box.left - first, upright=True)
        yield from self.chain((box.bottom, box.top), box.left, box.left - second, upright=True)
