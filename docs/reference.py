"""Writes reference.md from the declarations of the tools and the commands: `.venv/bin/python docs/reference.py`."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main

from agent_tools import Toolbox
from agent_tools.cli import app
from agent_tools.dialects import request_schema
from specs.contract import Owner
from specs.tool import AnyTool
from validators.anchor.ownership import rules_of

PAGE = Path(__file__).with_suffix(".md")

_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "maxItems": "items ≤"}
_OPENING = """\
# Tools and commands

Generated from the declarations by `docs/reference.py`. Every tool also takes `lang`: `en` (default), `ru` or `fr`.
The owner of a field says how [a spec](specs.md#what-is-held) holds it. `/openapi.json` has the results' full types.
"""


def _row(*cells: object) -> str:
    return "| " + " | ".join(str(cell or "").replace("|", "\\|") for cell in cells) + " |"


def _type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    bounds = [f"{sign} {schema[key]:g}" for key, sign in _BOUNDS.items() if key in schema]
    return ", ".join([schema.get("type", "any"), *bounds])


def _fields(schema: dict[str, Any], model: Any, owner: Owner, prefix: str = "") -> Iterator[str]:
    rules = rules_of(model, owner) if model else {}
    for name, field in schema["properties"].items():
        if prefix + name == "lang":
            continue
        rule, inner, default = rules.get(name), field.get("items", field), field.get("default")
        shown = f"`{json.dumps(default)}`" if isinstance(default, str | int | float) else ""
        is_required = rule and rule.is_required
        yield _row(
            f"`{prefix}{name}`",
            _type(field),
            "required" if is_required else shown,
            rule and rule.owner.value,
            field.get("description"),
        )
        if "properties" in inner:
            path = f"{prefix}{name}{'[]' * ('items' in field)}."
            yield from _fields(inner, rule and rule.model, rule.owner if rule else owner, path)


def _tool(tool: AnyTool) -> Iterator[str]:
    yield f"### `{tool.name}`\n\n{tool.description}\n\n| Field | Type | Default | Owner | Note |\n|---|---|---|---|---|"
    yield from _fields(request_schema(tool), tool.request, Owner.CUSTOMER)
    yield f"\nResult: {', '.join(f'`{name}`' for name in tool.result.model_fields)}.\n"
    if tool.artifacts:
        yield f"Artifacts: {', '.join(f'`{artifact.name}`' for artifact in tool.artifacts)}.\n"


def _commands(group: Any, prefix: str = "calcgate") -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix} {name}")
            continue
        yield f"### `{prefix} {name}`\n\n{command.help}\n"
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            value = "" if getattr(parameter, "is_flag", False) else parameter.metavar or parameter.name.upper()
            usage = f"{parameter.opts[0]} {value}".strip() if is_option else value
            default = f" Default `{parameter.default}`." if parameter.default not in (None, False, "") else ""
            yield f"- `{usage}`: {parameter.help or ''}{default}".rstrip(": ")
        yield from [""] * bool(command.params)


def page() -> str:
    with tempfile.TemporaryDirectory() as home, Toolbox(home) as toolbox:
        tools = [line for name in toolbox.names() for line in _tool(toolbox.tool(name))]
    return "\n".join([_OPENING, "## Tools\n", *tools, "## Commands\n", *_commands(typer.main.get_command(app))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
