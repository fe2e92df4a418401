"""Tools as each model API takes them. Schemas are paid for on every turn, so they hold only what guides a call."""

import json
from typing import Any, Literal, TypeAlias, get_args

from pydantic import BaseModel

from agent_tools.schemas import Schema, plain_schema
from specs.errors import InvalidInput, quoted
from specs.tool import AnyTool
from specs.wording import cited, joined, say

Dialect: TypeAlias = Literal["openai", "openai-strict", "openai-responses", "anthropic", "gemini", "mcp"]

_GUIDING = ("type", "description", "enum", "default", "required", "anyOf", "properties", "items")
_SMALL_RANGE = 20
"""Bounds are the server's to enforce. Only a short range of whole numbers tells a model something."""


def request_schema(tool: AnyTool) -> Schema:
    """The whole schema of a call. Where a file may stand for fields, none of them is required."""
    request: type[BaseModel] = tool.request
    schema = plain_schema(request)
    if not tool.read_file:
        return schema
    file: Schema = {"file": {"type": "string", "description": "The id of an upload"}}
    if tool.file_options:
        file["file_options"] = plain_schema(tool.file_options) | {"description": "Only to answer a question about it"}
    return {key: value for key, value in schema.items() if key != "required" or tool.file_field} | {
        "properties": schema["properties"] | file
    }


def describe(tool: AnyTool, dialect: str) -> Schema:
    named, schema = {"name": tool.name, "description": tool.description}, lean(request_schema(tool))
    match dialect:
        case "openai":
            return {"type": "function", "function": named | {"parameters": schema}}
        case "openai-strict":
            return {"type": "function", "function": named | {"parameters": _strict(schema), "strict": True}}
        case "openai-responses":
            return for_responses(named | {"parameters": schema})
        case "anthropic":
            return named | {"input_schema": schema}
        case "gemini":
            return named | {"parameters": _for_gemini(schema)}
        case "mcp":
            hints = annotations(changes_state=bool(tool.transact) and not tool.only_reads)
            return named | {"inputSchema": schema, "annotations": hints}
    raise InvalidInput(
        f"There is no format {quoted(dialect)}. The formats are: {', '.join(get_args(Dialect))}.",
        "format",
        text=say("call.no_format", name=cited(dialect), formats=joined(map(cited, get_args(Dialect)))),
    )


def for_responses(function: Schema) -> Schema:
    """The Responses API takes a function flat, and in strict mode unless it is told otherwise."""
    return {"type": "function", **function, "strict": False}


def annotations(*, changes_state: bool) -> dict[str, bool]:
    """MCP takes a tool for destructive and open to the world unless it is told otherwise."""
    return {
        "readOnlyHint": not changes_state,
        "destructiveHint": False,
        "idempotentHint": not changes_state,
        "openWorldHint": False,
    }


def size_in_bytes(described: Schema | list[Schema]) -> int:
    return len(json.dumps(described, ensure_ascii=False, separators=(",", ":")).encode())


def _mapped(schema: Schema, convert: Any) -> Schema:
    inner: Schema = {}
    if "properties" in schema:
        inner["properties"] = {name: convert(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        inner["items"] = convert(schema["items"])
    if "anyOf" in schema:
        inner["anyOf"] = [convert(option) for option in schema["anyOf"]]
    return schema | inner


def lean(schema: Schema) -> Schema:
    kept = {key: schema[key] for key in _GUIDING if key in schema}
    if kept.get("default") is False or isinstance(kept.get("default"), list | tuple | dict):
        del kept["default"]
    if schema.get("type") == "integer" and schema.get("maximum", _SMALL_RANGE + 1) <= _SMALL_RANGE:
        kept |= {key: schema[key] for key in ("minimum", "maximum") if key in schema}
    if schema.get("type") == "array":
        kept.setdefault("items", next(iter(schema.get("prefixItems", ())), {"type": "string"}))
    return _mapped(kept, lean)


def _noted(schema: Schema, note: str) -> Schema:
    return schema | {"description": "; ".join(filter(None, (schema.get("description"), note)))}


def _strict(schema: Schema) -> Schema:
    """Every field is required, and one that is optional may be null, which the toolbox takes for left out."""
    strict = _mapped({key: value for key, value in schema.items() if key != "default"}, _strict)
    if "default" in schema:
        strict = _noted(strict, f"default {schema['default']}")
    if schema.get("type") != "object":
        return strict
    fields, required = strict.get("properties", {}), schema.get("required", ())
    fields = {name: field if name in required else _nullable(field) for name, field in fields.items()}
    return strict | {"properties": fields, "required": list(fields), "additionalProperties": False}


def _nullable(schema: Schema) -> Schema:
    if "anyOf" in schema:
        return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}
    nullable = schema | {"type": [schema.get("type", "string"), "null"]}
    return nullable | {"enum": [*schema["enum"], None]} if "enum" in schema else nullable


def _for_gemini(schema: Schema) -> Schema:
    """Gemini has no unions, and enums only of strings."""
    if "anyOf" in schema:
        schema = schema["anyOf"][0] | {key: value for key, value in schema.items() if key != "anyOf"}
    if "enum" in schema and schema.get("type") != "string":
        choices = ", ".join(map(str, schema["enum"]))
        schema = _noted({key: value for key, value in schema.items() if key != "enum"}, f"one of {choices}")
    return _mapped(schema, _for_gemini)
