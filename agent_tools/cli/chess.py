"""Chess commands for people."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_tools.cli.shared import JsonOption, LangOption, OutOption, print_envelope, run_tool

if TYPE_CHECKING:
    from specs.envelope import Envelope


def move(
    played: Annotated[str, typer.Argument(metavar="MOVE", help="Such as Qg4, Dg4, Фg4 or d1g4.")],
    moves: Annotated[str | None, typer.Option(help='The moves before it: "1.e4 e5 2.Bc4 Nf6".')] = None,
    fen: Annotated[str | None, typer.Option(help="The position; default the start.")] = None,
    effort: Annotated[str | None, typer.Option(help="fast, normal (default) or deep.")] = None,
    lang: LangOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge one chess move."""
    arguments = {"move": played, "moves": moves, "fen": fen, "effort": effort, "lang": lang}
    run_tool("analyze_move", arguments, print_envelope if as_json else show_move, out)


def position(
    moves: Annotated[str | None, typer.Option(help='The moves so far: "1.e4 e5 2.Qh5".')] = None,
    fen: Annotated[str | None, typer.Option(help="The position; default the start.")] = None,
    about: Annotated[str | None, typer.Option(help="all (default), assessment, threat, moves or board.")] = None,
    effort: Annotated[str | None, typer.Option(help="fast, normal (default) or deep.")] = None,
    lang: LangOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say who is better in a chess position, what is threatened, and what to play."""
    arguments = {"moves": moves, "fen": fen, "about": about, "effort": effort, "lang": lang}
    run_tool(
        "analyze_position", arguments, print_envelope if as_json else lambda envelope: typer.echo(envelope.text), out
    )


def review(
    pgn: Annotated[Path, typer.Argument(metavar="PGN_FILE", help="Or - for stdin.")],
    game: Annotated[int | None, typer.Option(help="Which of several, from 1.")] = None,
    evals: Annotated[str | None, typer.Option(help="engine (default), or pgn for the file's own.")] = None,
    effort: Annotated[str | None, typer.Option(help="fast, normal (default) or deep.")] = None,
    lang: LangOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Review a whole chess game."""
    arguments = {"game": game, "evals": evals, "effort": effort, "lang": lang}
    run_tool(
        "review_game",
        arguments,
        print_envelope if as_json else lambda envelope: typer.echo(envelope.text),
        out,
        file=pgn,
    )


def show_move(envelope: "Envelope") -> None:
    result = envelope.result
    rows = {
        "best line": " ".join(result["best_move"]["line_san"]),
        "after the move": " ".join(result["punishment_line_san"]) or result["outcome"],
        "engine": f"{result['engine']['name']}, {result['engine']['nodes']} nodes a search",
        "result": envelope.id,
    }
    typer.echo(envelope.text + "\n")
    for name, value in rows.items():
        typer.echo(f"  {name:<15}{value}")
