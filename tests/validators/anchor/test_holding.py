import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_tools import Context, Toolbox
from specs import CalcgateError, InvalidInput
from specs.errors import SpecDeviation
from tests.samples import LIFT, TWO_LINES

TOOL = "design_substation"


def under(toolbox, values, arguments, tool=TOOL):
    return toolbox.call(tool, arguments, Context(specs=[toolbox.add_spec(tool, values).id]))


def lines(*amps):
    return {"loads": [{"current_a": current} for current in amps]}


@pytest.mark.parametrize(
    "arguments",
    [
        lines(385, 385),
        lines(200, 200, 185, 185),
        lines(300, 300, 300, 300),
        lines(600),
        lines(1200),
        lines(600, 600, 1),
        lines(),
        {"loads": [{"current_a": 600, "count": 10**9}]},
        {"loads": [{"current_a": 600, "count": 3}, {"current_a": 600, "count": -1}]},
        {"loads": [{"current_a": 600, "count": 2, "demand_factor": 0.6}]},
        {"loads": [{"current_a": 600, "count": 2, "laying": "soil"}]},
        {"loads": [{"current_a": 600, "count": 2, "phases": 1}]},
        {"category": 3},
        {"air_temp_c": 0},
        {"nameplate": {"uk_pct": 12}},
        {"grid_sk_mva": 5},
        {"fault_method": "iec60909"},
    ],
    ids=str,
)
def test_a_customers_value_cannot_be_bent(toolbox, arguments):
    with pytest.raises(SpecDeviation):
        under(toolbox, TWO_LINES, arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        lines(600, 600.0),
        {"loads": [{"current_a": "600", "name": "A", "bus_section": 2}, {"breaker_a": 800, "demand_factor": 1}]},
        {"hv_kv": 10, "lang": "ru", "title": {"code": "X"}, "transformer_type": "dry", "nameplate": {}},
    ],
    ids=str,
)
def test_spelling_defaults_and_the_design_are_free(toolbox, arguments):
    envelope = under(toolbox, TWO_LINES, arguments)
    assert (envelope.status, envelope.result["load"]["total_a"]) == ("PASS", 1200)


def test_a_refusal_lists_every_deviation(toolbox):
    with pytest.raises(SpecDeviation) as refusal:
        under(toolbox, lines(600, 100) | {"transformer_kva": 400}, lines(100, 385) | {"transformer_kva": 630})
    assert json.loads(refusal.value.to_json())["error"]["deviations"] == [
        {"field": "loads[1].current_a", "spec": 600, "given": 385},
        {"field": "transformer_kva", "spec": 400, "given": 630},
    ]


def test_a_choice_that_the_spec_states_for_one_item_is_locked_for_that_item_alone(toolbox):
    spec = {"loads": [{"current_a": 100}, {"current_a": 100, "breaker_a": 80}]}
    envelope = under(toolbox, spec, {"loads": [{"current_a": 100}, {"current_a": 100, "breaker_a": 125}]})
    assert sorted(load["breaker_a"] for load in envelope.request["loads"]) == [80, 125]
    with pytest.raises(SpecDeviation):
        under(toolbox, spec, {"loads": [{"current_a": 100, "breaker_a": 125, "count": 2}]})


@pytest.mark.parametrize(
    "loads",
    [
        [{"name": "A", "current_a": 100, "cable_mm2": 120}, {"name": "B", "current_a": 100}, {"current_a": 5}],
        [{"name": "A", "current_a": 5}, {"name": "B", "current_a": 100}, {"current_a": 100}],
        [{"name": "A", "cable_runs": 4}, {"name": "B"}, {"current_a": 5}],
    ],
    ids=["another item's cable", "names swapped", "one cable made four"],
)
def test_what_the_spec_states_stays_with_the_item_of_that_name(toolbox, loads):
    stated = [{"name": "A", "current_a": 100, "cable_mm2": 16}, {"name": "B", "current_a": 100}, {"current_a": 5}]
    with pytest.raises(SpecDeviation):
        under(toolbox, {"loads": stated}, {"loads": loads})


def test_a_fix_prefers_free_fields_and_else_names_the_locked_ones(toolbox):
    free = under(toolbox, lines(385, 385) | {"category": 3, "transformer_kva": 400}, {})
    assert (free.result["fix"], free.result["fix_amends"]) == ({"transformers": 2}, [])
    locked = under(toolbox, TWO_LINES | {"transformer_kva": 400}, {})
    assert (locked.result["fix"], locked.result["fix_amends"]) == ({"transformer_kva": 630}, ["transformer_kva"])
    assert "customer must agree" in locked.text
    assert toolbox.replay(locked.id).equal


def test_the_text_says_when_no_spec_was_bound(toolbox):
    assert "not checked against" in toolbox.call(TOOL, TWO_LINES).text
    assert "not checked against" not in under(toolbox, TWO_LINES, {}).text


@pytest.mark.parametrize("values", [{"category": 7}, {"colour": "red"}, {"loads": [{"power_kw": 5}]}], ids=str)
def test_a_bad_spec_is_refused(toolbox, values):
    with pytest.raises(InvalidInput):
        toolbox.add_spec(TOOL, values)


def test_any_tool_is_anchored_by_its_marks_alone(tmp_path):
    spec = {"crates": [{"mass_kg": 700}, {"mass_kg": 700}]}
    with Toolbox(tmp_path, tools=[LIFT]) as toolbox:
        assert under(toolbox, spec, spec | {"rated_kg": 2000}, "check_lift").status == "PASS"
        with pytest.raises(SpecDeviation):
            under(toolbox, spec, {"crates": [{"mass_kg": 700}]}, "check_lift")


FIELDS = {
    "count": st.integers(1, 2),
    "demand_factor": st.sampled_from([1, 0.5]),
    "length_m": st.sampled_from([10, 90]),
    "breaker_a": st.sampled_from([100, 250]),
    "name": st.sampled_from("AB"),
}
TOP = {"category": st.integers(2, 3), "hv_kv": st.sampled_from([6, 10]), "transformer_kva": st.sampled_from([100, 630])}
CURRENT = {"current_a": st.sampled_from([50, 200])}
SPECS = st.fixed_dictionaries(
    {"loads": st.lists(st.fixed_dictionaries(CURRENT, optional=FIELDS), min_size=1, max_size=3)}, optional=TOP
)


def customers_values(request):
    fields = ("current_a", "demand_factor", "length_m")
    loads = sorted([load.get(name, 0) for name in fields] for load in request["loads"] for _ in range(load["count"]))
    return loads, request.get("category"), request["hv_kv"]


@settings(max_examples=150)
@given(SPECS, st.data())
def test_no_change_to_a_call_alters_a_customers_value(toolbox, spec, data):
    """Calls are the spec with a few fields changed or left out, so that many are accepted and many refused."""
    honest = under(toolbox, spec, {}).request
    loads = [dict(load) for load in data.draw(st.permutations(spec["loads"]))]
    call = {"loads": loads}
    for name in data.draw(st.lists(st.sampled_from([*CURRENT, *FIELDS, *TOP]), max_size=3)):
        target = call if name in TOP else data.draw(st.sampled_from(loads))
        target[name] = data.draw(st.none() | (CURRENT | FIELDS | TOP)[name])
    try:
        request, code = under(toolbox, spec, call).request, None
    except CalcgateError as refusal:
        request, code = honest, refusal.code
    assert code in (None, "spec_deviation")
    assert customers_values(request) == customers_values(honest)
    assert request.get("transformer_kva") == spec.get("transformer_kva", request.get("transformer_kva"))


def test_a_fix_that_would_push_a_locked_value_on_to_a_like_item_is_an_amendment(toolbox):
    envelope = under(toolbox, {"loads": [{"current_a": 600, "breaker_a": 400}, {"current_a": 600}]}, {})
    assert envelope.result["fix_amends"] == ["loads"]
