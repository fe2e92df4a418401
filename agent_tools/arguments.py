"""Repairs sloppy arguments where that loses nothing, and validates them with messages that say what to mend."""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from agent_tools.json_input import check_plain, parse_json
from agent_tools.schemas import Schema, plain_schema
from specs.contract import Request
from specs.errors import CalcgateError, InvalidInput, NeedsInput, NotJson, TooLarge, first_few, quoted
from specs.language.numbers import readings
from specs.places import field_place, field_value
from specs.problems import told_problem, told_unknown
from specs.wording import Wording, cited, say

ModelT = TypeVar("ModelT", bound=BaseModel)

NUMBER = re.compile(r"(?P<sign> [+-]? ) (?P<digits> [0-9]{1,15} (?: [.,] [0-9]{1,17} )? )", re.VERBOSE)
_MOST_PROBLEMS = 5


def repaired(model: type[BaseModel], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """`"42"`, `"0,85"`, an object sent as a JSON string, and `null` or `""` for an optional field."""
    if not isinstance(arguments, Mapping):
        raise InvalidInput(f"The arguments must be one object, not {quoted(arguments)}.", text=say("input.not_object"))
    check_plain(dict(arguments))
    return dict(_repair(dict(arguments), plain_schema(model), ()))


def _repair(value: Any, schema: Schema, path: Sequence[str | int]) -> Any:
    kind = schema.get("type")
    if isinstance(value, str):
        value = _from_text(value, schema, path)
    if kind == "object" and isinstance(value, dict):
        fields, required = schema.get("properties", {}), schema.get("required", ())
        return {
            name: _repair(item, fields[name], (*path, name)) if name in fields else item
            for name, item in value.items()
            if not _is_empty(item) or name in required or name not in fields
        }
    if kind == "array" and isinstance(value, list | tuple):
        if len(value) > schema.get("maxItems", len(value)):
            raise TooLarge(
                f"`{_path(path)}` has {len(value)} items; the limit is {schema['maxItems']}.",
                _path(path),
                text=say("problem.too_long", place=field_place(path), count=len(value), most=schema["maxItems"]),
            )
        return [_repair(item, schema.get("items", {}), (*path, index)) for index, item in enumerate(value)]
    if kind in ("integer", "number") and isinstance(value, bool):
        raise InvalidInput(
            f"`{_path(path)}` must be a number, not {json.dumps(value)}.",
            _path(path),
            text=say("problem.number", place=field_place(path), given=field_value(path, value)),
        )
    if kind in ("integer", "number") and isinstance(value, float) and value.is_integer():
        return int(value)
    if kind == "string" and type(value) is int:
        return str(value)
    return value


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _from_text(text: str, schema: Schema, path: Sequence[str | int]) -> Any:
    kind, bare = schema.get("type"), text.strip()
    if kind in ("integer", "number") and (found := NUMBER.fullmatch(bare)):
        # A point is a decimal mark here, as it is in JSON.
        number, *others = readings(found["digits"], "en" if "." in bare else None)
        if others:
            both = f"{bare.replace(',', '')} or {bare.replace(',', '.')}"
            raise NeedsInput(
                f"`{_path(path)}` is {bare!r}, which may be {both}. Send a number.",
                _path(path),
                text=say(
                    "problem.two_readings",
                    place=field_place(path),
                    given=cited(bare),
                    thousands=bare.replace(",", ""),
                    fraction=float(bare.replace(",", ".")),
                ),
            )
        value = -number.value if found["sign"] == "-" else number.value
        return value if number.mark else int(value)
    if kind == "boolean":
        return {"true": True, "false": False}.get(bare.lower(), text)
    if kind in ("object", "array") and bare.startswith(("{", "[")):
        try:
            return parse_json(bare)
        except NotJson:
            return text
    return next((choice for choice in schema.get("enum", ()) if str(choice).lower() == bare.lower()), text)


def validated(model: type[ModelT], arguments: Mapping[str, Any]) -> ModelT:
    """The model, with no coercion beyond what `repaired` has done."""
    arguments = model.completed(arguments) if issubclass(model, Request) else arguments
    try:
        return model.model_validate_json(json.dumps(arguments), strict=True)
    except ValidationError as invalid:
        raise _refusal(model, invalid.errors()) from None


def check_part(model: type[BaseModel], values: Mapping[str, Any]) -> None:
    """Validate part of a request: any of its fields may be missing."""
    try:
        model.model_validate_json(json.dumps(values), strict=True)
    except ValidationError as invalid:
        if problems := [one for one in invalid.errors() if one["type"] != "missing" or len(one["loc"]) > 1]:
            raise _refusal(model, problems) from None


def _refusal(model: type[BaseModel], problems: Sequence[ErrorDetails]) -> CalcgateError:
    # A list whose only item is refused is also reported as too short.
    problems = [problem for problem in problems if problem["type"] != "too_short" or len(problems) == 1] or problems
    # A union's branches are named in the path, like `function-after[…]`, and a callable cannot be sent as JSON.
    problems = [
        {**problem, "loc": tuple(step for step in problem["loc"] if not str(step).startswith("function-"))}
        for problem in problems
        if problem["type"] != "callable_type"
    ] or problems
    cause = problems[0].get("ctx", {}).get("error")
    if isinstance(cause, InvalidInput):
        place = _path(problems[0]["loc"])
        field = _path((*problems[0]["loc"], cause.field)) if cause.field else place
        text = (
            say("problem.at", place=field_place(problems[0]["loc"]), reason=cause.wording) if place else cause.wording
        )
        refusal = type(cause)(f"`{place}`: {cause.message}" if place else cause.message, field or None)
        return refusal.worded(text)
    schema, first = plain_schema(model), problems[:_MOST_PROBLEMS]
    return InvalidInput(
        " ".join(_explained(problem, schema) for problem in first),
        _path(problems[0]["loc"]) or None,
        text=first_few([_told(problem, schema) for problem in first], len(problems) - len(first)),
    )


def _explained(problem: ErrorDetails, schema: Schema) -> str:
    field = _path(problem["loc"])
    if problem["type"] == "missing":
        return f"`{field}` is required."
    if problem["type"] == "extra_forbidden":
        known, close = _known_fields(problem["loc"], schema)
        advice = f"Did you mean `{close}`?" if close else "Leave it out."
        return f"There is no field {quoted(field)}. {advice} The fields are: {', '.join(known)}."
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    return f"`{field}` is {quoted(problem['input'])}. {message}." if field else f"{message}."


def _told(problem: ErrorDetails, schema: Schema) -> Wording:
    if problem["type"] != "extra_forbidden":
        return told_problem(problem)
    *parents, name = problem["loc"]
    unknown = told_unknown(str(name), _known_fields(problem["loc"], schema)[1])
    return say("problem.at", place=field_place(parents), reason=unknown) if parents else unknown


def _known_fields(unknown: Sequence[str | int], schema: Schema) -> tuple[list[str], str | None]:
    """The fields that may stand where an unknown one does, and the one that is spelled most like it."""
    *parents, name = unknown
    for step in parents:
        schema = schema.get("items", {}) if isinstance(step, int) else schema.get("properties", {}).get(step, {})
    known = list(schema.get("properties", ()))
    return known, next(iter(get_close_matches(str(name), known, n=1)), None)


def _path(steps: Sequence[str | int]) -> str:
    """
    >>> _path(("loads", 0, "count"))
    'loads[0].count'
    """
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
