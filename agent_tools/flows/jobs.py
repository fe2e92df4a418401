"""Jobs from a queue as durable runs: started once, finished after a crash, and their verdicts kept until sent."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field

from agent_tools.agent.registry import ProfileRegistry
from agent_tools.arguments import validated
from agent_tools.flows.runner import Runner
from agent_tools.flows.traces import Traces
from agent_tools.json_input import parse_object
from specs.contract import Contract
from specs.envelope import content_id
from specs.errors import Busy, InvalidInput, NotFound, quoted

_MOST_STARTS = 5


class Job(Contract):
    job_id: str | int = Field(validation_alias=AliasChoices("job_id", "id"))
    flow: str
    inputs: dict[str, Any] = Field(default_factory=dict)


class Jobs:
    """A job can only name a flow: `NAME.yaml`, or `NAME/flow.yaml`, in the operator's folder."""

    def __init__(self, queue: str, folder: Path, registry: ProfileRegistry, traces: Traces) -> None:
        self._queue, self._folder, self._registry, self._traces = queue, folder, registry, traces
        if not self._flows():
            raise NotFound(f"There is no flow in {folder}: no NAME.yaml and no NAME/flow.yaml.", "--flows")

    def _flows(self) -> dict[str, Path]:
        return {path.stem: path for path in self._folder.glob("*.y*ml")} | {
            path.parent.name: path for path in self._folder.glob("*/flow.y*ml")
        }

    def start(self, body: bytes) -> None:
        """Once this returns, the job is on disk. A malformed one raises `InvalidInput`."""
        job, database = validated(Job, parse_object(body)), self._traces.database
        if not 0 < len(str(job.job_id)) <= 200:
            raise InvalidInput("`job_id` must have 1 to 200 characters.", "job_id")
        run_id, text = content_id("job", [self._queue, str(job.job_id)]), json.dumps(job.model_dump(), sort_keys=True)
        if not (known := database.read("SELECT job FROM jobs WHERE run = ?", run_id)):
            if job.flow not in self._flows():
                raise InvalidInput(f"There is no flow {quoted(job.flow)}.", "flow")
            with closing(Runner(self._flows()[job.flow], self._registry)) as runner:
                run = runner.new_run(job.inputs, run_id)
            with database.transaction() as connection:
                if connection.execute(
                    "INSERT OR IGNORE INTO jobs VALUES (?, ?, ?, 0, 0)", (run_id, self._queue, text)
                ).rowcount:
                    self._traces.save(run)
        elif known[0][0] != text:
            raise InvalidInput(f"The id {quoted(job.job_id)} is that of another job.", "job_id")

    def finish(self, publish: Callable[[dict[str, Any]], None], idle: Callable[[], object]) -> None:
        """Runs every started job that no other process has, and publishes its verdict."""
        for run_id in self._open():
            try:
                with self._traces.holding(run_id):
                    if run_id in self._open():
                        publish(self._verdict(run_id, idle))
                        self._note("UPDATE jobs SET is_published = 1 WHERE run = ?", run_id)
            except Busy:
                continue

    def _open(self) -> Iterator[str]:
        query = "SELECT run FROM jobs WHERE queue = ? AND NOT is_published ORDER BY rowid"
        return (run_id for (run_id,) in self._traces.database.read(query, self._queue))

    def _note(self, statement: str, run_id: str) -> None:
        with self._traces.database.transaction() as connection:
            connection.execute(statement, (run_id,))

    def _verdict(self, run_id: str, idle: Callable[[], object]) -> dict[str, Any]:
        ((text, starts),) = self._traces.database.read("SELECT job, starts FROM jobs WHERE run = ?", run_id)
        job, run, error = json.loads(text), self._traces.get(run_id), None
        if run.verdict is None and starts >= _MOST_STARTS:
            error = f"The job was cut off {starts} times, and is not started again."
        elif run.verdict is None:
            self._note("UPDATE jobs SET starts = starts + 1 WHERE run = ?", run_id)
            try:
                with closing(Runner(run.flow or "", self._registry)) as runner:
                    run = runner.finish(run, self._traces, idle)
            except (InvalidInput, NotFound) as fault:  # The flow's file has changed since the job was taken.
                error = fault.message
        shown = run.model_dump(mode="json", include={"phases"})
        return {
            "job_id": job["job_id"],
            "flow": job["flow"],
            "run": run.id,
            "verdict": run.verdict or "FAIL",
            "error": error,
        } | shown
