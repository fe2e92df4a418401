"""What a reply may say about a substation besides the fields of its result."""

from collections import Counter
from collections.abc import Iterator

from calculators.substation import norms
from specs.facts import Figure
from specs.substation import SubstationDetail
from specs.units import Unit


def facts(detail: SubstationDetail) -> Iterator[Figure]:
    design, loads = detail.design, detail.request.loads
    yield Figure(norms.LINE_VOLTAGE_V, Unit.VOLT, ("voltage", "transformer", "busbar"))
    yield Figure(norms.CT_SECONDARY_A, Unit.AMPERE, ("current_transformer",))
    yield Figure(design.transformer.count, Unit.COUNT, ("section", "incomer", "breaker"))
    alike = Counter(feeder.load_a for feeder in design.feeders for _ in feeder.numbers)
    for count in {sum(alike.values()), *alike.values(), *(load.count for load in loads)}:
        yield Figure(count, Unit.COUNT, ("load", "feeder", "breaker"))
