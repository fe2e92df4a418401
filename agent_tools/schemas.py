"""JSON Schemas of requests, with references inlined."""

from functools import cache
from typing import Any, TypeAlias

from pydantic import BaseModel

Schema: TypeAlias = dict[str, Any]


@cache
def plain_schema(model: type[BaseModel]) -> Schema:
    """A schema with no `$ref`, no titles and no `null` branches: an optional field is simply not required."""
    schema = model.model_json_schema()
    plain = _inlined(schema, schema.get("$defs", {}), ())
    plain.pop("description", None)
    return plain


def _inlined(schema: Schema, definitions: Schema, within: tuple[str, ...]) -> Schema:
    schema = {key: value for key, value in schema.items() if key not in ("title", "$defs") and value is not None}
    if reference := schema.pop("$ref", None):
        name = reference.rpartition("/")[2]
        if name in within:
            raise ValueError(f"{name} contains itself, which no model API's schemas allow")
        # A class's docstring is for programmers; only a field's description is for the model.
        target = {key: value for key, value in definitions[name].items() if key != "description"}
        return _inlined(target | schema, definitions, (*within, name))
    if "anyOf" in schema:
        options = [option for option in schema.pop("anyOf") if option.get("type") != "null"]
        if len(options) == 1:
            return _inlined(options[0] | schema, definitions, within)
        schema["anyOf"] = [_inlined(option, definitions, within) for option in options]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "properties" in schema:
        schema["properties"] = {
            name: _inlined(field, definitions, within) for name, field in schema["properties"].items()
        }
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _inlined(schema[key], definitions, within)
    if "prefixItems" in schema:
        schema["prefixItems"] = [_inlined(item, definitions, within) for item in schema["prefixItems"]]
    return schema
