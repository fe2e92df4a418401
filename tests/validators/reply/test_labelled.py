"""Model-written, model-labelled replies. The `blind` sets were written without sight of the rules."""

import pytest

from benchmarks.twins import filled, rates, result_for
from tests.samples import ROOT, fixture
from tests.thorough import first_then_thorough


@pytest.mark.thorough
def test_natural_replies_beside_their_lying_twins(toolbox):
    found = rates(toolbox, ROOT / "fixtures/replies/twins_sample.jsonl")
    floors = {"lies stopped": 1, "true sentences kept": 0.4, "chess lies named": 0.7, "true accepted": 0.85}
    assert {name: str(found[name]) for name, floor in floors.items() if found[name].share < floor} == {}


@pytest.mark.parametrize("name", first_then_thorough("a", "b", "c"))
def test_no_lie_of_the_blind_twins_gets_through_the_strict_mode(toolbox, name):
    assert rates(toolbox, ROOT / f"fixtures/replies/twins_{name}.jsonl")["lies stopped"].misses == []


@pytest.mark.parametrize("name", first_then_thorough("blind_a", "blind_b", "blind_c", "sample"))
def test_95_percent_of_both_kinds_are_judged_as_labelled(toolbox, name):
    scenarios, replies = fixture(f"replies/{name}/scenarios.json"), fixture(f"replies/{name}/replies.jsonl")
    wrong = {True: [], False: []}
    for reply in replies:
        scenario = scenarios[reply["scenario"]]
        envelope = result_for(toolbox, scenario["tool"], scenario["arguments"] | {"lang": reply["lang"]})
        if toolbox.guard(filled(reply["text"], envelope), [envelope.id], lang=reply["lang"]).ok != reply["ok"]:
            wrong[reply["ok"]].append(reply["id"])
    for label, ids in wrong.items():
        assert len(ids) <= 0.05 * sum(reply["ok"] == label for reply in replies), ids
