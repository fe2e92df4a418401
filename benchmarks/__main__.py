"""Runs the named benchmarks, or all of them: `./run bench [NAME]...`."""

import importlib
import platform
import sys
from pathlib import Path

from specs.fairness import usable_cores

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
print(f"{platform.system()} {platform.machine()}, {usable_cores()} cores, Python {platform.python_version()}\n")
print("| What | Measured | Baseline | Ratio | Aim |\n|---|---|---|---|---|")
for name in sys.argv[1:] or NAMES:
    for row in importlib.import_module(f"benchmarks.bench_{name}").rows():
        print(row, flush=True)
