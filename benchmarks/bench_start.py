"""`calcgate --help` beside a Python that only imports typer."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, median_ms


def rows() -> Iterator[Row]:
    run = partial(subprocess.run, check=True, capture_output=True)
    ours = median_ms(partial(run, [Path(sys.executable).with_name("calcgate"), "--help"]))
    yield Row(
        "`calcgate --help`",
        ours,
        "`import typer`",
        median_ms(partial(run, [sys.executable, "-c", "import typer"])),
        "ratio ≤ 2",
    )
