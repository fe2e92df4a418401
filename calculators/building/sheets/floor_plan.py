"""One storey's plan: in full with its furniture and marks, or as a small overview."""

from collections.abc import Iterator

from calculators.building.checker.survey import Space
from calculators.building.layout.kit import POST_MM
from calculators.building.sheets import plan_parts, symbols
from calculators.building.sheets.grid import Grid, level_text
from calculators.building.sheets.labels import Labels
from calculators.building.sheets.section import Section
from calculators.building.sheets.symbols import AREAS, DOORS, FIRE_WALLS, GLAZING, LABELS, MARKS, POSTS, STAIRS
from calculators.building.structure import Structure
from calculators.drafting.model import Block, Box, Fill, Insert, Layer, Line, Shape, bounds
from calculators.drafting.projection import patches
from specs.plan import Door, RoomKind

_TAGS = Layer("A-AREA-IDEN")
_MODULES = Layer("A-MODL-OTLN", 0.05)
_FIRE_AXES = Layer("A-FIRE-AXIS", 0.05)
_FIRE_VIEW = Layer("G-VIEW-FIRE", 0.5, "#c00000")
_ROOM_TAG = Block("ROOM_TAG", ())
_POST_DEPTH_MM = 100


def floor_plan(structure: Structure, storey: int, grid: Grid, section: Section) -> Iterator[Shape]:
    spaces, labels = structure.survey.storeys[storey], Labels(grid.scale, structure.words)
    keys, blocks = (
        {space.room.key for space in spaces},
        [block.box for block in structure.blocks if block.storey == storey],
    )
    gaps = [gap for gap in structure.gaps if gap.storey == storey]
    yield from plan_parts.tints(structure, storey)
    yield from patches(plan_parts.walls(structure, storey), symbols.WALL_FILL, symbols.WALLS)
    yield from (Fill(POSTS, [post.corners]) for block in blocks for post in _posts(block))
    yield from plan_parts.fire_walls(structure, FIRE_WALLS)
    yield from _section_marks(structure, section, labels, grid.scale)
    yield from plan_parts.stairs(structure, storey, STAIRS)
    for stair, _ in plan_parts.stairs_on(structure, storey):
        for box in stair.flights:
            labels.avoid(box)
    for item in (item for item in structure.plan.furniture or () if item.room in keys and item.polygon_mm):
        labels.avoid(bounds(item.polygon_mm or ()))
        yield plan_parts.furnishing(item)
    for gap in gaps:
        yield from plan_parts.opening(gap, DOORS, GLAZING)
        labels.avoid(plan_parts.swing(gap) if isinstance(gap.part, Door) else gap.box)
    for space in spaces:
        yield Line(AREAS, [(x, y) for x, y in space.room.polygon_mm or ()], closed=True)
        yield from labels.of_room(space)
        yield _tag(space)
    for gap in gaps:
        faces = [(gap.center + out * gap.half_wall, out) for out in (gap.out, -gap.out)]
        yield from labels.beside(
            MARKS, structure.opening_marks[gap.type], faces[::-1] if isinstance(gap.part, Door) else faces
        )
    for space in (space for space in spaces if space.kind is RoomKind.CORRIDOR):
        yield from labels.boxed(level_text(structure.level(storey), structure), bounds(space.room.polygon_mm or ()))
    guides = [Line(_MODULES, block.corners, closed=True) for block in blocks]
    guides += [Line(_FIRE_AXES, [(x, y) for x, y in wall.line_mm]) for wall in structure.plan.fire_walls if storey == 1]
    yield Insert(_MODULES, Block(f"MODULES_{storey}", (), guides), (0, 0))
    yield from grid.shapes(storey)


def overview(structure: Structure, storey: int, grid: Grid, section: Section) -> Iterator[Shape]:
    """With the rooms' numbers, where they fit."""
    labels = Labels(grid.scale, structure.words)
    yield from plan_parts.tints(structure, storey)
    yield from plan_parts.outline_plan(structure, storey)
    yield from plan_parts.fire_walls(structure, _FIRE_VIEW)
    yield from _section_marks(structure, section, labels, grid.scale)
    for gap in (gap for gap in structure.gaps if gap.storey == storey and isinstance(gap.part, Door)):
        labels.avoid(plan_parts.swing(gap))
    for space in structure.survey.storeys[storey]:
        yield from labels.in_box(LABELS, space.room.key, bounds(space.room.polygon_mm or ()), 2)
    yield from grid.shapes(storey)


def _section_marks(structure: Structure, section: Section, labels: Labels, scale: int) -> Iterator[Shape]:
    """Just outside the walls, with arrows that point the way it is seen."""
    looking = 1j if section.is_along_x else -1
    for end, sign in zip(section.walls, (-1, 1), strict=True):
        start, stop, middle = (complex(*section.point(end + sign * each * scale)) for each in (0.6, 3.2, 1.9))
        tip = middle + looking * 3 * scale
        yield Line(symbols.GROUND, plan_parts.points(start, stop))
        yield from plan_parts.arrow(LABELS, (middle, tip), scale)
        labels.avoid(bounds(plan_parts.points(start, stop, tip)), is_text=True)
        yield from labels.beside(LABELS, "1", [(tip, looking)], 2)


def _posts(block: Box) -> list[Box]:
    """They stand in its end walls."""
    wide, deep = (POST_MM, _POST_DEPTH_MM) if block.height > block.width else (_POST_DEPTH_MM, POST_MM)
    lefts, bottoms = (block.left, block.right - wide), (block.bottom, block.top - deep)
    return [Box(left, bottom, left + wide, bottom + deep) for left in lefts for bottom in bottoms]


def _tag(space: Space) -> Insert:
    """The room's data as block attributes, from which a CAD program makes a schedule."""
    assert space.shape
    inside, room = space.shape.point_on_surface(), space.room
    values = {
        "NUMBER": room.key,
        "NAME": room.name,
        "KIND": room.kind.value,
        "RESIDENTS": str(space.residents or ""),
        "STOREY": str(room.storey),
    }
    return Insert(_TAGS, _ROOM_TAG, (inside.x, inside.y), attributes=tuple(values.items()))
