"""The workbooks: schedules of rooms, blocks, doors and windows, and the quantities."""

from collections.abc import Sequence

from calculators.building.pricing import Costing, PricedLine
from calculators.building.quantities import haul_of, quantities_of, size_of
from calculators.building.structure import Structure
from calculators.drafting.model import bounds
from calculators.tables.workbook import Cell, Formula, Table
from specs.plan import AuditRequest, RoomKind
from specs.vocabulary import Words, entries

_NAMES = {RoomKind.SANITARY: "bathroom"}


def schedules(plan: AuditRequest) -> list[Table]:
    structure = Structure(plan)
    words, spaces, table_words = structure.words, structure.survey.spaces, Words("tables", plan.lang)
    # A free name such as "Games room" would read back as a bedroom.
    kinds = {
        kind: words(f"name.{key}")
        for kind in RoomKind
        if f"name.{(key := _NAMES.get(kind, kind))}" in entries("building")
    }
    kinds = dict.fromkeys(RoomKind, table_words("schedule.other")) | kinds
    rooms: list[list[Cell]] = [
        [
            each.room.key,
            each.room.name,
            each.room.storey,
            round(each.area_m2, 2),
            each.residents or None,
            kinds[each.kind],
        ]
        for each in spaces
    ]
    rooms.append(
        [None, words("draw.total"), None, round(sum(each.area_m2 for each in spaces), 2), structure.survey.people, None]
    )
    outlines = [(each.room, bounds(each.room.polygon_mm or ())) for each in spaces]
    blocks: list[list[Cell]] = []
    for number, block in enumerate(structure.blocks, 1):
        inside = ", ".join(
            room.key for room, own in outlines if room.storey == block.storey and own.overlaps(block.box)
        )
        blocks.append([number, block.storey, *size_of(block.box, structure), inside, block.mark])
    counts = structure.opening_counts
    marks = structure.opening_marks.items()
    rows: dict[str, list[list[Cell]]] = {
        "rooms": rooms,
        "blocks": blocks,
        "doors": [
            [words(f"list.{own.kind}"), own.clear_mm, counts[own], mark, own.width_mm]
            for own, mark in marks
            if own.clear_mm
        ],
        "windows": [[own.width_mm, own.height_mm, counts[own], mark] for own, mark in marks if not own.clear_mm],
    }
    headers = {name: words(f"list.{name}_columns").split("|") for name in rows}
    headers["rooms"].append(table_words("schedule.kind"))
    return [Table(words(f"list.{name}"), headers[name], own) for name, own in rows.items()]


def quantities(structure: Structure, costing: Costing | None) -> list[Table]:
    """Totals are formulas, so that a changed amount or price carries through."""
    words, haul = Words("album", structure.words.lang), haul_of(structure)
    rows: list[list[Cell]] = []
    for row, each in enumerate(quantities_of(structure), 2):
        mass = Formula(f"C{row}*D{row}", float(each.amount) * each.each_kg) if each.each_kg else None
        rows.append([each.name, words(f"measure.{each.unit}"), float(each.amount), each.each_kg, mass])
    rows.append([words("book.mass"), None, None, None, Formula(f"SUM(E2:E{len(rows) + 1})", haul.mass_kg)])
    notes: list[list[Cell]] = [
        [words("book.trucks"), haul.trucks],
        [words("book.oversize"), words("yes" if haul.is_oversize else "no")],
        [words("book.masses"), words("book.assumed" if haul.is_mass_assumed else "book.makers")],
        [words("book.rule"), words("book.trailer")],
    ]
    tables = [
        Table(words("book.quantities"), words("book.columns").split("|"), rows),
        Table(words("book.haul"), words("data_columns").split("|"), notes),
    ]
    return tables + ([_priced(costing, words)] if costing else [])


def _priced(costing: Costing, words: Words) -> Table:
    rows = [_line(row, line, words) for row, line in enumerate(costing.lines, 2)]
    net, vat, total = len(rows) + 2, len(rows) + 3, len(rows) + 4
    partly = "_priced" if costing.price.unpriced else ""
    sums: Sequence[tuple[str, Cell, Formula]] = [
        (words(f"offer.net{partly}"), None, Formula(f"SUM(E2:E{net - 1})", float(costing.net))),
        (words("book.vat"), costing.catalogue.vat_pct, Formula(f"ROUND(E{net}*C{vat}/100,2)", float(costing.vat))),
        (words(f"offer.total{partly}"), None, Formula(f"E{net}+E{vat}", float(costing.total))),
        (
            words("offer.per_m2"),
            float(costing.area_m2),
            Formula(f"ROUND(E{total}/C{total + 1},2)", costing.price.per_m2),
        ),
        *(
            [
                (
                    words("offer.per_bed"),
                    costing.beds,
                    Formula(f"ROUND(E{total}/C{total + 2},2)", costing.price.per_bed or 0),
                )
            ]
            if costing.beds
            else []
        ),
    ]
    rows += [[name, None, amount, None, formula] for name, amount, formula in sums]
    return Table(words("book.price"), words("offer.columns", currency=costing.catalogue.currency).split("|"), rows)


def _line(row: int, line: PricedLine, words: Words) -> list[Cell]:
    """A price that is typed into an empty cell counts at once."""
    quantity, lacking = line.quantity, words("offer.no_price")
    formula = f'IF(COUNT(C{row}:D{row})=2,ROUND(C{row}*D{row},2),"{lacking}")'
    amount, rate = float(quantity.amount) if line.is_known else None, float(line.rate) if line.rate else None
    return [
        quantity.name,
        words(f"measure.{quantity.unit}"),
        amount,
        rate,
        Formula(formula, lacking if line.sum is None else float(line.sum)),
    ]
