"""Talking to an agent, and looking after profiles."""

import logging
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from agent_tools.cli.inputs import read_input
from agent_tools.cli.shared import LangOption, OutOption, ProfilesOption, locate_profile, open_registry, save_artifacts

profile = typer.Typer(
    help="Make, list, measure and search agents' folders.", no_args_is_help=True, rich_markup_mode=None
)

ProfileArgument = Annotated[str, typer.Argument(metavar="PROFILE", help="A name, or the path of a folder.")]

_NEW_SOUL = "You are a careful assistant. Replace this with who you are, whom you talk to, and how you speak.\n"
_LONGEST_EXCERPT = 200


def chat(
    agent: ProfileArgument,
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="One message; default one a line of stdin.")
    ] = None,
    file: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Attach to the first message; may repeat.")
    ] = None,
    conversation: Annotated[str | None, typer.Option(metavar="ID", help="Go on with this one.")] = None,
    lang: LangOption = None,
    out: OutOption = None,
    profiles: ProfilesOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each reply as a line of JSON.")] = False,
) -> None:
    """Talk to an agent. With no model set, code alone answers."""
    from agent_tools.arguments import repaired, validated
    from specs.agent import MessageRequest
    from specs.limits import MAX_FILE_BYTES

    logging.getLogger("calcgate.agent").setLevel(logging.ERROR)  # A model's failure is printed with its reply.
    folder, name = locate_profile(agent, profiles)
    with open_registry(folder) as registry:
        toolbox = registry.get(name).toolbox
        files = [toolbox.add_file(path.name, read_input(path, MAX_FILE_BYTES)) for path in file or ()]
        for line in _lines() if text is None else [text]:
            fields = {"text": line, "conversation": conversation, "files": files, "lang": lang}
            reply = registry.send(name, validated(MessageRequest, repaired(MessageRequest, fields)))
            conversation, files = reply.conversation, []
            typer.echo(reply.model_dump_json() if as_json else f"{reply.full_text}\n")
            if reply.model_failure and not as_json:
                typer.echo(f"{reply.model_failure.message}\n", err=True)
            for result_id in reply.results if out else ():
                typer.echo(save_artifacts(toolbox, toolbox.result(result_id), Path(out or "") / result_id), err=True)
    if conversation and not as_json:
        typer.echo(f"To go on: calcgate chat {agent} --conversation {conversation}", err=True)


def _lines() -> Iterator[str]:
    """A pipe's encoding is that of whatever feeds it, not the code page's."""
    from calculators.tables.text import decoded

    while True:
        if sys.stdin.isatty():
            typer.echo("> ", nl=False, err=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        if line.strip():
            yield decoded(line).strip()


@profile.command()
def new(
    name: Annotated[str, typer.Argument(help="The folder's name.")],
    like: Annotated[
        str | None, typer.Option("--from", metavar="PROFILE", help="Copy its voice, settings and plugins.")
    ] = None,
    tool: Annotated[list[str] | None, typer.Option("--tool", help="A built-in tool to list; may repeat.")] = None,
    profiles: ProfilesOption = None,
) -> None:
    """Make a profile's folder and print its path."""
    from agent_tools.agent.registry import PROFILE_NAME
    from specs.errors import InvalidInput, quoted

    if not PROFILE_NAME.fullmatch(name):
        raise InvalidInput(f"{quoted(name)} cannot name a profile. Use up to 64 letters, digits, `_`, `-` and `.`.")
    if like and tool:
        raise InvalidInput("Give `--from` or `--tool`, not both.")
    try:
        if profiles:
            profiles.mkdir(parents=True, exist_ok=True)
        with open_registry(profiles) as registry:
            source, folder = registry.get(like).folder if like else None, registry.folder / name
            tools = [registry.host.tool(each).name for each in tool or ()]
        if source:
            shutil.copytree(
                source, folder, ignore=shutil.ignore_patterns("state.db*", "cron"), copy_function=shutil.copyfile
            )
            folder.chmod(0o755)
        else:
            folder.mkdir(parents=True)
            (folder / "SOUL.md").write_text(_NEW_SOUL, encoding="utf-8")
            (folder / "config.yaml").write_text(f"tools: [{', '.join(tools)}]\nguard: strict\n", encoding="utf-8")
        for part in ("plugins", "cron"):
            (folder / part).mkdir(exist_ok=True)
    except OSError as error:
        raise InvalidInput(f"Cannot make {error.filename}: {error.strerror}.") from None
    typer.echo(folder)


@profile.command("list")
def list_profiles(profiles: ProfilesOption = None) -> None:
    """Print each profile with its tools, or with what is wrong with it."""
    with open_registry(profiles) as registry:
        for agent in registry.listing():
            tools = ", ".join(agent.tools) if len(agent.tools) <= 6 else f"{len(agent.tools)} tools"
            typer.echo(f"{agent.name:<14}{agent.error or f'{agent.description} ({tools})'.strip()}")


@profile.command()
def size(agent: ProfileArgument, profiles: ProfilesOption = None) -> None:
    """Print the bytes that go to the model with every request."""
    from agent_tools.agent.prompt import system_prompt
    from agent_tools.dialects import size_in_bytes

    folder, name = locate_profile(agent, profiles)
    with open_registry(folder) as registry:
        found = registry.get(name)
        schemas, soul = found.tool_index.schemas(), len(found.soul.strip().encode())
    rows = {"SOUL.md": soul, "the runtime's rules": len(system_prompt("").encode())}
    rows[f"{len(schemas)} schemas, for {len(found.tool_names)} tools"] = size_in_bytes(schemas)
    for label, count in (*rows.items(), ("total", sum(rows.values()))):
        typer.echo(f"{count:>7}  {label}")


@profile.command()
def search(
    agent: ProfileArgument,
    query: Annotated[str, typer.Argument(help="Words, or their beginnings.")],
    profiles: ProfilesOption = None,
) -> None:
    """Search a profile's conversations, and print the 20 best turns."""
    folder, name = locate_profile(agent, profiles)
    with open_registry(folder) as registry:
        for turn in registry.get(name).memory.search(query):
            asked, answered = (" ".join(text.split())[:_LONGEST_EXCERPT] for text in (turn.text, turn.reply.text))
            typer.echo(f"{turn.at}  {turn.reply.conversation}\n  > {asked}\n  {answered}")
