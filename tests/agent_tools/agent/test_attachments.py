"""A file in a conversation, or as a spec, is held like the person's words."""

import json

import pytest

from tests.samples import ROOT

FILES = ROOT / "fixtures/files"


@pytest.fixture
def attach(fleet):
    return lambda name, content=None: (fleet.host.add_file(name, content or (FILES / name).read_bytes()),)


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
    say("cos φ 0.9")
    assert [(load["power_kw"], load["cos_phi"]) for load in say.results[0].request["loads"]] == [(100, 0.9), (50, 0.9)]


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
