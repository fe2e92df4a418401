"""Layouts that are read at once, and what is asked about in one question."""

import json

import pytest
from openpyxl.styles import Font

from specs.errors import InvalidInput, NeedsInput
from tests.calculators.substation.test_load_list import FILES, demand, read
from tests.tables import as_ods, as_xls, as_xlsx

ROWS = [["Name", "kVA"], ["Pump", 45], ["Old press", 90.5], ["Gate", 4]]


def holding(**columns):
    return [{"column": int(name[1:]), "holds": holds} for name, holds in columns.items()]


@pytest.mark.parametrize(
    ("name", "total_a"),
    [
        ("unit_k_dot_w.csv", 243.6),
        ("serial_no_with_headings.csv", 250.8),
        ("unit_in_own_column.csv", 167.8),
        ("two_sided_panel.csv", 95.3),
        ("summary_under_list.csv", 134.7),
    ],
)
def test_samples(toolbox, name, total_a):
    file = toolbox.add_file(name, (FILES / name).read_bytes())
    arguments = {"file": file, "category": 2, "transformer_kva": "", "title": ""}
    assert toolbox.call("design_substation", arguments).result["load"]["total_a"] == pytest.approx(total_a, rel=2e-3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name;Load K.V.A. / Pump;45", 45),
        ("Name;Load in K W;PF / Pump;45;0.8", 45),
        ("Имя;Нагрузка, к.Вт;cos / Насос;45;0,8", 45),
        ("Name;Motor H.P.;PF / Pump;100;0.8", 74.57),
        ("Name;HP;kW;PF / Pump;10;7.5;0.8", 7.5),
        ("No;Name;Qty;Load each;PF / -;-;-;kW;- / 1;Pump;2;45;0.8", 90),
        ("Name;Load;;PF / Pump;45;kW;0.8 / UPS;60000;VA;0.9", 105),
        ("Name;kVA / Pump;2x15 / Gate;4", 34),
        ("Name;Qty;Working;Standby;kVA each / Pump;3;2;1;10 / Fan;2;1;1;5", 25),
        ("Name;kVA each;Working;Sets, nos;Total kVA / Pump;11;2;3;66 / Fan;5;1;2;10", 76),
        ("Name;kVA each;Trains;Total kVA / Pump;11;3;33 / Fan;5;2;10", 43),
        ("Ckt;Name;kVA;Ckt;Name;kVA / 1;Lights;12;2;Sockets;15 / 3;Heater;30;4;Fan;9 / ;Total;66;;;", 66),
        ("Ckt;Name;kVA;Phase;kVA;Name;Ckt / 1;Lights;2;A;3;Sockets;2 / 3;Heater;4;B;;;", 9),
        ("Name;kVA / Pump;45 / Gate;4 / Total;49 / ; / Item;Value / Calculated load;49 / Selected rating;63", 49),
        ("Name;kVA each;Qty;Of which standby / Pump;30;3;1", 60),
        ("Имя;Рн ед., кВА;Кол-во всего;Резервных / Насос;30;3;1", 60),
        ("Name;Qty;kVA each;Remarks / Pump;3;30;2 duty + 1 standby / Fan;2;15;", 90),
        ("Name;Configuration;kVA each / Pump;2W+1S;30 / Fan;;15", 75),
        ("Имя;Кол-во;Рн ед., кВА / Насос;2 (1 раб., 1 рез.);30 / Станок;1;15+2,2", 47.2),
        ("Name;Rating (kW/set);Qty;PF / Pump;30;2;0.85", 60),
        ("Nom;Puissance;Unité;cos / Compresseur;100;ch;0,8", 74.57),
        ("Ckt;Load name;A;B;C / 1;AHU;6000 VA;6000 VA;6000 VA / 2;Lights;1500 VA;; / 3;Sockets;;1200 VA;", 20.7),
        ("Name;kVA;Floor / Pump;45;2 / Gate;4;3", 49),
    ],
)
def test_layouts(text, expected):
    assert demand(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "asked", "answer", "expected"),
    [
        ("Name;Load (kW/kVA);PF / Pump;45;0.8", "What is the unit", {"unit": "kW"}, 45),
        ("Name;Load (W);PF / Pump;45;0.8 / Press;90;0.8", "0.14 kVA", {"unit": "kW"}, 135),
        ("Name;kW;PF / Pump;45000;0.8", "45000 kVA", {"columns": holding(c2="load_w")}, 45),
        ("Name;kVA;Lines / Pump;45;2 / Gate;4;1", "could change", {"columns": holding(c3="ignore")}, 49),
        ("Name;kVA;Share / Pump;40;0.5 / Gate;4;1", "could change", {"columns": holding(c3="demand_factor")}, 24),
        (
            "Name;kVA / DUTY; / Pump 1;55 / STANDBY LOADS; / Pump 2;50 / YARD; / Gate;4",
            "standby",
            {"standby": "skip"},
            59,
        ),
        ("Name;kVA / Chiller;120 / Diesel generator;200", "no load of its own", {"skip_rows": [3]}, 120),
        ("Name;kVA;Status / Chiller;120; / Press;75;To be removed", "left out", {"skip_rows": [3]}, 120),
        ("Имя;Sр, кВА / ВРУ-1;180 / При пожаре;310", "no load of its own", {"skip_rows": [3]}, 180),
        ("Марка кабеля;Ток, А;Мощность, кВт / ВВГнг 4х16;75;49,5", "catalogue", {"column": 2}, 75),
        ("Марка;Ток, А / ВВГ 4х16;75 / ВВГ 4х25;95", "catalogue", {"column": 2}, 170),
        ("Type;R, ohm/km;I, A / Alpha;0.2;300 / Beta;0.1;400", "catalogue", {"column": 3}, 700),
        (
            (FILES / "working_pumps_and_sets.csv").read_text(),
            "different quantities",
            {"columns": holding(c3="quantity", c5="quantity"), "per": "unit"},
            66.5,
        ),
    ],
)
def test_what_could_change_the_load_is_asked_about(text, asked, answer, expected):
    with pytest.raises(NeedsInput, match=asked):
        read(text)
    assert demand(text, **answer) == pytest.approx(expected)


def test_a_catalogue_in_kiloamperes_is_no_load_list():
    with pytest.raises(InvalidInput, match="does not hold a load list"):
        read((FILES / "cable_catalogue.csv").read_bytes())


def strike(book):
    book.active["A3"].font = Font(strike=True)


@pytest.mark.parametrize("content", [as_xlsx(ROWS, change=strike), as_xls(ROWS, [3]), as_ods(ROWS, [3])], ids="xso")
def test_a_struck_row_is_asked_about(content):
    with pytest.raises(NeedsInput, match="row 3 is struck through"):
        read(content)
    assert (demand(content, skip_rows=[3]), demand(content, keep_rows=[3])) == (49, 139.5)


def test_all_that_is_open_is_one_question_with_the_table():
    text = "Name;Qty;Load;Lines / Pump;2;45;2 / Fan (standby);1;7;1 / Mixer;3;;1 / Total;;97;"
    with pytest.raises(NeedsInput) as caught:
        read(text)
    seen = json.loads(caught.value.to_json())["error"]["seen"]
    assert set(seen["options"]) == {"unit", "standby", "skip_rows", "columns"}
    assert [column["holds"] for column in seen["columns"]] == ["name", "quantity", "load", ""]
    assert [row["row"] for row in seen["rows"] if row.get("is_in_question")] == [2, 3, 4]
    assert "4 «Lines» — не понят" in caught.value.text("ru")
    assert demand(text, unit="kVA", standby="count", skip_rows=[4], columns=holding(c4="ignore")) == 97


@pytest.mark.parametrize(("top", "header_row"), [("", 0), ("Pumpen / Was;Wieviel;Wie stark / ", 2), ("x;y;z / ", None)])
def test_any_layout_can_be_stated(top, header_row):
    text, columns = top + "Pumpe;2;45 / Tor;1;4", holding(c1="name", c2="quantity", c3="load_kva")
    assert demand(text, header_row=header_row, columns=columns, per="unit") == 94


@pytest.mark.parametrize("options", [{"header_row": 9}, {"columns": holding(c9="load")}])
def test_a_mapping_must_fit_the_table(options):
    with pytest.raises(InvalidInput, match="9 is empty"):
        read("Name;kVA / Pump;45", **options)
