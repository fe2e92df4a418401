"""The MCP door. It uses the SDK's low-level server, as the high-level one drops unknown arguments silently."""

import base64
import io
import json
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request as HttpRequest
from starlette.types import Message, Receive, Scope, Send

from agent_tools.briefing import offered
from agent_tools.call_language import lang_of
from agent_tools.dialects import annotations, lean
from agent_tools.json_input import with_duplicates_marked
from agent_tools.schemas import plain_schema
from agent_tools.server.desk import Desk
from agent_tools.server.wire import read_body
from agent_tools.versions import release
from specs.envelope import Envelope
from specs.errors import CalcgateError, Unavailable, quoted
from specs.guard import GuardRequest
from specs.limits import MAX_JSON_BYTES
from specs.wording import say

CHECK_REPLY = "check_reply"

_INSTRUCTIONS = (
    "Never calculate or guess these facts yourself: call a tool with the person's own values, and word its result. "
    "To say one of its statements, write the {id} alone as a sentence. Report a FAIL as a FAIL. "
    f"Pass your reply through {CHECK_REPLY} with mode strict, and send its safe_text."
)
_log = logging.getLogger("calcgate.mcp")

Request = ServerRequestContext[Any, Any]


class _Lines(io.TextIOWrapper):
    """The SDK's parser keeps the last of two equal keys, so they are marked before it sees them."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return with_duplicates_marked(super().readline(size))


class HttpEndpoint:
    """The SDK's endpoint, behind the limits of every other route and the same marking of duplicate keys."""

    def __init__(self, sessions: StreamableHTTPSessionManager) -> None:
        self._sessions = sessions

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await read_body(HttpRequest(scope, receive), MAX_JSON_BYTES)
        with suppress(UnicodeDecodeError):
            body = with_duplicates_marked(body.decode()).encode()
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._sessions.handle_request(scope, replay, send)


class McpDoor:
    """With a `folder`, every result's files are saved there, and its links point at them."""

    def __init__(self, desk_of: Callable[[Request], Desk], folder: Path | None = None) -> None:
        self._desk_of, self._folder = desk_of, folder
        self.server: Server[Any] = Server(
            "calcgate",
            version=release(),
            instructions=_INSTRUCTIONS,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=self._list_resources,
            on_read_resource=self._read_resource,
        )

    async def serve_stdio(self) -> None:
        async with stdio_server(anyio.wrap_file(_Lines(sys.stdin.buffer, "utf-8", "replace"))) as (incoming, outgoing):
            await self.server.run(incoming, outgoing, self.server.create_initialization_options())

    async def _list_tools(self, request: Request, params: object) -> types.ListToolsResult:
        guard = {
            "name": CHECK_REPLY,
            "description": "Check your reply against its results. Send safe_text, or mend the reply if it is refused.",
            "inputSchema": lean(plain_schema(GuardRequest)),
            "annotations": annotations(is_stateful=False),
        }
        return types.ListToolsResult(
            tools=[*map(types.Tool.model_validate, (*self._desk_of(request).schemas("mcp"), guard))]
        )

    async def _call_tool(self, request: Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        desk, arguments = self._desk_of(request), params.arguments or {}
        if params.name not in (CHECK_REPLY, *desk.office.toolbox.names(), *desk.toolbox.names()):
            raise MCPError(
                types.INVALID_PARAMS,
                f"There is no tool {quoted(params.name)}. The tools are: {', '.join(desk.names())}.",
            )
        try:
            if params.name == CHECK_REPLY:
                verdict = (await desk.guard(arguments)).model_dump(mode="json")
                return types.CallToolResult(content=[_text(verdict)], structured_content=verdict)
            return await self._answer(desk, await desk.call(params.name, arguments))
        except CalcgateError as error:
            problem = json.loads(error.to_json(lang_of(arguments)))
        except Exception:
            _log.exception("a tool failed")
            problem = json.loads(Unavailable(say("server.failed")).to_json(lang_of(arguments)))
        return types.CallToolResult(content=[_text(problem)], structured_content=problem, is_error=True)

    async def _answer(self, desk: Desk, envelope: Envelope) -> types.CallToolResult:
        shown = envelope.model_dump(mode="json", include={"id", "status", "result", "text"})
        shown |= offered(envelope.statements)
        uris = {link.name: f"calcgate://results/{envelope.id}/{link.name}" for link in envelope.artifacts}
        if self._folder and uris:
            try:
                saved, left_out = await self._saved(desk, envelope, self._folder / envelope.id)
                uris |= saved
                shown["saved_in"] = str(self._folder / envelope.id)
                if left_out:
                    shown["left_out"] = left_out
            except OSError as error:  # The result stands, and its links still work.
                shown["not_saved"] = f"{self._folder}: {error.strerror}"
        links = [
            types.ResourceLink(name=link.name, uri=uris[link.name], mime_type=link.media_type)
            for link in envelope.artifacts
        ]
        return types.CallToolResult(content=[_text(shown), *links], structured_content=envelope.model_dump(mode="json"))

    async def _saved(self, desk: Desk, envelope: Envelope, folder: Path) -> tuple[dict[str, str], dict[str, str]]:
        """By name: where each file is, and why any was left out."""
        folder.mkdir(parents=True, exist_ok=True)
        saved, left_out = {}, {}
        for link in envelope.artifacts:
            try:
                if not (folder / link.name).exists():  # The user may have edited it since.
                    (folder / link.name).write_bytes((await desk.artifact(envelope.id, link.name))[1])
                saved[link.name] = (folder / link.name).as_uri()
            except Unavailable as error:  # One file may need an extra that the others do not.
                left_out[link.name] = error.message
        return saved, left_out

    async def _list_resources(self, request: Request, params: object) -> types.ListResourcesResult:
        """Artifacts are reached by the links in results."""
        return types.ListResourcesResult(resources=[])

    async def _read_resource(
        self, request: Request, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        """Both kinds of link end in a result's id and a name. The bytes come from the store, never from a path."""
        result_id, name = ["", *str(params.uri).split("/")][-2:]
        try:
            link, content = await self._desk_of(request).artifact(result_id, name)
        except CalcgateError as error:
            raise MCPError(types.INVALID_PARAMS, error.message) from None
        blob = types.BlobResourceContents(
            uri=params.uri, mime_type=link.media_type, blob=base64.b64encode(content).decode()
        )
        return types.ReadResourceResult(contents=[blob])


def _text(document: object) -> types.TextContent:
    return types.TextContent(text=json.dumps(document, ensure_ascii=False, separators=(",", ":")))
