"""How far a long calculation has come. It changes no result, and with nobody watching it does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Progress:
    """Written by the thread that calculates, and read by any other. `total` is 0 until the work has said."""

    done: int = 0
    total: int = 0


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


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
    if progress := _current.get():
        progress.total += steps


def advance(steps: int = 1) -> None:
    if progress := _current.get():
        progress.done = min(progress.done + steps, progress.total)
