"""Chooses whatever a request leaves open, and verifies whatever it states."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from calculators.substation import norms
from calculators.substation.admission import needs_two_sections
from calculators.substation.feeders import Sizing, feeder_checks, size_feeder
from calculators.substation.loads import Spread, spread
from calculators.substation.short_circuit import Network
from calculators.substation.switchgear import Switchgear, choose_switchgear, switchgear_checks
from calculators.substation.transformers import Duty, bus_network, knows_zero_sequence, transformer_checks, unit_data
from specs.checks import Check, Status, undecided
from specs.faults import FaultTransformer
from specs.substation import SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words

_MENDED_BY_A_LARGER_UNIT = {"fault_tripping", "hv_fuse_protects"}


@dataclass(frozen=True)
class Design:
    """`sizings` and `row_checks` have an entry for each load of the request."""

    request: SubstationRequest
    duty: Duty
    unit: FaultTransformer
    bus: Network
    gear: Switchgear
    sizings: tuple[Sizing, ...]
    main_checks: tuple[Check, ...]
    row_checks: tuple[tuple[Check, ...], ...]

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        return (*self.main_checks, *(check for row in self.row_checks for check in row), *_open_checks(self.request))

    @cached_property
    def failed(self) -> set[str]:
        return {check.id for check in self.checks if check.status is Status.FAIL}

    def row_fails(self, row: int) -> bool:
        return any(check.status is Status.FAIL for check in self.row_checks[row])


def design(request: SubstationRequest) -> Design:
    """The smallest transformers that pass; if none do, the smallest that carry the load."""
    loads = _spread(request)
    ratings = [request.transformer_kva] if request.transformer_kva else norms.TRANSFORMERS_KVA
    duties = [Duty(rated_kva, request.transformer_type, loads) for rated_kva in ratings]
    smallest, *larger = [duty for duty in duties if duty.is_carried] or duties[-1:]
    first = _with(request, smallest)
    if first.failed and first.failed <= _MENDED_BY_A_LARGER_UNIT:
        others = (_with(request, duty) for duty in larger)
        return next(
            (other for other in others if not other.failed and not any(c.essential for c in other.checks)), first
        )
    return first


def _spread(request: SubstationRequest) -> Spread:
    """Two transformers, but one for category III: unless a rating is stated, only if one can be enough."""
    if request.transformers:
        return spread(request.loads, request.transformers)
    if request.category == 3 and not needs_two_sections(request):
        single = spread(request.loads, 1)
        if (
            request.transformer_kva
            or request.hv_fuse_a
            or Duty(norms.TRANSFORMERS_KVA[-1], request.transformer_type, single).is_carried
        ):
            return single
    return spread(request.loads, 2)


def _with(request: SubstationRequest, duty: Duty) -> Design:
    words = Words("substation", request.lang)
    unit = unit_data(request, duty.rated_kva)
    bus = bus_network(request, unit)
    gear = choose_switchgear(request, duty, bus)
    sizings = tuple(
        size_feeder(load, request, bus if knows_zero_sequence(request, unit) else None) for load in request.loads
    )
    main_checks = (
        *transformer_checks(duty, request.category, words),
        *switchgear_checks(request, duty, gear, bus, words),
    )
    row_checks = tuple(
        tuple(feeder_checks(sizing, subject, words))
        for sizing, subject in zip(sizings, feeder_names(request), strict=True)
    )
    return Design(request, duty, unit, bus, gear, sizings, main_checks, row_checks)


def feeder_names(request: SubstationRequest) -> Iterator[str]:
    """What each load's feeders are called: "feeder 1", "feeders 2–4, pumps"."""
    words, first = Words("substation", request.lang), 1
    for load in request.loads:
        last = first + load.count - 1
        numbers = words("feeder", n=first) if load.count == 1 else words("feeders", first=first, last=last)
        yield f"{numbers}, {load.name}" if load.name else numbers
        first = last + 1


def _open_checks(request: SubstationRequest) -> Iterator[Check]:
    """What lacks data, and what only a measurement on site can show. No argument makes the latter PASS."""
    words = Words("substation", request.lang)
    if unmeasured := sum(load.count for load in request.loads if load.length_m is None):
        subject, reason = words.count("without_length", unmeasured), words("reason.no_length")
        rule = words.source(norms.VOLTAGE_DROP_RULE)
        yield undecided(
            "voltage_drop", reason, source=rule, subject=subject, limit=norms.VOLTAGE_DROP_PCT, unit=Unit.PERCENT
        )
        yield undecided("fault_tripping", reason, source=words.source(norms.TRIP_RULE), subject=subject)
    rule = words.source(norms.EARTHING_RULE)
    yield undecided(
        "earthing_resistance", words("reason.measure"), source=rule, limit=norms.EARTHING_OHM, unit=Unit.OHM
    )
    yield undecided("surge_arresters", words("reason.test"), source=words.source(norms.ARRESTER_RULE))
