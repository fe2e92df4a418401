"""Bodies in and out: strict JSON within the limits on size and time, and the error document."""

import asyncio
from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from agent_tools.json_input import parse_object
from agent_tools.server.desk import Desk
from specs.errors import Busy, CalcgateError, TooLarge, Unauthorized
from specs.limits import MAX_BODY_S, MAX_JSON_BYTES

SPEC_HEADER = "X-Calcgate-Spec"

_PARSED_AT_ONCE_BYTES = 20_000
_HEADERS: dict[type[CalcgateError], dict[str, str]] = {
    Busy: {"Retry-After": "2"},
    Unauthorized: {"WWW-Authenticate": "Bearer"},
}


def desk_of(request: Any) -> Desk:
    desk: Desk = request.scope["desk"]
    return desk


async def read_body(request: Request, limit: int) -> bytes:
    too_large = f"The body is larger than the limit of {limit} bytes."
    if int(request.headers.get("content-length", 0)) > limit:
        raise TooLarge(too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_BODY_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise TooLarge(too_large)
    except TimeoutError:
        raise TooLarge(f"The body took more than {MAX_BODY_S} s to arrive.") from None
    return bytes(body)


async def read_object(request: Request) -> dict[str, Any]:
    body = await read_body(request, MAX_JSON_BYTES)
    return parse_object(body) if len(body) <= _PARSED_AT_ONCE_BYTES else await run_in_threadpool(parse_object, body)


def answer(model: BaseModel) -> Response:
    return Response(model.model_dump_json(), media_type="application/json")


def refusal(error: CalcgateError) -> Response:
    return Response(error.to_json(), error.http_status, _HEADERS.get(type(error)), media_type="application/json")
