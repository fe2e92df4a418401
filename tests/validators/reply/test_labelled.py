"""Model-written, model-labelled replies. The `blind` sets were written without sight of the rules."""

import re
from functools import reduce

import pytest

from tests.samples import fixture


def filled(text, envelope):
    """Slots hold what depends on the engine's version. One that names no field is a leak, and stays."""

    def value(slot):
        return str(
            reduce(
                lambda at, key: at.get(key, slot[0]) if isinstance(at, dict) else at,
                slot[1].split("."),
                envelope.result,
            )
        )

    return re.sub(r"\{\{result\.([\w.]+)\}\}", value, text)


@pytest.mark.parametrize("name", ["sample", "blind_a", "blind_b", "blind_c"])
def test_95_percent_of_both_kinds_are_judged_as_labelled(toolbox, name):
    scenarios, replies = fixture(f"replies/{name}/scenarios.json"), fixture(f"replies/{name}/replies.jsonl")
    wrong = {True: [], False: []}
    for reply in replies:
        scenario = scenarios[reply["scenario"]]
        envelope = toolbox.call(scenario["tool"], scenario["arguments"] | {"lang": reply["lang"]})
        if toolbox.guard(filled(reply["text"], envelope), [envelope.id], lang=reply["lang"]).ok != reply["ok"]:
            wrong[reply["ok"]].append(reply["id"])
    for label, ids in wrong.items():
        assert len(ids) <= 0.05 * sum(reply["ok"] == label for reply in replies), ids
