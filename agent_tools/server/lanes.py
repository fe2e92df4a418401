"""Bounded queues of blocking work, one for each kind, so that slow work holds up neither the rest nor the loop."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from specs.errors import Busy, Unavailable
from specs.limits import MAX_CALL_S, MAX_QUEUED_CALLS, MAX_TURN_S
from specs.wording import figure, say

ResultT = TypeVar("ResultT")

CONVERSATIONS = "conversations"
"""The lane whose work is mostly waiting for a model, so it has more threads and more time."""

_MOST_THREADS = 16
_WAITING_THREADS = 32


class Lanes:
    """Used from one event loop."""

    def __init__(self, capacity: int = MAX_QUEUED_CALLS, time_limit_s: float = MAX_CALL_S) -> None:
        self._capacity, self._time_limit_s = capacity, time_limit_s
        self._threads = max(2, min(os.cpu_count() or 1, _MOST_THREADS))
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._taken: Counter[str] = Counter()

    async def run(self, lane: str, work: Callable[..., ResultT], *arguments: Any) -> ResultT:
        if self._taken[lane] >= self._capacity:
            raise Busy(
                f"{self._capacity} calls are waiting for {lane}. Try again shortly.",
                text=say("server.queue", count=self._capacity),
            )
        threads, limit_s = (
            (_WAITING_THREADS, MAX_TURN_S) if lane == CONVERSATIONS else (self._threads, self._time_limit_s)
        )
        if lane not in self._pools:
            self._pools[lane] = ThreadPoolExecutor(threads, lane)
        job = self._pools[lane].submit(copy_context().run, work, *arguments)
        self._taken[lane] += 1
        try:
            async with asyncio.timeout(limit_s):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            if job.cancel():
                raise Busy(
                    f"The call waited {limit_s:g} s for {lane} and was not started.",
                    text=say("server.waited", seconds=figure(limit_s, "g")),
                ) from None
            if lane == CONVERSATIONS:
                raise Unavailable(say("chat.slow")) from None
            raise Unavailable(
                f"The call took more than {limit_s:g} s. It goes on, and its result will be kept.",
                text=say("server.slow", seconds=figure(limit_s, "g")),
            ) from None
        finally:
            self._taken[lane] -= 1

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
