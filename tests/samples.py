"""Calls, paths and small tools that several test files share."""

import json
import sys
from pathlib import Path
from typing import Annotated

from specs import DESIGNER, Artifact, Check, Contract, Evidence, Measure, Outcome, Request, Source, Tool, at_most

ROOT = Path(__file__).parent.parent
CALCGATE = Path(sys.executable).with_name("calcgate")

QUEEN = {"moves": ["e4", "e5", "Bc4", "Nf6"], "move": "Qg4"}
TWO_LINES = {"loads": [{"current_a": 600, "count": 2}], "category": 2}
DORMITORY = {"people": 42, "per_room": 3}
CRAMPED = {
    "rooms": [
        {"name": "101", "kind": "bedroom", "occupants": 3, "length_mm": 5000, "width_mm": 2500},
        {"name": "102", "kind": "bedroom", "occupants": 2, "length_mm": 5000, "width_mm": 3200},
        {"name": "Corridor", "kind": "corridor", "length_mm": 7000, "width_mm": 1500},
    ]
}


def checks(envelope, check_id):
    return [check for check in envelope.result["checks"] if check["id"] == check_id]


def failed(envelope):
    return {check["id"] for check in envelope.result["checks"] if check["status"] == "FAIL"}


def fixture(name):
    text = (ROOT / "fixtures" / name).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


class Crate(Contract):
    mass_kg: Annotated[float, Measure("kg", "crate")]
    fragile: bool = False


class LiftRequest(Request):
    crates: tuple[Crate, ...]
    rated_kg: Annotated[int, DESIGNER, Measure("kg", "rated")] = 1000


class Lift(Contract):
    load_kg: Annotated[float, Measure("kg", "load", "нагрузка", "charge")]
    checks: tuple[Check, ...]


def _lift(request):
    load = sum(crate.mass_kg for crate in request.crates)
    check = at_most("lift_load", load, request.rated_kg, "kg", source=Source("nameplate", Evidence.ASSUMED))
    return Lift(load_kg=load, checks=(check,))


LIFT = Tool(
    name="check_lift",
    description="Check a lift's load.",
    request=LiftRequest,
    result=Lift,
    calculate=_lift,
    narrate=lambda request, lift: f"{lift.checks[0].status}: the load is {lift.load_kg:g} kg.",
    artifacts=[Artifact("load.txt", "text/plain", lambda lift: str(lift.load_kg).encode())],
    read_file=lambda upload, arguments: {"crates": [{"mass_kg": mass} for mass in upload.content.decode().split()]},
)


class TallyRequest(Request):
    amount: int


class Tally(Contract):
    total: int


TALLY = Tool(
    name="tally",
    description="Add to a running total.",
    request=TallyRequest,
    result=Tally,
    transact=lambda request, journal: Outcome(
        Tally(total=request.amount + sum(entry["amount"] for entry in journal)), entries=[{"amount": request.amount}]
    ),
    narrate=lambda request, tally: f"The total is {tally.total}.",
)
