"""Whose a calculation is, how far it has come, and whether anybody still waits for it. It changes no result."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf

from specs.errors import Unavailable
from specs.wording import say


class Stopped(Unavailable):
    """Nobody waits for the work any more."""


@dataclass(eq=False)
class Progress:
    """Written by the thread that calculates, and read by any other.

    Attributes:
        owner: Whose turn the work takes in each queue.
        total: 0 until the work has said. Only long work says.
        wanted_until: By `time.monotonic`. It is set when the caller leaves, a little ahead, so that a retry can join.
        sharers: The callers of a shared calculation. They are told of its steps, and it is wanted if one wants it.
        onlooker: It is told of the steps too.
    """

    owner: str = ""
    done: int = 0
    total: int = 0
    wanted_until: float = inf
    sharers: list["Progress"] = field(default_factory=list)
    onlooker: "Progress | None" = None

    @property
    def is_wanted(self) -> bool:
        return any(own.is_wanted for own in self.sharers) if self.sharers else time.monotonic() < self.wanted_until

    def leave(self, grace_s: float = 0) -> None:
        self.wanted_until = min(self.wanted_until, time.monotonic() + grace_s)

    def check(self) -> None:
        if not self.is_wanted:
            raise Stopped(say("server.unwanted"))

    def set(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        for own in filter(None, [*self.sharers, self.onlooker]):
            own.set(done, total)


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


def current() -> Progress:
    """With nobody watching, one that is always wanted."""
    return _current.get() or Progress()


@contextmanager
def watched(progress: Progress) -> Iterator[Progress]:
    """
    >>> with watched(Progress()) as progress:
    ...     expect(3), advance()
    (None, None)
    >>> progress.done, progress.total
    (1, 3)
    """
    token = _current.set(progress)
    try:
        yield progress
    finally:
        _current.reset(token)


def expect(steps: int) -> None:
    progress = current()
    progress.set(progress.done, progress.total + steps)


def advance(steps: int = 1) -> None:
    progress = current()
    progress.set(min(progress.done + steps, progress.total), progress.total)
