"""Commands for programs: JSON in, JSON out."""

import json
from typing import Annotated, Any

import typer

from agent_tools.cli.inputs import read_input, read_json
from agent_tools.cli.shared import (
    FileOption,
    LangOption,
    OutOption,
    ProfileOption,
    SpecOption,
    open_toolbox,
    print_envelope,
    run_tool,
)

_MOST_BYTES_A_CHARACTER = 4


def call(
    tool: Annotated[str, typer.Argument(help="The tool's name.")],
    source: Annotated[
        str | None, typer.Argument(metavar="[JSON_FILE | -]", help="The arguments; default stdin.")
    ] = None,
    file: FileOption = None,
    spec: SpecOption = None,
    out: OutOption = None,
    profile: ProfileOption = None,
) -> None:
    """Call a tool and print its envelope."""
    run_tool(tool, {} if file and not source else read_json(source or "-"), print_envelope, out, spec, file, profile)


def tools(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="Default all.")] = None,
    dialect: Annotated[
        str, typer.Option("--format", help="openai, openai-strict, anthropic, gemini or mcp.")
    ] = "openai",
    size: Annotated[bool, typer.Option("--size", help="Print the bytes of each instead.")] = False,
    profile: ProfileOption = None,
) -> None:
    """Print the tools' schemas, ready to hand to a model's API."""
    from agent_tools.dialects import size_in_bytes

    with open_toolbox(profile) as toolbox:
        described = {name: toolbox.schemas(dialect, [name])[0] for name in names or toolbox.names()}
    if not size:
        typer.echo(json.dumps({"tools": [*described.values()]}, indent=2, ensure_ascii=False))
        return
    sizes = {name: size_in_bytes(schema) for name, schema in described.items()}
    for name, count in (*sizes.items(), ("total", sum(sizes.values()))):
        typer.echo(f"{count:>7}  {name}")


def guard(
    results: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="This turn's results.")] = None,
    context: Annotated[list[str] | None, typer.Option(metavar="ID", help="An earlier result; may repeat.")] = None,
    lang: LangOption = None,
    user_text: Annotated[str, typer.Option(help="What the person wrote.")] = "",
    mode: Annotated[str, typer.Option(metavar="MODE", help="lenient or strict.")] = "lenient",
    profile: ProfileOption = None,
) -> None:
    """Check the reply on stdin against results. Exit 4 if it is refused."""
    from specs.errors import EXIT_FAIL, InvalidInput
    from specs.limits import MAX_REPLY_CHARS
    from specs.wording import say

    try:
        text = read_input("-", MAX_REPLY_CHARS * _MOST_BYTES_A_CHARACTER).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInput(say("cli.not_utf8"), "text") from None
    options: dict[str, Any] = {"context": context or (), "lang": lang, "user_text": user_text, "mode": mode}
    with open_toolbox(profile) as toolbox:
        verdict = toolbox.guard(text, results or (), **options)
    typer.echo(verdict.model_dump_json(indent=2))
    if not verdict.ok:
        raise typer.Exit(EXIT_FAIL)


def replay(
    result_id: Annotated[str, typer.Argument(metavar="ID", help="A stored result.")], profile: ProfileOption = None
) -> None:
    """Calculate a result again and say whether the bytes are equal. Exit 4 if not."""
    from specs.errors import EXIT_FAIL

    with open_toolbox(profile) as toolbox:
        replayed = toolbox.replay(result_id)
    stored, fresh = replayed.stored, replayed.fresh
    report: dict[str, object] = {"id": result_id, "equal": replayed.equal}
    if not replayed.equal:
        report["differs_in"] = [name for name, value in stored if value != getattr(fresh, name)]
        report["versions"] = {"stored": stored.versions, "now": fresh.versions}
    typer.echo(json.dumps(report, indent=2))
    if not replayed.equal:
        raise typer.Exit(EXIT_FAIL)
