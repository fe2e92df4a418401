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

        def samples(size: int, repeats: int) -> list[tuple[float, ...]]:
            """For each call. They are taken in rounds, so that a noisy moment does not fall on one call alone."""
            rounds = [[time_ms(toolbox.guard, text[:size], ids) for text, ids in cases] for _ in range(repeats)]
            return list(zip(*rounds, strict=True))

        tiny, short, long = samples(100, 41), samples(1000, 41), samples(19_000, 3)
    typical = [median(map(median, times)) for times in (tiny, short, long)]
    yield Row("Guard, 1,000 characters", typical[1], "100 characters", typical[0], "ratio ≤ 12")
    yield Row(
        "Guard, the slowest of 8 kinds of result", max(map(median, short)), "the median one", typical[1], "ratio ≤ 5"
    )
    yield Row("Guard, 19,000 characters", typical[2], "1,000 characters", typical[1], "ratio ≤ 25")
    yield _against_feeders()


def _against_feeders() -> Row:
    wrong = "Feeder P{0} has a cable of 7{0} mm² and fails on voltage drop. The breaker is 33{0} A. "
    text, times = "".join(map(wrong.format, range(20)))[:1000], []
    with fresh_toolbox() as toolbox:
        for count in (20, 200):
            loads = [{"name": f"P{at}", "current_a": 5 + at / 10} for at in range(count)]
            ids = [toolbox.call("design_substation", {"loads": loads, "category": 2}).id]
            times.append(median(time_ms(toolbox.guard, text, ids) for _ in range(21)))
    return Row("Guard, a wrong reply against 200 feeders", times[1], "20 feeders", times[0], "ratio ≤ 10")
