"""What can be said of a substation, or of its fault currents, in answer to a follow-up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from calculators.statement_parts import CheckStatements, of_assumptions, quoted
from calculators.substation import norms
from calculators.substation.loads import spans, strictest_category
from calculators.substation.narration import cable_name
from specs.faults import Faults, FaultsRequest
from specs.substation import Compensation, Feeder, Substation, SubstationRequest
from specs.vocabulary import Words

_BOOK = "substation_statements"
_LEADING_FEEDER_STATEMENTS = 9


def of_substation(request: SubstationRequest, result: Substation) -> Iterator[str]:
    words, names = Words(_BOOK, request.lang), Words("substation", request.lang)
    checks, feeders = CheckStatements(names, words, result.checks), list(_feeders(words, names, result.feeders))
    yield from checks.leading()
    yield from _inputs(words, request, result)
    yield from _equipment(words, names, request, result)
    yield from map(words, ("preliminary", "no_price"))
    yield from feeders[:_LEADING_FEEDER_STATEMENTS]
    yield from _categories(words, strictest_category(request))
    yield _compensation(words, result.compensation)
    yield from checks.in_full()
    yield from of_assumptions(words, result.assumptions)
    yield from _sections(words, result)
    yield from _protection(words, request, result)
    if result.losses:
        yield words("losses.load", kw=result.losses.load_kw)
        if result.losses.no_load_kw:
            yield words("losses.idle", kw=result.losses.no_load_kw)
    yield from map(words, ("term.three_phase", "term.peak"))
    yield from feeders[_LEADING_FEEDER_STATEMENTS:]


def _inputs(words: Words, request: SubstationRequest, result: Substation) -> Iterator[str]:
    feeders = words.count("given.feeders", sum(load.count for load in request.loads))
    yield words(
        "given.loads", hv=request.hv_kv, feeders=feeders, kva=result.load.total_kva, amperes=result.load.total_a
    )
    category = strictest_category(request)
    key = (
        "given.category"
        if not any(load.category or load.role == "fire" for load in request.loads)
        else "given.strictest"
    )
    yield words(key, category=category) if category else words("given.no_category")
    if request.grid_sk_mva:
        yield words("given.grid", mva=request.grid_sk_mva)
    if request.grid_ik_ka:
        yield words("given.grid_current", ka=request.grid_ik_ka)


def _equipment(words: Words, names: Words, request: SubstationRequest, result: Substation) -> Iterator[str]:
    unit, tie, bar, faults = result.transformer, result.bus_tie, result.busbar, result.faults
    units = names.count(f"say.{unit.type}", unit.count)
    yield words("transformer", units=units, kva=unit.rated_kva, group=unit.vector_group, uk=unit.uk_pct)
    yield words("incomer", amperes=result.incomer.rated_a, primary=result.ct_primary_a, secondary=norms.CT_SECONDARY_A)
    if tie:
        yield words("tie.automatic" if tie.automatic_transfer else "tie.manual", amperes=tie.rated_a)
    else:
        yield words("tie.none")
    yield words(
        f"busbar.{bar.material}",
        strips=words.count("busbar.strips", bar.strips),
        width=bar.width_mm,
        thickness=bar.thickness_mm,
        amperes=bar.ampacity_a,
    )
    yield words("fuse" if result.hv_fuse_a else "relay", hv=request.hv_kv, amperes=result.hv_fuse_a)
    method = names(f"method.{faults.method}")
    yield words("bus_fault", method=method, steady=faults.ik3_max_ka, peak=faults.ip_ka, breaking=result.breaking_ka)


def _protection(words: Words, request: SubstationRequest, result: Substation) -> Iterator[str]:
    for name, breaker in (("incomer", result.incomer), ("tie", result.bus_tie)):
        if breaker and (own := breaker.settings):
            key = "delayed" if own.isd_a else "instant"
            yield words(f"settings.{key}", which=words(f"settings.{name}"), **dict(own))
    yield words("earthing", system=request.earthing_system)
    if result.busbar.withstand_ka:
        yield words("busbar.withstand", ka=result.busbar.withstand_ka)
    if result.faults.motors_ka:
        yield words("motors_fault", ka=result.faults.motors_ka)
    if result.load.one_out_a is not None:
        yield words("after_shedding", amperes=result.load.one_out_a)
    if result.load.fire_a:
        yield words("in_fire", amperes=result.load.fire_a)
    if result.bank:
        yield words("bank", kvar=result.bank.kvar, breaker=result.bank.breaker.rated_a)
    yield from map(words, ("arresters", "order_sheet"))


def _categories(words: Words, asked: int | None) -> Iterator[str]:
    yield words("category.any")
    for category, rule in norms.CATEGORY_RULES.items():
        if asked in (None, category):
            yield words(f"category.{category}", source=words.source(rule).name)


def _compensation(words: Words, advice: Compensation | None) -> str:
    if advice is None:
        return words("compensation.unknown")
    if not advice.banks_kvar:
        return words("compensation.needless", kw=advice.active_kw, cos=advice.cos_phi)
    banks = " + ".join(map(words.number, advice.banks_kvar))
    return words("compensation.advised", kw=advice.active_kw, cos=advice.cos_phi, banks=banks)


def _sections(words: Words, result: Substation) -> Iterator[str]:
    for section, load_a in enumerate(result.load.sections_a, 1):
        numbers = [number for feeder in result.feeders if feeder.bus_section == section for number in feeder.numbers]
        if result.bus_tie and numbers:
            yield words("section", n=section, amperes=load_a, numbers=spans(numbers))


def _feeders(words: Words, names: Words, feeders: Sequence[Feeder]) -> Iterator[str]:
    """Feeders that differ only in their section or phase are told together."""
    alike: dict[Feeder, list[int]] = defaultdict(list)
    for feeder in feeders:
        alike[feeder.model_copy(update={"numbers": (), "count": 0, "bus_section": 0, "phases": ""})] += feeder.numbers
    for feeder, numbers in alike.items():
        which = words("feeder.one" if len(numbers) == 1 else "feeder.many", numbers=spans(numbers))
        if feeder.name:
            which += f" ({quoted(words, feeder.name)})"
        yield from _feeder(words, names, which, feeder)


def _feeder(words: Words, names: Words, which: str, feeder: Feeder) -> Iterator[str]:
    if not (cable := feeder.cable):
        yield words("feeder.spare", which=which, breaker=feeder.breaker_a)
        return
    yield words(
        "feeder.sized",
        which=which,
        load=feeder.connected_a,
        breaker=feeder.breaker_a,
        cable=cable_name(names, cable),
        ampacity=cable.ampacity_a,
        laying=names(f"symbol.{cable.laying}"),
    )
    if feeder.voltage_drop_pct is not None:
        yield words("feeder.drop", which=which, length=feeder.length_m, drop=feeder.voltage_drop_pct)
    if feeder.ik1_min_ka is not None:
        yield words("feeder.trip", which=which, fault=feeder.ik1_min_ka, trip=feeder.trip_a)
    if feeder.settings and feeder.settings.release == "electronic":
        yield words("feeder.electronic", which=which, **dict(feeder.settings))
    if feeder.start_voltage_pct is not None:
        yield words("feeder.start", which=which, amperes=feeder.start_a, voltage=feeder.start_voltage_pct)
    if feeder.role:
        yield words(f"feeder.{feeder.role}", which=which)
    if feeder.paired_a:
        yield words("feeder.paired", which=which, amperes=feeder.paired_a)
    if feeder.is_shed:
        yield words("feeder.shed", which=which)


def of_faults(request: FaultsRequest, faults: Faults) -> Iterator[str]:
    words, unit, cable = Words(_BOOK, request.lang), request.transformer, request.cable
    yield from map(words, ("term.three_phase", "term.peak", "term.single_phase"))
    yield words("faults.source", hv=request.hv_kv, mva=request.grid.sk_max_mva)
    yield words("faults.transformer", kva=unit.rated_kva, lv=unit.lv_kv, uk=unit.uk_pct, pk=unit.pk_kw)
    if unit.parallel > 1:
        yield words("faults.transformers", n=unit.parallel)
    if cable:
        yield words("faults.cable", length=cable.length_m, hot=cable.end_temp_c)
        if cable.parallel > 1:
            yield words("faults.cables", n=cable.parallel)
    if request.arc_mohm:
        yield words("faults.arc", mohm=request.arc_mohm)
    yield from map(words, ("faults.no_verdict", "preliminary"))
    yield from of_assumptions(words, faults.assumptions)
