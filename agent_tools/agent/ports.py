"""What the loop needs of a model. Messages and tools are in the Chat Completions format, whatever the API."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from agent_tools.schemas import Schema
from specs.agent import ModelFailure, Tokens

Message: TypeAlias = dict[str, Any]

AS_RECEIVED = "as_received"
"""The key under which a message holds its API's own blocks, thinking included. They last for their turn only."""


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str
    """JSON text, as the model wrote it."""


@dataclass(frozen=True)
class Completion:
    """`message` goes back to the model whole. `text` is the part of it that is meant for a person."""

    message: Message
    text: str = ""
    calls: Sequence[Call] = ()
    tokens: Tokens = field(default_factory=Tokens)
    failure: ModelFailure | None = None


class Model(Protocol):
    def complete(self, messages: Sequence[Message], tools: Sequence[Schema]) -> Completion:
        """Raises `Unavailable` once its retries are spent."""
