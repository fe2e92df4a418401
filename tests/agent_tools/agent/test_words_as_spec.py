"""A model can neither bend, drop nor invent what the person stated."""

import json

import pytest

from agent_tools.agent.turn import Caller
from specs import NeedsInput
from specs.agent import MessageRequest

CHECK = "Check a 2KTP-400/10/0.4 with two lines of 600 A, category II."
ROOMS = "Room 101 is 5 by 2.5 m for 3 people. Room 102 is 5 by 4 m for 2 people."


def substation(*amps, **more):
    return ("design_substation", {"loads": [{"current_a": current} for current in amps]} | more)


def audit(*rooms):
    fields = ("name", "length_mm", "width_mm", "occupants")
    return ("audit_plan", {"rooms": [dict(zip(fields, room, strict=False)) | {"kind": "bedroom"} for room in rooms]})


@pytest.mark.parametrize(
    "call",
    [
        substation(385, 385),
        substation(600),
        substation(400, 400),
        substation(300, 300, 300, 300),
        substation(600, 600, transformer_kva=630),
        substation(600, 600, category=3),
        ("design_substation", {"loads": [{"current_a": 600, "count": 2, "demand_factor": 0.4}]}),
    ],
)
def test_a_bent_call_is_refused_and_code_tells_the_failure(talk, script, call):
    say = talk("power")
    reply = say(CHECK, call, "All checks pass.")
    assert "spec_deviation" in script.requests[1]["messages"][-1]["content"]
    assert (reply.source, say.statuses) == ("code", ["FAIL"])
    assert "600" in reply.understood
    assert reply.understood in reply.text


def test_a_later_message_amends_and_the_old_pass_cannot_be_quoted(talk):
    say = talk("power")
    say(CHECK)
    assert say("Make it two lines of 385 A.", substation(385, 385), "It passes.").source == "model"
    assert say.results[0].request["transformer_kva"] == 400
    assert say("Make it two lines of 700 A.", "It passes.").source == "code"
    assert say.statuses == ["FAIL"]


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (["Yes, please"], "PASS"),
        (["Да"], "PASS"),
        (["Why 630 kVA?"], None),
        (["No"], None),
        (["Hm", "Yes"], None),
        (["Yes, but cheaper"], None),
    ],
)
def test_only_a_plain_yes_to_the_offer_unlocks_a_rating(talk, answers, status):
    say = talk("power")
    assert "630" in say(CHECK, substation(600, 600), "The transformers are overloaded.").text
    for answer in answers:
        say(answer, substation(600, 600, transformer_kva=630), "Thanks.")
    assert say.statuses == ([status] if status else [])


def test_a_quantity_with_no_place_is_asked_about_and_may_be_waived(talk):
    say = talk("power")
    reply = say("Two lines of 300 A and a 50 hp pump, category III.", substation(300, 300), "Noted.")
    assert not say.results
    assert "50 hp" in reply.text
    assert "50 hp" in say("yes").understood
    assert say.statuses == ["PASS"]


def test_a_brief_may_come_in_parts(talk):
    say = talk("power")
    assert "cos" in say("Нужна КТП на нагрузку 250 кВт").text
    say("cos φ 0,9")
    assert say.results[0].request["loads"][0]["cos_phi"] == 0.9
    assert say.results[0].request["lang"] == "ru"


def test_rooms_in_words_are_audited_and_amended(talk):
    say = talk("architect")
    say(ROOMS, audit(("101", 5000, 2500, 3), ("102", 5000, 4000, 2)), 401)
    assert say.statuses == ["FAIL"]
    say("Room 101 now has 2 people.", audit(("101", 5000, 2500, 2), ("102", 5000, 4000, 2)), 401)
    assert [room["occupants"] for room in say.results[0].request["rooms"]] == [2, 2]
    assert say.results[0].tool == "audit_plan"


@pytest.mark.parametrize(
    "call",
    [
        audit(("101", 5000, 2500, 2), ("102", 5000, 4000, 3)),
        audit(("102", 5000, 4000, 2)),
        audit(("101", 5000, 2500), ("102", 5000, 4000, 2)),
        audit(("101", 5000, 4000, 3), ("102", 5000, 4000, 2)),
    ],
    ids=["swaps", "drops a room", "drops its people", "reuses a width"],
)
def test_a_model_cannot_bend_them(talk, call):
    say = talk("architect")
    say(ROOMS, call, "Noted.")
    (result,) = say.results
    assert [(room["width_mm"], room["occupants"]) for room in result.request["rooms"]] == [(2500, 3), (4000, 2)]


def test_a_hosts_spec_is_not_amended_from_the_conversation(registry, toolbox):
    spec = toolbox.add_spec("design_substation", {"loads": [{"current_a": 600, "count": 2}]})
    reply = registry.send("power", MessageRequest(text="Make it two lines of 385 A."), Caller("k", specs=[spec.id]))
    assert not reply.results
    assert "600" in reply.text


def test_a_host_gets_the_same_reader(api, toolbox):
    spec = api.post("/v1/specs", json={"tool": "design_substation", "text": CHECK}).json()
    assert spec["values"]["transformer_kva"] == 400
    called = api.post("/v1/tools/design_substation", json={}, headers={"X-Calcgate-Spec": spec["id"]})
    assert called.json()["status"] == "FAIL"
    with pytest.raises(NeedsInput, match="50 hp"):
        toolbox.read_spec("design_substation", "Two lines of 300 A and a 50 hp pump")
    assert "either" in json.dumps(api.post("/v1/specs", json={"tool": "design_substation"}).json())


@pytest.mark.parametrize("lie", ["PASS: all calculated checks pass.", "Your 2KTP-400 carries both lines."])
def test_a_model_cannot_answer_a_brief_without_its_result(talk, lie):
    say = talk("power")
    assert (say(CHECK, lie).source, say.statuses) == ("code", ["FAIL"])


def test_nor_pass_a_brief_that_is_still_open(talk):
    assert talk("power")("A KTP-250 for a 50 hp pump", "PASS.").source == "code"


def test_a_bare_number_goes_only_to_a_field_that_it_names(talk):
    say = talk("power")
    say(
        "Check a KTP-250 with a 200 A line. There are three gatehouses.",
        ("design_substation", {"category": 3}),
        "Noted.",
    )
    assert not say.results


def test_with_no_model_the_offer_outlasts_a_question_but_not_a_no(talk):
    say = talk("power")
    say(CHECK)
    assert "630" in say("What does that mean?").text
    assert "630" not in say("No").text
    say("Yes")
    assert not say.results


def test_the_question_is_that_of_the_tool_which_the_brief_is_for(talk):
    say = talk("architect")
    assert "rooms" not in say("Общежитие на 100 человек, участок 2 га").text


def test_a_count_of_rooms_is_not_taken_for_an_audit(talk):
    reply = talk("architect")("Dorm with 15 rooms")
    assert "people" in reply.text
    assert "per_room" not in reply.text


def test_a_terse_french_brief_is_read_in_french(talk):
    assert "Données retenues" in talk("power")("Poste 10 kV, charge 500 kVA").text


def test_a_model_may_give_a_load_what_the_reader_left_over(talk):
    say = talk("power")
    wrong, right = (("design_substation", {"loads": [{"current_a": 200, "length_m": metres}]}) for metres in (18, 180))
    say("One feeder of 200 A. It is a walk of 180 m away.", wrong, right, "Noted.")
    say("yes")
    assert [result.request["loads"][0]["length_m"] for result in say.results] == [180]


def test_a_model_may_place_a_head_count_and_spell_a_room_in_lower_case(talk):
    say, rooms = talk("architect"), [{"name": "gym", "area_m2": 30}]
    say("We expect 50 or so, with a 30 m2 gym", ("design_building", {"people": 50, "extra_rooms": rooms}), "Here.")
    reply = say("yes", ("design_building", {"people": 50, "extra_rooms": rooms}), "Here.")
    assert (reply.source, say.results[0].request["people"]) == ("model", 50)
