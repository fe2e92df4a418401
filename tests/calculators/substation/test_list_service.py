"""Loads by phase, standby units, remarks and summaries, as lists really state them."""

import pytest

from specs.errors import NeedsInput
from tests.calculators.substation.test_list_questions import holding
from tests.calculators.substation.test_stated_feeders import design


def loads_of(result, *fields):
    return [tuple(load.get(name) for name in fields) for load in result.request["loads"]]


@pytest.mark.parametrize("phases", ["R;Y;B", "L1;L2;L3", "R;S;T", "A;B;C", "А;В;С"])
def test_loads_under_three_phases_are_added(toolbox, phases):
    text = f"Circuit;Connected load (W);;;PF / ;{phases}; / Lights;;1500;;1 / Oven;4000;4000;4000;1"
    assert loads_of(design(toolbox, text), "power_kw", "phases", "phase") == [(1.5, 1, "B"), (12, 3, None)]


def test_the_points_of_a_circuit_share_its_feeder(toolbox):
    text = "Circuit;No. of points;Watts/point;Load (W);;;PF / ;;;R;Y;B;"
    text += " / Lights;30;40;1200;;;1 / Oven;1;9000;3000;3000;3000;1"
    assert loads_of(design(toolbox, text), "count", "power_kw", "phases") == [(1, 1.2, 1), (1, 9, 3)]


def test_a_quantity_beside_loads_by_phase_is_asked_about(toolbox):
    with pytest.raises(NeedsInput, match="for one unit, or for all 30"):
        design(toolbox, "Circuit;Qty;Load (VA);; / ;;R;Y;B / Lights;30;1200;; / Oven;1;3000;3000;3000")


def test_rival_columns_are_asked_about_and_can_be_added(toolbox):
    text = "System;Fan motor, kVA;Heater, kVA / AHU 1;7.5;45 / AHU 2;3;"
    with pytest.raises(NeedsInput, match="If they add up"):
        design(toolbox, text)
    added = design(toolbox, text, file_options={"columns": holding(c2="load", c3="load")})
    assert loads_of(added, "power_kva") == [(52.5,), (3,)]


@pytest.mark.parametrize(
    ("title", "quantity", "remark", "counts"),
    [
        ("Qty", 2, "Duty/Standby", [1, 1]),
        ("Qty", 3, "N+1", [2, 1]),
        ("Qty", "3.0", "N+1", [2, 1]),
        ("Qté", 3, "dont 1 en secours", [2, 1]),
        ("Qté", 2, "1+1", [1, 1]),
        ("Количество (всего/раб.)", "3/2", "", [2, 1]),
        ("Количество, всего", 3, "2 раб., 1 рез.", [2, 1]),
    ],
)
def test_standby_units_are_not_counted_nor_taken_off_twice(toolbox, title, quantity, remark, counts):
    result = design(toolbox, f"Name;{title};kVA each;Remark / Pump;{quantity};45;{remark}", category=2)
    assert (result.status, loads_of(result, "count", "role")) == ("PASS", [(counts[0], "duty"), (counts[1], "standby")])


@pytest.mark.parametrize(
    "remark",
    ["один в резерве", "работают поочерёдно", "1 на складе", "1+2", "отсечка 10 In", "особая группа I категории"],
)
def test_a_remark_that_may_change_the_design_is_no_pass(toolbox, remark):
    result = design(toolbox, f"Имя;Кол.;кВА (ед.);Примечание / Насос;2;45;{remark}", category=2)
    assert (result.status, result.request["unchecked"]) == ("INFO", [f"Примечание: {remark}"])


def test_a_remark_gives_its_category_and_any_other_is_quoted(toolbox):
    result = design(toolbox, "Имя;кВА;Примечание / Котельная;45;I категория / Склад;20;только зимой", category=2)
    assert (loads_of(result, "category"), result.result["bus_tie"]["automatic_transfer"]) == ([(1,), (None,)], True)
    assert "These remarks were not applied: только зимой." in result.source.notes


def test_a_heading_makes_fire_loads_until_a_total_closes_it(toolbox):
    text = "Имя;кВА / Цех;100 / Противопожарные устройства; / ДУ1;30 / ДУ2;15 / Итого;45 / Склад;20"
    assert loads_of(design(toolbox, text), "role") == [("duty",), ("fire",), ("fire",), ("duty",)]


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ("Итого;150 / Перспектива;30 / Принятая мощность трансформатора;40", "named like a result"),
        ("Transformateur retenu;250", "named like a result"),
        ("Сезонные (в расчёте не учитываются); / Каток;40", "marked as left out"),
    ],
)
def test_a_row_that_may_be_no_load_is_asked_about(toolbox, rows, doubt):
    with pytest.raises(NeedsInput, match=doubt):
        design(toolbox, f"Имя;кВА / Цех;110 / Склад;40 / {rows}")


def test_the_installed_power_beside_a_design_load_goes_to_the_papers(toolbox):
    result = design(toolbox, "Имя;Pу, кВт;Кс;cos φ;Pр, кВт / Склад;220;0,7;0,9;154")
    assert loads_of(result, "power_kw", "installed_kw") == [(154, 220)]


def test_the_standard_form_for_utilisation_is_read_at_once(toolbox):
    text = (
        "Наименование ЭП;Количество ЭП;Мощность одного ЭП, кВт;Ки;cos φ;КиРн;КиРнtgφ;npн²;Эффективное число ЭП;"
        "Коэффициент расчётной нагрузки Кр;Рр, кВт"
        " / Станок;6;11;0,14;0,5;9,24;16;726;;; / Пресс;2;30;0,17;0,65;10,2;11,93;1800;;;"
        " / Печь;2;40;0,8;0,95;64;21;3200;;; / Итого силовая;10;;0,4;;83,4;48,9;5726;7;1,1;91,8"
        " / Освещение;;;;0,95;;;;;;12 / Итого по цеху;;;;;;;;;;103,8"
    )
    result = design(toolbox, text, category=3)
    assert (result.status, loads_of(result, "count", "power_kw", "utilisation")) == (
        "PASS",
        [(6, 11, 0.14), (2, 30, 0.17), (2, 40, 0.8), (1, 12, None)],
    )
    assert any("own total under “Рр, кВт” is 103.8" in note for note in result.source.notes)


def test_a_row_under_the_total_is_compared_with_it_in_its_own_column(toolbox):
    text = "Nom;P (kW);cos φ;S (kVA) / CTA;36;0,9;40 / Froid;72;0,9;80 / TOTAL;108;;120 / Puissance du poste;;;250"
    with pytest.raises(NeedsInput, match="under the last total"):
        design(toolbox, text)


def test_a_load_after_its_factor_takes_it_only_if_that_is_known(toolbox):
    text = "Serving;DF;{};PF / Chiller;0.8;144;0.85"
    assert loads_of(design(toolbox, text.format("MD (kW)")), "demand_factor") == [(1,)]
    assert loads_of(design(toolbox, text.format("Connected (kW)")), "demand_factor") == [(0.8,)]
    with pytest.raises(NeedsInput, match="already hold 'DF'"):
        design(toolbox, text.format("DL (kW)"))
    for holds, factor in (("ignore", 1), ("demand_factor", 0.8)):
        answered = design(toolbox, text.format("DL (kW)"), file_options={"columns": holding(c2=holds)})
        assert loads_of(answered, "demand_factor") == [(factor,)]


def test_inputs_in_a_column_of_their_own_make_a_pair(toolbox):
    text = "Потребитель;Ввод;Iр, А;Автомат, А / Дом;Ввод 1;180;200 / Дом;Ввод 2;170;200"
    result = design(toolbox, text, category=2)
    assert (result.status, [own["paired_a"] for own in result.result["feeders"]]) == ("FAIL", [350, 350])


@pytest.mark.parametrize(("ir_a", "status"), [(125, "FAIL"), (200, "PASS")])
def test_ir_beside_a_breaker_is_its_setting(toolbox, ir_a, status):
    assert design(toolbox, f"Nom;Ib (A);Calibre (A);Ir (A) / Atelier;180;315;{ir_a + 1}").status == status


def test_a_working_quantity_has_no_standby_unit_to_take_off(toolbox):
    text = "Nom;Nombre en service;kVA unitaire;Observations / Pompe;2;55;dont 1 en secours"
    result = design(toolbox, text, file_options={"standby": "count"})
    assert loads_of(result, "count", "role") == [(2, "duty")]


@pytest.mark.parametrize(("title", "drawn_kw"), [("Rated kW", 100), ("Absorbed kW", 100), ("Input power, kW", 90)])
def test_a_power_beside_an_efficiency_is_an_output(toolbox, title, drawn_kw):
    assert loads_of(design(toolbox, f"Name;{title};Eff.;PF / Pump;90;0.9;0.87"), "power_kw") == [(drawn_kw,)]


@pytest.mark.parametrize(("amperes", "status"), [(16.9, "PASS"), (50.5, "INFO")])
def test_a_design_current_far_above_the_power_is_no_pass(toolbox, amperes, status):
    """10 kW is 16 A on three phases at 400 V, 16.9 A at 380 V, and 50.5 A on one phase."""
    assert design(toolbox, f"Name;Design load, kW;PF;Design current, A / Oven;10;0.9;{amperes}").status == status


@pytest.mark.parametrize(("amperes", "status"), [(328, "PASS"), (400, "INFO")])
def test_a_current_in_an_outage_is_compared_with_the_pairs_powers(toolbox, amperes, status):
    text = f"Имя;Рр, кВт;cos φ;Аварийный режим, А / Дом, ввод 1;120;0,95;{amperes} / Дом, ввод 2;110;0,95;"
    assert design(toolbox, text, category=2).status == status


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        ("Name;Current L1, A;Current L2, A;Current L3, A / Oven;40;40;40", "PASS", (40, None, 3)),
        ("Name;Design kVA;Installed kVA;Connected kVA / Shop;60;100;100", "PASS", (None, 60, 3)),
        ("Name;Fan;Heater;Pump / AHU;10 kVA;60 A;5 kVA", "INFO", (None, 15, 3)),
    ],
)
def test_stated_columns_add_up_only_if_they_are_of_one_kind(toolbox, text, status, expected):
    result = design(toolbox, text, file_options={"columns": holding(c2="load", c3="load", c4="load")})
    assert (result.status, loads_of(result, "current_a", "power_kva", "phases")) == (status, [expected])
