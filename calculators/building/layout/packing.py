"""Gives each run of rooms its bays in a frame."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from calculators.building import norms
from calculators.building.layout.cells import Cell, Surroundings, cells_of
from calculators.building.layout.frame import Frame
from calculators.building.layout.needs import Group, Need, Place, Run
from calculators.building.layout.openings import Span
from calculators.building.layout.sizing import NoFit, run_for
from specs.plan import RoomKind

_CLUSTER = 3
"""So many sanitary blocks stand together, and share their risers."""
_LONGEST_SPARE = 3
THRIFTS = (3, 1000)
"""How many bays further a room goes to spare a bedroom's or office's place: for a good plan, then at all costs."""


@dataclass(frozen=True, eq=False)
class Placed:
    """`row` is a place among the frame's rows. `side_doors` are toward the row's start and its end.

    A run that `is_forced` stands where an edit has put it, even if that is over or under the wrong room.
    """

    run: Run
    storey: int
    row: int
    start: int
    side_doors: tuple[int, int]
    cells: tuple[Cell, ...]
    is_forced: bool = False

    @property
    def bays(self) -> range:
        return range(self.start, self.start + self.run.bays)


def is_mirrored(frame: Frame, row: int) -> bool:
    """Whether a run's own x goes against its row. Like runs are then turned copies, not mirror images."""
    wing, own = frame.rows[row]
    return ((wing.across / wing.along).imag > 0) == own.is_front


class Packing:
    def __init__(self, frame: Frame, storeys: int) -> None:
        self.frame, self.storeys = frame, storeys
        self._slots: dict[tuple[int, int], list[Placed | None]] = {
            (storey, at): [None] * row.bays
            for storey in range(1, storeys + 1)
            for at, (_, row) in enumerate(frame.rows)
        }
        self._taken = {key: [-1, len(slots)] for key, slots in self._slots.items()}
        self._pitch, self._thrift = 1, 0

    @property
    def placed(self) -> list[Placed]:
        """By storey, row and place."""
        return [each for slots in self._slots.values() for each in dict.fromkeys(slots) if each]

    @cached_property
    def points(self) -> dict[tuple[int, int], complex]:
        """The middle of each bay, by its row and its place in it."""
        frame, bay = self.frame, self.frame.section.kit.bay
        return {
            (at, place): wing.point(row.start + (place + 0.5) * bay, sum(frame.across(row)) / 2)
            for at, (wing, row) in enumerate(frame.rows)
            for place in range(row.bays)
        }

    def _surroundings(self, row: int, start: int, bays: int, side_doors: tuple[int, int]) -> Surroundings:
        frame, kit, (wing, own) = self.frame, self.frame.section.kit, self.frame.rows[row]
        left, length, pitch = own.start + start * kit.bay, bays * kit.bay, frame.section.corridor_pitch
        walls = (
            kit.inner_wall if start else kit.outer_wall,
            kit.inner_wall if start + bays < own.bays else kit.outer_wall,
        )
        posts = tuple(range((wing.corridor.start - left + kit.post) % pitch - kit.post, length + kit.post, pitch))
        ends = (wing.corridor.start + kit.outer_wall - left, wing.corridor.end - kit.outer_wall - left)
        reach, lit = Span(*ends).within(Span(0, length)), Span(max(own.dark - start, 0) * kit.bay, length)
        if not is_mirrored(frame, row):
            return Surroundings(walls, posts, reach, lit, side_doors)
        reach, lit = (Span(length - span.end, length - span.start) for span in (reach, lit))
        return Surroundings(walls[::-1], tuple(length - post for post in reversed(posts)), reach, lit, side_doors[::-1])

    def _tried(
        self, group: Group, storey: int, row: int, start: int, *, is_forced: bool = False
    ) -> list[Placed] | None:
        """The group at a place, if its bays are free and its rooms are sound there."""
        for level, (floor, offset) in enumerate(zip(group.floors, group.offsets, strict=False), storey):
            slots = self._slots[level, row][start + offset : start + offset + (bays := sum(run.bays for run in floor))]
            if len(slots) < bays or any(slots):
                return None
        found = []
        for level, (floor, offset) in enumerate(zip(group.floors, group.offsets, strict=False), storey):
            doors = [0, *(_door_between(*pair) if group.is_linked else 0 for pair in pairwise(floor)), 0]
            place = start + offset
            for at, run in enumerate(floor):
                side_doors = (doors[at], doors[at + 1])
                cells = cells_of(self.frame.section, run, self._surroundings(row, place, run.bays, side_doors))
                if not cells or not self._stacks(
                    placed := Placed(run, level, row, place, side_doors, cells, is_forced)
                ):
                    return None
                found.append(placed)
                place += run.bays
        return found

    def _stacks(self, placed: Placed) -> bool:
        """No wet room is over a dry one. Bathrooms may be over the bathrooms of a like run."""
        for step in (-1, 1):
            slots = self._slots.get((placed.storey + step, placed.row), [])
            for other in filter(None, slots[placed.start : placed.bays.stop]):
                upper, lower = (placed, other) if step < 0 else (other, placed)
                if upper.run.is_wet and lower.run.kind.must_stay_dry and not (upper.is_forced or lower.is_forced):
                    outlines = [[(cell.span, cell.bathroom) for cell in each.cells] for each in (upper, lower)]
                    if upper.run.kind.is_wet or upper.start != lower.start or outlines[0] != outlines[1]:
                        return False
        return True

    def _put(self, found: Iterable[Placed]) -> None:
        for each in found:
            self._slots[each.storey, each.row][each.start : each.bays.stop] = [each] * each.run.bays
            for bay in each.bays:
                insort(self._taken[each.storey, each.row], bay)

    def pin(
        self, choices: Sequence[Group], storey: int, near: complex, *, is_forced: bool = False, is_front: bool = False
    ) -> bool:
        """Puts one of the choices at the free place nearest to a point. `is_front` keeps it to the front rows."""
        bay, best = self.frame.section.kit.bay, None
        least = self._thrift * (choices[0].bays // self._pitch) * len(choices[0].floors)
        for row, start in sorted(self.points, key=lambda place: abs(self.points[place] - near)):
            distance = abs(self.points[row, start] - near) / bay
            if best and distance + least >= best[0]:
                break
            if self._slots[storey, row][start] or (is_front and not self.frame.rows[row][1].is_front):
                continue
            for group in choices:
                cost = distance + (self._thrift * self._loss(group, storey, row, start) if self._thrift else 0)
                if (not best or cost < best[0]) and (
                    found := self._tried(group, storey, row, start, is_forced=is_forced)
                ):
                    best = (cost, found)
        self._put(best[1] if best else ())
        return best is not None

    def _loss(self, group: Group, storey: int, row: int, start: int) -> int:
        """How many fewer of the commonest runs the free stretches take, with a group at this place."""
        lost, pitch = 0, self._pitch
        for level in range(storey, storey + len(group.floors)):
            taken = self._taken[level, row]
            at = bisect_left(taken, start)
            before, after = start - taken[at - 1] - 1, taken[at] - start
            lost += (before + after) // pitch - before // pitch - max(after - group.bays, 0) // pitch
        return lost

    def _free(self) -> Iterator[tuple[int, int, int]]:
        """From the ground up, and the back rows first, since no core cuts them. A bay may be taken meanwhile."""
        for (storey, row), slots in sorted(
            self._slots.items(), key=lambda item: (item[0][0], self.frame.rows[item[0][1]][1].is_front)
        ):
            yield from ((storey, row, start) for start in range(len(slots)) if not slots[start])

    def fill(self, groups: Iterable[Group]) -> list[Group]:
        """Puts groups into the free bays in their order, each time the widest that fits. Returns those left over."""
        counts = Counter(groups)
        kinds = sorted(counts, key=lambda group: (not group.first.is_wet, -group.bays))
        left = [counts[group] for group in kinds]
        for place in self._free() if kinds else ():
            for at, group in enumerate(kinds):
                if left[at] and (found := self._tried(group, *place)):
                    self._put(found)
                    left[at] -= 1
                    break
        return [group for group, count in zip(kinds, left, strict=True) for _ in range(count)]

    def use_up(self, small: Need, large: Need) -> bool:
        """Makes a room of each free stretch. A bay that can take no door goes to the room beside it."""
        for storey, row, start in self._free():
            rooms = [
                Run(bays, (need,)) for bays in range(_LONGEST_SPARE, 0, -1) for need in (large, small)[bays == 1 :]
            ]
            tried = (self._tried(Group(((run,),)), storey, row, start) for run in rooms)
            if not (found := next(filter(None, tried), None) or self._widened(storey, row, start)):
                return False
            self._put(found)
        return True

    def _widened(self, storey: int, row: int, start: int) -> list[Placed] | None:
        slots = self._slots[storey, row]
        for old in filter(None, slots[max(start - 1, 0) : start + 2]):
            run, first = replace(old.run, bays=old.run.bays + 1), min(old.start, start)
            cells = cells_of(self.frame.section, run, self._surroundings(row, first, run.bays, old.side_doors))
            if (
                cells
                and not run.kind.is_circulation
                and self._stacks(new := replace(old, run=run, start=first, cells=cells))
            ):
                return [new]
        return None

    def arrange(self, groups: Sequence[Group], thrift: int) -> bool:
        """Spreads the shared rooms through the building, and fills the rest with bedrooms or offices."""
        loose = [group for group in groups if group.place is Place.ANY]
        widths = Counter(group.bays for group in loose if group.bays > 1)
        self._pitch, self._thrift = (widths.most_common(1)[0][0], thrift) if widths else (1, 0)
        fillers = [group for group in loose if group.bays == 1 and not group.first.needs[0].is_daylit]
        loose = [group for group in loose if group not in fillers]
        for place in self._recessed():
            if fillers and (found := self._tried(fillers[-1], *place)):
                self._put(found)
                fillers.pop()
        wishes = sorted(self._wishes(groups), key=lambda wish: -wish[0].bays)
        if not all(self._grant(*wish) for wish in wishes):
            return False
        left = self.fill(loose)
        with suppress(NoFit):
            return not self.fill(part for group in left for part in self._apart(group)) and not self.fill(fillers)
        return False

    def _recessed(self) -> Iterator[tuple[int, int, int]]:
        """End bays that the corridor passes only in part. A store suits them: a bedroom would need an odd door."""
        bay = self.frame.section.kit.bay
        for (storey, row), slots in self._slots.items():
            wing, own = self.frame.rows[row]
            yield from [(storey, row, 0)] if own.start < wing.corridor.start else ()
            yield from [(storey, row, own.bays - 1)] if own.start + len(slots) * bay > wing.corridor.end else ()

    def _grant(self, group: Group, storey: int, near: complex) -> bool:
        """A cluster is taken apart if it finds no place, or if no bay may be lost."""
        storeys = [storey, *range(1, self.storeys + 1)] if group.place is Place.UPSTAIRS else [storey]
        is_whole = group.is_linked or self._thrift < THRIFTS[-1]
        if is_whole and any(self.pin([group], each, near) for each in storeys):
            return True
        stacks = [Group(tuple((run,) for run in stack)) for stack in zip(*group.floors, strict=True)]
        return not group.is_linked and all(self.pin([stack], storey, near) for stack in stacks)

    def _apart(self, group: Group) -> list[Group]:
        """Rooms that found no place as one run, or only at a gable, which takes from their width."""
        if len(group.floors[0]) > 1:
            return [group]
        runs = [run_for(self.frame.section, (need,)) for need in group.first.needs]
        return [Group(((run,),)) for run in runs]

    def _wishes(self, groups: Sequence[Group]) -> Iterator[tuple[Group, int, complex]]:
        """Like rooms stand at even steps along the back rows. Sanitary rooms take the bays that have no daylight."""
        rows = self.frame.rows
        line = [point for (row, _), point in self.points.items() if not rows[row][1].is_front] or [
            *self.points.values()
        ]
        dark = [self.points[at, 0] for at, (_, row) in enumerate(rows) if row.dark]
        wet = [group for group in groups if group.place is Place.RISER]
        clusters = -(-len(wet) // _CLUSTER) or 1
        risers = [line[len(line) * (2 * at + 1) // (2 * clusters)] for at in range(clusters)]
        for point in dark[:clusters]:
            risers.remove(min(risers, key=lambda each: abs(each - point)))
        risers += dark[:clusters]
        for at, near in enumerate(risers):
            for height in {len(group.floors) for group in wet[at::clusters]}:
                stacks = [group.floors for group in wet[at::clusters] if len(group.floors) == height]
                floors = tuple(tuple(run for (run,) in level) for level in zip(*stacks, strict=True))
                yield Group(floors, is_linked=False), 1, near
        for place in (Place.ENTRANCE, Place.GROUND, Place.BY_RISER, Place.UPSTAIRS):
            own = [group for group in groups if group.place is place]
            totals, seen = Counter(group.first.needs[0].name for group in own), Counter[str]()
            for group in own:
                name = group.first.needs[0].name
                share, seen[name] = seen[name] / totals[name], seen[name] + 1
                fixed = {Place.ENTRANCE: self.points[0, 0], Place.BY_RISER: risers[int(share * clusters)]}
                storey = min(2, self.storeys) if place is Place.UPSTAIRS else 1
                yield group, storey, fixed.get(place, line[int(share * len(line))])


def _door_between(one: Run, other: Run) -> int:
    lobbies = [run.needs[0].door_mm for run in (one, other) if run.kind is RoomKind.VESTIBULE]
    return lobbies[0] if lobbies else norms.DOOR_WIDTH_MM
