"""What a building is made of: a block, its walls and stock openings, and the ways to lay blocks across a wing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from calculators.building import norms
from specs.building import BuildingRequest
from specs.catalogue import StockBlock

POST_MM = 120
"""How far a block's corner post reaches along a wall."""
_INNER_WALL_MM = 100
"""A block's long wall needs no more than this where another block stands behind it."""
_FRAME_MM = 100
_HOLDS_A_CORRIDOR_MM = 9000
_USUAL_DOORS_MM = (600, 800, 900, 1000, 1200, 1350, 1600)


class Pane(NamedTuple):
    width_mm: int
    height_mm: int

    @property
    def area_m2(self) -> float:
        return self.width_mm * self.height_mm / 1e6


class Leaf(NamedTuple):
    clear_mm: int
    opening_mm: int


_USUAL_WINDOWS = (
    Pane(900, 600),
    Pane(1200, 1400),
    Pane(1800, 1400),
    Pane(1200, 1800),
    Pane(2000, 1800),
    Pane(2600, 1800),
)


@dataclass(frozen=True)
class Kit:
    """The layout works on a grid through the middles of the joints, so each wall here includes half a joint."""

    block: StockBlock
    half_joint: int
    panel: int
    partition: int
    windows: tuple[Pane, ...]
    doors: tuple[Leaf, ...]

    @property
    def bay(self) -> int:
        return self.block.width_mm + 2 * self.half_joint

    @property
    def long(self) -> int:
        return self.block.length_mm + 2 * self.half_joint

    @property
    def outer_wall(self) -> int:
        return self.panel + self.half_joint

    @property
    def inner_wall(self) -> int:
        return max(min(self.panel, _INNER_WALL_MM), (self.partition + 1) // 2) + self.half_joint

    @property
    def post(self) -> int:
        return POST_MM + self.half_joint

    @property
    def clear_height(self) -> int:
        return self.block.clear_height_mm or self.block.height_mm - norms.FLOOR_AND_ROOF_MM

    def leaf(self, clear_mm: int) -> Leaf:
        """The narrowest stock door that is so wide, or else the widest, which the checker will then refuse."""
        return next((leaf for leaf in self.doors if leaf.clear_mm >= clear_mm), self.doors[-1])


@dataclass(frozen=True)
class CrossSection:
    """Rows of rooms `depth` deep on one or both `sides` of a corridor `band` wide.

    The corridor is of blocks laid lengthwise, which have no long walls of their own, unless it `is_inside` the
    blocks of the rows.
    """

    kit: Kit
    sides: int
    is_inside: bool
    band: int
    depth: int

    @property
    def width(self) -> int:
        return self.sides * self.depth + self.band

    @property
    def corridor_wall(self) -> int:
        return self.kit.partition if self.is_inside else max(self.kit.outer_wall, self.kit.partition)

    @property
    def room_depth(self) -> int:
        return self.depth - self.corridor_wall - self.kit.outer_wall

    @property
    def corridor_pitch(self) -> int:
        return self.kit.bay if self.is_inside else self.kit.long


def kits(request: BuildingRequest) -> Iterator[Kit]:
    """The stated block, or else each of the catalogue's."""
    assert request.panel_mm
    catalogue = request.catalogue
    windows = [Pane(each.width_mm, each.height_mm) for each in catalogue.windows] if catalogue else []
    doors = [Leaf(each.clear_mm, each.opening_mm) for each in catalogue.doors] if catalogue else []
    for block in blocks_of(request):
        tallest = (block.clear_height_mm or block.height_mm - norms.FLOOR_AND_ROOF_MM) - _FRAME_MM
        panes = [pane for pane in windows or _USUAL_WINDOWS if pane.height_mm <= tallest]
        yield Kit(
            block,
            (catalogue.joint_mm + 1) // 2 if catalogue else 0,
            request.panel_mm,
            request.partition_mm,
            tuple(sorted(panes, key=lambda pane: pane.area_m2)),
            tuple(sorted(doors or [Leaf(clear, clear + _FRAME_MM) for clear in _USUAL_DOORS_MM])),
        )


def blocks_of(request: BuildingRequest) -> list[StockBlock]:
    if not request.catalogue:
        return [StockBlock(**dict(request.module or ()))]
    stated = dict(request.module or ())
    return [block for block in request.catalogue.blocks if stated.items() <= dict(block).items()]


def cross_sections(kit: Kit, sides: int, corridor_mm: int) -> Iterator[CrossSection]:
    """`corridor_mm` is the clear width that a corridor inside the blocks must have."""
    yield CrossSection(kit, sides, False, kit.bay, kit.long)
    if kit.block.length_mm >= _HOLDS_A_CORRIDOR_MM:
        depth = (kit.long - corridor_mm - (kit.outer_wall if sides == 1 else 0)) // sides
        yield CrossSection(kit, sides, True, kit.long - sides * depth, depth)
