"""Moves shapes, and takes blocks and dimensions apart for back ends that have neither."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from calculators.drafting.model import Arc, Dimension, Fill, Insert, Line, Point, Shape, Stroke, Text

# Dimensions after GOST 2.307 and GOST R 21.101, in millimetres on paper.
TICK_MM = 1.0
OVERRUN_MM = 1.5
TEXT_GAP_MM = 0.8
EXTENSION_MM = 4.0
DASH_DOT_MM = (8, 1.2, 0.6, 1.2)


def strokes(shapes: Iterable[Shape]) -> Iterator[Stroke]:
    for shape in shapes:
        if isinstance(shape, Insert):
            yield from (_placed(part, shape) for part in shape.block.shapes)
        elif isinstance(shape, Dimension):
            yield from _dimension(shape)
        else:
            yield shape


def _placed(part: Line | Arc, insert: Insert) -> Line | Arc:
    turn = 1j ** (insert.rotation // 90)

    def moved(point: Point) -> Point:
        turned = complex(-point[0] if insert.mirrored else point[0], point[1]) * turn
        return insert.at[0] + turned.real, insert.at[1] + turned.imag

    if isinstance(part, Line):
        return replace(part, points=[moved(point) for point in part.points])
    start, end = (180 - part.end, 180 - part.start) if insert.mirrored else (part.start, part.end)
    return replace(part, center=moved(part.center), start=start + insert.rotation, end=end + insert.rotation)


def _dimension(dimension: Dimension) -> Iterator[Stroke]:
    layer, line, scale, upright = dimension.layer, dimension.line, dimension.scale, dimension.is_vertical

    def point(along: float, across: float) -> Point:
        return (across, along) if upright else (along, across)

    first, last = sorted((dimension.start[upright], dimension.end[upright]))
    toward = 1 if dimension.start[not upright] > line else -1
    tick, overrun = TICK_MM * scale, OVERRUN_MM * scale
    yield Line(layer, (point(first - overrun, line), point(last + overrun, line)))
    for along in (first, last):
        yield Line(layer, (point(along, line - toward * overrun), point(along, line + toward * EXTENSION_MM * scale)))
        yield Line(layer, (point(along - tick, line - tick), point(along + tick, line + tick)))
    yield figure_of(dimension)


def figure_of(dimension: Dimension) -> Text:
    scale, upright, half = dimension.scale, dimension.is_vertical, dimension.text_mm * dimension.scale / 2
    first, last = sorted((dimension.start[upright], dimension.end[upright]))
    over = TEXT_GAP_MM * scale + half
    x, y = dimension.text_at or (
        (dimension.line - over, (first + last) / 2) if upright else ((first + last) / 2, dimension.line + over)
    )
    at = (x + half, y) if upright else (x, y - half)
    return Text(dimension.layer, at, f"{last - first:.0f}", dimension.text_mm * scale, "center", 90 * upright)


def shifted(shape: Shape, right: float, up: float) -> Shape:
    def moved(point: Point) -> Point:
        return point[0] + right, point[1] + up

    match shape:
        case _ if not (right or up):
            return shape
        case Line():
            return replace(shape, points=[*map(moved, shape.points)])
        case Fill():
            return replace(shape, rings=[[*map(moved, ring)] for ring in shape.rings])
        case Arc():
            return replace(shape, center=moved(shape.center))
        case Text() | Insert():
            return replace(shape, at=moved(shape.at))
        case Dimension():
            line = shape.line + (right if shape.is_vertical else up)
            return replace(
                shape,
                start=moved(shape.start),
                end=moved(shape.end),
                line=line,
                text_at=shape.text_at and moved(shape.text_at),
            )
