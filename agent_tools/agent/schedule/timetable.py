"""One profile's jobs: each run is claimed in the database, answered, delivered and recorded."""

import logging
import threading
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from agent_tools.agent.schedule.jobs import Job
from agent_tools.agent.schedule.webhook import deliver
from agent_tools.database import Database, Migration
from specs.agent import Reply

RUNS = Migration(
    "scheduled runs",
    (
        # Times up to `settled` are done with: they were run, or passed over, or came before the job did.
        "CREATE TABLE jobs (name TEXT PRIMARY KEY, timing TEXT NOT NULL, settled TEXT NOT NULL)",
        """CREATE TABLE runs (
            job TEXT NOT NULL,
            due TEXT NOT NULL,
            outcome TEXT NOT NULL CHECK (outcome IN ('started', 'done', 'failed', 'undelivered')),
            detail TEXT,
            PRIMARY KEY (job, due)
        )""",
    ),
)

_log = logging.getLogger(__name__)


class Timetable:
    """A run happens at most once: one that a crash cuts short stays `started`, and is not repeated."""

    def __init__(self, profile: str, jobs: Iterable[Job], database: Database, answer: Callable[[Job], Reply]) -> None:
        self.profile = profile
        self.jobs = tuple(jobs)
        self._database = database
        self._answer = answer
        self._running = {job.name: threading.Lock() for job in self.jobs}

    def run_due(self, now: datetime) -> None:
        """Run what is due, side by side, and wait for it."""
        for run in self.start_due(now):
            run.join()

    def start_due(self, now: datetime) -> list[threading.Thread]:
        """Start what is due. A job that is still running is left for later, when only its latest time counts."""
        now, runs = now.astimezone(UTC), []
        for job in self.jobs:
            if not self._running[job.name].acquire(blocking=False):
                continue
            try:
                if due := self._claim(job, now):
                    run = threading.Thread(target=self._run, args=(job, due), name=f"job {job.name}", daemon=True)
                    run.start()
                    runs.append(run)
                    continue
            except Exception:
                _log.exception("Job %r of %r could not be started", job.name, self.profile)
            self._running[job.name].release()
        return runs

    def _claim(self, job: Job, now: datetime) -> datetime | None:
        timing = f"{job.schedule} {job.timezone}" if job.enabled else "disabled"
        known = self._database.read("SELECT settled FROM jobs WHERE name = ? AND timing = ?", job.name, timing)
        if not known:
            # A job that is new, retimed or switched on again owes nothing for the past.
            with self._database.transaction() as connection:
                connection.execute(
                    """INSERT INTO jobs VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE
                    SET timing = excluded.timing, settled = max(settled, excluded.settled)
                    WHERE timing != excluded.timing""",
                    (job.name, timing, _stamp(now)),
                )
            return None
        due = job.latest_due(datetime.fromisoformat(known[0][0]), now) if job.enabled else None
        if due is None:
            return None
        with self._database.transaction() as connection:
            claim = "UPDATE jobs SET settled = :due WHERE name = :name AND timing = :timing AND settled < :due"
            if not connection.execute(claim, {"due": _stamp(due), "name": job.name, "timing": timing}).rowcount:
                return None
            connection.execute("INSERT INTO runs VALUES (?, ?, 'started', NULL)", (job.name, _stamp(due)))
        return due

    def _run(self, job: Job, due: datetime) -> None:
        try:
            outcome, detail = self._outcome(job, due)
            with self._database.transaction() as connection:
                connection.execute(
                    "UPDATE runs SET outcome = ?, detail = ? WHERE job = ? AND due = ?",
                    (outcome, detail, job.name, _stamp(due)),
                )
        except Exception:
            _log.exception("The outcome of job %r of %r was not recorded", job.name, self.profile)
        finally:
            self._running[job.name].release()

    def _outcome(self, job: Job, due: datetime) -> tuple[str, str | None]:
        try:
            reply = self._answer(job)
        except Exception as error:
            _log.exception("Job %r of %r failed", job.name, self.profile)
            return "failed", repr(error)
        payload = {"profile": self.profile, "job": job.name, "due": _stamp(due), "reply": reply.model_dump(mode="json")}
        if job.webhook and (failure := deliver(job.webhook, payload)):
            _log.warning("The webhook of job %r of %r failed: %s", job.name, self.profile, failure)
            return "undelivered", failure
        return "done", None


def _stamp(moment: datetime) -> str:
    """Of one length and zone, so that text order is time order."""
    return moment.isoformat(timespec="seconds")
