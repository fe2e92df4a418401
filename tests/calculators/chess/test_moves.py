import random

import chess
import pytest

from calculators.chess.moves import notations_for, play_through, read_move
from calculators.chess.position import read_position
from specs import InvalidInput, NeedsInput
from specs.language.moves import localized

ITALIAN = "rnbqkb1r/pppp1ppp/5n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3"
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "7k/4P3/8/8/8/8/8/K7 w - - 0 1"
TWO_TAKERS = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"


def read(fen, text, lang="en"):
    return read_move(read_position(fen), text, notations_for([], lang)).uci()


@pytest.mark.parametrize(
    ("fen", "texts", "uci"),
    [
        (ITALIAN, "Qg4 Dg4 Фg4 ♕g4 ♛g4 d1g4 D1G4 Qd1-g4 d1–g4 qg4 dg4 фg4 Qg4?? Qg4!? 3.Qg4 Ｑg4", "d1g4"),
        (ITALIAN, "Bxf7+ Bf7 С:f7+ Сf7: Fxf7 Схf7 bxf7", "c4f7"),
        (ITALIAN, "Nc3 Cc3 Кс3 Кc3 nc3 b1c3", "b1c3"),
        (ITALIAN, "Ke2 Крe2 Кре2 Kpe2 ♔e2", "e1e2"),
        (ITALIAN, "a4 а4 A4 a2-a4 Pa4", "a2a4"),
        (CASTLES, "O-O 0-0 o-o О-О OO e1g1 e1h1", "e1g1"),
        (CASTLES, "O-O-O 0-0-0 0–0–0 e1c1", "e1c1"),
        (PROMOTES, "e8=Q e8Q+ e7e8q e8=D e8Ф e8(Q) e8=♕", "e7e8q"),
        (PROMOTES, "e8=R e8=T e8Л", "e7e8r"),
        (PROMOTES, "e8=N e8=C e8К", "e7e8n"),
        (PROMOTES, "e8=B e8=F e8С e8с", "e7e8b"),
        (TWO_TAKERS, "bxc3 b:c3", "b2c3"),
        (TWO_TAKERS, "Bxc3", "d2c3"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "exd6 exd6e.p. ed6 е:d6", "e5d6"),
    ],
)
def test_spellings_of_one_move(fen, texts, uci):
    assert {text: read(fen, text) for text in texts.split()} == dict.fromkeys(texts.split(), uci)


@pytest.mark.parametrize(
    ("fen", "text", "lang", "choices"),
    [
        (CASTLES, "Rf1", "fr", ["e1f1", "h1f1"]),
        ("4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1", "Nd2", "en", ["b1d2", "f3d2"]),
        (TWO_TAKERS, "bc3", "en", ["b2c3", "d2c3"]),
        (PROMOTES, "e8", "en", ["e7e8q", "e7e8n"]),
        (PROMOTES, "e8C", "ru", ["e7e8b", "e7e8n"]),
        (ITALIAN, "Ce2", "ru", ["c4e2", "g1e2"]),
    ],
)
def test_two_legal_readings_are_asked_about(fen, text, lang, choices):
    with pytest.raises(NeedsInput) as refusal:
        read(fen, text, lang)
    assert all(choice in refusal.value.message for choice in choices)


def test_r_is_a_rook_in_english_and_a_king_in_a_french_game():
    assert read(CASTLES, "Rf1") == "h1f1"
    assert read_move(chess.Board(CASTLES), "Rf1", notations_for(["Cf3"], "fr")).uci() == "e1f1"


@pytest.mark.parametrize(
    ("fen", "text", "says"),
    [
        (None, "Qz9", "is not a move"),
        (None, "--", "is not a move"),
        (None, "0000", "is not a move"),
        (None, "", "is not a move"),
        (None, "Ke2", "own pawn stands on e2"),
        (None, "Nf4", "no white knight can reach f4. The nearest legal moves: Nf3"),
        (None, "e7e5", "white has no piece on e7"),
        (None, "Nxf3", "nothing to capture on f3"),
        (None, "e4#", "not checkmate"),
        (None, "e4+", "not check"),
        (None, "O-O", "in the way"),
        (CASTLES, "Kg1", "no white king can reach g1"),
        (PROMOTES, "e8=K", "promotes to a queen"),
        ("4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "e2 is pinned"),
        ("4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1", "a3", "would stay in check"),
        ("3r2k1/8/8/8/8/8/8/4K3 w - - 0 1", "Kd1", "would be in check on d1"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "Kg8", "ended in stalemate"),
    ],
)
def test_an_illegal_move_says_why(fen, text, says):
    with pytest.raises(InvalidInput, match=says):
        read(fen, text)


def test_an_illegal_earlier_move_is_named():
    with pytest.raises(InvalidInput, match=r"At move 2\.\.\. 'Bb6'") as refusal:
        play_through(chess.Board(), ["e4", "e5", "Nf3", "Bb6"], "en")
    assert refusal.value.field == "moves[3]"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("spelling", ["en", "fr", "ru", "uci"])
def test_random_games_read_back_in_every_notation(seed, spelling):
    chance = random.Random(seed)
    game = chess.Board.from_chess960_pos(chance.randrange(960)) if seed % 2 else chess.Board()
    texts = []
    while len(texts) < 160 and not game.is_game_over():
        move = chance.choice([*game.generate_castling_moves()] or list(game.legal_moves))
        texts.append(move.uci() if spelling == "uci" else localized(game.san(move), spelling))
        game.push(move)
    board = game.root()
    play_through(board, texts, "fr")
    assert board.move_stack == game.move_stack


@pytest.mark.parametrize(
    ("fen", "says"),
    [
        ("6k1/5ppp/8/8/8/8/8/R7 w - - 0 1", "king is missing"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "not to move is in check"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
        ("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1", "castling rights"),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3", "whose move"),
        ("hello", "not a FEN"),
    ],
)
def test_impossible_positions_are_refused(fen, says):
    with pytest.raises(InvalidInput, match=says):
        read_position(fen)
