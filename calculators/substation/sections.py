"""The low-voltage board: its bus sections, and the load on them in each mode of service."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calculators.substation.demand import Demand, demand_of
from calculators.substation.loads import Line, is_shed
from calculators.substation.placement import placed
from specs.substation import SubstationRequest


@dataclass(frozen=True)
class Section:
    number: int
    lines: tuple[Line, ...]
    bank_kvar: float

    @cached_property
    def demand(self) -> Demand:
        return demand_of([line for line in self.lines if not line.is_fire], self.bank_kvar)

    @cached_property
    def with_standby(self) -> Demand:
        """Its standby units run in place of duty units on the other section."""
        return demand_of(_all_running([line for line in self.lines if not line.is_fire]), self.bank_kvar)

    @cached_property
    def all_running(self) -> Demand:
        """With its standby units and its fire loads."""
        return demand_of(_all_running(self.lines), self.bank_kvar)

    @property
    def ways(self) -> int:
        """Those that carry something."""
        return sum(line.load.role != "spare" for line in self.lines) + bool(self.bank_kvar)


@dataclass(frozen=True)
class Board:
    """`apart` has the feeders that belong on opposite sections, and `kept` those that no shedding drops."""

    sections: tuple[Section, ...]
    lines: tuple[Line, ...]
    apart: tuple[tuple[Line, Line], ...]
    kept: tuple[Line, ...]

    @property
    def bank_kvar(self) -> float:
        return sum(section.bank_kvar for section in self.sections)

    @property
    def sections_a(self) -> tuple[float, ...]:
        return tuple(section.demand.amperes for section in self.sections)

    @cached_property
    def total(self) -> Demand:
        return demand_of([line for line in self.lines if not line.is_fire], self.bank_kvar)

    @cached_property
    def one_out(self) -> Demand:
        """On one transformer, with the tie closed."""
        return demand_of([line for line in self.kept if not line.is_fire], self.bank_kvar)

    @cached_property
    def in_fire(self) -> Demand | None:
        """The fire loads on top of all else that one transformer may be carrying."""
        if not any(line.is_fire for line in self.lines):
            return None
        modes = [demand_of(self.kept, self.bank_kvar), *(demand_of(own.lines, own.bank_kvar) for own in self.sections)]
        return max(modes, key=_amperes)

    @cached_property
    def on_standby(self) -> Demand | None:
        """The heavier section with its standby units running, for days on end, but never more than the whole load."""
        if len(self.sections) == 1 or not any(line.load.role == "standby" and not line.is_fire for line in self.lines):
            return None
        return min(max((own.with_standby for own in self.sections), key=_amperes), self.total, key=_amperes)

    def while_running(self, line: Line) -> Demand:
        """What the line's transformer carries while that line is in use."""
        section = self.sections[line.section - 1]
        if line.is_fire:
            return min(section.all_running, self.heaviest, key=_amperes)
        return min(section.with_standby, self.total, key=_amperes) if line.load.role == "standby" else section.demand

    @cached_property
    def heaviest(self) -> Demand:
        """The most that one transformer ever carries."""
        modes = [*(section.demand for section in self.sections), self.one_out, self.in_fire, self.on_standby]
        return max(filter(None, modes), key=_amperes)

    @cached_property
    def tie_a(self) -> float:
        """A whole section with its standby units and fire loads running, but never more than the whole load."""
        return min(max(section.all_running.amperes for section in self.sections), self.heaviest.amperes)


def _amperes(demand: Demand) -> float:
    return demand.amperes


def _all_running(lines: Sequence[Line]) -> list[Line]:
    return [replace(line, partner=None) for line in lines]


def board_of(request: SubstationRequest, count: int) -> Board:
    """Stated compensation is shared equally between the sections."""
    lines, apart = placed(request.loads, count)
    bank_kvar = (request.compensation_kvar or 0) / count
    return Board(
        sections=tuple(
            Section(number, tuple(line for line in lines if line.section == number), bank_kvar)
            for number in range(1, count + 1)
        ),
        lines=lines,
        apart=tuple((lines[one], lines[other]) for one, other in apart),
        kept=tuple(line for line in lines if not (is_shed(line.load, request) and not line.is_fire)),
    )
