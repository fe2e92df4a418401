"""The command line. Commands import what they need when they run, so that `--help` stays quick."""

import gc
import io
import sys

import typer

from agent_tools.cli import agents, batch, building, calls, chess, demo, doctor, flows, serve, substation, upkeep

_YOUNG_OBJECTS = 30_000
"""At Python's default of 700, collecting garbage takes a good part of a command's imports."""

app = typer.Typer(
    name="calcgate",
    help="Deterministic calculators for language models: the model proposes, the code decides.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    demo.demo,
    chess.move,
    chess.position,
    chess.review,
    building.building,
    building.audit,
    substation.substation,
    calls.call,
    batch.batch,
    calls.tools,
    calls.guard,
    calls.replay,
    agents.chat,
    flows.gate,
    flows.worker,
    serve.serve,
    serve.mcp,
    serve.telegram,
    upkeep.prune,
    upkeep.backup,
    doctor.doctor,
):
    app.command()(command)
app.add_typer(flows.flow, name="flow")
app.add_typer(agents.profile, name="profile")
app.add_typer(upkeep.keys, name="keys")


def main() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # No code page has both Cyrillic and ², and JSON is UTF-8.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except Exception as error:
        from agent_tools.cli.refusals import print_refusal
        from specs.errors import CalcgateError

        if not isinstance(error, CalcgateError):
            raise
        print_refusal(error, sys.argv)
        sys.exit(error.exit_code)
