"""The HTTP under both SDKs: what may go out, how long an answer may take, and what counts as one."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

import httpx2

from agent_tools.agent.models.retries import Fault

NO_KEY = "none"
"""Given no key at all, an SDK would look for one in its own environment variables."""

_PASSING = (408, 409, 429)


def http_client(own_headers: Mapping[str, str]) -> httpx2.Client:
    """Sends only these headers, since the SDKs add others from their environment. A key follows no redirect."""

    def replace_headers(request: httpx2.Request) -> None:
        request.headers = httpx2.Headers(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": "calcgate",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.read())),
                **own_headers,
            }
        )
        request.extensions["deadline"] = time.monotonic() + request.extensions["timeout"]["read"]

    def bound(response: httpx2.Response) -> None:
        if isinstance(response.stream, httpx2.SyncByteStream):
            response.stream = _Bounded(response.stream, response.request.extensions["deadline"])

    return httpx2.Client(follow_redirects=False, event_hooks={"request": [replace_headers], "response": [bound]})


class _Bounded(httpx2.SyncByteStream):
    """A busy gateway trickles blank lines, each of which would restart the time-out."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: float) -> None:
        self._stream, self._deadline = stream, deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the answer took too long")
            yield chunk

    def close(self) -> None:
        self._stream.close()


def refusal(response: httpx2.Response) -> Fault:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    return Fault(
        f"HTTP {status} {response.text}",
        may_pass=status in _PASSING or status >= 500,
        retry_after_s=float(wait) if wait.replace(".", "", 1).isdecimal() else None,
    )


def document(response: httpx2.Response) -> dict[str, Any]:
    """The body of an answer. Gateways also send their errors and login pages with status 200."""
    try:
        # Half of a surrogate pair could be neither stored nor sent back.
        body = json.loads(json.dumps(response.json(), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Fault("the body is not a JSON object. Check the model's URL.")
    if body.get("error"):
        raise Fault(json.dumps(body["error"], ensure_ascii=False))
    return body
