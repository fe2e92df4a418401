"""Runs the operator's commands: an argv with no shell, within a time limit, leaving no process behind."""

import os
import secrets
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from specs.errors import InvalidInput, TooLarge
from specs.limits import MAX_JSON_BYTES

_TAIL_BYTES = 4000
_MARK = "CALCGATE_COMMAND"
"""A variable that all of a command's processes inherit. It finds those whose parent has ended."""


@dataclass(frozen=True)
class Finished:
    code: int
    stdout: str
    stderr: str

    def complaint(self, who: str) -> str | None:
        """None for exit code 0."""
        said = "\n".join(part.strip()[-_TAIL_BYTES:] for part in (self.stdout, self.stderr) if part.strip())
        return f"{who} ended with exit code {self.code}.\n{said}".strip() if self.code else None


class Processes:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._running: dict[str, subprocess.Popen[bytes]] | None = {}

    def run(self, argv: Sequence[str], stdin: str, deadline: float) -> Finished:
        """Raises `TimeoutError` at the deadline. Files in place of pipes keep a child that lingers from blocking it."""
        with TemporaryFile() as given, TemporaryFile() as out, TemporaryFile() as errors:
            given.write(stdin.encode())
            given.seek(0)
            with self._lock:
                if self._running is None:
                    raise TimeoutError
                mark = secrets.token_hex(8)
                try:
                    process = subprocess.Popen(
                        argv, cwd=self._folder, env=os.environ | {_MARK: mark}, stdin=given, stdout=out, stderr=errors
                    )
                except (OSError, ValueError) as error:
                    raise InvalidInput(f"Cannot run {argv[0]}: {getattr(error, 'strerror', error)}.") from None
                (running := self._running)[mark] = process
            try:
                process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                raise TimeoutError from None
            finally:
                _kill(process, mark)
                process.wait()
                with self._lock:
                    del running[mark]
            if out.seek(0, os.SEEK_END) > MAX_JSON_BYTES and not process.returncode:
                raise TooLarge(f"{argv[0]} printed more than the limit of {MAX_JSON_BYTES} bytes.")
            for file, most in ((out, MAX_JSON_BYTES), (errors, _TAIL_BYTES)):
                file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return Finished(
                process.returncode, out.read().decode(errors="replace"), errors.read().decode(errors="replace")
            )

    def close(self) -> None:
        with self._lock:
            for mark, process in (self._running or {}).items():
                _kill(process, mark)
            self._running = None


def _kill(process: "subprocess.Popen[bytes]", mark: str) -> None:
    """Looks again after each round, since a process may start another before it is killed."""
    killed: set[psutil.Process] = set()
    while found := _family(process, mark) - killed:
        for each in found:
            with suppress(psutil.Error):
                each.kill()
        killed |= found


def _family(process: "subprocess.Popen[bytes]", mark: str) -> set[psutil.Process]:
    family, own_pid = set(), process.pid if process.poll() is None else None
    for pid in psutil.pids():
        with suppress(psutil.Error):
            each = psutil.Process(pid)
            if pid == own_pid or each.environ().get(_MARK) == mark:
                family |= {each, *each.children(recursive=True)}
    return family
