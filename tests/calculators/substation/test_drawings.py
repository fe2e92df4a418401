import io
import json
import re
from xml.etree import ElementTree

import openpyxl
import pytest

from agent_tools import Context
from benchmarks.twins import result_for
from calculators.drafting.model import FAILED, Text
from calculators.substation.outcome import design_substation
from calculators.substation.papers.diagram import diagram
from calculators.substation.papers.equipment import equipment
from calculators.substation.papers.order_sheet import order_sheet
from calculators.substation.papers.report import report
from specs.errors import InvalidInput
from specs.substation import SubstationRequest
from tests.calculators.substation.jobs import job
from tests.drawings import faults, labels, pdf_pages, read_dxf
from tests.samples import ROOT, TWO_LINES

NAMES = ["=SUM(A1)", "<script>", r"a\Pb", "$x$", "<r>&</r>"]
ODD = {"loads": [{"name": name, "current_a": 50} for name in NAMES]}


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
@pytest.mark.parametrize(("count", "transformers"), [(1, 2), (13, 1), (31, 2)])
def test_every_feeder_is_drawn_and_no_label_covers_another(lang, count, transformers):
    load = {
        "name": "Ш" * 30 + " насосная станция" * 5,
        "current_a": 60,
        "length_m": 300,
        "count": count,
        "cable_mm2": 16,
    }
    request = SubstationRequest(loads=[load], transformers=transformers, lang=lang, title={"project": "Ж" * 120})
    detail = design_substation(request).detail
    sheets = diagram(detail)
    breakers = [text for sheet in sheets for text, _ in labels(sheet) if text.endswith("QF")]
    assert sorted(breakers) == sorted(f"{number + 1}QF" for number in range(count))
    assert faults([*sheets, *report(detail)]) == []


def detail_of(*loads, **more):
    return design_substation(SubstationRequest(loads=loads, **{"category": 2} | more)).detail


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
@pytest.mark.parametrize("sections", [(1, 8), (8, 1)])
def test_a_through_scheme_has_its_line_switches_on_every_paper(lang, sections):
    loads = [{"current_a": 30, "count": count, "bus_section": at} for at, count in enumerate(sections, 1)]
    detail = detail_of(*loads, order={"hv_scheme": "through", "hv_entry": "overhead"}, lang=lang)
    [sheet], marks = diagram(detail), ["QW1.1", "QW1.2", "QW2.1", "QW2.2"]
    assert (set(marks) <= {text for text, _ in labels(sheet)}, faults([sheet])) == (True, [])
    assert [row[6] for row in equipment(detail)[0].rows if row[-1] == ", ".join(marks)] == [4]


def test_further_sheets_of_the_report_have_the_low_title_block():
    sheets = report(detail_of({"current_a": 30, "length_m": 50}, {"current_a": 90, "length_m": 50}))
    texts = [{text for text, _ in labels(sheet)} for sheet in sheets]
    assert ["Stage" in own for own in texts] == [True, *[False] * (len(sheets) - 2), True]
    assert all(str(at) in own and any("Preliminary" in text for text in own) for at, own in enumerate(texts, 1))


def test_a_sheet_with_no_failure_speaks_of_none():
    pump = {"power_kw": 5, "cos_phi": 0.8, "cable_mark": "ВВГ"}
    [sheet] = diagram(detail_of(pump, *[pump | {"role": "fire"}] * 5))
    text = " ".join(text for text, _ in labels(sheet))
    assert ("What else could not be checked" in text, "failures" in text) == (True, False)


def test_a_feeders_failure_leaves_the_incomer_black():
    [sheet] = diagram(detail_of({"current_a": 300}, {"current_a": 300, "breaking_ka": 4.5}))
    red = [shape.text for shape in sheet.shapes if isinstance(shape, Text) and shape.layer == FAILED]
    assert [text for text in red if "QF" in text] == ["2QF"]


def test_a_design_load_is_never_shown_as_the_installed_power():
    load = {"power_kw": 100, "cos_phi": 0.9}
    detail = detail_of(load, load | {"installed_kw": 220}, load | {"demand_factor": 0.5}, load | {"motor": {}})
    assert [row[2:4] for row in equipment(detail)[1].rows] == [[None, 100], [220, 100], [100, 50], [100, 100]]
    assert detail.powers[-1].installed_kw is None


def test_a_choice_in_words_is_told_its_code(toolbox):
    with pytest.raises(InvalidInput) as refusal:
        toolbox.call("design_substation", TWO_LINES | {"order": {"enclosure": "киосковая"}})
    assert "«киосковая» в запросе пишется как «kiosk»" in refusal.value.text("ru")


def test_users_text_stays_text(toolbox):
    result_id = toolbox.call("design_substation", ODD).id
    files = {
        name: toolbox.artifact(result_id, name)
        for name in ("diagram.dxf", "diagram.pdf", "diagram.svg", "equipment.xlsx")
    }
    assert set(NAMES) <= {text.dxf.text for text in read_dxf(files["diagram.dxf"]).modelspace().query("TEXT")}
    assert all(name in pdf_pages(files["diagram.pdf"])[0] for name in NAMES)
    assert set(NAMES) <= set(ElementTree.fromstring(files["diagram.svg"]).itertext())
    cells = openpyxl.load_workbook(io.BytesIO(files["equipment.xlsx"]))["Feeders"]["B"][1:]
    assert [(cell.value.strip(), cell.data_type) for cell in cells] == [(name, "s") for name in NAMES]


def test_the_report_has_every_formula(toolbox):
    envelope = toolbox.call("design_substation", TWO_LINES)
    text = "".join("".join(pdf_pages(toolbox.artifact(envelope.id, "report.pdf"))).split())
    assert "Preliminarydesign" in text
    assert [check["id"] for check in envelope.result["checks"] if "".join(check["formula"].split()) not in text] == []


@pytest.mark.thorough
def test_files_are_equal_in_any_process(cli, tmp_path):
    runs = []
    for seed in "12":
        cli(
            "call",
            "design_substation",
            "--out",
            seed,
            stdin=json.dumps(ODD),
            PYTHONHASHSEED=seed,
            CALCGATE_HOME=str(tmp_path / f"h{seed}"),
        )
        runs.append({path.name: path.read_bytes() for path in (tmp_path / seed).iterdir()})
    assert len(runs[0]) == 7
    assert [name for name in runs[0] if runs[0][name] != runs[1][name]] == []


@pytest.mark.parametrize("seed", range(12))
def test_no_label_of_a_varied_job_covers_another_or_is_cut_short(seed):
    detail = design_substation(SubstationRequest(**job(seed))).detail
    sheets = [*diagram(detail), *report(detail)]
    assert faults(sheets) == []
    assert [text for sheet in sheets for text, _ in labels(sheet) if text.endswith("…")] == []


@pytest.mark.parametrize("transformers", [1, 2])
@pytest.mark.parametrize("count", [12, 13, 14, 15, 27, 29])
def test_no_sheet_holds_a_leftover(count, transformers):
    request = SubstationRequest(loads=[{"current_a": 20, "count": count}], transformers=transformers)
    sheets = diagram(design_substation(request).detail)
    assert min(sum(text.endswith("QF") for text, _ in labels(sheet)) for sheet in sheets) >= 6


def test_the_report_opens_with_the_inputs_the_spec_the_equipment_and_the_verdict(toolbox):
    spec = toolbox.add_spec("design_substation", TWO_LINES)
    held, free = (toolbox.call("design_substation", TWO_LINES, context) for context in (Context(specs=[spec.id]), None))
    held_text, free_text = (" ".join(pdf_pages(toolbox.artifact(own.id, "report.pdf"))) for own in (held, free))
    places = [held_text.index(title) for title in ("Inputs", spec.id, "Equipment", "Verdict", "Loads and fault")]
    assert places == sorted(places)
    assert "not checked against a customer's spec" in free_text


def test_like_items_are_merged(toolbox):
    loads = [{"name": name, "current_a": 90, "length_m": metres} for name, metres in (("Saw", 20), ("Kiln", 35))]
    content = toolbox.artifact(toolbox.call("design_substation", {"loads": loads}).id, "equipment.xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(content)).worksheets[0].values)
    assert [(row[6], row[8]) for row in rows[-2:]] == [(2, "1QF, 2QF"), (55, "feeder 1, feeder 2")]


SIGNS = r"Q[A-Z]*|F[UV]|TA?|PI|CB|KA|A|P?E?N|PE|TN|C|S|B|D|(FR)?LS|I(r|sd|i|cu|cm|cw)|I+|Wh|cos|tg|jb?|[A-Za-z]"


@pytest.mark.parametrize("seed", range(6))
def test_russian_papers_are_wholly_russian_with_decimal_commas(seed):
    request = job(seed) | {"lang": "ru"}
    request["loads"] = [load | {"pair": "Дом"} if "pair" in load else load for load in request["loads"]]
    detail = design_substation(SubstationRequest(**request)).detail
    texts = [text for sheet in (*diagram(detail), *report(detail)) for text, _ in labels(sheet)]
    tables = [*equipment(detail), *order_sheet(detail)[:2]]
    texts += [cell for table in tables for row in (table.header, *table.rows) for cell in row if isinstance(cell, str)]
    assert {word for text in texts for word in re.findall("[A-Za-z]+", text) if not re.fullmatch(SIGNS, word)} == set()
    outside_sources = [
        text
        for text in texts
        if not re.search(r"ПУЭ|ГОСТ|СП |РТМ|табл|\d\.\d+\.\d|источник|допущение|подтверждено", text)
    ]
    assert [text for text in outside_sources if re.search(r"\d\.\d", text)] == []


def test_a_result_stored_by_the_release_is_still_drawn(toolbox):
    arguments = json.loads((ROOT / "fixtures/replies/blind_a/scenarios.json").read_text("utf-8"))["farm_pass"][
        "arguments"
    ]
    envelope = result_for(toolbox, "design_substation", arguments | {"lang": "en"})
    assert "settings" not in envelope.result["incomer"]
    assert all(toolbox.artifact(envelope.id, link.name) for link in envelope.artifacts)
