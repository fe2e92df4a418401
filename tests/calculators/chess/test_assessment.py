"""`analyze_position`, and the threats that hints name."""

import pytest

from specs.contract import LANGS
from specs.errors import InvalidInput

SCHOLAR = {"moves": "e4 e5 Qh5 Nc6 Bc4"}
BACK_RANK = {"fen": "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1"}
ATTACKED_KNIGHT = {"moves": "e4 Nf6 e5"}
FORK_COMING = {"fen": "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 1"}
ROOK_UP = {"fen": "6k1/5pp1/7p/8/8/7P/5PP1/3R2K1 b - - 0 1"}
IN_CHECK = {"moves": "e4 d5 Bb5+"}
MATE_IN_TWO = {"fen": "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1"}
POSITIONS = [{}, SCHOLAR, BACK_RANK, ATTACKED_KNIGHT, FORK_COMING, ROOK_UP, IN_CHECK, MATE_IN_TWO]


def look(toolbox, position, **more):
    return toolbox.call("analyze_position", position | {"effort": "fast"} | more)


@pytest.mark.parametrize(
    ("position", "threat"),
    [
        (SCHOLAR, "Qxf7#"),
        (BACK_RANK, "Rd8#"),
        (ATTACKED_KNIGHT, "exf6"),
        (FORK_COMING, "Nc7+"),
        ({}, None),
        (IN_CHECK, None),
    ],
)
def test_the_threat_is_what_the_opponent_would_do_next(toolbox, position, threat):
    found = toolbox.call("analyze_position", position).result["threat"]
    assert (found and found["san"]) == threat


def test_it_says_who_is_better_and_why(toolbox):
    result = look(toolbox, ROOK_UP).result
    assert (result["assessment"]["better"], result["material"]["white"], result["material"]["black"]) == ("white", 8, 3)
    assert result["assessment"]["reasons"][0]["fact"] == "White has 5 points more in material."
    assert look(toolbox, {}).result["assessment"]["better"] is None
    assert look(toolbox, MATE_IN_TWO).result["assessment"]["fact"] == "White can force mate in 2 moves."


def test_loose_pieces_are_told_from_those_that_can_be_won(toolbox):
    loose = look(toolbox, {"moves": "e4 Nf6 e5 a6 Bc4"}).result["loose_pieces"]
    assert [(each["square"], each["can_be_won"]) for each in loose] == [("f6", True), ("c4", False)]


def test_only_moves_that_are_about_as_good_are_listed(toolbox):
    assert [move["san"] for move in look(toolbox, MATE_IN_TWO).result["best_moves"]] == ["Qg8+"]
    assert len(look(toolbox, {}).result["best_moves"]) > 1


@pytest.mark.parametrize("about", ["threat", "assessment", "board"])
def test_a_question_that_is_not_about_the_move_does_not_tell_it(toolbox, about):
    envelope = look(toolbox, SCHOLAR, about=about)
    assert not any(move["san"] in envelope.text for move in envelope.result["best_moves"])
    assert (b'class="arrow"' in toolbox.artifact(envelope.id, "board.svg")) is (about == "threat")


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("position", POSITIONS)
def test_the_guard_passes_its_facts_and_its_hints(toolbox, position, lang):
    envelope = look(toolbox, position, lang=lang)
    result = envelope.result
    facts = [envelope.text, result["material"]["fact"], *(move["idea"] for move in result["best_moves"])]
    assert toolbox.guard(" ".join(facts), [envelope.id]).violations == ()
    hint = toolbox.call("give_hint", position | {"step": 3, "lang": lang})
    assert toolbox.guard(hint.text, [hint.id]).violations == ()


def test_the_guard_refuses_a_threat_that_is_not_there(toolbox):
    assert not toolbox.guard("White threatens Qxe5+.", [look(toolbox, SCHOLAR).id]).ok


@pytest.mark.parametrize(
    ("position", "warning"),
    [
        (SCHOLAR, "your opponent threatens mate"),
        (ATTACKED_KNIGHT, "the knight on f6 is in danger"),
        (FORK_COMING, "win material"),
    ],
)
def test_a_hint_names_the_threat_first(toolbox, position, warning):
    assert warning in toolbox.call("give_hint", position | {"step": 1}).text.partition(".")[0]


def test_a_finished_game_is_refused(toolbox):
    with pytest.raises(InvalidInput, match="checkmate"):
        look(toolbox, {"moves": "f3 e5 g4 Qh4#"})


def test_the_command(cli):
    done = cli("position", "--moves", "1.e4 e5 2.Qh5 Nc6 3.Bc4", "--about", "threat", "--lang", "ru")
    assert (done.returncode, done.stdout) == (0, "Соперник грозит Ф:f7#, и это мат.\n")


def test_a_check_that_wins_is_a_threat_though_the_material_comes_late(toolbox):
    envelope = toolbox.call("analyze_position", {"moves": "e4 e5 Nf3 f6 Nxe5", "about": "threat"})
    assert envelope.result["threat"]["san"] == "Qh5+"
    assert envelope.text.endswith("Qxh8.")


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
def test_on_the_opponents_turn_the_colours_are_named(toolbox, lang):
    game = {"moves": "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7", "side": "white", "lang": lang}
    envelope = toolbox.call("analyze_position", game)
    assert not any(word in envelope.text.lower() for word in ("opponent", "соперник", "adversaire"))
    assert toolbox.guard(envelope.text, [envelope.id]).violations == ()
