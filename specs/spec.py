"""A spec: what the customer asked for. It never changes; an amendment is a new spec."""

from typing import Any, Self

from pydantic import Field, model_validator

from specs.contract import Contract
from specs.errors import InvalidInput
from specs.files import Provenance
from specs.wording import say


class NewSpec(Contract):
    tool: str
    values: dict[str, Any] | None = Field(default=None, description="Part of a request of that tool")
    text: str | None = Field(default=None, description="In place of values: the customer's brief in words")

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.values is None) == (self.text is None):
            raise InvalidInput("Give either `values` or `text`.", "values", text=say("spec.one_form"))
        return self


class Spec(Contract):
    id: str
    tool: str
    values: dict[str, Any]
    source: Provenance | None = Field(default=None, exclude_if=lambda source: source is None)
    unread: tuple[str, ...] | None = Field(
        default=None, exclude_if=lambda unread: unread is None, description="Of a brief in words: what was not read"
    )


class WithSpec(Contract):
    """A detail whose papers say where its inputs came from. The toolbox fills these in before it renders them."""

    spec: Spec | None = Field(default=None, exclude=True)
    source: Provenance | None = Field(default=None, exclude=True)
