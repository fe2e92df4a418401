"""Assembles the HTTP application, and gives every refusal the one error format."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Route

from agent_tools.server.access import Service
from agent_tools.server.agents import agent_routes
from agent_tools.server.completions import completion_routes
from agent_tools.server.health import health_routes
from agent_tools.server.jobs import job_routes
from agent_tools.server.links import Signer
from agent_tools.server.listings import listing_routes
from agent_tools.server.mcp_files import McpFiles
from agent_tools.server.mcp_http import HttpEndpoint
from agent_tools.server.mcp_server import McpServer
from agent_tools.server.middleware import KeyMiddleware
from agent_tools.server.page import page_routes
from agent_tools.server.routes import routes
from agent_tools.server.wire import access_of, refusal
from agent_tools.versions import release
from specs.errors import CalcgateError, InvalidInput, NotFound, Unavailable, quoted
from specs.places import field_name
from specs.wording import say


def create_app(service: Service, operator_key: str | None = None) -> FastAPI:
    """The application closes the service when it stops."""
    mcp = HttpEndpoint(McpServer(lambda context: access_of(context.request), McpFiles()).server)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(service), service.registry.on_schedule():
            async with mcp.running():
                yield

    app = FastAPIOffline(
        title="calcgate",
        summary="The model proposes, the code decides.",
        version=release(),
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={
            CalcgateError: _refused,
            RequestValidationError: _bad_parameter,
            HTTPException: _no_route,
            ClientDisconnect: _cut_off,
            Exception: _crashed,
        },
    )
    app.include_router(routes(service.toolbox))
    app.include_router(health_routes(service))
    app.include_router(job_routes())
    app.include_router(listing_routes())
    app.include_router(agent_routes())
    app.include_router(completion_routes(Signer(operator_key) if operator_key else None))
    app.include_router(page_routes(service.toolbox))
    app.router.routes.append(Route("/mcp", mcp, methods=["POST"]))
    app.add_middleware(KeyMiddleware, service, operator_key)
    return app


async def _refused(request: Request, error: CalcgateError) -> Response:
    return refusal(error, request.scope)


async def _bad_parameter(request: Request, error: RequestValidationError) -> Response:
    problem = error.errors()[0]
    name = str(problem["loc"][-1])
    text = say("server.parameter", name=field_name(name))
    return refusal(InvalidInput(f"`{name}`: {problem['msg']}.", name, text=text), request.scope)


async def _no_route(request: Request, error: HTTPException) -> Response:
    message = f"There is no route {request.method} {quoted(request.scope['path'])}. See /docs."
    response = refusal(NotFound(message, text=say("server.no_route")), request.scope)
    response.status_code = error.status_code
    response.headers.update(error.headers or {})
    return response


async def _cut_off(request: Request, error: ClientDisconnect) -> Response:
    return refusal(InvalidInput(say("server.cut_off")), request.scope)


async def _crashed(request: Request, error: Exception) -> Response:
    response = refusal(Unavailable(say("server.failed")), request.scope)
    response.status_code = 500
    return response
