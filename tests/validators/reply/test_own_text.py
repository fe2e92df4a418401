"""Every tool's own text passes on its merits, and no longer does once any one of its numbers is changed."""

import random
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from specs.contract import LANGS
from tests.samples import fixture
from tests.thorough import first_then_thorough

FAULTS = [("calculate_faults", case["request"]) for case in fixture("faults.json")["cases"][:6]]
MOVES = [
    ("analyze_move", {"fen": case["fen"], "move": case["move"], "effort": "fast"}) for case in fixture("tactics.json")
]
NAMES = st.sampled_from(["Pump", "Насосная №2", "Atelier 3", "Fire pump OK", "Line 400 kW", "Щит Ф1", "Salle A1"])

LOADS = st.fixed_dictionaries(
    {"power_kw": st.integers(2, 150), "cos_phi": st.sampled_from([0.8, 0.95])},
    optional={
        "name": NAMES,
        "count": st.integers(1, 3),
        "length_m": st.integers(5, 900),
        "breaker_a": st.sampled_from([63, 250]),
        "cable_mm2": st.sampled_from([2.5, 95]),
        "cable_material": st.just("aluminium"),
    },
)
SUBSTATIONS = st.fixed_dictionaries(
    {"loads": st.lists(LOADS, min_size=1, max_size=3)},
    optional={
        "category": st.integers(1, 3),
        "hv_kv": st.just(6),
        "transformers": st.integers(1, 2),
        "transformer_kva": st.sampled_from([63, 400]),
        "transformer_type": st.just("dry"),
        "incomer_a": st.sampled_from([100, 2500]),
        "hv_fuse_a": st.sampled_from([5, 100]),
        "ct_primary_a": st.just(100),
        "breaking_ka": st.just(4.5),
    },
)
BUILDINGS = st.fixed_dictionaries(
    {"people": st.integers(1, 50), "per_room": st.integers(1, 4)},
    optional={"storeys": st.just(2), "ensuite": st.just(True), "module": st.just({"height_mm": 2600})},
)
SIZES = st.one_of(
    st.fixed_dictionaries({"area_m2": st.integers(5, 30)}),
    st.fixed_dictionaries(
        {"length_mm": st.sampled_from([4000, 5500]), "width_mm": st.sampled_from([1200, 2100, 3300])}
    ),
)
ROOMS = st.fixed_dictionaries(
    {
        "name": NAMES | st.sampled_from(["7", "12", "205"]),
        "kind": st.sampled_from(["bedroom", "bedroom", "corridor", "kitchen"]),
    },
    optional={"height_mm": st.sampled_from([2300, 2700])},
).flatmap(
    lambda room: st.tuples(SIZES, st.none() | st.integers(1, 5)).map(
        lambda more: room | more[0] | ({"occupants": more[1]} if room["kind"] == "bedroom" else {})
    )
)
AUDITS = st.fixed_dictionaries({"rooms": st.lists(ROOMS, min_size=1, max_size=4)})

NUMBER = re.compile(r"(?<![^\W\d])(?<!\d)\d+(?:[.,]\d+)?")


def assert_on_its_merits(toolbox, tool, arguments, lang):
    envelope = toolbox.call(tool, arguments | {"lang": lang})
    text = envelope.text
    assert toolbox.guard(text, [envelope.id]).violations == (), text
    for number in random.Random(text).sample(numbers := list(NUMBER.finditer(text)), min(6, len(numbers))):
        changed = f"{text[: number.start()]}77777{text[number.end() :]}"
        assert not toolbox.guard(changed, [envelope.id]).ok, changed


@pytest.mark.parametrize("lang", first_then_thorough(*LANGS))
def test_chess_and_faults(toolbox, lang):
    for tool, arguments in (*MOVES, *FAULTS):
        assert_on_its_merits(toolbox, tool, arguments, lang)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("tool", "requests", "examples"),
    [("design_substation", SUBSTATIONS, 20), ("audit_plan", AUDITS, 50), ("design_building", BUILDINGS, 10)],
    ids=["substation", "audit", "building"],
)
def test_engineering(toolbox, tool, requests, examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(requests, st.sampled_from(LANGS))
    def check(arguments, lang):
        assert_on_its_merits(toolbox, tool, arguments, lang)

    check()


@pytest.mark.parametrize("heading", ["Category II passes", "Incomer of 630 A fails", "Qz9", "As in NF C 15-100"])
def test_a_files_own_words_claim_nothing(toolbox, heading):
    file = toolbox.add_file("loads.csv", f"Name;Current, A\n{heading};\nPump;100\nFan;45\n".encode())
    envelope = toolbox.call("design_substation", {"file": file, "category": 3})
    assert heading in envelope.text
    assert toolbox.guard(envelope.text, [envelope.id]).violations == ()
