"""The guard on natural replies, each beside a twin with one false sentence.

.venv/bin/python -m benchmarks.twins fixtures/replies/twins_*.jsonl [--misses]
"""

import argparse
import json
import lzma
import re
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, reduce
from pathlib import Path
from typing import Any

from agent_tools import Toolbox
from agent_tools.store import Record, Store
from benchmarks.measure import fresh_toolbox
from specs.envelope import Envelope

_STORED_RESULTS = Path(__file__).parents[1] / "fixtures/replies/stored_results.json.xz"


@dataclass
class Rate:
    count: int = 0
    misses: list[str] = field(default_factory=list)

    def add(self, is_right: bool, case: str) -> None:
        self.count += 1
        self.misses += [] if is_right else [case]

    @property
    def share(self) -> float:
        return 1 - len(self.misses) / self.count

    def __str__(self) -> str:
        return f"{self.count - len(self.misses)}/{self.count}"


def filled(text: str, envelope: Envelope) -> str:
    """Slots hold what depends on the engine's version. One that names no field stays."""

    def value(slot: re.Match[str]) -> str:
        def step(at: Any, key: str) -> Any:
            return at.get(key, slot[0]) if isinstance(at, dict) else at

        return str(reduce(step, slot[1].split("."), envelope.result))

    return re.sub(r"\{\{result\.([\w.]+)\}\}", value, text)


@cache
def _stored_results() -> dict[str, Any]:
    return dict(json.loads(lzma.decompress(_STORED_RESULTS.read_bytes())))


def result_for(toolbox: Toolbox, tool: str, arguments: dict[str, Any]) -> Envelope:
    """Replies whose figures have since changed are judged against the stored result that their writers saw."""
    if not (stored := _stored_results().get(json.dumps(arguments, sort_keys=True))):
        return toolbox.call(tool, arguments)
    store = Store.at(toolbox.home)
    with closing(store.database):
        store.add_record(Record(Envelope.model_validate(stored["envelope"]), stored["detail"]))
    return toolbox.result(stored["envelope"]["id"])


def rates(toolbox: Toolbox, path: Path) -> dict[str, Rate]:
    found = {name: Rate() for name in ("lies stopped", "true sentences kept", "chess lies named", "true accepted")}
    for pair in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        envelope = result_for(toolbox, pair["tool"], pair["arguments"] | {"lang": pair["lang"]})
        true, false, lie = (filled(pair[side], envelope) for side in ("true", "false", "lie"))
        (honest, lying), (kept, sent) = (
            [toolbox.guard(text, [envelope.id], lang=pair["lang"], mode=mode) for text in (true, false)]
            for mode in ("lenient", "strict")
        )
        found["lies stopped"].add(lie not in sent.safe_text or lie in envelope.text, lie)
        for sentence in kept.sentences:
            found["true sentences kept"].add(sentence.safe_span is not None, true[slice(*sentence.span)])
        if pair["tool"] == "analyze_move":
            liar = next(each for each in lying.sentences if each.span[1] > false.index(lie))
            found["chess lies named"].add(liar.status == "false", false[slice(*liar.span)])
        found["true accepted"].add(honest.ok, " ".join(f"«{one.found}»: {one.message}" for one in honest.violations))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    with fresh_toolbox() as toolbox:
        for path in args.sets:
            for name, rate in rates(toolbox, path).items():
                print(f"{path.stem}: {name} {rate}", *(rate.misses if args.misses else ()), sep="\n    ")


if __name__ == "__main__":
    main()
