"""Says part of a request back to the person, a line for each field and for each item of a list."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten
from typing import Any

from pydantic import BaseModel

from specs.contract import Lang
from specs.labels import label
from specs.tool import AnyTool
from specs.vocabulary import Words, entries
from validators.anchor.briefs import brief_of
from validators.anchor.ownership import Rule, paths_of

_MOST_ITEMS = 30
_MOST_QUOTES, _LONGEST_QUOTE = 20, 200


def in_words(tool: AnyTool, values: Mapping[str, Any], lang: Lang) -> list[str]:
    """In the tool's own words, if its reader has some."""
    if tool.read_brief and (own := tool.read_brief(replace(brief_of("", lang), stated=values)).understood):
        return [own.rstrip(".")]
    return restated(tool.request, values, lang)


def restated(request: type[BaseModel], values: Mapping[str, Any], lang: Lang) -> list[str]:
    """
    >>> from specs.substation import SubstationRequest
    >>> restated(SubstationRequest, {"category": 2, "loads": [{"count": 2, "current_a": 600, "length_m": 50}]}, "en")
    ['load 2 × 600 A (length 50 m)', 'category 2']
    """
    words, paths, lines = Words("fields", lang), paths_of(request), list[str]()
    for name in request.model_fields:
        value = values.get(name)
        if value is None or name == "lang":
            continue
        if isinstance(value, list) and paths[name].model:
            lines += [_item(paths, name, item, words) for item in value[:_MOST_ITEMS]]
            if len(value) > _MOST_ITEMS:
                lines.append(words("more_items", count=len(value) - _MOST_ITEMS))
        else:
            lines.append(_field(paths, name, value, words))
    return lines


def _item(paths: Mapping[str, Rule], path: str, item: Mapping[str, Any], words: Words) -> str:
    """What needs no label comes first, with the count before the size: “pump” 2 × 50 kW (cos φ 0.85)."""
    lines = (*(f"line.{path}_with.{str(value).lower()}" for value in item.values()), f"line.{path}")
    if line := next((key for key in lines if key in entries("fields")), None):
        own = {
            name: _plain(value, paths[f"{path}.{name}"], words)
            for name, value in item.items()
            if f"{path}.{name}" in paths
        }
        with suppress(KeyError):  # An item that lacks a part is said field by field.
            return words(line, **{"count": 1, **own})
    noun = words(f"item.{path}") if f"item.{path}" in entries("fields") else label(path, words.lang)
    head, details, times = [], [], ""
    for name, text in _parts(paths, path, item, words):
        if paths[f"{path}.{name}"].is_copies:
            times = f"{item[name]} × " if item[name] != 1 else ""
        elif f"said.{name}" in entries("fields"):
            head.append(text)
        else:
            details.append(text)
    head = head or [details.pop(0) if details else ""]
    head[-1] = times + head[-1]
    return " ".join([noun, *head]) + (f" ({', '.join(details)})" if details else "")


def _parts(paths: Mapping[str, Rule], path: str, fields: Mapping[str, Any], words: Words) -> Iterator[tuple[str, str]]:
    """A field that the request lacks is left to validation. An outline's corners are too many to say."""
    for name, value in sorted(fields.items(), key=lambda pair: pair[0] != "name"):
        inner = f"{path}.{name}"
        if inner in paths and value is not None and not isinstance(value, list):
            yield name, _field(paths, inner, value, words)


def _field(paths: Mapping[str, Rule], path: str, value: Any, words: Words) -> str:
    name, rule, known = path.rpartition(".")[2], paths[path], entries("fields")
    called = label(name, words.lang)
    if isinstance(value, dict):
        return f"{called}{words('colon')} {', '.join(text for _, text in _parts(paths, path, value, words))}"
    if (choice := f"choice.{name}.{str(value).lower()}") in known:
        return words(choice)
    if isinstance(value, bool):
        return f"{called}{words('colon')} {words('yes' if value else 'no')}"
    shown = ", ".join(_plain(part, rule, words) for part in (value if isinstance(value, list) else [value]))
    return words(f"said.{name}", value=shown) if f"said.{name}" in known else f"{called} {shown}"


def _plain(value: object, rule: Rule, words: Words) -> str:
    if isinstance(value, int | float):
        return words.amount(value, rule.unit or "")
    keys = (f"choice.{noun}.{value}" for noun in rule.called)
    return next((words(key) for key in keys if key in entries("fields")), str(value))


def quotes(texts: Sequence[str], words: Words) -> str:
    shown = [words("quote", text=shorten(text, _LONGEST_QUOTE, placeholder="…")) for text in texts[:_MOST_QUOTES]]
    return ", ".join([*shown, "…"] if len(texts) > _MOST_QUOTES else shown)
