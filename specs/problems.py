"""What pydantic finds wrong with a request, as a person is told it."""

import re
from collections.abc import Iterator

from pydantic_core import ErrorDetails

from specs.contract import LANGS
from specs.errors import in_own_language
from specs.places import FieldPath, field_name, field_place, field_value, label_with_unit
from specs.wording import Wording, cited, either, say

_BOUNDS = {
    "greater_than": "gt",
    "greater_than_equal": "ge",
    "less_than": "lt",
    "less_than_equal": "le",
    "multiple_of": "multiple_of",
}
_KINDS = {
    "int_type": "whole",
    "int_parsing": "whole",
    "int_from_float": "whole",
    "float_type": "number",
    "float_parsing": "number",
    "finite_number": "number",
    "string_type": "text",
    "bool_type": "yes_or_no",
    "bool_parsing": "yes_or_no",
    "list_type": "list",
    "tuple_type": "list",
    "dict_type": "object",
    "model_type": "object",
}
_OWN_VALUE_ERRORS = ("problem.control", "problem.blank", "problem.zero_points")
"""Our validators raise the English of these as a plain `ValueError`."""

_CHOICE = re.compile(r" ' (?P<text> [^']* ) ' | (?P<number> -? [0-9]+ (?: \. [0-9]+ )? )", re.VERBOSE)


def told_problem(problem: ErrorDetails) -> Wording:
    """
    >>> str(told_problem({"type": "less_than_equal", "loc": ("plot", "width_m"), "input": 900, "ctx": {"le": 500}}))
    'Plot, width: 900 m — it must be at most 500 m.'
    """
    kind, path, context = problem["type"], problem["loc"], problem.get("ctx", {})
    if kind == "missing":
        return say("problem.missing", name=field_name(path))
    place = field_place(path)
    if kind == "too_long":
        return say("problem.too_long", place=place, count=len(problem["input"]), most=context["max_length"])
    if kind == "too_short":
        return say("problem.too_short", place=place, count=context["actual_length"], least=context["min_length"])
    if kind == "string_too_long":
        return say("input.long_text", place=place, count=len(problem["input"]), most=context["max_length"])
    if kind == "string_too_short":
        return say("problem.short_text", place=place, count=len(problem["input"]), least=context["min_length"])
    given = field_value(path, problem["input"])
    if bound := _BOUNDS.get(kind):
        allowed = say(f"bound.{bound}", limit=field_value(path, context[bound]))
        return say("problem.allowed", place=place, given=given, allowed=allowed)
    if kind in ("literal_error", "enum") and (choices := list(_choices(context["expected"]))):
        if meant := [own for own in choices if _is_label_of(path, own, problem["input"])]:
            return say("problem.code", place=place, given=given, code=cited(str(meant[0])))
        allowed = either(field_value(path, choice) for choice in choices)
        return say("problem.allowed", place=place, given=given, allowed=allowed)
    if kind == "value_error":
        return _told_value_error(str(context["error"]), place, given)
    return say(f"problem.{_KINDS.get(kind, 'other')}", place=place, given=given)


def _is_label_of(path: FieldPath, choice: object, given: object) -> bool:
    """Listing the allowed values in words would offer the very word that was refused."""
    return any(field_value(path, choice)(lang) == field_value(path, given)(lang) for lang in LANGS)


def told_unknown(name: str, close: str | None) -> Wording:
    """A field that does not exist has no label, so it is shown as it was written."""
    written = cited(name.replace("_", " "))
    if close:
        return say("problem.misspelled", name=written, close=cited(label_with_unit(close)))
    return say("problem.unknown", name=written)


def _choices(expected: str) -> Iterator[str | float]:
    """
    >>> list(_choices("'air', 'x2' or 0.4"))
    ['air', 'x2', 0.4]
    """
    return (float(found["number"]) if found["number"] else found["text"] for found in _CHOICE.finditer(expected))


def _told_value_error(message: str, place: Wording, given: Wording) -> Wording:
    if own := next((reason for reason in map(say, _OWN_VALUE_ERRORS) if str(reason) == message), None):
        return say("problem.because", place=place, reason=own)
    return say("problem.at", place=place, reason=in_own_language(message, say("problem.unfit", given=given)))
