"""Tries the ways to build a programme in the order of their block counts, and has the checker judge each."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, product
from math import ceil
from typing import NamedTuple, TypeAlias

from calculators.building import climate, norms
from calculators.building.checker import findings_of
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey
from calculators.building.layout.builder import Builder, outer_stair_outline
from calculators.building.layout.cores import Cores
from calculators.building.layout.frame import MOST_SHORT, Frame, Framer
from calculators.building.layout.kit import CrossSection, cross_sections, kits
from calculators.building.layout.needs import Group, Need, Place
from calculators.building.layout.packing import THRIFTS, Packing, Placed
from calculators.building.layout.programme import Programme
from calculators.building.layout.site import Site
from calculators.building.layout.sizing import NoFit, groups_of
from calculators.building.norms import Rating
from calculators.drafting.model import Box, around, bounds
from specs.building import Placement, Shape
from specs.plan import AuditRequest, Room, RoomKind

_ROOMS_A_RUN = (4, 2, 1)
_MOST_FAILURES = 3
"""Of one scheme. A larger frame seldom mends what the checker has refused, unless halls have crowded the cores."""
_SPARE_SHARE, _SPARE_BAYS = 0.35, 8
_WIDE_CORRIDOR_MM = 1900
_MOST_FIRST_BAYS = 120
_MOST_ASPECT = 2
_OUTER_STAIR_LOAD = 200
"""With more people in all, too many are upstairs for an outer stair."""
_SAME_IN_EVERY_SCHEME = {"room_height", "wall_resistance", "area_per_place", "residents_per_room", "medical_area"}


Cored: TypeAlias = list[tuple[list[Group], complex]]
"""The ways to build each core, and where it should stand."""


class Scheme(NamedTuple):
    """A way to build. With `is_lone` there is one way out, and `most_rooms` may be cut from one run of blocks."""

    section: CrossSection
    shape: Shape
    storeys: int
    has_outer_stair: bool
    is_lone: bool
    most_rooms: int

    @property
    def form(self) -> tuple[object, ...]:
        """What a customer would call another building."""
        return self.section.kit, self.section.sides, self.section.is_inside, self.shape, self.storeys


@dataclass(frozen=True)
class Layout:
    scheme: Scheme
    frame: Frame
    placed: Sequence[Placed]
    survey: Survey
    findings: Sequence[Finding]
    placement: Placement | None

    @property
    def blocks(self) -> int:
        return self.frame.block_count * self.scheme.storeys

    @property
    def outline(self) -> Box:
        return around(self.frame.outlines).grown(-self.scheme.section.kit.half_joint)

    @cached_property
    def failed(self) -> set[str]:
        return {finding.rule for finding in self.findings if finding.fails}


class Attempt:
    """One scheme for one programme. Raises `NoFit` if its blocks cannot hold the rooms or a stair."""

    def __init__(self, programme: Programme, scheme: Scheme, site: Site | None) -> None:
        request, self.programme, self.scheme, self.site = programme.request, programme, scheme, site
        usual = "III" if scheme.storeys > 2 else norms.USUAL_DEGREE
        self._rating = Rating(request.fire_degree or usual, request.fire_class or norms.USUAL_CLASS)
        self.cores = Cores(scheme.section, scheme.storeys, programme.load, self._rating, programme.words)
        areas_m2 = self._rating.compartments_m2
        self._framer = Framer(scheme.section, areas_m2[min(scheme.storeys, len(areas_m2)) - 1])

    def frames(self, groups: Sequence[Group], *, is_on_the_plot: bool = True) -> Iterator[Frame]:
        """Those that may hold the groups, the smallest first, and of equal ones the most compact."""
        framer, needed = self._framer, sum(group.all_bays for group in groups)
        makers: list[Callable[[int, int], Frame | None]] = [framer.straight]
        if self.scheme.shape != "straight":
            make = framer.l_shaped if self.scheme.shape == "l" else framer.u_shaped
            most = min(_MOST_FIRST_BAYS, needed // self.scheme.storeys // self.scheme.section.sides + _SPARE_BAYS * 2)
            makers = [partial(make, first) for first in range(1, most)]
        sized = heapq.merge(
            *(self._growing(make, needed, max((group.bays for group in groups), default=1)) for make in makers),
            key=_size,
        )
        if self.site and is_on_the_plot:
            return (frame for frame in sized if self.site.takes(self.outlines(frame)))
        return filter(_is_in_proportion, sized)

    def _growing(self, make: Callable[[int, int], Frame | None], needed: int, widest: int) -> Iterator[Frame]:
        storeys, sides = self.scheme.storeys, self.scheme.section.sides
        if not (least := next(filter(None, (make(bays, 0) for bays in range(1, 2 * _SPARE_BAYS))), None)):
            return
        step = sides * (2 if self.scheme.shape == "u" else 1)
        start = max(1, (ceil(needed / storeys) - least.bays) // step)
        most = (
            max(least.bays, needed / storeys * (1 + _SPARE_SHARE) + self._core_bays(least) / storeys)
            + (_SPARE_BAYS / 2 + widest) * step
        )
        for bays in count(start):
            for frame in filter(None, (make(bays, short) for short in range(MOST_SHORT, -1, -1))):
                if frame.bays > most:
                    return
                if frame.bays * storeys >= needed + self._core_bays(frame):
                    yield frame

    def _core_bays(self, frame: Frame) -> int:
        return sum(choices[0].all_bays for choices, _ in self._cores(frame))

    def _cores(self, frame: Frame) -> Cored:
        *wishes, last = self.cores.wishes(frame, is_lone=self.scheme.is_lone)
        ending = self.cores.without_stair() if self.scheme.has_outer_stair else self.cores.with_stair()[::-1]
        return [*((self.cores.with_stair(), wish) for wish in wishes), (ending, last)]

    def outlines(self, frame: Frame) -> list[Box]:
        boxes = [box.grown(-self.scheme.section.kit.half_joint) for box in frame.outlines]
        return [*boxes, outer_stair_outline(frame)] if self.scheme.has_outer_stair else boxes

    def packed(
        self, frame: Frame, arrange: Callable[[Packing], bool], halls: Sequence[Group] = (), inset: int = 0
    ) -> Packing | None:
        """The cores come first, and the `halls` take what lies between them. Failing that, halls push cores aside.

        The last core stands `inset` bays from the end.
        """
        programme, (*cores, (last, near)) = self.programme, self._cores(frame)
        cores.append((last, near - frame.wings[-1].along * inset * frame.section.kit.bay))
        ends, between = [cores[0], *cores[1:][-1:]], cores[1:-1]

        def with_halls(before: Cored, after: Cored) -> Packing | None:
            new = Packing(frame, self.scheme.storeys)
            return new if _pinned(new, before) and not new.fill(halls) and _pinned(new, after) else None

        packing = with_halls([*ends, *between], []) or (with_halls(ends, between) if halls and between else None)
        if not packing or not arrange(packing):
            return None
        is_dormitory = programme.request.type == "dormitory" and RoomKind.LOUNGE not in programme.request.omit
        small = programme.room(RoomKind.STORAGE, programme.name("storage"), 0, 0)
        large = programme.room(RoomKind.LOUNGE, programme.name("lounge"), 0, 0) if is_dormitory else None
        spare = Need(RoomKind.OTHER, programme.name("spare"))
        return (
            packing
            if packing.use_up(spare if RoomKind.STORAGE in programme.request.omit else small, large or spare)
            else None
        )

    def judged(self, packing: Packing, before: Sequence[Room] = (), fallback: Placement | None = None) -> Layout:
        """`fallback` is where a building stands that no longer fits its plot."""
        request, builder = self.programme.request, Builder(packing, self.cores, self.programme.words, before)
        parts = builder.build(has_outer_stair=self.scheme.has_outer_stair)
        facts = {name: getattr(request, name) for name in ("lang", "title", "sheet", "type", "city", "climate")}
        facts |= {"fire_degree": self._rating.degree, "fire_class": self._rating.fire_class}
        facts |= {
            "people": None if request.type == "dormitory" else request.people,
            "insulation": climate.insulation_of(request),
        }
        survey = Survey(AuditRequest.model_validate(parts | facts))
        findings, outlines, placement = findings_of(survey), self.outlines(packing.frame), None
        if self.site:
            placement = (
                self.site.placement([*outlines, *porch_outlines(survey.plan)])
                or self.site.placement(outlines)
                or fallback
            )
            findings += self.site.findings(outlines, placement)
        return Layout(self.scheme, packing.frame, builder.numbered, survey, findings, placement)

    def is_crowded_upstairs(self, packing: Packing) -> bool:
        """For an outer stair."""
        people = sum(need.load for each in packing.placed if each.storey > 1 for need in each.run.needs)
        return self.scheme.has_outer_stair and people > self._rating.outer_stair_people


def _pinned(packing: Packing, cores: Cored) -> bool:
    return all(packing.pin(choices, 1, near, is_front=True) for choices, near in cores)


def _with_its_crowd_downstairs(group: Group) -> Group:
    """An outer stair may serve only a few people."""
    is_crowded = group.place is Place.UPSTAIRS and any(need.load for need in group.first.needs)
    return replace(group, place=Place.GROUND) if is_crowded else group


def porch_outlines(plan: AuditRequest) -> list[Box]:
    points = [[*each.polygon_mm, *(corner for step in each.steps_mm for corner in step)] for each in plan.porches or ()]
    return [*map(bounds, points)]


def _is_in_proportion(frame: Frame) -> bool:
    """Unless a plot asks for it, no wing is a mere stub."""
    box = around(frame.outlines)
    return len(frame.wings) == 1 or max(box.width, box.height) <= _MOST_ASPECT * min(box.width, box.height)


def _size(frame: Frame) -> tuple[float, ...]:
    box = around(frame.outlines)
    return frame.block_count, max(box.width, box.height)


def _schemes(programme: Programme, shapes: Sequence[Shape]) -> Iterator[Scheme]:
    request = programme.request
    all_sides = {None: (2, 1), "both_sides": (2,), "one_side": (1,)}[request.corridor]
    most_storeys = (
        3 if request.fire_degree in (None, "I", "II", "III") and request.fire_class in (None, "C0", "C1") else 2
    )
    all_storeys = [request.storeys] if request.storeys else [2] if request.outer_stair else range(1, most_storeys + 1)
    has_a_crowd = any(need.load >= norms.CROWD for suite in programme.suites for need in suite.needs)
    corridor_mm = _WIDE_CORRIDOR_MM if has_a_crowd else norms.LONG_CORRIDOR_MM
    for kit, sides, shape, storeys in product(kits(request), all_sides, shapes, all_storeys):
        is_few = request.outer_stair is None and programme.load <= _OUTER_STAIR_LOAD
        may_be_outer = storeys == 2 and shape == "straight" and bool(request.outer_stair or is_few)
        ways_out = [(True, False)] * may_be_outer + [(False, False)] * (not request.outer_stair)
        if programme.load <= norms.ONE_EXIT_PEOPLE and shape == "straight" and not request.outer_stair:
            ways_out.insert(0, (False, True))
        for section, way_out in product(cross_sections(kit, sides, corridor_mm), ways_out):
            if shape == "straight" or not section.is_inside:
                yield from (Scheme(section, shape, storeys, *way_out, most_rooms) for most_rooms in _ROOMS_A_RUN)


def layouts(programme: Programme, shapes: Sequence[Shape], site: Site | None) -> Iterator[Layout]:
    """What can be built on the plot, the fewest blocks first, whether or not it passes.

    Once a form of building has passed, its larger variants are left out.
    """
    waiting: list[tuple[tuple[float, ...], Frame, Attempt, list[Group], Iterator[Frame], int]] = []
    order, seen, passed = count(), set[tuple[object, ...]](), set[tuple[object, ...]]()

    def offer(attempt: Attempt, groups: list[Group], frames: Iterator[Frame], failures: int) -> None:
        if failures < _MOST_FAILURES and (frame := next(frames, None)):
            scheme = attempt.scheme
            rank = (
                frame.block_count * scheme.storeys,
                scheme.storeys,
                -scheme.section.sides,
                scheme.has_outer_stair,
                next(order),
            )
            heapq.heappush(waiting, (rank, frame, attempt, groups, frames, failures))

    for scheme in _schemes(programme, shapes):
        with suppress(NoFit):
            groups = groups_of(programme, scheme.section, scheme.storeys, scheme.most_rooms)
            groups = [*map(_with_its_crowd_downstairs, groups)] if scheme.has_outer_stair else groups
            if (key := (*scheme[:-1], sum(group.all_bays for group in groups), len(groups))) not in seen:
                seen.add(key)
                attempt = Attempt(programme, scheme, site)
                offer(attempt, groups, attempt.frames(groups), 0)
    while waiting:
        _, frame, attempt, groups, frames, failures = heapq.heappop(waiting)
        if attempt.scheme.form in passed:
            continue
        halls = [group for group in groups if group.place is Place.MAIN]
        tries = (
            attempt.packed(frame, partial(Packing.arrange, groups=groups, thrift=thrift), halls) for thrift in THRIFTS
        )
        packing = next(filter(None, tries), None)
        if packing and attempt.is_crowded_upstairs(packing) and not programme.request.outer_stair:
            packing = None
        if packing:
            yield (layout := attempt.judged(packing))
            if layout.failed <= _SAME_IN_EVERY_SCHEME:
                passed.add(attempt.scheme.form)
        offer(attempt, groups, frames, failures + bool(packing and not halls))


def ranked(programme: Programme, most: int, *, is_on_the_plot: bool = True) -> list[Layout]:
    """The best passing layout of each form of building; if none passes, the one with the fewest faults.

    An L or a U takes more blocks than a straight wing, so unasked it is tried only where that does not fit the plot.
    """
    request, passing, failing = programme.request, list[Layout](), list[Layout]()
    site = Site(request.plot) if request.plot and is_on_the_plot else None
    rounds: list[list[Shape]] = [[request.shape]] if request.shape else [["straight"], ["l", "u"]]
    for shapes in rounds if site else rounds[:1]:
        for layout in layouts(programme, shapes, site):
            (failing if layout.failed else passing).append(layout)
            if layout.failed and layout.failed <= _SAME_IN_EVERY_SCHEME and not request.catalogue:
                return [layout]
            if len(passing) == most:
                break
        if passing:
            return passing
    return sorted(failing, key=lambda layout: len(layout.failed))[:1]
