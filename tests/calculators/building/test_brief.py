from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_tools.arguments import check_part
from calculators.building.brief import read_brief
from specs.building import BuildingRequest
from specs.contract import LANGS
from validators.anchor.briefs import brief_of

DORM = {"people": 42, "per_room": 3}
SEXES = {"people": 42, "women": 12, "separate_sanitary": True}
PLOT = {"plot": {"length_m": 40, "width_m": 20}}
MODULE = {"module": {"length_mm": 6000, "width_mm": 2400, "height_mm": 2800}}


def mix(*groups):
    return {"room_mix": [{"per_room": size, "count": count} for count, size in groups]}


def extra(name, area, count=1):
    return {"extra_rooms": [{"name": name, "area_m2": area, "count": count}]}


def read(text, stated=None, lang=None):
    brief = replace(brief_of(text, lang), stated=deepcopy(stated or {}))
    reading = read_brief(brief)
    check_part(BuildingRequest, reading.values)
    assert brief.stated == (stated or {})
    return reading, [brief.quote(word) for word in reading.unread]


WHOLE = [
    ("A dormitory for 42 people, three per room", DORM),
    ("Общежитие на 42 человека, по трое в комнате", DORM),
    ("foyer de 42 personnes, trois par chambre", DORM),
    ("Can you design a dorm for 42, three to a room?", DORM),
    ("Forty-two workers in triple rooms", DORM),
    ("A 42-bed hostel with 3-person rooms", DORM),
    ("42 people in 14 rooms, no more than 3 per room", DORM),
    ("Общежитие на 42 места, комнаты трёхместные", DORM),
    ("Нужна общага на сорок два человека, 3-х местные комнаты", DORM),
    ("42 чел., по 3 чел. в комнате", DORM),
    ("42 рабочих, в каждой комнате по три человека", DORM),
    ("Un foyer pour quarante-deux ouvriers en chambres triples", DORM),
    ("Dortoir pour 42, chambres de trois", DORM),
    ("People: 42\nPer room: 3", DORM),
    ("A student dormitory for 20 people, rooms for two", {"people": 20, "per_room": 2}),
    ("10 personnes, une personne par chambre", {"people": 10, "per_room": 1}),
    ("30 men and 12 women", SEXES),
    ("42 people, 12 of them women", SEXES),
    ("42 человека, из них 12 женщин, раздельные санузлы", SEXES),
    ("42 personnes dont 12 femmes, sanitaires séparés", SEXES),
    ("A dormitory for 40 men", {"people": 40}),
    ("14 rooms of three", DORM),
    ("14 комнат по 3 человека", DORM),
    ("10 chambres doubles et une chambre individuelle", {"people": 21} | mix((10, 2), (1, 1))),
    ("twenty single rooms and ten four-bed rooms", {"people": 60} | mix((20, 1), (10, 4))),
    ("42 people, two single rooms, the rest three per room", DORM | mix((2, 1))),
    ("На 42 человека, две одноместные комнаты, остальные по трое в комнате", DORM | mix((2, 1))),
    ("42 people and a single room for the warden", {"people": 42} | mix((1, 1))),
    ("A two-storey dorm for 60 people", {"people": 60, "storeys": 2}),
    ("60 people on one floor", {"people": 60, "storeys": 1}),
    ("Двухэтажное общежитие на 60 мест", {"people": 60, "storeys": 2}),
    ("Общежитие в два этажа на 60 человек", {"people": 60, "storeys": 2}),
    ("Foyer de plain-pied pour 24 personnes", {"people": 24, "storeys": 1}),
    ("Un foyer en R+1 pour 60 résidents", {"people": 60, "storeys": 2}),
    ("42", {"people": 42}),
]
AMENDED = [
    ("The plot is 20 by 40 m", PLOT),
    ("участок размером 40х20 м", PLOT),
    ("sur un terrain de 40 m sur 20 m", PLOT),
    ("6 x 2.4 x 2.8 m modules on a 40 x 20 m plot", MODULE | PLOT),
    ("блок-контейнеры 6000х2400х2800 мм", MODULE),
    ("modules 6 m long, 240 cm wide and 2.8 m high", MODULE),
    ("modules de 6 × 2,4 m, hauteur 2,8 m", MODULE),
    ("высота модуля 3 м", {"module": {"height_mm": 3000}}),
    ("150 mm panels and 10 cm partitions", {"panel_mm": 150, "partition_mm": 100}),
    ("сэндвич-панели толщиной 150 мм, перегородки 100 мм", {"panel_mm": 150, "partition_mm": 100}),
    ("panneaux de 120 mm", {"panel_mm": 120}),
    ("with ensuite bathrooms", {"ensuite": True}),
    ("no ensuite", {"ensuite": False}),
    ("We don't need private bathrooms", {"ensuite": False}),
    ("санузел в каждой комнате", {"ensuite": True}),
    ("санузлы в комнатах не нужны", {"ensuite": False}),
    ("sans salle de bain privative", {"ensuite": False}),
    ("separate toilets for men and women", {"separate_sanitary": True}),
    ("no ensuite or separate toilets", {"ensuite": False, "separate_sanitary": False}),
    ("add a gym of 30 m²", extra("Gym", 30)),
    ("two 12 m2 offices", extra("Office", 12, 2)),
    ("с медпунктом площадью 12,5 кв. м", extra("Медпункт", 12.5)),
    ("avec une salle de sport de 30 m²", extra("Salle de sport", 30)),
    ("rooms on both sides of the corridor", {"corridor": "both_sides"}),
    ("make it 48 people", {"people": 48}),
    ("make it 48", {"people": 48}),
    ("add 6 more people", {"people": 48}),
    ("one more person", {"people": 43}),
    ("from 42 to 48", {"people": 48}),
    ("48 people instead of 42", {"people": 48}),
    ("not 42 but 48 people", {"people": 48}),
    ("increase by 6 people", {"people": 48}),
    ("reduce to 36 people", {"people": 36}),
    ("6 fewer people", {"people": 36}),
    ("добавь ещё 6 человек", {"people": 48}),
    ("на 6 человек меньше", {"people": 36}),
    ("увеличь с 42 до 48 человек", {"people": 48}),
    ("6 personnes de plus", {"people": 48}),
    ("change from 3 to 2 per room", {"per_room": 2}),
    ("Thanks, that looks great!", {}),
    ("Merci, et ensuite ?", {}),
    ("no balconies", {}),
]
UNREAD = [
    ("40-50 people", ["40", "50"]),
    ("от 40 до 50 человек", ["40", "50"]),
    ("entre 40 et 50 personnes", ["40", "50"]),
    ("three or four per room", ["three", "four"]),
    ("about 50 people", ["50"]),
    ("50 people. Sorry, 60 people", ["50", "60"]),
    ("600 people", ["600"]),
    ("three storeys", ["three"]),
    ("трёхэтажное", ["трёхэтажное"]),
    ("not two storeys", ["two"]),
    ("20 people per floor", ["20"]),
    ("20 people on the first floor", ["20"]),
    ("по 20 человек на этаже", ["20"]),
    ("a canteen for 20 people", ["20"]),
    ("5 people work nights", ["5"]),
    ("single rooms for managers", ["single rooms"]),
    ("a plot of 800 m²", ["800 m²"]),
    ("40 на 20", ["40", "20"]),
    ("rooms 3 x 5 m", ["3", "5 m"]),
    ("modules 20 x 2.4 m", ["20", "2.4 m"]),
    ("ceiling height 2.7 m", ["ceiling", "2.7 m"]),
    ("with a lift and a gym", ["lift", "gym"]),
    ("без кухни", ["кухни"]),
    ("ensuite for the managers", ["ensuite"]),
    ("add 6 women", ["6", "women"]),
    ("change the height to 30", ["30"]),
    ("Why 2 storeys?", ["2"]),
    ("Is 4 per room allowed?", ["4"]),
]


@pytest.mark.parametrize(("text", "values"), WHOLE)
def test_a_brief_is_read_completely(text, values):
    reading, unread = read(text)
    assert (reading.values, unread, reading.questions) == (values, [], [])


@pytest.mark.parametrize(("text", "changes"), AMENDED)
def test_a_message_is_laid_over_what_was_stated(text, changes):
    reading, unread = read(text, DORM)
    assert (reading.values, unread) == (DORM | changes, [])


@pytest.mark.parametrize(("text", "left"), UNREAD)
def test_what_is_in_doubt_is_unread_and_changes_nothing(text, left):
    reading, unread = read(text, DORM)
    assert (reading.values, unread) == (DORM, left)


@pytest.mark.parametrize("text", ["three per room", "two single rooms", "from 42 to 48", "add 6 more people", ""])
def test_a_missing_head_count_is_asked_for(text):
    reading, _ = read(text)
    assert "people" not in reading.values
    assert reading.questions[0] == "How many people will live there?"


def test_the_head_count_follows_a_mix_that_gave_it():
    stated = {"people": 42} | mix((14, 3))
    assert read("make it 16 rooms of three", stated)[0].values == {"people": 48, "per_room": 3}
    assert read("add two single rooms", stated)[0].values == {"people": 44} | mix((14, 3), (2, 1))
    assert read("two per room", stated)[0].values == {"people": 42, "per_room": 2}
    assert read("make it 30 people", stated)[1] == ["30"]


def test_an_extra_room_is_replaced_or_removed_in_any_language():
    stated = DORM | extra("Gym", 30)
    assert read("спортзал 40 м²", stated)[0].values == DORM | extra("Спортзал", 40)
    assert read("remove the gym", stated)[0].values == DORM


@pytest.mark.parametrize("lang", LANGS)
def test_every_field_is_restated(lang):
    stated = DORM | SEXES | PLOT | MODULE | mix((2, 1)) | extra("Gym", 30) | {"title": {"project": "North"}}
    stated |= {"ensuite": False, "storeys": 2, "corridor": "one_side", "panel_mm": 150, "partition_mm": 90}
    assert set(stated) == set(BuildingRequest.model_fields) - {"lang"}
    assert all(read("", {field: stated[field]}, lang)[0].understood for field in stated)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(" ".join(text for text, _ in WHOLE + AMENDED + UNREAD).split()), max_size=9))
def test_any_jumble_gives_a_valid_part_of_a_request(words):
    read(" ".join(words))
    read(" ".join(words), SEXES | mix((14, 3)))


@pytest.mark.parametrize(
    "text",
    [
        "two buildings for 40 each", "dormitories for 40 people", "два общежития на 40 человек",
        "несколько общежитий по 40 человек", "deux foyers de 40 personnes", "40 people per building",
    ],
)  # fmt: skip
def test_several_buildings_give_no_head_count(text):
    reading, unread = read(text)
    assert ("people" in reading.values, "40" in unread) == (False, True)


@pytest.mark.parametrize("text", ["Double it", "half of them are students", "вдвое больше", "la moitié"])
def test_a_multiplier_is_unread(text):
    assert read(text, DORM)[1]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "Dormitory for 60 boys and 60 girls, 2 per room, plot 40x20 m",
            {"people": 120, "women": 60, "separate_sanitary": True, "per_room": 2} | PLOT,
        ),
        *[(text, PLOT) for text in ("участок 40х20", "a 40 by 20 plot", "terrain de 20 sur 40")],
        ("Общежитие на не 40, а 60 человек", {"people": 60}),
        ("A dorm for not 40 but 60 people", {"people": 60}),
    ],
)
def test_sexes_bare_plots_and_corrections_are_read(text, values):
    reading, unread = read(text)
    assert (reading.values, unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "We hired 12 workers", "And 10 students", "And we have 10 students", "Уволились 10 человек",
        "J'ai oublié 10 personnes", "20 workers and 20 students", "42 workers plus the cook",
        "the manager gets his own room",
    ],
)  # fmt: skip
def test_some_of_the_residents_are_not_taken_for_all(text):
    reading, unread = read(text, DORM)
    assert reading.values == DORM
    assert unread


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        *[
            (text, {"people": 48})
            for text in ("Sorry, it's 48 now", "En fait, il y a 48 personnes", "Нас будет 48 человек", "pour 48 pers.")
        ],
        *[(text, {"ensuite": True}) for text in ("rooms with bathrooms", "комнаты с удобствами")],
        *[
            (text, {"per_room": 1})
            for text in ("everyone gets their own room", "каждому отдельная комната", "et chacun a sa chambre")
        ],
        *[(text, {"per_room": 2}) for text in ("А давайте лучше по двое", "по 2 чел/комн")],
        *[(text, {"storeys": 1}) for text in ("ground floor only", "Второй этаж не нужен")],
        ("Can you add a second floor?", {"storeys": 2}),
        ("блок-контейнеры 6х2,4 на 42 человека", {"module": {"length_mm": 6000, "width_mm": 2400}}),
    ],
)
def test_everyday_wording_is_read(text, changes):
    reading, unread = read(text, DORM)
    assert (reading.values, unread) == (DORM | changes, [])


@pytest.mark.parametrize(
    "text",
    [
        "Dormitory of 15 rooms, 3 people each", "15 rooms, each for 3 people", "15 rooms x 3 people",
        "Общежитие на 15 комнат, по 3 человека", "Foyer de 15 chambres, 3 personnes chacune",
    ],
)  # fmt: skip
def test_rooms_and_their_size_give_the_head_count(text):
    reading, unread = read(text)
    assert (reading.values, unread) == ({"people": 45, "per_room": 3}, [])


@pytest.mark.parametrize(
    "text",
    [
        "Two floors of 15 rooms, 3 people each", "two storeys, 15 rooms each, 3 per room",
        "15 rooms for wardens, 3 per room", "На каждом этаже 15 комнат, по 3 человека", "two storeys, 8 people each",
    ],
)  # fmt: skip
def test_some_of_the_rooms_give_no_head_count(text):
    assert "people" not in read(text)[0].values


@pytest.mark.parametrize(
    "text",
    [
        "remove the plot", "forget the plot", "no plot limit", "the plot doesn't matter", "убери участок",
        "участок не ограничен", "без ограничений по участку", "oublie le terrain", "pas de limite de terrain",
    ],
)  # fmt: skip
def test_the_plot_can_be_taken_back(text):
    reading, unread = read(text, DORM | PLOT)
    assert (reading.values, unread) == (DORM, [])


@pytest.mark.parametrize("text", ["do not remove the plot", "the plot is not flat", "J'ai oublié le terrain"])
def test_other_talk_of_the_plot_keeps_it(text):
    assert read(text, DORM | PLOT)[0].values == DORM | PLOT


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        *[
            (text, {"ensuite": False})
            for text in (
                "en-suite: no", "en-suites are excluded", "skip the en-suite", "non-ensuite rooms",
                "ensuite isn't needed", "bathrooms down the hall", "санузлы в комнатах отсутствуют",
                "удобства на этаже", "salle de bain privative : non", "salles de bain privatives interdites",
            )
        ],
        *[(text, {"ensuite": True}) for text in ("every room has a shower", "bathrooms must be private")],
        *[
            (text, {"separate_sanitary": False})
            for text in (
                "separate toilets are not planned", "toilets are not separate", "раздельные санузлы отсутствуют",
                "les sanitaires ne sont pas séparés",
            )
        ],
        ("sanitaires séparés hommes/femmes", {"separate_sanitary": True}),
        *[(text, {"storeys": 1}) for text in ("no upper floor", "all on the ground floor")],
        *[(text, {"corridor": "both_sides"}) for text in ("central corridor", "коридор посередине")],
        *[(text, MODULE) for text in ("блок 6000х2400х2800", "modules 6x2.4x2.8")],
        ("no smoking", {}),
    ],
)  # fmt: skip
def test_choices_denials_and_bare_modules_are_read(text, changes):
    reading, unread = read(text, DORM)
    assert (reading.values, unread) == (DORM | changes, [])


@pytest.mark.parametrize(
    "text",
    [
        "en-suite bathrooms are too expensive", "ensuite optional", "en-suite isn't an option", "ensuite, no",
        "don't remove the ensuite", "bathrooms should not be shared", "shared toilets for men and women",
        "общие санузлы запрещены", "two storeys are not allowed", "два этажа нельзя", "multi-storey",
        "rooms on one side of the corridor is impossible", "gym of 30 m² is cancelled", "modules 600x240x280",
    ],
)  # fmt: skip
def test_a_choice_that_is_turned_down_or_unclear_is_asked_about(text):
    reading, unread = read(text, DORM)
    assert reading.values == DORM
    assert unread


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *[
            (text, DORM)
            for text in (
                "We need housing for a crew of 42 at a mine. Three to a room.", "Общежитие для 42 сварщиков, по трое",
                "A hostel for about 42 seasonal pickers, 3 per room", "On aura 42 gars à loger, trois par chambre",
                "Loger une équipe de 42, 3 par chambre", "14 rooms with 3 people in each", "14 chambres de 3 lits",
                "14 chambres avec 3 personnes dans chacune", "Всего 42 человека, селить будем по три",
            )
        ],
        *[
            (text, DORM | mix((2, 1)))
            for text in (
                "На 42 человека: 2 одноместные комнаты для ИТР, остальные по трое",
                "42 people, 2 single rooms, the rest in threes",
                "42 personnes, 2 chambres simples, les autres par trois",
            )
        ],
        ("42 people, shared bathrooms are fine", {"people": 42, "ensuite": False}),
    ],
)  # fmt: skip
def test_residents_are_counted_under_any_name(text, values):
    reading, unread = read(text)
    assert (reading.values, unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "a dorm with 12 steel lockers", "a dorm for 20 welders and 20 fitters", "a dorm for 20 welders and 4 cooks",
        "a dorm for 40 welders and their wives", "a dorm for a crew of 25 per shift", "a dorm for two crews of 25",
        "a dorm for at least 40 welders", "a dorm for 18 months", "I have 12 remarks", "общежитие, 12 больших комнат",
        "общежитие к 15 сентября", "общежитие на 20 семей", "un dortoir pour le 15 mars",
    ],
)  # fmt: skip
def test_a_count_of_something_else_or_of_a_part_is_no_head_count(text):
    reading, unread = read(text)
    assert "people" not in reading.values
    assert unread


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("make it 12 rooms of three", {"people": 36, "per_room": 3}),
        ("add 2 rooms of three", {"people": 48, "per_room": 3}),
        ("add two single rooms", {"people": 44} | mix((14, 3), (2, 1))),
        ("make it 30 people", {"people": 30, "per_room": 3}),
    ],
)
def test_a_house_that_was_ordered_by_its_rooms_follows_them(text, values):
    reading = read_brief(replace(brief_of(text), stated=DORM, earlier=[brief_of("14 rooms of three")]))
    assert (reading.values, reading.unread) == (values, [])
