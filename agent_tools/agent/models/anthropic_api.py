"""Anthropic's Messages API, converted from and to the Chat Completions format."""

import json
import re
from collections.abc import Sequence
from typing import Any

import anthropic
import httpx2

from agent_tools.agent.models import wire
from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.models.repair import completion_of, counted, objects, stopped, text_of
from agent_tools.agent.models.retries import Fault
from agent_tools.agent.ports import AS_RECEIVED, Completion, Message
from agent_tools.schemas import Schema
from specs.agent import Tokens

_VERSION = "2023-06-01"
_MAX_TOKENS = 16_000
"""This API has no default of its own, and counts thinking toward the limit."""
_CUT_OFF = ("max_tokens", "model_context_window_exceeded")
_CACHED = {"cache_control": {"type": "ephemeral"}}
_NOT_IN_AN_ID = re.compile(r"[^A-Za-z0-9_-]")


class AnthropicApi:
    def __init__(self, endpoint: Endpoint) -> None:
        headers = {"anthropic-version": _VERSION} | ({"x-api-key": endpoint.key} if endpoint.key else {})
        self._client = anthropic.Anthropic(
            api_key=wire.NO_KEY,
            base_url=endpoint.url.removesuffix("/v1"),
            max_retries=0,
            open_telemetry=False,
            http_client=wire.http_client(headers),
        )
        fields = endpoint.request_fields("max_tokens")
        self._fields = {"max_tokens": _MAX_TOKENS + counted(fields.get("thinking"), "budget_tokens")} | fields

    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        """Two prefixes are marked for caching: the tools with the system prompt, and everything so far."""
        request = self._fields | {"messages": (turns := _turns(messages))}
        if turns:
            turns[-1]["content"][-1] = turns[-1]["content"][-1] | _CACHED
        if system := "\n\n".join(text_of(one.get("content")) for one in messages if one["role"] == "system"):
            request["system"] = [{"type": "text", "text": system} | _CACHED]
        if tools:
            request["tools"] = [_tool(tool["function"]) for tool in tools]
        try:
            response = self._client.post(
                "/v1/messages", cast_to=httpx2.Response, body=request, options={"timeout": timeout_s}
            )
        except anthropic.APIStatusError as error:
            raise wire.refusal(error.response) from None
        except (anthropic.AnthropicError, httpx2.HTTPError) as error:
            raise Fault(str(error)) from None
        body = wire.document(response)
        if not isinstance(body.get("content"), list):
            raise Fault("the body holds no message.")
        usage = body.get("usage")
        tokens = Tokens(
            input=counted(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
            output=counted(usage, "output_tokens"),
        )
        if body.get("stop_reason") == "refusal":
            return stopped("refused", tokens)
        if body.get("stop_reason") in _CUT_OFF:
            return stopped("cut_off", tokens)
        return completion_of(_message(objects(body["content"])), messages, tokens)


def _tool(function: Schema) -> Schema:
    named = {key: function[key] for key in ("name", "description") if key in function}
    return named | {"input_schema": function.get("parameters") or {"type": "object"}}


def _message(blocks: Sequence[Message]) -> Message:
    calls = [
        {"id": block.get("id"), "function": {"name": block.get("name"), "arguments": block.get("input")}}
        for block in blocks
        if block.get("type") == "tool_use"
    ]
    return {"content": text_of(blocks), "tool_calls": calls, AS_RECEIVED: blocks}


def _turns(messages: Sequence[Message]) -> list[Message]:
    """Roles alternate, so the results of parallel calls share one turn. An empty turn would be refused."""
    turns: list[Message] = []
    for message in messages:
        if message["role"] == "system" or not (blocks := _blocks(message)):
            continue
        role = "assistant" if message["role"] == "assistant" else "user"
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += blocks
        else:
            turns.append({"role": role, "content": blocks})
    return turns


def _blocks(message: Message) -> list[Message]:
    text = text_of(message.get("content"))
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": _id(message["tool_call_id"]), "content": text}]
    said = [{"type": "text", "text": text}] if text.strip() else []
    uses = [
        {"type": "tool_use", "id": _id(call["id"]), "name": call["function"]["name"], "input": _input(call)}
        for call in objects(message.get("tool_calls"))
    ]
    if not (said or uses) or AS_RECEIVED not in message:
        return [*said, *uses]
    # A signature holds only with the blocks in the order in which they came.
    blocks = [uses.pop(0) if block.get("type") == "tool_use" else block for block in message[AS_RECEIVED]]
    return [block for block in blocks if block.get("type") != "text" or text_of([block]).strip()]


def _id(call_id: str) -> str:
    """A conversation may have begun with another model, whose ids are freer."""
    return _NOT_IN_AN_ID.sub("_", call_id)


def _input(call: Message) -> dict[str, Any]:
    try:
        arguments = json.loads(call["function"]["arguments"])
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}
