"""Where items run: on threads here, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from agent_tools.batch.answers import answer, answer_on_worker, failure
from agent_tools.batch.items import Item
from agent_tools.toolbox import Toolbox
from specs.errors import Unavailable
from specs.extras import needs_extra
from specs.fairness import usable_cores

_ITEMS_A_THREAD = 8
"""Enough in flight that one slow item at the head does not idle the other threads."""
_CONNECT_S = 10
_LOST = "The workers were lost. Run the same command again to resume."


@dataclass(frozen=True)
class Workers:
    executor: Executor
    work: Callable[[Item], bytes]
    window: int

    def answers(self, items: Iterable[Item]) -> Iterator[bytes]:
        """A line for each item, in their order, with at most `window` of them in flight."""
        flying: deque[tuple[Item, Future[bytes]]] = deque()
        for item in items:
            try:
                flying.append((item, self.executor.submit(self.work, item)))
            except Exception as error:  # Executors share no error for being closed.
                raise Unavailable(_LOST) from error
            while flying and (len(flying) >= self.window or flying[0][1].done()):
                yield _landed(*flying.popleft())
        while flying:
            yield _landed(*flying.popleft())


def _landed(item: Item, future: Future[bytes]) -> bytes:
    try:
        error = future.exception()
    except CancelledError:
        raise Unavailable(_LOST) from None
    return failure(item, error) if error else future.result()


@contextmanager
def local_workers() -> Iterator[Workers]:
    """Threads, as the engines are processes already and one pool of them serves every game."""
    executor = ThreadPoolExecutor(usable_cores())
    with Toolbox() as toolbox:
        try:
            yield Workers(executor, partial(answer, toolbox), _ITEMS_A_THREAD * usable_cores())
        finally:
            # Closing the toolbox ends the running searches, so an interruption need not wait for them.
            executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise Unavailable(needs_extra("--scheduler", "dask")) from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Unavailable(f"No Dask scheduler answers at {address}: {error}", "--scheduler") from None
    with client:
        threads = max(sum(client.nthreads().values()), 2)
        yield Workers(client.get_executor(pure=False), answer_on_worker, _ITEMS_A_THREAD * threads)
