"""Why a move has its label: the plain cause first, and nothing that is not so on the board."""

import random
from contextlib import closing
from itertools import pairwise

import chess
import pytest

from calculators.chess.analysis import Searches, explain
from calculators.chess.assessment.imbalances import advantages
from calculators.chess.engine import EnginePool
from calculators.chess.reasons import threats
from calculators.chess.reasons.drawbacks import drawbacks
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.purposes import purposes
from calculators.chess.reasons.wording import sentence
from specs.chess import EngineInfo, Theme
from specs.contract import LANGS
from specs.vocabulary import Noun, entries
from tests.calculators.chess.board_truths import TRUTHS, Scene

SCHOLAR = "e4 e5 Qh5 Nc6 Bc4"
NODES = 3000


def analyse(toolbox, move, **position):
    return toolbox.call("analyze_move", {"move": move} | position)


def kinds(envelope):
    return [reason["kind"] for reason in envelope.result["reasons"]]


@pytest.mark.parametrize(
    ("position", "move", "kind", "told"),
    [
        ({"moves": "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"}, "Nf6", "missed_recapture", "did not take back the bishop on c6"),
        ({"moves": SCHOLAR}, "Nf6", "ignored_threat", "was threatening Qxf7#"),
        ({"moves": SCHOLAR}, "g6", "stops_threat", "g6 stops the threat of Qxf7#"),
        ({"moves": "e4 e5 Bc4 Nf6"}, "Qg4", "hanging_piece", "can answer Nxg4"),
        ({"moves": "e4 e5 Bc4 Nf6"}, "Bxf7+", "bad_trade", "the bishop on c4 for the pawn on f7"),
        ({"moves": "e4 e5 Qh5 Nc6 Bc4 Qf6"}, "Qxf7+", "bad_trade", "Kxf7 you have given a bishop for a pawn"),
        ({"moves": "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5"}, "Bxf7+", "good_trade", "takes the pawn on f7 with check"),
        ({"moves": "e4 e5"}, "Ke2", "king_safety", "no longer castle"),
        ({"moves": "e4 d5"}, "Nc3", "tempo", "d4 attacks the knight on c3"),
        ({"moves": "d4 d5"}, "Nf3", "development", "Nf3 develops"),
        ({"moves": "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"}, "dxc6", "recapture", "takes back the bishop on c6"),
        ({"fen": "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"}, "Qf7", "stalemate", "only a draw"),
        ({"fen": "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1"}, "Kd2", "king_activity", "king"),
    ],
)
def test_the_plain_cause_comes_first(toolbox, position, move, kind, told):
    envelope = analyse(toolbox, move, **position)
    assert kinds(envelope)[0] == kind
    assert told in envelope.text
    for lang in LANGS:
        own = analyse(toolbox, envelope.request["move"], **position, lang=lang)
        facts = " ".join([own.text, *(reason["fact"] for reason in own.result["reasons"])])
        assert toolbox.guard(facts, [own.id]).violations == ()


def test_what_the_best_move_allows_too_is_no_reason(toolbox):
    envelope = analyse(toolbox, "Qh5", fen="rn2kbnr/p1p1pppp/4p3/1p6/4b3/N7/PPPB1PPP/R2QK1NR w KQkq - 0 6")
    assert not any(
        "g2" in each["fact"] for each in envelope.result["reasons"] + envelope.result["tactics_against_student"]
    )


def test_an_exchange_is_no_free_piece_and_a_mating_check_no_fork(toolbox):
    exchange = analyse(toolbox, "h6", fen="r4rk1/1p3ppp/2p2n2/p3bRB1/4P3/P1NP4/1PP3PP/1R5K b - - 1 20")
    assert ("hanging_piece" in kinds(exchange), exchange.result["gives_away"]) == (False, None)
    mating = analyse(toolbox, "f3", fen="5rk1/8/p2R2p1/1p4Pp/4qp2/1P2n2Q/PB4P1/7K b - - 0 43")
    assert "fork" not in kinds(mating)


def test_a_piece_given_away_in_a_won_game_is_never_called_good(toolbox):
    envelope = analyse(toolbox, "Qd7+", fen="4k2r/ppp2ppp/8/8/8/2N2N2/PPP2PPP/R2QK2R w KQk - 0 15")
    assert (envelope.result["gives_away"], kinds(envelope)[0]) == ("queen", "hanging_piece")
    replies = ("Qd7+ is a good move!", "Qd7+ is not a good move.", envelope.text)
    assert [toolbox.guard(reply, [envelope.id]).ok for reply in replies] == [False, True, True]


def test_a_queen_that_is_won_back_is_not_given_away(toolbox):
    assert analyse(toolbox, "Qxf7+", moves="e4 e5 Qh5 Nc6 Bc4 Qf6").result["gives_away"] == "bishop"


def test_a_trade_of_queens_is_called_that(toolbox):
    assert "Qxd8+ trades queens" in analyse(toolbox, "Qxd8+", moves="d4 d6 c4 e5 dxe5 dxe5").text


def test_a_sound_sacrifice_gives_nothing_away(toolbox):
    envelope = analyse(toolbox, "Qg8+", fen="5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1")
    assert (envelope.result["gives_away"], kinds(envelope)[0]) == (None, "mate_in_2")


def test_an_equal_move_is_not_held_up(toolbox):
    envelope = analyse(toolbox, "a8=Q", fen="8/P6k/8/8/8/8/8/6K1 w - - 0 1")
    assert (envelope.result["best_move"]["is_clearly_better"], "best move was" in envelope.text) == (False, False)


def test_every_sentence_has_a_check():
    sentences = {key for key in entries("reasons") if key.startswith(("does.", "bad.", "threat.", "has."))}
    assert sentences - {"does.takes"} == TRUTHS.keys()


def casual_game(pool, chance):
    """Each position with its search. Every third move or so is a random one."""
    board = chess.Board()
    while not board.is_game_over() and board.ply() < 110:
        (search,) = pool.search([board], NODES)
        yield board.copy(), search
        is_random = chance.random() < 0.3 and abs(search.score.score(mate_score=9999)) < 400
        quiet = [move for move in board.legal_moves if not board.is_attacked_by(not board.turn, move.to_square)]
        board.push(chance.choice(quiet or [*board.legal_moves]) if is_random else search.line[0])


def observations_in(pool, chance):
    """Those that were chosen, and all that could have been, each with its board and with the side that it is of."""
    for (board, best), (after, reply) in pairwise(casual_game(pool, chance)):
        passed = threats.start_search(pool, board, 10 * NODES)()
        detail = explain(board, after.peek(), Searches(best, reply, passed, EngineInfo(name="", nodes=1)), "en").detail
        best_line, played = Line(board, best.line, best.score), Line(board, (after.peek(), *reply.line), -reply.score)
        threat = threats.threat_in(passed, best_line)
        weighed = [*purposes(best_line, threat), *drawbacks(played, best_line)]
        yield from ((board, each, None) for each in (*detail.observations, *(found for _, found in weighed)))
        if threat:
            yield board, threat.observe(Theme.IGNORED_THREAT, "threat"), None
        yield from ((board, each, side) for side in chess.COLORS for each in advantages(best_line, side))


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_every_fact_is_true_on_the_board(seed):
    chance, false, seen = random.Random(seed), [], set()
    with closing(EnginePool(size=1)) as pool:
        for board, observation, side in (each for _ in range(2) for each in observations_in(pool, chance)):
            seen.add(observation.sentence)
            if not TRUTHS[observation.sentence](Scene(board, observation, side)):
                false.append((board.fen(), observation.sentence, observation.line, observation.subject))
            for lang in LANGS:
                assert sentence(observation, board, lang, side=Noun({"nom": "X"})).endswith(".")
    assert false == []
    assert len(seen) > len(TRUTHS) / 2
