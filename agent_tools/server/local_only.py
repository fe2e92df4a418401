"""Keeps web pages from elsewhere away from a server on loopback, which has no key."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from agent_tools.server.wire import refusal
from specs.errors import AccessDenied


def is_loopback(host: str | None) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "::1", "127.0.0.1.example.com", "0.0.0.0")]
    [True, True, False, False]
    """
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname)
    except ValueError:
        return False


class LocalOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if not _is_local(f"//{headers.get('host', '')}") or not _is_local(headers.get("origin", "//localhost")):
                app = refusal(AccessDenied("This server answers only calls from this machine, made to localhost."))
        await app(scope, receive, send)
