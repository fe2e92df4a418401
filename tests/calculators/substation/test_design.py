import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.substation import norms
from calculators.substation.placement import even_split
from specs import InvalidInput
from tests.samples import TWO_LINES, checks, failed

TOOL = "design_substation"


def lines(*amps, **more):
    return {"loads": [{"current_a": current} for current in amps]} | more


def feeder(toolbox, load, **more):
    return toolbox.call(TOOL, {"loads": [load], "category": 3} | more)


@pytest.mark.parametrize(
    ("arguments", "count", "kva", "incomer"),
    [
        (lines(385, 385, category=3), 1, 630, 1000),
        (lines(385, 385), 2, 400, 800),
        (TWO_LINES, 2, 630, 1250),
        (TWO_LINES | {"transformer_type": "dry"}, 2, 1000, 1600),
        (lines(700, 50, category=2), 2, 630, 1000),
        (lines(2000, 2000, category=3), 2, 2000, 4000),
        (lines(2500, 2500, category=1, hv_kv=6), 2, 2500, 5000),
        ({"loads": [{"power_kva": 630}], "category": 3}, 1, 630, 1000),
        ({"loads": [{"current_a": 300, "count": 2, "bus_section": 1}], "category": 2}, 2, 630, 1000),
    ],
)
def test_sizing(toolbox, arguments, count, kva, incomer):
    envelope = toolbox.call(TOOL, arguments)
    unit = envelope.result["transformer"]
    assert (envelope.status, unit["count"], unit["rated_kva"]) == ("PASS", count, kva)
    assert envelope.result["incomer"]["rated_a"] == incomer


def test_single_phase_loads_count_on_their_own_phase(toolbox):
    one, three = (feeder(toolbox, {"power_kva": 10, "phases": 1, "count": count}).result for count in (1, 3))
    assert one["load"]["total_a"] == three["load"]["total_a"] == 43.3
    assert sorted(feeder["phases"] for feeder in three["feeders"]) == ["A", "B", "C"]


def test_a_demand_factor_relieves_the_transformer_but_not_the_feeder(toolbox):
    result = feeder(toolbox, {"current_a": 100, "count": 4, "demand_factor": 0.5}).result
    assert (result["load"]["total_a"], result["feeders"][0]["breaker_a"]) == (200, 100)


@pytest.mark.parametrize(
    ("load", "more", "ampacity_a"),
    [
        ({"cable_mm2": 95}, {}, 220 * 0.92),
        ({"cable_mm2": 95, "cable_material": "aluminium"}, {"air_temp_c": 40}, 170 * 0.92 * 0.7906),
        ({"cable_mm2": 95, "cable_runs": 3, "laying": "soil"}, {}, 3 * 330 * 0.92 * 0.85),
        ({"cable_mm2": 240, "single_core": True}, {}, 605),
        ({"cable_mm2": 16, "phases": 1}, {}, 90),
    ],
)
def test_ampacity_is_derated(toolbox, load, more, ampacity_a):
    result = feeder(toolbox, {"current_a": 50} | load, **more).result
    assert result["feeders"][0]["cable"]["ampacity_a"] == pytest.approx(ampacity_a, abs=0.06)


def test_voltage_drop_and_far_end_fault_worked_by_hand(toolbox):
    """ΔU = √3 × 100 × 0.1 × (0.45 × 0.8 + 0.08 × 0.6) / 400. The loop is (3.06 + j13.63) + 15 + (91.33 + j16) mΩ.

    The transformer adds 100 × (3.064 × 0.8 + 13.63 × 0.6) / 2309 = 0.46%.
    """
    load = {"current_a": 100, "cos_phi": 0.8, "length_m": 100, "cable_mm2": 50}
    plate = {"nameplate": {"uk_pct": 5.5, "pk_kw": 7.6}, "transformer_kva": 630, "grid_sk_mva": 100_000}
    [line] = feeder(toolbox, load, **plate).result["feeders"]
    assert (line["cable_drop_pct"], line["voltage_drop_pct"]) == (1.77, 2.23)
    assert line["ik1_min_ka"] == pytest.approx(230.94 / abs(3.064 + 13.63j + 15 + 91.33 + 16j), abs=0.001)


def test_a_star_winding_trips_less_and_a_large_one_is_undecided(toolbox):
    load, star = {"current_a": 100, "length_m": 50}, {"nameplate": {"vector_group": "Y/Yн-0"}}
    delta_ka, star_ka = (feeder(toolbox, load, **more).result["feeders"][0]["ik1_min_ka"] for more in ({}, star))
    assert star_ka < delta_ka / 2
    assert feeder(toolbox, load, transformer_kva=1600, **star).status == "INFO"


def test_site_checks_and_a_missing_category_are_info(toolbox):
    envelope = toolbox.call(TOOL, lines(100))
    for name in ("earthing_resistance", "surge_arresters", "supply_category"):
        assert [(check["status"], check["value"]) for check in checks(envelope, name)] == [("INFO", None)]


def test_losses_and_compensation(toolbox):
    result = feeder(toolbox, {"power_kw": 320, "cos_phi": 0.8}).result
    assert result["losses"] == {"no_load_kw": 0.83, "load_kw": 5.4}
    assert (result["compensation"]["needed_kvar"], result["compensation"]["banks_kvar"]) == (128, [150])


@pytest.mark.parametrize(
    ("arguments", "failing", "fix"),
    [
        (TWO_LINES | {"transformer_kva": 400}, "transformer_load", {"transformer_kva": 630}),
        (TWO_LINES | {"transformer_kva": 400, "incomer_a": 1600}, "transformer_load", {"transformer_kva": 630}),
        (
            TWO_LINES | {"transformer_kva": 400, "incomer_a": 630},
            "incomer_rating",
            {"transformer_kva": 630, "incomer_a": 1250},
        ),
        (TWO_LINES | {"bus_tie_a": 400}, "bus_tie_rating", {"bus_tie_a": 1250}),
        (TWO_LINES | {"ct_primary_a": 1000}, "current_transformer", {"ct_primary_a": 1500}),
        (TWO_LINES | {"hv_fuse_a": 50}, "hv_fuse", {"hv_fuse_a": 80}),
        (TWO_LINES | {"hv_fuse_a": 160, "transformer_kva": 630}, "hv_fuse_protects", {"transformer_kva": 1250}),
        (TWO_LINES | {"breaking_ka": 10}, "breaking_capacity", {"breaking_ka": 20}),
        (lines(100, category=1, transformers=1), "supply_category", {"transformers": 2}),
        (lines(100, category=1, automatic_transfer=False), "transfer_automation", {"automatic_transfer": True}),
        (
            {"loads": [{"current_a": 200, "breaker_a": 160}]},
            "feeder_breaker",
            {"loads": [{"current_a": 200, "breaker_a": 200}]},
        ),
        (
            {"loads": [{"current_a": 200, "cable_mm2": 16}]},
            "feeder_cable",
            {"loads": [{"current_a": 200, "cable_mm2": 95, "cable_runs": 1}]},
        ),
    ],
)
def test_a_stated_choice_is_verified_and_mended(toolbox, arguments, failing, fix):
    envelope = toolbox.call(TOOL, arguments)
    assert failing in failed(envelope)
    assert envelope.result["fix"] == fix
    assert toolbox.call(TOOL, arguments | fix).status == "PASS"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (lines(), "at least one"),
        (lines(-600), "greater than"),
        (lines(1e9), "less than"),
        (lines(4000), "divides into feeders"),
        (lines(3000, 3000), "several substations"),
        (lines(600, transformer_kva=437), "Use 400 or 630"),
        ({"loads": [{"power_kw": 100}]}, "needs `cos_phi`"),
        ({"loads": [{"current_a": 10, "power_kva": 10}]}, "exactly one"),
        ({"loads": [{"current_a": 10, "cable_mm2": 1.5, "cable_material": "aluminium"}]}, "only 2.5 to 300"),
        ({"loads": [{"current_a": 10, "bus_section": 2}], "transformers": 1}, "two bus sections"),
        ({"loads": [{"current_a": 1, "count": 150}] * 2}, "limit is 200"),
        (lines(10, nameplate={"pk_kw": 7.6}), "does not fit"),
    ],
)
def test_bad_input_says_what_to_do(toolbox, arguments, says):
    with pytest.raises(InvalidInput, match=says):
        toolbox.call(TOOL, arguments)


def test_the_result_is_small(toolbox):
    result = toolbox.call(TOOL, TWO_LINES | {"transformer_kva": 400, "lang": "ru"}).result
    assert len(json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode()) < 8192


@given(st.lists(st.integers(1, 900), min_size=1, max_size=9), st.integers(0, 500))
def test_the_split_is_the_best_of_all(weights, fixed):
    def heavier(moved):
        return max(fixed + sum(weights) - moved, moved)

    best = min(heavier(sum(chosen)) for chosen in product(*((0, weight) for weight in weights)))
    assert heavier(sum(weights[place] for place in even_split(weights, first=fixed))) == best


LOADS = st.fixed_dictionaries(
    {"current_a": st.integers(1, 400)},
    optional={
        "count": st.integers(1, 2),
        "length_m": st.integers(5, 400),
        "laying": st.sampled_from(["air", "soil"]),
        "bus_section": st.just(1),
        "breaker_a": st.sampled_from([63, 250, 630]),
        "cable_mm2": st.sampled_from([16, 95, 185]),
        "cable_material": st.just("aluminium"),
    },
)
REQUESTS = st.fixed_dictionaries(
    {"loads": st.lists(LOADS, min_size=1, max_size=4)},
    optional={
        "category": st.integers(1, 3),
        "transformers": st.integers(1, 2),
        "transformer_kva": st.sampled_from(norms.TRANSFORMERS_KVA),
        "incomer_a": st.sampled_from([400, 1000, 2500]),
        "hv_fuse_a": st.sampled_from([20, 80]),
    },
)


@settings(max_examples=30)
@given(REQUESTS, st.integers(0, 3), st.integers(1, 300))
def test_more_load_never_turns_fail_into_pass_and_every_fix_passes(toolbox, request_, which, extra_a):
    envelope = toolbox.call(TOOL, request_)
    if envelope.status == "PASS":
        assert all(f["load_a"] <= f["breaker_a"] <= f["cable"]["ampacity_a"] for f in envelope.result["feeders"])
        return
    if fix := envelope.result["fix"]:
        mended = toolbox.call(TOOL, request_ | fix)
        assert (mended.status, mended.result["load"]["total_a"]) == ("PASS", envelope.result["load"]["total_a"])
    loads = [dict(load) for load in request_["loads"]]
    loads[which % len(loads)]["current_a"] += extra_a
    assert toolbox.call(TOOL, request_ | {"loads": loads}).status == "FAIL"


@pytest.mark.parametrize("stated", [{"transformer_kva": 2000}, {"hv_fuse_a": 200}])
@pytest.mark.parametrize("count", [5, 6])
def test_a_stated_rating_is_not_rescued_by_an_unasked_second_transformer(toolbox, stated, count):
    assert feeder(toolbox, {"current_a": 620, "count": count}, **stated).status == "FAIL"


def test_single_phase_loads_share_a_section_where_that_is_lighter(toolbox):
    single = {"current_a": 900, "phases": 1}
    result = toolbox.call(TOOL, {"loads": [single, {"current_a": 900}, single | {"bus_section": 1}]}).result
    assert result["load"]["sections_a"] == [900, 900]


def test_a_fix_is_offered_even_if_something_stays_undecided(toolbox):
    loads = [{"current_a": 600, "count": 4, "length_m": 20}]
    envelope = toolbox.call(TOOL, {"loads": loads, "incomer_a": 1000, "nameplate": {"vector_group": "Yyn"}})
    assert envelope.result["fix"] == {"incomer_a": 2500}
