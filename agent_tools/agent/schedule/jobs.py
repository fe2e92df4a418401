"""The jobs of `cron/jobs.json`, and when each is due."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import Field, field_validator

from agent_tools.agent.urls import WebUrl
from agent_tools.arguments import validated
from agent_tools.json_input import parse_json
from specs.agent import ConversationId
from specs.contract import Contract, Lang, Name
from specs.errors import InvalidInput, quoted
from specs.limits import MAX_MESSAGE_CHARS

_CRON_FIELDS = 5


class Job(Contract):
    name: Name = Field(min_length=1)
    schedule: str = Field(description="Cron: minute, hour, day, month, weekday")
    timezone: str = "UTC"
    prompt: str = Field(min_length=1, max_length=MAX_MESSAGE_CHARS)
    conversation: ConversationId | None = None
    webhook: WebUrl | None = None
    lang: Lang | None = None
    enabled: bool = True

    @field_validator("schedule")
    @classmethod
    def _is_cron(cls, schedule: str) -> str:
        try:
            CronSim(schedule, datetime(2000, 1, 1))
        except (CronSimError, ValueError) as error:
            raise ValueError(f"{error}. Write minute, hour, day, month and weekday, like '30 8 * * MON'") from None
        # Cron with seconds is read differently by every library, and has no rule for summer time.
        if len(schedule.split()) != _CRON_FIELDS:
            raise ValueError("Write five fields, with none for seconds")
        return schedule

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, timezone: str) -> str:
        try:
            ZoneInfo(timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError("There is no such time zone. Name one like 'Europe/Paris'") from None
        return timezone

    def latest_due(self, after: datetime, now: datetime) -> datetime | None:
        """The last time in (after, now] that the schedule names, in UTC.

        As in Debian's cron, a fixed time that summer time skips is due right after the gap, and one that
        comes twice is due the first time. A schedule with `*` for its minute or hour follows the clock.
        """
        # Only forward search treats gaps so. The window widens, so that a long downtime is not walked through.
        window = timedelta(hours=1)
        while True:
            start, latest = max(after, now - window), None
            for local in CronSim(self.schedule, start.astimezone(ZoneInfo(self.timezone))):
                if (due := local.astimezone(UTC)) > now:
                    break
                if due > after:
                    latest = due
            if latest or start == after:
                return latest
            window *= 8


def read_jobs(path: Path) -> tuple[Job, ...]:
    """A list of jobs, or `{"jobs": [...]}`. A missing file has none."""
    try:
        listed = parse_json(path.read_bytes())
    except FileNotFoundError:
        return ()
    except OSError as error:
        raise InvalidInput(f"{path.name} cannot be read: {error.strerror}.") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path.name}: {error.message}", error.field) from None
    if isinstance(listed, dict) and set(listed) == {"jobs"}:
        listed = listed["jobs"]
    if not isinstance(listed, list) or not all(isinstance(entry, dict) for entry in listed):
        raise InvalidInput(f'{path.name} must hold a list of jobs, or {{"jobs": [...]}}, and each job is an object.')
    jobs: dict[str, Job] = {}
    for number, entry in enumerate(listed, 1):
        place = f"{path.name}, job {quoted(entry.get('name', number))}"
        try:
            job = validated(Job, entry)
        except InvalidInput as error:
            raise InvalidInput(f"{place}: {error.message}", error.field) from None
        if job.name in jobs:
            raise InvalidInput(f"{place}: two jobs have this name. Rename one.", "name")
        jobs[job.name] = job
    return tuple(jobs.values())
