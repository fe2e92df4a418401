"""Rules to judge a folder by, and their verdicts."""

from typing import Literal, Self

from pydantic import Field, model_validator

from specs.contract import Contract
from specs.errors import InvalidInput


class Rule(Contract):
    id: str = Field(min_length=1)
    text: str
    checkpoints: dict[str, str] = Field(min_length=1, description="Atomic statements that should hold, by id")
    threshold: float = Field(default=1, gt=0, le=1, description="The share of them that needs verified evidence")
    turns: int = Field(default=12, ge=1, le=100, description="Requests to the model")


class Rules(Contract):
    rules: tuple[Rule, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _have_their_own_ids(self) -> Self:
        if len({rule.id for rule in self.rules}) < len(self.rules):
            raise InvalidInput("Two rules have the same `id`.", "rules")
        return self


class Finding(Contract):
    checkpoint: str
    holds: bool = Field(description="Whether the quote shows the checkpoint kept (true) or broken (false)")
    file: str
    line: int = Field(ge=1, description="On which the quote starts")
    quote: str = Field(max_length=1000, description="Copied exactly")


class RuleVerdict(Contract):
    """Code has verified each finding's quote. What the quote shows is the model's judgement."""

    rule: str
    verdict: Literal["pass", "fail", "undecided"]
    coverage: float
    findings: tuple[Finding, ...]
    uncovered: tuple[str, ...]
    refused_findings: int
    turns: int
