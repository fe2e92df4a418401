"""Lets a request in or turns it away, gives it its key's access, and logs it."""

import asyncio
import hmac
import logging
import time
from collections import defaultdict
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from prometheus_client import Counter
from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent_tools.keys import OPERATOR, PREFIX, Key
from agent_tools.server.access import Access, Service
from agent_tools.server.hanging_up import while_wanted
from agent_tools.server.links import Signer
from agent_tools.server.wire import SPEC_HEADER, refusal
from specs.errors import AccessDenied, CalcgateError, Unauthorized
from specs.limits import MAX_JSON_BYTES
from specs.wording import say

_OPEN_PATHS = ("/", "/healthz")
_HUNG_UP = 499
_REQUESTS = Counter("calcgate_requests", "HTTP requests", ["route", "status"])
_log = logging.getLogger("calcgate.requests")


def is_loopback(host: str | None) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "::1", "127.0.0.1.example.com", "0.0.0.0")]
    [True, True, False, False]
    """
    try:
        return host in ("localhost", "127.0.0.1") or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname)
    except ValueError:
        return False


def _has_large_json(path: str, headers: Headers) -> bool:
    is_large = "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_JSON_BYTES
    return is_large and path in ("/mcp", "/v1/chat/completions")


class KeyMiddleware:
    """With no operator key the server trusts this machine, so it keeps web pages from elsewhere away."""

    def __init__(self, app: ASGIApp, service: Service, operator_key: str | None) -> None:
        self._app, self._service, self._operator_key = app, service, operator_key
        self._large_bodies: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers, started = Headers(scope=scope), time.perf_counter()
        entry = {"method": scope["method"], "path": scope["path"][:200], "status": 500, "key": None}

        async def noting(message: Message) -> None:
            entry["status"] = message.get("status", entry["status"])
            await send(message)

        query = QueryParams(scope["query_string"])
        try:
            if key := self._key(scope["path"], headers, query):
                specs = ",".join(headers.getlist(SPEC_HEADER)).replace(",", " ").split()
                profile = query.get("profile") or None
                scope["access"], entry["key"] = Access(self._service, key, specs, profile), key.id
            app = partial(self._one_at_a_time, key) if key and _has_large_json(scope["path"], headers) else self._app
            with self._service.quotas.admitted(key or OPERATOR):
                if not await while_wanted(app, scope, receive, noting, self._service.stopping):
                    entry["status"] = _HUNG_UP
        except CalcgateError as error:
            await refusal(error, scope)(scope, receive, noting)
        finally:
            route = getattr(scope.get("route"), "path", "other")
            _REQUESTS.labels(route, entry["status"]).inc()
            _log.info("request", extra={"fields": entry | {"ms": round((time.perf_counter() - started) * 1000, 1)}})

    async def _one_at_a_time(self, key: Key, scope: Scope, receive: Receive, send: Send) -> None:
        """A file in base64 is held in memory, so a key's further ones wait unread."""
        async with self._large_bodies[key.id]:
            await self._app(scope, receive, send)

    def _key(self, path: str, headers: Headers, query: QueryParams) -> Key | None:
        if not self._operator_key and not (
            _is_local(f"//{headers.get('host', '')}") and _is_local(headers.get("origin", "//localhost"))
        ):
            raise AccessDenied(say("access.local_only"))
        if path in _OPEN_PATHS or path.startswith("/web/"):
            return None
        if self._operator_key and "signature" in query:
            return self._signing_key(Signer(self._operator_key).key_id(path, query))
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else ""
        if self._operator_key and hmac.compare_digest(secret.encode(), self._operator_key.encode()):
            return OPERATOR
        # A key keeps its limits even on a server that asks for none.
        key = self._service.keyring.find(secret) if secret else None
        if key and not key.is_revoked:
            return key
        if secret.startswith(PREFIX) or self._operator_key:
            raise Unauthorized("Send a valid key, as `Authorization: Bearer KEY`.", text=say("code.unauthorized"))
        return OPERATOR

    def _signing_key(self, key_id: str) -> Key:
        key = OPERATOR if key_id == OPERATOR.id else self._service.keyring.get(key_id)
        if not key or key.is_revoked:
            raise Unauthorized(say("access.link"))
        return key
