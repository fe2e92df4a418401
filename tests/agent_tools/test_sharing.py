"""One server for many: what waits for what, by the order of events."""

import asyncio
import json
import os
import signal
import socket
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import chess
import psutil
import pytest
from starlette.testclient import TestClient

from agent_tools import Toolbox
from agent_tools.runner import InFlight
from agent_tools.server.access import Service
from agent_tools.server.app import create_app
from agent_tools.server.queues import CONVERSATIONS, WorkQueues
from agent_tools.server.workers import Workers
from calculators.chess.engine import EnginePool
from calculators.substation.tools import DESIGN_SUBSTATION
from specs import progress
from specs.errors import TooLarge, Unavailable
from tests.servers import serving, until

SUBSTATION, LOADS = "/v1/tools/design_substation", {"loads": [{"current_a": 100}]}
GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 "
LONG_REVIEW = {"pgn": GAME + "11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 15. a4 c5 16. d5 c4 *", "effort": "deep"}


class Slow:
    """A calculation of two steps, which waits between them until it is released or is no longer wanted."""

    def __init__(self):
        self.starts, self.release, self.stopped = 0, threading.Event(), threading.Event()
        self.tool = replace(DESIGN_SUBSTATION, name="slow", calculate=self.calculate)

    def calculate(self, request):
        self.starts += 1
        progress.expect(2)
        progress.advance()
        while not self.release.wait(0.01):
            if not progress.current().is_wanted:
                self.stopped.set()
                progress.current().check()
        return DESIGN_SUBSTATION.calculate(request)


@pytest.fixture
def slow():
    yield (own := Slow())
    own.release.set()


@pytest.fixture
def service(tmp_path, slow):
    with Toolbox(tmp_path, tools=[slow.tool]) as toolbox:
        yield Service(toolbox)


@pytest.fixture
def api(service):
    with TestClient(create_app(service), base_url="http://localhost") as client:
        yield client


def key(service, **limits):
    made, secret = service.keyring.add("test", "agent", None, ())
    service.keyring.limit(made.id, limits)
    return {"Authorization": f"Bearer {secret}"}


def test_a_move_does_not_wait_for_bulk_searches_and_unwanted_ones_stop():
    with closing(EnginePool(size=1)) as pool:
        with progress.watched(progress.Progress("a", total=3)) as review:
            bulk = [pool.start(chess.Board(), 10**10) for _ in range(3)]
        assert pool.search([chess.Board()], 1000)[0].line
        assert not any(answer.done() for answer in bulk)
        review.leave()
        assert [type(answer.exception(120)) for answer in bulk] == [progress.Stopped] * 3


def test_a_busy_conversation_takes_one_thread():
    async def crowd(queues, gate):
        busy = [asyncio.create_task(queues.run(CONVERSATIONS, "a", gate.wait, after="chat")) for _ in range(100)]
        await asyncio.sleep(0)
        assert await queues.run(CONVERSATIONS, "a", lambda: 7, after="other") == 7
        assert queues.pools[CONVERSATIONS].load() == (0, 1)
        gate.set()
        assert await asyncio.gather(*busy) == [True] * 100

    with closing(WorkQueues()) as queues:
        asyncio.run(crowd(queues, threading.Event()))


def test_equal_work_is_shared_and_lasts_while_one_caller_wants_it():
    flights, gate, seen = InFlight(), threading.Event(), []
    first, second = progress.Progress(), progress.Progress()

    def work():
        seen.append(progress.current())
        gate.wait(60)
        progress.current().check()
        return 7

    def call(caller):
        with progress.watched(caller):
            return flights.share("key", work)

    with ThreadPoolExecutor() as threads:
        threads.submit(call, first)
        until(lambda: seen)
        joined = threads.submit(call, second)
        until(lambda: len(seen[0].sharers) == 2)
        first.leave()
        gate.set()
        assert (joined.result(), len(seen)) == (7, 1)


def test_a_retry_after_the_time_limit_joins_the_same_calculation(tmp_path, slow):
    with Toolbox(tmp_path, tools=[slow.tool]) as toolbox:
        app = create_app(Service(toolbox, queues=WorkQueues(time_limit_s=0.3)))
        with TestClient(app, base_url="http://localhost") as api:
            assert [api.post("/v1/tools/slow", json=LOADS).status_code for _ in range(6)] == [503] * 6
            slow.release.set()
            until(lambda: api.post("/v1/tools/slow", json=LOADS).is_success)
    assert slow.starts == 1


def test_a_job_is_started_watched_and_fetched_by_its_key_alone(api, service, slow):
    mine, other = key(service), key(service)
    started = api.post("/v1/jobs", json={"tool": "slow", "arguments": LOADS}, headers=mine)
    look = partial(api.get, f"/v1/jobs/{started.json()['id']}")
    until(lambda: look(headers=mine).json()["done"] == 1)
    assert (started.status_code, look(headers=mine).json()["total"], look(headers=other).status_code) == (202, 2, 404)
    slow.release.set()
    result = until(lambda: look(headers=mine).json()["result"])
    assert api.get(f"/v1/results/{result}", headers=mine).json()["status"] == "PASS"


def test_a_job_can_be_cancelled_and_can_fail(api, slow):
    job, bad = (api.post("/v1/jobs", json={"tool": "slow", "arguments": own}).json()["id"] for own in (LOADS, {}))
    until(lambda: slow.starts)
    assert (api.delete(f"/v1/jobs/{job}").json()["status"], slow.stopped.wait(60)) == ("cancelled", True)
    assert until(lambda: api.get(f"/v1/jobs/{bad}").json()["error"])["field"] == "loads"


def test_a_key_past_a_limit_is_busy_and_the_others_are_not(api, service, slow):
    hasty, crowded, other = key(service, per_minute=2), key(service, in_flight=1), key(service)
    assert [api.get("/v1/agents", headers=hasty).status_code for _ in range(3)] == [200, 200, 429]
    with ThreadPoolExecutor() as threads:
        held = threads.submit(api.post, "/v1/tools/slow", json=LOADS, headers=crowded)
        until(lambda: slow.starts)
        assert [api.post(SUBSTATION, json=LOADS, headers=own).status_code for own in (crowded, other)] == [429, 200]
        slow.release.set()
        assert held.result().is_success


def test_stored_bytes_are_limited_until_they_are_pruned(api, service):
    small = key(service, stored_mb=0.5)

    def upload(name):
        return api.post("/v1/files", params={"name": name}, content=bytes(300_000), headers=small).status_code

    assert [upload("a"), upload("b")] == [200, 429]
    service.store.prune(-1)
    assert upload("b") == 200
    assert api.post(SUBSTATION, json=LOADS, headers=small).is_success
    assert service.keyring.all()[0].stored_bytes > 301_000


def test_metrics_are_for_the_operator(api, service):
    spec = api.post("/v1/specs", json={"tool": "design_substation", "values": LOADS}).json()["id"]
    result = api.post(SUBSTATION, json=LOADS).json()["id"]

    def figures():
        lines = (line.rpartition(" ") for line in api.get("/metrics").text.splitlines() if line[0] != "#")
        return {name: float(value) for name, _, value in lines}

    before = figures()
    api.post(SUBSTATION, json={"loads": [{"current_a": 50}]}, headers={"X-Calcgate-Spec": spec})
    api.post("/v1/guard", json={"text": "Take a 2500 kVA transformer.", "results": [result]})
    grown = {name for name, value in figures().items() if value == before.get(name, 0) + 1}
    assert grown >= {
        'calcgate_anchor_refusals_total{tool="design_substation"}',
        'calcgate_guard_refusals_total{mode="lenient"}',
        'calcgate_calls_total{outcome="spec_deviation",tool="design_substation"}',
        'calcgate_call_seconds_count{tool="design_substation"}',
    }
    assert before['calcgate_queue_waiting{queue="design_substation"}'] == 0
    assert api.get("/metrics", headers=key(service)).status_code == 403


def test_health_says_when_the_store_cannot_be_written(api, service):
    for setting, status in (("ON", 503), ("OFF", 200)):
        service.store.database._writer.execute(f"PRAGMA query_only = {setting}")
        assert api.get("/healthz").status_code == status


@pytest.mark.skipif(psutil.LINUX is False, reason="memory is capped on Linux only")
def test_a_worker_past_its_caps_is_refused_and_replaced():
    with closing(Workers(seconds=1, memory_bytes=10**9)) as workers:
        for work, error, words in (
            (partial(time.sleep, 600), TooLarge, "more than 1 s"),
            (partial(bytearray, 2 * 10**9), TooLarge, "1000 MB"),
            (partial(os._exit, 3), Unavailable, "without an answer"),
        ):
            with pytest.raises(error, match=words):
                workers.run(work)
        assert workers.run(os.getpid) != os.getpid()


def running(api, queue):
    line = f'calcgate_queue_running{{queue="{queue}"}} '
    return sum(float(own.removeprefix(line)) for own in api.get("/metrics").text.splitlines() if own.startswith(line))


def test_a_review_stops_with_its_client_and_with_the_server(environment, tmp_path):
    hasty = "from agent_tools.server import running; running.GRACE_S = 1; from agent_tools.cli import main; main()"
    server = serving(environment, tmp_path / "log", program=(sys.executable, "-c", hasty))
    with server as api, ThreadPoolExecutor() as threads:
        with socket.create_connection(("127.0.0.1", api.base_url.port)) as client:
            body = json.dumps(LONG_REVIEW)
            head = f"POST /v1/tools/review_game HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
            client.sendall((head + body).encode())
            until(lambda: running(api, "review_game"))
        until(lambda: not running(api, "review_game"))
        with closing(sqlite3.connect(tmp_path / "home/calcgate.db")) as store:
            assert store.execute("SELECT count(*) FROM results").fetchone() == (0,)

        review = threads.submit(api.post, "/v1/tools/review_game", json=LONG_REVIEW)
        design = api.post(SUBSTATION, json=LOADS).json()
        assert api.get(f"/v1/results/{design['id']}/artifacts/equipment.xlsx").is_success
        assert api.post("/v1/tools/analyze_move", json={"move": "e4"}).is_success
        children = psutil.Process(api.process.pid).children(recursive=True)
        assert any(child.name().startswith("python") for child in children)
        assert not review.done()
        api.process.send_signal(signal.SIGTERM)
        assert api.process.wait(60) == 0
        assert "is stopping" in review.result().json()["error"]["message"]
    for child in children:
        with suppress(psutil.NoSuchProcess):
            until(lambda own=child: own.status() == psutil.STATUS_ZOMBIE)


def test_a_live_backup_serves_as_a_home(environment, tmp_path, cli):
    (profile := tmp_path / "profiles/class").mkdir(parents=True)
    (profile / "SOUL.md").write_text("Keep the stars.")
    (profile / "config.yaml").write_text("tools: [add_points, read_points]\njournal: per_key\n")
    keys = [{"Authorization": f"Bearer {json.loads(cli('keys', 'create', name).stdout)['key']}"} for name in "ab"]
    with serving(environment, tmp_path / "log", "--profiles", tmp_path / "profiles") as api:
        result = api.post(SUBSTATION, json=LOADS).json()
        api.post("/v1/agents/class/messages", json={"text": "Give Anya 3 stars"}, headers=keys[0])
        assert cli("backup", "copy", "--profiles", "profiles").returncode == 0
        assert [cli("backup", place).returncode for place in ("copy", "home/copy")] == [3, 3]
    with serving(environment | {"CALCGATE_HOME": str(tmp_path / "copy")}, tmp_path / "log") as api:
        assert api.get(f"/v1/results/{result['id']}").json() == result
        read = partial(api.post, "/v1/tools/read_points?profile=class", json={"account": "Anya"})
        assert [read(headers=own).json()["result"]["balance"] for own in keys] == [3, 0]


def test_earlier_work_is_listed_by_key_and_by_page(api, service):
    mine, other = key(service), key(service)
    ids = [api.post(SUBSTATION, json={"loads": [{"current_a": at}]}, headers=mine).json()["id"] for at in (10, 20, 30)]
    api.post("/v1/tools/name_opening", json={}, headers=mine)
    say = partial(api.post, "/v1/agents/family/messages", headers=mine)
    chats = [say(json={"text": text}).json()["conversation"] for text in ("One", "Two", "Three")]
    say(json={"text": "Again", "conversation": chats[0]})
    for path, name, expected in (
        ("/v1/results?tool=design_substation&limit=2", "results", ids[::-1]),
        ("/v1/agents/family/conversations?limit=2", "conversations", [chats[0], chats[2], chats[1]]),
    ):
        first = api.get(path, headers=mine).json()
        last = api.get(f"{path}&before={first['next']}", headers=mine).json()
        assert ([own["id"] for own in first[name] + last[name]], last["next"]) == (expected, None)
        assert api.get(path, headers=other).json()[name] == []
    assert (first[name][0]["summary"], first[name][0]["turns"]) == ("One", 2)


def test_a_spec_is_read_back_only_by_a_key_that_may_bind_it(api, service):
    host = {"Authorization": f"Bearer {service.keyring.add('host', 'host', None, ())[1]}"}
    spec = api.post("/v1/specs", json={"tool": "design_substation", "values": LOADS}, headers=host).json()
    assert api.get(f"/v1/specs/{spec['id']}", headers=host).json() == spec
    assert api.get(f"/v1/specs/{spec['id']}", headers=key(service)).status_code == 404
