"""Bounded queues of blocking work, one for each kind, so that slow work holds up neither the rest nor the loop.

Within a queue the keys take turns, and each has its own bound.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from specs import progress
from specs.errors import Busy, Unavailable
from specs.fairness import FairPool, ResultT, usable_cores
from specs.limits import MAX_CALL_S, MAX_JOB_S, MAX_QUEUED_CALLS, MAX_TURN_S
from specs.wording import figure, say

CONVERSATIONS, JOBS = "conversations", "jobs"

RETRY_WITHIN_S = 30
"""How long a call that has run out of time goes on, so that a retry can join it."""
_RECONNECT_WITHIN_S = 2
_THREADS = 64
_LAST_WORDS_S = 1


class _Kind(NamedTuple):
    """`each` is the threads that one key may have, and `grace_s` how long work outlasts a caller who hangs up."""

    each: int
    limit_s: float
    grace_s: float


class WorkQueues:
    """Used from one event loop."""

    def __init__(self, capacity: int = MAX_QUEUED_CALLS, time_limit_s: float = MAX_CALL_S) -> None:
        self._capacity = capacity
        self._usual = _Kind(min(max(4, usable_cores()), _THREADS // 4), time_limit_s, _RECONNECT_WITHIN_S)
        # A turn mostly waits for a model, and is kept for a client that sends its message again.
        self._kinds = {CONVERSATIONS: _Kind(_THREADS // 2, MAX_TURN_S, RETRY_WITHIN_S), JOBS: _Kind(2, MAX_JOB_S, 0)}
        self.pools: dict[str, FairPool] = {}
        self._taken: Counter[tuple[str, str]] = Counter()
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._started: set[progress.Progress] = set()

    async def run(self, queue: str, owner: str, work: Callable[[], ResultT], *, after: object = None) -> ResultT:
        """Work with the same `after` runs one at a time, and waits for that without a thread."""
        if self._taken[queue, owner] >= self._capacity:
            raise Busy(
                f"{self._capacity} of this key's calls are waiting for {queue}. Try again shortly.",
                text=say("server.queue", count=self._capacity),
            )
        kind, own, job = (
            self._kinds.get(queue, self._usual),
            progress.Progress(owner, onlooker=progress.current()),
            None,
        )
        pool = self.pools.get(queue) or self.pools.setdefault(queue, FairPool(queue, _THREADS, kind.each))
        turn = self._turns.setdefault((queue, after), asyncio.Lock()) if after else asyncio.Lock()
        self._taken[queue, owner] += 1
        try:
            async with asyncio.timeout(kind.limit_s), turn:
                job = pool.submit(owner, partial(copy_context().run, self._watched, own, work))
                return await asyncio.wrap_future(job)
        except TimeoutError:
            if job and job.done() and not job.cancelled():
                raise
            own.leave(RETRY_WITHIN_S if kind is self._usual else 0)
            raise _too_slow(queue, kind.limit_s, has_started=bool(job and not job.cancel())) from None
        except asyncio.CancelledError:
            own.leave(kind.grace_s)
            raise
        finally:
            self._taken -= Counter([(queue, owner)])

    def _watched(self, own: progress.Progress, work: Callable[[], ResultT]) -> ResultT:
        self._started.add(own)
        try:
            with progress.watched(own):
                return work()
        finally:
            self._started.discard(own)

    def close(self) -> None:
        for pool in self.pools.values():
            pool.close()
        for own in list(self._started):
            own.leave()
        for pool in self.pools.values():
            pool.join(_LAST_WORDS_S)


def _too_slow(queue: str, limit_s: float, *, has_started: bool) -> Busy | Unavailable:
    seconds = figure(limit_s, "g")
    if not has_started:
        message = f"The call waited {seconds} s for {queue} and was not started."
        return Busy(message, text=say("server.waited", seconds=seconds))
    if queue == CONVERSATIONS:
        return Unavailable(say("chat.slow"))
    if queue == JOBS:
        return Unavailable(say("server.long_job", seconds=seconds))
    return Unavailable(
        f"The call took more than {seconds} s. Send it again within {RETRY_WITHIN_S} s to go on waiting, or start it "
        "as a job, by POST /v1/jobs.",
        text=say("server.slow", seconds=seconds),
    )
