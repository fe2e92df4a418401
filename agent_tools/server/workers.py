"""Worker processes for reading, laying out and drawing, each with a cap on its time and memory.

They run at a low priority. One is always left for another key, and one that nobody waits for is stopped.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pebble import ProcessExpired, ProcessPool
from pydantic import BaseModel

from agent_tools.calculation import Calculation
from agent_tools.catalog import Catalog
from agent_tools.runner import Runner
from agent_tools.store import Record
from agent_tools.uploads import FileRead
from specs import progress
from specs.envelope import is_preview
from specs.errors import TooLarge, Unavailable
from specs.fairness import POLL_S, FairPool, ResultT, lower_priority, usable_cores
from specs.limits import MAX_WORKER_BYTES, MAX_WORKER_S
from specs.tool import AnyTool, Artifact, Upload
from specs.wording import figure, say

_HEAVY_TOOLS = ("design_building", "audit_plan")
_MOST_LIGHT_FEEDERS = 30
_LIGHT_FILE_BYTES = 20_000
_MOST_WORKERS = 8


class Workers(Runner):
    """A plugin's work stays in the server, since a worker does not have its code."""

    def __init__(self, seconds: float = MAX_WORKER_S, memory_bytes: int = MAX_WORKER_BYTES) -> None:
        each = min(usable_cores(), _MOST_WORKERS)
        self.queue = FairPool("workers", each + 1, each)
        self._seconds, self._memory_bytes = seconds, memory_bytes
        self._built_in = set(Catalog().names())
        self._idle: list[ProcessPool] = []
        self._all: list[ProcessPool] = []

    def read(self, tool: AnyTool, upload: Upload, arguments: Mapping[str, Any], options: Any) -> FileRead:
        is_light = len(upload.content) < _LIGHT_FILE_BYTES and not upload.content.startswith((b"%PDF", b"PK"))
        if tool.name not in self._built_in or (is_light and tool.name not in _HEAVY_TOOLS):
            return super().read(tool, upload, arguments, options)
        return self.run(partial(_read, tool.name, upload, arguments, options))

    def calculate(self, calculation: Calculation) -> Record:
        name = calculation.tool.name
        is_large = name == "design_substation" and len(vars(calculation.request)["loads"]) > _MOST_LIGHT_FEEDERS
        if name not in _HEAVY_TOOLS and not is_large:
            return super().calculate(calculation)
        return self.run(partial(_calculate, name, replace(calculation, tool=None)))  # type: ignore[arg-type]

    def render(self, tool: AnyTool, artifact: Artifact, detail: BaseModel) -> bytes:
        if tool.name not in self._built_in or (is_preview(artifact.media_type) and not tool.engineering):
            return super().render(tool, artifact, detail)
        return self.run(partial(_render, tool.name, artifact.name, detail))

    def run(self, work: Callable[[], ResultT]) -> ResultT:
        caller = progress.current()
        return self.queue.submit(caller.owner, partial(self._run, work, caller)).result()

    def _run(self, work: Callable[[], ResultT], caller: progress.Progress) -> ResultT:
        caller.check()
        worker = self._warmest()
        try:
            answer = worker.schedule(work, timeout=self._seconds)
            while not wait([answer], POLL_S).done:
                if not caller.is_wanted:
                    answer.cancel()  # type: ignore[no-untyped-call]
                    caller.check()
            return answer.result()
        except TimeoutError:
            raise TooLarge(say("server.worker_time", seconds=figure(self._seconds, "g"))) from None
        except MemoryError:
            raise TooLarge(say("server.worker_memory", megabytes=self._memory_bytes // 10**6)) from None
        except ProcessExpired:
            raise Unavailable(say("server.worker_died")) from None
        finally:
            self._idle.append(worker)

    def _warmest(self) -> ProcessPool:
        """Each is a pool of one, so that they start only as they are needed."""
        try:
            return self._idle.pop()
        except IndexError:
            context: Any = multiprocessing.get_context("spawn")
            self._all.append(worker := ProcessPool(1, 0, _begin, (self._memory_bytes,), context))
            return worker

    def close(self) -> None:
        self.queue.close()
        for worker in self._all:
            worker.stop()  # type: ignore[no-untyped-call]
        for worker in self._all:
            worker.join()


def _begin(memory_bytes: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    lower_priority(os.getpid())
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft <= memory_bytes:
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, hard))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


@cache
def _catalog() -> Catalog:
    return Catalog()


def _read(name: str, upload: Upload, arguments: Mapping[str, Any], options: Any) -> FileRead:
    return Runner().read(_catalog().get(name), upload, arguments, options)


def _calculate(name: str, calculation: Calculation) -> Record:
    return Runner().calculate(replace(calculation, tool=_catalog().get(name)))


def _render(name: str, artifact_name: str, detail: BaseModel) -> bytes:
    tool = _catalog().get(name)
    return Runner().render(tool, next(own for own in tool.artifacts if own.name == artifact_name), detail)
