"""The commands that serve the tools, over HTTP, over stdio and as a bot."""

import re
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from agent_tools.cli.agents import ProfileArgument
from agent_tools.cli.inputs import register_specs
from agent_tools.cli.shared import (
    ProfileOption,
    ProfilesOption,
    SpecsOption,
    locate_profile,
    open_registry,
    open_toolbox,
)

RequireSpecOption = Annotated[bool, typer.Option("--require-spec", help="Refuse engineering calls with no spec.")]

_SWITCH_S = 0.0005
"""How long a calculating thread may keep the interpreter from the event loop. Python's default is ten times this."""


def serve(
    host: Annotated[str, typer.Option(help="Any but loopback needs CALCGATE_OPERATOR_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port.")] = 8000,
    require_spec: RequireSpecOption = False,
    profiles: ProfilesOption = None,
) -> None:
    """Serve the tools and the agents over HTTP, and the tools over MCP at /mcp."""
    from agent_tools import settings
    from agent_tools.server.access import Service
    from agent_tools.server.logs import log_as_json
    from agent_tools.server.middleware import is_loopback
    from agent_tools.server.running import run
    from agent_tools.server.workers import Workers
    from specs.errors import AccessDenied

    if not settings.operator_key() and not is_loopback(host):
        raise AccessDenied(
            f"With no CALCGATE_OPERATOR_KEY the server listens on loopback only, not on {host}.", "--host"
        )
    log_as_json()
    sys.setswitchinterval(_SWITCH_S)
    # uvicorn raises the signal again once it has shut down. Leaving by an exception lets the toolbox close.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with open_toolbox() as toolbox, suppress(KeyboardInterrupt):
        service = Service(toolbox, require_spec=require_spec, profiles=profiles, workers=Workers())
        run(service, settings.operator_key(), host, port)


def mcp(
    spec: SpecsOption = None,
    require_spec: RequireSpecOption = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Save all files of each result here. Without it, those asked for go to CALCGATE_HOME/files.",
        ),
    ] = None,
    profile: ProfileOption = None,
    allow: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", exists=True, file_okay=False, help="Files in it may be given by path; may repeat."),
    ] = None,
) -> None:
    """Serve the tools over MCP on stdin and stdout."""
    import asyncio

    from agent_tools.server.access import Access, Service
    from agent_tools.server.logs import log_as_json
    from agent_tools.server.mcp_files import McpFiles
    from agent_tools.server.mcp_server import McpServer

    log_as_json()
    folder, name = locate_profile(profile) if profile else (None, None)
    with open_toolbox() as toolbox, closing(Service(toolbox, require_spec=require_spec, profiles=folder)) as service:
        access = Access(service, specs=register_specs(Access(service, profile=name).toolbox, spec), profile=name)
        files = McpFiles((out or toolbox.home / "files").resolve(), bool(out), [each.resolve() for each in allow or ()])
        asyncio.run(McpServer(lambda request: access, files).serve_stdio())


def telegram(
    agent: ProfileArgument,
    chat: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", envvar="CALCGATE_TELEGRAM_CHATS", help="A chat that may use the bot; may repeat."),
    ] = None,
    api_url: Annotated[
        str, typer.Option(metavar="URL", envvar="CALCGATE_TELEGRAM_URL", help="The Bot API.")
    ] = "https://api.telegram.org",
    profiles: ProfilesOption = None,
) -> None:
    """Run a profile as a Telegram bot, with the token in CALCGATE_TELEGRAM_TOKEN."""
    from importlib.util import find_spec

    from agent_tools import settings
    from agent_tools.agent.urls import is_web_url
    from agent_tools.server.logs import log_as_json
    from specs.errors import InvalidInput, Unavailable
    from specs.extras import needs_extra

    if not find_spec("telegram") or not find_spec("aiolimiter"):
        raise Unavailable(needs_extra("The bot", "telegram"))
    from agent_tools.bot.polling import Bot

    if not re.fullmatch(r"[0-9]+:[\w-]+", token := settings.telegram_token() or "", re.ASCII):
        raise InvalidInput("Set CALCGATE_TELEGRAM_TOKEN to the token that BotFather gave, like 123456:ABC-def.")
    if not is_web_url(api_url):
        raise InvalidInput("The Bot API's address must start with http:// or https://.", "--api-url")
    chats = ",".join(chat or ()).replace(",", " ").split()
    if not all(re.fullmatch(r"-?[0-9]{1,20}", each) for each in chats):
        raise InvalidInput("A chat is given by its number. The bot tells it to a chat that is not allowed.", "--chat")
    log_as_json()
    folder, name = locate_profile(agent, profiles)
    with open_registry(folder) as registry:
        Bot(registry, registry.get(name).name, {*map(int, chats)}, token).run(api_url.rstrip("/"))
