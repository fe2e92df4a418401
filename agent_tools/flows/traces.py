"""Runs in the store, each written whole after every attempt, and the lock that gives a run to one process."""

from contextlib import AbstractContextManager
from pathlib import Path

from agent_tools.locks import exclusively
from agent_tools.store import Store
from specs.envelope import content_id
from specs.errors import Busy, NotFound, quoted
from specs.flows import Run


class Traces:
    def __init__(self, home: Path) -> None:
        self.database, self._locks = Store.at(home).database, home / "locks"

    def close(self) -> None:
        self.database.close()

    def save(self, run: Run) -> None:
        with self.database.transaction() as connection:
            connection.execute(
                "INSERT INTO runs VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET run = excluded.run",
                (run.id, run.model_dump_json()),
            )

    def get(self, run_id: str | None) -> Run:
        """The latest for no id."""
        rows = self.database.read("SELECT run FROM runs WHERE id = coalesce(?, id) ORDER BY rowid DESC LIMIT 1", run_id)
        if not rows:
            raise NotFound(
                f"There is no run {quoted(run_id)}. `flow run` prints its id." if run_id else "No flow has been run."
            )
        return Run.model_validate_json(rows[0][0])

    def holding(self, run_id: str) -> AbstractContextManager[None]:
        busy = Busy(f"The run {run_id} is going on in another process.")
        return exclusively(self._locks / content_id("run", run_id), busy)
