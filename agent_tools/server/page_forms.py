"""Describes a request for the workbench's forms: each field with its label, its choices and its default."""

from typing import Any

from agent_tools.schemas import Schema
from specs.contract import Lang
from specs.places import label_with_unit
from specs.vocabulary import capitalized, entries

_CHOICES = (
    ("web", "choice.{name}.{value}"),
    ("fields", "choice.{name}.{value}"),
    ("errors", "value.{name}.{value}"),
    ("tables", "{name}.{value}"),
    ("album", "{name}.{value}"),
)
"""Where a choice's words are sought, in this order."""
_SAME_CHOICES = {"omit": "kind"}


def form_of(name: str, schema: Schema, lang: Lang) -> dict[str, Any]:
    """`kind` is `record`, `list` (of records), `set` (of choices), `choice`, `number`, `text`, or else `lines`."""
    own = entries("web").get(f"field.{name}")
    form = {
        "name": name,
        "label": own[lang] if own else capitalized(label_with_unit(name)(lang)),
        "kind": _kind(schema),
    }
    item = schema.get("items", schema)
    if schema.get("default") not in (None, []):
        form["default"] = schema["default"]
    if form["kind"] in ("record", "list"):
        form["fields"] = [form_of(key, field, lang) for key, field in item["properties"].items() if key != "lang"]
    elif form["kind"] in ("choice", "set"):
        form["choices"] = [(value, _in_words(name, value, lang)) for value in item.get("enum", (True, False))]
    elif form["kind"] == "lines":
        form["depth"] = _depth(schema)
    return form


def _kind(schema: Schema) -> str:
    if item := schema.get("items"):
        return "list" if "properties" in item else "set" if "enum" in item else "lines"
    if "properties" in schema:
        return "record"
    if "enum" in schema or schema.get("type") == "boolean":
        return "choice"
    return "number" if schema.get("type") in ("integer", "number") else "text"


def _depth(schema: Schema) -> int:
    return 1 + _depth(schema["items"]) if "items" in schema else 0


def _in_words(name: str, value: object, lang: Lang) -> str:
    if isinstance(value, bool):
        return str(entries("fields")["yes" if value else "no"][lang])
    keys = ((book, key.format(name=_SAME_CHOICES.get(name, name), value=value)) for book, key in _CHOICES)
    return next((str(entries(book)[key][lang]) for book, key in keys if key in entries(book)), str(value))
