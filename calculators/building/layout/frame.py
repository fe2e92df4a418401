"""A building's footprint, the same on every storey: its wings, their rows of bays and their corridors.

The first wing runs along x from the origin, with its front row below the corridor. Further wings run up from its ends.
Points and directions are complex numbers, in millimetres.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, lcm

from calculators.building.layout.furnishing import box_between
from calculators.building.layout.kit import CrossSection
from calculators.building.layout.openings import Span
from calculators.drafting.model import Box

MOST_SHORT = 2
"""By how many bays a back row may stop short of the front one."""
_RECESS_SLACK_MM = 50
_LEAST_GALLERY_MM = 2000
_LONGEST_STEP = 10
_LEAST_BACK_BAYS, _LEAST_COURT_BAYS, _LEAST_LIT_BAYS = 2, 4, 2


@dataclass(frozen=True)
class Row:
    """`start` is along its wing. The first `dark` bays have another wing against their outer wall."""

    start: int
    bays: int
    is_front: bool
    dark: int = 0


@dataclass(frozen=True)
class Wing:
    """`origin` is on the corridor's front edge, and `across` points from there to the back row."""

    origin: complex
    along: complex
    across: complex
    corridor: Span
    rows: tuple[Row, ...]
    fire_walls: tuple[int, ...] = ()

    def point(self, along: float, across: float) -> complex:
        return self.origin + self.along * along + self.across * across

    def box(self, along: Sequence[float], across: Sequence[float]) -> Box:
        return box_between(self.point(along[0], across[0]), self.point(along[1], across[1]))


@dataclass(frozen=True)
class Frame:
    section: CrossSection
    wings: tuple[Wing, ...]
    has_fire_walls_between_wings: bool = False

    @cached_property
    def rows(self) -> list[tuple[Wing, Row]]:
        return [(wing, row) for wing in self.wings for row in wing.rows]

    @cached_property
    def bays(self) -> int:
        return sum(row.bays for _, row in self.rows)

    @cached_property
    def block_count(self) -> int:
        """Of one storey."""
        corridors = sum(wing.corridor.length // self.section.corridor_pitch for wing in self.wings)
        return corridors if self.section.is_inside else corridors + self.bays

    def end_of(self, wing: Wing) -> int:
        return max(wing.corridor.end, *(row.start + row.bays * self.section.kit.bay for row in wing.rows))

    def across(self, row: Row) -> tuple[int, int]:
        """A row's side at the corridor, and its outer side."""
        section = self.section
        return (0, -section.depth) if row.is_front else (section.band, section.band + section.depth)

    @cached_property
    def outlines(self) -> list[Box]:
        """A rectangle round each wing."""
        across = (-self.section.depth, self.section.width - self.section.depth)
        return [wing.box((0, self.end_of(wing)), across) for wing in self.wings]

    def joints(self, wing: Wing) -> range:
        return range(wing.corridor.start, wing.corridor.end + 1, self.section.corridor_pitch)

    def blocks(self) -> Iterator[Box]:
        """To the middles of their joints."""
        section, bay = self.section, self.section.kit.bay
        for wing in self.wings:
            across = (-section.depth, section.width - section.depth) if section.is_inside else (0, section.band)
            yield from (wing.box(pair, across) for pair in pairwise(self.joints(wing)))
            for row in () if section.is_inside else wing.rows:
                starts = range(row.start, row.start + row.bays * bay, bay)
                yield from (wing.box((start, start + bay), self.across(row)) for start in starts)


@dataclass(frozen=True)
class Framer:
    """Makes the frames of one cross-section, with at most `compartment_m2` between fire walls."""

    section: CrossSection
    compartment_m2: int

    @property
    def _most_bays(self) -> int:
        """Of a compartment's row. A gallery to the next one may add up to two corridor blocks."""
        section, kit = self.section, self.section.kit
        gallery = 0 if section.is_inside else 2 * kit.long * kit.bay
        return int((self.compartment_m2 * 1e6 - gallery) // (kit.bay * section.width))

    def straight(self, bays: int, short: int) -> Frame | None:
        """With so many bays in the front row. None if the corridor's blocks cannot end with the row."""
        if short and (self.section.is_inside or self.section.sides == 1):
            return None
        wing = self._wing(self.section.depth * 1j, 1, 1j, bays, short, may_centre=True)
        return Frame(self.section, (wing,)) if wing else None

    def l_shaped(self, first: int, bays: int, short: int) -> Frame | None:
        section = self.section
        base = self._wing(section.depth * 1j, 1, 1j, first, 0, back_from=section.width)
        return self._joined(base, [self._branch(section.depth, 1, bays, short)])

    def u_shaped(self, court: int, bays: int, short: int) -> Frame | None:
        """With so many bays between its two equal branches."""
        section, bay = self.section, self.section.kit.bay
        length = 2 * section.width + court * bay
        corridor = Span(0, length // section.corridor_pitch * section.corridor_pitch)
        front = min(length, corridor.end + self._recess) // bay
        is_post_in_the_way = 0 < (length - section.depth) % section.corridor_pitch < section.band
        if court < _LEAST_COURT_BAYS or is_post_in_the_way or ceil(length / bay) > self._most_bays:
            return None
        rows = (Row(0, front, is_front=True), Row(section.width, court, is_front=False))[: section.sides]
        branches = [self._branch(section.depth, 1, bays, short), self._branch(length - section.depth, -1, bays, short)]
        return self._joined(Wing(section.depth * 1j, 1, 1j, corridor, rows), branches)

    def _joined(self, base: Wing | None, branches: Sequence[Wing | None]) -> Frame | None:
        wings = tuple(wing for wing in (base, *branches) if wing)
        if len(wings) <= len(branches):
            return None
        area_m2 = Frame(self.section, wings).block_count * self.section.kit.bay * self.section.kit.long / 1e6
        return Frame(self.section, wings, area_m2 > self.compartment_m2)

    def _branch(self, x: int, across: int, bays: int, short: int) -> Wing | None:
        section = self.section
        dark = ceil(section.depth / section.kit.bay) if section.sides == 2 else 0
        if bays - short < dark + _LEAST_LIT_BAYS or (short and section.sides == 1):
            return None
        return self._wing(complex(x, section.depth + section.band), 1j, across, bays, short, dark=dark)

    @property
    def _recess(self) -> int:
        """How far a corridor may stop short of its rows: the last block must still take a door."""
        return self.section.kit.bay // 2 + _RECESS_SLACK_MM

    def _wing(
        self, origin: complex, along: complex, across: complex, bays: int, short: int, *,
        back_from: int = 0, dark: int = 0, may_centre: bool = False,
    ) -> Wing | None:  # fmt: skip
        bay, pitch = self.section.kit.bay, self.section.corridor_pitch
        fronts = list(self._compartments(bays))
        last, rest = fronts[-1], fronts[-1].bays * bay % pitch
        start = rest // 2 if may_centre and len(fronts) == 1 and rest > self._recess else 0
        if last.bays * bay < pitch or rest - start > self._recess:
            return None
        rows = list(fronts)
        for front in fronts if self.section.sides == 2 else ():
            begin, end = max(front.start, back_from), front.start + (front.bays - (short if front is last else 0)) * bay
            rows.append(Row(begin, (end - begin) // bay, is_front=False, dark=0 if front.start else dark))
        if min(row.bays for row in rows) < (_LEAST_BACK_BAYS if back_from else 1):
            return None
        end = last.start + last.bays * bay - rest + start
        if back_from and end < back_from + _LEAST_BACK_BAYS * bay:
            return None
        return Wing(origin, along, across, Span(start, end), tuple(rows), tuple(row.start for row in fronts[1:]))

    def _compartments(self, bays: int) -> Iterator[Row]:
        """Front rows of about equal length. Each starts at a joint of the corridor, where its fire wall stands.

        Where the two cannot end together, the corridor goes on alone as a short gallery.
        """
        bay, pitch, most = self.section.kit.bay, self.section.corridor_pitch, max(self._most_bays, 1)
        step = lcm(bay, pitch) // bay
        step = step if step <= min(_LONGEST_STEP, most) else 1
        each, start = min(ceil(bays / ceil(bays / most) / step), most // step) * step, 0
        while bays > most:
            yield Row(start, each, is_front=True)
            end = start + each * bay
            start, bays = ceil((end + (_LEAST_GALLERY_MM if end % pitch else 0)) / pitch) * pitch, bays - each
        yield Row(start, bays, is_front=True)
