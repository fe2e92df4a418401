"""Bounded queues of blocking work, one for each kind, so that slow work holds up neither the rest nor the loop."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from specs.errors import Busy, Unavailable
from specs.limits import MAX_CALL_S, MAX_QUEUED_CALLS

ResultT = TypeVar("ResultT")

_MOST_THREADS = 16


class Lanes:
    """Used from one event loop."""

    def __init__(self, capacity: int = MAX_QUEUED_CALLS, time_limit_s: float = MAX_CALL_S) -> None:
        self._capacity, self._time_limit_s = capacity, time_limit_s
        self._threads = max(2, min(os.cpu_count() or 1, _MOST_THREADS))
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._taken: Counter[str] = Counter()

    async def run(self, lane: str, work: Callable[..., ResultT], *arguments: Any) -> ResultT:
        if self._taken[lane] >= self._capacity:
            raise Busy(f"{self._capacity} calls are waiting for {lane}. Try again shortly.")
        if lane not in self._pools:
            self._pools[lane] = ThreadPoolExecutor(self._threads, lane)
        job = self._pools[lane].submit(work, *arguments)
        self._taken[lane] += 1
        try:
            async with asyncio.timeout(self._time_limit_s):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            if job.cancel():
                raise Busy(f"The call waited {self._time_limit_s:g} s for {lane} and was not started.") from None
            raise Unavailable(
                f"The call took more than {self._time_limit_s:g} s. It goes on, and its result will be kept."
            ) from None
        finally:
            self._taken[lane] -= 1

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
