"""The envelope that every call returns, and the hash that names it."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from pydantic import Field

from specs.checks import Status
from specs.contract import Contract
from specs.files import Provenance
from specs.statements import Statement


class ArtifactLink(Contract):
    name: str
    media_type: str
    url: str

    @property
    def result_id(self) -> str:
        return self.url.split("/")[-3]


class Envelope(Contract):
    """The answer to one call. With equal `versions`, equal calls give equal bytes."""

    id: str
    tool: str
    status: Status
    request: dict[str, Any]
    result: dict[str, Any]
    text: str
    statements: tuple[Statement, ...] = Field(
        default=(), description="All that may be said, the verdict first", exclude_if=lambda statements: not statements
    )
    artifacts: tuple[ArtifactLink, ...]
    spec: str | None
    versions: dict[str, str]
    source: Provenance | None = Field(default=None, exclude_if=lambda source: source is None)


def is_preview(media_type: str) -> bool:
    """A picture for a page or a chat. It is quick to draw, and waits for no document."""
    return media_type in ("image/svg+xml", "image/png")


def content_id(prefix: str, content: object) -> str:
    """An id that depends on the content alone: raw bytes, or JSON in any key order.

    >>> content_id("r", {"a": 1, "b": 2}) == content_id("r", {"b": 2, "a": 1})
    True
    """
    raw = content if isinstance(content, bytes) else json.dumps(content, sort_keys=True).encode()
    return id_of_pieces(prefix, [raw])


def id_of_pieces(prefix: str, pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return f"{prefix}_{digest.hexdigest()[:24]}"
