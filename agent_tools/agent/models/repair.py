"""Makes a completion of an assistant's message, whatever faults a server left in it."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from agent_tools.agent.ports import Call, Completion, Message
from specs.agent import ModelFailure, Tokens

_THOUGHT = re.compile(r"<(think|thinking)> .*? (?: </\1> | \Z )", re.VERBOSE | re.DOTALL | re.IGNORECASE)
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_LONGEST_REASON = 300
_STOPS = {
    "refused": "The model refused to answer.",
    "cut_off": "The model's answer was cut off at its limit of tokens, thinking included. Raise `model.max_tokens`.",
}


def completion_of(message: Message, earlier: Sequence[Message], tokens: Tokens) -> Completion:
    """Fields that we do not know stay in the message: a thought signature must come back."""
    text = text_of(message.get("content"))
    mended = {key: value for key, value in message.items() if key != "tool_calls"} | {"role": "assistant"}
    calls = _mended_calls(objects(message.get("tool_calls")), earlier)
    if calls:
        mended["tool_calls"] = calls
    # Servers refuse a message with neither content nor calls, and an empty list of parts.
    mended["content"] = message.get("content") or (None if calls else "")
    return Completion(
        mended,
        without_thoughts(text),
        tuple(Call(call["id"], call["function"]["name"], call["function"]["arguments"]) for call in calls),
        tokens,
    )


def stopped(kind: Literal["refused", "cut_off"], tokens: Tokens, said: str = "") -> Completion:
    """An answer that did not end by itself. Its words are not shown, and its calls are not run."""
    reason = " ".join([_STOPS[kind], *said.split()])[:_LONGEST_REASON]
    return Completion({}, tokens=tokens, failure=ModelFailure(kind=kind, message=reason))


def objects(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list | tuple) else []


def text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    return "".join(text_of(part.get("text")) for part in objects(content) if part.get("type", "text") == "text")


def without_thoughts(text: str) -> str:
    """A chat template may have opened the block itself, and a model may never close it.

    >>> [without_thoughts(text) for text in ("<think>a</think> b", "a</think>b", "b <think>a")]
    ['b', 'b', 'b']
    """
    return _END_OF_THOUGHT.split(_THOUGHT.sub("", text))[-1].strip()


def counted(usage: object, *fields: str) -> int:
    counts = [usage.get(field) for field in fields] if isinstance(usage, dict) else []
    return sum(count for count in counts if isinstance(count, int) and count > 0)


def _mended_calls(calls: Iterable[Message], earlier: Sequence[Message]) -> list[Message]:
    taken = {call.get("id") for message in earlier for call in objects(message.get("tool_calls"))}
    mended = []
    for call in calls:
        function = call["function"] if isinstance(call.get("function"), dict) else {}
        call_id = call.get("id")
        while not (isinstance(call_id, str) and call_id) or call_id in taken:
            # Nine letters and digits are the one form that every server accepts.
            call_id = hashlib.sha256(repr((call_id, len(earlier), len(taken))).encode()).hexdigest()[:9]
        taken.add(call_id)
        function = function | {"name": str(function.get("name") or ""), "arguments": _json(function.get("arguments"))}
        mended.append(call | {"id": call_id, "type": "function", "function": function})
    return mended


def _json(arguments: object) -> str:
    if isinstance(arguments, str):
        return arguments if arguments.strip() else "{}"
    return json.dumps(arguments or {}, ensure_ascii=False)
