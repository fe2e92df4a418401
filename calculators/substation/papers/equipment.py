"""The equipment list in the form of GOST 21.110, and the lists of feeders and checks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.narration import cable_size, cores_of
from calculators.substation.papers import names
from calculators.substation.releases import Release
from calculators.tables.workbook import Cell, Table
from specs import check_words
from specs.substation import Breaker, Cable, Substation, SubstationDetail
from specs.units import Unit
from specs.vocabulary import Words

_LV_ARRESTER_KV = 0.4


class Item(NamedTuple):
    """`marks` are its designations on the diagram, and `quantity` is None for a cable of no known length."""

    marks: Sequence[str]
    what: str
    quantity: float | None
    type: str = ""
    measure: str = "pieces"


def equipment(detail: SubstationDetail) -> list[Table]:
    words, design = Words("substation", detail.request.lang), detail.design
    rows: list[list[Cell]] = []
    whole = Item([], words("list.substation", designation=design.designation), 1, words("list.by_order_sheet"), "sets")
    for at, item in enumerate(_merged([whole, *main_items(detail, words), *_feeder_items(design, words)]), 1):
        note = ", ".join(item.marks) + (f"; {words('list.no_length')}" if item.quantity is None else "")
        rows.append([at, item.what, item.type, None, None, words(f"list.{item.measure}"), item.quantity, None, note])
    feeders = [
        [*names.feeder_cells(words, detail.request, number, feeder), feeder.bus_section]
        for number, feeder in names.numbered_feeders(design)
    ]
    checks = [check_words.row(words, check) for check in design.checks]
    return [
        Table(words("list.equipment"), words("list.columns").split("|"), rows),
        Table(words("list.feeders"), [*words("draw.feeder_rows").split("|"), words("list.section")], feeders),
        Table(words("sheet.checks"), words("sheet.check_columns").split("|"), checks),
    ]


def _merged(items: Sequence[Item]) -> Iterator[Item]:
    alike: dict[tuple[str, str, bool], list[Item]] = {}
    for item in items:
        alike.setdefault((item.what, item.type, item.quantity is None), []).append(item)
    for group in alike.values():
        total = round(sum(item.quantity or 0 for item in group), 1) or None
        yield group[0]._replace(marks=[mark for item in group for mark in item.marks], quantity=total)


def _breaker(words: Words, design: Substation, breaker: Breaker, poles: int = 3, own_ka: float | None = None) -> str:
    rating = words(f"list.poles.{poles}", amperes=breaker.rated_a, breaking=own_ka or design.breaking_ka)
    parts, settings = [rating, names.release_name(words, breaker.rated_a, breaker.settings)], breaker.settings
    if settings and not settings.tr_s and not Release.of(breaker.rated_a, settings).letter:
        parts += names.settings_parts(words, settings)[-1:]  # A magnetic release is ordered by its setting.
    return ", ".join(filter(None, parts))


def main_items(detail: SubstationDetail, words: Words) -> Iterator[Item]:
    """From the grid down to the busbars."""
    design, unit, hv_kv = detail.design, detail.design.transformer, detail.request.hv_kv

    def each(letters: str, key: str, pieces: int = 1, first: int = 1, /, **slots: object) -> Item:
        marks = [f"{letters}{n}" for n in range(first, first + unit.count)]
        return Item(marks, words(f"list.{key}", hv=hv_kv, **slots), pieces * unit.count)

    yield each("FV", "hv_arrester", 3, kv=norms.ARRESTER_KV[hv_kv])
    if is_through(detail):
        lines = [mark for n in range(1, unit.count + 1) for mark in names.line_switches(n)]
        yield Item(lines, words("list.line_switch", hv=hv_kv), len(lines))
    yield each("QW", "switch", amperes=norms.HV_SWITCH_A)
    yield each("FU", "fuse", 3, amperes=design.hv_fuse_a) if design.hv_fuse_a else each("Q", "hv_breaker")
    rating = {"kva": unit.rated_kva, "group": names.windings(words, design), "uk": unit.uk_pct}
    yield each("T", "transformer", cooling=words(f"symbol.{unit.type}"), **rating)
    yield each("FV", "lv_arrester", 3, unit.count + 1, kv=_LV_ARRESTER_KV)
    if design.neutral_relay:
        yield each("KA", "neutral_relay")
    yield each("QS", "isolator", amperes=design.incomer.rated_a)
    yield each("QF", "incomer", rating=_breaker(words, design, design.incomer))
    if tie := design.bus_tie:
        yield Item(["QF3"], words("list.bus_tie", rating=_breaker(words, design, tie)), 1)
        yield Item(["QS3", "QS4"], words("list.isolator", amperes=tie.rated_a), 2)
        if tie.automatic_transfer:
            yield Item(["A1"], words("list.transfer"), 1, measure="sets")
    yield each("TA", "ct", 3, ratio=names.ct_name(words, design))
    yield each("PI", "meter")._replace(type=(detail.request.order and detail.request.order.meter) or "")
    bar = design.busbar
    withstand = f", {words('list.withstand', ka=bar.withstand_ka)}" if bar.withstand_ka else ""
    what = words("list.busbar", size=names.busbar_name(words, bar) + withstand, bars=words.join(return_bars(detail)))
    yield Item([], what, unit.count, measure="sets")
    if bank := design.bank:
        yield each("CB", "bank", kvar=bank.kvar)
        yield each("QFC", "breaker", rating=_breaker(words, design, bank.breaker))


def is_through(detail: SubstationDetail) -> bool:
    """Whether each line goes on to another substation."""
    return bool(detail.request.order and detail.request.order.hv_scheme == "through")


def return_bars(detail: SubstationDetail) -> tuple[str, ...]:
    """Under TN-C-S a feeder takes its PEN, or its N and PE, from the one bar."""
    return ("PEN",) if detail.request.earthing_system in ("TN-C", "TN-C-S") else ("N", "PE")


def _feeder_items(design: Substation, words: Words) -> Iterator[Item]:
    feeders = names.numbered_feeders(design)
    for number, feeder in sorted(feeders, key=lambda pair: -pair[1].breaker_a):
        rating = _breaker(
            words,
            design,
            Breaker(rated_a=feeder.breaker_a, settings=feeder.settings),
            len(feeder.phases),
            feeder.breaking_ka,
        )
        yield Item([f"{number}QF"], words("list.shed_breaker" if feeder.is_shed else "list.breaker", rating=rating), 1)
    for number, feeder in feeders:
        if cable := feeder.cable:
            kind = names.cable_type(words, cable, is_fire=bool(feeder.is_fire))
            for what, pieces in _pulls(words, cable).items():
                metres = feeder.length_m and pieces * feeder.length_m
                yield Item([words("feeder", n=number)], what, metres, kind, "metres")
    if bank := design.bank:
        kind = names.cable_type(words, bank.cable)
        yield from (Item([words("device.bank")], what, None, kind, "metres") for what in _pulls(words, bank.cable))


def _pulls(words: Words, cable: Cable) -> dict[str, int]:
    """How many cables of each size a feeder takes."""
    sizes = {cable_size(words, cable.model_copy(update={"runs": 1})): 1}
    if cable.cores == 1:
        sizes = {f"1×{words.number(section)}": count for section, count in cores_of(cable).items()}
    key, unit = f"list.cable.{cable.material}", words.symbol(Unit.MM2)
    return {words(key, size=f"{size} {unit}"): count * cable.runs for size, count in sizes.items()}
