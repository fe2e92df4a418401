"""The tools of a lesson, called by themselves."""

import chess
import pytest

from calculators.chess.lesson.puzzles import stock
from specs.contract import LANGS
from specs.errors import InvalidInput
from tests.samples import QUEEN, ROOT
from tests.thorough import first_then_thorough

PUZZLES = (ROOT / "calculators/chess/lesson/puzzles.epd").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("seed", first_then_thorough(*range(len(PUZZLES))))
def test_a_stock_puzzle_is_solved_by_its_move_and_tells_it_to_no_other(toolbox, seed):
    board, notes = chess.Board.from_epd(PUZZLES[seed])
    [best], fen = notes["bm"], stock()[seed]
    assert toolbox.call("check_try", {"fen": fen, "move": best.uci()}).result["is_solved"]
    other = next(move for move in board.legal_moves if move.to_square != best.to_square)
    wrong = toolbox.call("check_try", {"fen": fen, "move": other.uci()})
    assert not wrong.result["is_solved"]
    assert chess.square_name(best.to_square) not in wrong.text + str(wrong.result)


def test_a_puzzles_move_may_not_be_said_and_its_request_names_its_position(toolbox):
    puzzle = toolbox.call("set_puzzle", {"seed": len(PUZZLES) + 1})
    board, notes = chess.Board.from_epd(PUZZLES[1])
    assert puzzle.request["fen"] == board.fen()
    assert not toolbox.guard(f"Try {board.san(notes['bm'][0])}.", [puzzle.id]).ok
    assert toolbox.replay(puzzle.id).equal
    assert toolbox.artifact(puzzle.id, "board.png").startswith(b"\x89PNG")


def test_any_sound_defence_solves_a_position_that_has_several(toolbox):
    game = {"moves": "e4 e5 Qh5 Nc6 Bc4"}
    solved = [toolbox.call("check_try", game | {"move": move}).result["is_solved"] for move in ("g6", "Qe7", "Nf6")]
    assert solved == [True, True, False]


def test_why_says_who_takes_what(toolbox):
    assert "With Nxg4 your opponent takes the queen." in toolbox.call("explain_move", QUEEN).text


def test_the_opponents_blunder_does_not_cost_the_student_a_queen(toolbox):
    theirs = toolbox.call("explain_move", QUEEN | {"by": "opponent"})
    assert toolbox.guard("Your knight on f6 takes the queen.", [theirs.id]).ok
    assert not toolbox.guard("Your queen on g4 is lost.", [theirs.id]).ok


def test_only_moves_that_were_played_can_be_taken_back(toolbox):
    assert toolbox.call("take_back", {"moves": "1.e4 e5 2.Nf3", "plies": 1}).result["moves_san"] == ["Nf3"]
    with pytest.raises(InvalidInput):
        toolbox.call("take_back", {"moves": ["e4"]})


@pytest.mark.parametrize("about", ["reasons", "answer"])
def test_a_quiet_answer_is_told_with_what_it_attacks(toolbox, about):
    request = {"moves": "e4 e5 Nf3 Nc6 Bc4 Nd4", "move": "Nxe5", "about": about}
    assert "Qg5 attacks the knight on e5 and the pawn on g2." in toolbox.call("explain_move", request).text
    for lang in LANGS:
        envelope = toolbox.call("explain_move", request | {"lang": lang})
        assert toolbox.guard(envelope.text, [envelope.id]).violations == ()


def test_a_line_runs_to_its_loss(toolbox):
    text = toolbox.call("explain_move", {"moves": "e4 e5 Nf3 Nc6 Bc4 Nd4", "move": "Nxe5"}).text
    assert "With Qxe5 your opponent takes the knight." in text


def test_a_try_that_allows_mate_is_told_so(toolbox):
    request = {"moves": "e4 e5 Qh5 Nc6 Bc4", "move": "Nf6", "show_line": True}
    assert "ends in checkmate" in toolbox.call("check_try", request).text
    for lang in LANGS:
        envelope = toolbox.call("check_try", request | {"lang": lang})
        assert toolbox.guard(envelope.text, [envelope.id]).violations == ()


def test_a_try_that_leaves_its_piece_to_be_taken_is_told_so(toolbox):
    request = {"fen": "r3kb1r/pppbpppp/5n2/q2PN3/1n6/2N2Q2/PPP2PPP/R1B1KB1R b KQkq - 0 8", "move": "Bc6"}
    assert "the bishop on c6 where your opponent can take it" in toolbox.call("check_try", request).text
    for lang in LANGS:
        envelope = toolbox.call("check_try", request | {"lang": lang})
        assert toolbox.guard(envelope.text, [envelope.id]).violations == ()


@pytest.mark.parametrize("tool", ["name_opening", "analyze_position"])
@pytest.mark.parametrize("lang", LANGS)
def test_an_openings_name_brings_the_only_colon(toolbox, tool, lang):
    text = toolbox.call(tool, {"moves": "e4 e5 Nf3 Nc6 Bc4 Nd4", "lang": lang}).text
    assert text.split(".")[0].count(":") <= 1
