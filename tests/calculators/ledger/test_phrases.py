"""Parents' messages, sent to the family's agent with no model.

A row of `fixtures/phrases/ledger.jsonl` (model-labelled) is a `text`, sent after the messages `before` it. Its outcome:

| `at_once`   | `entries` are booked                                           |
| `after_yes` | Nothing is booked until a "yes", which books `entries`         |
| `held`      | Nothing is booked at once. The message has no sure meaning     |
| `asked`     | Nothing is booked, even after a "yes"                          |
| `balance`   | The balances of `accounts` are shown                           |

With `barred`, a model may book nothing either.
"""

import json
import random
from contextlib import closing

import pytest

from agent_tools import Toolbox
from agent_tools.agent.registry import ProfileRegistry
from calculators.ledger.tools import ADD_POINTS
from specs.agent import MessageRequest
from tests.calculators.ledger.conftest import may_book, said
from tests.samples import ROOT
from validators.anchor import brief_of

ROWS = [json.loads(line) for line in (ROOT / "fixtures/phrases/ledger.jsonl").read_text(encoding="utf-8").splitlines()]
FUNDED = ("Anya", "Tom", "Emma", "Jack", "Léa", "Hugo", "Bob", "Max", "Sam", "Sarah", "Аня", "Маша", "Петя", "Оля")
YES = {"en": "yes", "ru": "да", "fr": "oui"}
STRANGE = {
    "en": ("blorf", "allegedly", "hardly", "sideways"),
    "ru": ("глокая", "якобы", "вряд", "наоборот"),
    "fr": ("glorbe", "soi-disant", "guère", "nullement"),
}


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    with Toolbox(tmp_path_factory.mktemp("home")) as toolbox, closing(ProfileRegistry(toolbox)) as registry:
        yield registry


@pytest.fixture(scope="module")
def journal(registry):
    toolbox = registry.get("family").toolbox
    for name in FUNDED:
        toolbox.call("add_points", {"account": name, "amount": 1000, "reason": ""})
    return toolbox


def entries_of(results):
    return [[each.result["account"], each.request["amount"]] for each in results if each.tool == "add_points"]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " / ".join([*row.get("before", ()), row["text"]]))
def test_a_message_is_read_rightly_or_asked_about(registry, journal, row):
    conversation = None

    def send(text):
        nonlocal conversation
        reply = registry.send("family", MessageRequest(text=text, conversation=conversation))
        conversation = reply.conversation
        return [journal.result(each) for each in reply.results]

    for text in row.get("before", ()):
        send(text)
    results, outcome = send(row["text"]), row["outcome"]
    assert entries_of(results) == (row["entries"] if outcome == "at_once" else [])
    assert [each.result["account"] for each in results if each.tool == "read_points"] == row.get("accounts", [])
    if "reason" in row:
        assert results[0].request["reason"] == row["reason"]
    if outcome in ("after_yes", "asked"):
        assert entries_of(send(YES[brief_of(row["text"]).lang])) == row.get("entries", [])


@pytest.mark.parametrize("row", [row for row in ROWS if "before" not in row], ids=lambda row: row["text"])
def test_a_model_may_book_what_is_asked_for_and_no_more(row):
    brief, entries = said(row["text"]), row.get("entries", [])
    assert all(may_book(brief, *entry) for entry in entries)
    if row["outcome"] == "at_once" or row.get("barred"):
        amounts = {sign * size for sign in (1, -1) for size in (1, 2, 3, 5, 9, 10, 20, 30)}
        tried = [[name, amount] for name in FUNDED for amount in amounts]
        assert not [entry for entry in tried if entry not in entries and may_book(brief, *entry)]


def test_a_strange_word_outside_a_reason_never_books_at_once():
    chance = random.Random(1)
    for row in ROWS:
        if row["outcome"] != "at_once" or "before" in row:
            continue
        words, lang = row["text"].split(), brief_of(row["text"]).lang
        for at in range(len(words) + 1):
            strange = chance.choice(STRANGE[lang])
            text = " ".join([*words[:at], strange, *words[at:]])
            reading = ADD_POINTS.read_brief(said(text, lang=lang))
            if not reading.is_open:
                entries = [reading.values, *reading.further]
                assert [[entry["account"], entry["amount"]] for entry in entries] == row["entries"], text
                assert any(strange in entry["reason"] for entry in entries), text
                assert strange != STRANGE[lang][0], text
