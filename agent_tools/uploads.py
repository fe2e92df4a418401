"""Hands a user's file to a tool's reader."""

import re
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agent_tools.arguments import repaired, validated
from agent_tools.json_input import parse_object
from specs.contract import LANGS
from specs.errors import InvalidInput
from specs.files import Provenance
from specs.tool import AnyTool, Upload
from specs.wording import say

_JSON_OPENING = re.compile(rb'(?: \xef\xbb\xbf | \xff\xfe | \xfe\xff )? [\s\0]* \{ [\s\0]* ["}]', re.VERBOSE)


def is_json(content: bytes) -> bool:
    return bool(_JSON_OPENING.match(content))


def from_base64(text: str, field: str) -> bytes:
    """
    >>> from_base64("data:text/csv;base64,YSxi", "file"), from_base64("YS\\nxi", "file")
    (b'a,b', b'a,b')
    """
    try:
        return b64decode("".join(text.rpartition(";base64,")[2].split()), validate=True)
    except ValueError:
        raise InvalidInput("The file's content is not base64.", field, text=say("file.not_base64")) from None


def with_file(tool: AnyTool, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    """With an upload's id moved from the tool's `file_field` to `file`."""
    given = arguments.get(tool.file_field) if isinstance(arguments, Mapping) else None
    if not isinstance(given, str) or given.lstrip().startswith("{") or arguments.get("file") is not None:
        return arguments
    return {name: value for name, value in arguments.items() if name != tool.file_field} | {"file": given}


@dataclass(frozen=True)
class FileRead:
    fields: dict[str, Any]
    used_up: frozenset[str] = frozenset()
    source: Provenance | None = None


def read_upload(tool: AnyTool, upload: Upload, arguments: Mapping[str, Any], options: Any = None) -> FileRead:
    """An engineering tool also takes its own request as a JSON file, such as `plan.json`."""
    assert tool.read_file
    if tool.engineering and not tool.file_field and is_json(upload.content):
        fields = repaired(tool.request, parse_object(upload.content))
        return FileRead({name: value for name, value in fields.items() if name != "lang" or name not in arguments})
    known = dict(arguments) | {"lang": arguments.get("lang") if arguments.get("lang") in LANGS else "en"}
    if tool.file_options:
        given = parse_object(options) if isinstance(options, str) else options or {}
        known["file_options"] = validated(tool.file_options, repaired(tool.file_options, given))
    elif options:
        raise InvalidInput(
            f"{tool.name} has no `file_options`. Leave it out.", "file_options", text=say("call.no_options")
        )
    read = dict(tool.read_file(upload, known))
    source = read.pop("source") if isinstance(read.get("source"), Provenance) else None
    return FileRead(
        repaired(tool.request, read), frozenset(name for name, value in read.items() if value is None), source
    )
