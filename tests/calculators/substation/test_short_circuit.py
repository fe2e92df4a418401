import pytest

from specs import InvalidInput
from tests.samples import fixture

CASES = fixture("faults.json")["cases"]
SMALL = {"grid": {"sk_max_mva": 200}, "transformer": {"rated_kva": 400, "uk_pct": 4.5, "pk_kw": 5.4}}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_iec_agrees_with_pandapower(toolbox, case):
    result = toolbox.call("calculate_faults", case["request"]).result
    for place, currents in case["expect"].items():
        assert result[place] == pytest.approx(currents, abs=0.00051)


def test_the_two_methods_differ_and_are_named(toolbox):
    gost, iec = (toolbox.call("calculate_faults", SMALL | more).result for more in ({}, {"method": "iec60909"}))
    assert (gost["method"], round(gost["bus"]["ik3_max_ka"], 2)) == ("gost28249", 12.31)
    assert (iec["method"], round(iec["bus"]["ik3_max_ka"], 2)) == ("iec60909", 13.23)


def test_gost_worked_example(toolbox):
    """The breaker, 10 m of busway and four joints are given as one line."""
    transformer = {"rated_kva": 1000, "uk_pct": 5.5, "pk_kw": 11.2, "r0_mohm": 19.1, "x0_mohm": 60.6}
    line = {"length_m": 1, "r_ohm_per_km": 0.452, "x_ohm_per_km": 0.22, "r0_ohm_per_km": 1.562, "x0_ohm_per_km": 1.48}
    request = SMALL | {"transformer": transformer, "cable": line | {"end_temp_c": 20}}
    result = toolbox.call("calculate_faults", request).result
    assert result["cable_end"] == pytest.approx({"ik3_max_ka": 23.34, "ip_ka": 49.33, "ik1_min_ka": 8.14}, abs=0.01)


def test_an_arc_lowers_only_the_least_current(toolbox):
    metallic, arcing = (toolbox.call("calculate_faults", SMALL | {"arc_mohm": arc}).result["bus"] for arc in (0, 15))
    assert metallic["ik3_max_ka"] == arcing["ik3_max_ka"]
    assert arcing["ik1_min_ka"] < metallic["ik1_min_ka"]


def test_losses_in_watts_are_refused(toolbox):
    with pytest.raises(InvalidInput, match="kilowatts"):
        toolbox.call("calculate_faults", SMALL | {"transformer": {"rated_kva": 25, "uk_pct": 4.5, "pk_kw": 400}})
