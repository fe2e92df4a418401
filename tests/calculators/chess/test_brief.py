"""Chess in conversation, through what the tools declare.

A row of `fixtures/phrases/chess.jsonl` (model-labelled) has the messages, a file that comes with the first, and either
the request that a tool `reads` in the last or a part of the question that it `asks`. With a `profile`, that tool
must also be the first of the profile's to have an answer.
"""

import json
from dataclasses import replace

import pytest
import yaml

from specs.brief import Attachment
from specs.errors import NeedsInput
from tests.samples import QUEEN, ROOT
from validators.anchor.briefs import brief_of
from validators.anchor.topics import follow

ROWS = [json.loads(row) for row in (ROOT / "fixtures/phrases/chess.jsonl").read_text(encoding="utf-8").splitlines()]
GAME = "1.e4 e5 2.Bc4 Nf6"
FEN = "rnbqkb1r/pppp1ppp/5n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3"
ASKED = f"After {GAME} I played Qg4. How was it?"


class Chat:
    """Keeps the state as JSON between messages, and none of their texts."""

    def __init__(self, toolbox):
        self.toolbox, self.topic = toolbox, toolbox.tool("analyze_move").topic
        self.brief = replace(brief_of(""), topic=self.topic.state())

    def say(self, text, files=(), lang="en", tools=()):
        state = self.topic.state.model_validate_json(self.brief.topic.model_dump_json())
        earlier = [*self.brief.earlier, replace(brief_of(""), files=self.brief.files)]
        brief = replace(brief_of(text, lang), files=files, earlier=earlier, tools=tools)
        self.brief = replace(brief, topic=follow(self.topic, state, brief))

    def read(self, tool="analyze_move"):
        return self.toolbox.tool(tool).read_brief(self.brief)

    def call(self, tool="analyze_move", **arguments):
        envelope = self.toolbox.call(tool, arguments)
        self.brief = replace(self.brief, topic=self.topic.note(self.brief.topic, envelope))
        return envelope.result

    def allows(self, name="analyze_move", **arguments):
        tool = self.toolbox.tool(name)
        try:
            tool.trace(tool.normalize(tool.request(**arguments)), self.brief)
        except NeedsInput:
            return False
        return True


def tools_of(profile):
    return yaml.safe_load((ROOT / f"agent_tools/agent/profiles/{profile}/config.yaml").read_text("utf-8"))["tools"]


@pytest.fixture
def chat(toolbox):
    return Chat(toolbox)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["say"][-1][-40:])
def test_a_phrase_is_read_rightly_or_asked_about(chat, row):
    first, *others = row["say"]
    agent = {"lang": row.get("lang", "en"), "tools": tools_of(row["profile"]) if "profile" in row else ()}
    chat.say(first, [Attachment("f", "game.pgn", row["file"].encode)] if "file" in row else (), **agent)
    for text in others:
        chat.say(text, **agent)
    reading = chat.read(row["tool"])
    answering = [tool for tool in agent["tools"] if chat.read(tool).values]
    assert answering[:1] == ([row["tool"]] if "profile" in row and "reads" in row else [])
    values = {key: " ".join(own) if key == "moves" else own for key, own in reading.values.items() if key != "seed"}
    assert (values, list(reading.unread)) == (row.get("reads", {}), [])
    assert row["asks"] in reading.questions[0] if "asks" in row else not reading.questions
    if values and "file" not in values:
        assert chat.allows(row["tool"], **reading.values)


def test_other_numbers_are_left_unread(chat):
    chat.say(f"{GAME} 3.Qg4. I thought for 5 minutes. Do I lose 2 pawns?")
    assert [word.value for word in chat.read().unread] == [2]


def test_a_model_may_not_drop_alter_or_invent_moves(chat):
    chat.say("I played Nf3. Was it good?")
    assert not chat.allows(move="Nf3")
    chat.say(ASKED)
    assert chat.allows(fen=FEN, move="Qg4")
    assert not chat.allows(moves="e4 e5", move="Qg4")
    assert not chat.allows(moves="e4 e5 Bc4 Nc6", move="Qg4")
    assert not chat.allows(moves=GAME, move="Qh5")


def test_a_model_may_not_guess_a_move_that_cannot_be_placed(chat):
    chat.say(f"After {GAME} I played Qg5")
    assert not chat.allows(moves=GAME, move="Qg4")


def test_a_model_explores_after_the_move_that_was_asked_and_the_game_stays(chat):
    chat.say(ASKED)
    result = chat.call(**QUEEN, effort="fast")
    assert chat.allows(fen=FEN, move="h4")
    assert chat.allows(fen=result["fen_after"], move="Nxg4")
    assert chat.allows(moves=[*QUEEN["moves"], "Qg4", "Nxg4"], move="a3")
    assert not chat.allows(moves=[*QUEEN["moves"], "h4"], move="a6")
    chat.say("Why?")
    assert chat.allows(fen=FEN, move="h4")
    chat.call(fen=FEN, move="h4", effort="fast")
    assert chat.allows(moves=[*QUEEN["moves"], "h4"], move="a6")
    chat.say("Then he played d5")
    assert chat.read().values["moves"][-1] == "d1g4"


def test_nothing_is_explored_while_a_hint_stands(chat):
    chat.say(f"{FEN} hint")
    assert not chat.allows(fen=FEN, move="d3")
    chat.call("give_hint", fen=FEN, step=1)
    chat.say("Qg4")
    chat.call(fen=FEN, move="Qg4", effort="fast")
    assert not chat.allows(fen=FEN, move="d3")


@pytest.mark.parametrize("word", ["now", "sorry", "теперь"])
def test_a_move_in_a_game_is_the_next_one(chat, word):
    chat.say("Let's play. 1.e4")
    chat.call("play_move", moves="e4", level=1)
    chat.say(f"{word} a3")
    assert chat.read("play_move").values["moves"][::2] == ["e2e4", "a2a3"]


def test_the_game_that_was_reviewed_is_the_one_spoken_of(chat):
    pgn = f"1. d4 d5 *\n\n{GAME} 3.Qg4 Nxg4 *"
    chat.say("game 2", [Attachment("f", "games.pgn", pgn.encode)])
    chat.call("review_game", pgn=pgn, game=2, effort="fast")
    chat.say("Why was Qg4 bad?")
    assert chat.read().values["move"] == "d1g4"


def test_the_state_stays_small_however_long_the_talk(chat):
    for knight in ("Nf3", "Nh3", "Nc3", "Na3"):
        for pawn in "ah":
            home = "Ng1" if knight[1] in "fh" else "Nb1"
            chat.say(f"1.d4 {pawn}6 " + f"{knight} Nf6 {home} Ng8 " * 150)
    assert len(chat.read().values["moves"]) == 601
    assert len(chat.brief.topic.model_dump_json()) < 50_000
