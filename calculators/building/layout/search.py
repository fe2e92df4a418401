"""Tries the schemes in the order of their block counts, and has the checker judge each."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, product
from math import ceil

from calculators.building.checker import findings_of
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey
from calculators.building.layout.builder import Builder
from calculators.building.layout.programme import Programme
from calculators.building.layout.rows import Scheme, Section, blocks_in, sections
from calculators.building.layout.walls import NoPlace
from specs.building import BuildingRequest, Plot
from specs.checks import within
from specs.plan import AuditRequest

_ROOMS_A_RUN = (4, 2, 1)
_PORCH_STEP_MM = 100
_PORCH_TRIES = 24
_MOST_SPARE = 2
_MENDED_BY_LENGTH = {"exit_spacing"}


@dataclass(frozen=True)
class Candidate:
    scheme: Scheme
    sections: Sequence[Section]
    corridor_blocks: int
    has_extra_corridor: bool
    length_m: float
    width_m: float

    @property
    def blocks(self) -> int:
        rows = sum(blocks_in(row) for section in self.sections for storey in section for row in storey)
        return rows + self.corridor_blocks * self.scheme.storeys

    def on_plot(self, plot: Plot) -> list[Finding]:
        """The building is turned if its long side has to follow the plot's."""
        sides = [plot.length_m, plot.width_m]
        sides.sort(reverse=self.length_m >= self.width_m)
        if within(self.length_m, plot.length_m) and within(self.width_m, plot.width_m):
            sides = [plot.length_m, plot.width_m]
        return [Finding("plot_length", self.length_m, sides[0]), Finding("plot_width", self.width_m, sides[1])]


@dataclass(frozen=True)
class Layout:
    candidate: Candidate
    survey: Survey
    findings: Sequence[Finding]

    @property
    def failed(self) -> set[str]:
        return {finding.rule for finding in self.findings if finding.fails}


def layouts(request: BuildingRequest) -> Iterator[Layout]:
    """Every scheme that can be built on the plot, the fewest blocks first, whether or not it passes.

    Once a form of building (its sides and storeys) has passed, its larger variants are left out.
    """
    programme, order = Programme(request), count()
    waiting: list[tuple[tuple[int, ...], Candidate]] = []
    seen: set[tuple[object, ...]] = set()
    passed: set[tuple[int, int]] = set()

    def offer(scheme: Scheme, *, extra_corridor: bool = False) -> None:
        candidate = _candidate(programme, scheme, extra_corridor)
        if candidate and (key := (*candidate.sections, extra_corridor)) not in seen:
            seen.add(key)
            if not request.plot or not any(finding.fails for finding in candidate.on_plot(request.plot)):
                heapq.heappush(waiting, ((candidate.blocks, scheme.storeys, -scheme.sides, next(order)), candidate))

    all_sides = {None: (2, 1), "both_sides": (2,), "one_side": (1,)}[request.corridor]
    for sides, storeys, most_rooms in product(
        all_sides, [request.storeys] if request.storeys else (1, 2), _ROOMS_A_RUN
    ):
        offer(Scheme(sides, storeys, most_rooms))
    while waiting:
        candidate = heapq.heappop(waiting)[1]
        if (form := (candidate.scheme.sides, candidate.scheme.storeys)) in passed:
            continue
        if plan := _built(programme, candidate):
            survey = Survey(plan)
            layout = Layout(
                candidate, survey, [*findings_of(survey), *(candidate.on_plot(request.plot) if request.plot else ())]
            )
            if layout.failed & _MENDED_BY_LENGTH and candidate.scheme.spare < _MOST_SPARE:
                offer(replace(candidate.scheme, spare=candidate.scheme.spare + 1))
            if not layout.failed:
                passed.add(form)
            yield layout
        elif not candidate.has_extra_corridor:
            offer(candidate.scheme, extra_corridor=True)


def _rows_mm(programme: Programme, packed: Sequence[Section]) -> int:
    return sum(blocks_in(section[0][0]) for section in packed) * programme.request.module.width_mm


def _candidate(programme: Programme, scheme: Scheme, extra_corridor: bool) -> Candidate | None:
    if not (packed := sections(programme, scheme)):
        return None
    module = programme.request.module
    corridor_blocks = ceil(_rows_mm(programme, packed) / module.length_mm) + extra_corridor
    width_mm = scheme.sides * module.length_mm + module.width_mm
    return Candidate(
        scheme, packed, corridor_blocks, extra_corridor, corridor_blocks * module.length_mm / 1000, width_mm / 1000
    )


def _built(programme: Programme, candidate: Candidate) -> AuditRequest | None:
    """The corridor's blocks slide along the rows until no post stands in a doorway. They start out centred."""
    slack = candidate.corridor_blocks * programme.request.module.length_mm - _rows_mm(programme, candidate.sections)
    step = max(_PORCH_STEP_MM, slack // _PORCH_TRIES // 10 * 10)
    for porch_mm in sorted({*range(0, slack, step), slack // 2, slack}, key=lambda porch: abs(porch - slack // 2)):
        with suppress(NoPlace):
            return Builder(programme, candidate.sections, candidate.corridor_blocks, porch_mm).build()
    return None
