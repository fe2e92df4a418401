"""The real server on loopback: a repeated call, its memory, and quick calls beside slow work."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from benchmarks.measure import Row, median_ms, time_ms

BARE = """
import sys, fastapi, pydantic, uvicorn
class Body(pydantic.BaseModel):
    loads: list[dict]
app = fastapi.FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})
@app.post("/v1/tools/design_substation")
async def echo(body: Body):
    return body
uvicorn.run(app, port=int(sys.argv[1]), log_level="error")
"""
SUBSTATION = "/v1/tools/design_substation"


@contextmanager
def _server(*command: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"CALCGATE_HOME": home, "CALCGATE_OPERATOR_KEY": ""}
        process = subprocess.Popen([*command, str(port)], env=settings, stderr=subprocess.DEVNULL)
        try:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def _send(connection: http.client.HTTPConnection, path: str, body: object = None) -> bytes:
    content = None if body is None else json.dumps(body).encode()
    connection.request("POST" if content else "GET", path, content, {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status == 200, response.read()
    return response.read()


def _keep_busy(port: int, stop: threading.Event, *, drawing: bool) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    for number in range(1, 200):
        if stop.is_set():
            return
        if drawing:
            envelope = json.loads(_send(connection, "/v1/tools/design_building", {"people": 30 + number}))
            _send(connection, f"/v1/results/{envelope['id']}/artifacts/plan.pdf")
        else:
            _send(
                connection,
                "/v1/tools/analyze_move",
                {"fen": f"4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 {number}", "move": "e4"},
            )


def rows() -> Iterator[Row]:
    calcgate, fresh = str(Path(sys.executable).with_name("calcgate")), count(1)
    with _server(calcgate, "serve", "--port") as (port, process), _server(sys.executable, "-c", BARE) as (bare_port, _):
        ours, bare = (http.client.HTTPConnection("127.0.0.1", each) for each in (port, bare_port))
        same = {"loads": [{"current_a": 600, "count": 2}]}
        pairs = [(time_ms(_send, ours, SUBSTATION, same), time_ms(_send, bare, SUBSTATION, same)) for _ in range(2000)]
        repeated, baseline = map(median, zip(*pairs, strict=True))
        yield Row("A repeated call over HTTP", repeated, "a bare FastAPI POST", baseline, "ratio ≤ 3")

        def new_design() -> None:
            _send(ours, SUBSTATION, {"loads": [{"current_a": 50 + next(fresh) / 100}]})

        sizes = []
        for calls in (2000, 18_000):
            for _ in range(calls):
                new_design()
            sizes.append(process.memory_info().rss / 1e6)
        yield Row("Memory after 20,000 different calls", sizes[1], "after 2,000", sizes[0], "flat", unit="MB")

        probes = {"`/healthz`": lambda: _send(ours, "/healthz"), "A new substation call": new_design}
        idle, stop = {name: median_ms(probe, 101) for name, probe in probes.items()}, threading.Event()
        workers = [
            threading.Thread(target=_keep_busy, args=(port, stop), kwargs={"drawing": kind}) for kind in (True, False)
        ]
        for worker in workers:
            worker.start()
        time.sleep(2)
        busy = {name: median_ms(probe, 101) for name, probe in probes.items()}
        stop.set()
        for worker in workers:
            worker.join()
    for name in probes:
        yield Row(f"{name}, with engines and sheets busy", busy[name], "idle", idle[name], "stays quick")
