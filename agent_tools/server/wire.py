"""Bodies in and out: strict JSON within the size limit, and the error document."""

from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel

from agent_tools.json_input import parse_object
from specs.errors import CalcgateError, TooLarge
from specs.limits import MAX_JSON_BYTES


async def read_body(request: Request, limit: int) -> bytes:
    too_large = TooLarge(f"The body is larger than the limit of {limit} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def read_object(request: Request) -> dict[str, Any]:
    return parse_object(await read_body(request, MAX_JSON_BYTES))


def answer(model: BaseModel) -> Response:
    return Response(model.model_dump_json(), media_type="application/json")


def refusal(error: CalcgateError) -> Response:
    return Response(error.to_json(), error.http_status, media_type="application/json")
