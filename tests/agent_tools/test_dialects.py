import json

import pytest
from jsonschema import Draft202012Validator

from agent_tools.dialects import describe
from specs import InvalidInput
from tests.samples import CRAMPED, DORMITORY, LIFT, QUEEN, TALLY, TWO_LINES

CALLS = {"analyze_move": QUEEN, "design_substation": TWO_LINES, "design_building": DORMITORY, "audit_plan": CRAMPED}


def nodes(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else ())):
        yield from nodes(inner)


def with_nulls(value, schema):
    if isinstance(value, list):
        return [with_nulls(item, schema["items"]) for item in value]
    if isinstance(value, dict):
        return {name: with_nulls(value.get(name), field) for name, field in schema["properties"].items()}
    return value


@pytest.mark.parametrize("name", CALLS)
def test_a_strict_call_with_nulls_fits_its_schema_and_is_the_same_call(toolbox, name):
    schema = toolbox.schemas("openai-strict", [name])[0]["function"]["parameters"]
    for node in nodes(schema):
        if "properties" in node:
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
    Draft202012Validator(schema).validate(arguments := with_nulls(CALLS[name], schema))
    assert toolbox.call(name, arguments).id == toolbox.call(name, CALLS[name]).id


def test_gemini_gets_only_what_it_accepts(toolbox):
    accepted = {"type", "description", "enum", "default", "required", "properties", "items", "minimum", "maximum"}
    for node in (node for tool in toolbox.schemas("gemini") for node in nodes(tool["parameters"])):
        assert set(node) <= accepted
        assert isinstance(node["type"], str)
        assert "enum" not in node or node["type"] == "string"


def test_schemas_are_lean_and_keep_a_field_called_title(toolbox):
    for tool in toolbox.schemas("anthropic"):
        Draft202012Validator.check_schema(tool["input_schema"])
        assert not any({"title", "$ref", "anyOf"} & set(node) for node in nodes(tool["input_schema"]))
    assert "title" in toolbox.schemas("anthropic", ["design_building"])[0]["input_schema"]["properties"]
    assert len(json.dumps(toolbox.schemas("openai", ["analyze_move"]), separators=(",", ":"))) < 665


def test_the_declaration_decides_annotations_and_the_file_field():
    assert [describe(tool, "mcp")["annotations"]["readOnlyHint"] for tool in (LIFT, TALLY)] == [True, False]
    assert ["file" in describe(tool, "mcp")["inputSchema"]["properties"] for tool in (LIFT, TALLY)] == [True, False]
    with pytest.raises(InvalidInput, match="openai-strict"):
        describe(LIFT, "xml")
