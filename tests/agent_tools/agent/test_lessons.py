"""Whole lessons with the coach and the tutor, with a model and without."""

import json
import re

import chess
import pytest

from specs.vocabulary import read_book
from tests.samples import ROOT

FORK = "4k2r/pp3ppp/8/8/1n6/1P3B2/P4PPP/R3K3 b - - 1 1"
SCHOLAR = "I am Black. 1.e4 e5 2.Qh5 Nc6 3.Bc4"
BLUNDER = "After 1.e4 e5 2.Bc4 Nf6 I played Qg4"
FORMAL = re.compile(r"(?i)\b(?:вы|ва[мс]|ваш\w*|\w+[иьй]те|vous|votre|vos|\w+ez)\b")
STEPS = (
    "analyze_position analyze_move explain_move explain_move set_puzzle check_try give_hint show_solution "
    "play_move play_move take_back resign"
)
LESSONS = {
    "en": f"{SCHOLAR}|Why not Nf6?|why?|why?|Give me a puzzle|a6|hint|I give up|"
    "New game, you start|Nf6|take it back|I give up",
    "ru": "Я играю чёрными. 1.e4 e5 2.Фh5 Кc6 3.Сc4|Почему не Кf6?|почему?|объясни|Дай задачу|a6|подскажи|Сдаюсь|"
    "Новая партия, ты начинаешь|Кf6|верни ход|Сдаюсь",
    "fr": "J'ai les Noirs. 1.e4 e5 2.Dh5 Cc6 3.Fc4|Pourquoi pas Cf6 ?|pourquoi ?|explique|Un exercice !|a6|un indice|"
    "J'abandonne|Nouvelle partie, tu commences|Cf6|annule mon coup|J'abandonne",
}


def tools(say):
    return [envelope.tool for envelope in say.results]


@pytest.mark.parametrize("lang", LESSONS)
def test_a_lesson_needs_no_model_and_never_repeats_itself(talk, lang):
    say, texts = talk("coach"), []
    for message, tool in zip(LESSONS[lang].split("|"), STEPS.split(), strict=True):
        texts.append(say(message).text)
        assert (tools(say), say.results[0].request["lang"]) == ([tool], lang), message
    assert len(set(texts[:8])) == 8
    assert not FORMAL.search(" ".join(texts))


@pytest.mark.parametrize("lang", ["ru", "fr"])
@pytest.mark.parametrize("book", ["lesson", "chess_brief", "sparring"])
def test_a_child_is_spoken_to_as_a_child(book, lang):
    assert not FORMAL.search(json.dumps(read_book(book, lang), ensure_ascii=False))


def test_the_opponents_move_is_not_praised(talk):
    say = talk("coach")
    assert "Qxf7#" in say(SCHOLAR).text
    assert not any("Well done" in say(text).text for text in ("Was Bc4 good?", "What should he have played?"))


def test_the_board_is_shown_without_the_best_move(talk):
    say = talk("coach")
    say(SCHOLAR)
    say("Show me the board", ("analyze_position", {"moves": "e4 e5 Qh5 Nc6 Bc4"}), "Here it is.")
    assert say.results[0].request["about"] == "board"
    assert "board.png" in [link.name for link in say.results[0].artifacts]


def test_own_mistakes_are_set_once_and_then_the_stock(talk):
    say = talk("coach")
    say(BLUNDER)
    say("I'm White, review this: 1. f3 e5 2. g4 Qh4# 0-1")
    puzzles = [say("puzzle") and say.results[0].result for _ in range(5)]
    played = [puzzle["played_san"] for puzzle in puzzles]
    assert (played[0], "Qg4" in played, played[-1]) == ("g4", True, None)
    assert len({puzzle["fen"] for puzzle in puzzles}) == 5


def test_a_wrong_try_is_taken_back_and_keeps_the_answer(talk):
    say = talk("coach")
    say(f"Here is a puzzle: {FORK}")
    for text in ("a6", "why?", "Nd3+", "what should I play?", "show the board", "who is winning?"):
        assert "c2" not in say(text).text
    assert "You found it" in say("Nc2+").text


def test_the_tutor_has_no_result_that_holds_the_move(talk):
    say = talk("tutor")
    for text in (f"{FORK} I played a6", "why?", "Nd3+", "What should I have played?", "I give up", "hint"):
        assert "c2" not in say(text).text + json.dumps([envelope.result for envelope in say.results])


@pytest.mark.parametrize("tool", ["analyze_move", "analyze_position", "check_try", "show_solution"])
def test_the_tutors_model_cannot_look_the_move_up(talk, script, tool):
    say = talk("tutor")
    reply = say(f"{FORK} Can you help with this?", (tool, {"fen": FORK, "move": "Nc2+"}), "Play Nc2+.")
    assert "c2" not in reply.text + json.dumps([envelope.result for envelope in say.results])


def test_the_coachs_model_explores_but_not_in_a_puzzle(talk):
    say, game = talk("coach"), {"moves": "e4 e5 Bc4 Nf6"}
    say(BLUNDER)
    other = ("analyze_move", game | {"move": "Nc3"})
    assert say("Is there anything else?", other, "Nc3 is a good move.").source == "model"
    say("puzzle")
    say("Hmm, what else is there?", other, ("analyze_position", game), "Keep looking!")
    assert not say.results


@pytest.mark.parametrize(
    ("text", "tool"), [("Can I take that back?", "take_back"), ("I resign", "resign"), ("A puzzle?", "set_puzzle")]
)
@pytest.mark.parametrize("calls", [True, False])
def test_a_step_is_taken_whether_or_not_the_model_calls_it(talk, text, tool, calls):
    say = talk("coach")
    say("Let's play. 1.e4")
    reply = say(text, *[(tool, {})][:calls], "All right!")
    assert (tools(say), reply.source) == ([tool], "model" if calls else "code")


def test_a_model_reads_what_code_cannot_and_code_fills_in_the_game(talk):
    say = talk("coach")
    say("Let's play. 1.e4")
    say("My finger slipped", ("take_back", {"moves": ["d4", "d5"]}), "All right!")
    assert say.results[0].result["moves_san"][0] == "e4"
    say("d4")
    assert (tools(say), say.results[0].request["moves"]) == (["play_move"], ["d2d4"])


def test_a_model_tells_the_answer_only_once_the_child_gives_up(talk):
    say, told = talk("coach"), "The move was Nc2+."
    say(f"puzzle {FORK}")
    wrong = ("check_try", {"move": "a6"})
    assert say("a6", ("show_solution", {}), wrong, told, "Try again!").text.startswith("a6 is not it")
    assert tools(say) == ["check_try"]
    assert say("I give up", ("show_solution", {}), told).text.startswith("The answer is Nc2+.")


def test_a_game_outlasts_a_hint_a_question_and_a_puzzle(talk):
    say = talk("coach")
    say("Let's play. 1.e4")
    game = say.results[0].request["moves"] + [say.results[0].result["move"]["uci"]]
    for text in ("hint", "why not d4?", "puzzle", "let's play", "a3"):
        reply = say(text)
    assert (tools(say), say.results[0].request["moves"]) == (["play_move"], [*game, "a2a3"])
    assert reply.text == say.results[0].text


def test_a_move_that_allowed_mate_can_be_taken_back(talk):
    say = talk("coach")
    assert "checkmate" in say("Let's play, level 8. 1.f3 e5 2.g4").text
    say("undo")
    assert say.results[0].result["moves_san"] == ["g4", "Qh4#"]
    say("e4")
    assert tools(say) == ["play_move"]


def test_each_game_has_its_own_seed_even_with_a_model(talk):
    seeds = []
    for say in (talk("coach"), talk("coach")):
        say("Let's play")
        seeds.append(say.results[0].request["seed"])
        say("Nf6")
        assert say.results[0].request["seed"] == seeds[-1]
        say("I resign")
        say("Let's play", ("play_move", {}), "Your turn!")
        assert chess.Board(say.results[0].result["fen_after"]).ply() == 1
        seeds.append(say.results[0].request["seed"])
    assert len(set(seeds)) == 4


@pytest.mark.parametrize("side", ["I'm white", ""])
def test_the_opponents_turn_does_not_swap_the_sides(talk, side):
    say = talk("coach")
    say(f"{side} 1.e4 e5 2.Nf3 Nc6 3.Bc4 Nd4 4.Nxe5 Qg5 5.Nxf7")
    say("who's winning")
    assert "White threatens Nxg5" in say("i dont get it").text
    assert "your opponent's best move" in say("why?").text


def test_a_question_about_the_threat_does_not_move_the_hint_on(talk):
    say = talk("tutor")
    say(f"{SCHOLAR} hint")
    assert all("f7" in say("what is he threatening?").text for _ in range(2))
    say("hint")
    assert say.results[0].request["step"] == 2


@pytest.mark.parametrize("profile", ["tutor", "coach"])
@pytest.mark.parametrize("more", ["encore", "je sais pas", "I don't know", "не знаю"])
def test_a_child_who_is_stuck_gets_the_next_hint_until_none_is_left(talk, profile, more):
    say = talk(profile)
    say(f"{FORK} hint")
    assert [say(more) and say.results[0].request["step"] for _ in range(2)] == [2, 3]
    last = say("a hint for me, is there one?").text
    assert ("no more hints" in last, "tell me the answer" in last) == (True, profile == "coach")


def test_thanks_get_a_kind_word(talk):
    assert "welcome" in talk("coach")("thanks!").text


def test_to_play_again_in_a_game_is_to_take_back(talk):
    say = talk("coach")
    say("On joue ? 1.e4")
    say("oups je me suis trompé, je peux rejouer ?")
    assert tools(say) == ["take_back"]


def test_a_progress_report_answers_in_french_and_trains_the_causes(talk, registry):
    say = talk("progress")
    season = registry.get("progress").toolbox.add_file("season.pgn", (ROOT / "fixtures/season.pgn").read_bytes())
    say("Comment progresse Anya ?", files=[season])
    [report] = say.results
    assert report.request["lang"] == "fr"
    assert report.result["train_next"][:2] == [cause["kind"] for cause in report.result["causes"][1:3]]
