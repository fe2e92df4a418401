"""Bodies in and out: strict JSON within the limits on size and time, and the error document."""

import asyncio
import io
import json
from functools import partial
from typing import IO, Any

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import Scope

from agent_tools.call_language import lang_of
from agent_tools.json_input import parse_object
from agent_tools.server.access import Access
from specs.contract import LANGS, Lang
from specs.errors import Busy, CalcgateError, TooLarge, Unauthorized
from specs.limits import MAX_BODY_S, MAX_JSON_BYTES
from specs.wording import say

SPEC_HEADER = "X-Calcgate-Spec"

_PARSED_AT_ONCE_BYTES = 20_000
_OPENAI_PATHS = ("/v1/chat/", "/v1/models")
_OPENAI_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error", 503: "server_error"}
_HEADERS: dict[type[CalcgateError], dict[str, str]] = {
    Busy: {"Retry-After": "2"},
    Unauthorized: {"WWW-Authenticate": "Bearer"},
}


def access_of(request: Any) -> Access:
    access: Access = request.scope["access"]
    return access


async def read_into(file: IO[bytes], request: Request, limit: int) -> None:
    """As the body arrives."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise TooLarge(say("server.large_body", most=limit))
    try:
        async with asyncio.timeout(MAX_BODY_S):
            async for chunk in request.stream():
                if file.tell() + len(chunk) > limit:
                    raise TooLarge(say("server.large_body", most=limit))
                file.write(chunk)
    except TimeoutError:
        raise TooLarge(say("server.slow_body", seconds=MAX_BODY_S)) from None


async def read_body(request: Request, limit: int) -> bytes:
    await read_into(body := io.BytesIO(), request, limit)
    return body.getvalue()


async def read_object(request: Request, limit: int = MAX_JSON_BYTES) -> dict[str, Any]:
    body = await read_body(request, limit)
    parse = partial(parse_object, body, limit)
    fields = parse() if len(body) <= _PARSED_AT_ONCE_BYTES else await run_in_threadpool(parse)
    request.scope["fields"] = fields
    return fields


def answer(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, media_type="application/json")


def refusal(error: CalcgateError, scope: Scope | None = None) -> Response:
    """Its text is in the language of the body, or else in the one that the caller accepts."""
    lang = error.lang
    if scope and not lang:
        lang = lang_of(scope.get("fields")) or _accepted(Headers(scope=scope).get("accept-language", ""))
    body = _as_openai_has_it(error, lang) if scope and scope["path"].startswith(_OPENAI_PATHS) else error.to_json(lang)
    return Response(body, error.http_status, _HEADERS.get(type(error)), media_type="application/json")


def _as_openai_has_it(error: CalcgateError, lang: Lang | None) -> str:
    kind = _OPENAI_TYPES.get(error.http_status, "invalid_request_error")
    return json.dumps({"error": json.loads(error.to_json(lang))["error"] | {"type": kind, "param": error.field}})


def _accepted(header: str) -> Lang | None:
    """The first that we have. Browsers list them in the order of their weights.

    >>> _accepted("de-CH, fr-FR;q=0.9, en;q=0.8"), _accepted("*")
    ('fr', None)
    """
    tags = (tag.partition(";")[0].partition("-")[0].strip().lower() for tag in header.split(","))
    return next((tag for tag in tags if tag in LANGS), None)
