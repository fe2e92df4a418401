"""Each vendor's rule, against a server on loopback that refuses a request that breaks it."""

import json
import logging
from itertools import count

import pytest

from agent_tools.agent import prompt
from agent_tools.agent.turn import run
from tests.scripted_model import KEY, Raw, scripted_model

GIVE, ASK = "Give Anya 3 stars", "How many stars does Anya have?"
ADD = {"account": "Anya", "amount": 3, "reason": "reading"}


def rejected(why):
    return Raw(json.dumps({"error": {"message": why}}), 400)


@pytest.fixture
def agent(folder, talk, monkeypatch):
    for name in ("API", "EXTRA"):
        monkeypatch.delenv(f"CALCGATE_MODEL_{name}", raising=False)
    numbers = count()

    def start(model, more=""):
        folder(name := f"own{next(numbers)}", f"tools: [add_points, read_points]\nmodel: {json.dumps(model)}\n{more}")
        return talk(name)

    return start


def call_then_praise(body):
    return "Well done!" if body["messages"][-1]["role"] == "tool" else ("read_points", {"account": "Anya"})


def test_further_fields_reach_a_model_that_needs_them_for_tools(agent, monkeypatch):
    def server(body):
        is_allowed = body.get("reasoning_effort") == "none"
        return call_then_praise(body) if is_allowed else rejected("Function tools need reasoning_effort none")

    failed = agent({})(ASK, server)
    assert (failed.source, "reasoning_effort" in failed.model_failure.message) == ("code", True)
    assert agent({"extra": {"reasoning_effort": "none"}})(ASK, server).model_failure is None
    monkeypatch.setenv("CALCGATE_MODEL_EXTRA", '{"reasoning_effort": "none"}')
    assert agent({})(ASK, server).model_failure is None
    assert agent({"name": "another"})(ASK, server).model_failure, "the shared fields are the shared model's"


def test_further_fields_cannot_replace_the_conversation(agent):
    with pytest.raises(Exception, match="sets `messages` itself"):
        agent({"extra": {"messages": []}})(ASK)


@pytest.mark.parametrize(
    ("host", "wanted"),
    [
        ("api.openai.com", "max_completion_tokens"),
        ("eu.api.openai.com", "max_completion_tokens"),
        ("site.openai.azure.com", "max_completion_tokens"),
        ("site.cognitiveservices.azure.com", "max_completion_tokens"),
        ("llama.example", "max_tokens"),
    ],
)
def test_the_limit_has_the_name_that_the_host_wants(agent, script, monkeypatch, host, wanted):
    """The loopback server stands in as the proxy, so nothing goes to the host."""
    for name, value in (("http_proxy", script.url.removesuffix("/v1")), ("no_proxy", "")):
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)

    def server(body):
        return call_then_praise(body) if [key for key in body if key.startswith("max_")] == [wanted] else 400

    assert agent({"url": f"http://{host}/v1", "max_tokens": 900})(ASK, server).model_failure is None
    assert script.headers[0]["host"] == host


def unmarked(value):
    return json.dumps(value).replace(', "cache_control": {"type": "ephemeral"}', "")


class Anthropic:
    """Signs each thought for the prefix before it, and wants its blocks back as they came."""

    def __init__(self):
        self.given = {}

    def __call__(self, body):
        turns = body["messages"]
        for at, turn in enumerate(turns):
            for signature in (block["signature"] for block in turn["content"] if block["type"] == "thinking"):
                if self.given[signature] != (unmarked([body["system"], turns[:at]]), turn["content"]):
                    return rejected("Invalid signature in thinking block")
        if not all("cache_control" in blocks[-1] for blocks in (body["system"], turns[-1]["content"])):
            return rejected("Nothing is cached")
        if json.dumps(body).count("cache_control") > 4 or body["max_tokens"] <= body["thinking"]["budget_tokens"]:
            return rejected("Too many marks, or no room beyond the thinking")
        if turns[-1]["content"][0]["type"] == "tool_result":
            is_kept = turns[-2]["content"][0]["type"] == "thinking"
            return "Well done!" if is_kept else rejected("Expected thinking")
        number = str(len(self.given))
        blocks = [
            {"type": "thinking", "thinking": "First.", "signature": number},
            {"type": "text", "text": "Looking."},
            {"type": "redacted_thinking", "data": "x"},
            {"type": "tool_use", "id": f"toolu_{number}", "name": "read_points", "input": {"account": "Anya"}},
        ]
        self.given[number] = unmarked([body["system"], turns]), blocks
        return {"content": blocks, "stop_reason": "tool_use"}


def test_anthropic_gets_only_this_turns_thinking_in_order(agent, script, monkeypatch):
    thinking = {"thinking": {"type": "enabled", "budget_tokens": 20_000}}
    say, server = agent({"api": "anthropic", "extra": thinking}, "limits: {context_chars: 2500}"), Anthropic()
    for day in range(1, 6):
        monkeypatch.setattr(run, "system_prompt", lambda soul, day=day: prompt.system_prompt(soul, f"day {day}"))
        assert say(ASK, server).model_failure is None
        assert "First." not in json.dumps(script.requests[0])
    assert len(script.requests[0]["messages"]) > 2


@pytest.mark.parametrize("name", ["deepseek-reasoner", "behind-a-gateway"])
def test_reasoning_content_comes_back_on_every_assistant_message(agent, script, name):
    def server(body):
        if not all(each.get("reasoning_content") for each in body["messages"] if each["role"] == "assistant"):
            return rejected("The reasoning_content in the thinking mode must be passed back")
        if body["messages"][-1]["role"] == "tool":
            return "Well done!" if body["messages"][-2]["reasoning_content"] == "Look it up." else 400
        call = {"id": "a", "function": {"name": "read_points", "arguments": '{"account": "Anya"}'}}
        return {"choices": [{"message": {"reasoning_content": "Look it up.", "tool_calls": [call]}}]}

    say = agent({"name": name})
    assert say(GIVE, 401).source == "code"
    assert [say(ASK, server).model_failure for _ in range(2)] == [None, None]


def test_a_server_that_knows_no_reasoning_is_sent_none(agent, script):
    say = agent({"name": "plain"})
    for _ in range(2):
        say(ASK, call_then_praise)
    assert {key for each in script.requests[-1]["messages"] for key in each} <= {
        *("role", "content", "tool_calls", "tool_call_id")
    }


@pytest.mark.parametrize("encrypted", ["secret", None])
def test_the_responses_api_gets_flat_tools_and_stores_nothing(agent, script, encrypted):
    def server(body):
        items = body["input"]
        if body["store"] or "messages" in body or any("name" not in tool or tool["strict"] for tool in body["tools"]):
            return rejected("Unknown parameter")
        for before, item in zip([{}, *items], items, strict=False):
            if item.get("type") == "reasoning" and not item.get("encrypted_content"):
                return rejected("Item not found: items are not persisted when store is false")
            if item.get("id", "").startswith("fc_") and before.get("type") != "reasoning":
                return rejected("function_call was provided without its required reasoning item")
            if item.get("type") == "function_call_output" and before["call_id"] != item["call_id"]:
                return rejected("No tool call found for function call output")
        if items[-1].get("type") == "function_call_output":
            return "Well done!"
        call = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "read_points"}
        reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": encrypted}
        return {"status": "completed", "output": [reasoning, call | {"arguments": '{"account": "Anya"}'}]}

    say = agent({"api": "openai-responses", "max_tokens": 500})
    for _ in range(2):
        reply = say(ASK, server)
        assert (reply.model_failure, reply.source, len(reply.results)) == (None, "model", 1)
        assert ["secret" in json.dumps(body) for body in script.requests] == [False, bool(encrypted)]
    assert script.requests[0]["max_output_tokens"] == 500


CALL = {"id": "a", "function": {"name": "add_points", "arguments": json.dumps(ADD)}}
USE = {"type": "tool_use", "id": "a", "name": "add_points", "input": ADD}
ITEM = {"type": "function_call", "call_id": "a", **CALL["function"]}
NO = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}


@pytest.mark.parametrize(
    ("api", "body", "kind"),
    [
        ("openai", {"choices": [{"message": {"tool_calls": [CALL]}, "finish_reason": "length"}]}, "cut_off"),
        ("openai", {"choices": [{"message": {"tool_calls": [CALL]}, "finish_reason": "content_filter"}]}, "refused"),
        ("openai", {"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]}, "refused"),
        ("anthropic", {"content": [USE], "stop_reason": "max_tokens"}, "cut_off"),
        ("anthropic", {"content": [USE], "stop_reason": "refusal"}, "refused"),
        ("openai-responses", {"status": "incomplete", "output": [ITEM]}, "cut_off"),
        ("openai-responses", {"status": "completed", "output": [NO]}, "refused"),
    ],
)
def test_a_refusal_or_a_cut_off_ends_the_models_part_and_runs_no_call(agent, script, caplog, api, body, kind):
    say = agent({"api": api})
    with caplog.at_level(logging.WARNING, "calcgate.agent"):
        reply = say("Anya, 3 for reading, you know", body)
    assert (reply.model_failure.kind, reply.source, reply.results, len(script.requests)) == (kind, "code", (), 1)
    assert not reply.suggestions, "not even proposed"
    assert [record.fields["kind"] for record in caplog.records] == [kind]


@pytest.mark.parametrize(
    ("step", "more", "kind"),
    [
        (401, "", "unavailable"),
        (("read_points", {"account": "Anya"}), "", "looping"),
        (("read_points", {"account": "Anya"}), "limits: {steps: 1}", "out_of_steps"),
        ("Anya has 99 stars.", "", "rejected"),
    ],
)
def test_the_reply_says_why_code_has_worded_it(agent, step, more, kind):
    reply = agent({}, more)(ASK, step)
    assert (reply.source, reply.model_failure.kind) == ("code", kind)


def test_chat_and_doctor_say_why(cli):
    with scripted_model() as model:
        model.play(rejected(f"No such model for {KEY}"))
        chat, doctor = cli("chat", "family", ASK, **model.environment), cli("doctor", **model.environment)
        assert (chat.returncode, chat.stderr.count("No such model"), "Anya" in chat.stdout) == (0, 1, True)
        assert (doctor.returncode, "No such model for [key]" in doctor.stdout) == (1, True)
        model.play("Fine.")
        assert cli("doctor", "--profile", "family", **model.environment).returncode == 0
        assert [bool(body["tools"]) for body in model.requests] == [True]
