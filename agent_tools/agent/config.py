"""A profile's `config.yaml`."""

from typing import Literal

from pydantic import Field

from agent_tools.agent.models import ModelSettings
from specs.contract import Contract, Lang
from specs.guard import Mode


class Limits(Contract):
    steps: int = Field(default=8, ge=1, le=50, description="Requests to the model in one turn")
    turn_s: float = Field(default=120, gt=0, le=600, description="No request starts later than this into a turn")
    context_chars: int = Field(default=60_000, ge=0, description="Of earlier turns")
    schema_bytes: int = Field(default=16_000, ge=0, description="Past it, tools are found by search")


class Config(Contract):
    tools: tuple[str, ...] = Field(description="Names; `*` stands for any part of the name of a plugin's tool")
    description: str = ""
    lang: Lang = Field(default="en", description="Where a message does not show its language")
    guard: Mode = Field(default="lenient", description="`strict` holds once a conversation has results")
    journal: Literal["shared", "per_key"] = Field(default="shared", description="Whether each key has its own ledger")
    model: ModelSettings = ModelSettings()
    limits: Limits = Limits()
