import io

import openpyxl
import pytest
from ezdxf import bbox
from shapely import Polygon

from calculators.building.design import design_building
from calculators.building.sheets.album import album
from calculators.drafting.frame import title_block_of
from specs.building import BuildingRequest
from tests.drawings import faults, labels, pdf_pages, read_dxf
from tests.samples import DORMITORY


@pytest.mark.parametrize(
    "brief",
    [
        {"people": 1},
        {"people": 6, "storeys": 2, "lang": "fr"},
        DORMITORY | {"lang": "ru"},
        DORMITORY | {"ensuite": True},
        {"people": 30, "module": {"length_mm": 12_000, "width_mm": 3000}},
        {"people": 200, "storeys": 2, "lang": "ru"},
    ],
    ids=str,
)
def test_every_room_is_on_a_plan_and_in_a_schedule_and_no_label_covers_another(brief):
    detail = design_building(BuildingRequest(**brief)).detail
    sheets = album(detail)
    texts = [text for sheet in sheets for text, _ in labels(sheet)]
    assert [room.id for room in detail.plan.rooms if texts.count(room.id) < 2] == []
    assert faults(sheets) == []
    assert not any(view.on_paper.overlaps(title_block_of(sheet.paper)) for sheet in sheets for view in sheet.views)


def test_the_files_show_the_plan(toolbox):
    envelope = toolbox.call("design_building", DORMITORY | {"lang": "ru", "storeys": 2})
    total_m2 = envelope.result["total_area_m2"]
    document = read_dxf(toolbox.artifact(envelope.id, "plan.dxf"))
    model = document.modelspace()
    outlines = model.query('LWPOLYLINE[layer=="A-AREA"]')
    assert sum(Polygon(outline.get_points("xy")).area for outline in outlines) / 1e6 == pytest.approx(
        total_m2, abs=0.01
    )
    assert {2400, 6000, 30_000} <= {round(dimension.get_measurement()) for dimension in model.query("DIMENSION")}
    assert {"DOOR_800", "BED_2000x800"} <= {insert.dxf.name for insert in model.query("INSERT")}
    viewport = document.layouts.get("A3-1").query("VIEWPORT")[-1]
    assert viewport.dxf.view_height / viewport.dxf.height == pytest.approx(100)

    assert "Экспликация помещений" in pdf_pages(toolbox.artifact(envelope.id, "plan.pdf"))[0]
    book = openpyxl.load_workbook(io.BytesIO(toolbox.artifact(envelope.id, "schedule.xlsx")))
    *rooms, total = list(book["Помещения"].values)[1:]
    assert (len(rooms), sum(room[4] or 0 for room in rooms), total[3]) == (len(outlines), 42, total_m2)
    assert book["Блоки"].max_row - 1 == envelope.result["module_count"]


def test_the_chains_stand_clear_of_doors_that_open_towards_them(toolbox):
    envelope = toolbox.call("design_building", {"people": 25, "per_room": 2, "storeys": 2})
    model = read_dxf(toolbox.artifact(envelope.id, "plan.dxf")).modelspace()
    swings = bbox.extents(door for door in model.query("INSERT") if door.dxf.name.startswith("DOOR"))
    chains = [one.dxf.defpoint.y for one in model.query("DIMENSION") if one.dxf.defpoint.y < 0]
    assert max(chains) + 350 < swings.extmin.y < 0
