"""Plans that each show one thing: the roof, the supports, the blocks, the ways out."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from calculators.building import norms
from calculators.building.checker.routes import Opening, Place, Routes
from calculators.building.checker.survey import Space
from calculators.building.sheets import plan_parts, symbols
from calculators.building.sheets.grid import Grid
from calculators.building.sheets.labels import Labels
from calculators.building.sheets.symbols import BLOCKS, HIDDEN, LABELS, OUTLINES, ROUTES, SOLID
from calculators.building.structure import Structure
from calculators.building.structure.roof import SLOPE
from calculators.drafting.model import Arc, Box, Fill, Line, Shape, bounds
from calculators.drafting.projection import patches
from specs.vocabulary import Words

_SUPPORT_MM = 400
_ROOF = symbols.tint("#dfe3e6")


def roof_plan(structure: Structure, grid: Grid) -> Iterator[Shape]:
    labels, text = Labels(grid.scale, structure.words), structure.words.amount(SLOPE * 100, "%")
    for slope in structure.roof:
        yield from patches(slope.plan, _ROOF, BLOCKS)
        middle = complex(*slope.plan.point_on_surface().coords[0])
        yield from plan_parts.arrow(
            OUTLINES, [middle + slope.down * side * 4 * grid.scale for side in (-1, 1)], 1.5 * grid.scale
        )
        yield from labels.beside(LABELS, text, [(middle, slope.down * 1j)], 2)
    yield from patches(structure.survey.shells[structure.storeys[-1]], None, HIDDEN)
    yield from grid.shapes()


def support_plan(structure: Structure, grid: Grid) -> Iterator[Shape]:
    yield from (Line(OUTLINES, block.box.corners, closed=True) for block in structure.blocks if block.storey == 1)
    yield from (Fill(SOLID, [Box(x, y, x, y).grown(_SUPPORT_MM / 2).corners]) for x, y in structure.supports)
    yield from (Line(HIDDEN, porch[0].corners, closed=True) for porch in structure.porches)
    yield from grid.shapes()


def block_layout(structure: Structure, storey: int, grid: Grid) -> Iterator[Shape]:
    labels, uses = Labels(grid.scale, structure.words), {own.mark: own.kind for own in structure.block_types}
    for block in (block for block in structure.blocks if block.storey == storey):
        yield Fill(symbols.TINTS[uses[block.mark]], [block.box.corners])
        yield Line(BLOCKS, block.box.corners, closed=True)
        yield from labels.in_box(LABELS, block.mark, block.box, 2)
    yield from grid.shapes()


class Route(NamedTuple):
    room: Space
    length_mm: float
    path: list[Place]
    way_out: Opening


def longest_routes(structure: Structure, storey: int) -> list[Route]:
    """For each exit, from the farthest of the rooms that have none nearer. Minor rooms have a laxer limit."""
    routes, longest = Routes(structure.survey), dict[Opening, tuple[float, Space, Opening]]()
    away = {way_out: routes.distances(way_out) for way_out in routes.exits(storey)}
    for space in structure.survey.storeys[storey]:
        if space.kind.is_circulation or norms.is_minor_room(space.kind, space.area_m2):
            continue
        ways = [
            (far[door], door, way_out)
            for way_out, far in away.items()
            for door in routes.of_space[space]
            if door in far
        ]
        length, door, way_out = min(ways, key=lambda way: way[0], default=(0, None, None))
        if door and way_out and length > longest.get(way_out, (0,))[0]:
            longest[way_out] = (length, space, door)
    return [
        Route(space, length, routes.walk(door, way_out), way_out) for way_out, (length, space, door) in longest.items()
    ]


def evacuation_plan(structure: Structure, storey: int, grid: Grid) -> Iterator[Shape]:
    words, labels, scale = Words("album", structure.words.lang), Labels(grid.scale, structure.words), grid.scale
    yield from plan_parts.outline_plan(structure, storey)
    for route in longest_routes(structure, storey):
        path = [complex(*point) for point in route.path]
        yield Arc(ROUTES, (path[0].real, path[0].imag), 0.7 * scale)
        yield from plan_parts.arrow(ROUTES, path, 2 * scale)
        start, end = max(itertools.pairwise(path), key=lambda pair: abs(pair[1] - pair[0]))
        aside = 1j if abs((end - start).real) > abs((end - start).imag) else 1
        text = words("route", length=round(route.length_mm / 1000, 1))
        yield from labels.beside(
            ROUTES, text, [((start + end) / 2 + side * scale, side) for side in (aside, -aside)], 2
        )
    for space in structure.survey.storeys[storey]:
        yield from labels.in_box(LABELS, space.room.key, bounds(space.room.polygon_mm or ()))
    yield from grid.shapes()
