"""Assembles the HTTP application, and gives every refusal the one error format."""

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from agent_tools.server.local_only import LocalOnly
from agent_tools.server.routes import routes
from agent_tools.server.wire import refusal
from agent_tools.toolbox import Toolbox
from agent_tools.versions import release
from specs.errors import CalcgateError, NotFound, Unavailable, quoted


def create_app(toolbox: Toolbox, *, require_spec: bool = False) -> FastAPI:
    app = FastAPI(
        title="calcgate",
        summary="The model proposes, the code decides.",
        version=release(),
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={CalcgateError: _refused, HTTPException: _no_route, Exception: _crashed},
    )
    app.include_router(routes(toolbox, require_spec))
    app.add_middleware(LocalOnly)
    return app


async def _refused(request: Request, error: CalcgateError) -> Response:
    return refusal(error)


async def _no_route(request: Request, error: HTTPException) -> Response:
    response = refusal(NotFound(f"There is no route {request.method} {quoted(request.url.path)}. See /docs."))
    response.status_code = error.status_code
    response.headers.update(error.headers or {})
    return response


async def _crashed(request: Request, error: Exception) -> Response:
    response = refusal(Unavailable("The server failed on this call. Its log has the cause."))
    response.status_code = 500
    return response
