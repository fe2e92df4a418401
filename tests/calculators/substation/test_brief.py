"""What the substation's reader makes of people's messages."""

import json
import random
import time
from copy import deepcopy
from dataclasses import replace

import pytest

from calculators.substation.brief.reader import read_brief
from calculators.substation.tools import DESIGN_SUBSTATION
from specs.substation import SubstationRequest
from validators.anchor.briefs import brief_of


def read(text, stated=None, lang=None):
    return read_brief(replace(brief_of(text, lang), stated=stated or {}))


def amps(current, count=1, **rest):
    return {"current_a": current, **({"count": count} if count > 1 else {}), **rest}


def loads(*rows, **rest):
    return {"loads": list(rows), **rest}


TWO = amps(600, 2)
CHECKED = loads(TWO, transformers=2, transformer_kva=400, hv_kv=10, category=2)
MIXED = loads(amps(600), amps(400))
PUMP = {"name": "pump", "power_kw": 50}

COMPLETE = [
    ("Check a 2KTP-400/10/0.4 with two lines of 600 A, category II.", CHECKED),
    ("Проверь 2КТП-400/10/0,4: нагрузка 2х600 А, II категория.", CHECKED),
    ("Vérifiez un 2KTP-400/10/0,4 avec deux départs de 600 A, catégorie II.", CHECKED),
    ("КТПН-630/6/0.4", {"transformers": 1, "transformer_kva": 630, "hv_kv": 6}),
    ("a 2KTP-400", {"transformers": 2, "transformer_kva": 400}),
    ("2KTП-400", {"transformers": 2, "transformer_kva": 400}),
    ("Нужна КТП на 300 кВт, cos 0,9", loads({"power_kw": 300, "cos_phi": 0.9})),
    ("КТП400", {"transformers": 1, "transformer_kva": 400}),
    ("2хТМГ-1000", {"transformers": 2, "transformer_kva": 1000, "transformer_type": "oil"}),
    ("ТСЛ-630/10/0,4", {"transformers": 1, "transformer_kva": 630, "transformer_type": "dry", "hv_kv": 10}),
    *[
        (text, loads(TWO))
        for text in (
            "2х600 А", "600 A × 2", "2*600A", "two 600 A lines", "две линии по 600 А", "deux départs de 600 A",
            "two lines of six hundred amps", "две отходящие линии по шестьсот ампер", "two feeders, 600 A each",
            "600 A on each of two lines", "two lines of 600 A, 1200 A in total", "two lines of 600 A at 400 V",
            "Design a substation for two lines of 600 A", "Подбери КТП на две линии по 600 А",
        )
    ],
    *[
        (text, MIXED)
        for text in (
            "two lines: 600 A and 400 A", "two lines of 600 and 400 A", "line 1: 600 A, line 2: 400 A",
            "две линии: 600 А и 400 А", "Loads:\n1. 600 A\n2. 400 A", "une ligne de 600 A et une de 400 A",
        )
    ],
    ("two lines of 600 A and one of 400 A", loads(TWO, amps(400))),
    ("three lines: 2x600 A and 400 A", loads(TWO, amps(400))),
    ("pump 50 kW, cos φ 0.85", loads(PUMP | {"cos_phi": 0.85})),
    ("pump 50 kW, fan 30 A, cos φ 0.8", loads(PUMP | {"cos_phi": 0.8}, amps(30, name="fan", cos_phi=0.8))),
    ("pump 50 kW, cos φ 0.8, fan 30 A, cos φ 0.9", loads(PUMP | {"cos_phi": 0.8}, amps(30, name="fan", cos_phi=0.9))),
    ("цех 200 кВА, коэффициент спроса 0,7", loads({"name": "цех", "power_kva": 200, "demand_factor": 0.7})),
    ("load 1.2 MW, power factor 0.9", loads({"power_kw": 1200, "cos_phi": 0.9})),
    ("a single-phase load of 20 A", loads(amps(20, phases=1))),
    *[(text, {"category": 2}) for text in ("category 2", "2-я категория", "второй категории", "2ème catégorie")],
    ("For a factory: three feeders of 250 A and two of 160 A", loads(amps(250, 3), amps(160, 2))),
    ("Loads: bakery 120 A, garage 40 A", loads(amps(120, name="bakery"), amps(40, name="garage"))),
    ("cat. I", {"category": 1}),
    ("6/0,4 кВ", {"hv_kv": 6}),
    ("two dry transformers of 630 kVA", {"transformers": 2, "transformer_kva": 630, "transformer_type": "dry"}),
    ("two 630 kVA transformers", {"transformers": 2, "transformer_kva": 630}),
    ("трансформаторы 2х1000 кВА, uk 5,5%", {"transformers": 2, "transformer_kva": 1000, "nameplate": {"uk_pct": 5.5}}),
    ("transformer 630 kVA, load 400 kVA", loads({"power_kva": 400}, transformers=1, transformer_kva=630)),
    ("incomer 1000 A, bus tie 630 A", {"incomer_a": 1000, "bus_tie_a": 630}),
    ("вводной автомат 1600 А, секционный выключатель 1000 А", {"incomer_a": 1600, "bus_tie_a": 1000}),
    ("two lines of 600 A with 630 A breakers", loads(TWO | {"breaker_a": 630})),
    ("2х600 А, автоматы отходящих линий 630 А", loads(TWO | {"breaker_a": 630})),
    ("line 100 A, copper cable 4x35 mm², 80 m, buried",
     loads(amps(100, cable_material="copper", cable_mm2=35, length_m=80, laying="soil"))),
    ("линия 600 А, кабель 2х(4х185)", loads(amps(600, cable_mm2=185, cable_runs=2))),
    ("two lines: 600 A and 400 A, each 50 m long", loads(amps(600, length_m=50), amps(400, length_m=50))),
    ("grid 250 MVA, ambient 40 °C, soil 20 °C", {"grid_sk_mva": 250, "air_temp_c": 40, "soil_temp_c": 20}),
]  # fmt: skip

AMENDMENTS = [
    (CHECKED, "Make it two lines of 385 A.", CHECKED | loads(amps(385, 2))),
    (CHECKED, "Сделай две линии по 385 А", CHECKED | loads(amps(385, 2))),
    (CHECKED, "two lines of 385 A", CHECKED | loads(amps(385, 2))),
    (CHECKED, "make it 385 A", CHECKED | loads(amps(385, 2))),
    (CHECKED, "add a line of 100 A", CHECKED | loads(TWO, amps(100))),
    (CHECKED, "Ajoutez un départ de 100 A", CHECKED | loads(TWO, amps(100))),
    (CHECKED, "use 630 kVA", CHECKED | {"transformer_kva": 630}),
    (CHECKED, "use 630 kVA instead of 400 kVA", CHECKED | {"transformer_kva": 630}),
    (CHECKED, "change line 2 to 300 A", CHECKED | loads(amps(600), amps(300))),
    (CHECKED, "Thanks, have a nice day!", CHECKED),
    (CHECKED, "reduce the lines to 385 A", CHECKED | loads(amps(385, 2))),
    (CHECKED, "Add a line of 100 A and use 630 kVA", CHECKED | loads(TWO, amps(100), transformer_kva=630)),
    (CHECKED, "", CHECKED),
    (MIXED, "change the 400 A line to 300 A", loads(amps(600), amps(300))),
    (MIXED, "замени линию 400 А на 300 А", loads(amps(600), amps(300))),
    (MIXED, "replace the 400 A line with 300 A", loads(amps(600), amps(300))),
    (MIXED, "remove the 400 A line", loads(amps(600))),
    (MIXED, "the second line is 80 m long", loads(amps(600), amps(400, length_m=80))),
    (MIXED, "change the breaker of the 400 A line to 500 A", loads(amps(600), amps(400, breaker_a=500))),
    (loads(PUMP), "cos φ 0.9", loads(PUMP | {"cos_phi": 0.9})),
    (loads(PUMP), "0.9", loads(PUMP | {"cos_phi": 0.9})),
    (loads(PUMP), "make the pump 60 kW", loads(PUMP | {"power_kw": 60})),
    (loads(TWO | {"length_m": 50}), "Make it three lines of 200 A", loads(amps(200, 3, length_m=50))),
]

UNREAD = [
    "400 kVA", "three lines: 600 A and 400 A", "1200 A in total over two lines", "1200 A over two lines",
    "a line of 400-600 A", "a line of 400 to 600 A", "линия от 400 до 600 А", "400 A or 600 A", "not 600 A",
    "breaker 630 A", "breakers 630 A and 400 A", "рубильник 630 А", "une ligne de 1.200 A", "line 2 400 A", "35 kV",
    "690 V", "category 4", "category I or II", "three transformers", "a 200 kW generator", "no dry transformers",
    "incomer 1000 A, incomer 1600 A", "300 lines of 10 A", "a line of -5 A", "two lines, load 600 A", "cos φ 0.9",
    "a hotel of 80 rooms of 300 kW", "two lines of 600 A per section",
]  # fmt: skip

UNCLEAR_AMENDMENTS = [
    "increase the lines by 100 A", "увеличь линии на 100 А", "add 100 A to each line", "change one line to 300 A",
    "remove the 630 A breaker", "add a 630 kVA transformer", "one is single-phase", "cos φ 0.8 and 0.9", "630 kVA",
    "two lines of 600 A and a line of 100 A",
]  # fmt: skip


@pytest.mark.parametrize("text", UNCLEAR_AMENDMENTS)
def test_an_unclear_amendment_changes_nothing(text):
    reading = read(text, CHECKED)
    assert reading.values == CHECKED
    assert set(brief_of(text).quantities) <= set(reading.unread)


@pytest.mark.parametrize(
    ("stated", "text", "values"), [({}, text, values) for text, values in COMPLETE] + AMENDMENTS, ids=str
)
def test_a_plain_brief_is_read_completely(stated, text, values):
    before = deepcopy(stated)
    reading = read(text, stated)
    assert (reading.values, [word.text for word in reading.unread]) == (values, [])
    assert stated == before


@pytest.mark.parametrize("text", UNREAD)
def test_what_is_in_doubt_is_unread_and_never_guessed(text):
    reading = read(text)
    assert reading.values == {}
    assert reading.unread
    assert set(brief_of(text).quantities) <= set(reading.unread)


@pytest.mark.parametrize(
    ("stated", "text", "asked"),
    [
        ({}, "category II", "What are the loads?"),
        ({}, "pump 50 kW", "cos φ for “pump” 50 kW"),
        ({}, "нагрузка 300 кВт", "Какой cos φ"),
        ({}, "Il faut un poste pour 400 kVA", "la charge ou le transformateur"),
        ({}, "two lines of 600 A, 1500 A in total", "total of 1500 A"),
        (CHECKED, "three lines of 100 A", "join the earlier ones or replace"),
    ],
)
def test_what_is_missing_or_ambiguous_is_asked(stated, text, asked):
    reading = read(text, stated)
    assert any(asked in question for question in reading.questions)
    assert not stated or reading.values == stated


def test_an_empty_brief_restates_every_field():
    stated = loads(amps(600, 2, trip_multiple=10), transformer_type="dry", nameplate={"uk_pct": 5.5})
    assert read("", stated, "ru").understood == "нагрузка 2 × 600 А (trip_multiple = 10); сухого типа; uk 5,5 %"


def test_the_tool_has_the_reader():
    assert DESIGN_SUBSTATION.read_brief is read_brief


def test_no_quantity_vanishes():
    chance = random.Random(1)
    phrases = [
        "a line of {} A", "two lines of {} A", "{} kVA", "pump {} kW", "breaker {} A", "incomer {} A", "{} m", "{}",
        "не {} А", "КТП-{}", "cable {} mm2", "add", "make it", "remove", "instead of", "to", "total {} A", "line 2",
        "départ de {} A", "category II", "{} kg", "each", "2x{} A", "{} kV", "cos φ 0.9",
    ]  # fmt: skip
    for _ in range(1500):
        numbers = chance.sample(range(101, 199), 5)
        text = "".join(chance.choice(phrases).format(n) + chance.choice([", ", " and ", ". ", " "]) for n in numbers)
        reading = read(text, chance.choice([{}, CHECKED, MIXED]))
        kept = json.dumps(reading.values)
        for word in brief_of(text).quantities:
            assert word.value not in numbers or word in reading.unread or f"{word.value:.0f}" in kept, text
        rows = [{"cos_phi": 1} | load for load in reading.values.get("loads", [amps(1)])]
        SubstationRequest.model_validate({**reading.values, "loads": rows})


@pytest.mark.parametrize(
    "phrase", ["two lines of 600 A, ", "600 A ", "cable 50 m ", "pump 5 kW total ", "1, ", "2 lines "]
)
def test_a_long_message_is_read_quickly(phrase):
    brief = replace(brief_of(phrase * (20_000 // len(phrase))), stated=CHECKED)
    start = time.process_time()
    read_brief(brief)
    assert time.process_time() - start < 2


LINES = loads(amps(200, 2))


@pytest.mark.parametrize(
    "text",
    [
        "КТП-250, цех, склад и котельная по 200 А", "KTP 250 kVA, atelier et entrepôt 200 A chacun",
        "KTP-250, a 200 A line per workshop, workshops A, B and C", "KTP-250, several lines of 200 A", "lines of 200 A",
        "линии 200 А", "несколько линий по 200 А", "des départs de 200 A", "un départ de 200 A par atelier",
        "two lines of 200 A to each workshop", "по две линии 200 А на цех", "workshop and warehouse 200 A",
        "pumps 200 A", "every shop takes 200 A", "a 200 A line for the workshops", "насосы 200 А, вентилятор 5 А",
        "цеха 200 А", "A 200 A line. Same for each workshop.",
    ],
)  # fmt: skip
def test_loads_with_no_count_are_unread(text):
    reading = read(text)
    assert 200 in [word.value for word in reading.unread]
    assert all(load["current_a"] != 200 for load in reading.values.get("loads", ()))


@pytest.mark.parametrize(
    ("mark", "metal"),
    [(mark, "aluminium") for mark in ("АВВГ", "АВБбШв", "АПвБШв", "ААБл-1", "СИП", "СИП-2", "AVVG", "АВВГнг(А)-LS")]
    + [(mark, "copper") for mark in ("ВВГ", "ВБбШв", "NYM", "NYY-J", "ВВГнг-LS")],
)
def test_a_cable_mark_gives_the_metal(mark, metal):
    reading = read(f"две линии по 160 А, кабель {mark} 4х70")
    assert (reading.values, reading.unread) == (loads(amps(160, 2, cable_mm2=70, cable_material=metal)), [])


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("load 300 A, twice that at peak", "twice"), ("half the load", "half"), ("нагрузка вдвое больше", "вдвое"),
        ("в пике в два раза больше", "раза"), ("le double en pointe", "double"), ("+20% reserve", "20"),
        ("Sorry, I meant kW not A", "kw"), ("это не амперы, а кВт", "квт"), ("ce sont des kVA", "kva"),
        ("кабель ЦЖЩ 4х70", "цжщ"), ("cable 4x70 mm2 QWZ", "qwz"), ("категория не третья", "третья"),
    ],
)  # fmt: skip
def test_a_word_that_changes_a_value_is_never_passed_over(text, word):
    assert word in [word.text for word in read(text, LINES).unread]


@pytest.mark.parametrize(
    ("stated", "text", "values"),
    [
        *[
            ({}, text, {"category": 1})
            for text in (
                "категория не третья, а первая", "не третья категория, а первая", "not category 3 but 1",
                "category not III but I", "pas la catégorie 3 mais la catégorie 1",
            )
        ],
        *[(LINES, text, loads(amps(400, 2))) for text in ("Double the load", "Удвой нагрузку", "Doublez la charge")],
        *[(LINES, text, loads(amps(200, 3))) for text in ("Make it three lines", "Сделай три линии", "Mets 3 départs")],
        *[
            ({}, text, loads(amps(100, length_m=50), amps(100, length_m=400)))
            for text in (
                "two lines of 100 A, 50 m and 400 m respectively", "две линии по 100 А, 50 и 400 м соответственно",
                "deux départs de 100 A, respectivement 50 m et 400 m",
            )
        ],
        ({}, "насосы 45 кВт - 6 шт., cos 0,8", loads({"name": "насосы", "power_kw": 45, "count": 6, "cos_phi": 0.8})),
        ({}, "линии 200 А (2 шт.)", LINES),
        ({}, "two lines, 200 A per line", LINES),
        ({}, "две линии не 100, а 200 А", LINES),
        ({}, "ток линии 200 А", loads(amps(200))),
        ({}, "load 200 A per phase", loads(amps(200))),
        ({}, "a 200 A line to each of the three workshops", loads(amps(200, 3, name="workshops"))),
        ({}, "линия 200 А к каждому из трёх цехов", loads(amps(200, 3, name="цехов"))),
        (MIXED, "not 400 A but 300 A", loads(amps(600), amps(300))),
        (LINES, "кабель не медный, а алюминиевый", loads(amps(200, 2, cable_material="aluminium"))),
    ],
    ids=str,
)  # fmt: skip
def test_counts_factors_and_corrections_are_read(stated, text, values):
    reading = read(text, stated)
    assert (reading.values, reading.unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "Load 300 kW including 50 kW lighting", "Нагрузка 300 кВт, из них 50 кВт освещение", "Ру=500 кВт, Рр=350 кВт",
        "Charge 300 kW dont 50 kW d'éclairage", "Нагрузка была 200 кВт, стала 300 кВт", "Нагрузка 200 кВт (340 А)",
        "Installed 500 kW, peak 350 kW", "Load 200 kW in summer and 300 kW in winter",
    ],
)  # fmt: skip
def test_two_figures_for_one_load_are_not_added_up(text):
    reading = read(text)
    assert (reading.values, len(reading.unread), len(reading.questions)) == ({}, 2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "I forgot a line of 100 A", "And a line of 100 A", "A line of 100 A as well", "Забыл линию 100 А",
        "J'ai oublié un départ de 100 A", "My mistake, I missed a line of 100 A", "The load went up by 50 A",
        "Нагрузка выросла на 50 А", "Our old 250 kVA transformer", "Трансформатор 250 кВА сгорел",
    ],
)  # fmt: skip
def test_what_may_be_an_addition_or_the_past_replaces_nothing(text):
    reading = read(text, loads(amps(300)))
    assert reading.values == loads(amps(300))
    assert reading.unread


@pytest.mark.parametrize(
    ("stated", "text", "values"),
    [
        (LINES, "Sorry, my mistake, they are 500 A each", loads(amps(500, 2))),
        (LINES, "Ой, ошибся, не 200, а 300 А", loads(amps(300, 2))),
        (LINES, "Finalement ce sera 300 A par départ", loads(amps(300, 2))),
        ({}, "потребители 2-й категории", {"category": 2}),
        (LINES, "avec un foisonnement de 0,5", loads(amps(200, 2, demand_factor=0.5))),
        ({}, "There will be two lines: 600 A and 400 A", MIXED),
        ({}, "Какой трансформатор нужен на 150 квт? кос фи 0.9", loads({"power_kw": 150, "cos_phi": 0.9})),
    ],
    ids=str,
)
def test_everyday_wording_is_read(stated, text, values):
    reading = read(text, stated)
    assert (reading.values, reading.unread) == (values, [])


def cases(values, *texts):
    return [(text, values) for text in texts]


def lines_with(**details):
    return loads(amps(200, 2, **details))


CHOICES = [
    *cases(
        {"automatic_transfer": False},
        "manual transfer", "manual changeover", "no ATS", "without automatic transfer", "ATS: none", "ATS off",
        "non-automatic transfer", "transfer is not automatic", "manual transfer instead of ATS", "remove the ATS",
        "We don't have an automatic transfer switch", "the bus tie is closed by hand", "manual", "без АВР",
        "АВР отсутствует", "АВР не предусмотрен", "АВР: нет", "ручной ввод резерва", "переключение ручное",
        "резерв включается вручную", "inverseur de source manuel", "basculement manuel",
        "sans permutation automatique", "La permutation n'est pas automatique", "Le basculement se fait à la main",
    ),
    *cases(
        {"automatic_transfer": True},
        "with ATS", "ATS is required", "ATS instead of manual transfer", "с АВР на стороне 0,4 кВ",
        "автоматический ввод резерва", "basculement automatique", "changeover: automatic",
    ),
    *cases({"nameplate": {"vector_group": "Yyn"}}, "схема звезда-звезда", "star-star", "étoile-étoile", "Y/Yн-0"),
    *cases({"nameplate": {"vector_group": "Dyn"}}, "delta-star", "Д/Ун-11", "Dyn 11", "couplage triangle-étoile"),
    *cases(
        {"transformer_type": "dry"},
        "oil-free transformer", "dry type only", "replace oil with dry", "трансформатор без масла",
        "трансформатор с литой изоляцией", "замени трансформатор на сухой", "transformateur en résine",
    ),
    *cases(lines_with(cable_material="aluminium"), "aluminium instead of copper", "замени медь на алюминий"),
    *cases(lines_with(laying="soil"), "cables buried directly", "подземная прокладка", "câbles en terre"),
    *cases(lines_with(laying="air"), "cables above ground", "кабели по эстакаде", "sur chemin de câbles"),
    *cases(lines_with(single_core=False), "multicore cables", "многожильные кабели"),
    *cases({"fault_method": "iec60909"}, "IEC method for faults", "IEC 60909-0"),
    *cases({"fault_method": "gost28249"}, "по ГОСТ 28249-93"),
    *cases({}, "ground-mounted substation", "substation on the ground floor", "with a star-delta starter"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "changes"), CHOICES, ids=str)
def test_a_choice_in_words_is_read(text, changes):
    reading = read(text, LINES)
    assert (reading.values, reading.unread) == (LINES | changes, [])


@pytest.mark.parametrize(
    "text",
    [
        "changeover", "transfer is not manual", "ATS is out of order", "ATS (broken)", "ATS, not fitted", "ATS? No.",
        "do we need an ATS?", "АВР выведен из работы", "АВР, к сожалению, отсутствует", "АВР: —", "без ДГУ и АВР",
        "АВР и ДГУ отсутствуют", "don't remove the ATS", "non-oil transformer", "масляные трансформаторы запрещены",
        "replace the oil transformer", "transformer in dry soil", "air-cooled transformer", "avoid aluminium",
        "anything but aluminium", "copper is too expensive", "алюминий нельзя", "le cuivre est trop cher",
        "кабели в трубах", "use IEC", "highest reliability category", "no bus tie", "звезда-зигзаг",
        "трансформатор звезда-треугольник", "with redundancy", "a line of 1.200 kW",
    ],
)  # fmt: skip
def test_a_choice_that_is_turned_down_or_unclear_is_asked_about(text):
    reading = read(text, LINES)
    assert reading.values == LINES
    assert reading.unread


ONE_630 = {"transformers": 1, "transformer_kva": 630}
TWO_630 = {"transformers": 2, "transformer_kva": 630}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *cases(
            loads(TWO, **ONE_630),
            "Is our existing 630 kVA transformer enough for two lines of 600 A?",
            "Check a 630 kVA transformer with two lines of 600 A",
            "Is a 630 kVA substation enough for two lines of 600 A?",
            "Vérifie un transformateur de 630 kVA avec deux départs de 600 A",
            "Хватит ли трансформатора 630 кВА на две линии по 600 А?",
            "Хватит ли мощности трансформатора 630 кВА на две линии по 600 А?", "КТП 630 кВА нагрузка 2х600 А",
        ),
        *cases(ONE_630, "трансформатор мощностью 630 кВА", "un seul transformateur de 630 kVA"),
        *cases(
            {"transformer_kva": 630},
            "мощность трансформатора 630 кВА", "transformer rating 630 kVA", "puissance du transformateur 630 kVA",
            "transformers of 630 kVA", "each transformer 630 kVA",
        ),
        *cases(TWO_630, "2KTP, transformer 630 kVA", "оба трансформатора 630 кВА", "2x630 kVA"),
        *cases(loads(TWO, **TWO_630), "Check 2x630 kVA with two lines of 600 A", "2КТП-630, 2х600 А"),
        ("2КТП-630 без АВР на две линии по 600 А", loads(TWO, **TWO_630, automatic_transfer=False)),
        ("loads: 2x250 kVA", loads({"power_kva": 250, "count": 2})),
        ("Нужна однотрансформаторная КТП на 500 кВА нагрузки", loads({"power_kva": 500}, transformers=1)),
        *cases(loads({"power_kva": 500}), "un poste de 500 kVA de charge", "Total load 500 kVA"),
        ("Poste 10 kV, charge 500 kVA", loads({"power_kva": 500}, hv_kv=10)),
        *cases(
            loads(amps(200), transformers=1, transformer_kva=250),
            "Check a KTP-250 with 200 A", "Проверь КТП-250 на 200 А", "Vérifie un KTP-250 avec 200 A",
        ),
        *cases(
            loads(amps(250, cable_mm2=95), transformers=1, transformer_kva=400),
            "KTP-400: one feeder 250 A on a 4x95 cable", "КТП-400: линия 250 А кабелем 4х95",
        ),
        ("Общая нагрузка 400 кВт, cos 0,9, категория 3", loads({"power_kw": 400, "cos_phi": 0.9}, category=3)),
        *cases(loads({"power_kw": 400, "cos_phi": 0.8}), "load 400 kW, tan φ 0.75", "нагрузка 400 кВт, tg φ = 0,75"),
    ],
    ids=str,
)  # fmt: skip
def test_transformers_and_what_they_carry_are_told_apart(text, values):
    reading = read(text)
    assert (reading.values, reading.unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "a 630 kVA transformer plus a standby transformer", "630 kVA transformer x2", "три трансформатора 630 кВА",
        "two lines of 600 A, 2x630 kVA", "Нагрузка 900 А. 2х630 кВА.", "two lines of 600 A, ATS 630 A",
    ],
)  # fmt: skip
def test_doubtful_equipment_is_neither_counted_nor_a_load(text):
    reading = read(text)
    assert reading.unread
    assert "transformers" not in reading.values
    assert not any(630 in load.values() for load in reading.values.get("loads", ()))


def test_a_singular_transformer_after_two_is_asked_about_unless_it_is_amended():
    assert "one “transformer”, or two" in read("now check a 630 kVA transformer", CHECKED).questions[0]
    reading = read("change the transformer to 630 kVA", CHECKED)
    assert (reading.values, reading.unread) == (CHECKED | {"transformer_kva": 630}, [])


TWO_AND_ONE = loads(amps(400, 2), amps(125))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *cases(
            TWO_AND_ONE,
            "deux départs de 400 A et un de 125 A", "2 départs de 400 A et un de 125 A",
            "Deux lignes de 400 A et une de 125 A", "Deux départs de 400 A. Un de 125 A.",
            "deux départs de 400 A et un troisième de 125 A", "trois départs dont deux de 400 A et un de 125 A",
            "two lines of 400 A and a 125 A", "two lines, 400 A each, and one of 125 A",
            "two of 400 A and one of 125 A", "три линии, из них две по 400 А и одна 125 А",
        ),
        ("two lines of 400 A. There is also one of 125 A.", TWO_AND_ONE),
        ("Two lines: pump 400 A and a fan 125 A", loads(amps(400, name="pump"), amps(125, name="fan"))),
        ("Trois départs de 400 A et un de 125 A", loads(amps(400, 3), amps(125))),
        *cases(
            MIXED,
            "deux départs : l'un de 600 A et l'autre de 400 A", "two lines: one of 600 A and another of 400 A",
            "two lines of 600 A and 400 A", "две линии по 600 и 400 А",
        ),
    ],
    ids=str,
)  # fmt: skip
def test_a_list_that_leaves_its_noun_out_keeps_its_counts(text, values):
    reading = read(text)
    assert (reading.values, reading.unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "two lines of 400 A, one of them 125 A", "three lines of 400 A, but one is 125 A", "one of the lines is 400 A",
        "three 400 A lines, the last 125 A", "three lines of 400 A, the second 125 A",
        "two lines of 400 A each and 125 A", "two lines, 400 A, and one of 125 A",
        "two lines of 400 A and 125 A for lighting", "deux départs de 400 A dont un de 125 A",
        "deux départs dont un de 400 A", "Deux départs : 400 A. Un départ : 125 A",
        "три линии по 400 А, из них одна 125 А", "две линии по 400 А и на 125 А",
        "Выделенная мощность: 160 кВА, нагрузка 120 кВт", "les pompes 30 kW", "offices of 30 kW",
        "Poste pour un supermarché : 400 kVA", "a 420 kVA substation", "трансформатор для цеха 630 кВА",
        "two lines of 400 A and some of 125 A", "deux départs de 400 A et des 125 A", "an 80 room hotel of 300 kW",
        "2 storey building of 300 kW", "9 этажное здание мощностью 300 кВт",
    ],
)  # fmt: skip
def test_loads_with_two_readings_get_neither(text):
    reading = read(text)
    assert reading.values == {}
    assert reading.unread


@pytest.mark.parametrize(
    "text",
    [
        "two lines of 400 A and another the same", "две линии по 400 А и ещё такая же",
        "deux départs de 400 A et un troisième identique", "deux départs de 400 A et un pour l'éclairage",
        "un départ de 400 A et les autres de 125 A", "a line of 400 A, the road is 20 m from the substation",
        "a line of 400 A, ambient -30 °C in winter", "a line of 400 A, the river is 25 °C in summer",
        "a line of 400 A, ambient at least 30 °C",
    ],
)  # fmt: skip
def test_what_follows_a_load_and_is_unclear_is_asked_about(text):
    assert read(text).unread


# How one group of loads is written: first in a list, later alone, later several, and as a part of those before.
LIST_WORDS = {
    "en": {
        "counts": ("one", "two", "three", "four"),
        "first": ("{n} lines of {a} A", "{n} {a} A feeders", "{n} feeders, {a} A each", "{n} lines: {a} A each",
                  "{n} of {a} A", "{n} feeders at {a} A"),
        "one": ("one of {a} A", "one at {a} A", "another of {a} A", "a {a} A", "a {a} A one", "a line of {a} A",
                "one more of {a} A", "a single {a} A line", "a smaller one of {a} A", "1 x {a} A"),
        "many": ("{n} of {a} A", "{n} more of {a} A", "{n} lines of {a} A", "{n} at {a} A each", "{n} x {a} A"),
        "part": ("one of them {a} A", "of which one is {a} A", "the last one {a} A", "but one is {a} A",
                 "one of the lines is {a} A", "including one of {a} A", "the second of {a} A", "except one of {a} A"),
        "joins": (" and ", ", ", ", and ", "; ", " plus ", ". And "),
    },
    "ru": {
        "counts": ("одна", "две", "три", "четыре"),
        "first": ("{n} линии по {a} А", "{n} линии на {a} А", "{n} линии {a} А", "{n} линии, каждая {a} А",
                  "{n} по {a} А", "{n} линии: по {a} А"),
        "one": ("одна {a} А", "одна на {a} А", "ещё одна на {a} А", "линия {a} А", "одна линия на {a} А", "ещё {a} А"),
        "many": ("{n} по {a} А", "ещё {n} по {a} А", "{n} линии по {a} А", "{n} на {a} А"),
        "part": ("из них одна {a} А", "одна из них {a} А", "последняя {a} А", "вторая {a} А", "одна из линий {a} А",
                 "в том числе одна на {a} А", "но одна на {a} А", "причём одна {a} А"),
        "joins": (" и ", ", ", "; ", " плюс ", ". И "),
    },
    "fr": {
        "counts": ("un", "deux", "trois", "quatre"),
        "first": ("{n} départs de {a} A", "{n} lignes à {a} A", "{n} départs, {a} A chacun", "{n} départs {a} A",
                  "{n} départs de {a} A chacun", "{n} départs : {a} A chacun"),
        "one": ("un de {a} A", "une de {a} A", "un à {a} A", "un autre de {a} A", "un départ de {a} A", "un {a} A",
                "un seul de {a} A", "un petit de {a} A", "un en {a} A", "1 de {a} A"),
        "many": ("{n} de {a} A", "{n} autres de {a} A", "{n} départs de {a} A", "{n} à {a} A"),
        "part": ("dont un de {a} A", "l'un d'eux de {a} A", "le dernier de {a} A", "sauf un de {a} A",
                 "mais un de {a} A", "le deuxième de {a} A", "un des départs fait {a} A", "l'un de {a} A"),
        "joins": (" et ", ", ", ", et ", " ; ", " + ", ". Et "),
    },
}  # fmt: skip


def load_list(chance, words):
    """A list in words, and the sum of its currents."""
    sizes = chance.sample([63, 100, 125, 160, 250, 315, 400], 3)
    kinds = chance.choice([["part"], ["one"], ["many"], chance.choices(["one", "many"], k=2)])
    text, total = "", 0
    for kind, size in zip(["first", *kinds], sizes, strict=False):
        count = chance.randint(2, 4) if kind in ("first", "many") else 1
        join = {"first": "", "part": ", "}.get(kind, chance.choice(words["joins"]))
        text += join + chance.choice(words[kind]).format(n=chance.choice([count, words["counts"][count - 1]]), a=size)
        total += count * size - (sizes[0] if kind == "part" else 0)
    return text, total


@pytest.mark.parametrize("lang", LIST_WORDS)
def test_a_generated_list_is_read_right_or_asked_about(lang):
    chance, right, wrong = random.Random(1), 0, []
    for _ in range(1500):
        text, total = load_list(chance, LIST_WORDS[lang])
        reading = read(text, lang=lang)
        if not reading.unread and not reading.questions:
            is_right = sum(load["current_a"] * load.get("count", 1) for load in reading.values["loads"]) == total
            right += is_right
            wrong += [text] * (not is_right)
    assert wrong == []
    assert right > 750


def powers(name, power, count=1):
    return {"name": name, "power_kw": power, **({"count": count} if count > 1 else {})}


@pytest.mark.parametrize(
    ("stated", "text", "values"),
    [
        *[
            ({}, text, loads({"power_kva": 420}))
            for text in (
                "Poste pour un supermarché : 420 kVA", "A substation for a supermarket: 420 kVA",
                "Подстанция для супермаркета 420 кВА", "Puissance souscrite 420 kVA", "нам выделили 420 кВА",
                "contracted power 420 kVA",
            )
        ],
        *[
            (LINES, text, lines_with(length_m=150))
            for text in ("150 m from the substation", "à 150 m du poste", "на расстоянии 150 м от подстанции")
        ],
        *[
            (LINES, text, LINES | {"air_temp_c": 40})
            for text in (
                "It gets up to 40 °C here in summer", "летом бывает до 40 °C", "il fait jusqu'à 40 °C en été",
                "transformateurs, température ambiante 40 °C",
            )
        ],
        (LINES, "Добавь ещё одну линию на 160 А", loads(amps(200, 2), amps(160))),
        (MIXED, "Remplace le départ de 400 A par un de 200 A", loads(amps(600), amps(200))),
        ({}, "8 bornes de recharge de 22 kW", loads(powers("bornes de recharge", 22, 8))),
        ({}, "8 зарядных станций по 22 кВт", loads(powers("зарядных станций", 22, 8))),
        ({}, "5 bakeries of 15 kW", loads(powers("bakeries", 15, 5))),
        ({}, "L'atelier consomme 260 kW et les bureaux 30 kW", loads(powers("atelier", 260), powers("bureaux", 30))),
        ({}, "the offices draw 30 kW", loads(powers("offices", 30))),
    ],
    ids=str,
)  # fmt: skip
def test_sites_and_their_loads_are_read(stated, text, values):
    reading = read(text, stated)
    assert (reading.values, reading.unread) == (values, [])
