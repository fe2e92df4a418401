import json
import threading
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest

from agent_tools.agent.schedule import RUNS, Job, Scheduler, Timetable, read_jobs, webhook
from agent_tools.database import Database
from specs.agent import Reply
from specs.errors import InvalidInput
from tests.scripted_model import Raw, scripted_model

DAILY = {"name": "daily", "schedule": "0 8 * * *", "prompt": "Report."}
REPLY = Reply(conversation="c", text="Done.", source="code", results=())
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
def opened(tmp_path):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Database(tmp_path / "state.db", [RUNS])))


def timetable(database, answer=lambda _: REPLY, **fields):
    return Timetable("family", [Job(**DAILY | fields)], database, answer)


def runs(database, column="due"):
    return [row[0] for row in database.read(f"SELECT {column} FROM runs ORDER BY due, job")]


def test_jobs_are_a_list_or_an_object_or_absent(tmp_path):
    path = tmp_path / "jobs.json"
    assert read_jobs(path) == ()
    for content in ([DAILY], {"jobs": [DAILY]}):
        path.write_text(json.dumps(content))
        assert read_jobs(path) == (Job(**DAILY),)


@pytest.mark.parametrize(
    "change", [{"schedule": "61 * * * *"}, {"timezone": "Europe"}, {"webhook": "ftp://x"}, {"name": "first"}]
)
def test_a_bad_job_is_named(tmp_path, change):
    (path := tmp_path / "jobs.json").write_text(json.dumps([DAILY | {"name": "first"}, DAILY | change]))
    with pytest.raises(InvalidInput, match=f"job '{(DAILY | change)['name']}'"):
        read_jobs(path)


def test_racing_processes_make_up_only_the_latest_run_and_only_once(opened):
    answered = []
    tables = [timetable(opened(), lambda job: answered.append(job) or REPLY) for _ in range(4)]
    tables[0].run_due(NOON)
    racers = [threading.Thread(target=table.run_due, args=(NOON + 9 * DAY,)) for table in tables]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    timetable(opened()).run_due(NOON + 9 * DAY)
    assert (len(answered), runs(opened())) == (1, ["2026-01-10T08:00:00+00:00"])


def test_a_job_owes_nothing_for_the_time_that_it_was_off(opened):
    for day, enabled in enumerate((True, False, True)):
        timetable(opened(), enabled=enabled).run_due(NOON + day * DAY)
    assert runs(opened()) == []


@pytest.mark.parametrize(
    ("day", "schedule", "times"),
    [
        ("2026-03-29", "30 2 * * *", ["01:00"]),
        ("2026-10-25", "30 2 * * *", ["00:30"]),
        ("2026-10-25", "30 * * * *", ["00:30", "01:30", "02:30"]),
    ],
)
def test_summer_time_neither_drops_nor_doubles_a_run(opened, day, schedule, times):
    table = timetable(opened(), schedule=schedule, timezone="Europe/Paris")
    for minutes in range(0, 180, 10):
        table.run_due(datetime.fromisoformat(f"{day}T00:00Z") + timedelta(minutes=minutes))
    assert [due[11:16] for due in runs(opened())] == times


@pytest.mark.parametrize(
    ("steps", "posts", "outcome"),
    [
        ((503, {}), 2, "done"),
        ((500,), 3, "undelivered"),
        ((Raw("", 307, {"Location": "/v1/messages"}),), 1, "undelivered"),
    ],
)
def test_the_webhook_gets_the_reply(opened, monkeypatch, steps, posts, outcome):
    monkeypatch.setattr(webhook, "PAUSES_S", (0, 0, 0))
    with scripted_model() as hook:
        hook.play(*steps)
        table = timetable(opened(), webhook=f"{hook.url}/messages")
        table.run_due(NOON)
        table.run_due(NOON + DAY)
    sent = {"profile": "family", "job": "daily", "due": "2026-01-02T08:00:00+00:00"}
    assert hook.requests == [sent | {"reply": REPLY.model_dump(mode="json")}] * posts
    assert runs(opened(), "outcome") == [outcome]


def test_a_slow_or_failing_job_holds_up_no_other(opened):
    last_ran = threading.Event()

    def answer(job):
        if job.name == "a":
            assert last_ran.wait(10)
        if job.name == "b":
            raise RuntimeError("broken")
        if job.name == "c":
            last_ran.set()
        return REPLY

    table = Timetable("family", [Job(**DAILY | {"name": name}) for name in "abc"], opened(), answer)
    table.run_due(NOON)
    with closing(Scheduler([table], tick_s=0.01, clock=lambda: NOON + DAY)) as scheduler:
        scheduler.start()
        assert last_ran.wait(10)
    assert runs(opened(), "outcome") == ["done", "failed", "done"]
