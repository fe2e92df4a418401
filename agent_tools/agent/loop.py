"""The agent loop. It knows no domain: everything that it does is a port."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from agent_tools import metrics
from agent_tools.agent.ports import Call, Message, Model
from agent_tools.schemas import Schema
from specs import progress
from specs.agent import ModelFailure, Tokens
from specs.errors import Unavailable

_LONGEST_OBJECTION = 300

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
    failure: ModelFailure | None = None


class Tools(Protocol):
    def schemas(self) -> Sequence[Schema]: ...

    def run(self, call: Call) -> str:
        """The result or the refusal, as the model is to see it."""


@dataclass(frozen=True, kw_only=True)
class Loop:
    """`objection` checks a reply: it gives what to tell the model, or None if the reply may go out.

    `is_done` tells that the calls so far need no reply from the model.
    """

    model: Model
    tools: Tools
    prompt: Callable[[], str]
    is_looping: Callable[[Sequence[Call]], bool]
    should_stop: Callable[[Turn], bool]
    objection: Callable[[str], str | None]
    is_done: Callable[[], bool] = lambda: False

    def run(self, context: Sequence[Message]) -> Turn:
        turn = Turn()
        if failure := self._work(turn, [{"role": "system", "content": self.prompt()}, *context]):
            _log.warning("the model failed", extra={"fields": {"kind": failure.kind, "cause": failure.message}})
            metrics.count("model_failures", failure.kind)
            turn.failure = failure
        return turn

    def _work(self, turn: Turn, prefix: Sequence[Message]) -> ModelFailure | None:
        schemas = self.tools.schemas()
        while not self.is_done():
            progress.current().check()
            try:
                completion = self.model.complete([*prefix, *turn.messages], schemas)
            except Unavailable as error:
                return ModelFailure(kind="unavailable", message=error.message)
            turn.steps += 1
            turn.tokens += completion.tokens
            turn.calls += completion.calls
            if completion.failure:
                return completion.failure
            if self.is_looping(turn.calls):
                return ModelFailure(kind="looping", message="The model made the same call a third time.")
            turn.messages.append(completion.message)
            if completion.calls:
                for call in completion.calls:
                    turn.messages.append({"role": "tool", "tool_call_id": call.id, "content": self.tools.run(call)})
            elif (objection := self.objection(completion.text)) is None:
                turn.output = completion.text
                return None
            else:
                turn.refusals, turn.refused = turn.refusals + 1, completion.text
                turn.messages.append({"role": "user", "content": objection})
            if self.should_stop(turn) and not self.is_done():
                return _given_up(turn)
        return None


def _given_up(turn: Turn) -> ModelFailure:
    if turn.messages[-1]["role"] == "tool":
        return ModelFailure(kind="out_of_steps", message=f"The model had no reply after {turn.steps} requests.")
    objection = " ".join(turn.messages[-1]["content"].removeprefix("[code]").split())[:_LONGEST_OBJECTION]
    return ModelFailure(kind="rejected", message=f"The model's last reply did not pass. It was told: {objection}")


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
