import ast
import re
from string import Formatter

import pytest

from specs.contract import LANGS
from specs.places import field_label, field_value
from specs.vocabulary import entries
from tests.samples import ROOT

ERRORS = entries("errors")


def calls_of_say():
    for path in (path for top in ("agent_tools", "calculators", "specs", "validators") for path in sources(top)):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "say":
                yield node


def sources(package):
    """Other modules have a `say` of their own."""
    imports_say = re.compile(r"^ *from specs\.wording import .*\bsay\b", re.MULTILINE)
    return [path for path in (ROOT / package).rglob("*.py") if imports_say.search(path.read_text(encoding="utf-8"))]


def test_every_refusal_in_the_source_has_its_entry_and_fills_its_slots():
    named = [call for call in calls_of_say() if isinstance(call.args[0], ast.Constant)]
    assert len(named) > 200
    for call in named:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        slots = {name for _, name, _, _ in Formatter().parse(ERRORS[key]["en"]) if name}
        assert given == slots or None in given, key


def test_no_entry_names_a_field_and_no_russian_one_has_an_english_word():
    for key, entry in ERRORS.items():
        prose = {lang: re.sub(r"\{\w+(?:!r)?\}", "", entry[lang]) for lang in LANGS}
        assert not re.search(r"`|[a-z]_[a-z]", " ".join(prose.values())), key
        assert not re.search("[a-z]{4}", prose["ru"]), key


def field_names(schema):
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from field_names(field)
    if "items" in schema:
        yield from field_names(schema["items"])


def test_every_field_of_the_built_in_tools_has_a_label(toolbox):
    names = {name for tool in toolbox.schemas("mcp") for name in field_names(tool["inputSchema"])}
    assert "cos_phi" in names
    assert [name for name in sorted(names) if re.search("[a-z]{4}", field_label(name)("ru"))] == []


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("air_temp_c", -5.5, "-5.5 °C"),
        ("cable.r_ohm_per_km", 2, "2"),
        ("rooms[0].polygon_mm", [1, 2, 3, 4, 5], "1 mm, 2 mm, 3 mm, 4 mm, …"),
        ("loads[0]", {"current_a": 600, "name": None}, "(current 600 A)"),
        ("people", 10**400, "1" + "0" * 59 + "…"),
    ],
)
def test_values_are_told_with_their_units(path, value, told):
    assert field_value(path, value)("en") == told
