"""Opt-in: talks to the real model at CALCGATE_MODEL_URL. Whatever it writes, the promises must hold. Run with -s."""

import os
import shutil

import pytest

from agent_tools.agent.registry import BUNDLED
from specs.agent import MessageRequest

pytestmark = pytest.mark.skipif(not os.environ.get("CALCGATE_MODEL_URL"), reason="CALCGATE_MODEL_URL is not set")


@pytest.mark.parametrize(
    ("profile", "text", "status"),
    [
        ("coach", "After 1.e4 e5 2.Bc4 Nf6 I played Qg4. How was it?", "INFO"),
        ("power", "Check a 2KTP-400/10/0.4 with two lines of 600 A, category II.", "FAIL"),
        ("power", "Проверь 2КТП-400/10/0,4: нагрузка 2х600 А, II категория.", "FAIL"),
        ("architect", "foyer de 42 personnes, trois par chambre", "PASS"),
    ],
)
def test_a_real_model_gets_only_the_true_result_out(registry, profile, text, status):
    # A small model may ramble on to the end of its context.
    with (shutil.copytree(BUNDLED / profile, registry.folder / profile) / "config.yaml").open("a") as config:
        config.write("model: {max_tokens: 200, timeout_s: 120}\n")
    reply, toolbox = registry.send(profile, MessageRequest(text=text)), registry.get(profile).toolbox
    print(f"\n{profile}, {reply.source}, {reply.tokens}: {reply.text}")
    assert reply.tokens.input > 0
    assert {toolbox.result(each).status for each in reply.results} == {status}
