"""The guard on 1,000 characters of faithful replies about each sample call, and on 19 times as much."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Row, fresh_toolbox, time_ms

SAMPLE = Path(__file__).parent.parent / "fixtures/replies/sample"


def rows() -> Iterator[Row]:
    replies = [json.loads(line) for line in (SAMPLE / "replies.jsonl").read_text(encoding="utf-8").splitlines()]
    with fresh_toolbox() as toolbox:
        cases = []
        for name, call in json.loads((SAMPLE / "scenarios.json").read_text()).items():
            own = [r["text"] for r in replies if (r["scenario"], r["lang"], r["ok"]) == (name, "en", True)]
            text = "\n\n".join([reply for reply in own if "{{" not in reply] * 200)
            cases.append((text, [toolbox.call(call["tool"], call["arguments"]).id]))

        def medians(size: int, repeats: int) -> list[float]:
            """In rounds over all the calls, so that a noisy moment does not fall on one alone."""
            rounds = [[time_ms(toolbox.guard, text[:size], ids) for text, ids in cases] for _ in range(repeats)]
            return [median(times) for times in zip(*rounds, strict=True)]

        tiny, short, long = medians(100, 101), medians(1000, 101), medians(19_000, 7)
    yield Row("Guard, 1,000 characters, median call", median(short), "100 characters", median(tiny), "≤ 3 ms")
    yield Row("Guard, 1,000 characters, slowest call", max(short), "the median call", median(short), "≤ 3 ms")
    yield Row("Guard, 19,000 characters", median(long), "1,000 characters", median(short), "linear: ratio near 19")
