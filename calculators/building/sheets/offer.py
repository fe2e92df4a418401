"""The priced offer, on A4."""

from decimal import Decimal

from calculators.building.pricing import Costing, money
from calculators.building.quantities import haul_of
from calculators.building.reading.catalogue import logo_of
from calculators.building.sheets import elevations, tables
from calculators.building.sheets.solids import faces_of
from calculators.building.structure import Structure
from calculators.drafting.model import A4, FAILED, NOTES, Box, Drawing, Picture, Text, View
from calculators.drafting.pages import Pages
from specs.vocabulary import Words

_PAGE = Box(20, 16, A4.width - 12, A4.height - 12)
_LOGO_MM, _VIEW_MM = 16, 48


def offer(structure: Structure, costing: Costing) -> Drawing:
    words, catalogue, price, title = (
        Words("album", structure.words.lang),
        costing.catalogue,
        costing.price,
        structure.plan.title,
    )
    pages = Pages(words("offer.title"), A4, columns=[_PAGE])
    if logo := logo_of(catalogue):
        pages.sheets[0].pictures.append(Picture(pages.skip(_LOGO_MM)._replace(right=_PAGE.left + 60), logo))
    if catalogue.maker:
        pages.text(catalogue.maker, 3)
    pages.heading(" ".join(filter(None, (words("offer.title"), title.code if title else None))))
    pages.text(". ".join(filter(None, (title.project if title else None, tables.subject_of(structure)))), 2.5)
    outline = structure.outline
    size = {"length": outline.width / 1000, "width": outline.height / 1000, "area": float(costing.area_m2)}
    pages.text(
        words(
            "offer.building",
            storeys=structure.words.count("storeys", len(structure.storeys)),
            blocks=structure.words.count("blocks", len(structure.blocks)),
            **size,
        )
    )
    _add_view(pages, structure)
    _add_lines(pages, costing, words)
    if price.unpriced:
        pages.text(words("offer.unpriced", items="; ".join(price.unpriced)), layer=FAILED)
    haul = haul_of(structure)
    pages.text(words("offer.oversize" if haul.is_oversize else "offer.haul", trucks=haul.trucks))
    pages.text(words("offer.basis"))
    if catalogue.terms:
        pages.heading(words("offer.terms"))
    for number, term in enumerate(catalogue.terms, 1):
        pages.text(f"{number}. {term.text}")
    for number, sheet in enumerate(pages.sheets, 1):
        sheet.shapes.append(Text(NOTES, (_PAGE.right, 9), f"{number} / {len(pages.sheets)}", 2, "right"))
    return pages.sheets


def _add_view(pages: Pages, structure: Structure) -> None:
    (shapes, window), space = elevations.axonometry(structure, faces_of(structure)), pages.skip(_VIEW_MM)
    scale = int(max(window.width / space.width, window.height / (space.height - 3))) + 1
    pages.sheets[-1].views.append(
        View(shapes, window, (space.center[0] - window.width / scale / 2, space.bottom + 2), scale)
    )


def _add_lines(pages: Pages, costing: Costing, words: Words) -> None:
    price, rows = costing.price, []
    for line in costing.lines:
        amount = words.number(float(line.quantity.amount)) if line.is_known else ""
        rate, total = (money(each, words) if each else "" for each in (line.rate, line.sum))
        rows.append(
            (line.quantity.name, words(f"measure.{line.quantity.unit}"), amount, rate, total or words("offer.no_price"))
        )
    partly = "_priced" if price.unpriced else ""
    sums: dict[str, Decimal | float | None] = {
        words(f"offer.net{partly}"): costing.net,
        words("offer.vat", rate=costing.catalogue.vat_pct): costing.vat,
        words(f"offer.total{partly}"): costing.total,
        words("offer.per_m2"): price.per_m2,
        words("offer.per_bed"): price.per_bed,
    }
    unpriced = {at for at, line in enumerate(costing.lines) if line.sum is None}
    header = words("offer.columns", currency=price.currency).split("|")
    pages.table((86, 12, 16, 28, 32), header, rows, unpriced, numbers_from=2)
    pages.table(
        (142, 32),
        (),
        [(name, money(amount, words)) for name, amount in sums.items() if amount is not None],
        numbers_from=1,
        together=True,
    )
