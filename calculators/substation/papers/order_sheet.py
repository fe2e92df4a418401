"""The order sheet (опросный лист): what a maker must build, with a column for what he offers instead.

A hidden worksheet keeps the design as a request and every cell as it was issued, so that a returned sheet can be
read whatever its language, and whichever cell was changed.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from calculators.substation import norms
from calculators.substation.papers import names
from calculators.substation.papers.equipment import return_bars
from calculators.substation.releases import Release
from calculators.substation.stated_back import stated_back
from calculators.tables.workbook import Cell, Table, ToFill
from specs.contract import flattened
from specs.substation import Feeder, Settings, SubstationDetail
from specs.vocabulary import Words, entries

RECORD = "calcgate-order-1"
"""The hidden worksheet. Each row is an `Entry`, and one with no sheet is a field of the request, in JSON."""

_BOOKS = ("order_sheet", "fields")
_TRANSFORMER = (
    "transformers", "transformer_kva", "transformer_type", "nameplate.vector_group", "nameplate.uk_pct",
    "nameplate.pk_kw", "nameplate.p0_kw",
)  # fmt: skip
_BUILD = ("enclosure", "climate", "ip_code", "seismic_points", "colour")
_CONDITIONS = ("category", "max_loading_pct", "grid_sk_mva", "grid_ik_ka", "air_temp_c")
_FEEDER_OFFERS = ("breaker_a", "settings.release", "settings.ir_a", "settings.tr_s", "settings.ii_a")


class Entry(NamedTuple):
    """A cell as it was issued. `path` is its field of the request, if it has one, and `offer` the maker's column."""

    sheet: str
    row: str
    column: str
    offer: str
    path: str
    text: str


def choices(name: str, lang: str) -> dict[str, str]:
    """The words of a field's values, by the value: the sheet's own, or else those of the forms."""
    prefix = f"choice.{name}."
    books = ({key: entry for key, entry in entries(book).items() if key.startswith(prefix)} for book in _BOOKS)
    found = next(filter(None, books), {})
    return {key.removeprefix(prefix): entry[lang] for key, entry in found.items() if not key[-1].isdigit()}


def _shown(path: str, value: Any, words: Words) -> str | float | None:
    if isinstance(value, bool):
        return choices("flag", words.lang)[str(value).lower()]
    return choices(path.rpartition(".")[2], words.lang).get(value, value) if isinstance(value, str) else value


def _as_issued(cell: Cell) -> str:
    return (
        ""
        if cell is None or isinstance(cell, ToFill)
        else f"{cell:.12g}"
        if isinstance(cell, int | float)
        else str(cell)
    )


def _settings(name: str) -> list[str]:
    return [f"{name}.{field}" for field in Settings.model_fields]


def _layout(detail: SubstationDetail) -> Iterator[tuple[str, Sequence[str]]]:
    """Each part's title and rows. A row that starts with "fixed." follows from the others, and is no field."""
    design = detail.design
    tie = (
        ["bus_tie_a", *_settings("bus_tie_settings"), "automatic_transfer", "shed_category_3"] if design.bus_tie else []
    )
    yield "general", ["order.customer", "order.site", "fixed.designation", *(f"order.{name}" for name in _BUILD)]
    yield "hv", ["hv_kv", "order.hv_scheme", "order.hv_entry", "fixed.switch", "hv_fuse_a", "fixed.hv_arrester"]
    yield "transformer", [*_TRANSFORMER, *(["fixed.neutral_relay"] if design.neutral_relay else [])]
    yield "lv", [
        "earthing_system", "order.lv_exit", "fixed.busbar", "busbar_withstand_ka", "breaking_ka", "fixed.lv_arrester",
        "incomer_a", *_settings("incomer_settings"), *tie, "ct_primary_a", "fixed.ct_class", "order.meter",
        "compensation_kvar", *(["fixed.bank_breaker"] if design.bank else []),
    ]  # fmt: skip
    yield "conditions", [*_CONDITIONS, "fixed.fault", "fixed.remarks"]


def _fixed(detail: SubstationDetail, words: Words) -> dict[str, Any]:
    design, own, yes = detail.design, Words("substation", words.lang), choices("flag", words.lang)["true"]
    return {
        "fixed.designation": design.designation,
        "fixed.switch": words("switch" if design.hv_fuse_a else "relay"),
        "fixed.hv_arrester": norms.ARRESTER_KV[detail.request.hv_kv],
        "fixed.neutral_relay": yes,
        "fixed.busbar": f"{names.busbar_name(own, design.busbar)}; {', '.join(return_bars(detail))}",
        "fixed.lv_arrester": yes,
        "fixed.ct_class": names.ct_name(own, design).partition(", ")[2],
        "fixed.bank_breaker": design.bank and design.bank.breaker.rated_a,
        "fixed.fault": round(design.faults.ik3_max_ka, 1),
        "fixed.remarks": "; ".join(detail.request.unchecked or ()) or None,
    }


def _label(path: str, words: Words) -> str:
    breaker, _, setting = path.partition("_settings.")
    return words(f"setting.{setting}", breaker=words(f"breaker.{breaker}")) if setting else words(f"row.{path}")


def _note(path: str, value: Any, detail: SubstationDetail, locked: Mapping[str, Any], words: Words) -> str:
    if path in locked:
        return words("note.locked")
    if value is None and path.startswith("order."):
        options = " / ".join(choices(path.removeprefix("order."), words.lang).values())
        return words("note.open") + (f" {options}" if options else "")
    if value is None and path.startswith("nameplate."):
        return words("note.uk", uk=detail.design.transformer.uk_pct) if path.endswith("uk_pct") else words("note.maker")
    return words("note.off") if value is None and path.endswith("ii_a") else ""


def _main(detail: SubstationDetail, request: Mapping[str, Any], words: Words) -> tuple[Table, list[Entry]]:
    values = {"nameplate.vector_group": "Dyn", **flattened(request), **_fixed(detail, words)}
    locked = flattened(detail.spec.values) if detail.spec else {}
    name, header = words("main"), words("main_columns").split("|")
    rows: list[list[Cell]] = []
    issued = []
    for part, paths in _layout(detail):
        rows.append([words(f"part.{part}").upper(), None, None, None])
        issued += [Entry(name, str(rows[-1][0]), title, "", "", "") for title in header[1:]]
        for path in paths:
            value, label = values.get(path), _label(path, words)
            cell: Cell = _shown(path, value, words)
            if value is None and path.startswith("order."):
                cell = ToFill(tuple(choices(path.removeprefix("order."), words.lang).values()))
            rows.append([label, cell, None, note := _note(path, value, detail, locked, words)])
            issued.append(Entry(name, label, header[3], "", "", note))
            issued.append(
                Entry(name, label, header[1], header[2], "" if path.startswith("fixed.") else path, _as_issued(cell))
            )
    return Table(name, header, rows), issued


def _feeder(feeder: Feeder, load: Mapping[str, Any], words: Words) -> Iterator[tuple[str, str, str | float | None]]:
    """Each cell's column, its field of the load, and its value."""
    own, values = Words("substation", words.lang), flattened(load)
    size = next((name for name in ("power_kw", "power_kva") if name in load), "current_a")
    yield "name", "", names.feeder_name(own, feeder)
    yield "bus_section", "bus_section", feeder.bus_section
    yield "size", size, load.get(size)
    yield "unit", "", words(f"size.{size}") if size in load else None
    yield "poles", "", len(feeder.phases)
    yield "curve", "", Release.of(feeder.breaker_a, feeder.settings or Settings()).letter
    yield "breaking_ka", "breaking_ka", feeder.breaking_ka
    yield "cable", "", names.cable_cell(own, feeder)
    for path in _FEEDER_OFFERS:
        yield path.removeprefix("settings."), path, _shown(path, values.get(path), words)


def _feeders(detail: SubstationDetail, request: Mapping[str, Any], words: Words) -> tuple[Table, list[Entry]]:
    name, rows, issued, titles = words("feeders"), [], [], []
    for (number, feeder), load in zip(names.numbered_feeders(detail.design), request["loads"], strict=True):
        cells = list(_feeder(feeder, load, words))
        titles = [words(f"column.{column}") for column, _, _ in cells]
        rows.append([number, *(cell for _, _, cell in cells), *[None] * len(_FEEDER_OFFERS)])
        for title, (_, path, cell) in zip(titles, cells, strict=True):
            offer = words("offered", column=title) if path in _FEEDER_OFFERS else ""
            issued.append(
                Entry(name, str(number), title, offer, path and f"loads.{number - 1}.{path}", _as_issued(cell))
            )
    offers = [words("offered", column=title) for title in titles[-len(_FEEDER_OFFERS) :]]
    return Table(name, [words("column.number"), *titles, *offers], rows), issued


def order_sheet(detail: SubstationDetail) -> list[Table]:
    words, request = Words("order_sheet", detail.request.lang), stated_back(detail.request, detail.design)
    (main, in_main), (feeders, in_feeders) = _main(detail, request, words), _feeders(detail, request, words)
    listed = {name: dict(enumerate(value)) if isinstance(value, list) else value for name, value in request.items()}
    fields = [
        Entry("", "", "", "", path, json.dumps(value, ensure_ascii=False)) for path, value in flattened(listed).items()
    ]
    return [
        main,
        feeders,
        Table(RECORD, [words("record"), *[""] * 5], [*fields, *in_main, *in_feeders], is_hidden=True),
    ]
