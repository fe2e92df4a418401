"""A file in a conversation, or as a spec, is held like the person's words."""

import json

import pytest

from tests.samples import ROOT

FILES = ROOT / "fixtures/files"


@pytest.fixture
def attach(registry):
    return lambda name, content=None: (registry.host.add_file(name, content or (FILES / name).read_bytes()),)


def test_a_model_cannot_bend_a_files_loads(talk, attach, script):
    say = talk("power")
    lowered = ("design_substation", {"loads": [{"current_a": 100}]})
    reply = say("Size it, category II", lowered, ("design_substation", {}), "Noted.", files=attach("loads_clean.csv"))
    assert "spec_deviation" in script.requests[1]["messages"][-1]["content"]
    assert (say.results[0].result["load"]["total_a"], say.results[0].request["category"]) == (544.8, 2)
    assert "loads_clean.csv" in reply.understood


def test_a_question_about_a_file_is_answered_in_words(talk, attach):
    say = talk("power")
    assert "unit" in say("Here is a list", files=attach("list.csv", b"Name;Power\nPump;100\nFan;50\n")).text
    assert not say("It is a good list").results
    assert "cos" in say("They are in kW").text
    assert "good" in say("cos φ 0.9").text
    say("yes")
    assert [(load["power_kw"], load["cos_phi"]) for load in say.results[0].request["loads"]] == [(100, 0.9), (50, 0.9)]


@pytest.mark.parametrize("answer", ["skip row 3", "пропустить строку 3", "ignorer la ligne 3"])
def test_the_answer_that_a_question_suggests_is_understood(talk, attach, answer):
    say = talk("power")
    assert (
        "skip row 3"
        in say(
            "", files=attach("list.csv", b"Name;Current, A;Voltage, V\nPump;100;400\nFan;5;6000\nLift;20;400\n")
        ).text
    )
    say(answer)
    assert [load["name"] for load in say.results[0].request["loads"]] == ["Pump", "Lift"]


def test_a_drawing_is_audited_and_a_dwg_is_explained(talk, attach):
    say = talk("architect")
    say("Проверь план", files=attach("walls_20_rooms.dxf"))
    assert say.statuses == ["FAIL"]
    assert "DXF" in talk("architect")("Check it", files=attach("plan.dwg", b"AC1032" + bytes(200))).text


def test_a_load_list_as_the_spec_on_the_command_line(cli):
    honest = cli("substation", "--spec", FILES / "loads_clean.csv", "--category", 2, "--json")
    assert json.loads(honest.stdout)["source"]["file"] == "loads_clean.csv"
    assert cli("replay", json.loads(honest.stdout)["id"]).returncode == 0
    assert "spec_deviation" in cli("substation", "--spec", FILES / "loads_clean.csv", "--load", "100A").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_request_saved_on_windows_is_a_file_too(toolbox, attach, encoding):
    (file,) = attach("request.json", '\r\n{\r\n"loads": [{"name": "Цех", "current_a": 100}]}'.encode(encoding))
    assert toolbox.call("design_substation", {"file": file}).request["loads"][0]["name"] == "Цех"


@pytest.mark.parametrize(
    "text",
    [
        "Check this, four people in each bedroom",
        "Проверь, по 4 человека в комнате",
        "Check this plan: 8 people, 4 per room",
    ],
)
def test_words_about_an_attached_plan_order_no_new_building(talk, attach, text):
    say = talk("architect")
    reply = say(text, files=attach("rooms.csv", b"No,Room,Area m2\n1,Bedroom,13\n2,Bedroom,14\n"))
    assert [(result.tool, result.status) for result in say.results] == [("audit_plan", "FAIL")]
    assert "area_m2" not in reply.text


def test_a_file_for_one_tool_leaves_another_its_brief(talk, folder, attach):
    folder("camp", "tools: [design_building, design_substation]")
    say = talk("camp")
    say("A dormitory for 12 people, and a substation for these loads, category II", files=attach("loads_clean.csv"))
    assert [result.tool for result in say.results] == ["design_building", "design_substation"]


def test_a_bare_number_after_a_drawing_is_asked_about(talk, attach):
    say = talk("architect")
    say("check this plan", files=attach("plan_metres.dxf"))
    assert "12" in say("12").text
    assert not say.results
