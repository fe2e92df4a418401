"""Where a toolbox's work is done: here, unless a server gives it worker processes."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import nullcontext, suppress
from math import inf
from typing import Any, cast

from pydantic import BaseModel

from agent_tools.calculation import Calculation
from agent_tools.store import Record
from agent_tools.uploads import FileRead, read_upload
from specs import progress
from specs.envelope import is_preview
from specs.fairness import POLL_S, ResultT
from specs.progress import Progress, Stopped
from specs.tool import AnyTool, Artifact, Upload
from specs.wording import say

_RENDERING = threading.Lock()
"""matplotlib and ezdxf are not thread-safe."""


class Runner:
    def read(self, tool: AnyTool, upload: Upload, arguments: Mapping[str, Any], options: Any) -> FileRead:
        return read_upload(tool, upload, arguments, options)

    def calculate(self, calculation: Calculation) -> Record:
        return calculation.run()[0]

    def render(self, tool: AnyTool, artifact: Artifact, detail: BaseModel) -> bytes:
        with nullcontext() if is_preview(artifact.media_type) else _RENDERING:
            return artifact.render(detail)

    def close(self) -> None:
        """There is nothing to stop."""


class InFlight:
    """Equal work that is asked for while it runs is done once. It goes on while any of its callers wants it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._flights: dict[object, tuple[Progress, Future[Any]]] = {}

    def share(self, key: object, work: Callable[[], ResultT]) -> ResultT:
        caller = progress.current()
        while True:
            caller.check()
            with self._lock:
                is_first = key not in self._flights
                shared, answer = self._flights.setdefault(key, (Progress(caller.owner), Future()))
                shared.sharers.append(caller)
            if shared.total:
                caller.set(shared.done, shared.total)
            if is_first:
                self._do(key, work, shared, answer)
            while not wait([answer], POLL_S).done:
                if caller.wanted_until < inf:  # It stays among the sharers for its time of grace, but needs no thread.
                    raise Stopped(say("server.unwanted"))
            with suppress(Stopped):  # It was given up just as this caller came.
                return cast(ResultT, answer.result())

    def _do(self, key: object, work: Callable[[], Any], shared: Progress, answer: Future[Any]) -> None:
        try:
            with progress.watched(shared):
                answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)
        finally:
            with self._lock:
                del self._flights[key]
