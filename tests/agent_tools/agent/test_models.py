import sys
import time

import pytest

from agent_tools.agent.models import ModelSettings, connect, retries
from specs.agent import Tokens
from specs.errors import Unavailable
from tests.scripted_model import KEY, Raw, scripted_model

HELLO = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
TOOLS = [{"type": "function", "function": {"name": "add", "description": "Add.", "parameters": {"type": "object"}}}]
each_api = pytest.mark.parametrize("api", ["openai", "openai-responses", "anthropic"])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_PAUSE_S", 0.01)
    monkeypatch.delenv("CALCGATE_MODEL_API", raising=False)
    with scripted_model() as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        yield model


def ask(messages=HELLO, tools=(), **settings):
    return connect(ModelSettings(**settings)).complete(messages, tools)


def said(finish_reason="stop", **message):
    return {"choices": [{"message": message, "finish_reason": finish_reason}]}


def test_a_model_needs_a_name_or_a_url_and_equal_settings_share_it(server, monkeypatch):
    assert connect() is connect(ModelSettings())
    monkeypatch.delenv("CALCGATE_MODEL")
    ask()
    assert server.requests == [{"model": "default", "messages": HELLO}]
    monkeypatch.delenv("CALCGATE_MODEL_URL")
    assert connect() is None


@each_api
def test_parallel_calls_and_their_results_go_round(server, api):
    server.play([("add", {"a": 1}), ("add", {"a": 2})], "Three.")
    first = ask(tools=TOOLS, api=api)
    assert [call.arguments for call in first.calls] == ['{"a": 1}', '{"a": 2}']
    results = [{"role": "tool", "tool_call_id": call.id, "content": "ok"} for call in first.calls]
    second = ask([*HELLO, first.message, *results], TOOLS, api=api)
    assert (first.text, second.text, second.tokens) == ("", "Three.", Tokens(input=10, output=5))
    assert KEY in str(server.headers[0])
    if api == "anthropic":
        sent = server.requests[1]
        assert (sent["system"][0]["text"], sent["tools"][0]["input_schema"]) == ("Be brief.", {"type": "object"})
        assert [len(turn["content"]) for turn in sent["messages"]] == [1, 2, 2]


@each_api
def test_no_key_goes_where_it_was_not_meant_to(server, api, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{api.upper().partition('-')[0]}_{name}", "foreign")
    monkeypatch.setenv(f"{api.upper().partition('-')[0]}_CUSTOM_HEADERS", "X-Token: foreign")
    monkeypatch.setenv("OWN_KEY", "own-key")
    with scripted_model() as other:
        ask(api=api, url=other.url)
        ask(api=api, url=other.url, key_env="OWN_KEY")
        server.play(Raw(status=307, headers={"Location": f"{other.url}/messages"}))
        with pytest.raises(Unavailable, match="307"):
            ask(api=api)
    assert "own-key" in str(other.headers[1])
    assert not any(secret in str(other.headers) for secret in (KEY, "foreign"))


@each_api
@pytest.mark.parametrize(
    ("step", "attempts"),
    [
        (500, 3),
        (Raw(status=429, headers={"Retry-After": "3600"}), 3),
        (Raw(f"Bad key {KEY}", 401), 1),
        (Raw("<html>", headers={"Content-Type": "text/html"}), 3),
        ({"error": {"message": KEY}}, 3),
        ({"choices": []}, 3),
    ],
)
def test_failures_are_retried_by_one_layer_and_hide_the_key(server, api, step, attempts):
    server.play(step)
    with pytest.raises(Unavailable) as caught:
        ask(api=api)
    assert (len(server.requests), KEY in caught.value.message, caught.value.__context__) == (attempts, False, None)


@each_api
def test_time_is_bounded_however_many_retries_are_left(server, api):
    server.play(503, "Back.")
    assert ask(api=api).text == "Back."
    server.play(lambda _: time.sleep(1) or "Late.")
    with pytest.raises(Unavailable):
        ask(api=api, timeout_s=0.2, retries=10)
    assert len(server.requests) <= 2


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (said(content="<think>no</think>\nYes."), "Yes."),
        (said(content="no</think>Yes."), "Yes."),
        (said(content="<think>no"), ""),
        (said(content=[{"type": "thinking", "text": "no"}, {"type": "text", "text": "Yes."}]), "Yes."),
        (said("length", content="It is 6"), ""),
        (said(content=None, tool_calls=None), ""),
    ],
)
def test_only_finished_words_are_for_a_person(server, body, text):
    server.play(body)
    completion = ask()
    assert (completion.text, completion.tokens) == (text, Tokens())


def test_calls_are_mended_and_unknown_fields_go_back(server):
    calls = [
        {"id": "a", "function": {"name": "add", "arguments": {"a": 1}}, "extra_content": {"signature": "s"}},
        {"id": "a", "function": {"name": "add", "arguments": ""}},
        {"function": {"name": "add"}},
    ]
    server.play(said(content="", tool_calls=calls, reasoning_content="r"))
    first = ask()
    second = ask([*HELLO, first.message])
    sent = server.requests[1]["messages"][-1]
    assert [call.arguments for call in first.calls] == ['{"a": 1}', "{}", "{}"]
    assert len({call.id for call in (*first.calls, *second.calls)}) == 6
    assert [call["id"] for call in sent["tool_calls"]] == [call.id for call in first.calls]
    assert (sent["reasoning_content"], sent["tool_calls"][0]["extra_content"]) == ("r", {"signature": "s"})


def test_a_missing_extra_is_named(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)
    monkeypatch.delitem(sys.modules, "agent_tools.agent.models.anthropic_api", raising=False)
    with pytest.raises(Unavailable, match="run extras anthropic"):
        connect(ModelSettings(api="anthropic", name="never opened"))
