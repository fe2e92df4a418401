"""The command that runs the server."""

from typing import Annotated

import typer

from agent_tools.cli.shared import open_toolbox


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port.")] = 8000,
    require_spec: Annotated[
        bool, typer.Option("--require-spec", help="Refuse engineering calls with no spec.")
    ] = False,
) -> None:
    """Serve the tools over HTTP."""
    import uvicorn

    from agent_tools.server.app import create_app
    from agent_tools.server.local_only import is_loopback
    from specs.errors import AccessDenied

    if not is_loopback(host):
        raise AccessDenied(f"The server has no access keys, so it listens on loopback only, not on {host}.", "--host")
    with open_toolbox() as toolbox:
        uvicorn.run(create_app(toolbox, require_spec=require_spec), host=host, port=port, access_log=False)
