"""What a load list states besides its loads is verified, or else named in a note."""

import pytest

from calculators.substation.reading.load_list import read_load_list
from specs.contract import LANGS
from specs.tool import Upload


def read(text, **arguments):
    return read_load_list(Upload("loads", text.replace(" / ", "\n").encode()), arguments)


def notes(text, **arguments):
    return " ".join(read(text, **arguments)["source"].notes)


def feeder(titles, cells):
    [load] = read(f"Name;Iр, А;{titles} / Pump;50;{cells}")["loads"]
    usual = {"name": "Pump", "current_a": 50, "count": 1, "cable_runs": 1, "single_core": False}
    return {name.removeprefix("cable_"): value for name, value in load.items() if usual.get(name) != value}


def design(toolbox, text, **arguments):
    file = toolbox.add_file("loads.csv", text.replace(" / ", "\n").encode())
    return toolbox.call("design_substation", {"file": file, **arguments})


@pytest.mark.parametrize(
    ("titles", "cells", "expected"),
    [
        ("Breaker (A);Cable (mm2);Material", "100;16;Al", {"breaker_a": 100, "mm2": 16, "material": "aluminium"}),
        ("Calibre (A);Section (mm²);Mode de pose", "63;6;enterré", {"breaker_a": 63, "mm2": 6, "laying": "soil"}),
        ("Disjoncteur;Section", "C63;25", {"breaker_a": 63, "mm2": 25}),
        ("Circuit breaker", "3P 80A", {"breaker_a": 80}),
        ("Breaker", "MCCB 100AF/63AT", {"breaker_a": 63}),
        ("Автомат", "ВА57-35 250А", {"breaker_a": 250}),
        ("Ток автомата, А;Ток расцепителя, А;Уставка, А", "250;160;1600", {"breaker_a": 160}),
        ("Кабель", "АВВГ 4х50, L=350 м", {"mm2": 50, "material": "aluminium", "length_m": 350}),
        ("Кабель", "2хАВБбШв-1 4х120 в земле", {"mm2": 120, "runs": 2, "material": "aluminium", "laying": "soil"}),
        ("Марка и сечение кабеля", "ВВГнг(А)-LS 2(5х16)", {"mm2": 16, "runs": 2, "material": "copper"}),
        ("Марка кабеля;Сечение, мм2;Кол-во кабелей", "ВВГ;3х95+1х50;2", {"mm2": 95, "runs": 2, "material": "copper"}),
        ("Cable", "4C x 16 mm2 Cu XLPE 0.6/1 kV", {"mm2": 16, "material": "copper"}),
        ("Cable size;No. of runs", "70;3", {"mm2": 70, "runs": 3}),
        ("Câble", "U1000 AR2V 4x(1x240)", {"mm2": 240, "single_core": True, "material": "aluminium"}),
        ("Câble", "R2V 5G2,5 - 40 m", {"mm2": 2.5, "material": "copper", "length_m": 40}),
        ("Примечание", "L = 1 200 м", {"length_m": 1200}),
        *((title, "0,35", {"length_m": 350}) for title in ("L, км", "Длина, км", "Length (km)", "Longueur (km)")),
        ("Км", "0,9", {"cos_phi": 0.9}),
    ],
)
def test_a_feeder_is_read(titles, cells, expected):
    assert feeder(titles, cells) == expected


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        *(("Breaker (A)", cell) for cell in ("225", "250/200", "TBD")),
        *(("Cable", cell) for cell in ("4x240", "2x120", "4x300", "4x16, 4x25", "4x95 x2", "16", "1x16")),
        ("Cable size (AWG)", "10"),
        ("QF", "1"),
        ("Degree of protection", "20"),
        ("Кабель", "в трубе 50 мм"),
        ("Кабель", "две нитки 4х16"),
        ("Breaker frame (A)", "250"),
        ("Способ прокладки", "в земле в трубе"),
        ("Supplier", "Acme"),
        ("Remark", "runs at night"),
        ("Starting current, A", "300"),
    ],
)
def test_what_is_not_used_is_named(title, cell):
    assert not feeder(title, cell)
    assert title in notes(f"Name;Iр, А;{title} / Pump;50;{cell}")


def test_a_list_fails_as_its_request_does(toolbox):
    text = "Feeder;Load kW;PF;Breaker (A);Cable (mm2);Material;Length (m) / Pump;90;0.85;100;16;Al;120"
    envelope = design(toolbox, text)
    failed = {check["id"] for check in envelope.result["checks"] if check["status"] == "FAIL"}
    assert {"feeder_breaker", "feeder_cable", "voltage_drop"} <= failed


@pytest.mark.parametrize(
    "text",
    [
        "Имя;Iр, А;Секция / Цех;500;1 / Склад;400;1 / АБК;70;2",
        "Name;A;Bus / Saw;500;A / Kiln;400;A / Fan;70;B",
        "Nom;Ib (A);Section / Four;500;1 / Scie;400;1 / Pompe;70;2",
        "Имя;Iр, А / Секция 1; / Цех;500 / Склад;400 / Итого по секции 1;900 / II с.ш.; / АБК;70",
        "Bus section 1 / Name;A / Saw;500 / Kiln;400 / Bus section 2 / Name;A / Fan;70",
    ],
)
def test_bus_sections_are_kept(toolbox, text):
    assert design(toolbox, text).result["load"]["sections_a"] == [900, 70]
    assert "more sections" in design(toolbox, text, transformers=1).text


def test_a_third_section_voids_them_all():
    assert "more sections" in notes("Name;A;Bus / Saw;50;1 / Kiln;40;2 / Fan;7;3")


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("Name;Phase;A / Saw;L1;10 / Kiln;L1;12 / Fan;L1;15", True),
        ("Name;Phase;A / Saw;L1;10 / Kiln;L2;12 / Fan;L3;15", False),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA) / Board;20;2;2", True),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA) / Board;8;8;8", False),
    ],
)
def test_uneven_phases_are_noted(text, is_noted):
    assert ("heaviest phase" in notes(text)) == is_noted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Имя;Iр, А;Категория надежности / Насос;55;I / Цех;120;II", 1),
        ("Name;A;Category / Saw;55;3 / Kiln;12;2", 2),
        ("Name;A;Category / Saw;55;3 / Kiln;12;", None),
        ("Name;A;Category / Saw;55;Motors / Kiln;12;Heating", None),
        ("Нагрузки II категории / Имя;Iр, А / Цех;120", 2),
        ("Bilan, catégorie 3 / Nom;Ib (A) / Four;120", 3),
    ],
)
def test_the_strictest_category_serves_where_the_request_has_none(text, expected):
    assert read(text).get("category") == expected
    assert "category" not in read(text, category=1)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("arguments", [{}, {"category": 3}, {"category": None}])
def test_the_notes_are_in_the_text_and_pass_the_guard(toolbox, lang, arguments):
    text = (
        "Ведомость КТП-250/6/0,4, категория II / Name;Phase;kVA each;Breaker (A);Cable (mm2);Bus;Icu, 400 V"
        " / Pump (2 off);L1;9;225;3x16+1x10;1;25 / Fan 2x4 kVA;L1;8;63 A, 50 A;4x240;2;25"
    )
    envelope = design(toolbox, text, lang=lang, **arguments)
    assert len(envelope.source.notes) > 8
    assert all(note in envelope.text for note in envelope.source.notes)
    assert not toolbox.guard(envelope.text, [envelope.id]).violations
