import asyncio
import copy
import json
import os
import pickle
import pty
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

from agent_tools import Context
from agent_tools.arguments import repaired, validated
from specs import CalcgateError, InvalidInput, NeedsInput
from specs.contract import LANGS
from specs.substation import Load, SubstationRequest
from tests.samples import CALCGATE, TWO_LINES

BAD_COS = {"loads": [{"current_a": 5}, {"power_kw": 50, "cos_phi": 85}]}
BAD_COS_RU = "Нагрузка 2, cos φ: 85 — допустимо не больше 1."
STANDBY = "Name;Current, A\nFan;20\nPump (standby);30\n"
FIELD_PATH = re.compile(r"`|[a-z]_[a-z]|\[\d")


def refused(toolbox, tool, arguments, context=None):
    with pytest.raises(CalcgateError) as caught:
        toolbox.call(tool, arguments, context)
    return caught.value


def assert_for_people(error):
    texts = {lang: error.text(lang) for lang in LANGS}
    assert len(set(texts.values())) == len(LANGS)
    assert not any(map(FIELD_PATH.search, texts.values())), texts
    assert not re.search("[a-z]{4}", re.sub("«[^»]*»", "", texts["ru"])), texts


@pytest.mark.parametrize(
    ("tool", "arguments", "says"),
    [
        ("design_building", {"people": 20, "plot": {"length_m": 30}}, "by its length and its width"),
        ("design_building", {"people": 20, "plot": {"length": 30, "width_m": 9}}, "Did you mean 'length, m'?"),
        ("design_building", {"people": 20, "storeys": 7}, "Storeys: 7 — it must be 1"),
        ("design_building", {"people": 20, "per_room": 6}, "at most 4 people"),
        ("design_building", {"people": "1,200"}, "People: '1,200' may be 1200 or 1.2."),
        (
            "design_building",
            {"people": 42, "per_room": 3, "storeys": 1, "plot": {"length_m": 36, "width_m": 18}},
            "Leave the storeys, the shape and the corridor open",
        ),
        ("design_substation", BAD_COS, "Load 2, cos φ: 85 — it must be at most 1."),
        ("design_substation", {"loads": [{"current_a": 1e6}]}, "1000000 A — it must be at most 100000 A."),
        ("design_substation", {"loads": [{"power_kw": 50}]}, "Load 1. Give cos φ"),
        (
            "design_substation",
            {"loads": [{"current_a": 5, "laying": "sea"}]},
            "must be 'in air', 'in soil' or 'in a pipe'.",
        ),
        ("design_substation", {"loads": [{"current_a": 5, "name": "\x07"}]}, "may not hold control characters."),
        ("design_substation", {"loads": [{"current_a": -1}] * 7}, "Further problems: 2."),
        ("design_substation", TWO_LINES | {"transformer_kva": 300}, "Use 250 kVA or 400 kVA"),
        ("analyze_move", {"move": "e5"}, "no white pawn can reach e5"),
        ("analyze_move", {"move": "e4", "moves": ["e4", "Ke7"]}, "Move 1 (Black): 'Ke7' is illegal"),
        ("review_game", {"pgn": "1. e4 e5 2. Ke3"}, "Game 1, move 2 (White)"),
        ("add_points", {"account": "Zed", "amount": 0, "reason": "x"}, "Amount. Give a positive amount"),
        ("add_points", {"account": " ", "amount": 1, "reason": "x"}, "It may not be blank."),
        ("add_points", {"account": "Zed", "amount": -5, "reason": "x", "lang": "ru"}, "cannot spend 5 points"),
    ],
)
def test_a_refusal_is_told_by_labels_in_any_language(toolbox, tool, arguments, says):
    error = refused(toolbox, tool, arguments)
    assert says in error.text("en")
    assert_for_people(error)


def test_moves_are_suggested_in_the_persons_notation(toolbox):
    error = refused(toolbox, "analyze_move", {"move": "Nf4", "lang": "fr"})
    assert ("Nf3" in error.message, "Cf3" in error.text("fr"), "Кf3" in error.text("ru")) == (True, True, True)


def test_a_files_question_names_the_row_and_its_message_the_option(toolbox):
    error = refused(toolbox, "design_substation", {"file": toolbox.add_file("loads.csv", STANDBY.encode())})
    assert "`file_options.standby`" in error.message
    assert error.text("ru").startswith("«Pump (standby)» (строка 3) — резервная нагрузка.")
    assert_for_people(error)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.sampled_from(["", "{x}", "1,200"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(list(Load.model_fields)), inner),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(SubstationRequest.model_fields)), VALUES, max_size=3))
def test_any_invalid_request_is_told_without_field_paths(arguments):
    with pytest.raises(InvalidInput) as caught:
        validated(SubstationRequest, repaired(SubstationRequest, arguments | {"category": 9}))
    assert_for_people(caught.value)


def test_refusals_keep_their_words_when_pickled_or_copied(toolbox):
    held = Context(specs=[toolbox.add_spec("design_substation", TWO_LINES).id])
    departing = refused(toolbox, "design_substation", {"category": 3, "lang": "fr"}, held)
    assert "Category: the spec has 2, but 3 was given." in departing.text("en")
    for error in (departing, refused(toolbox, "design_substation", BAD_COS | {"lang": "ru"})):
        clones = (pickle.loads(pickle.dumps(error)), copy.copy(error), copy.deepcopy(error))
        assert {clone.to_json() for clone in clones} == {error.to_json()}


def test_a_plugins_refusal_falls_back_on_its_message_or_its_kind():
    plain = InvalidInput("`crates[0].mass_kg` is too much for 'Грузовой лифт'.", "crates[0].mass_kg")
    assert plain.text("en") == "'crates, item 1, mass' is too much for 'Грузовой лифт'."
    assert plain.text("fr").startswith("Crates, élément 1, masse. Ces données")
    assert NeedsInput("Какой лифт нужен?").text("ru") == "Какой лифт нужен?"
    assert InvalidInput("Too heavy.", text="Trop lourd.").text("fr") == "Trop lourd."


@pytest.mark.parametrize(
    ("path", "body", "headers", "lang"),
    [
        ("/v1/tools/design_substation", BAD_COS | {"lang": "ru"}, {"Accept-Language": "fr"}, "ru"),
        ("/v1/tools/design_substation", BAD_COS, {}, "en"),
        ("/v1/tools/design_substation", BAD_COS | {"lang": ["ru"]}, {}, "en"),
        ("/v1/tools/none", {"lang": "ru"}, {}, "ru"),
        ("/v1/specs", {"tool": "design_substation", "values": BAD_COS | {"lang": "ru"}}, {}, "ru"),
        ("/v1/specs", {"tool": "none", "text": "Общежитие на 30 человек"}, {}, "ru"),
        ("/v1/guard", {"text": "Fine.", "results": ["r_0"], "lang": "ru"}, {}, "ru"),
        ("/v1/files", None, {"Accept-Language": "de, ru-RU;q=0.9"}, "ru"),
        ("/v1/guard", {}, {"Accept-Language": "ru", "Authorization": "Bearer cg_none"}, "ru"),
    ],
)
def test_http_words_it_in_the_calls_language(api, path, body, headers, lang):
    error = api.post(path, json=body, headers=headers).json()["error"]
    assert error["message"].isascii()
    assert ("ru" if re.search("[а-я]{4}", error["text"]) else "en") == lang


def test_mcp_words_it_in_the_calls_language(environment):
    async def talk():
        async with Client(StdioServerParameters(command=str(CALCGATE), args=["mcp"], env=environment)) as client:
            return await client.call_tool("design_substation", BAD_COS | {"lang": "ru"})

    assert asyncio.run(talk()).structured_content["error"]["text"] == BAD_COS_RU


def test_a_batch_words_each_line_and_numbers_its_games(cli, tmp_path):
    (tmp_path / "calls").write_text(json.dumps({"tool": "design_substation", "arguments": BAD_COS | {"lang": "ru"}}))
    (tmp_path / "games.pgn").write_text('[Event "a"]\n\n1. e5 *\n\n[Event "b"]\n\n1. d5 *\n')
    cli("batch", "calls", "--out", "one")
    cli("batch", "games.pgn", "--out", "two", "--lang", "fr")
    call, _, game = (
        json.loads(line)["error"] for name in ("one", "two") for line in (tmp_path / name).read_bytes().splitlines()
    )
    assert (call["text"], game["text"][:9], game["message"][:7]) == (BAD_COS_RU, "Partie 2,", "Game 2,")


def test_a_program_gets_the_document_from_the_command_line(cli):
    called = cli("call", "design_substation", stdin=json.dumps(BAD_COS | {"lang": "ru"}))
    assert json.loads(called.stderr)["error"]["text"] == BAD_COS_RU
    early = json.loads(cli("substation", "--load", "much", "--lang", "ru").stderr)["error"]
    assert (early["message"][:20], early["text"][:20]) == ("Cannot read the load", "Не удаётся прочитать")


@pytest.fixture
def terminal(environment, tmp_path):
    """The exit code, and the lines that a command writes to a terminal's stderr."""

    def run(*arguments, **settings):
        screen, device = pty.openpty()
        with os.fdopen(screen, "rb", 0) as shown, os.fdopen(device, "wb", 0) as stderr:
            command, variables = [CALCGATE, *arguments], environment | settings
            done = subprocess.run(command, env=variables, cwd=tmp_path, stderr=stderr, timeout=120)
            stderr.write(b"\n")  # Reading would wait for ever if the command wrote nothing.
            return done.returncode, os.read(shown.fileno(), 4096).decode().strip().splitlines()

    return run


def test_a_person_at_a_terminal_gets_words(terminal, tmp_path):
    told = "Нагрузка 2, ток: 0 А — допустимо не меньше 0,001 А."
    assert terminal("substation", "--load", "5A", "--load", "0A", "--lang", "ru") == (3, [told])
    (tmp_path / "loads.csv").write_text(STANDBY)
    _, (question, _, how) = terminal("substation", "loads.csv")
    assert (question[:25], how[-39:]) == ("'Pump (standby)' in row 3", "--file-option standby=count|skip|feeder")


def test_a_fault_in_the_set_up_also_shows_its_particulars(terminal):
    code, (text, message) = terminal("move", "e4", "--lang", "ru", CALCGATE_STOCKFISH="/no/such/engine")
    assert (code, "движок" in text, "/no/such/engine" in message) == (1, True, True)
