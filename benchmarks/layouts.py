"""Seeded briefs of all types and shapes, each plan measured again with no code of the checker.

.venv/bin/python -m benchmarks.layouts [--briefs 300]
"""

import argparse
import json
from collections import Counter

from agent_tools import Toolbox
from benchmarks.measure import fresh_toolbox
from specs.errors import InvalidInput
from tests.calculators.building.remeasure import faults_of, random_brief


def outcome(toolbox: Toolbox, seed: int) -> tuple[str, str]:
    try:
        envelope = toolbox.call("design_building", random_brief(seed))
    except InvalidInput as refusal:
        return "refused", str(refusal)
    if envelope.status != "PASS":
        return envelope.status, envelope.text
    plan = json.loads(toolbox.artifact(envelope.id, "plan.json"))
    faults = "; ".join(faults_of(plan, envelope.request["panel_mm"]))
    return ("PASS with faults", faults) if faults else ("PASS", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--briefs", type=int, default=300)
    counts = Counter[str]()
    with fresh_toolbox() as toolbox:
        for seed in range(parser.parse_args().briefs):
            name, cause = outcome(toolbox, seed)
            counts[name] += 1
            if cause:
                print(f"{seed}: {name}: {cause}")
    print(dict(counts))


if __name__ == "__main__":
    main()
