"""The smallest gate: finds the JSON object in a model's text, and says how it breaks a contract."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from specs.errors import InvalidInput, NotJson, quoted

_OPENING = re.compile(r"""(?P<object> \{ \s* (?: ["'}] | \w+ \s* : ) ) | \[ \s* [\d"{\[] | </?think>""", re.VERBOSE)
_PLACEHOLDER = re.compile(r": \s* (?: \.\.\. | … | < )", re.VERBOSE)
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}]')
_MOST_BROKEN = 100
_MOST_BREACHES = 8
_LONGEST_SCANNED = 5000


@dataclass(frozen=True)
class _Candidate:
    """`fault` says why something that looks like an object is none."""

    text: str
    keys: Collection[str]
    is_fenced: bool = False
    fault: str = ""


def find_object(text: str, expected: Collection[str] = ()) -> str:
    """The text of the answer: the last object, of those with an `expected` key if there are any.

    Whether it is whole or keeps the contract plays no part, so an echoed example cannot stand in for a wrong answer.

    >>> find_object('Sure {name}! {"a": "a } brace"} Done {}')
    '{"a": "a } brace"}'
    """
    found = _candidates(text)
    answers = (
        [one for one in found if any(key in one.keys for key in expected)]
        or [one for one in found if one.keys and not one.fault]
        or [one for one in found if one.fault]
        or found
    )
    if not answers or answers[-1].fault:
        raise NotJson(
            "There is no JSON object in the text."
            + "".join(f" The answer is broken: {one.fault}." for one in answers[-1:])
        )
    if not answers[-1].is_fenced and any(
        one.is_fenced and not one.fault and json.loads(one.text) != json.loads(answers[-1].text) for one in answers
    ):
        raise InvalidInput("There are two answers, one in a fence and one after it. Send only one JSON object.")
    return answers[-1].text


def _candidates(text: str) -> list[_Candidate]:
    """What lies inside a broken object, a list or a thought is not among them."""
    found, at, broken = list[_Candidate](), 0, 0
    while opening := _OPENING.search(text, at):
        start = opening.start()
        if opening[0] == "</think>":
            found, at = [], opening.end()
            continue
        if opening[0] == "<think>":
            at = text.find("</think>", start) % (len(text) + 1)
            continue
        try:
            value, at = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            if (broken := broken + 1) > _MOST_BROKEN:
                raise NotJson(f"The text has more than {_MOST_BROKEN} pieces of broken JSON.") from None
            at = max(_closed_at(text, start) if opening["object"] else 0, error.pos, start + 1)
            if "{" in (piece := text[start:at]) and not _PLACEHOLDER.search(piece):
                keys = re.findall(r"""(\w+)["']?\s*:""", piece[:_LONGEST_SCANNED])
                found.append(_Candidate(piece, keys, fault=f"{error.msg} at line {error.lineno}, column {error.colno}"))
            continue
        except (RecursionError, ValueError):
            raise NotJson("The JSON is nested too deeply, or has a number that is too long.") from None
        if isinstance(value, dict):
            is_fenced = text[max(0, start - 40) : start].rstrip().lower().endswith(("```json", "```"))
            found.append(_Candidate(text[start:at], value.keys(), is_fenced))
        elif keys := [key for item in value if isinstance(item, dict) for key in item]:
            found.append(_Candidate(text[start:at], keys, fault="it is a list, not one object"))
    return found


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

    kind = jsonschema.validators.validator_for(schema)
    if schema and not set(schema) & set(kind.VALIDATORS):
        raise InvalidInput("The schema has no keyword that checks anything, such as `required` or `type`.", "schema")
    try:
        kind.check_schema(schema)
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
