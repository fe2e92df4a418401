"""What a drawing's texts say about its rooms."""

import pytest
from shapely import box

from specs.errors import NeedsInput
from tests.calculators.building.drawn_plans import areas, outline, outlined, read, walled, write


@pytest.mark.parametrize("make", [outlined, walled])
@pytest.mark.parametrize(("at", "doubt"), [((14000, 2000), "No closed room"), ((500, 500), "one outline")])
def test_a_label_is_never_dropped(make, at, doubt):
    document = make()
    outline(document.modelspace(), box(-9000, -9000, 30000, 15000))
    write(document.modelspace(), "Bedroom 9, 4 persons", at)
    with pytest.raises(NeedsInput, match=doubt):
        read(document)


def test_a_raised_two_is_read_as_square_metres():
    document = outlined()
    document.modelspace().add_mtext(r"12,5 м{\H0.7x;\S2^ ;}", dxfattribs={"insert": (8000, 900), "char_height": 200})
    assert read(document)["rooms"][2]["written_area_m2"] == 12.5


def test_two_head_counts_in_a_room_are_a_question():
    write((document := outlined()).modelspace(), "4 persons", (1500, 1950))
    with pytest.raises(NeedsInput, match="head counts differ"):
        read(document)


def with_texts(*texts):
    """In the first bedroom, one under another from its label down."""
    document = outlined()
    for line, text in enumerate(texts, 1):
        write(document.modelspace(), text, (1500, 2250 - 300 * line))
    return read(document)


@pytest.mark.parametrize("text", ["h=2,2 м", "H = 2200", "HSP 2,20 m", "Ceiling height: 2.2"])
def test_a_height_with_the_label_is_the_clear_height(text):
    [room] = [room for room in with_texts("13,5", text)["rooms"] if "height_mm" in room]
    assert (room["name"], room["height_mm"]) == ("Bedroom 1", 2200)


def test_a_height_apart_from_the_label_is_listed_as_skipped():
    found = with_texts(*[""] * 5, "h=2100")
    assert not any("height_mm" in room for room in found["rooms"])
    assert "text that labels no room" in [trace.what for trace in found["source"].skipped]


@pytest.mark.parametrize("text", ["1 bunk bed", "1 двухъярусная кровать", "1 lit superposé"])
def test_a_bunk_bed_sleeps_two(text):
    found = with_texts(text)
    assert {room["name"]: room.get("occupants") for room in found["rooms"]}["Bedroom 1"] == 2
    assert "bunk bed" in found["source"].notes[-1]


@pytest.mark.parametrize("make", [outlined, walled])
@pytest.mark.parametrize("is_repeated", [False, True])
def test_numbered_rooms_are_named_by_the_schedule_on_the_sheet(make, is_repeated):
    document = make()
    space = document.modelspace()
    for number, text in enumerate(space.query("TEXT"), 101):
        text.dxf.text = str(number)
    rows = [
        ("Номер", "Наименование", "Площадь, м2", "Мест"),
        ("1", "2", "3", "4"),
        ("101", "Спальня", "13,50", "2"),
        ("102", "Жилая комната", "20,25", "4"),
        ("103", "Кухня", "13,50", ""),
        ("103" if is_repeated else "104", "Коридор", "23,10", ""),
    ]
    xs = (14000, 15500, 20000, 22500, 24000)
    for at, row in enumerate(rows):
        for x, text in zip(xs, row, strict=False):
            write(space, text, (x + 100, 6000 - 600 * at - 400))
    for at in range(len(rows) + 1):
        space.add_line((xs[0], 6000 - 600 * at), (xs[-1], 6000 - 600 * at), dxfattribs={"layer": "T"})
    for x in xs:
        space.add_line((x, 6000), (x, 6000 - 600 * len(rows)), dxfattribs={"layer": "T"})
    rooms = {room["name"][-3:]: room for room in read(document)["rooms"]}
    assert [(rooms[number]["occupants"], rooms[number]["written_area_m2"]) for number in ("101", "102")] == [
        (2, 13.5),
        (4, 20.25),
    ]
    kinds = ["unknown"] * 2 if is_repeated else ["kitchen", "corridor"]
    assert [rooms[number]["kind"] for number in sorted(rooms)] == ["bedroom", "bedroom", *kinds]


def test_several_labels_make_an_open_plan_but_a_bedroom_is_asked_about():
    write((document := outlined("Rooms")).modelspace(), "Dining", (8000, 500))
    assert areas(document)["Kitchen / Dining"] == 13.5
    write(document.modelspace(), "Bathroom", (500, 500))
    with pytest.raises(NeedsInput, match="may be missing") as caught:
        read(document)
    assert [(own.name, own.rooms, own.area_m2) for own in caught.value.seen.layers] == [("Rooms", 4, 70.3)]
    assert read(document, layers=["Rooms"])["rooms"][0]["kind"] == "bedroom"
