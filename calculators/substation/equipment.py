"""The lists of equipment, feeders and checks."""

from collections import Counter
from collections.abc import Iterator

from calculators.substation import norms
from calculators.substation.narration import cable_name
from calculators.tables.workbook import Cell, Table
from specs import check_words
from specs.substation import Busbar, Feeder, Substation, SubstationDetail
from specs.units import Unit
from specs.vocabulary import Words, capitalized


def numbered_feeders(design: Substation) -> list[tuple[int, Feeder]]:
    return sorted(
        ((number, feeder) for feeder in design.feeders for number in feeder.numbers), key=lambda pair: pair[0]
    )


def busbar_name(words: Words, bar: Busbar) -> str:
    size = f"{bar.width_mm}×{bar.thickness_mm}"
    return f"{words(f'symbol.{bar.material}')} {f'{bar.strips}×({size})' if bar.strips > 1 else size}"


def ct_name(words: Words, design: Substation) -> str:
    secondary, accuracy = words.amount(norms.CT_SECONDARY_A, Unit.AMPERE), words("draw.accuracy", value=norms.CT_CLASS)
    return f"{design.ct_primary_a}/{secondary}, {accuracy}"


def feeder_cells(words: Words, number: int, feeder: Feeder) -> list[str | float | None]:
    """One feeder, in the order of `draw.feeder_rows`."""
    return [
        number,
        feeder.name,
        feeder.phases,
        feeder.connected_a,
        f"{feeder.breaker_a} / {feeder.trip_a}" if feeder.trip_a else feeder.breaker_a,
        f"{cable_name(words, feeder.cable)}, {words(f'symbol.{feeder.cable.laying}')}",
        feeder.cable.ampacity_a,
        feeder.length_m,
        feeder.voltage_drop_pct,
        feeder.ik1_min_ka,
    ]


def equipment(detail: SubstationDetail) -> list[Table]:
    words, design = Words("substation", detail.request.lang), detail.design
    feeders = [
        [*feeder_cells(words, number, feeder), feeder.bus_section] for number, feeder in numbered_feeders(design)
    ]
    checks = [
        [capitalized(check_words.named(words, c)), c.formula or c.reason, c.source, c.status] for c in design.checks
    ]
    return [
        Table(words("list.equipment"), words("list.columns").split("|"), list(_items(detail, words))),
        Table(words("list.feeders"), [*words("draw.feeder_rows").split("|"), words("list.section")], feeders),
        Table(words("sheet.checks"), words("sheet.check_columns").split("|"), checks),
    ]


def _items(detail: SubstationDetail, words: Words) -> Iterator[list[Cell]]:
    design, unit, hv_kv, amount = detail.design, detail.design.transformer, detail.request.hv_kv, words.amount

    def item(mark: str, key: str, rating: str, quantity: float | None, measure: str = "pieces") -> list[Cell]:
        return [mark, words(f"list.{key}"), rating, quantity, words(f"list.{measure}")]

    def each(letters: str) -> str:
        return ", ".join(f"{letters}{n}" for n in range(1, unit.count + 1))

    def breaker(rated_a: int, poles: int = 3) -> str:
        return f"{amount(rated_a, Unit.AMPERE)}, {amount(design.breaking_ka, Unit.KA)}, {poles}P"

    voltage = f"{hv_kv}/{amount(0.4, Unit.KV)}"
    yield item(
        each("T"),
        "transformer",
        f"{amount(unit.rated_kva, Unit.KVA)}, {voltage}, {words(f'symbol.{unit.type}')}, {unit.vector_group}",
        unit.count,
    )
    yield item(each("QW"), "switch", amount(hv_kv, Unit.KV), unit.count)
    if design.hv_fuse_a:
        yield item(
            each("FU"), "fuse", f"{amount(hv_kv, Unit.KV)}, {amount(design.hv_fuse_a, Unit.AMPERE)}", 3 * unit.count
        )
    else:
        yield item(each("Q"), "hv_breaker", amount(hv_kv, Unit.KV), unit.count)
    yield item(each("FV"), "arrester", amount(norms.ARRESTER_KV[hv_kv], Unit.KV), 3 * unit.count)
    yield item(each("QF"), "incomer", breaker(design.incomer.rated_a), unit.count)
    if tie := design.bus_tie:
        yield item("QF3", "bus_tie", breaker(tie.rated_a) + f", {words('draw.automatic')}" * tie.automatic_transfer, 1)
    yield item(each("TA"), "ct", ct_name(words, design), 3 * unit.count)
    yield item("", "busbar", busbar_name(words, design.busbar), unit.count, "sets")
    for feeder in design.feeders:
        marks = ", ".join(f"{number}QF" for number in feeder.numbers)
        yield item(marks, "breaker", breaker(feeder.breaker_a, len(feeder.phases)), feeder.count)
    for feeder in design.feeders:
        cable = feeder.cable
        pulls = feeder.count * cable.runs * (len(feeder.phases) + 1 if cable.cores == 1 else 1)
        size = f"{cable.cores}×{words.number(cable.section_mm2)} {words(f'symbol.{cable.material}')}"
        yield item(
            ", ".join(map(str, feeder.numbers)),
            "cable",
            size,
            feeder.length_m and round(pulls * feeder.length_m, 1),
            "metres",
        )
    for kvar, count in Counter(design.compensation.banks_kvar if design.compensation else ()).items():
        yield item("", "bank", amount(kvar, Unit.KVAR), count)
