"""A tour of the product, calculated as it is shown."""

import json
import textwrap
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_tools.cli.shared import open_toolbox, save_artifacts

if TYPE_CHECKING:
    from agent_tools.toolbox import Toolbox
    from specs.envelope import Envelope


def demo(out: Annotated[Path, typer.Option(metavar="DIR", help="Where to save the files.")] = Path("demo-out")) -> None:
    """Show the calculators and the guard at work."""
    with open_toolbox() as toolbox:
        _chess(toolbox, out / "chess")
        _substation(toolbox, out / "substation")
        _building(toolbox, out / "building")


def _chess(toolbox: "Toolbox", folder: Path) -> None:
    _heading("Chess: a student plays 1.e4 e5 2.Bc4 Nf6 3.Qg4??")
    envelope = toolbox.call("analyze_move", {"moves": ["e4", "e5", "Bc4", "Nf6"], "move": "Qg4"})
    _say(envelope.result["engine"]["name"], envelope.text)
    _say("The reason", envelope.result["reasons"][0]["fact"])
    _try_reply(toolbox, envelope, "Oops! Qg4 is a blunder: the knight on f6 takes your queen with Nxg4.")
    _try_reply(toolbox, envelope, "Qg4 is a blunder: the bishop on f6 takes your queen. Try Qz9 instead.")
    reply = f"Don't worry! {{{envelope.statements[0].id}}} Nxg4 takes your queen. Grandmasters play it too."
    verdict = toolbox.guard(reply, [envelope.id], mode="strict")
    _say("A reply", f'"{reply}"')
    _say("Strict guard", "\n".join(f"{own.status}: {reply[slice(*own.span)]}" for own in verdict.sentences))
    _say("What is sent", verdict.safe_text)
    _say("Files", save_artifacts(toolbox, envelope, folder))


def _substation(toolbox: "Toolbox", folder: Path) -> None:
    from agent_tools.toolbox import Context
    from specs.errors import SpecDeviation

    _heading("Substation: the customer has two lines of 600 A, category II")
    spec = toolbox.add_spec("design_substation", {"loads": [{"current_a": 600, "count": 2}], "category": 2})
    call = partial(toolbox.call, "design_substation", context=Context(specs=[spec.id]))
    _say("A model tries", "2 × 400 kVA")
    failed = call({"transformer_kva": 400})
    _say("Calculator", failed.text)
    _say("Its trick", "the same transformers, with loads of 200 + 200 + 185 + 185 A")
    try:
        _say(
            "Calculator",
            call({"transformer_kva": 400, "loads": [{"current_a": amps} for amps in (200, 200, 185, 185)]}).text,
        )
    except SpecDeviation as refusal:
        _say("Anchor", f"REFUSED: {refusal.message}")
    _say("The honest fix", json.dumps(failed.result["fix"]))
    fixed = call(failed.result["fix"])
    _say("Calculator", fixed.text)
    _say("Files", save_artifacts(toolbox, fixed, folder))
    _say("Open", f"{folder / 'diagram.pdf'}, and the protection chart {folder / 'curves.svg'}")


def _building(toolbox: "Toolbox", folder: Path) -> None:
    _heading("Building: a dormitory for 42 people, three per room")
    envelope = toolbox.call("design_building", {"people": 42, "per_room": 3})
    _say("Calculator", envelope.text)
    _say("Files", save_artifacts(toolbox, envelope, folder))
    _say("Open", f"the album, {folder / 'plan.pdf'}")


def _try_reply(toolbox: "Toolbox", envelope: "Envelope", reply: str) -> None:
    verdict = toolbox.guard(reply, [envelope.id])
    _say("A reply", f'"{reply}"')
    objections = [f'"{violation.found}": {violation.message}' for violation in verdict.violations]
    _say("Guard", "\n".join(["accepted" if verdict.ok else "REFUSED", *objections]))


def _heading(text: str) -> None:
    typer.secho(f"\n{text}\n", bold=True)


def _say(speaker: str, text: str) -> None:
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, 82)]
    for index, line in enumerate(lines):
        typer.echo(f"  {'' if index else speaker:<15} {line}")
