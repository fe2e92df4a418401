"""Whole games and puzzles in conversation."""

import chess
import pytest

FORK = "4k2r/pp3ppp/8/8/1n6/1P3B2/P4PPP/R3K3 b - - 1 1"


@pytest.fixture
def club(talk, folder):
    folder("club", "tools: [analyze_move, play_move]")
    return talk("club")


def tools(say):
    return [envelope.tool for envelope in say.results]


@pytest.mark.parametrize("opening", ["Let's play, level 2", "Давай сыграем, уровень 2", "On joue ? Niveau 2"])
def test_bare_moves_carry_a_game_on(club, opening):
    club(opening)
    for _ in range(5):
        [envelope] = club.results
        assert (envelope.tool, envelope.request["level"]) == ("play_move", 2)
        board = chess.Board(envelope.result["fen_after"])
        move = next(iter(board.legal_moves))
        club(board.san(move))
        assert club.results[0].request["moves"][-2:] == [envelope.result["move"]["uci"], move.uci()]


def test_the_child_may_begin_ask_about_a_move_and_start_again(club):
    assert "your turn" in club("Let's play! I'm white").text
    club("Nf3")
    assert tools(club) == ["play_move"]
    assert "your turn" in club("level 5").text
    club("Is g3 good?")
    assert tools(club) == ["analyze_move"]
    club("Your move")
    assert (club.results[0].request["level"], club.results[0].request["moves"][2]) == (5, "g2g3")
    club("New game. e4")
    assert club.results[0].request["moves"] == ["e2e4"]


@pytest.mark.parametrize("opening", ["Let's play, you be black", "Давай сыграем, я белыми", "Сыграем? Я белыми"])
def test_the_child_keeps_white_in_a_new_game(club, opening):
    club(opening)
    assert not club.results
    club("e4")
    assert tools(club) == ["play_move"]
    assert "your turn" in club("new game", lang="en").text
    club("New game, you start")
    assert club.results[0].request["moves"] == []


@pytest.mark.parametrize("words", ["Where did I go wrong?", "I lost so fast.", "Can you look at my game?"])
def test_a_lost_game_is_reviewed_and_the_mate_is_not_praised(talk, words):
    say = talk("coach")
    assert "Black won" in say(f"{words} 1.f3 e5 2.g4 Qh4#").text
    assert tools(say) == ["review_game"]


def test_a_model_plays_only_from_the_real_position(club):
    game = ["e4", "e5", "Bc4", "Nf6", "Qg4"]
    invented, real = (("play_move", {"moves": moves, "level": 8}) for moves in (["d4"], game))
    reply = club("1.e4 e5 2.Bc4 Nf6 3.Qg4, your move", invented, real, "I play Nc6.", "I play Nxg4.")
    assert (reply.text, reply.source, tools(club)) == ("I play Nxg4.", "model", ["play_move"])
    club("d3")
    assert club.results[0].request["moves"][-2:] == ["f6g4", "d2d3"]


@pytest.mark.parametrize("asking", ["hint", "подскажи", "un indice"])
def test_hints_rise_and_outlast_a_wrong_try(talk, asking):
    say, steps = talk("tutor"), []
    for text in (f"{FORK} {asking}", asking, "a6", asking, asking):
        assert "c2" not in say(text).text
        steps += [envelope.request.get("step") for envelope in say.results]
    assert steps == [1, 2, None, 3]
    assert "c2" in say("Nc2+").text


def test_a_model_names_the_move_only_once_it_is_played(talk):
    say, kind = talk("tutor"), "Can you find a fork?"
    peek = ("check_try", {"fen": FORK, "move": "Nc2+"})
    reply = say(f"{FORK} I am stuck", ("give_hint", {"fen": FORK, "step": 1}), peek, "Knight to c two!", kind)
    assert (reply.text.endswith(kind), tools(say)) == (True, ["give_hint"])
    assert say("Just tell me", "Nc2+.", kind).text.endswith(kind)
    assert say("Nc2+", peek, "Yes! Nc2+ is a fork.").source == "model"


def test_an_agent_with_hints_and_analyses_keeps_the_move_while_a_hint_stands(talk, folder):
    folder("helper", "tools: [give_hint, analyze_move]")
    say = talk("helper")
    assert not any("c2" in say(text).text for text in (f"{FORK} hint", "a6", "hint"))
    assert "c2" in say("Nc2+").text


@pytest.mark.parametrize("level", ["level 9", "уровень 0", "niveau 2,5"])
def test_a_level_that_does_not_exist_is_refused_and_the_game_goes_on(talk, level):
    say = talk("coach")
    say("let's play, I'm white, level 2")
    say("e4")
    assert "8" in say(level).text
    assert not say.results
    say("Nf3")
    assert (tools(say), say.results[0].request["level"]) == (["play_move"], 2)


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("How is Anya doing as Black?", "cannot pick"),
        ("How did Anya do in 2025?", "cannot pick"),
        ("Как Anya играет чёрными?", "не умею"),
        ("Comment joue Anya avec les Noirs ?", "ne peux pas"),
    ],
)
def test_progress_says_that_it_cannot_filter(talk, registry, question, says):
    say, pgn = talk("progress"), b'[White "Anya"]\n[Black "Boris"]\n\n1. e4 e5 *\n\n' * 2
    assert says in say(question, files=(registry.host.add_file("games.pgn", pgn),)).text
    assert not say.results
    say("Anya, all the games")
    assert tools(say) == ["track_progress"]
