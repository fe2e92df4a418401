"""Chooses whatever a request leaves open, and verifies whatever it states.

The network is a radial tree: grid, transformer, bus section, feeder, load. Demand sums upward (`sections.py`),
faults and voltage drop pass downward (`supply.py`), and each breaker is graded with its parent (`grading.py`).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calculators.substation import norms
from calculators.substation.admission import needs_two_sections
from calculators.substation.breakers import Need
from calculators.substation.cables import Site
from calculators.substation.feeder_checks import Checker, feeder_checks
from calculators.substation.feeders import Circuit, Feed, size_feeder
from calculators.substation.grading import Grading, Mains, Way
from calculators.substation.loads import Line, category_of, current_a, demand_a, lagging, spans, strictest_category
from calculators.substation.marks import as_marked, is_understood, outlasts_a_fire
from calculators.substation.motors import fault_mohm, in_parallel
from calculators.substation.sections import Board, board_of
from calculators.substation.supply import Supply, supply_of
from calculators.substation.switchgear import Switchgear, choose_switchgear, fuse_curve, hv_fuse_a, switchgear_checks
from calculators.substation.transformers import Duty, transformer_checks
from calculators.tables.terms import term_in
from specs.checks import Check, Status, undecided, within
from specs.substation import Load, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words

RATINGS = (
    "incomer_a", "incomer_settings", "bus_tie_a", "bus_tie_settings", "ct_primary_a", "breaking_ka",
    "busbar_withstand_ka",
)  # fmt: skip
BREAKER_CHOICES = ("breaker_a", "trip_multiple", "settings")
CABLE_CHOICES = ("cable_mm2", "cable_runs", "single_core", "cable_cores", "neutral_mm2", "pe_mm2")
_MENDED_BY_A_LARGER_UNIT = {
    "bus_start_voltage", "motor_start_voltage", "motor_start_release", "selectivity", "largest_feeder",
}  # fmt: skip


@dataclass(frozen=True)
class Design:
    """`circuits` and `row_checks` have an entry for each load of the request, and then one for a capacitor bank."""

    duty: Duty
    supply: Supply
    gear: Switchgear
    circuits: tuple[Circuit, ...]
    main_checks: tuple[Check, ...]
    row_checks: tuple[tuple[Check, ...], ...]
    larger_for: tuple[str, ...] = ()

    @property
    def request(self) -> SubstationRequest:
        return self.duty.request

    @property
    def bank(self) -> Circuit | None:
        return self.circuits[-1] if self.request.compensation_kvar else None

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        checks = [*self.main_checks, *(check for row in self.row_checks for check in row)]
        if self.fuse_energies_a2s and not within(*self.fuse_energies_a2s):
            checks.append(
                Checker(Words("substation", self.request.lang)).open(
                    "fuse_selectivity", "partial", norms.SELECTIVITY_RULE
                )
            )
        return (*checks, *_open_checks(self.request, self.duty.board))

    @cached_property
    def fuse_energies_a2s(self) -> tuple[float, float] | None:
        """In the greatest fault through the transformer: the most that a feeder lets pass, and what melts the fuse."""
        if not (fuse := fuse_curve(self.gear.hv_fuse_a, self.request.hv_kv)):
            return None
        fault_a = 1000 * self.supply.network.ik3_max_ka
        return max(own.release.let_through_a2s(fault_a) for own in self.circuits), fault_a**2 * fuse.seconds(fault_a)

    @cached_property
    def failed(self) -> set[str]:
        return {check.id for check in self.checks if check.status is Status.FAIL}

    def row_fails(self, row: int) -> bool:
        return any(check.status is Status.FAIL for check in self.row_checks[row])


def design(request: SubstationRequest) -> Design:
    """The smallest transformers that carry the load, start its motors and outrank its feeders.

    A breaker or a cable that is stated too large or too small fails by itself, and enlarges no transformer.
    """
    board = _board(request)
    ratings = [request.transformer_kva] if request.transformer_kva else norms.CHOSEN_TRANSFORMERS_KVA
    carrying = [kva for kva in ratings if Duty(kva, request, board).is_carried] or list(ratings[-1:])
    fused = [kva for kva in carrying if (request.hv_fuse_a or 0) <= norms.FUSES_A[request.hv_kv][kva][-1]] or carrying
    first = _with(Duty(fused[0], request, board))
    if len(fused) == 1 or not first.failed & _MENDED_BY_A_LARGER_UNIT:
        return first
    unstated = _unstated(request)
    bare = board_of(unstated, len(board.sections))
    larger_for: set[str] = set()
    for kva in fused:
        if not (failed := _with(Duty(kva, unstated, bare)).failed & _MENDED_BY_A_LARGER_UNIT):
            return replace(_with(Duty(kva, request, board)), larger_for=tuple(sorted(larger_for)))
        larger_for = failed
    return first


def _unstated(request: SubstationRequest) -> SubstationRequest:
    choices = dict.fromkeys(BREAKER_CHOICES + CABLE_CHOICES)
    loads = tuple(load.model_copy(update=choices) for load in request.loads if load.role != "spare")
    return request.model_copy(update=dict.fromkeys(RATINGS) | {"loads": loads})


def _board(request: SubstationRequest) -> Board:
    """Two transformers, but one for category III: unless a rating is stated, only if one can be enough."""
    if request.transformers:
        return board_of(request, request.transformers)
    if strictest_category(request) == 3 and not needs_two_sections(request):
        single = board_of(request, 1)
        is_stated = request.transformer_kva or request.hv_fuse_a
        has_pairs = any(one.load.role != "standby" for one, _ in single.apart)
        if not has_pairs and (is_stated or Duty(norms.TRANSFORMERS_KVA[-1], request, single).is_carried):
            return single
    return board_of(request, 2)


def _rows(duty: Duty) -> list[list[Line]]:
    """The feeders of each load, and then the capacitor bank of each section as one more."""
    board, rows = duty.board, [list[Line]() for _ in duty.request.loads]
    for line in board.lines:
        rows[line.row].append(line)
    if kvar := board.sections[0].bank_kvar:
        bank = Load(current_a=norms.BANK_CURRENT_FACTOR * current_a(kvar))
        rows.append([Line(0, len(rows), bank, section=section.number) for section in board.sections])
    return rows


def _way(lines: Sequence[Line], board: Board, air_c: float) -> Way:
    load = lines[0].load
    own = 0 if load.role == "spare" else 1
    return Way(
        Need.of(load, max(line.carried_a for line in lines), air_c),
        shares_section=any(board.sections[line.section - 1].ways > own for line in lines),
        shares_board=sum(section.ways for section in board.sections) > own,
        running_a=demand_a(load) * (load.utilisation or 1),
    )


def _motors_mohm(lines: Sequence[Line], circuits: Sequence[Circuit] = ()) -> complex | None:
    """All that run, as with the tie closed. Until their cables are chosen, they are taken to stand at the bus."""
    branches = []
    for line in lines:
        if line.running_a and (mohm := fault_mohm(line.load)):
            run = circuits[line.row].run if circuits else None
            branches.append(mohm + (run.cabling.cold_mohm(line.load.length_m or 0) if run else 0))
    return in_parallel(branches)


def _feed(lines: Sequence[Line], way: Way, board: Board, supply: Supply, mains: Mains) -> Feed:
    """A motor starts in the heaviest mode, with everything else running."""
    worst_a = max((phase.phasor_a for phase in board.heaviest.phases), key=abs)
    rest_a = worst_a - way.running_a * lagging(lines[0].load.cos_phi or norms.UNKNOWN_COS_PHI)
    return Feed(
        supply,
        way.parent(mains),
        drop_pct=max(map(supply.drop_pct, {board.while_running(line) for line in lines})),
        worst_drop_pct=supply.drop_pct(board.heaviest),
        before_start_pct=100 - supply.drop_at_pct(complex(max(0, rest_a.real), max(0, rest_a.imag))),
    )


def _with(duty: Duty) -> Design:
    request, board, words = duty.request, duty.board, Words("substation", duty.request.lang)
    rows, site = _rows(duty), Site(request.air_temp_c, request.soil_temp_c, request.earthing_system)
    ways = [_way(lines, board, request.air_temp_c) for lines in rows]
    bound = supply_of(request, duty.rated_kva).with_motors(_motors_mohm(board.lines))
    grading = Grading(duty, bound, fuse_curve(hv_fuse_a(duty), request.hv_kv), ways)
    mains = grading.mains()
    circuits = tuple(
        size_feeder(as_marked(lines[0].load), way.need, _feed(lines, way, board, bound, mains), site)
        for lines, way in zip(rows, ways, strict=True)
    )
    supply = bound.with_motors(_motors_mohm(board.lines, circuits))
    gear = choose_switchgear(grading, mains, supply)
    names = [*feeder_names(request), words("device.bank")]
    return Design(
        duty,
        supply,
        gear,
        circuits,
        main_checks=(*transformer_checks(duty, words), *switchgear_checks(grading, gear, supply, words)),
        row_checks=tuple(
            tuple(_row_checks(lines[0], circuit, way, mains, Checker(words, name), supply.ik3_ka))
            for lines, circuit, way, name in zip(rows, circuits, ways, names, strict=False)
        ),
    )


def _row_checks(
    line: Line, circuit: Circuit, way: Way, mains: Mains, check: Checker, fault_ka: float
) -> Iterator[Check]:
    yield from feeder_checks(circuit, check, fault_ka)
    if line.is_fire and circuit.run and not outlasts_a_fire(circuit.load):
        yield check.open("fire_cable", "not_fire_resistant", norms.PRACTICE, essential=True)
    incomer, release, words = mains.incomer, circuit.release, check.words
    if way.shares_board:
        parent = way.parent(mains)
        subject = words("under.incomer" if parent is incomer else "under.tie", what=check.subject)
        yield Checker(words, subject).selectivity(release, parent, fault_ka)
    if release.rated_a > incomer.rated_a:
        yield check.most("largest_feeder", release.rated_a, incomer.rated_a, Unit.AMPERE, norms.PRACTICE, "In")
    elif not way.shares_board:
        yield check.most("largest_feeder", way.need.carried_a, incomer.ir_a, Unit.AMPERE, norms.PRACTICE, "Ib ≤ Ir: Ib")


def feeder_names(request: SubstationRequest) -> Iterator[str]:
    """What each load's feeders are called: "feeder 1", "feeders 2–4, pumps"."""
    words, first = Words("substation", request.lang), 1
    for load in request.loads:
        last = first + load.count - 1
        numbers = words("feeder", n=first) if load.count == 1 else words("feeders", first=first, last=last)
        yield f"{numbers}, {load.name}" if load.name else numbers
        first = last + 1


def _open_checks(request: SubstationRequest, board: Board) -> Iterator[Check]:
    """What is stated but beyond this calculation, what lacks data, and what only a measurement on site can show."""
    words = Words("substation", request.lang)
    marks = [load.cable_mark or "" for load in request.loads if not is_understood(load)]
    earthing = [] if request.earthing_system.startswith("TN") else [request.earthing_system]
    for stated in dict.fromkeys([*(request.unchecked or ()), *marks, *earthing]):
        yield Checker(words, stated).open("stated_value", "unchecked", norms.CUSTOMERS_RULE, essential=True)
    if unmeasured := sum(load.count for load in request.loads if load.length_m is None and load.role != "spare"):
        check = Checker(words, words.count("without_length", unmeasured))
        yield check.open("voltage_drop", "no_length", norms.CABLE_DROP_RULE)
        yield check.open("fault_tripping", "no_length", norms.TRIP_RULE)
    unstarted = [load for load in request.loads if not (load.motor or load.feeds) and load.role != "spare"]
    if named := sum(load.count for load in unstarted if term_in("motor", load.name or "")):
        yield Checker(words, words.count("without_length", named)).open("motor_start", "no_motor", norms.START_RULE)
    backed = {line.row for line in board.lines if line.partner or line.load.pair or line.load.role == "spare"}
    if lone := [line.number for line in board.lines if line.row not in backed and category_of(line.load, request) == 1]:
        check = Checker(words, words("feeder" if len(lone) == 1 else "listed_feeders", n=spans(lone)))
        yield check.open("second_feeder", "one_feeder", norms.CATEGORY_RULES[1])
    rule = words.source(norms.EARTHING_RULE)
    yield undecided(
        "earthing_resistance", words("reason.measure"), source=rule, limit=norms.EARTHING_OHM, unit=Unit.OHM
    )
    yield Checker(words).open("surge_arresters", "test", norms.ARRESTER_RULE)
