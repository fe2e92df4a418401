"""What a building takes: blocks, walls, openings, furniture, supports, roof and trucks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from calculators.building.structure import Structure
from calculators.building.structure.openings import OpeningType
from calculators.drafting.model import Box
from specs.vocabulary import Words, capitalized, entries

_BLOCK_KG_M2 = 200
"""Assumed, of a fitted block's floor, where the maker gives no mass."""
TRAILER_MM, PAYLOAD_KG, DECK_MM = 13_600, 20_000, 1200
ROAD_WIDTH_MM, ROAD_HEIGHT_MM = 2550, 4000


@dataclass(frozen=True)
class Quantity:
    """`key` finds its price: a block's sizes, an opening's type, or the name of an item of the catalogue."""

    key: tuple[int, int, int] | OpeningType | str
    name: str
    amount: Decimal
    unit: str = "piece"
    each_kg: float | None = None


@dataclass(frozen=True)
class Haul:
    trucks: int
    is_oversize: bool
    mass_kg: float
    is_mass_assumed: bool


def size_of(box: Box, structure: Structure) -> tuple[int, int, int]:
    return round(max(box.width, box.height)), round(min(box.width, box.height)), round(structure.storey_mm)


def _mass_kg(structure: Structure, mark: str) -> float:
    block = next(block for block in structure.blocks if block.mark == mark)
    return block.mass_kg or round(block.box.width * block.box.height / 1e6 * _BLOCK_KG_M2, -1)


def haul_of(structure: Structure) -> Haul:
    """Blocks travel whole, end to end on a flat trailer, and like with like."""
    loads = Counter[tuple[tuple[int, int, int], float]]()
    for own in structure.block_types:
        box = next(block.box for block in structure.blocks if block.mark == own.mark)
        loads[size_of(box, structure), _mass_kg(structure, own.mark)] += own.count
    trucks = sum(
        ceil(count / max(1, min(TRAILER_MM // size[0], PAYLOAD_KG // mass))) for (size, mass), count in loads.items()
    )
    is_oversize = any(
        length > TRAILER_MM or width > ROAD_WIDTH_MM or height + DECK_MM > ROAD_HEIGHT_MM
        for (length, width, height), _ in loads
    )
    total_kg = sum(mass * count for (_, mass), count in loads.items())
    return Haul(trucks, is_oversize, total_kg, not all(block.mass_kg for block in structure.blocks))


def blocks_of(structure: Structure) -> Iterator[Quantity]:
    words = Words("album", structure.words.lang)
    for own in structure.block_types:
        size = size_of(next(block.box for block in structure.blocks if block.mark == own.mark), structure)
        use = Words("fields", words.lang)(f"choice.kind.{own.kind}")
        name = words("block", mark=own.mark, size=" × ".join(map(str, size)), use=use)
        yield Quantity(size, name, Decimal(own.count), each_kg=_mass_kg(structure, own.mark))


def openings_of(structure: Structure) -> Iterator[Quantity]:
    words = Words("album", structure.words.lang)
    for own, mark in structure.opening_marks.items():
        name = words(f"opening.{own.kind}", mark=mark, width=own.width_mm, height=own.height_mm, clear=own.clear_mm)
        yield Quantity(own, name, Decimal(structure.opening_counts[own]))


def furniture_of(structure: Structure) -> Iterator[Quantity]:
    """A kind that has no name in the vocabulary keeps its own."""
    words = Words("album", structure.words.lang)
    for kind, count in Counter(item.kind for item in structure.plan.furniture or ()).most_common():
        yield Quantity(
            kind, capitalized(words(f"item.{kind}") if f"item.{kind}" in entries("album") else kind), Decimal(count)
        )


def _walls_m2(structure: Structure) -> dict[str, float]:
    """Gross of openings. Two blocks that stand side by side have an inner wall each."""
    areas_m2 = dict.fromkeys(("panel", "inner_wall", "partition"), 0.0)
    for storey in structure.storeys:
        edges = [block.box for block in structure.blocks if block.storey == storey]
        for wall in structure.walls(storey):
            middle = Box(*wall.box.center, *wall.box.center).grown(30)
            skins = min(2, sum(map(middle.overlaps, edges))) if wall.kind == "inner_wall" else 1
            areas_m2[wall.kind] += max(skins, 1) * wall.length_mm * structure.clear_mm / 1e6
    return areas_m2


def quantities_of(structure: Structure) -> list[Quantity]:
    words, stairs = Words("album", structure.words.lang), structure.staircases
    areas_m2 = _walls_m2(structure) | {"roof": sum(slope.area_m2 for slope in structure.roof)}
    outer = sum(each.platform is not None for each in stairs)
    counts = {
        "stair": len(stairs) - outer,
        "outer_stair": outer,
        "porch": len(structure.porches),
        "support": len(structure.supports),
    }
    by_area = [
        Quantity(f"{name}_m2", words(f"item.{name}_m2", thickness=structure.panel_mm), Decimal(f"{area:.1f}"), "m2")
        for name, area in areas_m2.items()
    ]
    by_count = [Quantity(name, words(f"item.{name}"), Decimal(count)) for name, count in counts.items()]
    found = [*blocks_of(structure), *by_area, *openings_of(structure), *by_count, *furniture_of(structure)]
    return [each for each in found if each.amount]
