import io
import json
import re

import openpyxl
import pytest
from ezdxf import bbox
from shapely import Polygon

from calculators.building.design import design_building
from calculators.building.files import album_of
from calculators.building.sheets.section import Section
from calculators.building.structure import Structure
from calculators.drafting.frame import title_block_of
from specs.building import BuildingRequest
from tests.drawings import faults, labels, pdf_pages, read_dxf
from tests.samples import DORMITORY


@pytest.mark.thorough
@pytest.mark.parametrize(
    "brief",
    [
        {"people": 1},
        {"people": 6, "storeys": 2, "lang": "fr", "sheet": "A2"},
        DORMITORY | {"lang": "ru", "storeys": 2, "outer_stair": True, "city": "Surgut"},
        DORMITORY | {"ensuite": True, "shape": "l", "lang": "fr"},
        {"people": 30, "module": {"length_mm": 12_000, "width_mm": 3000}},
        {"people": 60, "shape": "u", "storeys": 3, "bunks": True, "sheet": "A1"},
        {"people": 200, "storeys": 2, "lang": "ru"},
        {"people": 20, "type": "office", "lang": "ru"},
        {"people": 40, "type": "welfare", "lang": "fr"},
        {"people": 90, "type": "canteen", "shape": "u"},
        {"people": 320, "type": "medical", "lang": "ru"},
    ],
    ids=str,
)
def test_every_room_is_on_a_plan_and_no_text_covers_another_or_leaves_its_place(brief):
    detail = design_building(BuildingRequest(**brief)).detail
    sheets = album_of(detail)
    texts = {text for sheet in sheets for text, _ in labels(sheet)}
    assert [room.id for room in detail.plan.rooms if room.id not in texts] == []
    assert faults(sheets) == []
    assert not any(view.on_paper.overlaps(title_block_of(sheet.paper)) for sheet in sheets for view in sheet.views)
    if brief.get("lang") == "ru":
        assert [text for text in texts if re.search(r"PASS|INFO|\bmm\b|0 ≤ 0|[a-z]{3}", text)] == []


def test_an_edited_plan_gets_the_same_album_from_the_audit(toolbox):
    design = toolbox.call("design_building", {"people": 12})
    plan = json.loads(toolbox.artifact(design.id, "plan.json"))
    plan["rooms"][2]["name"] = "Night nurse"
    own, audited = (
        pdf_pages(toolbox.artifact(each.id, "plan.pdf")) for each in (design, toolbox.call("audit_plan", plan))
    )
    assert (len(audited), "Night nurse" in audited[2]) == (len(own), True)


def test_the_files_show_the_plan(toolbox):
    envelope = toolbox.call("design_building", DORMITORY | {"lang": "ru", "storeys": 2})
    total_m2 = envelope.result["total_area_m2"]
    document = read_dxf(toolbox.artifact(envelope.id, "plan.dxf"))
    model = document.modelspace()
    outlines = model.query('LWPOLYLINE[layer=="A-AREA"]')
    assert sum(Polygon(outline.get_points("xy")).area for outline in outlines) / 1e6 == pytest.approx(
        total_m2, abs=0.01
    )
    assert {2400, 6000, 26_400} <= {round(dimension.get_measurement()) for dimension in model.query("DIMENSION")}
    assert {"DOOR_800", "BED_2000x800"} <= {insert.dxf.name for insert in model.query("INSERT")}
    assert {style.dxf.font.lower() for style in document.styles} <= {"arial.ttf", "txt"}
    viewport = document.layouts.get("A3-4").query("VIEWPORT")[-1]
    assert viewport.dxf.view_height / viewport.dxf.height == pytest.approx(100)

    assert "Экспликация помещений" in pdf_pages(toolbox.artifact(envelope.id, "plan.pdf"))[2]
    book = openpyxl.load_workbook(io.BytesIO(toolbox.artifact(envelope.id, "schedule.xlsx")))
    *rooms, total = list(book["Помещения"].values)[1:]
    assert (len(rooms), total[3]) == (len(outlines), total_m2)
    assert book["Блоки"].max_row - 1 == envelope.result["module_count"]


@pytest.mark.thorough
def test_the_chains_stand_clear_of_doors_that_open_towards_them(toolbox):
    envelope = toolbox.call("design_building", {"people": 25, "per_room": 2, "storeys": 2})
    model = read_dxf(toolbox.artifact(envelope.id, "plan.dxf")).modelspace()
    swings = bbox.extents(door for door in model.query("INSERT") if door.dxf.name.startswith("DOOR"))
    chains = [one.dxf.defpoint.y for one in model.query("DIMENSION") if one.dxf.defpoint.y < 0]
    assert max(chains) + 350 < swings.extmin.y < 0


@pytest.mark.parametrize(
    "brief", [{"type": "medical", "people": 150}, {"people": 60, "shape": "l", "storeys": 2}], ids=str
)
def test_the_section_crosses_one_whole_wing(brief):
    start, end = Section(Structure(design_building(BuildingRequest(**brief)).detail.plan)).walls
    assert end - start == 14_400


def test_a_plan_with_an_empty_block_and_unplaced_furniture_still_has_its_album(toolbox):
    plan = json.loads(toolbox.artifact(toolbox.call("design_building", {"people": 12}).id, "plan.json"))
    plan["furniture"] = [{"room": item["room"], "kind": item["kind"]} for item in plan["furniture"]]
    plan["modules"].append(plan["modules"][0] | {"polygon_mm": [[-2400, 0], [0, 0], [0, 6000], [-2400, 6000]]})
    assert "Block types" in "".join(pdf_pages(toolbox.artifact(toolbox.call("audit_plan", plan).id, "plan.pdf")))
