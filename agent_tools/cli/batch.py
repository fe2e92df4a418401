"""The command that runs a file of games or calls."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer


def batch(
    file: Annotated[Path, typer.Argument(metavar="FILE", help='A PGN, or JSON Lines of {"tool", "arguments"}.')],
    out: Annotated[Path, typer.Option(metavar="RESULTS.jsonl", help="One line for each item; resumed if it exists.")],
    effort: Annotated[Literal["fast", "normal", "deep"] | None, typer.Option(help="For a PGN.")] = None,
    evals: Annotated[Literal["engine", "pgn"] | None, typer.Option(help="For a PGN: whose evaluations.")] = None,
    lang: Annotated[str | None, typer.Option(help="For a PGN: en (default), ru or fr.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
) -> None:
    """Review every game of a PGN, or make every call of a file.

    Exit 1 if an item should be retried, else 3 if one is refused, else 4 if one is a FAIL.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from agent_tools.batch.items import Source
    from agent_tools.batch.results import run_batch
    from agent_tools.batch.workers import cluster_workers, local_workers

    options = {"effort": effort, "evals": evals, "lang": lang}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        cluster_workers(scheduler) if scheduler else local_workers() as workers,
        Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress,
    ):
        bar = progress.add_task("Items", total=None)
        source = Source(file, {name: value for name, value in options.items() if value})
        tally = run_batch(source, out, workers, lambda done: progress.update(bar, completed=done, total=source.count))
    typer.echo(tally)
    raise typer.Exit(tally.exit_code)
