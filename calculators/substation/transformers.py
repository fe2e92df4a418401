"""The transformers: their duty, their data, and the network that they feed."""

from collections.abc import Iterator
from dataclasses import dataclass

from calculators.substation import norms
from calculators.substation.loads import Spread, current_a
from calculators.substation.short_circuit import Network, at_bus
from specs.checks import Check, Source, at_least, at_most, undecided, within
from specs.errors import InvalidInput
from specs.faults import FaultsRequest, FaultTransformer, Grid
from specs.substation import Cooling, Nameplate, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words
from specs.wording import figure, say


@dataclass(frozen=True)
class Duty:
    """What transformers of one rating are asked to carry."""

    rated_kva: int
    cooling: Cooling
    spread: Spread

    @property
    def count(self) -> int:
        return len(self.spread.sections_a)

    @property
    def rated_a(self) -> float:
        return current_a(self.rated_kva)

    @property
    def most_allowed_a(self) -> float:
        return self.rated_a * (norms.ONE_OUT_LOAD_PCT[self.cooling] if self.count == 2 else norms.NORMAL_LOAD_PCT) / 100

    @property
    def heaviest_a(self) -> float:
        """What the incomer and all in series with it carry: the rating, or the whole load with one unit out."""
        return max(self.rated_a, self.spread.total_a)

    @property
    def is_carried(self) -> bool:
        return within(max(self.spread.sections_a), self.rated_a) and within(self.spread.total_a, self.most_allowed_a)


def unit_data(request: SubstationRequest, rated_kva: int) -> FaultTransformer:
    """The nameplate's figures, and the catalog's for the rest."""
    plate, catalog = request.nameplate or Nameplate(), norms.CATALOG[rated_kva]
    uk_pct, pk_kw = plate.uk_pct or catalog.uk_pct, plate.pk_kw or catalog.load_kw
    if 100 * pk_kw / rated_kva >= uk_pct:
        raise InvalidInput(
            f"The nameplate does not fit a {rated_kva} kVA unit: load losses of {pk_kw:g} kW are impossible with "
            f"uk {uk_pct:g}%. Check `pk_kw`, and state the `transformer_kva` that it belongs to.",
            "nameplate",
            text=say("substation.nameplate", kva=rated_kva, kw=figure(pk_kw, "g"), uk=figure(uk_pct, "g")),
        )
    zero = norms.YYN_ZERO_SEQUENCE_MOHM.get(rated_kva) if plate.vector_group == "Yyn" else None
    return FaultTransformer(
        rated_kva=rated_kva,
        uk_pct=uk_pct,
        pk_kw=pk_kw,
        r0_mohm=zero.real if zero else None,
        x0_mohm=zero.imag if zero else None,
    )


def knows_zero_sequence(request: SubstationRequest, unit: FaultTransformer) -> bool:
    return not request.nameplate or request.nameplate.vector_group == "Dyn" or unit.r0_mohm is not None


def bus_network(request: SubstationRequest, unit: FaultTransformer) -> Network:
    """An unknown grid is taken as stiff for the greatest current and weak for the least."""
    faults = FaultsRequest(
        method=request.fault_method,
        hv_kv=request.hv_kv,
        grid=Grid(sk_max_mva=request.grid_sk_mva or norms.WEAK_GRID_MVA),
        transformer=unit,
        arc_mohm=norms.ARC_AND_CONTACTS_MOHM,
    )
    return at_bus(faults, stiff_grid=request.grid_sk_mva is None)


def transformer_checks(duty: Duty, category: int | None, words: Words) -> Iterator[Check]:
    def loading(check_id: str, load_a: float, limit_pct: int, rule: Source) -> Check:
        formula = f"100·I / Ir = 100 × {load_a:.1f} / {duty.rated_a:.1f}"
        return at_most(
            check_id,
            100 * load_a / duty.rated_a,
            limit_pct,
            Unit.PERCENT,
            source=words.source(rule),
            formula=formula,
            digits=1,
        )

    yield loading("transformer_load", max(duty.spread.sections_a), norms.NORMAL_LOAD_PCT, norms.NORMAL_LOAD_RULE)
    if duty.count == 2:
        yield loading(
            "transformer_load_one_out", duty.spread.total_a, norms.ONE_OUT_LOAD_PCT[duty.cooling], norms.ONE_OUT_RULE
        )
    if category is None:
        yield undecided("supply_category", words("reason.no_category"), source=words.source(norms.CATEGORIES_RULE))
    else:
        rule = words.source(norms.CATEGORY_RULES[category])
        yield at_least(
            "supply_category", duty.count, norms.SOURCES_NEEDED[category], Unit.COUNT, source=rule, formula="n"
        )
