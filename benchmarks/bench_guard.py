"""The guard on 1,000 characters of faithful replies about each sample call, and on 19 times as much."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Row, fresh_toolbox, median_ms

SAMPLE = Path(__file__).parent.parent / "fixtures/replies/sample"


def rows() -> Iterator[Row]:
    replies = [json.loads(line) for line in (SAMPLE / "replies.jsonl").read_text(encoding="utf-8").splitlines()]
    tiny, short, long = [], [], []
    with fresh_toolbox() as toolbox:
        for name, call in json.loads((SAMPLE / "scenarios.json").read_text()).items():
            ids = [toolbox.call(call["tool"], call["arguments"]).id]
            own = [r["text"] for r in replies if (r["scenario"], r["lang"], r["ok"]) == (name, "en", True)]
            text = "\n\n".join([reply for reply in own if "{{" not in reply] * 200)
            for times, size, repeats in ((tiny, 100, 51), (short, 1000, 51), (long, 19_000, 7)):
                times.append(median_ms(lambda part=text[:size], ids=ids: toolbox.guard(part, ids), repeats))
    yield Row("Guard, 1,000 characters, median call", median(short), "100 characters", median(tiny), "≤ 3 ms")
    yield Row("Guard, 1,000 characters, slowest call", max(short), "the median call", median(short), "≤ 3 ms")
    yield Row("Guard, 19,000 characters", median(long), "1,000 characters", median(short), "linear: ratio near 19")
