"""What commands share: common options, reading input, saving artifacts and the exit code of a result."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from agent_tools.agent.fleet import Fleet
    from agent_tools.toolbox import Toolbox
    from specs.envelope import Envelope
    from specs.spec import Spec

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
def open_fleet(folder: Path | None = None) -> Iterator["Fleet"]:
    from agent_tools.agent.fleet import Fleet

    with open_toolbox() as toolbox, closing(Fleet(toolbox, folder)) as fleet:
        yield fleet


@contextmanager
def open_toolbox(profile: str | None = None) -> Iterator["Toolbox"]:
    from agent_tools.toolbox import Toolbox

    if profile is None:
        with Toolbox() as toolbox:
            yield toolbox
    else:
        folder, name = locate_profile(profile)
        with open_fleet(folder) as fleet:
            yield fleet.get(name).toolbox


def locate_profile(profile: str, folder: Path | None = None) -> tuple[Path | None, str]:
    """A profile is given by its name, or by the path of its folder."""
    path = Path(profile).resolve()
    return (path.parent, path.name) if "/" in profile or profile == "." else (folder, profile)


def read_input(source: str | Path, limit: int) -> bytes:
    """A file, or stdin for `-`."""
    from specs.errors import NotFound, TooLarge

    try:
        if str(source) == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(source).open("rb") as file:
                content = file.read(limit + 1)
    except OSError as error:
        raise NotFound(f"Cannot read {source}: {error.strerror}.") from None
    if len(content) > limit:
        raise TooLarge(f"{'The input' if str(source) == '-' else source} is larger than the limit of {limit} bytes.")
    return content


def read_json(source: str | Path) -> dict[str, Any]:
    from agent_tools.json_input import parse_object
    from specs.limits import MAX_JSON_BYTES

    return parse_object(read_input(source, MAX_JSON_BYTES))


def with_options(request: Path | None, **options: object) -> dict[str, Any]:
    """The arguments in a file, with the options that were given laid over them."""
    return (read_json(request) if request else {}) | {
        name: value for name, value in options.items() if value is not None
    }


def file_options(answers: Sequence[str] | None) -> dict[str, Any] | None:
    """
    >>> file_options(["unit=m", "layers=Walls,Rooms"])
    {'unit': 'm', 'layers': ['Walls', 'Rooms']}
    """
    pairs = [answer.partition("=")[::2] for answer in answers or ()]
    return {name: value.split(",") if name == "layers" else value for name, value in pairs} or None


def request_or_file(request: Path | None, file: Path | None) -> tuple[Path | None, Path | None]:
    """A command's argument may be the user's own file as well as a request."""
    is_file = request and not file and str(request) != "-" and request.suffix.lower() not in ("", ".json")
    return (None, request) if is_file else (request, file)


def register_spec(
    toolbox: "Toolbox", source: Path, tool: str | None = None, beside: Mapping[str, Any] | None = None
) -> str:
    """A spec's id, or a file with `{"tool": …, "values": …}`.

    Where the tool is known, the values alone will do, or a file that it reads, with the values `beside` it.
    """
    from agent_tools.arguments import validated
    from agent_tools.uploads import is_json
    from specs.errors import InvalidInput
    from specs.limits import MAX_FILE_BYTES
    from specs.spec import NewSpec

    if str(source).startswith("s_") and not source.suffix and not source.exists():
        spec = toolbox.spec(str(source))
    elif (
        str(source) != "-"
        and source.suffix.lower() != ".json"
        and not is_json(content := read_input(source, MAX_FILE_BYTES))
    ):
        spec = _file_as_spec(toolbox, toolbox.add_file(source.name, content), tool, beside or {})
    else:
        document = read_json(source)
        new = validated(
            NewSpec, document if {"values", "text"} & set(document) or not tool else {"tool": tool, "values": document}
        )
        spec = (
            toolbox.read_spec(new.tool, new.text or "")
            if new.values is None
            else toolbox.add_spec(new.tool, new.values)
        )
    if tool not in (None, spec.tool):
        raise InvalidInput(f"{source} is a spec for {spec.tool}, not for {tool}.", "--spec")
    return spec.id


def _file_as_spec(toolbox: "Toolbox", file_id: str, tool: str | None, beside: Mapping[str, Any]) -> "Spec":
    """With no tool named, it is for the engineering tool that can read it."""
    from specs.errors import InvalidInput, NeedsInput

    readers = (
        [name for name in toolbox.names() if toolbox.tool(name).engineering and toolbox.tool(name).read_file]
        if not tool
        else []
    )
    refusals = []
    for name in readers:
        try:
            return toolbox.add_spec(name, {"file": file_id})
        except NeedsInput:
            raise
        except InvalidInput as error:
            refusals.append(f"For {name}: {error.message}")
    if not tool:
        raise InvalidInput(f"No tool can take this file as its spec. {' '.join(refusals)}", "--spec")
    return toolbox.add_spec(tool, {**beside, "file": file_id})


def register_specs(toolbox: "Toolbox", sources: Sequence[Path] | None) -> list[str]:
    from specs.errors import InvalidInput

    ids = list(dict.fromkeys(register_spec(toolbox, source) for source in sources or ()))
    if len({toolbox.spec(spec_id).tool for spec_id in ids}) < len(ids):
        raise InvalidInput("Two of the specs are for the same tool. Give one for each tool.", "--spec")
    return ids


def save_artifacts(toolbox: "Toolbox", envelope: "Envelope", folder: Path) -> str:
    """Write a result's files, and say where they are."""
    from specs.errors import InvalidInput, Unavailable

    saved, left_out = [], ""
    for link in envelope.artifacts:
        try:
            content = toolbox.artifact(envelope.id, link.name)
        except Unavailable as error:  # One file may need an extra that the others do not.
            left_out += f"\n{link.name} was left out. {error.message}"
            continue
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / link.name).write_bytes(content)
        except OSError as error:
            raise InvalidInput(f"Cannot write {folder / link.name}: {error.strerror}.", "--out") from None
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
    from agent_tools.toolbox import Context
    from specs.checks import Status
    from specs.errors import EXIT_FAIL
    from specs.limits import MAX_FILE_BYTES

    with open_toolbox(profile) as toolbox:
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
