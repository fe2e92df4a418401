"""The order sheet, as a maker fills it in and sends it back."""

import io

import openpyxl
import pytest

from agent_tools import Context
from specs.contract import LANGS
from specs.errors import InvalidInput, SpecDeviation
from tests.calculators.substation.jobs import job
from tests.samples import failed

TOOL = "design_substation"
BRIEF = {"loads": [{"name": "Mill", "current_a": 600, "count": 2, "length_m": 40}], "category": 2}
REQUIRED, OFFERED, NOTE = 1, 2, 3


def issued(toolbox, request, context=None):
    content = toolbox.artifact(toolbox.call(TOOL, request, context).id, "order_sheet.xlsx")
    return openpyxl.load_workbook(io.BytesIO(content))


def row(book, label):
    return next(cells for cells in book.worksheets[0].iter_rows() if cells[0].value.startswith(label))


def returned(toolbox, book, context=None, **more):
    book.save(content := io.BytesIO())
    return toolbox.call(TOOL, {"file": toolbox.add_file("sheet.xlsx", content.getvalue())} | more, context)


@pytest.mark.parametrize("seed", range(9))
def test_an_unchanged_sheet_gives_the_same_design_under_the_same_spec(toolbox, seed):
    context = Context(specs=[toolbox.add_spec(TOOL, job(seed)).id])
    first, again = toolbox.call(TOOL, {}, context), returned(toolbox, issued(toolbox, {}, context), context)
    assert (again.status, len(again.source.notes)) == (first.status, 1)
    assert all(again.result[name] == first.result[name] for name in ("designation", "load", "incomer", "faults"))


def test_open_choices_are_marked_and_fixed_ones_are_named(toolbox):
    context = Context(specs=[toolbox.add_spec(TOOL, BRIEF | {"order": {"hv_entry": "cable"}}).id])
    book = issued(toolbox, {}, context)
    assert [cell.value for cell in row(book, "HV entry")[1:]] == ["by cable", None, "Fixed by the customer's spec"]
    assert row(book, "Enclosure")[NOTE].value.startswith("OPEN")
    assert row(book, "Enclosure")[REQUIRED].fill.fgColor.rgb == "FFFFF2CC"


@pytest.mark.parametrize("column", [REQUIRED, OFFERED])
@pytest.mark.parametrize("value", [400, "400", "400 кВА"])
def test_an_offered_rating_is_verified_and_listed(toolbox, column, value):
    row(book := issued(toolbox, BRIEF), "Transformer rating")[column].value = value
    envelope = returned(toolbox, book)
    assert "transformer_load" in failed(envelope)
    assert f"“Transformer rating, kVA”: “{value}” in place of “630”" in envelope.text
    assert not toolbox.guard(envelope.text, [envelope.id]).violations


@pytest.mark.parametrize("lang", LANGS)
def test_a_feeders_offer_is_verified_in_any_language(toolbox, lang):
    book = issued(toolbox, BRIEF | {"lang": lang})
    book.worksheets[1]["O3"] = 500
    envelope = returned(toolbox, book)
    assert (failed(envelope), [feeder["breaker_a"] for feeder in envelope.result["feeders"]]) == (
        {"feeder_breaker"},
        [630, 500],
    )


def test_a_change_to_what_the_spec_fixes_is_a_deviation(toolbox):
    context = Context(specs=[toolbox.add_spec(TOOL, BRIEF | {"transformer_type": "oil"}).id])
    book = issued(toolbox, {}, context)
    row(book, "Transformer type")[OFFERED].value = "Dry"
    book.worksheets[1]["D2"] = 385
    with pytest.raises(SpecDeviation) as refusal:
        returned(toolbox, book, context)
    assert {deviation.field for deviation in refusal.value.deviations} == {"transformer_type", "loads[0].current_a"}


def test_an_open_choice_may_be_filled_in(toolbox):
    context = Context(specs=[toolbox.add_spec(TOOL, BRIEF).id])
    book = issued(toolbox, {}, context)
    row(book, "Enclosure")[REQUIRED].value, row(book, "Vector group")[OFFERED].value = "concrete", "agreed"
    envelope = returned(toolbox, book, context)
    assert (envelope.status, envelope.request["order"]) == ("PASS", {"enclosure": "concrete"})


EDITS = {
    "remark": lambda book: setattr(row(book, "Further")[OFFERED], "value", "No arresters"),
    "note": lambda book: setattr(row(book, "HV fuse")[NOTE], "value", "ours are larger"),
    "unit": lambda book: setattr(row(book, "Transformer rating")[OFFERED], "value", "630 kW"),
    "derived": lambda book: setattr(row(book, "Busbars, mm")[OFFERED], "value", "Al 40×4"),
    "emptied": lambda book: setattr(row(book, "Breaking")[REQUIRED], "value", None),
    "added row": lambda book: book.worksheets[0].append(["Heating", "none"]),
    "added column": lambda book: book.worksheets[1].cell(2, 25, "by others"),
    "removed feeder": lambda book: book.worksheets[1].delete_rows(3),
    "added sheet": lambda book: book.create_sheet("Terms").append(["Fuses by the customer"]),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_change_that_cannot_be_checked_is_no_pass(toolbox, edit):
    EDITS[edit](book := issued(toolbox, BRIEF))
    assert returned(toolbox, book).status == "INFO"


def test_a_sheet_that_lost_its_record_is_no_load_list(toolbox):
    book = issued(toolbox, BRIEF)
    book.remove(book.worksheets[2])
    with pytest.raises(InvalidInput, match="hidden worksheet"):
        returned(toolbox, book)
