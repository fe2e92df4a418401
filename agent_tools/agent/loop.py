"""The agent loop. It knows no domain: everything that it does is a port."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from agent_tools.agent.ports import Call, Message, Model
from agent_tools.schemas import Schema
from specs.agent import Tokens
from specs.errors import Unavailable

_log = logging.getLogger("calcgate.agent")


@dataclass
class Turn:
    """What has happened since the context. `output` is the reply that passed the output check, if one did.

    `refused` is the last reply that did not.
    """

    messages: list[Message] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    steps: int = 0
    refusals: int = 0
    tokens: Tokens = field(default_factory=Tokens)
    started: float = field(default_factory=time.monotonic)
    output: str | None = None
    refused: str | None = None


class Tools(Protocol):
    def schemas(self) -> Sequence[Schema]: ...

    def run(self, call: Call) -> str:
        """The result or the refusal, as the model is to see it."""


@dataclass(frozen=True, kw_only=True)
class Loop:
    """`objection` checks a reply: it gives what to tell the model, or None if the reply may go out."""

    model: Model
    tools: Tools
    prompt: Callable[[], str]
    is_looping: Callable[[Sequence[Call]], bool]
    should_stop: Callable[[Turn], bool]
    objection: Callable[[str], str | None]

    def run(self, context: Sequence[Message]) -> Turn:
        turn, prefix, schemas = Turn(), [{"role": "system", "content": self.prompt()}, *context], self.tools.schemas()
        while True:
            try:
                completion = self.model.complete([*prefix, *turn.messages], schemas)
            except Unavailable as error:
                _log.warning("the model is unavailable", extra={"fields": {"cause": error.message}})
                return turn
            turn.steps += 1
            turn.tokens += completion.tokens
            turn.calls += completion.calls
            if self.is_looping(turn.calls):
                return turn
            turn.messages.append(completion.message)
            if completion.calls:
                for call in completion.calls:
                    turn.messages.append({"role": "tool", "tool_call_id": call.id, "content": self.tools.run(call)})
            elif (objection := self.objection(completion.text)) is None:
                turn.output = completion.text
                return turn
            else:
                turn.refusals, turn.refused = turn.refusals + 1, completion.text
                turn.messages.append({"role": "user", "content": objection})
            if self.should_stop(turn):
                return turn


def signature(call: Call) -> str:
    """Equal for calls that differ only in spacing and in the order of keys."""
    try:
        return call.name + json.dumps(json.loads(call.arguments), sort_keys=True)
    except (ValueError, RecursionError):
        return call.name + call.arguments


def repeats_thrice(calls: Sequence[Call]) -> bool:
    signatures = sorted(map(signature, calls))
    return any(first == third for first, third in zip(signatures, signatures[2:], strict=False))


def bounded(steps: int, seconds: float, corrections: int = 2) -> Callable[[Turn], bool]:
    return lambda turn: turn.steps >= steps or turn.refusals > corrections or time.monotonic() - turn.started > seconds
