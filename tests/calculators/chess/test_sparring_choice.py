from collections import Counter
from contextlib import closing

import chess
import pytest

from agent_tools import settings
from calculators.chess.engine import EnginePool
from calculators.chess.sparring.book import BEGINNER_LINES, MAIN_LINES, book_moves
from calculators.chess.sparring.choice import Strength, choose_move
from calculators.chess.sparring.mistakes import Sight
from calculators.chess.sparring.partner import LEVELS

SEEDS = 40
SCHOLAR = "e4 e5 Qh5 Nc6 Bc4"
AT_A_GLANCE = Strength(nodes=1, blunder_p=1)


@pytest.fixture(scope="module")
def pool():
    with closing(EnginePool(settings.stockfish(), size=1)) as engines:
        yield engines


def played(moves: str) -> chess.Board:
    board = chess.Board()
    for san in moves.split():
        board.push_san(san)
    return board


def choices(pool, board, strength=LEVELS[1], seeds=SEEDS) -> Counter[str]:
    return Counter(board.san(choose_move(pool, board, strength, seed)) for seed in range(seeds))


def test_the_book_is_legal_and_only_beginners_bring_the_queen_out():
    for line in MAIN_LINES | BEGINNER_LINES:
        played(line)
    board, sortie = played("e4 e5"), chess.Move.from_uci("d1h5")
    assert sortie in book_moves(board, beginner=True)
    assert sortie not in book_moves(board, beginner=False)


@pytest.mark.parametrize("level", [1, 8])
def test_e4_is_mostly_answered_with_e5(pool, level):
    replies = choices(pool, played("e4"), LEVELS[level])
    assert SEEDS / 2 < replies["e5"] < SEEDS


def test_a_beginner_sometimes_falls_for_scholars_mate(pool):
    replies = choices(pool, played(SCHOLAR))
    assert 0.3 * SEEDS < sum(replies[san] for san in ("g6", "Qe7", "Qf6", "Nh6", "d5")) < 0.9 * SEEDS


def test_a_beginner_sometimes_misses_a_mate_in_one(pool):
    assert 0.4 * SEEDS < choices(pool, played(f"{SCHOLAR} Nf6"))["Qxf7#"] < 0.9 * SEEDS


def test_a_beginner_usually_recaptures(pool):
    replies = choices(pool, played("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"))
    assert replies["dxc6"] + replies["bxc6"] > 0.8 * SEEDS


def test_a_glance_grabs_a_pawn_and_a_search_sees_the_back_rank(pool):
    board = chess.Board("4r1k1/p4ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    assert choices(pool, board, AT_A_GLANCE)["Rxa7"] > 0.2 * SEEDS
    assert "Rxa7" not in choices(pool, board, Strength(nodes=5_000, blunder_p=0.001), seeds=5)


def test_long_and_backward_moves_are_missed_most():
    board = chess.Board("4k3/8/8/8/3B4/8/P7/4K3 w - - 0 1")
    seen = Counter(board.san(move) for seed in range(200) for move in Sight(str(seed), 0.7).own_moves(board))
    assert 200 == seen["Be5"] > seen["Bh8"] > seen["Ba1"]


def test_a_beginner_keeps_its_queen_and_drives_the_king_to_the_edge(pool):
    for seed in range(3):
        board, reached_edge = chess.Board("8/8/8/4k3/8/8/8/3QK3 w - - 0 1"), False
        while board.ply() < 40 and not board.is_game_over():
            board.push(choose_move(pool, board, LEVELS[1] if board.turn else Strength(1_000, 0), seed))
            reached_edge |= bool(set(chess.square_name(board.king(chess.BLACK))) & set("ah18"))
        assert board.queens
        assert reached_edge


def test_with_no_blunders_the_move_is_the_engines(pool):
    board = played(SCHOLAR)
    [search] = pool.search([board], 2_000)
    assert choices(pool, board, Strength(2_000, 0), seeds=3) == {board.san(search.line[0]): 3}


@pytest.mark.parametrize("strength", [AT_A_GLANCE, Strength(1, 0.5), Strength(1, 5e-324)])
@pytest.mark.parametrize(
    "board",
    [
        chess.Board("7k/8/8/8/8/8/1q6/K7 w - - 0 1"),
        chess.Board("8/P6k/8/8/8/8/8/6K1 w - - 0 1"),
        chess.Board("4k3/8/8/8/8/8/8/RK6 w A - 0 1", chess960=True),
    ],
)
def test_the_move_is_legal_at_the_extremes(pool, board, strength):
    assert all(board.is_legal(choose_move(pool, board, strength, seed)) for seed in range(4))
