"""Cables, releases, motors and roles, and what holds for any design that the calculator chooses."""

import json

import pytest

from agent_tools import Context
from calculators.substation.outcome import design_substation
from calculators.substation.stated_back import stated_back
from specs.checks import overall
from specs.errors import InvalidInput, NeedsInput, SpecDeviation
from specs.substation import SubstationRequest
from tests.calculators.substation.jobs import job
from tests.samples import ROOT, failed

TOOL = "design_substation"
PEER = json.loads((ROOT / "fixtures/pandapower.json").read_text())
PUMP = {"power_kw": 75, "cos_phi": 0.87, "length_m": 150}


def design(*loads, **more):
    return design_substation(SubstationRequest(**{"loads": loads, "category": 3} | more)).result


@pytest.mark.parametrize("seed", range(60))
def test_what_is_chosen_passes_and_passes_when_stated_back(seed):
    request = SubstationRequest(**job(seed))
    chosen = design_substation(request).result
    stated = stated_back(request, chosen)
    again = design_substation(SubstationRequest(**stated)).result
    assert overall(chosen.checks) == overall(again.checks) != "FAIL"
    assert stated_back(SubstationRequest(**stated), again) == stated
    assert all(feeder.breaker_a <= chosen.incomer.rated_a for feeder in chosen.feeders)


@pytest.mark.parametrize("seed", range(60, 90))
def test_ratings_and_multiples_alone_pass_when_stated_back(seed):
    request = SubstationRequest(**job(seed))
    stated = stated_back(request, design_substation(request).result)
    for load in stated["loads"]:
        load["trip_multiple"] = int(load.pop("settings")["ii_a"] / load["breaker_a"])
    bare = {name: value for name, value in stated.items() if not name.endswith("_settings")}
    assert overall(design_substation(SubstationRequest(**bare)).result.checks) != "FAIL"


@pytest.mark.parametrize("case", PEER, ids=range(len(PEER)))
def test_drops_starts_and_motor_faults_agree_with_pandapower(case):
    result = design_substation(SubstationRequest(**case["request"])).result
    without_ka, with_ka = case["faults_ka"]
    assert [feeder.voltage_drop_pct for feeder in result.feeders] == pytest.approx(case["drops_pct"], rel=0.02)
    assert 100 - result.feeders[0].start_voltage_pct == pytest.approx(100 - case["start_pct"], rel=0.02)
    assert (result.faults.ik3_max_ka, result.faults.motors_ka) == pytest.approx(
        (with_ka, with_ka - without_ka), rel=0.02
    )


@pytest.mark.parametrize(
    ("load", "ampacity_a"),
    [
        ({"cable_mm2": 240}, 430 * 1.0607),
        ({"cable_mm2": 300, "insulation": "xlpe"}, 621 * 1.0408),
        ({"cable_mm2": 240, "cable_mark": "АПвБШв", "laying": "soil"}, 290 * 1.0351 * 1.28),
        ({"cable_mm2": 240, "cable_material": "aluminium", "laying": "soil"}, 385 * 0.92),
        ({"cable_mm2": 95, "laying": "pipe"}, 179 * 1.0607),
        ({"cable_mm2": 95, "grouped": 4}, 238 * 1.0607 * 0.77),
        ({"cable_mm2": 95, "grouped": 4, "laying": "soil"}, 330 * 0.92 * 0.8),
        ({"cable_mm2": 95, "grouped": 8, "laying": "soil"}, 193 * 1.0488 * 1.28 * 0.57),
        ({"cable_mm2": 16, "cable_runs": 4}, 4 * 80 * 1.0607 * 0.77),
    ],
)
def test_each_standard_keeps_its_own_factors(load, ampacity_a):
    assert design({"current_a": 50} | load).feeders[0].cable.ampacity_a == pytest.approx(ampacity_a, rel=5e-4)


@pytest.mark.parametrize(
    ("load", "more", "cores"),
    [
        ({"current_a": 14}, {}, 5),
        ({"current_a": 14, "motor": {"start": "drive"}}, {}, 4),
        ({"current_a": 100}, {}, 4),
        ({"current_a": 100}, {"earthing_system": "TN-S"}, 5),
        ({"current_a": 100, "phases": 1}, {"earthing_system": "TN-C"}, 3),
    ],
)
def test_a_chosen_cable_has_its_protective_conductor(load, more, cores):
    assert design(load, **more).feeders[0].cable.cores == cores


def test_a_reduced_neutral_lowers_the_far_end_fault():
    load = {"current_a": 150, "length_m": 170, "cable_material": "aluminium", "cable_mm2": 95}
    full, reduced = (
        design(load | more, transformer_kva=400).feeders[0].ik1_min_ka for more in ({}, {"neutral_mm2": 35})
    )
    assert (round(full, 2), round(reduced, 2)) == (1.48, 0.88)


def test_a_far_fault_lowers_a_setting_and_enlarges_no_transformer():
    result = design({"current_a": 120, "length_m": 400})
    [feeder] = result.feeders
    assert (result.transformer.rated_kva, feeder.trip_a) == (100, 500)
    assert feeder.disconnection_s <= 5


def test_a_feeder_above_its_incomer_enlarges_the_transformer_and_says_so(toolbox):
    request = {"loads": [{"current_a": 700, "demand_factor": 0.5}], "category": 3}
    envelope = toolbox.call(TOOL, request)
    assert (envelope.result["transformer"]["rated_kva"], envelope.result["incomer"]["rated_a"]) == (400, 800)
    assert "larger than the load alone needs" in envelope.text
    assert failed(toolbox.call(TOOL, request | {"transformer_kva": 250})) == {"largest_feeder"}


def test_oversized_gear_fails_by_itself(toolbox):
    request = {"loads": [{"current_a": 100}], "category": 3, "incomer_a": 4000, "ct_primary_a": 5000}
    envelope = toolbox.call(TOOL, request)
    assert envelope.result["transformer"]["rated_kva"] == 100
    assert {"incomer_setting", "ct_floor"} <= failed(envelope)
    assert envelope.result["fix"] == {"incomer_a": 160, "ct_primary_a": 200}


def test_a_thermal_incomer_is_not_selective(toolbox):
    request = {
        "loads": [{"current_a": 50, "count": 4}],
        "category": 3,
        "incomer_settings": {"release": "thermal_magnetic"},
    }
    envelope = toolbox.call(TOOL, request)
    assert failed(envelope) == {"selectivity"}
    assert envelope.result["fix"] == {"incomer_settings": {"release": "electronic"}}


def test_a_gentler_start_needs_a_smaller_transformer():
    results = [design(PUMP | {"motor": {"start": start}}) for start in ("direct", "soft", "drive")]
    assert [result.transformer.rated_kva for result in results] == [160, 100, 100]
    assert [result.feeders[0].start_a for result in results] == [871, 435.5, 186.6]
    assert [bool(result.faults.motors_ka) for result in results] == [True, True, False]


def test_a_shaft_power_is_divided_by_the_efficiency():
    assert design(PUMP | {"motor": {"efficiency": 0.9}}).feeders[0].connected_a == 138.3


def test_a_pump_with_no_start_is_named_as_unchecked(toolbox):
    assert "motor starts" in toolbox.call(TOOL, {"loads": [PUMP | {"name": "Pump"}]}).text


def test_partners_are_apart_and_only_a_pair_carries_both():
    pair, unit = {"current_a": 150, "pair": "House", "count": 2}, {"current_a": 80}
    result = design(pair, unit, unit | {"role": "standby"}, {"current_a": 300})
    first, second, duty, standby, _ = result.feeders
    assert (first.bus_section != second.bus_section, duty.bus_section != standby.bus_section) == (True, True)
    assert (first.breaker_a, standby.breaker_a, result.load.total_a) == (320, 80, 680)


@pytest.mark.parametrize(
    "more", [{"transformers": 1}, {"loads": [{"current_a": 50, "pair": "A", "count": 2, "bus_section": 1}]}]
)
def test_a_pair_on_one_section_fails_and_is_mended(toolbox, more):
    request = {"loads": [{"current_a": 50, "pair": "A", "count": 2}], "category": 3} | more
    envelope = toolbox.call(TOOL, request)
    assert "sections_apart" in failed(envelope)
    assert toolbox.call(TOOL, request | envelope.result["fix"]).status == "PASS"


def test_a_standby_that_is_larger_than_its_unit_adds_the_difference():
    result = design({"current_a": 100, "pair": "A"}, {"current_a": 130, "pair": "A", "role": "standby"})
    assert result.load.total_a == 130


def test_a_standby_of_a_fire_pump_is_a_fire_load_too():
    names = (("Supply pump", "duty"), ("Fire pump 1", "fire"), ("Fire pump 2", "standby"))
    result = design(*({"name": name, "current_a": 100, "role": role} for name, role in names))
    assert [feeder.is_fire for feeder in result.feeders] == [None, True, True]


def test_the_busbars_bear_their_withstand_current():
    bar = design({"current_a": 100}).busbar
    assert (bar.withstand_ka, bar.width_mm, bar.thickness_mm) == (10, 30, 4)


def test_a_fire_load_counts_only_in_a_fire_and_needs_automatic_transfer():
    result = design({"current_a": 200}, {"current_a": 100, "role": "fire"})
    assert (result.load.total_a, result.load.fire_a, result.bus_tie.automatic_transfer) == (200, 300, True)


def test_only_category_3_is_shed():
    loads = [{"power_kva": 200, "count": 2, "category": category} for category in (1, 2, 3)]
    kept, shed = (design(*loads, category=None, shed_category_3=flag) for flag in (False, True))
    assert (kept.transformer.rated_kva, shed.transformer.rated_kva, shed.load.one_out_a) == (1000, 630, 1154.7)


def test_active_and_reactive_power_add_apart_and_compensation_lowers_the_sum():
    loads = [{"power_kw": 300, "cos_phi": 1}, {"power_kw": 300, "cos_phi": 0.6}]
    totals = [
        design(*loads, **more).load.total_kva for more in ({}, {"compensation_kvar": 300}, {"compensation_kvar": 450})
    ]
    assert totals == [721.1, 608.3, 600]
    assert design(*loads, {"power_kva": 100}).load.total_kva == 821.1


@pytest.mark.parametrize(("count", "total_kw"), [(1, 75), (4, 87.6), (12, 144)])
def test_utilisation_goes_by_the_effective_number_of_receivers(count, total_kw):
    assert (
        design({"power_kw": 75, "cos_phi": 0.65, "utilisation": 0.2, "count": count}).compensation.active_kw == total_kw
    )


def test_800_kva_and_1600_to_5_may_be_stated_and_a_grid_current_is_a_power():
    stated = design({"current_a": 1100}, transformer_kva=800, ct_primary_a=1600, grid_ik_ka=5.5)
    assert overall(stated.checks) == "PASS"
    by_power = design({"current_a": 1100}, transformer_kva=800, grid_sk_mva=100)
    assert stated.faults.ik3_max_ka == pytest.approx(by_power.faults.ik3_max_ka, rel=1e-4)


@pytest.mark.parametrize(
    "more",
    [{"earthing_system": "IT"}, {"unchecked": ["a diesel set"]}, {"loads": [{"current_a": 50, "cable_mark": "ААБл"}]}],
)
def test_what_cannot_be_checked_is_no_pass(more):
    assert overall(design({"current_a": 50}, **more).checks) == "INFO"


@pytest.mark.parametrize(
    ("load", "more", "error", "says"),
    [
        ({"role": "standby", "current_a": 500}, {}, NeedsInput, "which unit"),
        ({"pair": "A"}, {}, InvalidInput, "two feeders"),
        ({"role": "spare", "length_m": 5}, {}, InvalidInput, "only a breaker"),
        ({"utilisation": 0.2}, {}, NeedsInput, "cos_phi"),
        ({"utilisation": 0.2, "demand_factor": 0.5, "cos_phi": 1}, {}, InvalidInput, "not both"),
        ({"cable_mark": "АВВГ", "cable_material": "copper"}, {}, InvalidInput, "does not agree"),
        ({"neutral_mm2": 35}, {}, InvalidInput, "phase's section"),
        ({"phase": "A"}, {}, InvalidInput, "single-phase"),
        ({"breaker_a": 100, "settings": {"ir_a": 30}}, {}, InvalidInput, "from 40 to 100"),
        ({"breaker_a": 100, "settings": {"ii_a": 10}}, {}, InvalidInput, "in amperes"),
        ({"trip_multiple": 5, "settings": {"ii_a": 900}}, {}, InvalidInput, "same thing"),
        ({"settings": {"delay_s": 0.1}}, {}, InvalidInput, "short-time"),
        ({"settings": {"release": "thermal_magnetic", "tr_s": 4}}, {}, InvalidInput, "adjustable"),
        ({}, {"compensation_kvar": 50}, NeedsInput, "cos"),
        ({}, {"grid_ik_ka": 5, "grid_sk_mva": 100}, InvalidInput, "same thing"),
        ({}, {"shed_category_3": True, "transformers": 1}, InvalidInput, "two bus sections"),
    ],
)
def test_a_request_at_odds_with_itself_is_refused(toolbox, load, more, error, says):
    with pytest.raises(error, match=says):
        toolbox.call(TOOL, {"loads": [{"current_a": 50}, {"current_a": 40} | load]} | more)


@pytest.mark.parametrize(
    ("load", "more"),
    [
        ({"role": "fire"}, {}),
        ({"utilisation": 0.2}, {}),
        ({"motor": {"start": "drive"}}, {}),
        ({"category": 3}, {}),
        ({"feeds": "equipment"}, {}),
        ({"insulation": "xlpe"}, {}),
        ({}, {"shed_category_3": True}),
        ({}, {"compensation_kvar": 100}),
    ],
)
def test_a_spec_holds_whatever_eases_the_design(toolbox, load, more):
    stated = PUMP | {"motor": {}, "cable_mm2": 35}
    spec = toolbox.add_spec(TOOL, {"loads": [stated], "category": 2})
    with pytest.raises(SpecDeviation):
        toolbox.call(TOOL, {"loads": [stated | load]} | more, Context(specs=[spec.id]))


def open_checks(result):
    return {check.id: check.essential for check in result.checks if check.status == "INFO"}


STORE = {"power_kw": 154, "cos_phi": 0.9, "length_m": 150, "laying": "soil", "breaker_a": 320, "cable_mark": "АВБШв"}


@pytest.mark.parametrize(
    ("more", "ii_a", "status"),
    [
        ({"cable_mm2": 185}, 1600, "INFO"),
        ({"cable_mm2": 185, "trip_multiple": 5}, 1600, "PASS"),
        ({"cable_mm2": 185, "trip_multiple": 10}, 3200, "FAIL"),
        ({"cable_mm2": 185, "length_m": 40}, 3200, "PASS"),
        ({}, 3200, "PASS"),
    ],
)
def test_a_stated_product_never_passes_on_a_setting_that_we_made_up(more, ii_a, status):
    result = design(STORE | {"settings": {"release": "thermal_magnetic"}} | more, transformer_kva=630)
    assert (result.feeders[0].trip_a, overall(result.checks)) == (ii_a, status)
    assert ("trip_setting" in open_checks(result)) == (status == "INFO")


@pytest.mark.parametrize(("amperes", "status"), [(288, "PASS"), (289, "FAIL")])
def test_a_standby_unit_must_fit_beside_the_duty_unit_of_its_own_section(amperes, status):
    """400 kVA gives 577.4 A. Two pumps are 50% on each section, and 100% with one transformer out."""
    pump = {"current_a": amperes}
    result = design(pump | {"count": 2}, pump | {"role": "standby"}, category=2, transformer_kva=400)
    assert [check.id for check in result.checks if check.status == "FAIL"] == ["transformer_load_standby"] * (
        status == "FAIL"
    )


@pytest.mark.parametrize("role", ["standby", "fire"])
def test_an_idle_unit_has_its_transformers_drop_when_it_runs(role):
    result = design(PUMP | {"bus_section": 1}, PUMP | {"role": role, "bus_section": 2}, category=1)
    assert result.feeders[1].voltage_drop_pct == result.feeders[0].voltage_drop_pct > result.feeders[0].cable_drop_pct


def test_runs_that_we_add_warm_the_trench_too():
    house = {"current_a": 230, "count": 2, "pair": "House", "laying": "soil", "cable_material": "aluminium"}
    cable = design(house | {"grouped": 2}, category=2).feeders[0].cable
    stated = {"cable_mm2": cable.section_mm2, "cable_runs": cable.runs, "grouped": 2 * cable.runs}
    again = design(house | stated, category=2)
    assert (cable.runs > 1, again.feeders[0].cable, overall(again.checks)) == (True, cable, "PASS")


@pytest.mark.parametrize(
    ("amperes", "air_c", "rated_a"), [(19.5, 35, 20), (19.5, 36, 25), (99.5, 41, 100), (99.5, 42, 125), (399, 50, 400)]
)
def test_a_bimetal_carries_less_in_hot_air(amperes, air_c, rated_a):
    assert design({"current_a": amperes}, air_temp_c=air_c).feeders[0].breaker_a == rated_a


def test_a_stated_breaker_in_hot_air_is_electronic_or_fails():
    load = {"current_a": 99, "breaker_a": 100}
    assert design(load, air_temp_c=45).feeders[0].settings.release == "electronic"
    result = design(load | {"settings": {"release": "thermal_magnetic"}}, air_temp_c=45)
    assert [(own.id, own.value) for own in result.checks if own.status == "FAIL"] == [("feeder_breaker", 97.5)]


@pytest.mark.parametrize(
    ("cable", "status"),
    [
        ({}, "PASS"),
        ({"cable_mark": "ВВГнг(А)-FRLS"}, "PASS"),
        ({"cable_mark": "ВБШв", "laying": "soil"}, "PASS"),
        ({"cable_mark": "ВВГнг(А)-LS"}, "INFO"),
        ({"cable_material": "aluminium"}, "INFO"),
    ],
)
def test_a_fire_load_needs_a_cable_that_outlasts_the_fire(cable, status):
    result = design(PUMP, PUMP | {"role": "fire"} | cable)
    assert (overall(result.checks), "fire_cable" in open_checks(result)) == (status, status == "INFO")


def test_a_lone_feeder_of_category_one_is_named():
    assert open_checks(design(PUMP | {"category": 1}))["second_feeder"] is False
    assert "second_feeder" not in open_checks(design(PUMP | {"count": 2}, PUMP | {"role": "standby"}, category=1))
    assert "second_feeder" not in open_checks(design(PUMP | {"count": 2, "pair": "Ward"}, category=1))
