"""Holds each key to its limits. The operator's has none."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager

from agent_tools.keys import OPERATOR, Key
from specs.errors import Busy
from specs.wording import figure, say

_MINUTE_S = 60


class Quotas:
    """Used from one event loop. Each server counts its own calls."""

    def __init__(self) -> None:
        self._in_flight: Counter[str] = Counter()
        self._jobs: Counter[str] = Counter()
        self._recent: defaultdict[str, deque[float]] = defaultdict(deque)

    @contextmanager
    def admitted(self, key: Key) -> Iterator[None]:
        if key is not OPERATOR:
            self._count(key)
        self._in_flight[key.id] += 1
        try:
            yield
        finally:
            self._in_flight[key.id] -= 1

    @contextmanager
    def holding_a_job(self, key: Key) -> Iterator[None]:
        """Jobs are counted apart from calls, so that a key can always ask about them."""
        if self._jobs[key.id] >= key.limits.in_flight:
            raise Busy(say("quota.in_flight", most=key.limits.in_flight))
        self._jobs[key.id] += 1
        try:
            yield
        finally:
            self._jobs[key.id] -= 1

    def _count(self, key: Key) -> None:
        recent, now = self._recent[key.id], time.monotonic()
        while recent and recent[0] <= now - _MINUTE_S:
            recent.popleft()
        if self._in_flight[key.id] >= key.limits.in_flight:
            raise Busy(say("quota.in_flight", most=key.limits.in_flight))
        if len(recent) >= key.limits.per_minute:
            raise Busy(say("quota.per_minute", most=key.limits.per_minute))
        recent.append(now)


def check_room(key: Key, more_bytes: int = 0) -> None:
    """Before anything that stores. What is stored can always be read."""
    if key is not OPERATOR and key.stored_bytes + more_bytes > key.limits.stored_mb * 1e6:
        raise Busy(say("quota.stored", most=figure(key.limits.stored_mb, "g")))
