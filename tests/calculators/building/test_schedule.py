from contextlib import suppress

import pytest

from calculators.building.reading.schedule import read_schedule
from specs.contract import LANGS
from specs.errors import CalcgateError, InvalidInput
from specs.plan import AuditRequest
from specs.tool import Upload
from tests.samples import ROOT
from tests.tables import WAYS, spoiled

SCHEDULE = [
    ["Номер", "Наименование", "Площадь, м2", "Проживающих", "Этаж"],
    ["101", "Жилая комната", "18,6", "3", "1"],
    ["102", "Кухня", "11,45", "", "1"],
    ["201", "Спальня", "12", "2", "2"],
    ["", "Итого", "42,05", "5", ""],
]


def read(content):
    found = read_schedule(Upload("rooms", content), {"lang": "en"})
    AuditRequest(rooms=found["rooms"])
    return found


@pytest.mark.parametrize(
    ("name", "expected"), [("eksplikaciya_cp1251.csv", (87.95, 7, "PASS")), ("eksplikaciya.xlsx", (132.5, 9, "FAIL"))]
)
def test_samples(toolbox, name, expected):
    audit = toolbox.call("audit_plan", {"rooms": read((ROOT / "fixtures/files" / name).read_bytes())["rooms"]})
    assert (audit.result["total_area_m2"], len(audit.result["rooms"]), audit.status) == expected


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_rooms(way):
    found = read(WAYS[way](SCHEDULE))
    rooms = [
        (room["id"], room["kind"], room["area_m2"], room.get("occupants"), room["storey"]) for room in found["rooms"]
    ]
    assert rooms == [("101", "bedroom", 18.6, 3, 1), ("102", "kitchen", 11.45, None, 1), ("201", "bedroom", 12, 2, 2)]
    assert not found["source"].notes


@pytest.mark.parametrize("lang", LANGS)
def test_our_own_schedule_reads_back(toolbox, lang):
    extra = [{"name": "Games room", "area_m2": 12}]
    design = toolbox.call("design_building", {"people": 42, "per_room": 3, "lang": lang, "extra_rooms": extra})
    rooms = read(toolbox.artifact(design.id, "schedule.xlsx"))["rooms"]
    audit = toolbox.call("audit_plan", {"rooms": rooms})
    assert (audit.status, sum(room["kind"] == "bedroom" for room in rooms)) == ("PASS", design.result["bedrooms"])
    assert audit.result["total_area_m2"] == pytest.approx(design.result["total_area_m2"], rel=1e-3)


def test_sides_counts_and_storey_headings():
    text = "Pièce;Nombre;Longueur (m);Largeur (mm);Hauteur;Nombre de lits\n"
    text += "RDC\nChambre;2;5,8;2,200;2,5;2\nÉtage 1\nSas;1;2;1500"
    first, second, third = read(text.encode())["rooms"]
    sizes = {"length_mm": 5800, "width_mm": 2200, "height_mm": 2500}
    assert first == second == {"name": "Chambre", "kind": "bedroom", "occupants": 2, "storey": 1} | sizes
    assert third["storey"] == 2


def test_a_room_with_no_area_is_not_dropped():
    with pytest.raises(InvalidInput, match="row 3 has no area"):
        read(b"No.;Room;Area;Beds\n1;Bedroom;12;2\n2;Bedroom;;2")


def test_spoiled_files_end_in_a_result_or_a_refusal():
    for content in spoiled(SCHEDULE, 400):
        with suppress(CalcgateError):
            read(content)
