"""The real server on loopback: a repeated call, and its memory."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from benchmarks.measure import Row, time_ms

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
def server(*command: str) -> Iterator[tuple[int, psutil.Process]]:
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


def rows() -> Iterator[Row]:
    calcgate, fresh = str(Path(sys.executable).with_name("calcgate")), count(1)
    with server(calcgate, "serve", "--port") as (port, process), server(sys.executable, "-c", BARE) as (bare_port, _):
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
        yield Row("Memory after 20,000 different calls", sizes[1], "after 2,000", sizes[0], "ratio ≤ 1.1", unit="MB")
