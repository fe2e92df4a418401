"""Threads that take the waiting work of each owner in turn, and a low priority for processes that do bulk work."""

import os
import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from specs.errors import Unavailable
from specs.wording import say

ResultT = TypeVar("ResultT")

POLL_S = 0.1
"""How often a thread that waits looks whether its work is still wanted."""
_NICE = 8
"""About a sixth of a core beside other work: enough that bulk work is slowed, and never starved."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lower_priority(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        psutil.Process(pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICE))  # Windows has classes.


class FairPool:
    """The next to start is work of the owner with the least running. No owner has more than `each` threads.

    Threads start as they are needed, and do not hold up the program's exit.
    """

    def __init__(self, name: str, size: int, each: int | None = None) -> None:
        self._name, self._size, self._each = name, size, each or size
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[tuple[Future[Any], Callable[[], Any]]]] = {}
        self._running: Counter[str] = Counter()
        self._threads: list[threading.Thread] = []
        self._is_closed = False

    def submit(self, owner: str, work: Callable[[], ResultT]) -> Future[ResultT]:
        answer: Future[ResultT] = Future()
        with self._changed:
            if self._is_closed:
                raise Unavailable(say("server.stopping"))
            self._waiting.setdefault(owner, deque()).append((answer, work))
            startable = sum(min(len(own), self._each - self._running[one]) for one, own in self._waiting.items())
            if len(self._threads) < min(self._size, self._running.total() + startable):
                self._threads.append(threading.Thread(target=self._serve, name=self._name, daemon=True))
                self._threads[-1].start()
            self._changed.notify()
        return answer

    def load(self) -> tuple[int, int]:
        """How much is waiting, and how much is running."""
        with self._changed:
            return sum(map(len, self._waiting.values())), self._running.total()

    def close(self) -> None:
        """What has not started is refused."""
        with self._changed:
            self._is_closed, waiting, self._waiting = True, self._waiting, {}
            self._changed.notify_all()
        for answer, _ in (job for jobs in waiting.values() for job in jobs):
            if answer.set_running_or_notify_cancel():
                answer.set_exception(Unavailable(say("server.stopping")))

    def join(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._running, seconds)

    def _serve(self) -> None:
        while taken := self._next():
            owner, answer, work = taken
            result, fault = None, None
            if is_started := answer.set_running_or_notify_cancel():
                try:
                    result = work()
                except BaseException as error:
                    fault = error
            with self._changed:  # Before the answer, so that the caller's next work finds this thread free.
                self._running -= Counter([owner])
                if self._is_closed:
                    self._changed.notify_all()
            if is_started:
                answer.set_exception(fault) if fault else answer.set_result(result)
            del taken, answer, work, result, fault

    def _next(self) -> tuple[str, Future[Any], Callable[[], Any]] | None:
        with self._changed:
            while not self._is_closed:
                if ready := [owner for owner in self._waiting if self._running[owner] < self._each]:
                    jobs = self._waiting.pop(owner := min(ready, key=self._running.__getitem__))
                    answer, work = jobs.popleft()
                    if jobs:
                        self._waiting[owner] = jobs  # Now the last in line.
                    self._running[owner] += 1
                    return owner, answer, work
                self._changed.wait()
        return None
