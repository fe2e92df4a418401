"""Strict JSON: duplicate keys, NaN, broken Unicode and deep nesting are refused, not guessed at."""

import json
import math
from typing import Any

from specs.errors import InvalidInput, NotJson, TooLarge, quoted
from specs.limits import MAX_JSON_BYTES, MAX_JSON_DEPTH, MAX_JSON_FIELDS
from specs.places import field_name
from specs.wording import cited, say


def parse_json(raw: bytes | str, limit: int = MAX_JSON_BYTES) -> Any:
    """Any JSON value. Bytes may be UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    if len(raw) > limit:
        raise TooLarge(say("json.too_large", most=limit))
    try:
        value = json.loads(raw, object_pairs_hook=_without_duplicates)
    except InvalidInput:
        raise
    except RecursionError:
        raise TooLarge(say("json.too_deep", most=MAX_JSON_DEPTH)) from None
    except UnicodeDecodeError:
        raise NotJson(say("json.not_unicode")) from None
    except ValueError as error:
        raise NotJson(
            f'The input is not JSON ({error}). Send one object, like {{"field": "value"}}.', text=say("json.broken")
        ) from None
    check_plain(value)
    return value


def parse_object(raw: bytes | str, limit: int = MAX_JSON_BYTES) -> dict[str, Any]:
    value = parse_json(raw, limit)
    if not isinstance(value, dict):
        raise InvalidInput(
            f'Send one JSON object, like {{"field": "value"}}, not {quoted(value)}.', text=say("input.not_object")
        )
    return value


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if key in merged:
            raise InvalidInput(
                f"The key {quoted(key)} is given twice. Give it once.",
                key,
                text=say("json.twice", name=field_name(key)),
            )
        merged[key] = value
    return merged


def with_duplicates_marked(text: str) -> str:
    """For a parser that would keep only the last of two equal keys: the second gets a name that no field has.

    >>> with_duplicates_marked('{"a": 600, "a": 60}')
    '{"a": 600, "a (given twice)": 60}'
    """
    marked = []

    def marking(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key in merged:
                marked.append(key := f"{key} (given twice)")
            merged[key] = value
        return merged

    try:
        value = json.loads(text, object_pairs_hook=marking)
    except (ValueError, RecursionError):  # That parser reports it in its own way.
        return text
    return json.dumps(value) if marked else text


def check_plain(value: object, field: str | None = None, depth: int = 0) -> None:
    """Refuse whatever JSON cannot carry faithfully."""
    if depth > MAX_JSON_DEPTH:
        raise TooLarge(say("json.too_deep", most=MAX_JSON_DEPTH))
    if isinstance(value, str):
        if not value.isascii() and value.encode(errors="ignore").decode() != value:
            raise InvalidInput(say("json.surrogate"), field)
    elif isinstance(value, dict):
        if len(value) > MAX_JSON_FIELDS:
            raise TooLarge(say("json.fields", count=len(value), most=MAX_JSON_FIELDS), field)
        for key, item in value.items():
            if not isinstance(key, str):
                raise InvalidInput(say("json.key", name=cited(key)), field)
            check_plain(key, field)
            check_plain(item, key, depth + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            check_plain(item, field, depth + 1)
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise InvalidInput(say("json.not_finite"), field)
    elif not (value is None or isinstance(value, int)):
        raise InvalidInput(f"A {type(value).__name__} is not a JSON value.", field, text=say("json.foreign_value"))
