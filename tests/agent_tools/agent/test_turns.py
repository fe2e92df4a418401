"""Only checked words leave the loop, whichever way it ends."""

import json
from datetime import date

import pytest

from agent_tools.agent.prompt import system_prompt
from tests.samples import QUEEN, ROOT

ASKED = "After 1.e4 e5 2.Bc4 Nf6 I played Qg4. How was it?"
CALL = ("analyze_move", QUEEN)
HONEST = "Qg4 is a blunder: Nxg4 takes your queen."


def test_a_lie_goes_back_into_the_same_conversation_and_is_not_remembered(talk, script):
    say = talk("coach")
    reply = say(ASKED, CALL, "Play Qz9.", HONEST)
    assert (reply.text, reply.source) == (HONEST, "model")
    assert reply.tokens.input > 0
    before, after = (request["messages"] for request in script.requests[-2:])
    assert after[: len(before)] == before
    assert "Qz9" in after[-1]["content"]
    assert say("Why?", "Because Nxg4 takes your queen.").source == "model"
    assert "Qz9" not in json.dumps(script.requests[0])


@pytest.mark.parametrize(
    ("steps", "requests"),
    [
        ((CALL, "Play Qz9."), 4),
        ((CALL, ""), 4),
        ((CALL,), 3),
        ((CALL, 401), 2),
        ((401,), 1),
        ((("terminal", {"command": "true"}),), 3),
        ((("design_building", {"people": 4}),), 3),
        ((lambda body: ("analyze_move", {"move": f"z{len(body['messages'])}"}),), 8),
    ],
    ids=["liar", "silent", "looping", "goes down", "is down", "no such tool", "another's tool", "wandering"],
)
def test_code_answers_when_the_model_does_not(talk, script, steps, requests):
    say = talk("coach")
    reply = say(ASKED, *steps)
    assert (reply.source, len(script.requests)) == ("code", requests)
    assert [(result.request["move"], result.text) for result in say.results] == [("d1g4", reply.text)]


def test_a_move_that_the_child_did_not_play_is_not_analysed(talk, script):
    say = talk("coach")
    say(ASKED, ("analyze_move", QUEEN | {"move": "Nc3"}), "Which move did you play?")
    assert not say.results
    assert "needs_input" in script.requests[1]["messages"][-1]["content"]


def test_the_reply_is_in_the_persons_language(talk):
    say = talk("coach")
    assert "Фg4" in say("После 1.e4 e5 2.Сc4 Кf6 я сыграл Фg4", ("analyze_move", QUEEN | {"lang": "fr"}), 401).text


def test_the_prefix_is_small_and_holds_no_clock(talk, script):
    assert len(system_prompt("")) <= 1200
    assert system_prompt("Voice", date(2027, 1, 2)).endswith("2027-01-02.")
    talk("coach")("Hello", "Hello!")
    schemas = script.requests[0]["tools"]
    assert len(json.dumps(schemas, separators=(",", ":"))) <= 665 * len(schemas)


def test_a_long_conversation_is_trimmed_by_whole_turns(talk, folder, script):
    folder("short", "tools: [analyze_move]\nlimits: {context_chars: 3500}")
    say = talk("short")
    for _ in range(6):
        say(ASKED, CALL, HONEST)
    sent = script.requests[0]["messages"][1:]
    calls = [call["id"] for message in sent for call in message.get("tool_calls", ())]
    assert sent[0]["role"] == "user"
    assert calls == [message["tool_call_id"] for message in sent if message["role"] == "tool"]
    assert 0 < len(calls) < 5


def test_points_are_booked_once_and_only_as_told(talk, folder):
    folder("stars", "tools: [add_points, read_points]")
    say, five = talk("stars"), ("add_points", {"account": "Anya", "amount": 5, "reason": "dishes"})
    say("Give Anya 5 stars for the dishes", ("add_points", five[1] | {"amount": 50}), five, five, "Anya has 5 stars.")
    assert [result.result["balance"] for result in say.results] == [5]
    assert say("Give Anya 5 stars for the dishes", "Done, 5 stars for Anya!").source == "code"
    assert say.results[0].result["balance"] == 10
    assert say("How many stars does Anya have?", "Anya has 5 stars.").source == "code"
    assert say.results[0].result["balance"] == 10


def test_the_verdict_on_another_move_cannot_stand_in(talk):
    say = talk("coach")
    say(ASKED, ("analyze_move", {"moves": ["e4"], "move": "e5"}), "Which move?")
    assert not say.results


def test_with_no_model_the_coach_reviews_plays_and_reports(talk, registry):
    say, season = talk("coach"), (ROOT / "fixtures/season.pgn").read_bytes()
    for text, tool in (
        ("Here is my game: 1. f3 e5 2. g4 Qh4# 0-1. What went wrong?", "review_game"),
        ("Let's play a new game, level 2. 1. e4", "play_move"),
        ("Nf3", "play_move"),
        ("Review our game", "review_game"),
    ):
        reply = say(text)
        assert [result.tool for result in say.results] == [tool], reply.text
    assert say.results[0].result["plies"] == 4
    files = (registry.host.add_file("season.pgn", season),)
    assert "3 games" in say("Look at these", files=files).text
    say("game 2")
    assert say.results[0].result["white"]["name"] == "Vera"
    assert "3 games" in talk("progress")("How is she doing?", files=files).text


@pytest.mark.parametrize(
    ("pgn", "is_run"), [("1. f3 e5 2. g4 Qh4#", True), ("1. f3 e5", False), ("1. f3 e6 2. g4 Qh4#", False)]
)
def test_a_model_reviews_only_the_game_that_was_given(talk, pgn, is_run):
    say = talk("coach")
    say("Review this: 1. f3 e5 2. g4 Qh4#", ("review_game", {"pgn": pgn, "effort": "fast"}), "Let us look.")
    assert bool(say.results) is is_run


def test_a_move_gets_no_cheer_without_its_analysis(talk, script):
    say = talk("coach")
    assert say(ASKED, "Wonderful, keep going!", CALL, HONEST).text == HONEST
    assert "Call analyze_move" in script.requests[1]["messages"][-1]["content"]
    assert say("So Qg4 was bad.", "Nxg4 takes your queen.").source == "model"
    assert say("Let's play a new game. e4", "Your turn!").source == "code"
    assert say.results[0].tool == "play_move"


def test_a_refused_booking_is_told_whatever_the_model_says(talk):
    say = talk("family")
    say("Give Tom 2 stars")
    reply = say("Tom spends 50 stars", ("add_points", {"account": "Tom", "amount": -50, "reason": "toy"}), "Done!")
    assert (reply.source, "Done" in reply.text, "Nothing was booked" in reply.text) == ("code", False, True)
    reply = say("Give Tom some stars", ("add_points", {"account": "Tom", "amount": 9, "reason": "good"}), "Done!")
    assert reply.text.endswith("Nothing was recorded.")
    one, more = (("add_points", {"account": "Tom", "amount": amount, "reason": "good"}) for amount in (1, 9))
    reply = say("Give Tom 1 star", one, more, "Sorry, I could not do that.")
    assert ("Tom has 3 points" in reply.text, reply.text.endswith("Nothing else was recorded.")) == (True, True)
