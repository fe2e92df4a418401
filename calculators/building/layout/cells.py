"""Fits the rooms of a run into its blocks: walls, doors, windows, a bathroom, furniture.

A run's own coordinates go along the corridor from its left joint (x), and outward from the rooms' inner wall (y).
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from calculators.building import norms
from calculators.building.layout import openings
from calculators.building.layout.furnishing import Piece, furnish
from calculators.building.layout.kit import CrossSection, Leaf, Pane
from calculators.building.layout.needs import Need, Run
from calculators.building.layout.openings import Span
from calculators.drafting.model import Box
from specs.plan import RoomKind

BATHROOM_DEPTH_MM, BATHROOM_DOOR_Y = 2400, 1300
_BATHROOM_WIDTHS_MM = Span(1100, 1400)
_PASSAGE_MM = 1020
SIDE_DOOR_Y = 1500
_APPROACH_MM = 100
_TWO_DOORS_MM, _DINING_TWO_DOORS_MM = 10_000, 4000
_BLOCK_M2 = 13
_WIDE_PANE_M2, _DAYLIGHT_PANE_M2 = 2.5, 1


class Surroundings(NamedTuple):
    """What a run's place in a row decides. Each pair is for its left and its right side.

    Attributes:
        posts: Where the corridor's blocks meet.
        reach: The part that the corridor passes.
        lit: The part whose outer wall no other wing covers.
        side_doors: The clear widths of doors to the runs beside it; 0 for none.
    """

    walls: tuple[int, int]
    posts: tuple[int, ...]
    reach: Span
    lit: Span
    side_doors: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Cell:
    """One room. `doors` are centres on the corridor's wall. `bathroom` and `pieces` are from the room's own corner."""

    span: Span
    leaf: Leaf
    doors: tuple[int, ...]
    windows: tuple[tuple[int, Pane], ...]
    bathroom: Box | None
    pieces: tuple[Piece, ...]


def in_the_open(section: CrossSection, bays: int, side_doors: tuple[int, int] = (0, 0)) -> Surroundings:
    whole = Span(0, bays * section.kit.bay)
    return Surroundings((section.kit.inner_wall,) * 2, (), whole, whole, side_doors)


@lru_cache(maxsize=16_384)
def cells_of(section: CrossSection, run: Run, around: Surroundings) -> tuple[Cell, ...] | None:
    """None if a room would lack area, width, daylight, a door or a piece of furniture."""
    kit, count = section.kit, len(run.needs)
    length = run.bays * kit.bay
    pitch = (length - 2 * kit.inner_wall + kit.partition) / count
    starts = [kit.inner_wall + round(at * pitch) for at in range(count + 1)]
    whole, cells = Span(around.walls[0], length - around.walls[1]), []
    for at, need in enumerate(run.needs):
        span = Span(starts[at], starts[at + 1] - kit.partition).within(whole)
        if not (cell := _cell(section, need, span, around, run.bays, is_left=at < count / 2)):
            return None
        cells.append(cell)
    return tuple(cells)


def _cell(
    section: CrossSection, need: Need, span: Span, around: Surroundings, bays: int, *, is_left: bool
) -> Cell | None:
    """The door, or else the bathroom, is on the side that `is_left` tells."""
    kit, room = section.kit, Box(0, 0, span.length, section.room_depth)
    joints, wall, bathroom = range(0, (bays + 1) * kit.bay, kit.bay), span, None
    solid: tuple[Box, ...] = ()
    if need.has_bathroom:
        if not (bathroom := _bathroom(section, span, is_left=is_left)):
            return None
        walled = bathroom.grown(kit.partition)
        solid = (Box(max(walled.left, 0), 0, min(walled.right, room.right), walled.top),)
        taken = int(solid[0].width)
        wall = Span(span.start + taken, span.end) if is_left else Span(span.start, span.end - taken)
    corner = solid[0] if solid else Box(0, 0, 0, 0)
    area_m2 = (room.width * room.height - corner.width * corner.height) / 1e6
    free_mm = max(min(room.width, room.height - corner.height), min(room.width - corner.width, room.height))
    if area_m2 < need.area_m2 or (need.kind is RoomKind.BEDROOM and free_mm < norms.ROOM_WIDTH_MM):
        return None
    leaf = kit.leaf(need.door_mm)
    free = openings.between_posts(wall.within(around.reach), [*joints, *around.posts], kit.post)
    doors = _doors(need, leaf, free, span, is_left=is_left)
    outer = openings.between_posts(span.within(around.lit), joints, kit.post)
    panes = _windows(section, need, outer, area_m2)
    if doors is None or panes is None or (need.kind is RoomKind.VESTIBULE and not outer):
        return None
    doorways = [_doorway(center - span.start, leaf) for center in doors] + _side_doorways(section, room, around)
    if bathroom:
        left = solid[0].right if is_left else solid[0].left - _PASSAGE_MM
        doorways.append(Box(left, 0, left + _PASSAGE_MM, solid[0].top))
    extras = need.extras * ceil(area_m2 / _BLOCK_M2 - 0.25 if area_m2 > _BLOCK_M2 else 1)
    pieces = furnish(room, need.furniture, extras, solid, tuple(doorways))
    return None if pieces is None else Cell(span, leaf, doors, tuple(panes), bathroom, pieces)


def _bathroom(section: CrossSection, span: Span, *, is_left: bool) -> Box | None:
    """In a corner at the corridor. It is made in the factory, so no joint may cross it."""
    kit = section.kit
    width = min(_BATHROOM_WIDTHS_MM.end, span.length - kit.partition - _PASSAGE_MM)
    left = 0 if is_left else span.length - width
    is_in_one_block = (span.start + left) // kit.bay == (span.start + left + width) // kit.bay
    return (
        Box(left, 0, left + width, BATHROOM_DEPTH_MM)
        if is_in_one_block and width >= _BATHROOM_WIDTHS_MM.start
        else None
    )


def _doors(need: Need, leaf: Leaf, free: list[Span], span: Span, *, is_left: bool) -> tuple[int, ...] | None:
    """A crowded or a long room must have one at each end, and a dining room has where it can."""
    if not need.door_mm:
        return ()
    is_shared = need.kind is RoomKind.DINING and span.length > _DINING_TWO_DOORS_MM
    needs_two = need.load >= norms.CROWD or span.length > _TWO_DOORS_MM
    has_two = needs_two or is_shared
    wishes = tuple(span) if has_two else (span.start if is_left else span.end,)
    if need.kind is RoomKind.STAIR:  # Between the flights, so that its leaf is in the way of neither.
        wishes = (sum(span) // 2,)
    centers = {center for near in wishes if (center := openings.door_center(free, leaf.opening_mm, near))}
    if centers and max(centers) - min(centers) > span.length / 2:
        return tuple(sorted(centers))
    return (min(centers),) if centers and not needs_two else None


def _windows(section: CrossSection, need: Need, outer: list[Span], area_m2: float) -> list[tuple[int, Pane]] | None:
    """Rooms of several blocks share one wide size, and all dry rooms of one block another."""
    stock, bay = section.kit.windows, section.kit.bay
    if need.kind is RoomKind.VESTIBULE:
        return []
    if need.kind is RoomKind.STAIR:
        return openings.windows(outer, bay, stock, norms.STAIR_GLAZING_M2, _DAYLIGHT_PANE_M2)
    if need.kind.is_wet or need.kind is RoomKind.CHANGING:
        return openings.windows(outer, bay, stock[:1], 0, 0)
    wanted_m2 = area_m2 * norms.WINDOW_TO_FLOOR_PCT / 100 if need.is_daylit else 0
    return openings.windows(outer, bay, stock, wanted_m2, _WIDE_PANE_M2 if len(outer) > 1 else _DAYLIGHT_PANE_M2)


def _doorway(center: int, leaf: Leaf) -> Box:
    return Box(center - leaf.opening_mm // 2, 0, center + leaf.opening_mm // 2, leaf.clear_mm + _APPROACH_MM)


def _side_doorways(section: CrossSection, room: Box, around: Surroundings) -> list[Box]:
    boxes = []
    for clear_mm, left in zip(around.side_doors, (True, False), strict=True):
        if clear_mm:
            leaf = section.kit.leaf(clear_mm)
            x, half = 0 if left else room.right - leaf.opening_mm, leaf.opening_mm // 2
            boxes.append(Box(x, SIDE_DOOR_Y - half, x + leaf.opening_mm, SIDE_DOOR_Y + half))
    return boxes
