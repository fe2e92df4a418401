"""Knows axes, exploded dimensions and door marks by their shape, where they lie on the layer of the walls."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose

import shapely

from calculators.building.reading.dxf.openings import THICKEST_WALL_MM, TOUCH_MM
from calculators.building.reading.dxf.sketch import Note, Stroke, point_of

_SHORTEST_AXIS_MM = 3000
_BUBBLE_MM = (150, 1000)
_TICK_MM = 600
_DOOR_TICK_MM = 400
_DOOR_MM = (550, 1900)
_FIGURE = re.compile(r"[0-9]+([.,][0-9]+)?")


def axes(strokes: Sequence[Stroke], notes: Sequence[Note]) -> Iterator[Stroke]:
    """Unlike a wall's face, an axis points at a lettered circle, or runs through a wall and ends with no twin."""
    tree = shapely.STRtree([stroke.line for stroke in strokes])
    marks = shapely.STRtree([point_of(note.middle) for note in notes if len(note.text) <= 3])
    for stroke in strokes:
        if len(stroke.points) != 2 or abs(way := stroke.points[1] - stroke.points[0]) < _SHORTEST_AXIS_MM:
            continue
        crossed = tree.geometries.take(tree.query(stroke.line, "crosses"))
        if len(crossed) < 2:
            continue
        crossings = shapely.points(shapely.get_coordinates(shapely.intersection(crossed, stroke.line)))
        along = sorted(shapely.line_locate_point(stroke.line, crossings))
        pierces = any(TOUCH_MM < far - near <= THICKEST_WALL_MM for near, far in pairwise(along))
        for end, out in zip(stroke.points, (-way / abs(way), way / abs(way)), strict=True):
            around = [strokes[at] for at in tree.query(point_of(end), "dwithin", THICKEST_WALL_MM)]
            bubbles = [one for one in around if _is_bubble(one, end, out, marks)]
            is_alone = all(_is_crossed_by(one, stroke) for one in around if one is not stroke)
            overhang = min(abs(abs(end - stroke.points[0]) - at) for at in along)
            if bubbles or (pierces and is_alone and overhang > THICKEST_WALL_MM):
                yield from (stroke, *bubbles)


def _is_crossed_by(one: Stroke, axis: Stroke) -> bool:
    return len(one.points) == 2 and bool(one.line.crosses(axis.line))


def _is_bubble(stroke: Stroke, end: complex, out: complex, marks: shapely.STRtree) -> bool:
    if not (stroke.is_closed and stroke.arcs):
        return False
    center, rim, _ = stroke.arcs[0]
    radius, ahead = abs(rim - center), (center - end) / out
    return (
        _BUBBLE_MM[0] < radius < _BUBBLE_MM[1]
        and abs(ahead.imag) < TOUCH_MM
        and ahead.real > -TOUCH_MM
        and len(marks.query(point_of(center), "dwithin", radius)) > 0
    )


def dimensions(strokes: Sequence[Stroke], notes: Sequence[Note]) -> Iterator[Stroke]:
    """Lines with two slanted ticks, and between them a figure that states how far apart they are."""
    figures = [note for note in notes if _FIGURE.fullmatch(note.text)]
    lines = [stroke for stroke in strokes if len(stroke.points) == 2] if figures else []
    ticks = [line for line in lines if abs(line.points[1] - line.points[0]) < _TICK_MM]
    middles = shapely.STRtree([point_of(sum(tick.points) / 2) for tick in ticks])
    written = shapely.STRtree([point_of(note.middle) for note in figures])
    for line in lines:
        start, end = line.points
        marked = {}
        for tick in (ticks[at] for at in middles.query(line.line, "dwithin", TOUCH_MM)):
            slant = (tick.points[1] - tick.points[0]) / (end - start)
            if 0.5 * abs(slant) < abs(slant.imag) < 0.9 * abs(slant):
                marked[sum(tick.points) / 2] = tick
        stops = sorted(marked, key=lambda at: abs(at - start))
        for one, other in pairwise(stops + stops[: len(stops) > 2]):
            span = abs(other - one)
            near = written.query(point_of((one + other) / 2), "dwithin", span / 2)
            values = [float(figures[at].text.replace(",", ".")) for at in near]
            if any(isclose(value * unit_mm, span, rel_tol=0.01) for value in values for unit_mm in (1, 10, 1000)):
                yield from (line, *marked.values())
                break


def door_ticks(strokes: Sequence[Stroke]) -> Iterator[Stroke]:
    """Short lines that mark the jambs in a wall of one line: across it, or in pairs on one side of it."""
    tree, one_sided = shapely.STRtree([stroke.line for stroke in strokes]), []
    for stroke in strokes:
        if len(stroke.points) == 2 and 2 * TOUCH_MM < stroke.line.length <= _DOOR_TICK_MM:
            free = [end for end in stroke.points if len(tree.query(point_of(end), "dwithin", TOUCH_MM)) == 1]
            if len(free) == 2 and len(tree.query(stroke.line, "dwithin", TOUCH_MM)) == 2:
                yield stroke
            elif len(free) == 1:
                one_sided.append((stroke, free[0], 2 * free[0] - sum(stroke.points)))
    tips = shapely.STRtree([point_of(tip) for _, tip, _ in one_sided])
    for stroke, tip, way in one_sided:
        for _, other_tip, other_way in (one_sided[at] for at in tips.query(point_of(tip), "dwithin", _DOOR_MM[1])):
            apart = (other_tip - tip) / (way / abs(way))
            if abs(other_way - way) < TOUCH_MM and abs(apart.real) < TOUCH_MM and abs(apart.imag) > _DOOR_MM[0]:
                yield stroke
                break
