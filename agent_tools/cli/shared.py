"""What commands share: common options, the toolbox, saving artifacts and the exit code of a result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent_tools.cli.inputs import read_input, register_spec

if TYPE_CHECKING:
    from agent_tools.agent.registry import ProfileRegistry
    from agent_tools.toolbox import Toolbox
    from specs.envelope import Envelope

RequestArgument = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A request in JSON, which options add to, or a file to read.")
]
LangOption = Annotated[str | None, typer.Option("--lang", help="en (default), ru or fr.")]
OutOption = Annotated[Path | None, typer.Option("--out", metavar="DIR", help="Save the artifacts in this folder.")]
SpecOption = Annotated[
    Path | None,
    typer.Option("--spec", metavar="FILE", help="Hold the call to this spec: JSON, or a file that the tool reads."),
]
SpecsOption = Annotated[
    list[Path] | None,
    typer.Option("--spec", metavar="JSON_FILE", help="Hold calls to this spec, or spec id; one for each tool."),
]
ProfileOption = Annotated[
    str | None, typer.Option("--profile", help="Use this profile's tools and store: a name or a path.")
]
ProfilesOption = Annotated[
    Path | None,
    typer.Option("--profiles", metavar="DIR", help="Default CALCGATE_PROFILES, else CALCGATE_HOME/profiles."),
]
FileOption = Annotated[Path | None, typer.Option("--file", metavar="PATH", help="A file for the tool to read.")]
AnswersOption = Annotated[
    list[str] | None,
    typer.Option("--file-option", metavar="NAME=VALUE", help="Answers a question about the file; may repeat."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the envelope instead.")]


@contextmanager
def open_registry(folder: Path | None = None) -> Iterator["ProfileRegistry"]:
    from agent_tools.agent.registry import ProfileRegistry

    with open_toolbox() as toolbox, closing(ProfileRegistry(toolbox, folder)) as registry:
        yield registry


@contextmanager
def open_toolbox(profile: str | None = None) -> Iterator["Toolbox"]:
    from agent_tools.toolbox import Toolbox

    if profile is None:
        with Toolbox() as toolbox:
            yield toolbox
    else:
        folder, name = locate_profile(profile)
        with open_registry(folder) as registry:
            yield registry.get(name).toolbox


def locate_profile(profile: str, folder: Path | None = None) -> tuple[Path | None, str]:
    """A profile is given by its name, or by the path of its folder."""
    path = Path(profile).resolve()
    return (path.parent, path.name) if Path(profile).name != profile else (folder, profile)


def save_artifacts(toolbox: "Toolbox", envelope: "Envelope", folder: Path) -> str:
    """Write a result's files, and say where they are. Previews come first, and a terminal shows the progress."""
    from rich.console import Console

    from specs.envelope import is_preview
    from specs.errors import InvalidInput, Unavailable
    from specs.wording import cited, say

    saved, left_out = [], ""
    links, progress = sorted(envelope.artifacts, key=lambda link: not is_preview(link.media_type)), Console(stderr=True)
    for number, link in enumerate(links, 1):
        try:
            with progress.status(f"Drawing {link.name}, {number} of {len(links)}"):
                content = toolbox.artifact(envelope.id, link.name)
        except Unavailable as error:  # One file may need an extra that the others do not.
            left_out += f"\n{link.name} was left out. {error.message}"
            continue
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / link.name).write_bytes(content)
        except OSError as error:
            raise InvalidInput(
                f"Cannot write {folder / link.name}: {error.strerror}.",
                "--out",
                text=say("file.unwritable", name=cited(str(folder / link.name), 200)),
            ) from None
        saved.append(link.name)
    return f"Saved in {folder}: {', '.join(saved) or 'nothing'}{left_out}"


def print_envelope(envelope: "Envelope") -> None:
    typer.echo(envelope.model_dump_json(indent=2))


def run_tool(
    name: str,
    arguments: Mapping[str, Any],
    show: Callable[["Envelope"], None],
    out: Path | None,
    spec: Path | None = None,
    file: Path | None = None,
    profile: str | None = None,
    customers: Sequence[str] = (),
) -> None:
    """Call a tool and show its result. A computed FAIL ends in exit code 4.

    `customers` are arguments that the person has typed, which join a `spec` that is read from a file.
    """
    from agent_tools.call_language import refusing_in_lang_of
    from agent_tools.toolbox import Context
    from specs.checks import Status
    from specs.errors import EXIT_FAIL
    from specs.limits import MAX_FILE_BYTES

    with refusing_in_lang_of(arguments), open_toolbox(profile) as toolbox:
        if file:
            arguments = {**arguments, "file": toolbox.add_file(file.name, read_input(file, MAX_FILE_BYTES))}
        beside = {field: arguments[field] for field in (*customers, "lang", "file_options") if field in arguments}
        specs = [register_spec(toolbox, spec, name, beside)] if spec else []
        arguments = {field: value for field, value in arguments.items() if field != "file_options" or not spec or file}
        envelope = toolbox.call(name, arguments, Context(specs=specs))
        show(envelope)
        if out:
            typer.echo(save_artifacts(toolbox, envelope, out), err=True)
    if envelope.status is Status.FAIL:
        raise typer.Exit(EXIT_FAIL)
