"""Refusals. Each has a public code, an HTTP status, an exit code and a message that says how to mend the call."""

import json
import textwrap
from collections.abc import Sequence
from typing import Any, ClassVar

from specs.contract import Contract

EXIT_FAIL = 4
"""The exit code of a computed FAIL, so that any calculator can serve as a gate."""


class Deviation(Contract):
    """A value of a call that differs from the spec's. Null stands for "not there"."""

    field: str
    spec: Any
    given: Any


class Problem(Contract):
    code: str
    message: str
    field: str | None = None
    deviations: tuple[Deviation, ...] = ()


class ErrorBody(Contract):
    error: Problem


class CalcgateError(Exception):
    """The base of every refusal."""

    code: ClassVar[str] = "unavailable"
    http_status: ClassVar[int] = 503
    exit_code: ClassVar[int] = 1

    def __init__(self, message: str, field: str | None = None) -> None:
        # A message may quote input, and input may hold a lone surrogate that JSON cannot carry.
        self.message = message.encode(errors="replace").decode()
        self.field = field and field.encode(errors="replace").decode()
        super().__init__(self.message)

    def text(self, lang: str) -> str:
        """The refusal as a person is told it."""
        return self.message

    def _problem(self) -> Problem:
        return Problem(code=self.code, message=self.message, field=self.field)

    def to_json(self) -> str:
        """The `{"error": …}` document that every door sends."""
        return ErrorBody(error=self._problem()).model_dump_json(exclude_defaults=True)


class InvalidInput(CalcgateError, ValueError):
    code, http_status, exit_code = "invalid_input", 422, 3


class NeedsInput(InvalidInput):
    """The input has more than one reading. The message says what to state."""

    code = "needs_input"


class NotJson(InvalidInput):
    code, http_status, exit_code = "not_json", 400, 2


class TooLarge(InvalidInput):
    code, http_status = "too_large", 413


class SpecDeviation(CalcgateError, ValueError):
    code, http_status, exit_code = "spec_deviation", 409, 3

    def __init__(self, deviations: Sequence[Deviation]) -> None:
        self.deviations = tuple(deviations)
        first = "; ".join(
            f"`{one.field}` is {_shown(one.given)}, the spec has {_shown(one.spec)}" for one in deviations[:3]
        )
        more = f"; and {len(deviations) - 3} more" if len(deviations) > 3 else ""
        super().__init__(
            f"The call departs from the customer's spec: {first}{more}. Leave these fields out, and they are taken "
            "from the spec. Only the customer can change them; if the result is FAIL, report it.",
            deviations[0].field,
        )

    def _problem(self) -> Problem:
        return super()._problem().model_copy(update={"deviations": self.deviations})


def _shown(value: object) -> str:
    return "none" if value is None else textwrap.shorten(json.dumps(value, ensure_ascii=False), 160, placeholder="…")


class NotFound(CalcgateError, LookupError):
    code, http_status, exit_code = "not_found", 404, 3


class Unauthorized(CalcgateError):
    code, http_status = "unauthorized", 401


class Busy(CalcgateError):
    code, http_status = "busy", 429


class AccessDenied(CalcgateError):
    code, http_status = "forbidden", 403


class Unavailable(CalcgateError):
    """The engine or the store cannot work just now. The call itself may be sound."""


def quoted(value: object, longest: int = 60) -> str:
    """Input as a message shows it, cut short if it is long.

    >>> quoted("a" * 100, longest=6)
    "'aaaaa…"
    """
    text = repr(value)
    return text if len(text) <= longest else text[:longest] + "…"
