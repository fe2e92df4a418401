"""The smallest gate: finds the JSON object in a model's text, and says how it breaks a contract."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from specs.errors import InvalidInput, NotJson, quoted

_OPENING = re.compile(r"""\{ \s* (?: ["'}] | \w+ \s* : ) | \[ \s* \{ \s* " """, re.VERBOSE)
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}]')
_THOUGHT = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_MOST_BROKEN = 100
_MOST_BREACHES = 8


@dataclass(frozen=True)
class _Candidate:
    text: str
    keys: Collection[str]
    is_fenced: bool


def find_object(text: str, expected: Collection[str] = ()) -> str:
    """The text of the answer: an object with an `expected` key before one without, a fenced one, then the last.

    Whether an object keeps the contract plays no part, so an echoed example cannot stand in for a wrong answer.
    An object inside a broken one, or inside a list of several, is no candidate.

    >>> find_object('Sure {name}! {"a": "a } brace"} Done {}')
    '{"a": "a } brace"}'
    """
    text, at = _THOUGHT.sub("", text) if "think>" in text else text, 0
    found, faults = list[_Candidate](), list[str]()
    while (opening := _OPENING.search(text, at)) and len(faults) < _MOST_BROKEN:
        start = opening.start()
        try:
            value, at = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            faults.append(f"{error.msg} at line {error.lineno}, column {error.colno}")
            at = max(_closed_at(text, start), error.pos, start + 1)
            continue
        except (RecursionError, ValueError):
            raise NotJson("The JSON is nested too deeply, or has a number that is too long.") from None
        if isinstance(value, dict):
            found.append(
                _Candidate(
                    text[start:at],
                    value.keys(),
                    text[max(0, start - 40) : start].rstrip().lower().endswith(("```json", "```")),
                )
            )
        else:
            faults.append("it is a list, not one object")
    if not found or (faults and not any(candidate.keys for candidate in found)):
        cause = f" What looks like one is not: {faults[-1]}." if faults else ""
        raise NotJson(f"There is no JSON object in the text.{cause}")
    return max(
        reversed(found), key=lambda one: (any(key in one.keys for key in expected), bool(one.keys), one.is_fenced)
    ).text


def _closed_at(text: str, start: int) -> int:
    depth = 0
    for token in _STRING_OR_BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return 0


def value_at(document: Any, path: str) -> Any:
    """None where the path leads nowhere.

    >>> value_at({"rooms": [{"name": "101"}]}, "rooms.0.name"), value_at({}, "rooms.0")
    ('101', None)
    """
    if isinstance(document, Mapping) and path in document:
        return document[path]
    for step in re.findall(r"[^.\[\]]+", path):
        if isinstance(document, list | tuple) and step.isdecimal() and int(step) < len(document):
            document = document[int(step)]
        elif isinstance(document, Mapping) and step in document:
            document = document[step]
        else:
            return None
    return document


def check_schema(schema: Mapping[str, Any]) -> None:
    import jsonschema

    try:
        jsonschema.validators.validator_for(schema).check_schema(schema)
    except jsonschema.SchemaError as error:
        raise InvalidInput(f"The schema is not a JSON Schema: {error.message[:200]}.", "schema") from None


def expected_keys(require: Sequence[str], schema: Mapping[str, Any] | None) -> set[str]:
    return {
        *(key.partition(".")[0] for key in require),
        *(schema or {}).get("required", ()),
        *(schema or {}).get("properties", ()),
    }


def breaches(document: Mapping[str, Any], require: Sequence[str], schema: Mapping[str, Any] | None) -> list[str]:
    """A required key must be there and not null."""
    missing = [f"The key {quoted(key)} is missing or null." for key in require if value_at(document, key) is None]
    return missing + (list(islice(_against(schema, document), _MOST_BREACHES)) if schema is not None else [])


def _against(schema: Mapping[str, Any], document: Mapping[str, Any]) -> Iterator[str]:
    import jsonschema
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    kind = jsonschema.validators.validator_for(schema)
    # With a registry of its own it fetches no `$ref`.
    validator = kind(schema, registry=Registry(), format_checker=kind.FORMAT_CHECKER)
    try:
        yield from (f"At {error.json_path}: {error.message[-300:]}." for error in validator.iter_errors(document))
    except Unresolvable as error:
        raise InvalidInput(f"The schema refers to {quoted(error.ref)}, which is not inside it.", "schema") from None
