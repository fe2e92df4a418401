"""Anthropic's Messages API, converted from and to the Chat Completions format."""

import json
import re
from collections.abc import Sequence
from typing import Any

import anthropic
import httpx2

from agent_tools.agent.models import wire
from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.models.mending import completion_of, counted, objects, text_of
from agent_tools.agent.models.retries import Fault
from agent_tools.agent.ports import Completion, Message
from agent_tools.schemas import Schema
from specs.agent import Tokens

_VERSION = "2023-06-01"
_MAX_TOKENS = 4096
"""This API has no default of its own."""
_CUT_OFF = ("max_tokens", "model_context_window_exceeded", "refusal")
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
        settings = endpoint.settings
        self._options: dict[str, Any] = {"model": endpoint.name, "max_tokens": settings.max_tokens or _MAX_TOKENS}
        if settings.temperature is not None:
            self._options["temperature"] = settings.temperature

    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        request = self._options | {"messages": _turns(messages)}
        if system := "\n\n".join(text_of(one.get("content")) for one in messages if one["role"] == "system"):
            request["system"] = system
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
        message = _message(objects(body["content"]))
        return completion_of(message, messages, tokens, is_cut_off=body.get("stop_reason") in _CUT_OFF)


def _tool(function: Schema) -> Schema:
    named = {key: function[key] for key in ("name", "description") if key in function}
    return named | {"input_schema": function.get("parameters") or {"type": "object"}}


def _message(blocks: Sequence[Message]) -> Message:
    calls = [
        {"id": block.get("id"), "function": {"name": block.get("name"), "arguments": block.get("input")}}
        for block in blocks
        if block.get("type") == "tool_use"
    ]
    message: Message = {"content": text_of(blocks), "tool_calls": calls}
    if thoughts := [block for block in blocks if block.get("type") in ("thinking", "redacted_thinking")]:
        message["thinking_blocks"] = thoughts
    return message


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
    return [*objects(message.get("thinking_blocks")), *said, *uses] if said or uses else []


def _id(call_id: str) -> str:
    """A conversation may have begun with another model, whose ids are freer."""
    return _NOT_IN_AN_ID.sub("_", call_id)


def _input(call: Message) -> dict[str, Any]:
    try:
        arguments = json.loads(call["function"]["arguments"])
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}
