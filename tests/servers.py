"""The real server, as a process on loopback, and waiting for what another process does."""

import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx2

from tests.samples import CALCGATE


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def serving(environment, log, *options, stop=signal.SIGTERM, program=(CALCGATE,)):
    """Yields a client, whose `process` is the server's."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("a") as output:
        command = [*program, "serve", "--port", str(port), *options]
        process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
            deadline = time.monotonic() + 60
            while True:
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                try:
                    client.get("/healthz")
                    break
                except httpx2.TransportError:
                    time.sleep(0.05)
            client.process = process
            yield client
    finally:
        process.send_signal(stop)
        process.wait(60)
