"""Sorts a plan's blocks into the types that a factory makes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from calculators.building.checker.survey import Survey
from specs.building import BlockType
from specs.plan import RoomKind

PLUMBED = ("toilet", "shower", "basin", "sink")
_REACH_MM = 30
"""A door between two blocks is in both, also across a joint's gap."""


class _Feature(NamedTuple):
    """Something that is built into a block, by its points."""

    storey: int
    what: tuple[object, ...]
    points: Sequence[Sequence[float]]


def marks_of(survey: Survey) -> tuple[list[str], list[BlockType]]:
    """Each block's mark, and the types, the commonest first. Blocks that are alike when turned are of one type."""
    blocks = survey.plan.modules or ()
    shapes = [shapely.Polygon(block.polygon_mm) for block in blocks]
    parts: list[list[_Feature]] = [[] for _ in blocks]
    uses: list[Counter[RoomKind]] = [Counter() for _ in blocks]
    tree, spaces, features = shapely.STRtree(shapes), survey.spaces, list(_features(survey))
    pairs = [
        pair
        for pair in tree.query([space.shape for space in spaces]).T.tolist()
        if spaces[pair[0]].room.storey == blocks[pair[1]].storey
    ]
    floors = shapely.simplify(
        shapely.intersection([spaces[room].shape for room, _ in pairs], [shapes[at] for _, at in pairs]), 0
    )
    for (room, at), floor in zip(pairs, floors, strict=True):
        if floor.area:
            uses[at][spaces[room].kind] += round(floor.area)
            parts[at].append(_Feature(0, ("floor",), shapely.get_coordinates(floor).tolist()))
    firsts = shapely.points([feature.points[0] for feature in features])
    for index, at in tree.query(firsts, predicate="dwithin", distance=_REACH_MM).T.tolist() if features else ():
        if features[index].storey == blocks[at].storey:
            parts[at].append(features[index])
    alike: dict[frozenset[object], list[int]] = defaultdict(list)
    for at, shape in enumerate(shapes):
        alike[_pattern(shape.bounds, parts[at])].append(at)
    marks, types = [""] * len(blocks), []
    for number, members in enumerate(sorted(alike.values(), key=len, reverse=True), 1):
        mark, kinds = survey.words("block_mark", n=number), sum((uses[at] for at in members), Counter[RoomKind]())
        types.append(
            BlockType(mark=mark, count=len(members), kind=max(kinds, key=kinds.__getitem__, default=RoomKind.OTHER))
        )
        for at in members:
            marks[at] = mark
    return marks, types


def _features(survey: Survey) -> Iterator[_Feature]:
    plan, storeys = survey.plan, {space.room.key: space.room.storey for space in survey.spaces}
    for door in plan.doors or ():
        storey = next(storeys[end] for end in door.between if end in storeys)
        yield _Feature(storey, ("door", door.width_mm), [door.center_mm or ()])
    for window in plan.windows or ():
        yield _Feature(storeys[window.room], ("window", window.width_mm, window.height_mm), [window.center_mm or ()])
    for item in (item for item in plan.furniture or () if item.kind in PLUMBED and item.polygon_mm):
        yield _Feature(storeys[item.room], (item.kind,), [_middle(item.polygon_mm or ())])
    for stair in (stair for stair in plan.stairs or () if not stair.is_outer):
        yield from (_Feature(storeys[stair.room], ("flight",), [_middle(each)]) for each in stair.flights_mm or ())


def _middle(corners: Sequence[Sequence[float]]) -> list[float]:
    return [sum(values) / len(corners) for values in zip(*corners, strict=True)]


def _pattern(bounds: Sequence[float], parts: Sequence[_Feature]) -> frozenset[object]:
    """The parts about the block's middle, in both of the ways that lay it lengthwise."""
    left, bottom, right, top = bounds
    middle, turn = complex(left + right, bottom + top) / 2, 1 if right - left > top - bottom else 1j
    return frozenset(
        frozenset(
            (part.what, frozenset((complex(*each) - middle) * sign * turn for each in part.points)) for part in parts
        )
        for sign in (1, -1)
    )
