"""What a load list states besides its loads is verified, or else named in a note."""

import pytest

from calculators.substation.reading.uploads import read_upload
from specs.contract import LANGS
from specs.tool import Upload

CURVE_C = {"release": "thermal_magnetic", "ii_a": 630}


def read(text, **arguments):
    return read_upload(Upload("loads", text.replace(" / ", "\n").encode()), arguments)


def notes(text, **arguments):
    return " ".join(read(text, **arguments)["source"].notes)


def feeder(titles, cells):
    [load] = read(f"Name;Iр, А;{titles} / Pump;50;{cells}")["loads"]
    usual = {"name": "Pump", "current_a": 50, "count": 1, "cable_runs": 1, "single_core": False}
    return {name.removeprefix("cable_"): value for name, value in load.items() if usual.get(name) != value}


def marked(mark, material, insulation, cores, mm2, **more):
    return {"mark": mark, "material": material, "insulation": insulation, "cores": cores, "mm2": mm2} | more


def design(toolbox, text, **arguments):
    file = toolbox.add_file("loads.csv", text.replace(" / ", "\n").encode())
    return toolbox.call("design_substation", {"file": file, **arguments})


@pytest.mark.parametrize(
    ("titles", "cells", "expected"),
    [
        ("Breaker (A);Cable (mm2);Material", "100;16;Al", {"breaker_a": 100, "mm2": 16, "material": "aluminium"}),
        ("Calibre (A);Section (mm²);Mode de pose", "63;6;enterré", {"breaker_a": 63, "mm2": 6, "laying": "soil"}),
        ("Disjoncteur;Section", "C63;25", {"breaker_a": 63, "mm2": 25, "settings": CURVE_C}),
        ("Автомат, А;Характеристика", "63;С", {"breaker_a": 63, "settings": CURVE_C}),
        ("Circuit breaker", "3P 80A", {"breaker_a": 80}),
        ("Calibre (A)", "4x80", {"breaker_a": 80}),
        ("Supply", "230V/1ph/50Hz", {"phases": 1}),
        ("Автомат, А;Iотс, А", "160;800", {"breaker_a": 160, "settings": {"ii_a": 800}}),
        ("Breaker", "MCCB 100AF/63AT", {"breaker_a": 63}),
        ("Автомат", "ВА57-35 250А", {"breaker_a": 250, "settings": {"release": "thermal_magnetic"}}),
        (
            "Автомат, А;Отсечка, А;Icu, кА",
            "160;2000;10",
            {"breaker_a": 160, "settings": {"ii_a": 2000}, "breaking_ka": 10},
        ),
        ("Breaker (A);Ii (A)", "160;800", {"breaker_a": 160, "settings": {"ii_a": 800}}),
        ("Примечание", "работает только при пожаре", {"role": "fire"}),
        (
            "Ток автомата, А;Ток расцепителя, А;Уставка, А",
            "250;160;1600",
            {"breaker_a": 160, "settings": {"ii_a": 1600}},
        ),
        ("Breaker (A);Setting (A)", "100;80", {"breaker_a": 100, "settings": {"ir_a": 80}}),
        ("Кабель", "АВВГ 4х50, L=350 м", marked("АВВГ", "aluminium", "pvc", 4, 50, length_m=350)),
        ("Кабель", "2хАВБбШв-1 4х120 в земле", marked("АВБбШв-1", "aluminium", "pvc", 4, 120, runs=2, laying="soil")),
        ("Кабель", "АПвБШв 4×240", marked("АПвБШв", "aluminium", "xlpe", 4, 240)),
        ("Марка и сечение кабеля", "ВВГнг(А)-LS 2(5х16)", marked("ВВГнг(А)-LS", "copper", "pvc", 5, 16, runs=2)),
        (
            "Марка кабеля;Сечение, мм2;Кол-во кабелей",
            "ВВГ;3х95+1х50;2",
            marked("ВВГ", "copper", "pvc", 4, 95, runs=2, neutral_mm2=50),
        ),
        ("Cable", "4x95+1x50", {"mm2": 95, "cores": 5, "pe_mm2": 50}),
        ("Cable", "3x95+2x50", {"mm2": 95, "cores": 5, "neutral_mm2": 50}),
        ("Cable", "4C x 16 + E", {"mm2": 16, "cores": 5}),
        ("Cable", "4C x 16 mm2 Cu XLPE 0.6/1 kV", {"mm2": 16, "cores": 4, "material": "copper", "insulation": "xlpe"}),
        (
            "Cable size;Cores;Neutral;Insulation",
            "70;4;35;PVC",
            {"mm2": 70, "cores": 4, "neutral_mm2": 35, "insulation": "pvc"},
        ),
        ("Cable size;No. of runs", "70;3", {"mm2": 70, "runs": 3}),
        ("Câble", "U1000 AR2V 4x(1x240)", marked("AR2V", "aluminium", "xlpe", 4, 240, single_core=True)),
        ("Câble", "R2V 5G2,5 - 40 m", marked("R2V", "copper", "xlpe", 5, 2.5, length_m=40)),
        ("Способ прокладки;Кабелей в траншее", "в земле в трубе;4", {"laying": "pipe", "grouped": 4}),
        ("Способ пуска", "УПП", {"motor": {"start": "soft"}, "feeds": "board"}),
        ("Starting current, A", "300", {"motor": {"multiple": 6}, "feeds": "board"}),
        ("Пуск;Iп/Iн", "звезда-треугольник;7,5", {"motor": {"start": "star_delta", "multiple": 2.5}, "feeds": "board"}),
        ("Режим;Пара", "пожарный;Н-1", {"role": "fire", "pair": "Н-1"}),
        ("Категория", "II", {"category": 2}),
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
        *(("Cable", cell) for cell in ("4x400", "2x120", "4x16, 4x25", "4x95 x2", "16", "1x16", "YAKY 4x120")),
        *(("Кабель", cell) for cell in ("две нитки 4х16", "ААБл 4х70", "СИП-2 4х70")),
        ("Cable size (AWG)", "10"),
        ("Предохранитель, А", "100"),
        ("Способ пуска", "реакторный"),
        ("Способ прокладки", "по дну реки"),
        ("Категория", "I особая"),
        ("Iав, А", "90"),
        ("Перспектива, А", "90"),
        ("Гармоники", "35"),
        *(("Примечание", cell) for cell in ("однофазный 220 В", "тяжёлый пуск 20 с", "в земле")),
    ],
)
def test_what_is_stated_but_not_checked_is_no_pass(toolbox, title, cell):
    envelope = design(toolbox, f"Name;Iр, А;{title} / Mill;50;{cell}")
    assert envelope.status == "INFO"
    assert title in envelope.text


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("QF", "1"),
        ("Degree of protection", "20"),
        ("Breaker frame (A)", "250"),
        ("Supplier", "Acme"),
        ("Remark", "at night"),
    ],
)
def test_what_is_not_used_is_named(title, cell):
    assert not feeder(title, cell)
    assert title in notes(f"Name;Iр, А;{title} / Pump;50;{cell}")


def test_a_lists_cable_is_the_one_that_is_checked_and_drawn(toolbox):
    envelope = design(toolbox, "Имя;Iр, А;Кабель;Длина, м / Цех;300;АПвБШв 4×240 в земле;120", lang="ru")
    cable = envelope.result["feeders"][0]["cable"]
    assert (cable["material"], cable["insulation"], cable["section_mm2"], cable["runs"]) == (
        "aluminium",
        "xlpe",
        240,
        1,
    )
    assert "АПвБШв 4×240" in toolbox.artifact(envelope.id, "diagram.svg").decode()


@pytest.mark.parametrize(
    "text",
    [
        "Наименование;Кол-во;Рн ед., кВт;Ки;cos φ / Станок;4;75;0,2;0,65",
        "Наименование;Кол-во;Рн ед., кВт;Ки;cos φ;Ки·Рн, кВт / Станок;4;75;0,2;0,65;60",
        "Name;Qty;kW each;Utilisation;PF / Lathe;4;75;0.2;0.65",
    ],
)
def test_a_lists_utilisation_is_no_demand_factor(toolbox, text):
    assert design(toolbox, text, category=3).result["transformer"]["rated_kva"] == 160


def test_the_factors_of_an_iec_list_are_multiplied():
    assert read("Nom;Puissance (kVA);Ku;Ks / Four;100;0,8;0,5")["loads"][0]["demand_factor"] == 0.4


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Имя;Iр, А;Режим / Насос 1;200;рабочий / Насос 2;200;резервный", {}),
        ("Имя;Кол-во (раб./рез.);Ток ед., А / Насос;1/1;200", {}),
        ("Name;A / Pump;200 / Pump (standby);200", {"standby": "feeder"}),
    ],
)
def test_a_lists_standby_has_a_feeder_and_adds_no_load(toolbox, text, options):
    result = design(toolbox, text, file_options=options).result
    assert (result["load"]["total_a"], sorted(feeder["bus_section"] for feeder in result["feeders"])) == (200, [1, 2])


def test_a_spare_way_keeps_its_breaker(toolbox):
    _, spare = design(toolbox, "Имя;Iр, А;Автомат, А / Цех;200;250 / Резерв;;100 / Резерв;;").result["feeders"]
    assert (spare["role"], spare["breaker_a"], spare["cable"]) == ("spare", 100, None)


def test_two_inputs_of_one_consumer_are_a_pair(toolbox):
    envelope = design(toolbox, "Имя;Iр, А;Iав, А / Дом 1, ввод 1;150;280 / Дом 1, ввод 2;140;280 / Дом 2, ввод 1;70;")
    assert (envelope.status, [own.get("paired_a") for own in envelope.result["feeders"]]) == ("PASS", [290, 290, None])


@pytest.mark.parametrize(
    ("title", "arguments", "expected"),
    [
        (
            "Журнал 2КТП-630/6/0,4, Y/Yн-0",
            {},
            {"transformer_kva": 630, "transformers": 2, "hv_kv": 6, "nameplate": {"vector_group": "Yyn"}},
        ),
        ("Loads of KTP 2x400", {}, {"transformer_kva": 400, "transformers": 2}),
        ("Журнал КТП-250", {"transformer_kva": 400}, {}),
        ("Нагрузки КТП-12, 0,4 кВ", {}, {}),
        ("Нагрузки ТП 6/0,4", {"hv_kv": 10}, {"unchecked": ["Нагрузки ТП 6/0,4"]}),
    ],
)
def test_the_title_gives_what_the_call_leaves_out(title, arguments, expected):
    fields = read(f"{title} / Имя;Iр, А / Цех;120", **arguments)
    assert {name: value for name, value in fields.items() if name not in ("loads", "source")} == expected


def test_a_lists_capacitor_bank_is_counted():
    assert read("Имя;Pр, кВт;cos φ / Цех;120;0,7 / УКРМ 75 квар;;")["compensation_kvar"] == 75


def test_stated_phases_are_kept(toolbox):
    assert design(toolbox, "Name;Phase;A / Saw;L1;10 / Kiln;L1;12 / Fan;L1;17").result["load"]["total_a"] == 39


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
        ("Name;Phase;A / Saw;L1;10 / Kiln;L2;12 / Fan;L3;15", False),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA) / Board;20;2;2", True),
        ("Name;L1 (kVA);L2 (kVA);L3 (kVA) / Board;8;8;8", False),
    ],
)
def test_uneven_phases_are_noted(text, is_noted):
    assert ("heaviest phase" in notes(text)) == ("unchecked" in read(text)) == is_noted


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
        " / Pump (2 off);L1;9;225;3x16+1x10;1;25 / Fan 2x4 kVA;L1;8;63 A, 50 A;4x400;2;25"
    )
    envelope = design(toolbox, text, lang=lang, **arguments)
    assert len(envelope.source.notes) > 6
    assert all(note in envelope.text for note in envelope.source.notes)
    assert not toolbox.guard(envelope.text, [envelope.id]).violations
