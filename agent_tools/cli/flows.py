"""The gate, flows, and the queue's worker."""

import json
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent_tools.cli.inputs import read_input, read_json
from agent_tools.cli.shared import OutOption, ProfilesOption, open_registry, save_artifacts

if TYPE_CHECKING:
    from specs.flows import Run

flow = typer.Typer(
    help="Run phases behind gates, show a run's trace, and resume it.", no_args_is_help=True, rich_markup_mode=None
)

RunArgument = Annotated[str | None, typer.Argument(metavar="[RUN]", help="Its id; default the latest.")]
TraceOption = Annotated[bool, typer.Option("--json", help="Print the whole trace as JSON.")]

_LONGEST_SHOWN = 2000
_STOPPING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")
"""No system has all of them."""


def gate(
    require: Annotated[
        list[str] | None, typer.Option(metavar="KEY,KEY", help="Keys that must be there, and not null.")
    ] = None,
    schema: Annotated[Path | None, typer.Option(metavar="FILE", help="A JSON Schema.")] = None,
) -> None:
    """Print the JSON object in the text on stdin. Exit 2 if there is none, 3 if it breaks the contract."""
    from agent_tools.json_input import parse_object
    from calculators.tables.text import decoded
    from specs.errors import InvalidInput, NotJson
    from specs.limits import MAX_JSON_BYTES
    from validators.gate import breaches, check_schema, expected_keys, find_object

    keys = [key.strip() for key in ",".join(require or ()).split(",") if key.strip()]
    if not keys and not schema:
        raise InvalidInput("Give the contract: `--require KEY,KEY` or `--schema FILE`.")
    try:
        contract = read_json(schema) if schema else None
    except NotJson as error:  # Exit 2 is for the model's text.
        raise InvalidInput(f"{schema}: {error.message}", "--schema") from None
    if contract is not None:
        check_schema(contract)
    raw = read_input("-", MAX_JSON_BYTES)
    try:
        text = decoded(raw)
    except InvalidInput:
        text = raw.decode(errors="replace")  # A terminal's colour codes are no reason to refuse.
    found = parse_object(find_object(text, expected_keys(keys, contract)))
    if faults := breaches(found, keys, contract):
        raise InvalidInput(" ".join(faults))
    typer.echo(json.dumps(found, ensure_ascii=False))


@flow.command("run")
def run_file(
    file: Annotated[Path, typer.Argument(help="The flow, in YAML.")],
    given: Annotated[
        list[str] | None, typer.Option("--input", metavar="NAME=JSON", help="May repeat; plain text will do.")
    ] = None,
    inputs: Annotated[Path | None, typer.Option(metavar="JSON_FILE", help="All the inputs.")] = None,
    out: OutOption = None,
    profiles: ProfilesOption = None,
    as_json: TraceOption = False,
) -> None:
    """Run a flow. Exit 4 if a phase gives up."""
    _finish(file, None, (read_json(inputs) if inputs else {}) | dict(map(_input, given or ())), out, profiles, as_json)


def _input(text: str) -> tuple[str, Any]:
    from agent_tools.json_input import parse_json
    from specs.errors import InvalidInput, NotJson, quoted

    name, sign, value = text.partition("=")
    if not sign:
        raise InvalidInput(f"Write the input {quoted(text)} as NAME=VALUE.", "--input")
    try:
        return name, parse_json(value)
    except NotJson:
        return name, value


@flow.command()
def resume(
    run_id: RunArgument = None, out: OutOption = None, profiles: ProfilesOption = None, as_json: TraceOption = False
) -> None:
    """Repeat the phases that had not passed, by the flow's file as it is now."""
    from specs.errors import InvalidInput

    run = _stored(run_id)
    if run.flow is None:
        raise InvalidInput("This flow was made in Python. Resume it with `run_flow(flow, resume=…)`.")
    _finish(Path(run.flow), run.id, {}, out, profiles, as_json)


@flow.command()
def show(run_id: RunArgument = None, as_json: TraceOption = False) -> None:
    """Print a run's trace: attempts, gate output, time and tokens by phase."""
    _print(_stored(run_id), as_json)


def _stored(run_id: str | None) -> "Run":
    from agent_tools import settings
    from agent_tools.flows.traces import Traces

    with closing(Traces(settings.home())) as traces:
        return traces.get(run_id)


def _exit_on_signals() -> None:
    """Leaving by an exception stops the commands that are running."""
    for each in signal.Signals:
        if each.name in _STOPPING_SIGNALS and signal.getsignal(each) != signal.SIG_IGN:  # Ignored under nohup.
            signal.signal(each, lambda number, _: sys.exit(128 + number))


def _finish(
    file: Path, run_id: str | None, inputs: dict[str, Any], out: Path | None, profiles: Path | None, as_json: bool
) -> None:
    from agent_tools.flows.runner import Runner
    from agent_tools.flows.traces import Traces
    from specs.errors import EXIT_FAIL

    _exit_on_signals()
    with (
        open_registry(profiles) as registry,
        closing(Traces(registry.host.home)) as traces,
        closing(Runner(file, registry)) as runner,
    ):
        run = traces.get(run_id) if run_id else runner.new_run(inputs)
        typer.echo(f"Running {run.id}", err=True)
        with traces.holding(run.id):
            run = runner.finish(traces.get(run_id) if run_id else run, traces)
        _print(run, as_json)
        for phase in run.phases if out else ():
            for result_id in phase.output.results if phase.output and phase.output.request else ():
                typer.echo(
                    save_artifacts(registry.host, registry.host.result(result_id), Path(out or "") / phase.name),
                    err=True,
                )
    if run.verdict != "PASS":
        raise typer.Exit(EXIT_FAIL)


def _print(run: "Run", as_json: bool) -> None:
    from textwrap import indent

    if as_json:
        typer.echo(run.model_dump_json(indent=2))
        return
    typer.echo(f"{run.id}: {run.verdict or 'not ended'}")
    for phase in run.phases:
        worded = f", worded by {phase.output.source}" if phase.output and phase.output.source else ""
        typer.echo(f"\n{phase.name}: {phase.state}{worded}")
        for number, attempt in enumerate(phase.attempts, 1):
            typer.echo(
                f"  attempt {number}: {attempt.seconds:.1f} s, {attempt.tokens.input + attempt.tokens.output} tokens"
            )
            if attempt.refusal is not None:
                typer.echo(indent(f"refused: {attempt.refusal[:_LONGEST_SHOWN]}", "    "))
        if phase.state == "passed" and phase.output and phase.output.text.strip():
            typer.echo(indent(phase.output.text.strip()[:_LONGEST_SHOWN], "    "))


def worker(
    flows: Annotated[Path, typer.Option(metavar="DIR", help="The flows that jobs may name.")],
    url: Annotated[str, typer.Option(envvar="CALCGATE_AMQP_URL", help="The broker.")] = "amqp://127.0.0.1",
    queue: Annotated[
        str, typer.Option(help="Verdicts go to QUEUE.verdicts, malformed jobs to QUEUE.dead.")
    ] = "evaluation.execute",
    profiles: ProfilesOption = None,
) -> None:
    """Run flows for jobs from a RabbitMQ queue."""
    from agent_tools.flows.jobs import Jobs
    from agent_tools.flows.traces import Traces
    from agent_tools.flows.worker import work
    from agent_tools.server.logs import log_as_json

    log_as_json()
    _exit_on_signals()
    with open_registry(profiles) as registry, closing(Traces(registry.host.home)) as traces:
        work(url, queue, Jobs(queue, flows, registry, traces))
