import io
import json
from xml.etree import ElementTree

import openpyxl
import pytest

from calculators.substation.diagram import diagram
from calculators.substation.outcome import design_substation
from calculators.substation.report import report
from specs.substation import SubstationRequest
from tests.drawings import faults, labels, pdf_pages, read_dxf
from tests.samples import TWO_LINES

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
    assert len(runs[0]) == 5
    assert [name for name in runs[0] if runs[0][name] != runs[1][name]] == []
