from contextlib import suppress

import pytest

from calculators.building.reading.schedule import read_schedule
from specs.contract import LANGS
from specs.errors import CalcgateError, InvalidInput, NeedsInput
from specs.plan import AuditRequest
from specs.tool import Upload
from tests.samples import ROOT
from tests.tables import WAYS, as_csv, as_docx, as_pdf, as_xlsx, spoiled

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


HEADER = ["No.", "Name", "Area, m2"]
LOWER, UPPER = [HEADER, ["1", "Hall", "20"], ["2", "Kitchen", "12"]], [HEADER, ["3", "Bedroom", "14"]]


def sheets(*titles):
    def rename(book):
        for sheet, title in zip(book, titles, strict=True):
            sheet.title = title

    return as_xlsx(LOWER, UPPER, [["Floor", "Area, m2"], [1, 32], [2, 14]], change=rename)


def stacked(lower, upper):
    return as_csv([[lower], *LOWER, [], [upper], *UPPER])


def placed(content):
    return [(room["area_m2"], room["storey"]) for room in read(content)["rooms"]]


@pytest.mark.parametrize(
    "content",
    [
        sheets("1 этаж", "2 этаж", "Сводная"),
        sheets("RDC", "R+1", "Bilan"),
        stacked("Экспликация первого этажа", "Экспликация 2-го этажа"),
        stacked("Basement", "Ground floor"),
        stacked("План на отм. 0.000", "План на отм. +3.300"),
        as_docx("Level 1", LOWER, "Level 2", UPPER),
        as_pdf([["Level 1", "", ""], *LOWER], [["Level 2", "", ""], *UPPER], ruled=True),
        as_csv([["Level 1", "", "", "Level 2"], HEADER * 2, LOWER[1] + UPPER[1], LOWER[2]]),
    ],
    ids=["sheets", "French sheets", "captions", "basement", "elevations", "paragraphs", "pages", "side by side"],
)
def test_the_tables_of_the_storeys_are_one_plan(content):
    assert placed(content) == [(20, 1), (12, 1), (14, 2)]


@pytest.mark.parametrize("titles", [("Option A", "Option B", "Sum"), ("Level 1", "Level 1 (old)", "Sum")])
def test_tables_that_may_be_versions_are_asked_about(titles):
    with pytest.raises(NeedsInput, match="Which table"):
        read(sheets(*titles))


def test_only_a_typical_storey_is_repeated():
    assert placed(stacked("1 этаж", "Типовой этаж (2-3 этажи)"))[2:] == [(14, 2), (14, 3)]
    assert len(placed(stacked("1 этаж", "2-3 этажи"))) == 3


@pytest.mark.parametrize(
    "rows",
    [
        ";Flat A;32 / 1;Hall;20 / 2;Kitchen;12 / ;Flat B; / 3;Bedroom;14 / ;Total;46",
        "1;Hall;20 / 2;Kitchen;12 / 9;Room;Not Placed / Level 1: 2;;32 / 3;Bedroom;14 / Level 2: 1;;14",
        "1;Hall;200 SF / 2;Kitchen;150 SF / ;;350 SF / 3;Bedroom;1,050 SF / ;;1,050 SF",
    ],
)
def test_subtotals_and_unplaced_rooms_are_no_rooms(rows):
    found = read(f"No.;Name;Area / {rows}".replace(" / ", "\n").encode())
    assert [room["id"] for room in found["rooms"]] == ["1", "2", "3"]


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("heading", ["Typical floors 2-4", "Typical floor"])
def test_the_notes_pass_the_guard(toolbox, heading, lang):
    file = toolbox.add_file("rooms.csv", stacked("Ground floor", heading) + b";Total;99")
    envelope = toolbox.call("audit_plan", {"file": file, "lang": lang})
    assert not toolbox.guard(envelope.text, [envelope.id]).violations


def test_a_room_with_no_area_is_not_dropped():
    with pytest.raises(InvalidInput, match="row 3 has no area"):
        read(b"No.;Room;Area;Beds\n1;Bedroom;12;2\n2;Bedroom;;2")


def test_spoiled_files_end_in_a_result_or_a_refusal():
    for content in spoiled(SCHEDULE, 400):
        with suppress(CalcgateError):
            read(content)


@pytest.mark.parametrize(
    ("text", "areas"),
    [
        ("Room;Area / Bedroom;14 / WC;3 / Total;17 / Dining area;20", [14, 3, 20]),
        ("Room;Area / Спальня;14 / Кухня;9 / Итого;23 / Лестничная площадка;7", [14, 9, 7]),
        ("Room;Area / Спальня;14 / Кухня;9 / Жилая площадь;14 / Площадь дома;23", [14, 9]),
        ("Room;Area / Chambre;14 / WC;2 / Surface habitable;16 / Garage;18", [14, 2, 18]),
        ("Room;Area / Bedroom;14 / WC;2 / Flat 1;16 / Bedroom;15 / WC;3 / Flat 2;18", [14, 2, 15, 3]),
        ("Room;Area;Living area;Service area / Bedroom;14;14; / WC;2;;2", [14, 2]),
    ],
)
def test_sums_are_told_from_rooms(text, areas):
    assert [room["area_m2"] for room in read(text.replace(" / ", "\n").encode())["rooms"]] == areas


@pytest.mark.parametrize("rows", ["Gross area;30 / Bedroom;14", "East;21 / Bedroom;14 / WC;2 / Corridor;5"])
def test_a_row_that_may_be_a_sum_is_asked_about(rows):
    with pytest.raises(NeedsInput, match="a sum of rooms"):
        read(f"Room;Area / {rows}".replace(" / ", "\n").encode())


def test_an_unnumbered_row_of_no_known_use_under_a_total_is_asked_about():
    with pytest.raises(NeedsInput, match="Walls"):
        read(b"No;Room;Area\n1;Bedroom;14\n2;WC;2\n;Total;16\n;Walls;3")


def first_room(text):
    found = read(text.replace(" / ", "\n").encode())
    return found["rooms"][0], " ".join(found["source"].notes)


@pytest.mark.parametrize("name", ["Guard bedroom", "Kitchen staff bedroom", "Охрана, спальня", "Gardien - chambre"])
def test_a_room_with_beds_that_is_called_a_bedroom_is_one(name):
    room, _ = first_room(f"Room;Area;Beds / {name};9;3")
    assert (room["kind"], room["occupants"]) == ("bedroom", 3)


@pytest.mark.parametrize("row", ["Guard room;9;3", "Guard bedroom;9;"])
def test_people_in_another_room_are_noted(row):
    assert "not checked as bedrooms: Guard" in first_room(f"Room;Area;People / {row}")[1]


def test_beds_make_a_bedroom_of_any_room():
    assert "were checked as bedrooms: Twin ensuite" in first_room("Room;Area;Beds / Twin ensuite;8;2")[1]


@pytest.mark.parametrize(
    ("titles", "cells", "people"),
    [
        *((title, "2", 4) for title in ("Bunk beds", "Bunks", "Кол-во двухъярусных кроватей", "Lits superposés")),
        ("Кровати 2-ярусные;Кровати одноярусные", "2;1", 5),
        ("Bunk beds;Residents", "2;3", 4),
        ("Beds", "2 bunk", 4),
        ("Remark", "2 bunk beds + 1 single bed", 5),
        ("Remarque", "4 lits dont 2 lits superposés", 4),
        ("Примечание", "кровать двухъярусная - 3", 6),
    ],
)
def test_a_bunk_bed_sleeps_two(titles, cells, people):
    room, notes = first_room(f"Room;Area;{titles} / Bedroom;13;{cells}")
    assert room["occupants"] == people
    assert "bunk bed" in notes


def test_a_remark_gives_a_head_count_or_is_named():
    assert first_room("Помещение;Площадь;Примечание / Жилая комната;12,5;3 чел.")[0]["occupants"] == 3
    assert "not used: Примечание" in first_room("Помещение;Площадь;Примечание / Жилая комната;12,5;угловая")[1]


@pytest.mark.parametrize(
    "rows",
    [
        "101-110;Bedroom;125",
        "101, 102;Bedroom;25",
        "1-8;Bedroom;99 / 9;Hall;20",
        "1 à 8;Chambre;99",
        ";Rooms 201–204;50",
    ],
)
def test_a_row_for_several_rooms_is_asked_about(rows):
    with pytest.raises(NeedsInput, match="several rooms"):
        first_room(f"No;Room;Area / {rows}")


@pytest.mark.parametrize(
    "text",
    [
        "No;Room;Total area;Quantity / 101-110;Bedroom;125;10",
        "No;Room;Area / 1-2;Bedroom;12,5 / 1-3;Hall;20 / 2-5;WC;3 / 3-1;WC;4",
        "No;Room;Area / 101-1;Bedroom;12,5 / 1-102;Hall;20 / 1-103;WC;3",
        "Room;Gross area m2;Net area m2 / Bedroom;14;12,5",
        "Pièce;Surface utile;Surface brute / Chambre;12,5;14",
        "Помещение;Площадь в осях;Площадь / Спальня;14;12,5",
    ],
)
def test_the_net_area_of_one_room_is_found(text):
    assert first_room(text)[0]["area_m2"] == 12.5


@pytest.mark.parametrize("lang", LANGS)
def test_the_notes_on_residents_pass_the_guard(toolbox, lang):
    text = "Room;Area;Bunk beds;Remark;Door 2\nBedroom 1;26;2;3 persons;900\nGuard room 2;9;1;;800"
    envelope = toolbox.call("audit_plan", {"file": toolbox.add_file("rooms.csv", text.encode()), "lang": lang})
    assert len(envelope.source.notes) == 4
    assert not toolbox.guard(envelope.text, [envelope.id]).violations


def test_storeys_in_bare_words_and_bed_spaces(toolbox):
    file = toolbox.add_file("rooms.csv", b"Level;Name;Area m2;Bed spaces\nGround;Bedroom;13;2\nFirst;Bedroom;14;1")
    rooms = toolbox.call("audit_plan", {"file": file}).request["rooms"]
    assert [(room["storey"], room["occupants"]) for room in rooms] == [(1, 2), (2, 1)]


@pytest.mark.parametrize("name", ["Unit A", "Lounge"])
def test_residents_count_whatever_their_room_is_called(toolbox, name):
    text = (ROOT / "fixtures/files/residents_in_unknown_room.csv").read_text().replace("Unit A", name)
    audit = toolbox.call("audit_plan", {"file": toolbox.add_file("rooms.csv", text.encode())})
    assert (audit.status, audit.result["people"]) == ("FAIL", 6)


def test_a_schedule_in_any_layout_can_be_stated(toolbox):
    file = toolbox.add_file("rooms.csv", b"Raum;Leute;Gross;Netto\nA;2;16;14\nB;1;9;\nC;3;22;20\n")
    columns = [{"column": at, "holds": own} for at, own in ((1, "name"), (2, "residents"), (4, "area"))]
    with pytest.raises(NeedsInput, match="row 3 has no area"):
        toolbox.call("audit_plan", {"file": file, "file_options": {"columns": columns}})
    audit = toolbox.call("audit_plan", {"file": file, "file_options": {"columns": columns, "skip_rows": [3]}})
    assert (audit.result["people"], audit.result["total_area_m2"]) == (5, 34)
