"""The calculation on A4 sheets: the inputs, the spec, the equipment and the verdict, and then the working."""

from collections.abc import Iterator, Mapping
from typing import Any

from calculators.drafting.frame import framed
from calculators.drafting.model import A4, FAILED, LETTERING_MM, NOTES, Drawing
from calculators.drafting.pages import Pages, as_one_text
from calculators.substation.narration import larger_for
from calculators.substation.papers import names
from calculators.substation.papers.curves import chart
from calculators.substation.papers.equipment import main_items
from specs import check_words
from specs.checks import Status, overall
from specs.contract import flattened
from specs.files import described
from specs.places import field_label, field_value
from specs.substation import Load, SubstationDetail
from specs.vocabulary import Words, capitalized, entries

_ALWAYS_SHOWN = {"hv_kv", "category", "earthing_system", "air_temp_c", "soil_temp_c", "fault_method"}
_QUOTES = "“”«»\xa0\u202f "
_IN_OWN_COLUMNS = {"name", "count", "current_a", "power_kw", "power_kva", "cos_phi", "length_m"}


def report(detail: SubstationDetail) -> Drawing:
    words, design = Words("substation", detail.request.lang), detail.design
    subject = words("draw.substation", designation=design.designation)
    sheets = as_one_text(words("draw.report"), A4, lambda pages: _write(pages, subject, detail, words))
    return framed(
        [*sheets, *([chart(detail)] if design.incomer.settings else [])], subject, detail.request.title, words
    )


def _write(pages: Pages, subject: str, detail: SubstationDetail, words: Words) -> None:
    design, status = detail.design, overall(detail.design.checks)
    ink = FAILED if status is Status.FAIL else NOTES
    pages.heading(subject)
    pages.text(words(f"paper.{status}"), LETTERING_MM, ink)
    _inputs(pages, detail, words)
    _spec(pages, detail, words)
    _equipment(pages, detail, words)
    pages.heading(words("report.verdict"))
    pages.text(words(f"paper.{status}"), layer=ink)
    for reason in larger_for(words, design):
        pages.text(reason)
    for failure in check_words.failures(words, design.checks):
        pages.text(failure, layer=FAILED)
    for check in design.checks:
        if check.status is Status.INFO:
            pages.text(f"{capitalized(check_words.named(words, check))}. {check.reason}")
    pages.heading(words("draw.working"))
    pages.text(words("draw.symbols"))
    steps = [(step.what, check_words.working(words, step.formula)) for step in detail.working]
    pages.table((52, 128), words("draw.working_columns").split("|"), steps)
    pages.checks(design, words)
    if design.incomer.settings:
        pages.text(words("report.curves"))


def _told(fields: Mapping[str, Any], words: Words) -> Iterator[tuple[str, str]]:
    for path, value in flattened(fields).items():
        if value != {} and path not in ("loads", "lang") and not path.startswith("title."):
            yield field_label(path)(words.lang), field_value(path, value)(words.lang)


def _phrases(fields: Mapping[str, Any], words: Words) -> list[str]:
    """A choice needs no label."""
    choices, found = entries("fields"), []
    for path, value in flattened(fields).items():
        choice = choices.get(f"choice.{path.rpartition('.')[2]}.{str(value).lower()}")
        found += [choice[words.lang]] if choice else [" ".join(told) for told in _told({path: value}, words)]
    return found


def _load_row(load: Load, first: int, words: Words) -> list[str]:
    fields = load.model_dump(exclude_defaults=True)
    fields |= {"motor": load.motor.model_dump(exclude_none=True)} if load.motor else {}
    sizes = [
        field_value(name, fields[name])(words.lang) for name in ("current_a", "power_kw", "power_kva") if name in fields
    ]
    rest = _phrases({name: value for name, value in fields.items() if name not in _IN_OWN_COLUMNS}, words)
    return [
        str(first) if load.count == 1 else f"{first}–{first + load.count - 1}",
        load.name or "",
        (f"{load.count} × " if load.count > 1 and sizes else "") + ("".join(sizes) or "—"),
        names.as_text(words, load.cos_phi and round(load.cos_phi, 3)),
        names.as_text(words, load.length_m),
        words("semicolon").join(rest),
    ]


def _inputs(pages: Pages, detail: SubstationDetail, words: Words) -> None:
    request, rows, first = detail.request, [], 1
    pages.heading(words("report.inputs"))
    fields = request.model_dump(include=_ALWAYS_SHOWN) | request.model_dump(exclude={"loads"}, exclude_defaults=True)
    pages.table((1, 1), (), [(capitalized(label), value.strip(_QUOTES)) for label, value in _told(fields, words)])
    for load in request.loads:
        rows.append(_load_row(load, first, words))
        first += load.count
    pages.table((13, 46, 25, 13, 15, 68), words("report.load_columns").split("|"), rows)
    if detail.source:
        pages.text(described(detail.source, request.lang))


def _spec(pages: Pages, detail: SubstationDetail, words: Words) -> None:
    pages.heading(words("report.spec"))
    if not (spec := detail.spec):
        pages.text(words("no_spec"))
        return
    locked = _phrases(spec.values, words)
    locked[:0] = [words("report.all_loads")] if "loads" in spec.values else []
    pages.text(words("report.held", id=spec.id, items=words("semicolon").join(locked) or "—"))
    if spec.unread:
        pages.text(words("report.unread", items=words("semicolon").join(spec.unread)))


def _equipment(pages: Pages, detail: SubstationDetail, words: Words) -> None:
    design = detail.design
    pages.heading(words("report.equipment"))
    if powers := detail.powers[-1:] if design.transformer.count == 1 else detail.powers:
        titles = [*(words("draw.section", n=n) for n in range(1, len(powers))), words("step.total")]
        rows = [
            [title, *(names.as_text(words, own) for _, own in power)]
            for title, power in zip(titles, powers, strict=True)
        ]
        pages.table((2, 1, 1, 1, 1, 1), words("report.power_columns").split("|"), rows, numbers_from=1)
    settings = {"QF1": design.incomer.settings, "QF3": design.bus_tie.settings if design.bus_tie else None}
    rows = []
    for item in main_items(detail, words):
        own = names.settings_parts(words, settings.get(item.marks[0]) if item.marks else None)
        rows.append([", ".join(item.marks), "; ".join([item.what, *own]), names.as_text(words, item.quantity)])
    pages.table((24, 144, 12), words("report.item_columns").split("|"), rows)
    rows, failed = [], set()
    for number, feeder in names.numbered_feeders(design):
        cells = [names.as_text(words, cell) for cell in names.feeder_cells(words, detail.request, number, feeder)]
        failed |= {len(rows)} if number in detail.failing_feeders else set()
        results = (feeder.voltage_drop_pct, feeder.disconnection_s)
        rows.append(
            [*cells[:2], str(feeder.bus_section), *cells[7:10], *(names.as_text(words, own) for own in results)]
        )
    pages.table((9, 38, 11, 31, 28, 39, 12, 12), words("report.feeder_columns").split("|"), rows, failed)
