"""What a command reads: files, stdin, requests and specs."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent_tools.toolbox import Toolbox
    from specs.spec import Spec

_LISTS = ("layers", "skip_rows", "keep_rows", "columns")


def read_input(source: str | Path, limit: int) -> bytes:
    """A file, or stdin for `-`."""
    from agent_tools.local_files import read_bytes, within

    return within(sys.stdin.buffer, "The input", limit) if str(source) == "-" else read_bytes(Path(source), limit)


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
    >>> file_options(["unit=m", "layers=Walls,Rooms", "columns=3:area"])
    {'unit': 'm', 'layers': ['Walls', 'Rooms'], 'columns': [{'column': '3', 'holds': 'area'}]}
    """
    options: dict[str, Any] = {}
    for name, _, value in (answer.partition("=") for answer in answers or ()):
        options[name] = value.split(",") if name in _LISTS else value
    if "columns" in options:
        pairs = (each.partition(":") for each in options["columns"])
        options["columns"] = [{"column": column, "holds": holds} for column, _, holds in pairs]
    return options or None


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
    from specs.places import tool_name
    from specs.spec import NewSpec
    from specs.wording import say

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
        raise InvalidInput(
            f"{source} is a spec for {spec.tool}, not for {tool}.",
            "--spec",
            text=say("spec.other_tool", its=tool_name(spec.tool), wanted=tool_name(str(tool))),
        )
    return spec.id


def _file_as_spec(toolbox: "Toolbox", file_id: str, tool: str | None, beside: Mapping[str, Any]) -> "Spec":
    """With no tool named, it is for the engineering tool that can read it."""
    from specs.errors import InvalidInput, NeedsInput
    from specs.wording import joined, say

    readers = (
        [name for name in toolbox.names() if toolbox.tool(name).engineering and toolbox.tool(name).read_file]
        if not tool
        else []
    )
    refusals, reasons = [], []
    for name in readers:
        try:
            return toolbox.add_spec(name, {"file": file_id})
        except NeedsInput:
            raise
        except InvalidInput as error:
            refusals.append(f"For {name}: {error.message}")
            reasons.append(error.wording)
    if not tool:
        raise InvalidInput(
            f"No tool can take this file as its spec. {' '.join(refusals)}",
            "--spec",
            text=say("spec.no_reader", reasons=joined(reasons, "space")),
        )
    return toolbox.add_spec(tool, {**beside, "file": file_id})


def register_specs(toolbox: "Toolbox", sources: Sequence[Path] | None) -> list[str]:
    from specs.errors import InvalidInput
    from specs.wording import say

    ids = list(dict.fromkeys(register_spec(toolbox, source) for source in sources or ()))
    if len({toolbox.spec(spec_id).tool for spec_id in ids}) < len(ids):
        raise InvalidInput(say("spec.same_tool"), "--spec")
    return ids
