"""Timing, and the row that each measurement prints."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

from agent_tools import Toolbox


@dataclass(frozen=True)
class Row:
    what: str
    measured: float
    baseline_name: str
    baseline: float
    aim: str
    unit: str = "ms"

    def __str__(self) -> str:
        ours, theirs = (f"{float(f'{value:.3g}'):g} {self.unit}" for value in (self.measured, self.baseline))
        cells = (self.what, ours, f"{self.baseline_name}: {theirs}", f"{self.measured / self.baseline:.2g}", self.aim)
        return f"| {' | '.join(cells)} |"


def time_ms(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def median_ms(work: Callable[[], object], repeats: int = 21) -> float:
    """After one run to warm up."""
    work()
    return median(time_ms(work) for _ in range(repeats))


@contextmanager
def fresh_toolbox() -> Iterator[Toolbox]:
    with tempfile.TemporaryDirectory() as home, Toolbox(home) as toolbox:
        yield toolbox
