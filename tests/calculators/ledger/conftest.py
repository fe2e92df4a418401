from dataclasses import replace

import pytest

from agent_tools import Toolbox
from calculators.ledger.tools import ADD_POINTS
from specs.errors import NeedsInput
from validators.anchor import brief_of
from validators.anchor.topics import follow


def said(text, before=None, *, results=(), lang=None):
    """A message as a turn hands it to the ledger, after the one `before` it and with its `results` so far."""
    topic, brief = ADD_POINTS.topic, brief_of(text, lang)
    state = follow(topic, before.topic if before else topic.state(), brief)
    for envelope in results:
        state = topic.note(state, envelope)
    return replace(brief, topic=state, results=results)


def may_book(brief, account, amount, key=None):
    try:
        ADD_POINTS.trace(ADD_POINTS.request(account=account, amount=amount, reason="", key=key), brief)
    except NeedsInput:
        return False
    return True


@pytest.fixture
def box(tmp_path):
    with Toolbox(tmp_path) as toolbox:
        yield toolbox


@pytest.fixture
def add(box):
    return lambda account, amount, **more: box.call(
        "add_points", {"account": account, "amount": amount, "reason": "dishes"} | more
    )
