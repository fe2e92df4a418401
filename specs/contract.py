"""The base of every request and result, and the marks that their fields carry."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict

Lang: TypeAlias = Literal["en", "ru", "fr"]
LANGS: tuple[Lang, ...] = get_args(Lang)


class Owner(Enum):
    """Who decides a request field. A field with no mark is the customer's."""

    CUSTOMER = "customer"
    DESIGNER = "designer"
    FREE = "free"


DESIGNER = Owner.DESIGNER
"""Marks a field that a caller may choose, unless the spec states it: `Annotated[int, DESIGNER]`."""

FREE = Owner.FREE
"""Marks a field that no spec binds, such as the language or a title."""


@dataclass(frozen=True, init=False)
class Measure:
    """Says a field's unit and what people call it: `Annotated[float, Measure("kVA", "transformer")]`.

    A name is a subject of the vocabulary, which knows it in every language, or else plain words in any
    language. On a nested model or a list, the names apply to every number inside.
    """

    unit: str
    called: tuple[str, ...]

    def __init__(self, unit: str, *called: str) -> None:
        object.__setattr__(self, "unit", unit)
        object.__setattr__(self, "called", called)


class Contract(BaseModel):
    """An immutable record that refuses unknown fields, NaN and infinity."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Request(Contract):
    """The arguments of a tool."""

    lang: Annotated[Lang, FREE] = "en"
