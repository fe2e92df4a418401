"""MCP over streamable HTTP, behind the limits of every other route."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from agent_tools.json_input import with_duplicates_marked
from agent_tools.server.wire import read_body
from specs.limits import MAX_BODY_WITH_FILES_BYTES


class HttpEndpoint:
    """It answers in plain JSON, and as a stream of events only to a request that asks for progress."""

    def __init__(self, server: Server[Any]) -> None:
        self._plain, self._streaming = (
            StreamableHTTPSessionManager(
                server, json_response=is_plain, stateless=True, max_request_body_size=MAX_BODY_WITH_FILES_BYTES
            )
            for is_plain in (True, False)
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._plain.run(), self._streaming.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body = await read_body(request, MAX_BODY_WITH_FILES_BYTES)
        with suppress(UnicodeDecodeError):
            body = (await run_in_threadpool(with_duplicates_marked, body.decode())).encode()
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        wants_progress = b'"progressToken"' in body and "text/event-stream" in request.headers.get("accept", "")
        await (self._streaming if wants_progress else self._plain).handle_request(scope, replay, send)
