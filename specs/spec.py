"""A spec: what the customer asked for. It never changes; an amendment is a new spec."""

from typing import Any

from pydantic import Field

from specs.contract import Contract


class NewSpec(Contract):
    tool: str
    values: dict[str, Any] = Field(description="Part of a request of that tool")


class Spec(Contract):
    id: str
    tool: str
    values: dict[str, Any]
