import pytest

from agent_tools.dialects import describe, size_in_bytes
from specs.contract import LANGS
from specs.errors import InvalidInput


def test_the_seed_decides_the_move_and_a_replay_repeats_it(toolbox):
    fen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq - 1 5"
    results = [toolbox.call("play_move", {"fen": fen, "blunder_p": 1, "seed": seed}) for seed in range(12)]
    assert len({envelope.result["move"]["uci"] for envelope in results}) > 3
    replay = toolbox.replay(results[0].id)
    assert replay.stored == replay.fresh


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        (None, None),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "checkmate"),
        ("7k/8/8/8/8/8/1q6/K7 w - - 0 1", "draw"),
        ("8/8/8/8/8/8/p1q5/k2K4 w - - 0 1", "stalemate"),
    ],
)
def test_outcomes_are_told_in_words_that_the_guard_accepts(toolbox, fen, outcome, lang):
    envelope = toolbox.call("play_move", {"fen": fen, "level": 6, "blunder_p": 0, "lang": lang})
    assert envelope.result["outcome"] == outcome
    assert toolbox.guard(envelope.text, [envelope.id]).violations == ()


@pytest.mark.parametrize(("tool", "more"), [("play_move", {}), ("give_hint", {"step": 1})])
def test_a_finished_game_is_an_error(toolbox, tool, more):
    with pytest.raises(InvalidInput, match="ended in checkmate"):
        toolbox.call(tool, {"moves": "1.f3 e5 2.g4 Qh4#"} | more)


def test_the_guard_holds_the_partner_to_its_move(toolbox, api):
    envelope = toolbox.call("play_move", {"moves": "e4 e5 Bc4 Nf6 Qg4", "level": 8})
    texts = (
        "You played Qg4. I play Nxg4 and take your queen.",
        "I play Nc6.",
        "You played Nxg4.",
        "I play e5.",
        "I play Qg4.",
    )
    assert [toolbox.guard(text, [envelope.id]).ok for text in texts] == [True, False, False, False, False]
    assert all(api.get(link.url).is_success for link in envelope.artifacts)


def test_the_schema_is_small(toolbox):
    assert size_in_bytes([describe(toolbox.tool("play_move"), "openai")]) < 650
