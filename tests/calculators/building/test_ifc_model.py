import subprocess
import sys

import pytest
import shapely
from shapely import Polygon

from agent_tools import Toolbox
from agent_tools.cli.shared import save_artifacts
from calculators.building.design import design_building
from calculators.building.model import plan_ifc
from calculators.building.reading.ifc import read_ifc
from calculators.building.structure import Structure
from specs.building import BuildingRequest
from specs.errors import Unavailable
from specs.tool import Upload
from tests.thorough import first_then_thorough

ifcopenshell = pytest.importorskip("ifcopenshell")
validate = pytest.importorskip("ifcopenshell.validate")

TEXT = "O'Neil \\X2\\ \\'); #1=IFCSPACE( /* Зал 🙂 for 20"


def detail_of(**brief):
    return design_building(BuildingRequest(**brief)).detail


@pytest.mark.parametrize("storeys", [1, 2])
@pytest.mark.parametrize("lang", first_then_thorough("ru", "en", "fr"))
def test_the_model_reads_back_to_the_same_rooms(toolbox, lang, storeys):
    brief = {"people": 42, "lang": lang, "storeys": storeys, "ensuite": lang == "fr"}
    envelope = toolbox.call("design_building", brief | {"extra_rooms": [{"name": TEXT, "area_m2": 12}]})
    rooms = read_ifc(Upload("plan.ifc", toolbox.artifact(envelope.id, "plan.ifc")), {"lang": lang})["rooms"]
    audit = toolbox.call("audit_plan", {"rooms": rooms, "lang": lang})
    assert (audit.status, audit.result["people"]) == ("PASS", 42)
    assert audit.result["total_area_m2"] == envelope.result["total_area_m2"]
    assert TEXT in [room["name"] for room in rooms]


def test_the_model_is_valid():
    detail = detail_of(people=12, storeys=2, ensuite=True, title={"project": TEXT, "author": TEXT})
    model, log = ifcopenshell.file.from_string(plan_ifc(detail.plan).decode("ascii")), validate.json_logger()
    validate.validate(model, log, express_rules=True)
    assert log.statements == []
    assert model.by_type("IfcProject")[0].Name == model.header.file_name.author[0] == TEXT
    assert len(model.by_type("IfcRelFillsElement")) == len(detail.plan.doors) + len(detail.plan.windows)
    assert len(model.by_type("IfcElementAssembly")) == detail.building.module_count
    assert (len(model.by_type("IfcRoof")), len(model.by_type("IfcStair")) > len(detail.plan.stairs)) == (1, True)


@pytest.mark.parametrize(
    "brief",
    [
        {"people": 1},
        {"people": 30, "corridor": "one_side", "storeys": 2, "ensuite": True},
        {"people": 60, "panel_mm": 50, "partition_mm": 200, "module": {"length_mm": 9000, "width_mm": 3000}},
        {"people": 300, "storeys": 1},
    ],
    ids=str,
)
def test_walls_and_rooms_tile_the_blocks_and_each_opening_is_in_one_wall(brief):
    structure = Structure(detail_of(**brief).plan)
    rooms = [Polygon(room.polygon_mm) for room in structure.plan.rooms if room.storey == 1]
    blocks = [Polygon(block.polygon_mm) for block in structure.plan.modules if block.storey == 1]
    walls = [shapely.box(*wall.box) for wall in structure.walls(1)]
    tiles = [*walls, *rooms]
    assert shapely.union_all(tiles).area == sum(shapely.area(tiles)) == sum(shapely.area(blocks))
    gaps = [shapely.box(*gap.box.grown(-2)) for gap in structure.gaps if gap.storey == 1]
    assert all(shapely.contains(walls, gap).any() for gap in gaps)


def test_another_process_writes_the_same_bytes(environment):
    script = (
        "import sys; from tests.calculators.building.test_ifc_model import *;"
        "sys.stdout.buffer.write(plan_ifc(detail_of(people=12, storeys=2).plan))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment | {"PYTHONHASHSEED": "7"}, capture_output=True
    )
    assert done.stdout == plan_ifc(detail_of(people=12, storeys=2).plan)


def test_without_the_extra_the_other_files_are_saved(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "ifcopenshell", None)
    with Toolbox(tmp_path / "home") as toolbox:
        said = save_artifacts(toolbox, toolbox.call("design_building", {"people": 2}), tmp_path)
    assert "plan.ifc was left out" in said
    assert (tmp_path / "schedule.xlsx").exists()
    with pytest.raises(Unavailable, match=r"run extras ifc"):
        read_ifc(Upload("plan.ifc", b""), {})
