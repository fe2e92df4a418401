"""The clock that drives timetables in the background."""

import threading
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial

from agent_tools.agent.schedule.timetable import Timetable

_TICK_S = 5.0
_GRACE_S = 5.0
_NOW = partial(datetime.now, UTC)


class Scheduler:
    """Each profile has a thread, so that one locked database holds up no other; so has each run."""

    def __init__(
        self, timetables: Iterable[Timetable], tick_s: float = _TICK_S, clock: Callable[[], datetime] = _NOW
    ) -> None:
        self._timetables = [timetable for timetable in timetables if timetable.jobs]
        self._tick_s = tick_s
        self._clock = clock
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        if self._threads:
            return
        for timetable in self._timetables:
            name = f"schedule {timetable.profile}"
            thread = threading.Thread(target=self._keep, args=(timetable,), name=name, daemon=True)
            thread.start()
            self._threads.append(thread)

    def close(self) -> None:
        """Start nothing more, and give the runs under way a few seconds to end."""
        self._closing.set()
        deadline = time.monotonic() + _GRACE_S
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _keep(self, timetable: Timetable) -> None:
        runs: list[threading.Thread] = []
        while not self._closing.is_set():
            runs = [run for run in runs if run.is_alive()] + timetable.start_due(self._clock())
            self._closing.wait(self._tick_s)
        for run in runs:
            run.join()
