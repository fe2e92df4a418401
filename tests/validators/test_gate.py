"""The gate finds the answer among prose, and never a part or an example of it."""

import json

import pytest

from specs import InvalidInput
from specs.errors import NotJson
from validators.gate import breaches, find_object


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('Sure {name}!\n```json\n{"a": "a } brace"}\n```\nDone {ok}', {"a": "a } brace"}),
        ('An open { brace, then {"a": {"b": 1}} and {}', {"a": {"b": 1}}),
        ('You asked for {"a": "example", "b": 0}. Here: {"a": 1}', {"a": 1}),
        ('{"a": 1} (compare {"other": 2})', {"a": 1}),
        ('<think>{"a": 0}</think>{"a": 1}', {"a": 1}),
        ('The form is {"a": ...}, so {"a": 1}', {"a": 1}),
        ('See [1] and [2 or 3]: {"a": "a <think> tag"} in the form {"a": <text>}', {"a": "a <think> tag"}),
    ],
)
def test_the_answer_is_found(text, found):
    assert json.loads(find_object(text, ["a"])) == found


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I could not.",
        'Format: {"a": true}. Mine: {"a": false,}',
        'Format: {"a": true}. Mine: {"a": fal',
        '[1, {"a": 1}]',
        '<think>{"a": 1}',
        '{"cut": {"a": 1}, "off": ',
        '{"x": oops, "y": {"a": 1}}',
        '[{"a": 1}, {"a": 2}]',
        "{'a': 1}",
        '{"a":' * 50_000,
    ],
    ids=lambda text: text[:30],
)
def test_a_part_of_something_else_is_no_answer(text):
    with pytest.raises(NotJson):
        find_object(text, ["a"])


def test_a_fenced_object_and_a_later_one_are_ambiguous():
    with pytest.raises(InvalidInput, match="two answers"):
        find_object('```json\n{"a": 1}\n```\nMy real answer: {"a": 2}', ["a"])


def test_breaches_name_the_key_and_the_place():
    schema = {"properties": {"rooms": {"items": {"type": "integer"}}}}
    found = breaches({"a": None, "b": False, "rooms": [1, "x"]}, ["a", "b", "rooms.1"], schema)
    assert [("'a'" in found[0]), ("$.rooms[1]" in found[1]), len(found)] == [True, True, 2]
    with pytest.raises(InvalidInput, match="not inside it"):
        breaches({}, [], {"$ref": "other.json"})


@pytest.mark.parametrize(
    ("text", "code"), [('So: {"a": 1}', 0), ("None.", 2), ('{"b": 1}', 3), ('{"a": 1, "a": 2}', 3)]
)
def test_exit_codes(cli, text, code):
    done = cli("gate", "--require", "a", stdin=text)
    assert (done.returncode, done.stdout) == (code, '{"a": 1}\n' * (not code))
