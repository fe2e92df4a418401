"""One storey's plan: walls, posts, openings, stairs, furniture, room numbers and areas."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import Polygon

from calculators.building.layout.cores import WELL_MM
from calculators.building.layout.kit import POST_MM
from calculators.building.sheets import symbols
from calculators.building.sheets.grid import FIRST_CHAIN_MM, Grid, bounds
from calculators.building.sheets.room_labels import room_label
from calculators.building.sheets.symbols import AREAS, DOORS, FIRE_WALLS, FURNITURE, GLAZING, POSTS, STAIRS
from calculators.drafting.model import Block, Box, Fill, Insert, Layer, Line, Shape
from specs.building import BuildingDetail
from specs.plan import Door, Room, RoomKind, Stair, Window

_TAGS = Layer("A-AREA-IDEN")
_MODULES = Layer("A-MODL-OTLN", 0.05)
_FIRE_AXES = Layer("A-FIRE-AXIS", 0.05)
_ROOM_TAG = Block("ROOM_TAG", ())


def door_gap(door: Door) -> Box:
    """The opening in the wall. The hinge is at one jamb, on one face."""
    assert door.center_mm
    assert door.hinge_mm
    (x, y), (hinge_x, hinge_y) = door.center_mm, door.hinge_mm
    reach_x, reach_y = abs(hinge_x - x), abs(hinge_y - y)
    reach_x, reach_y = (reach_x, reach_y + 1) if reach_x > reach_y else (reach_x + 1, reach_y)
    return Box(x - reach_x, y - reach_y, x + reach_x, y + reach_y)


def window_gap(window: Window, room: Box, panel_mm: int) -> Box:
    assert window.center_mm
    (x, y), half, through = window.center_mm, window.width_mm / 2, panel_mm / 2 + 1
    return (
        Box(x - half, y - through, x + half, y + through)
        if room.left < x < room.right
        else Box(x - through, y - half, x + through, y + half)
    )


def floor_plan(detail: BuildingDetail, storey: int, grid: Grid) -> Iterator[Shape]:
    plan, panel = detail.plan, detail.request.panel_mm
    rooms = {room.key: room for room in plan.rooms if room.storey == storey}
    boxes = {key: bounds(room.polygon_mm or ()) for key, room in rooms.items()}
    blocks = [bounds(block.polygon_mm) for block in plan.modules or () if block.storey == storey]
    doors = [door for door in plan.doors or () if door.between[0] in rooms]
    windows = [window_gap(window, boxes[window.room], panel) for window in plan.windows or () if window.room in rooms]

    voids = [Polygon(room.polygon_mm) for room in rooms.values()] + [
        shapely.box(*gap) for gap in (*windows, *map(door_gap, doors))
    ]
    walls = (
        shapely.union_all([shapely.box(*block) for block in blocks]).difference(shapely.union_all(voids)).simplify(0)
    )
    for part in shapely.get_parts(shapely.orient_polygons(walls)):
        rings = [ring.coords[:-1] for ring in (part.exterior, *part.interiors)]
        yield Fill(symbols.WALL_FILL, rings)
        yield from (Line(symbols.WALLS, ring, closed=True) for ring in rings)
    yield from (Fill(POSTS, [post.corners]) for block in blocks for post in _posts(block, panel))
    for wall in plan.fire_walls:
        (x, bottom), (_, top) = wall.line_mm
        middle = (blocks[0].bottom + blocks[0].top) / 2
        yield from (
            Line(FIRE_WALLS, ((x, end), (x, middle + side * 700))) for end, side in ((bottom - 600, -1), (top + 600, 1))
        )
    for gap in windows:
        x, y = gap.center
        yield Line(GLAZING, gap.corners, closed=True)
        yield Line(
            GLAZING, ((gap.left, y), (gap.right, y)) if gap.width > gap.height else ((x, gap.bottom), (x, gap.top))
        )
    yield from map(_door, doors)

    taken: dict[str, list[Box]] = {key: [] for key in rooms}
    for item in plan.furniture or ():
        if item.room in rooms and item.polygon_mm:
            taken[item.room].append(box := bounds(item.polygon_mm))
            yield Insert(
                FURNITURE,
                symbols.furniture(item.kind, int(box.width), int(box.height)),
                box.center,
                item.facing_deg or 0,
            )
    for door in doors:
        if door.opens_into in taken:
            taken[door.opens_into].append(_swing(door))
    ground = {room.key: room for room in plan.rooms if room.kind is RoomKind.STAIR}
    for stair in plan.stairs or ():
        box = bounds(ground[stair.room].polygon_mm or ())
        flights = _flights(stair, box, is_far=box.right + panel == grid.xs[-1])
        taken[next(key for key, own in boxes.items() if own == box)].append(flights)
        yield from _stair(stair, flights, box.bottom)

    for key, room in rooms.items():
        yield Line(AREAS, [(x, y) for x, y in room.polygon_mm or ()], closed=True)
        yield from room_label(room, taken[key], grid)
        yield _tag(room)
    guides = [Line(_MODULES, block.corners, closed=True) for block in blocks]
    guides += [Line(_FIRE_AXES, [(x, y) for x, y in wall.line_mm]) for wall in plan.fire_walls if storey == 1]
    yield Insert(_MODULES, Block(f"MODULES_{storey}", (), guides), (0, 0))
    yield from grid.shapes()
    yield from _clear_widths([box for key, box in boxes.items() if box.top + panel == grid.ys[-1]], boxes, rooms, grid)


def _posts(block: Box, panel_mm: int) -> list[Box]:
    """They stand within the walls that run along the corridor."""
    return [
        Box(left, bottom, left + POST_MM, bottom + panel_mm)
        for left in (block.left, block.right - POST_MM)
        for bottom in (block.bottom, block.top - panel_mm)
    ]


def _directions(door: Door) -> tuple[complex, complex]:
    """Unit vectors from the hinge: along the shut leaf, and along the open one."""
    assert door.center_mm
    assert door.hinge_mm
    x, y = door.center_mm[0] - door.hinge_mm[0], door.center_mm[1] - door.hinge_mm[1]
    along_x, along_y = complex(x / abs(x)), complex(0, y / abs(y))
    return (along_x, -along_y) if abs(x) > abs(y) else (along_y, -along_x)


def _door(door: Door) -> Insert:
    assert door.hinge_mm
    shut, opened = _directions(door)
    rotation = [1j, -1, -1j, 1].index(opened) * 90
    return Insert(
        DOORS,
        symbols.door(int(door.width_mm)),
        (door.hinge_mm[0], door.hinge_mm[1]),
        rotation,
        mirrored=shut * 1j != opened,
    )


def _swing(door: Door) -> Box:
    assert door.hinge_mm
    far = complex(*door.hinge_mm) + sum(_directions(door)) * door.width_mm
    return bounds([door.hinge_mm, (far.real, far.imag)])


def _flights(stair: Stair, room: Box, *, is_far: bool) -> Box:
    """The two flights, with the turning landing at the outer wall."""
    width = 2 * stair.flight_width_mm + WELL_MM
    left = room.right - width if is_far else room.left
    return Box(
        left, room.bottom, left + width, room.bottom + stair.flight_width_mm + (stair.risers - 1) * stair.tread_mm
    )


def _stair(stair: Stair, flights: Box, bottom: float) -> Iterator[Shape]:
    width, turn = stair.flight_width_mm, bottom + stair.flight_width_mm
    yield Line(STAIRS, flights.corners, closed=True)
    yield Line(STAIRS, Box(flights.left + width, turn, flights.right - width, flights.top).corners, closed=True)
    for left in (flights.left, flights.right - width):
        for step in range(stair.risers - 1):
            yield Line(STAIRS, ((left, turn + step * stair.tread_mm), (left + width, turn + step * stair.tread_mm)))
    up, on, top = flights.left + width / 2, flights.right - width / 2, flights.top
    yield Line(STAIRS, ((up, top), (up, turn - width / 2), (on, turn - width / 2), (on, top)))
    yield Line(STAIRS, ((on - 150, top - 400), (on, top), (on + 150, top - 400)))


def _tag(room: Room) -> Insert:
    """The room's data as block attributes, from which a CAD program makes a schedule."""
    inside = Polygon(room.polygon_mm).point_on_surface()
    values = {
        "NUMBER": room.key,
        "NAME": room.name,
        "KIND": room.kind.value,
        "RESIDENTS": str(room.occupants or ""),
        "STOREY": str(room.storey),
    }
    return Insert(_TAGS, _ROOM_TAG, (inside.x, inside.y), attributes=tuple(values.items()))


def _clear_widths(top_row: Sequence[Box], boxes: dict[str, Box], rooms: dict[str, Room], grid: Grid) -> Iterator[Shape]:
    """The inner widths of the upper row above it, and the inner depths beside the building."""
    outline, offset = grid.outline, FIRST_CHAIN_MM * grid.scale
    for box in top_row:
        yield from grid.chain((box.left, box.right), outline.top, outline.top + offset)
    depths = {
        (box.bottom, box.top) for key, box in boxes.items() if rooms[key].kind in (RoomKind.BEDROOM, RoomKind.CORRIDOR)
    }
    for depth in sorted(depths):
        yield from grid.chain(depth, outline.right, outline.right + offset, upright=True)
