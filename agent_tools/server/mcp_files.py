"""Files over MCP: those that a client hands in, and those of a result."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp import types
from pydantic import Field

from agent_tools.arguments import repaired, validated
from agent_tools.dialects import annotations, lean
from agent_tools.local_files import read_bytes
from agent_tools.previews import PNG, as_png, pictures
from agent_tools.schemas import Schema, plain_schema
from agent_tools.server.access import PREVIEWS, UPLOADS, Access
from agent_tools.uploads import from_base64
from specs.contract import Contract
from specs.envelope import ArtifactLink, Envelope
from specs.errors import AccessDenied, InvalidInput, NotFound, Unavailable, quoted
from specs.limits import MAX_FILE_BYTES
from specs.wording import cited, say

ADD_FILE, SAVE_FILES = "add_file", "save_files"


class NewFile(Contract):
    name: str | None = Field(default=None, max_length=255, description="With its extension")
    text: str | None = Field(default=None, description="The content of a text file, such as CSV or PGN")
    base64: str | None = Field(default=None, description="The content of any file")
    path: str | None = None


class WantedFiles(Contract):
    result: str = Field(description="A result's id")
    names: tuple[str, ...] = Field(default=(), max_length=50, description="Default all")


@dataclass(frozen=True)
class McpFiles:
    """Folders are for a client on this machine, and none is given over HTTP.

    Attributes:
        folder: Where a result's files are saved once they are drawn.
        saves_all: Every file of every result is asked for.
        readable: The folders in which `path` may name a file.
    """

    folder: Path | None = None
    saves_all: bool = False
    readable: Sequence[Path] = ()

    def tools(self) -> list[Schema]:
        new_file = lean(plain_schema(NewFile))
        if self.readable:
            new_file["properties"]["path"]["description"] = f"A file in {' or '.join(map(str, self.readable))}"
        else:
            del new_file["properties"]["path"]
        tools = [(ADD_FILE, "Hand in a file of the person's. Its id is what other tools take as `file`.", new_file)]
        if self.folder:
            saving = "Draw a result's files and save them on this machine. Gives their paths."
            tools.append((SAVE_FILES, saving, lean(plain_schema(WantedFiles))))
        hints = annotations(changes_state=True) | {"idempotentHint": True}
        return [
            {"name": name, "description": text, "inputSchema": schema, "annotations": hints}
            for name, text, schema in tools
        ]

    async def add(self, access: Access, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return {"id": await access.run(UPLOADS, self._add, access, arguments)}

    def _add(self, access: Access, arguments: Mapping[str, Any]) -> str:
        new = validated(NewFile, {name: value for name, value in arguments.items() if value not in (None, "")})
        if [new.text, new.base64, new.path].count(None) != 2:
            raise InvalidInput("Give exactly one of `text`, `base64` and `path`.", text=say("file.one_source"))
        if new.path:
            path = self._allowed(new.path)
            return access.keep_file(new.name or path.name, read_bytes(path, MAX_FILE_BYTES))
        content = new.text.encode() if new.text else from_base64(new.base64 or "", "base64")
        return access.keep_file(new.name or "upload", content)

    def _allowed(self, given: str) -> Path:
        """Links are followed before the folder is checked. A relative path is tried in each folder."""
        paths = [(folder / given).resolve() for folder in self.readable if "\0" not in given]
        inside = [path for path in paths if any(map(path.is_relative_to, self.readable))]
        if not inside:
            folders = ", ".join(map(str, self.readable)) or "none, as `calcgate mcp --allow DIR` names them"
            message = f"{quoted(given)} is outside the allowed folders: {folders}. Send its content instead."
            raise AccessDenied(message, "path", text=say("file.not_allowed"))
        if not (files := [path for path in inside if path.is_file()]):
            raise NotFound(f"There is no file {quoted(given)}.", "path", text=say("file.unreadable", name=cited(given)))
        return files[0]

    async def save_wanted(self, access: Access, arguments: Mapping[str, Any]) -> dict[str, Any]:
        wanted = validated(WantedFiles, repaired(WantedFiles, arguments))
        envelope = await access.result(wanted.result)
        return await self.save(access, envelope.id, wanted.names or [link.name for link in envelope.artifacts])

    async def save_unasked(self, access: Access, envelope: Envelope) -> dict[str, Any]:
        links = envelope.artifacts if self.saves_all else pictures(envelope.artifacts)
        return await self.save(access, envelope.id, [link.name for link in links])

    async def save(self, access: Access, result_id: str, names: Sequence[str]) -> dict[str, Any]:
        """Where each file is, and why any was left out."""
        if not self.folder or not names:
            return {}
        folder, saved, left_out = self.folder / result_id, {}, {}
        for name in names:
            try:
                link, content = await access.artifact(result_id, name)
                folder.mkdir(parents=True, exist_ok=True)
                if not (path := folder / link.name).exists():  # The user may have edited it since.
                    path.write_bytes(content)
                saved[name] = str(path)
            except Unavailable as error:  # One file may need an extra that the others do not.
                left_out[name] = error.message
            except OSError as error:  # The result stands, and its links still work.
                return {"saved": saved, "not_saved": f"{self.folder}: {error.strerror}"}
        return {"saved_in": str(folder), "saved": saved} | ({"left_out": left_out} if left_out else {})


def resource_link(link: ArtifactLink, saved: Mapping[str, str]) -> types.ResourceLink:
    uri = Path(saved[link.name]).as_uri() if link.name in saved else f"calcgate://results/{link.result_id}/{link.name}"
    return types.ResourceLink(name=link.name, uri=uri, mime_type=link.media_type)


async def images(access: Access, envelope: Envelope) -> list[types.ImageContent]:
    found = []
    for link in pictures(envelope.artifacts):
        _, content = await access.artifact(envelope.id, link.name)
        if png := await access.run(PREVIEWS, as_png, link, content):
            found.append(types.ImageContent(data=base64.b64encode(png).decode(), mime_type=PNG))
    return found
