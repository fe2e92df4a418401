"""OpenAI's Responses API, converted from and to the Chat Completions format. Nothing is stored at the provider."""

from collections.abc import Iterator, Sequence

from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.models.openai_api import OpenAiClient
from agent_tools.agent.models.repair import completion_of, counted, objects, stopped, text_of
from agent_tools.agent.models.retries import Fault
from agent_tools.agent.ports import AS_RECEIVED, Completion, Message
from agent_tools.dialects import for_responses
from agent_tools.schemas import Schema
from specs.agent import Tokens


class ResponsesApi:
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = OpenAiClient(endpoint)
        self._fields = {"store": False} | endpoint.request_fields("max_output_tokens")

    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        request = self._fields | {"input": [item for message in messages for item in _items(message)]}
        if tools:
            request["tools"] = [for_responses(tool["function"]) for tool in tools]
        body = self._client.post("/responses", request, timeout_s)
        status, output, usage = body.get("status"), objects(body.get("output")), body.get("usage")
        if not isinstance(body.get("output"), list) or status not in (None, "completed", "incomplete"):
            raise Fault("the body holds no finished response.")
        tokens = Tokens(input=counted(usage, "input_tokens"), output=counted(usage, "output_tokens"))
        parts = [part for item in output if item.get("type") == "message" for part in objects(item.get("content"))]
        if refusal := next((part for part in parts if part.get("type") == "refusal"), None):
            return stopped("refused", tokens, text_of(refusal.get("refusal")))
        if body.get("incomplete_details") == {"reason": "content_filter"}:
            return stopped("refused", tokens, "content_filter")
        if "incomplete" in (status, *(item.get("status") for item in output)):
            return stopped("cut_off", tokens)
        return completion_of(_message(output), messages, tokens)


def _message(output: Sequence[Message]) -> Message:
    """Commentary is what a model says while it works, and no part of its reply."""
    said = [item for item in output if item.get("type") == "message" and item.get("phase") != "commentary"]
    calls = [
        {"id": item.get("call_id"), "function": {"name": item.get("name"), "arguments": item.get("arguments")}}
        for item in output
        if item.get("type") == "function_call"
    ]
    return {"content": "\n".join(map(_said, said)), "tool_calls": calls, AS_RECEIVED: output}


def _said(item: Message) -> str:
    return "".join(text_of(part.get("text")) for part in objects(item.get("content")))


def _items(message: Message) -> Iterator[Message]:
    text = text_of(message.get("content"))
    calls = [
        {
            "type": "function_call",
            "call_id": call["id"],
            **{key: call["function"][key] for key in ("name", "arguments")},
        }
        for call in objects(message.get("tool_calls"))
    ]
    received = objects(message.get(AS_RECEIVED))
    reasoning = [item for item in received if item.get("type") == "reasoning"]
    if message["role"] == "tool":
        yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": text}
    elif (text or calls) and reasoning and all(item.get("encrypted_content") for item in reasoning):
        yield from (item | calls.pop(0) if item.get("type") == "function_call" else item for item in received)
    else:
        # Without the items' ids: the provider would look for the reasoning that they came with, and has not kept it.
        if text:
            yield {"role": message["role"], "content": text}
        yield from calls
