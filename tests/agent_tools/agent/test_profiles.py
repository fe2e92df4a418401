"""Agents are folders: plugins, privacy, search, and moving house."""

import json
import re
import shutil
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from agent_tools import Toolbox
from agent_tools.agent.registry import ProfileRegistry
from agent_tools.dialects import size_in_bytes
from agent_tools.server.access import Service
from agent_tools.server.app import create_app
from specs import CalcgateError
from specs.agent import MessageRequest
from tests.samples import ROOT

LIFT = re.search(r"```python\n(.*?)```", (ROOT / "docs/profiles.md").read_text(encoding="utf-8"), re.DOTALL)[1]
MANY = """
from itertools import islice, product
from specs import Contract, Request, Tool

class Size(Request):
    length_m: float

class Figure(Contract):
    value: float

PARTS = "beam pipe cable duct wall slab roof tank pump valve fan stair door ramp pile truss chimney fence".split()
ASKS = "mass cost area volume heat noise drag sag wear life tilt leak flow strain glare drift rust paint load".split()
TOOLS = [
    Tool(name=f"{part}_{ask}", description=f"Estimate the {ask} of a {part}.", request=Size, result=Figure,
         calculate=lambda size: Figure(value=2 * size.length_m), narrate=lambda size, figure: f"{figure.value:g}")
    for part, ask in islice(product(PARTS, ASKS), 331)
]
"""


@pytest.fixture
def server(toolbox, registry):
    service = Service(toolbox, profiles=registry.folder)
    with TestClient(create_app(service), base_url="http://localhost") as client:

        def key(tools=None, profiles=None):
            return {"Authorization": f"Bearer {service.keyring.add('bot', 'agent', tools, (), profiles)[1]}"}

        client.key = key
        yield client


def test_the_documented_plugin_gets_the_anchor_and_the_guard(talk, folder):
    assert len(LIFT.splitlines()) <= 40
    folder("site", "tools: [check_lift]", lift=LIFT)
    say = talk("site")
    steps = (("check_lift", {"load_kg": 900}), ("check_lift", {"rated_kg": 2000}), ("check_lift", {}), "It passes.")
    reply = say("A load of 1.2 tonnes, in a lift rated 1000 kg", *steps)
    assert (reply.source, say.statuses) == ("code", ["FAIL"])
    say("Make it 800 kg")
    assert (say.statuses, say.results[0].request["load_kg"]) == (["PASS"], 800)


def test_the_documented_plugin_gets_every_door(folder, server, cli):
    path = folder("site", "tools: [check_lift]", lift=LIFT)
    envelope = server.post("/v1/tools/check_lift?profile=site", json={"load_kg": 1200}).json()
    assert server.get(f"/v1/results/{envelope['id']}").json() == envelope
    assert not server.post("/v1/guard", json={"text": "It passes.", "results": [envelope["id"]]}).json()["ok"]
    assert server.post("/v1/tools/analyze_move?profile=site", json={"move": "e4"}).status_code == 403
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    over_mcp = server.post("/mcp?profile=site", json=listing, headers={"Accept": "application/json, text/event-stream"})
    assert [tool["name"] for tool in over_mcp.json()["result"]["tools"]] == ["check_lift", "check_reply", "add_file"]
    done = cli("call", "check_lift", "--profile", path, stdin='{"load_kg": 1200}')
    assert (done.returncode, json.loads(done.stdout)["id"]) == (4, envelope["id"])


@pytest.mark.parametrize(
    ("config", "plugin", "cause"),
    [
        ("tools: []", "\n1 / 0", "bad.py, line 2: ZeroDivisionError"),
        ("tools: []", "raise SystemExit", "SystemExit"),
        ("tools: []", LIFT.replace("check_lift", "analyze_move"), "already a tool"),
        ("tools: [analyse_move]", "", "Did you mean analyze_move"),
        ("tools: [terminal]", "", "terminal"),
        ("tool: []", "", "Did you mean `tools`"),
        ("tools: []\ntools: []", "", "twice"),
        ("tools: [", "", "not YAML"),
    ],
)
def test_a_broken_profile_stops_only_itself(folder, server, config, plugin, cause):
    folder("broken", config, bad=plugin)
    refused = server.post("/v1/agents/broken/messages", json={"text": "Hello"})
    assert (refused.status_code, cause in refused.json()["error"]["message"]) == (503, True)
    assert server.post("/v1/agents/coach/messages", json={"text": "Hello"}).status_code == 200


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_on_windows_opens(folder, registry, encoding):
    path = folder("windows", "")
    (path / "config.yaml").write_bytes("description: Тренер\r\ntools:\r\n  - analyze_move\r\n".encode(encoding))
    assert registry.get("windows").config.description == "Тренер"


@pytest.mark.thorough
def test_331_tools_are_found_by_search(talk, folder, registry, script):
    folder("many", 'tools: ["*"]', many=MANY)
    tool_index = registry.get("many").tool_index
    assert len(tool_index.tools) == 331
    assert size_in_bytes(tool_index.schemas()) < 2000
    assert all(
        tool_index.find("what's the {1} of this {0}?".format(*name.split("_")))[0] == name for name in tool_index.tools
    )
    say = talk("many")
    calls = [("call_tool", {"name": "pipe_sag", "arguments": {"length_m": length}}) for length in (7, 6)]
    say("How far does a pipe of 6 m sag?", ("find_tools", {"query": "pipe sag"}), *calls, "The value is 12.")
    assert "pipe_sag" in script.requests[1]["messages"][-1]["content"]
    assert [result.result for result in say.results] == [{"value": 12}]


def test_conversations_and_their_results_are_private_to_their_key(server):
    own, other, route = server.key(), server.key(), "/v1/agents/architect"
    reply = server.post(f"{route}/messages", json={"text": "A dormitory for 12 people"}, headers=own).json()
    for path in (
        f"{route}/conversations/{reply['conversation']}",
        f"/v1/results/{reply['results'][0]}/artifacts/plan.json",
    ):
        assert [server.get(path, headers=key).status_code for key in (own, other)] == [200, 404]
    going_on = {"text": "Hello", "conversation": reply["conversation"]}
    assert server.post(f"{route}/messages", json=going_on, headers=other).status_code == 404
    upload = server.post("/v1/files", content=b"mine", headers=own).json()["id"]
    assert server.post(f"{route}/messages", json={"text": "Hi", "files": [upload]}, headers=other).status_code == 404


@pytest.mark.parametrize("limits", [{"profiles": ["coach"]}, {"tools": ["analyze_move"]}])
def test_a_key_keeps_to_its_profiles_and_tools(server, limits):
    key = server.key(**limits)
    assert server.post("/v1/agents/power/messages", json={"text": "Hi"}, headers=key).status_code == 403
    assert server.post("/v1/tools/design_building", json={"people": 4}, headers=key).status_code == 403
    assert server.post("/v1/agents/coach/messages", json={"text": "Hi"}, headers=key).status_code == 200
    assert [agent["name"] for agent in server.get("/v1/agents", headers=key).json()["agents"]][:1] == ["coach"]


@pytest.mark.parametrize("query", ["2КТП-400/10/0,4", "ЁЛКИН", "елкин", '"нагруз* (', "600: ^А"])
def test_search_takes_any_punctuation_and_cyrillic(talk, folder, registry, query):
    folder("ktp", "tools: [design_substation]")
    talk("ktp")("Ёлкин просит: проверь 2КТП-400/10/0,4, нагрузка 2х600 А")
    talk("ktp")("Hello")
    assert [turn.text[:5] for turn in registry.get("ktp").memory.search(query)] == ["Ёлкин"]
    assert not registry.get("ktp").memory.search("*-")


def test_a_copied_folder_has_its_memory_specs_results_and_journal(talk, folder, registry, tmp_path):
    path = folder("home", "tools: [design_building, add_points, read_points]")
    first = talk("home")("A dormitory for 12 people, two per room")
    registry.get("home").toolbox.call("add_points", {"account": "Anya", "amount": 5, "reason": "dishes"})
    registry.close()
    shutil.copytree(path, tmp_path / "elsewhere" / "renamed")
    with Toolbox(tmp_path / "other") as toolbox, closing(ProfileRegistry(toolbox, tmp_path / "elsewhere")) as moved:
        later = moved.send("renamed", MessageRequest(text="Make it 16 people", conversation=first.conversation))
        own = moved.get("renamed").toolbox
        assert own.result(later.results[0]).request["per_room"] == 2
        assert own.replay(first.results[0]).equal
        assert own.call("read_points", {"account": "Anya"}).result["balance"] == 5


@pytest.mark.parametrize(("name", "text"), [("../coach", "Hi"), ("coach", " "), ("coach", "a" * 20_001)])
def test_bad_messages_are_refused(registry, name, text):
    with pytest.raises(CalcgateError, match=r"no profile|empty|limit"):
        registry.send(name, MessageRequest(text=text))


def test_the_command_line_makes_talks_to_and_searches_a_profile(cli):
    assert cli("profile", "new", "site", "--from", "architect").returncode == 0
    assert "exists" in cli("profile", "new", "site").stderr
    said = cli("chat", "site", "--json", stdin="A dormitory for 12 people\n\nMake it 15 people\n")
    first, second = map(json.loads, said.stdout.splitlines())
    assert first["conversation"] == second["conversation"]
    assert "15" in second["understood"]
    assert first["conversation"] in cli("profile", "search", "site", "dormit").stdout
    assert "site" in cli("profile", "list").stdout
    assert "2 schemas" in cli("profile", "size", "site").stdout
