"""The one retry layer, for every API."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.ports import Completion, Message
from agent_tools.schemas import Schema
from specs.errors import Unavailable

FIRST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 10.0
_TIMEOUTS_IN_ALL = 2
_LONGEST_REASON = 300


class Fault(Exception):
    """One attempt failed. The message may quote the server, and so the key."""

    def __init__(self, reason: str, *, may_pass: bool = True, retry_after_s: float | None = None) -> None:
        super().__init__(reason)
        self.may_pass = may_pass
        self.retry_after_s = retry_after_s


class Api(Protocol):
    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        """One request. Raises `Fault`."""


@dataclass(frozen=True)
class Retrying:
    endpoint: Endpoint
    api: Api

    def complete(self, messages: Sequence[Message], tools: Sequence[Schema]) -> Completion:
        settings = self.endpoint.settings
        deadline = time.monotonic() + _TIMEOUTS_IN_ALL * settings.timeout_s
        timeout_s, reason = settings.timeout_s, ""
        for retry in range(settings.retries + 1):
            try:
                return self.api.attempt(messages, tools, timeout_s)
            except Fault as fault:
                reason, pause_s = str(fault), _pause_s(fault, retry)
                timeout_s = min(settings.timeout_s, deadline - time.monotonic() - pause_s)
                if not fault.may_pass or retry == settings.retries or timeout_s <= 0:
                    break
            time.sleep(pause_s)
        # Raised outside the handler, so that no traceback holds the request and its key.
        if self.endpoint.key:
            reason = reason.replace(self.endpoint.key, "[key]")
        reason = " ".join(reason.split())[:_LONGEST_REASON]
        raise Unavailable(f"The model {self.endpoint.name!r} gave no answer: {reason}")


def _pause_s(fault: Fault, retry: int) -> float:
    backoff_s = FIRST_PAUSE_S * 2.0**retry * random.uniform(0.75, 1)
    return min(backoff_s if fault.retry_after_s is None else fault.retry_after_s, LONGEST_PAUSE_S)
