"""Draws the corridors: cut at fire walls, between wings and at most 60 m apart, with a window at each free end."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import ceil

import shapely

from calculators.building import norms
from calculators.building.layout.draft import Draft, point
from calculators.building.layout.frame import Frame, Wing
from calculators.building.layout.kit import Leaf
from calculators.building.layout.openings import Span, windows
from specs.plan import RoomKind


class Corridors:
    def __init__(self, frame: Frame, draft: Draft, name: str, leaf: Leaf) -> None:
        self._frame, self._draft, self._name, self._leaf, self._kit = frame, draft, name, leaf, frame.section.kit
        self._cuts = [list(self._cuts_of(wing)) for wing in frame.wings]
        self._keys: dict[tuple[int, int], list[str]] = {}

    def _cuts_of(self, wing: Wing) -> Iterator[int]:
        """At joints, where no room has its door."""
        pitch = self._frame.section.corridor_pitch
        most = (norms.CORRIDOR_LENGTH_M * 1000 - self._kit.bay) // pitch
        for start, end in pairwise((wing.corridor.start, *wing.fire_walls, wing.corridor.end)):
            blocks = (end - start) // pitch
            parts = ceil(blocks / most)
            yield from (start + blocks * part // parts * pitch for part in range(parts))
        yield wing.corridor.end

    def _half_wall(self, wing: Wing, cut: int) -> int:
        return self._kit.outer_wall if cut in wing.fire_walls else (self._kit.partition + 1) // 2

    @cached_property
    def _floors(self) -> list[list[list[complex]]]:
        """By wing. A corridor is as wide as its blocks, but has a wall of its own where no row stands beside it."""
        frame, kit, band = self._frame, self._kit, self._frame.section.band
        shell = shapely.union_all([shapely.box(*block) for block in frame.blocks()]).simplify(0)
        inside, floors = shell.buffer(-kit.outer_wall, join_style="mitre"), []
        for wing, cuts in zip(frame.wings, self._cuts, strict=True):
            spans = [
                [start + self._half_wall(wing, start), end - self._half_wall(wing, end)]
                for start, end in pairwise(cuts)
            ]
            spans[0][0], spans[-1][1] = cuts[0] + self._start_wall(wing), cuts[-1] - kit.outer_wall
            shapes = (
                shapely.box(*wing.box(span, (0, band))).intersection(inside).simplify(0).normalize() for span in spans
            )
            floors.append([[complex(*corner) for corner in shape.exterior.coords[:-1]] for shape in shapes])
        return floors

    def _start_wall(self, wing: Wing) -> int:
        return self._kit.outer_wall if wing is self._frame.wings[0] else max(self._kit.outer_wall, self._kit.partition)

    def key_at(self, storey: int, wing: Wing, along: float) -> str:
        at = self._frame.wings.index(wing)
        return self._keys[storey, at][bisect_right(self._cuts[at][1:-1], along)]

    def middle(self) -> int:
        section = self._frame.section
        return (section.band - (self._kit.outer_wall if section.sides == 1 else 0)) // 2

    def draw(self, storey: int, *, has_far_window: bool) -> None:
        draft, first = self._draft, self._frame.wings[0]
        for at, (wing, cuts) in enumerate(zip(self._frame.wings, self._cuts, strict=True)):
            keys = self._keys[storey, at] = [draft.number(storey, self._name) for _ in cuts[1:]]
            for key, corners in zip(keys, self._floors[at], strict=True):
                draft.add_room(key, self._name, RoomKind.CORRIDOR, storey, corners)
            for cut, (behind, ahead) in zip(cuts[1:], pairwise(keys), strict=False):
                self._add_door(wing, behind, ahead, cut, self._half_wall(wing, cut))
            if wing is first:
                self._add_window(wing, keys[0], cuts[0] + self._kit.half_joint + self._kit.panel // 2)
            else:
                junction, half = (
                    self.key_at(storey, first, wing.point(0, self.middle()).real),
                    self._start_wall(wing) // 2,
                )
                self._add_door(wing, junction, keys[0], half, half)
            if has_far_window:
                self._add_window(wing, keys[-1], cuts[-1] - self._kit.half_joint - self._kit.panel // 2)

    def _add_door(self, wing: Wing, behind: str, ahead: str, along: int, half_wall: int) -> None:
        self._draft.add_door(
            behind, ahead, self._leaf, wing.point(along, self.middle()), wing.along * half_wall, wing.across
        )

    def _add_window(self, wing: Wing, key: str, along: int) -> None:
        wall = Span(self._kit.post, 2 * self.middle() - self._kit.post)
        for center, pane in windows([wall], 2 * self.middle(), self._kit.windows, 0, 1) or ():
            self._draft.add_window(key, pane, wing.point(along, center))

    def draw_fire_walls(self) -> None:
        frame, section = self._frame, self._frame.section
        back = section.width - section.depth
        for wing in frame.wings:
            lines = [(wing.point(cut, -section.depth), wing.point(cut, back)) for cut in wing.fire_walls]
            if wing is not frame.wings[0] and frame.has_fire_walls_between_wings:
                lines.append((wing.point(0, -section.depth), wing.point(0, back)))
                lines += [(wing.point(0, back), wing.point(section.depth, back))] if section.sides == 2 else []
            self._draft.parts["fire_walls"] += [{"line_mm": tuple(map(point, line))} for line in lines]
