"""Refusals. Each has a public code, an HTTP status, an exit code, a message for programs and a text for people."""

import json
import re
import textwrap
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import Field

from specs.contract import Contract, Lang
from specs.language.detection import language_of
from specs.places import field_name, field_place, field_value
from specs.seen import Seen
from specs.vocabulary import capitalized, entries
from specs.wording import BOOK, Wording, in_each_language, joined, say, shortened

EXIT_FAIL = 4
"""The exit code of a computed FAIL, so that any calculator can serve as a gate."""

_MOST_DEVIATIONS = 3
_TELLING_CHARS = 1000
_QUOTED_INPUT = re.compile(r"(?<! \w ) ' [^']* ' | ` [^`]* ` | “ [^”]* ” | « [^»]* »", re.VERBOSE)
_FIELD_PATH = re.compile(
    r"""(?P<tick> `? )
    (?P<path> (?<! [\w/.-] ) [a-z] [a-z0-9_]* (?: \[ [0-9]+ \] | \. [a-z] [a-z0-9_]* )* (?! [\w/] ) )
    (?P=tick)""",
    re.VERBOSE,
)


class Deviation(Contract):
    """A value of a call that differs from the spec's. Null stands for "not there"."""

    field: str
    spec: Any
    given: Any


class Problem(Contract):
    code: str
    message: str = Field(description="How to mend the call, for a model or a program")
    text: str = Field(default="", description="The same for a person, in the call's language")
    field: str | None = None
    deviations: tuple[Deviation, ...] = ()
    seen: Seen | None = Field(default=None, description="The file that a question is about")


class ErrorBody(Contract):
    error: Problem


class CalcgateError(Exception):
    """The base of every refusal.

    Args:
        message: For a model or a program. A `Wording` gives its English here, and is also the text.
        field: The path of the field at fault.
        text: For a person. A plain `str` is taken to be in the call's language.

    Attributes:
        lang: The language of the call that was refused, where that is known.
        seen: The file that it is about, as it was understood.
    """

    code: ClassVar[str] = "unavailable"
    http_status: ClassVar[int] = 503
    exit_code: ClassVar[int] = 1

    lang: Lang | None = None
    seen: Seen | None = None
    _text: Wording | str | None = None

    def __init__(self, message: str | Wording, field: str | None = None, *, text: Wording | str | None = None) -> None:
        self.message = _encodable(str(message))
        self.field = field and _encodable(field)
        self._text = text or (message if isinstance(message, Wording) else None)
        super().__init__(self.message)

    @property
    def wording(self) -> Wording:
        """The text in every language, as a part of another refusal's."""
        if self._text:
            return joined([self._text])
        codes = (f"code.{getattr(kind, 'code', '')}" for kind in type(self).__mro__)
        general = say(next(key for key in codes if key in entries(BOOK)))
        if self.field and not self.field.startswith("--"):
            general = say("problem.at", place=field_place(self.field), reason=general)
        return in_own_language(self.message, general)

    def worded(self, text: Wording) -> Self:
        """Replaces the text. It also suits a plugin's subclass whose constructor takes none."""
        self._text = text
        return self

    def text(self, lang: Lang) -> str:
        """The refusal as a person is told it: with labels for fields, and rows counted from 1."""
        return _encodable(capitalized(self.wording(lang)) if self.is_worded else self.wording(lang))

    @property
    def is_worded(self) -> bool:
        """Whether the text was written for this refusal, and not derived from its message or its kind."""
        return bool(self._text)

    def _problem(self, lang: Lang) -> Problem:
        return Problem(code=self.code, message=self.message, text=self.text(lang), field=self.field, seen=self.seen)

    def to_json(self, lang: Lang | None = None) -> str:
        """The `{"error": …}` document that every interface sends. Its text is in the call's language by default."""
        return ErrorBody(error=self._problem(lang or self.lang or "en")).model_dump_json(exclude_defaults=True)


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
            f"`{one.field}` is {_shown(one.given)}, the spec has {_shown(one.spec)}"
            for one in deviations[:_MOST_DEVIATIONS]
        )
        unlisted = len(deviations) - _MOST_DEVIATIONS
        more = f"; and {unlisted} more" if unlisted > 0 else ""
        super().__init__(
            f"The call departs from the customer's spec: {first}{more}. Leave these fields out, and they are taken "
            "from the spec. Only the customer can change them; if the result is FAIL, report it.",
            deviations[0].field,
            text=say("spec.departs", deviations=first_few([*map(_told, deviations[:_MOST_DEVIATIONS])], unlisted)),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.deviations,), self.__dict__

    def _problem(self, lang: Lang) -> Problem:
        return super()._problem(lang).model_copy(update={"deviations": self.deviations})


def _told(one: Deviation) -> Wording:
    spec, given = field_value(one.field, one.spec), field_value(one.field, one.given)
    return say("spec.deviation", place=field_place(one.field), spec=spec, given=given)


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
    return shortened(repr(value), longest)


def first_few(sentences: Sequence[Wording], unlisted: int) -> Wording:
    """These problems, and the number of the rest."""
    return joined([*sentences, say("problem.more", count=unlisted)] if unlisted > 0 else sentences, "space")


def written_in(text: str) -> Lang:
    """The language of a text, less what it quotes.

    >>> written_in("No 'Иван Петрович' here."), written_in("Нет поля `top speed limit`.")
    ('en', 'ru')
    """
    return language_of(_QUOTED_INPUT.sub("", text[:_TELLING_CHARS]), None)


def in_own_language(message: str, otherwise: Wording) -> Wording:
    """A message that nobody has translated serves its own language, with labels for its fields.

    >>> told = in_own_language("`loads[1].top_speed` is too high in my_list.csv.", say("code.not_json"))
    >>> told("en"), told("ru") == say("code.not_json")("ru")
    ("'load 2, top speed' is too high in my_list.csv.", True)
    """
    own = written_in(message)
    labelled = _FIELD_PATH.sub(lambda found: field_name(found["path"])(own) if _is_path(found) else found[0], message)
    return in_each_language(lambda lang: labelled if lang == own else otherwise(lang))


def _is_path(found: re.Match[str]) -> bool:
    """Outside backticks, a name with a dot or an underscore is as likely to be a file's or a profile's."""
    return bool(found["tick"]) or "[" in found["path"]


def _encodable(text: str) -> str:
    """A refusal may quote input, and input may hold a lone surrogate that JSON cannot carry."""
    return text.encode(errors="replace").decode()
