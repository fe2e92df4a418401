"""Delivers a run's reply to the operator's address."""

import time
from collections.abc import Mapping

import httpx2

TIMEOUT_S = 10.0
PAUSES_S = (0.0, 1.0, 4.0)
"""Before each attempt."""


def deliver(url: str, payload: Mapping[str, object]) -> str | None:
    """Why delivery failed, or None. The reason never quotes the address, which often holds a secret."""
    failure = None
    for pause_s in PAUSES_S:
        time.sleep(pause_s)
        try:
            # Streamed, so that a body that never ends is never read.
            with httpx2.stream("POST", url, json=payload, timeout=TIMEOUT_S, follow_redirects=False) as response:
                if response.is_success:
                    return None
                failure = f"HTTP {response.status_code}"
                if not response.is_server_error and response.status_code not in (408, 429):
                    break
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            failure = type(error).__name__
    return failure
