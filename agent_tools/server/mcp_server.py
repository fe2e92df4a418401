"""The MCP server. It uses the SDK's low-level server, as the high-level one drops unknown arguments silently."""

import asyncio
import base64
import io
import json
import logging
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from agent_tools.briefing import offered
from agent_tools.call_language import lang_of
from agent_tools.dialects import annotations, lean
from agent_tools.json_input import with_duplicates_marked
from agent_tools.schemas import plain_schema
from agent_tools.server.access import Access
from agent_tools.server.mcp_files import ADD_FILE, SAVE_FILES, McpFiles, images, resource_link
from agent_tools.versions import release
from specs.envelope import Envelope
from specs.errors import CalcgateError, TooLarge, Unavailable, quoted
from specs.guard import GuardRequest
from specs.limits import MAX_JSON_BYTES
from specs.progress import Progress, watched
from specs.wording import say

CHECK_REPLY = "check_reply"
REPORT_EVERY_S = 0.5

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


class McpServer:
    def __init__(self, access_of: Callable[[Request], Access], files: McpFiles) -> None:
        self._access_of, self._files = access_of, files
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
            "annotations": annotations(changes_state=False),
        }
        tools = (*self._access_of(request).schemas("mcp"), guard, *self._files.tools())
        return types.ListToolsResult(tools=[*map(types.Tool.model_validate, tools)])

    async def _call_tool(self, request: Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        access, arguments = self._access_of(request), params.arguments or {}
        own = [CHECK_REPLY, *(tool["name"] for tool in self._files.tools())]
        if params.name not in (*own, *access.service.toolbox.names(), *access.toolbox.names()):
            raise MCPError(
                types.INVALID_PARAMS,
                f"There is no tool {quoted(params.name)}. The tools are: {', '.join(access.names())}.",
            )
        try:
            async with _reporting_progress(request):
                return await self._result(access, params.name, arguments)
        except CalcgateError as error:
            problem = json.loads(error.to_json(lang_of(arguments)))
        except Exception:
            _log.exception("a tool failed")
            problem = json.loads(Unavailable(say("server.failed")).to_json(lang_of(arguments)))
        return types.CallToolResult(content=[_text(problem)], structured_content=problem, is_error=True)

    async def _result(self, access: Access, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        if name != ADD_FILE and len(json.dumps(arguments, ensure_ascii=False)) > MAX_JSON_BYTES:
            raise TooLarge(say("server.large_body", most=MAX_JSON_BYTES))
        if name == CHECK_REPLY:
            document = (await access.guard(arguments)).model_dump(mode="json")
        elif name in access.toolbox.names() or name not in (ADD_FILE, SAVE_FILES):
            return await self._answer(access, await access.call(name, arguments))
        else:
            document = await (self._files.add if name == ADD_FILE else self._files.save_wanted)(access, arguments)
        return types.CallToolResult(content=[_text(document)], structured_content=document)

    async def _answer(self, access: Access, envelope: Envelope) -> types.CallToolResult:
        """Some clients show a model only the structured content, so the paths are in both."""
        shown = envelope.model_dump(mode="json", include={"id", "status", "result", "text"})
        places = await self._files.save_unasked(access, envelope)
        links = [resource_link(link, places.get("saved", {})) for link in envelope.artifacts]
        return types.CallToolResult(
            content=[_text(shown | offered(envelope.statements) | places), *links, *await images(access, envelope)],
            structured_content=envelope.model_dump(mode="json") | places,
        )

    async def _list_resources(self, request: Request, params: object) -> types.ListResourcesResult:
        """Artifacts are reached by the links in results."""
        return types.ListResourcesResult(resources=[])

    async def _read_resource(
        self, request: Request, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        """Both kinds of link end in a result's id and a name. The bytes come from the store, never from a path."""
        result_id, name = ["", *str(params.uri).split("/")][-2:]
        try:
            link, content = await self._access_of(request).artifact(result_id, name)
        except CalcgateError as error:
            raise MCPError(types.INVALID_PARAMS, error.message) from None
        blob = types.BlobResourceContents(
            uri=params.uri, mime_type=link.media_type, blob=base64.b64encode(content).decode()
        )
        return types.ReadResourceResult(contents=[blob])


@asynccontextmanager
async def _reporting_progress(request: Request) -> AsyncIterator[None]:
    """Clients give up on a silent call, and MCP wants each report to be higher, so it creeps on between steps."""

    async def report(progress: Progress) -> None:
        for tick in count(1):
            await asyncio.sleep(REPORT_EVERY_S)
            await request.session.report_progress(progress.done + tick / (tick + 10), progress.total + 1)

    with watched(Progress()) as progress:
        task = asyncio.create_task(report(progress))
        try:
            yield
        finally:
            task.cancel()


def _text(document: object) -> types.TextContent:
    return types.TextContent(text=json.dumps(document, ensure_ascii=False, separators=(",", ":")))
