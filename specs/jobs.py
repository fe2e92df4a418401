"""A call that is started, watched and fetched, so that no connection has to last as long as it does."""

from typing import Any, Literal

from pydantic import Field

from specs.contract import Contract
from specs.errors import Problem


class NewJob(Contract):
    tool: str
    arguments: dict[str, Any]


class Job(Contract):
    id: str
    tool: str
    status: Literal["running", "done", "failed", "cancelled"]
    done: int = Field(description="Steps so far")
    total: int = Field(description="Of steps; 0 while it waits, or if the tool does not count them")
    result: str | None = Field(default=None, description="The id of its envelope")
    error: Problem | None = None
