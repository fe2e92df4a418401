"""The routes. Bodies are read raw, so that the toolbox alone repairs and validates them."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, create_model
from starlette.concurrency import run_in_threadpool

from agent_tools.arguments import repaired, validated
from agent_tools.schemas import plain_schema
from agent_tools.server.wire import answer, read_object
from agent_tools.toolbox import Context, Toolbox
from agent_tools.versions import release
from specs.envelope import Envelope
from specs.errors import ErrorBody
from specs.guard import GuardRequest, GuardVerdict
from specs.spec import NewSpec, Spec

_REFUSALS: dict[int | str, dict[str, Any]] = {"default": {"model": ErrorBody, "description": "A refusal"}}
_SPEC_HEADER: dict[str, Any] = {
    "name": "X-Calcgate-Spec",
    "in": "header",
    "description": "Ids of specs to hold the call to, split by commas; one for each tool",
    "schema": {"type": "string"},
}


def _body(model: type[BaseModel]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": plain_schema(model)}}}}


def routes(toolbox: Toolbox, require_spec: bool) -> APIRouter:
    router = APIRouter(responses=_REFUSALS, generate_unique_id_function=lambda route: route.name)

    @router.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": release()}

    @router.get("/v1/tools")
    def list_tools() -> dict[str, list[dict[str, Any]]]:
        """The tools, ready to hand to a model's API."""
        return {"tools": toolbox.schemas()}

    async def call(name: str, request: Request) -> Response:
        toolbox.tool(name)
        specs = ",".join(request.headers.getlist(_SPEC_HEADER["name"])).replace(",", " ").split()
        context = Context(specs=specs, require_spec=require_spec)
        return answer(await run_in_threadpool(toolbox.call, name, await read_object(request), context))

    def call_of(name: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return await call(name, request)

        return endpoint

    for tool in map(toolbox.tool, toolbox.names()):
        title = tool.name.title().replace("_", "") + "Envelope"
        typed = create_model(title, __base__=Envelope, request=(tool.request, ...), result=(tool.result, ...))
        router.post(
            f"/v1/tools/{tool.name}",
            name=tool.name,
            description=tool.description,
            response_model=typed,
            openapi_extra=_body(tool.request) | {"parameters": [_SPEC_HEADER]},
        )(call_of(tool.name))
    # Any other name gets the toolbox's own answer, which lists the tools.
    router.post("/v1/tools/{name}", include_in_schema=False)(call)

    @router.post("/v1/specs", response_model=Spec, openapi_extra=_body(NewSpec))
    async def add_spec(request: Request) -> Response:
        """Register what the customer asked for."""
        new = validated(NewSpec, repaired(NewSpec, await read_object(request)))
        return answer(await run_in_threadpool(toolbox.add_spec, new.tool, new.values))

    @router.get("/v1/results/{result_id}", response_model=Envelope)
    def get_result(result_id: str) -> Response:
        return answer(toolbox.result(result_id))

    @router.get("/v1/results/{result_id}/artifacts/{name}", response_class=Response)
    def get_artifact(result_id: str, name: str) -> Response:
        """A file of a result, rendered on the first request."""
        content = toolbox.artifact(result_id, name)
        media_type = next(link.media_type for link in toolbox.result(result_id).artifacts if link.name == name)
        headers = {
            "Content-Disposition": f'inline; filename="{name}"',
            "Content-Security-Policy": "script-src 'none'",
            "X-Content-Type-Options": "nosniff",
        }
        return Response(content, media_type=media_type, headers=headers)

    @router.post("/v1/guard", response_model=GuardVerdict, openapi_extra=_body(GuardRequest))
    async def check_reply(request: Request) -> Response:
        """Check a model's reply against the results that it is about."""
        question = validated(GuardRequest, repaired(GuardRequest, await read_object(request)))
        return answer(await run_in_threadpool(lambda: toolbox.guard(**dict(question))))

    return router
