"""The routes. Bodies are read raw, so that the toolbox alone repairs and validates them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import create_model

from agent_tools.dialects import Dialect, request_schema
from agent_tools.schemas import Schema, plain_schema
from agent_tools.server.quotas import check_room
from agent_tools.server.wire import SPEC_HEADER, access_of, answer, read_into, read_object
from agent_tools.toolbox import Toolbox
from specs.envelope import Envelope
from specs.errors import CalcgateError, ErrorBody, Unavailable
from specs.guard import GuardRequest, GuardVerdict
from specs.limits import MAX_FILE_BYTES
from specs.spec import NewSpec, Spec
from specs.wording import say

_REFUSALS: dict[int | str, dict[str, Any]] = {"default": {"model": ErrorBody, "description": "A refusal"}}
_SPEC_PARAMETER = {
    "name": SPEC_HEADER,
    "in": "header",
    "description": "Ids of specs to hold the call to, split by commas; one for each tool",
    "schema": {"type": "string"},
}


_PROFILE_PARAMETER = {
    "name": "profile",
    "in": "query",
    "description": "Use this profile's tools, plugins and journal",
    "schema": {"type": "string"},
}
SPEC_AND_PROFILE = {"parameters": [_SPEC_PARAMETER, _PROFILE_PARAMETER]}


def new_router() -> APIRouter:
    return APIRouter(responses=_REFUSALS, generate_unique_id_function=lambda route: route.name)


def body_of(schema: Schema, media_type: str = "application/json") -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}


async def _call(name: str, request: Request) -> Response:
    access = access_of(request)
    try:
        access.admit(name)
    except CalcgateError:
        with suppress(CalcgateError):
            await read_object(request)  # It says which language to refuse in.
        raise
    return answer(await access.call(name, await read_object(request)))


def _call_of(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return await _call(name, request)

    return endpoint


def routes(toolbox: Toolbox) -> APIRouter:
    router = new_router()

    @router.get("/v1/tools", openapi_extra={"parameters": [_PROFILE_PARAMETER]})
    def list_tools(
        request: Request,
        dialect: Annotated[Dialect, Query(alias="format")] = "openai",
        tools: Annotated[str, Query(description="Names split by commas; by default all that the key may use")] = "",
    ) -> dict[str, list[dict[str, Any]]]:
        """The tools, ready to hand to a model's API."""
        return {"tools": access_of(request).schemas(dialect, tools.replace(",", " ").split())}

    for tool in map(toolbox.tool, toolbox.names()):
        title = tool.name.title().replace("_", "") + "Envelope"
        typed = create_model(title, __base__=Envelope, request=(tool.request, ...), result=(tool.result, ...))
        router.post(
            f"/v1/tools/{tool.name}",
            name=tool.name,
            description=tool.description,
            response_model=typed,
            openapi_extra=body_of(request_schema(tool)) | SPEC_AND_PROFILE,
        )(_call_of(tool.name))
    # Any other name gets the toolbox's own answer, which lists the tools.
    router.post("/v1/tools/{name}", include_in_schema=False)(_call)

    @router.post("/v1/specs", response_model=Spec, openapi_extra=body_of(plain_schema(NewSpec)))
    async def add_spec(request: Request) -> Response:
        """Register what the customer asked for, as values or as a brief in words. For operator and host keys only."""
        return answer(await access_of(request).add_spec(await read_object(request)))

    @router.get("/v1/specs/{spec_id}", response_model=Spec)
    async def get_spec(request: Request, spec_id: str) -> Response:
        """One that this key may bind."""
        return answer(await access_of(request).spec(spec_id))

    @router.post("/v1/files", openapi_extra=body_of({"type": "string", "format": "binary"}, "application/octet-stream"))
    async def add_file(request: Request, name: Annotated[str, Query(max_length=255)] = "upload") -> dict[str, str]:
        """Store a file as it was saved. A tool that reads files takes the id as its `file` argument."""
        access = access_of(request)
        check_room(access.key, min(int(request.headers.get("content-length", 0)), MAX_FILE_BYTES))
        try:
            with TemporaryFile(dir=access.service.toolbox.home) as file:
                await read_into(file, request, MAX_FILE_BYTES)
                return {"id": await access.add_file(name, file)}
        except OSError as error:
            raise Unavailable(f"The upload cannot be kept: {error.strerror}.", text=say("store.unusable")) from None

    @router.get("/v1/results/{result_id}", response_model=Envelope)
    async def get_result(request: Request, result_id: str) -> Response:
        return answer(await access_of(request).result(result_id))

    @router.get("/v1/results/{result_id}/artifacts/{name}", response_class=Response)
    async def get_artifact(request: Request, result_id: str, name: str) -> Response:
        """A file of a result, rendered on the first request."""
        link, content = await access_of(request).artifact(result_id, name)
        headers = {
            "Content-Disposition": f'inline; filename="{link.name}"',
            "Content-Security-Policy": "script-src 'none'",
            "X-Content-Type-Options": "nosniff",
        }
        return Response(content, media_type=link.media_type, headers=headers)

    @router.post("/v1/guard", response_model=GuardVerdict, openapi_extra=body_of(plain_schema(GuardRequest)))
    async def check_reply(request: Request) -> Response:
        """Check a model's reply against the results that it is about."""
        return answer(await access_of(request).guard(await read_object(request)))

    return router
