from contextlib import suppress
from datetime import date

import pytest

from calculators.substation.reading.uploads import read_upload
from specs.contract import LANGS
from specs.errors import CalcgateError, InvalidInput, NeedsInput, TooLarge
from specs.files import LoadListOptions
from specs.substation import SubstationRequest
from specs.tool import Upload
from tests.samples import ROOT
from tests.tables import WAYS, as_docx, as_xlsx, spoiled

FILES = ROOT / "fixtures/files"
LIST = [
    ["Наименование", "Кол-во", "Рн ед., кВт", "Кс", "cos f"],
    ["Насос", "2", "18,5", "0,8", "0,85"],
    ["Котельная", "1", "74", "0,75", "0,9"],
    ["Резерв", "", "", "", ""],
    ["Столовая", "3", "9,6", "0,6", "0,95"],
    ["Итого", "", "139,8", "", ""],
]


def read(content, **options):
    content = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
    return read_upload(Upload("loads", content), {"lang": "en", "file_options": LoadListOptions(**options)})


def demand(content, **options):
    """In the list's own unit."""
    return sum(
        load["count"]
        * load.get("demand_factor", 1)
        * sum(load.get(own, 0) for own in ("current_a", "power_kw", "power_kva"))
        for load in read(content, **options)["loads"]
        if "role" not in load
    )


@pytest.mark.parametrize(
    ("name", "total_a"),
    [
        ("loads_clean.csv", 544.8),
        ("nagruzki_cp1251.csv", 487.15),
        ("nagruzki_utf16.txt", 444.2),
        ("perechen_itogo_rezerv.csv", 422),
        ("nagruzki_units_in_cells.csv", 1772.5),
        ("bilan_puissance_fr.csv", 405.91),
        ("raschet_rr_beside_rust.csv", 539.46),
        ("nagruzki_second_sheet.xlsx", 340.95),
        ("zadanie_table.docx", 431.6),
        ("vedomost_ruled.pdf", 428.82),
    ],
)
def test_samples(toolbox, name, total_a):
    file = toolbox.add_file(name, (FILES / name).read_bytes())
    envelope = toolbox.call("design_substation", {"file": file, "category": 2, "lang": "ru"})
    assert envelope.result["load"]["total_a"] == pytest.approx(total_a, rel=1e-3)


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_loads(way):
    found = read(WAYS[way](LIST))
    figures = [(load["count"], load["power_kw"], load["demand_factor"], load["cos_phi"]) for load in found["loads"]]
    assert figures == [(2, 18.5, 0.8, 0.85), (1, 74, 0.75, 0.9), (3, 9.6, 0.6, 0.95)]
    assert len(found["source"].notes) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ток, А / 12,5 / 20", 32.5),
        ("Name,Current, A / Saw,12 / Kiln,20", 32),
        ("Load,Qty,kVA,DF / Saw,2,10,50% / Kiln,1,20,1", 30),
        ("Load name;Power (W);PF / Saw;1 500;0,9 / Kiln;2 MW;0,9", 2001.5),
        ('Name,Current (A) / Saw,"1,200" / Kiln,12.5', 1212.5),
        ("Name;Current (A) / Saw;1,200 / Kiln;12,5", 13.7),
        ("Name;Qty;Total power, kVA / Saw;4;100", 100),
        ("Имя;n;Рн, кВт;Руст, кВт;Кс;tg φ / Насос;2;10;20;0,5;0,75", 10),
        ("Имя;n;Рн, кВт;Кс;Рр, кВт;Qр, квар / Насос;2;10;0,6;12;9", 12),
        ("Имя;Кол.;Руст, кВА / Насос;2;10 / Кран;3;30 / Итого;;40", 40),
        ("Наименование;Мощность, кВА;;Кс / ;установленная;расчётная; / Цех;100;60;0,6", 60),
        ("Désignation;P (kVA);Ku;Ks / Four;100;0,8;0,5", 40),
        ("Name;Current, A / Saw;10 / Kiln;20 / ;30", 30),
        ("№;Name;Current, A / 1;Shop;30 / 1.1;Saw;10 / 1.2;Kiln;20 / 2;Yard;5", 35),
        ("Name;Ток, А / Цех 1; / Пила;10 / Итого по цеху;10 / Резервуар;20 / Всего;30", 30),
        ("Name;Value;Load;Unit / Saw;;10;kVA", 10),
        ("Name;Ph;Load, kVA;Load, A / Saw;3;10; / Lamp;1;;5", 15),
        ("Наименование;Iр, А;Пусковой ток, А;Iн автомата, А / Насос;10;70;16", 10),
        ("Наименование;Руст, кВт;Кс;cosφ/tgφ / Насос;10;0,5;0,8/0,75", 5),
        ("Consumer;Connected load (kVA);Demand factor;Demand load (kVA) / Saw;10;0.5;5", 5),
        ("Наименование нагрузки;Кол-во фаз;Нагрузка, кВ·А;Длина кабеля, м / Цех;3;10;50", 10),
        ("Имя;Руст, кВт;Коэф. мощности;Коэф. участия в максимуме / Дом;10;0,9;0,5", 5),
        ("Имя;Кол-во (раб./рез.);Мощность ед., кВА / Насос;2/1;10", 20),
        ("Name;No. off;Unit rating (kVA) / Pump;4;10", 40),
        ("Name;Nos;FLC (A) / Pump;3;10", 30),
        ("Récepteur;Puissance utile (kW);Rendement;Cos φ / Pompe;9;90%;0,8", 10),
        ("Récepteur;Puissance absorbée (kW);Rendement;Cos φ / Pompe;9;90%;0,8", 9),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA) / Lamp;;2; / Fan;6;6;6", 20),
        ("Name;L1 (A);L2 (A);L3 (A) / Fan;5;7;6", 7),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA);Load (kVA) / Fan;6;6;6;18", 18),
        ("Имя;Нагрузка, кВА;; / ;A;B;C / Щит;5;7;6", 18),
        ("№;Имя;Sр, кВА / 1;Цех;10 / 2;Склад;20 / ;На шинах;30", 30),
        ("Имя;Рр, кВт;Qр, квар / Цех;100;75 / Конденсаторная установка;;50", 100),
        ("Наименование;Цех;Склад / Кс;0,5;1 / Sуст, кВА;10;20", 25),
    ],
)
def test_understood(text, expected):
    assert demand(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("content", "option", "answer", "expected"),
    [
        ((FILES / "avtomaty_only.csv").read_bytes(), "column", 4, 1380),
        ((FILES / "loads_no_unit.csv").read_bytes(), "unit", "kW", 325),
        ("Name;Iн, А / Saw;250 / Kiln;100", "column", 2, 350),
        ("Name;Winter, kVA;Summer, kVA / Saw;10;20", "column", 3, 20),
        ("Name;Power, kW / Saw;10", "cos_phi", 0.9, 10),
        ("Name;Current, A / Saw;1,200", "decimal_mark", ".", 1200),
        ("Name;Qty;Installed, kVA / Saw;2;10", "per", "row", 10),
        ("Name;Current, A / Pump;10 / Pump (standby);10", "standby", "skip", 10),
        ("Name;Qty;Current, A / Pump;1;10 / Fan;2;", "skip_rows", (3,), 10),
        ("Name;Current, A / Shop;10 / of which lighting;2", "keep_rows", (3,), 12),
        ("Name;Voltage, kV;Load, kVA / Saw;0,4;10 / Mill;6;500", "skip_rows", (3,), 10),
        ("Name;kVA;Remark / Saw;10; / Heater;5;not included", "skip_rows", (3,), 10),
        ("Name;kVA / Saw;10 / Transformer losses;1", "keep_rows", (3,), 11),
        ("Name;kVA / Saw;10 / Kiln;20 / Fan;5 / Busbar;35", "keep_rows", (5,), 70),
        (as_xlsx([["Name", "kVA"], ["Saw", 1]], [["Name", "kVA"], ["Saw", 2]]), "sheet", 2, 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_question_names_the_option_that_settles_it(content, option, answer, expected):
    with pytest.raises(NeedsInput, match=f"file_options.{option}"):
        read(content)
    assert demand(content, **{option: answer}) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((FILES / "scan0007.pdf").read_bytes(), "scan"),
        ((FILES / "eksplikaciya.xlsx").read_bytes(), "does not hold a load list"),
        ("Dear all, / the load is 400 A, as agreed.", "does not hold a load list|No row"),
        ("Name;Current, A / Saw;2x15x", "'15x' in row 2"),
        ("Name;Current, A / Saw;10 / Kiln;TBD", "'TBD' in row 3"),
        ("Name,Current (A) / Saw,10 / Kiln,12,5", "more cells in row 3"),
        ("Name;Current, A;Kd / Saw;10;80", "row 2, `demand_factor`"),
        (as_xlsx([["Name", "kVA"], ["Saw", 1], ["Kiln", "=B2*2"]]), "row 3.*no saved value"),
        (as_xlsx([["Name", "kVA"], ["Saw", date(2025, 5, 12)]]), "stored as a date"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InvalidInput, match=message) as caught:
        read(content)
    assert caught.value.code == "invalid_input"


def test_what_could_change_the_load_is_noted():
    notes = " ".join(read("Name;Current, A;Growth / Saw;10;1,2 / Total;25;")["source"].notes)
    assert "is 25, but the rows add up to 10" in notes
    assert "Growth" in notes


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Alimentation;Ib (A) / Four;Tri+N;86 / Ballon;Mono;13",
        "Имя;Фаза;Iр, А / Печь;L1, L2, L3;86 / Бойлер;L2;13",
        "Name;L1 (A);L2 (A);L3 (A) / Oven;86;86;86 / Boiler;;13;",
    ],
)
def test_phases_are_found_wherever_they_stand(text):
    assert [load["phases"] for load in read(text)["loads"]] == [3, 1]


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    "text",
    [
        "Name;Qty;kVA each\nLamp;300;0,1\nTotal;;7",
        "Name;L1 (kVA);L2 (kVA);L3 (kVA)\nFan;6;6;6",
        "Name;Shaft power each, kW;Efficiency;PF\nPump;9;0,9;0,8",
    ],
)
def test_the_notes_pass_the_guard(toolbox, text, lang):
    file = toolbox.add_file("loads.csv", text.encode())
    envelope = toolbox.call("design_substation", {"file": file, "category": 2, "lang": lang})
    assert not toolbox.guard(envelope.text, [envelope.id]).violations


def test_hidden_rows_count_and_hidden_sheets_do_not():
    def change(book):
        book.worksheets[0].row_dimensions[3].hidden = True
        book.worksheets[0]["C2"].number_format = "0%"
        book.worksheets[1].sheet_state = "hidden"

    content = as_xlsx(*[[["Name", "kVA", "Kd"], ["Saw", 10, 0.5], ["Kiln", 20, 1]]] * 2, change=change)
    source = read(content)["source"]
    assert (demand(content), source.notes) == (25, ("Hidden rows were counted too.",))
    assert "hidden sheet" in source.skipped[0].what


def test_a_load_merged_over_two_rows_counts_once():
    first, next_ = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    header = [[("Name", first), ("Power, kVA", '<w:gridSpan w:val="2"/>')], [("", next_), "installed", "design"]]
    assert demand(as_docx([*header, ["Saw", "9", ("7", first)], ["Kiln", "", ("", next_)]])) == 7


def test_limits():
    with pytest.raises(TooLarge, match="rows"):
        read("Name;kVA" + " / Saw;1" * 30_000)
    with pytest.raises(TooLarge, match="rows of figures"):
        read("Name;kVA" + " / Total;1" * 2000)
    with pytest.raises(TooLarge, match="too much text"):
        read((" / " + "word;" * 400) * 50)
    with pytest.raises(TooLarge, match="cells"):
        read(as_xlsx([["Name"]], change=lambda book: book.worksheets[0].merged_cells.add("A1:XFD1048576")))


def test_spoiled_files_end_in_a_result_or_a_refusal():
    for content in spoiled(LIST, 400):
        with suppress(CalcgateError):
            SubstationRequest(loads=read(content)["loads"])


@pytest.mark.parametrize(
    ("rows", "sums"),
    [
        ("Lathe;41 / Press;35 / Crane;22 / Shop;98 / Pump;17 / Boiler;52 / Plant;69", (5, 8)),
        ("DB-1;98 / Lathe;41 / Press;57 / DB-2;69 / Pump;17 / Boiler;52", (5, 2)),
        ("Lathe;98 / Pump;69 / Total;167 / Chosen transformer;231", (5,)),
        ("Lathe;98 / Pump;69 / Всё с Ко=0,9;150", (4,)),
        ("Lathe;98 / Pump;69 / TGBT;167", (4,)),
    ],
)
def test_each_sum_by_another_name_is_asked_about(rows, sums):
    text = f"Load;Current (A) / {rows}"
    for answered, number in enumerate(sums):
        with pytest.raises(NeedsInput, match=f"add {number} to"):
            read(text, skip_rows=sums[:answered])
    assert demand(text, skip_rows=sums) == 167
    assert demand(text, keep_rows=sums) > 167


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name;Sр, кВА;Коэф. участия в максимуме / Дом;100;1 / Школа;50;0,4", 120),
        ("Name;Sуст, кВА;Кс;Sр, кВА;Ко / Цех;200;0,5;100;0,8", 80),
        ("Name;Sуст, кВА;Кс;Sр, кВА;Ко / Цех;200;0,5;80;0,8", 80),
    ],
)
def test_a_coincidence_factor_after_a_design_load_counts_once(text, expected):
    assert demand(text) == expected


def test_cells_tell_what_load_and_units_mean():
    [load] = read("Load;kVA each;Units / Pump;20;3")["loads"]
    assert (load["name"], load["count"]) == ("Pump", 3)


@pytest.mark.parametrize(
    ("content", "row", "amps"),
    [
        ("Name;A / Pump;41 / Total heat exchanger;12 / Lights;5", 3, 58),
        ("Name;A / Total heat exchanger;12 / Pump;41 / Lights;17", 2, 70),
        ("No;Name;A / 1;Pump;41 / 2;Lights;17 / 3;Total heat exchanger;63", 4, 121),
        ("Name;A / Pump;41 / Fan;8 / Total heat exchanger;63 / Lights;17 / Total;129", 4, 129),
    ],
)
def test_a_load_that_is_named_like_a_total_is_asked_about(content, row, amps):
    with pytest.raises(NeedsInput, match=f"Total heat exchanger.* row {row} is named like a total"):
        read(content)
    assert demand(content, keep_rows=[row]) == amps


@pytest.mark.parametrize(
    ("rows", "kept", "amps"),
    [
        ("Цех 1, всего;120 / Цех 2, всего;90 / Склад;10", (2, 3), 220),
        ("Цех 1, всего;120 / Цех 2, всего;120", (2, 3), 240),
        ("Итого по цеху 1;120 / Итого по цеху 2;90 / Склад;10", (2, 3), 220),
        ("Saw;100 / Kiln;110 / Office total;150", (4,), 360),
        ("Four;12 / Total atelier;90", (3,), 102),
        ("Цех;120 / Итоговый контроль;30 / Склад;10", (), 160),
        ("Цех 1, всего;30 / Пила;10 / Печь;20 / Цех 2, всего;12 / Кран;5 / Свет;7", (), 42),
        ("Saw;10 / Kiln;20 / Shop total;30 / Total with margin;36", (), 30),
    ],
)
def test_a_total_with_a_name_of_its_own_must_be_a_sum(rows, kept, amps):
    for answered, number in enumerate(kept):
        with pytest.raises(NeedsInput, match=f"add {number} to"):
            read(f"Name;A / {rows}", keep_rows=kept[:answered])
    assert demand(f"Name;A / {rows}", keep_rows=kept) == amps


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Name;kVA / {name};55"
            for name in (
                *("Насос (3 шт.)", "Насосы - 3шт", "3 насоса", "3 x Chiller", "Pumps (3 off)", "Pump x3", "3 No. fans"),
                *("3 pompes", "Pompe (3 unités)", "Pump, qty: 3", "Pump 55 kVA (3 pcs)", "Fan (3x)"),
            )
        ),
        "Name;Qty;kVA / Pump (3 off);1;55",
        "Load;No.;kVA / Chiller;3;55",
        "Désignation;N°;kVA / Pompe;3;55",
    ],
)
def test_a_quantity_outside_its_column_is_asked_about(text):
    with pytest.raises(NeedsInput, match=r"3 units.*file_options\.per"):
        read(text)
    assert (demand(text, per="unit"), demand(text, per="row")) == (165, 55)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name;kW;PF / Вентилятор 2х15 кВт;15;1", 30),
        ("Name;kW;PF / Вентилятор 2х15 кВт;30;1", 30),
        ("Name;kW;PF / Насос, 3 шт. по 5,5 кВт;5,5;1", 16.5),
        ("Name;kW;PF / 2 pompes de 15 kW;15;1", 30),
        ("Name;Qty;kW;PF / Lamp 2x36 W;100;0,072;1", 7.2),
        ("Name;Qty;kVA / Pump (3 off);3;10", 30),
        ("Name;kVA each / Pump (3 off);10", 30),
        ("Имя;Sном ед., кВА;Sр, кВА / Насос (3 шт.);10;24", 24),
        ("Name;kVA / Pump (3 off);10 / Fan;7 / Total;37", 37),
        ("Name;Sр, кВА / Насос (3 шт.);10 / Кран;7 / Итого;17", 17),
        ("Load;No.;kVA / Saw;1;10 / Kiln;2;20", 30),
        ("Load;No.;kVA / Saw;101;10 / Kiln;104;20", 30),
        ("Name;kVA / Склад 12х24;1 / Щит 3х380 В;2 / Pump No. 3;3 / Box 2;4 / 3 phase oven;5 / Цех 2;7", 22),
    ],
)
def test_a_quantity_in_a_name_is_settled_where_the_list_shows_how(text, expected):
    assert demand(text) == pytest.approx(expected)


def test_a_rated_current_beside_the_design_one_is_the_breaker():
    loads = read("Désignation;Ib (A);In (A);Alimentation / Pompe;41;50;Tri 400 V + N / Four;17;20;Mono 230 V")["loads"]
    assert [(load["current_a"], load["breaker_a"], load["phases"]) for load in loads] == [(41, 50, 3), (17, 20, 1)]


def test_words_name_a_load_better_than_its_tag():
    assert read("equipment_id;equipment_name;A / P-101;Door heater;12")["loads"][0]["name"] == "Door heater"


def test_a_total_may_hold_the_rows_that_are_left_out():
    assert demand("Name;A / Pump;41 / Standby pump;41 / Fan;8 / Total MCC 1;90", standby="skip") == 49
