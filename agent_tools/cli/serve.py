"""The commands that serve the tools, over HTTP and over stdio."""

import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from agent_tools.cli.inputs import register_specs
from agent_tools.cli.shared import ProfileOption, ProfilesOption, SpecsOption, locate_profile, open_toolbox

RequireSpecOption = Annotated[bool, typer.Option("--require-spec", help="Refuse engineering calls with no spec.")]

_GRACE_S = 30
_SWITCH_S = 0.0005
"""How long a drawing thread may keep the interpreter from the event loop. Python's default is ten times this."""


def serve(
    host: Annotated[str, typer.Option(help="Any but loopback needs CALCGATE_OPERATOR_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port.")] = 8000,
    require_spec: RequireSpecOption = False,
    profiles: ProfilesOption = None,
) -> None:
    """Serve the tools and the agents over HTTP, and the tools over MCP at /mcp."""
    import uvicorn

    from agent_tools import settings
    from agent_tools.server.app import create_app
    from agent_tools.server.desk import Office
    from agent_tools.server.entrance import is_loopback
    from agent_tools.server.logs import log_as_json
    from specs.errors import AccessDenied

    if not settings.operator_key() and not is_loopback(host):
        raise AccessDenied(
            f"With no CALCGATE_OPERATOR_KEY the server listens on loopback only, not on {host}.", "--host"
        )
    log_as_json()
    sys.setswitchinterval(_SWITCH_S)
    # uvicorn raises the signal again once it has shut down. Leaving by an exception lets the toolbox close.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with open_toolbox() as toolbox:
        app = create_app(Office(toolbox, require_spec=require_spec, profiles=profiles), settings.operator_key())
        uvicorn.run(app, host=host, port=port, log_config=None, access_log=False, timeout_graceful_shutdown=_GRACE_S)


def mcp(
    spec: SpecsOption = None,
    require_spec: RequireSpecOption = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For results' files; default CALCGATE_HOME/files.")
    ] = None,
    profile: ProfileOption = None,
) -> None:
    """Serve the tools over MCP on stdin and stdout."""
    import asyncio

    from agent_tools.server.desk import Desk, Office
    from agent_tools.server.logs import log_as_json
    from agent_tools.server.mcp_door import McpDoor

    log_as_json()
    folder, name = locate_profile(profile) if profile else (None, None)
    with open_toolbox() as toolbox, closing(Office(toolbox, require_spec=require_spec, profiles=folder)) as office:
        desk = Desk(office, specs=register_specs(Desk(office, profile=name).toolbox, spec), profile=name)
        asyncio.run(McpDoor(lambda request: desk, (out or toolbox.home / "files").resolve()).serve_stdio())
