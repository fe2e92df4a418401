"""The base of every request and result, and the marks that their fields carry."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from specs.languages import LANGS as LANGS
from specs.languages import Lang as Lang


class Owner(Enum):
    """Who decides a request field. A field with no mark is the customer's."""

    CUSTOMER = "customer"
    DESIGNER = "designer"
    FREE = "free"


DESIGNER = Owner.DESIGNER
"""Marks a field that a caller may choose, unless the spec states it: `Annotated[int, DESIGNER]`."""

FREE = Owner.FREE
"""Marks a field that no spec binds, such as the language or a title."""


class Spelling(Enum):
    COPIES = "copies"


COPIES = Spelling.COPIES
"""Marks the field of a list's item that says how many times it stands: one item twice equals two items."""


@dataclass(frozen=True)
class Implied:
    """Marks a designer's field that a spec states without naming it: a cable's section alone means one run."""

    value: object
    by: str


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

    @classmethod
    def completed(cls, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        """With a required field that follows from the others. A before-validator would end strict JSON parsing."""
        return arguments


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if not line.isprintable() and any(unicodedata.category(char) == "Cc" or char in "\ufffe\uffff" for char in line):
        raise ValueError("A name may not hold control characters")
    return line


Name: TypeAlias = Annotated[str, Field(max_length=120), AfterValidator(_one_line)]
"""A user's own words for something, on one line."""


class Title(Contract):
    """What the title block of a sheet says."""

    project: Name | None = None
    code: Name | None = None
    author: Name | None = None


def flattened(fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested records' fields under their dotted paths. An empty record stays.

    >>> flattened({"motor": {"start": "soft"}, "count": 2})
    {'motor.start': 'soft', 'count': 2}
    """
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        is_record = isinstance(value, Mapping) and value
        flat |= flattened(value, f"{prefix}{name}.") if is_record else {f"{prefix}{name}": value}
    return flat
