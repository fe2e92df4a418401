"""A caller's earlier work, the newest first, a page at a time."""

from pydantic import Field

from specs.checks import Status
from specs.contract import Contract

SUMMARY_CHARS = 200


class ListedResult(Contract):
    id: str
    tool: str
    status: Status
    at: str = Field(description="When it was last asked for, to within an hour. UTC, ISO 8601")
    summary: str = Field(description="The beginning of its text")


class ListedConversation(Contract):
    id: str
    at: str = Field(description="Of its last turn. UTC, ISO 8601")
    turns: int
    summary: str = Field(description="The beginning of its first message")


class _Page(Contract):
    next: int | None = Field(description="Give it as `before` for the next page; null on the last")


class Results(_Page):
    results: tuple[ListedResult, ...]


class Conversations(_Page):
    conversations: tuple[ListedConversation, ...]
