"""Refusals. Each has a public code, an HTTP status, an exit code and a message that says how to mend the call."""

from typing import ClassVar

from specs.contract import Contract

EXIT_FAIL = 4
"""The exit code of a computed FAIL, so that any calculator can serve as a gate."""


class Problem(Contract):
    code: str
    message: str
    field: str | None = None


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


class NotFound(CalcgateError, LookupError):
    code, http_status, exit_code = "not_found", 404, 3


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
