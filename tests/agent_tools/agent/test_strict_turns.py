"""What a model is shown of a result, and what of its reply reaches the person."""

import json

from agent_tools.briefing import briefing
from tests.samples import QUEEN

ASKED = "After 1.e4 e5 2.Bc4 Nf6 I played Qg4. How was it?"
CALL = ("analyze_move", QUEEN)
STUBBORN = "Don't worry! Nxg4 takes your queen. Grandmasters play it all the time."


def shown(request):
    return json.loads(next(each for each in reversed(request["messages"]) if each["role"] == "tool")["content"])


def test_the_model_chooses_statements_and_code_puts_them_in(talk):
    say = talk("coach")
    reply = say(ASKED, CALL, lambda request: f"Good try! {' '.join(list(shown(request)['statements'])[:2])}")
    first, second = (each.text for each in say.results[0].statements[:2])
    assert (reply.text, reply.source) == (f"Good try! {first} {second}", "model")
    assert [(each.status, reply.text[slice(*each.span)]) for each in reply.sentences] == [
        ("courtesy", "Good try!"),
        ("statement", first),
        ("statement", second),
    ]


def test_after_its_chances_the_rest_of_a_reply_goes_out(talk, script):
    say = talk("coach")
    reply = say(ASKED, CALL, STUBBORN)
    assert len(script.requests) == 4
    assert "Grandmasters" in script.requests[-1]["messages"][-1]["content"]
    assert reply.text == f"{say.results[0].statements[0].text} Don't worry! Nxg4 takes your queen."
    assert [(each.status, bool(each.span)) for each in reply.sentences][1:] == [
        ("verified", True),
        ("unverified", False),
    ]


def test_where_only_courtesies_are_left_code_tells_the_result(talk):
    say = talk("coach")
    reply = say(ASKED, CALL, "Don't worry! Grandmasters play it all the time.")
    assert (reply.text, reply.source, reply.sentences) == (say.results[0].text, "code", ())


def test_small_talk_is_lenient_until_there_is_a_result(talk):
    say, chatter = talk("coach"), "Chess came from India."
    assert say("Hello", chatter).text == chatter
    say(ASKED, CALL, "Nxg4 takes your queen.")
    assert chatter not in say("Thanks", chatter).text


def test_a_profile_that_names_no_mode_is_lenient(talk, folder):
    folder("old", "tools: [analyze_move]")
    assert talk("old")(ASKED, CALL, STUBBORN).text == STUBBORN


def test_a_new_profile_is_strict(cli, tmp_path):
    cli("profile", "new", "site", "--tool", "design_building", "--profiles", str(tmp_path / "made"))
    assert "guard: strict" in (tmp_path / "made/site/config.yaml").read_text()


def test_of_a_large_result_the_model_sees_the_verdict_and_what_was_asked(toolbox):
    loads = [{"name": f"P{at}", "current_a": 5 + at / 10} for at in range(200)]
    envelope = toolbox.call("design_substation", {"loads": loads})
    told = briefing(toolbox.tool(envelope.tool), envelope, "Which cable does P190 get?")
    texts = list(told["statements"].values())
    assert texts[0] == envelope.statements[0].text
    assert any("P190" in text for text in texts)
    assert told["statements_left_out"] == len(envelope.statements) - len(texts) > 0
    assert "feeders" not in told["result"]
    assert len(json.dumps(told)) < len(json.dumps(envelope.result)) / 5
