"""The results file, which is also the record of how far a batch has come."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from agent_tools.batch.items import Source
from agent_tools.batch.workers import Workers
from agent_tools.locks import exclusively
from specs.checks import Status
from specs.errors import EXIT_FAIL, Busy, InvalidInput, Unavailable

_OUTCOMES = {"unavailable": Unavailable.exit_code, "refused": InvalidInput.exit_code, "FAIL": EXIT_FAIL, "ok": 0}
"""With their exit codes, the gravest first."""


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    kept: int = 0

    @property
    def exit_code(self) -> int:
        return next((code for outcome, code in _OUTCOMES.items() if self.outcomes[outcome]), 0)

    def __str__(self) -> str:
        counts = ", ".join(f"{self.outcomes[name]} {name}" for name in reversed(_OUTCOMES) if self.outcomes[name])
        kept = f" {self.kept} kept from an earlier run." if self.kept else ""
        again = " Run the same command again to retry the unavailable." if self.outcomes["unavailable"] else ""
        return f"{self.outcomes.total()} items: {counts}.{kept}{again}"


def run_batch(source: Source, out: Path, workers: Workers, report: Callable[[int], object]) -> Tally:
    """Answer every item that `out` has no final answer to. `report` hears how many lines are settled."""
    tally = Tally()

    def count(line: bytes) -> None:
        tally.outcomes[_outcome(line)] += 1
        report(tally.outcomes.total())

    try:
        with _claimed(out, source):
            done, unsettled = _survey(out, tally)
            report(tally.kept)
            if unsettled:
                retried = workers.answers(item for item in islice(source, done) if item.number in unsettled)
                _replace(out, unsettled, retried, count)
            with out.open("ab") as file:
                for line in workers.answers(islice(source, done, None)):
                    file.write(line)
                    file.flush()
                    count(line)
    except OSError as error:
        raise Unavailable(f"Cannot use {error.filename or out}: {error.strerror}.", "--out") from None
    return tally


def _outcome(line: bytes) -> str:
    answer = json.loads(line)
    if "error" in answer:
        return "unavailable" if answer["error"]["code"] == Unavailable.code else "refused"
    return "FAIL" if answer["envelope"]["status"] == Status.FAIL else "ok"


@contextmanager
def _claimed(out: Path, source: Source) -> Iterator[None]:
    """One file beside the results names their input, and another keeps a second run out."""
    if out.exists() and not out.is_file():
        raise InvalidInput(f"{out} is not a regular file.", "--out")
    marker, begun = out.with_name(f"{out.name}.source"), out.exists() and out.stat().st_size > 0
    if begun and not (marker.exists() and marker.read_bytes() == source.digest.encode()):
        raise InvalidInput(f"{out} is not the output of this input and these options. Give another --out.", "--out")
    busy = Busy(f"Another batch is writing {out}.", "--out")
    with marker.open("ab", buffering=0) as file, exclusively(out.with_name(f"{out.name}.lock"), busy):
        if not begun:
            file.truncate(0)
            file.write(source.digest.encode())
            os.fsync(file.fileno())
        yield


def _survey(out: Path, tally: Tally) -> tuple[int, set[int]]:
    """How many whole lines there are, and which of them are not final. A torn last line is cut off."""
    done, size, unsettled = 0, 0, set()
    with out.open("a+b") as file:
        file.seek(0)
        for line in file:
            if not line.endswith(b"\n"):
                file.truncate(size)
                break
            done, size = done + 1, size + len(line)
            try:
                outcome = _outcome(line) if line.startswith(b'{"item":%d,' % done) else None
            except (ValueError, LookupError, TypeError):
                outcome = None
            if outcome is None:
                raise InvalidInput(f"Line {done} of {out} is damaged. Remove it and all after it to resume.", "--out")
            if outcome == "unavailable":
                unsettled.add(done)
            else:
                tally.outcomes[outcome] += 1
                tally.kept += 1
    return done, unsettled


def _replace(out: Path, numbers: set[int], lines: Iterator[bytes], count: Callable[[bytes], None]) -> None:
    """Swap these lines by way of a copy, so that an interruption leaves the old file whole."""
    copy = out.with_name(f"{out.name}.part")
    with out.open("rb") as old, copy.open("wb") as new:
        for number, line in enumerate(old, 1):
            if number in numbers:
                count(line := next(lines))
            new.write(line)
        new.flush()
        os.fsync(new.fileno())
    copy.replace(out)
