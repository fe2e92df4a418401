"""Read, confirm, lock: no verdict rests on words that were not read, unless the person has seen them."""

import json
import shutil
from functools import reduce
from operator import getitem

import pytest

from specs import NeedsInput
from specs.agent import MessageRequest
from tests.samples import ROOT
from tests.thorough import first_then_thorough

SPOUSES = "A dormitory for 30 people and their spouses"
YES = {"en": "yes", "ru": "да", "fr": "oui"}


def building(people, **more):
    return ("design_building", {"people": people} | more)


def people(say):
    return [result.request["people"] for result in say.results]


def is_right(say, expected):
    envelopes = [envelope.model_dump() for envelope in say.results]
    found = [{path: reduce(getitem, path.split("."), envelope) for path in expected} for envelope in envelopes]
    return found == [pytest.approx(expected, rel=5e-3)]


@pytest.mark.parametrize(
    "file", first_then_thorough(*sorted(ROOT.glob("fixtures/briefs/*.jsonl"))), ids=lambda file: file.stem
)
def test_labelled_briefs_are_read_rightly_or_asked_about(talk, file):
    misread, ordinary, at_once, after_yes = [], 0, 0, 0
    for case in map(json.loads, file.read_text("utf-8").splitlines()):
        say = talk(case["profile"])
        say(case["text"])
        if say.results and not is_right(say, case["expect"]):
            misread.append(case["text"])
        if case["kind"] != "trap":
            ordinary, at_once = ordinary + 1, at_once + bool(say.results)
            if not say.results:
                say(YES[case["lang"]])
            after_yes += is_right(say, case["expect"])
    print(f"{file.stem}: of {ordinary} ordinary briefs, {at_once} at once and {after_yes} after at most one yes")
    assert (misread, at_once >= ordinary / 3, after_yes >= 0.85 * ordinary) == ([], True, True)


def test_unread_words_are_shown_and_a_yes_locks_what_was_shown(talk):
    say = talk("architect")
    assert say(SPOUSES).text.splitlines() == [
        "This is what I read:",
        "- 30 people",
        "I did not read: “their spouses”.",
        "Is that right? Answer “yes”, or correct it.",
    ]
    assert not say.results
    say("Yes")
    assert people(say) == [30]
    assert "spouses" not in say("2 per room").text
    assert people(say) == [30]


@pytest.mark.parametrize("correction", ["no, 60", "не 30, а 60", "people: 60", "Make it 60 people", "non, 60"])
def test_a_correction_changes_the_reading_and_settles_it(talk, correction):
    say = talk("architect")
    say(SPOUSES)
    assert "spouses" not in say(correction).text
    assert people(say) == [60]


@pytest.mark.parametrize("between", ["4 per room", "No", "ok?", "Yes, roughly speaking"])
def test_nothing_but_a_yes_or_a_correction_settles_a_read_back(talk, between):
    say = talk("architect")
    say(SPOUSES)
    say(between)
    assert not say.results


def test_a_yes_counts_only_right_after_the_read_back(talk):
    say = talk("architect")
    say(SPOUSES)
    assert "What shall I change" in say("no").text
    assert "spouses" in say("yes").text
    assert not say.results


def test_a_no_to_an_amendment_leaves_the_brief_as_it_was(talk):
    say = talk("architect")
    say("A dormitory for 12 people")
    say("Make it 16 people and their dogs")
    assert "stands as it was" in say("no").text
    say("2 per room")
    assert people(say) == [12]


def test_a_missing_value_is_asked_for_by_name_and_does_not_waive_unread_words(talk):
    say = talk("architect")
    assert say("A fireproof dormitory").text.endswith("How many people is the building for?")
    assert "fireproof" in say("12").text
    assert not say.results
    say("yes")
    assert people(say) == [12]


def test_a_value_beyond_a_limit_is_told_with_it_and_outlasts_a_yes(talk):
    say = talk("architect")
    for text in ("Общежитие на 6000 человек, как договаривались", "да", "да"):
        assert "500" in say(text).text
        assert not say.results
    say("12")
    say("да")
    assert "6000" not in say("по 2 в комнате").text
    assert people(say) == [12]


def test_a_models_reading_is_marked_and_needs_the_same_yes(talk):
    say = talk("architect")
    reply = say(SPOUSES, building(60), "It passes.")
    assert (reply.source, say.results) == ("code", [])
    assert "- 60 people (my reading)" in reply.text
    say("yes", building(60), "Here it is.")
    assert people(say) == [60]


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (SPOUSES, building(15)),
        ("A dormitory for 30 people. It stands by a lake.", building(60)),
        ("A dormitory for 30 people, 2 per room. Half of them snore.", building(15)),
    ],
)
def test_a_model_cannot_lower_what_was_read_or_change_a_clean_sentence(talk, text, call):
    say = talk("architect")
    assert "- 30 people\n" in say(text, call, "Done.").text


def test_a_model_cannot_change_what_is_locked_or_give_a_verdict_on_unread_words(talk):
    say = talk("architect")
    say("A dormitory for 12 people")
    say("Their spouses come too", building(24), "Noted.")
    assert not say.results
    assert "spouses" in say("Their spouses come too", building(12), "It passes.").text
    assert not say.results


def test_an_earlier_pass_is_not_quoted_for_an_unread_requirement(talk):
    say = talk("power")
    say("Two lines of 200 A, category III")
    assert say("Does it pass with a 50 hp pump?", "It passes.").source == "code"


def test_a_spec_from_words_and_its_results_name_what_was_not_read(api, toolbox):
    spec = api.post("/v1/specs", json={"tool": "design_building", "text": SPOUSES}).json()
    assert (spec["values"], spec["unread"]) == ({"people": 30}, ["their spouses"])
    called = api.post("/v1/tools/design_building", json={"lang": "ru"}, headers={"X-Calcgate-Spec": spec["id"]})
    assert "не учтены: «their spouses»" in called.json()["text"]
    clean = toolbox.read_spec("design_building", "A dormitory for 30 people")
    assert (clean.unread, clean.id) == ((), toolbox.add_spec("design_building", {"people": 30}).id)
    with pytest.raises(NeedsInput, match="380 kVA"):
        toolbox.read_spec("design_substation", "Load 300 kVA, pardon, 380 kVA")


@pytest.mark.parametrize(
    ("conversation", "text", "tool", "part"),
    [
        ("owed", "yes", "design_substation", {"category": 3}),
        ("offer", "yes", "design_substation", {"transformer_kva": 630}),
        ("part", "cos φ 0,9", "design_substation", {"lang": "ru"}),
        ("game", "Nf3", "play_move", {}),
        ("stars", "Add 3 more for homework", "add_points", {"account": "Anya", "amount": 3}),
    ],
)
def test_a_conversation_of_format_4_goes_on(registry, folder, conversation, text, tool, part):
    path = folder("all", "tools: [design_substation, analyze_move, play_move, add_points, read_points]")
    shutil.copy(ROOT / "fixtures/conversations_format_4.db", path / "state.db")
    reply = registry.send("all", MessageRequest(text=text, conversation=conversation))
    (envelope,) = map(registry.get("all").toolbox.result, reply.results)
    assert (envelope.tool, part.items() <= envelope.request.items()) == (tool, True)
