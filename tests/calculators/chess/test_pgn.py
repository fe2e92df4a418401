import random
import re
from contextlib import suppress

import chess
import chess.pgn
import pytest
from chess.engine import Cp, Mate

from calculators.chess.pgn import headers_of, notation_of, read_game, split_games, written
from calculators.tables.text import decoded
from specs.errors import InvalidInput
from specs.language.moves import localized
from tests.samples import ROOT

FILES = {
    "partiya_cp1251.pgn": "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Qd6 Re1 Kd8",
    "partie_fr.pgn": "e4 e5 Nf3 Nf6 Bc4 Nxe4 O-O d5 Re1 dxc4 Kf1 Qd5",
    "figurines.pgn": "e4 e6 d4 d5 Nc3 Bb4 Qg4 Nf6 Qxg7 Rg8 Qh6 Rg6",
    "bom_crlf.pgn": "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6 Nd6#",
    "clocks_variations.pgn": "d4 Nf6 Bf4 c5 e3 Qb6 Nc3 Qxb2 Qc1 Qxc1+ Rxc1 cxd4",
    "bare_moves.txt": "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+",
}


def text_of(name):
    return decoded((ROOT / "fixtures/files" / name).read_bytes())


def sans(game):
    board = game.start.copy()
    return " ".join(map(board.san_and_push, game.moves))


def games(text):
    return list(split_games(text.splitlines()))


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_have_them(name):
    for text in (text_of(name), decoded(text_of(name).replace("\n", "\r\n\r\n").encode("utf-16-be"))):
        [game] = map(read_game, games(text))
        assert (sans(game), read_game(written(game))) == (FILES[name], game)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("e2e4, e7e5, g1f3", "e4 e5 Nf3"),
        ("1 e4!? ± 1. ... e5+- $14 2.Nf3 +/= (2. -- {)} (=)) 2…Nc6 ½-½", "e4 e5 Nf3 Nc6"),
        ("% 1. d4\n1. e4 ; {not (a comment\ne5 {; nor { this} 1 - 0", "e4 e5"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. cxd6", "e4 a6 e5 d5 exd6 cxd6"),
        ("1. e4 e5 2. Kf3 Фe7 3. Cc4 Kpd8 4. 0-0 0-1", "e4 e5 Nf3 Qe7 Bc4 Kd8 O-O"),
        ('[FEN "7k/8/8/8/8/8/p7/4K3 b - - 0 1"] 40... a1(Q)+ 41. Ke2', "a1=Q+ Ke2"),
        ('[Variant "Chess 960"] [FEN "4k3/8/8/8/8/8/8/5KR1 w G - 0 1"] 1. O-O', "O-O"),
    ],
)
def test_spellings(text, moves):
    [game] = map(read_game, games(text))
    assert (sans(game), read_game(written(game))) == (moves, game)


@pytest.mark.parametrize(
    ("text", "move", "why"),
    [
        (text_of("illegal_move_4.pgn"), 4, "illegal"),
        (text_of("crazyhouse.pgn"), 1, "Crazyhouse"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", 3, "may mean"),
        ("1. e4 e5 2. -- Nc6", 2, "null move"),
        ("1. e4 e5 {so 2. Nf3", 2, "never closed"),
        ("1. e4 {so e5 2. Nf3 {good} Nc6", 1, "never closed"),
        ("1. e4 e5 (1... c5 2. Nf3 1-0", 2, "never closed"),
        ("1. e4 e5) 2. Nf3", 2, "bracket"),
        ("1. e4 e5 3. Nf3", 2, "missing"),
        ("1. e4 e5 2... Nf3", 2, "missing"),
        ("1. e4 e5 1-0\n2. Nf3", 2, "follows the result"),
        ("1. e4 e5; 2. Nf3 Nc6", 2, "';'"),
        ("1. e4 e5 2. N f3", 2, "not a move"),
        ('[Event "x"]\n[Round 1]\n[White "y"]\n1. e4', 1, "no part of PGN"),
        ('[Event "x"] *', 1, "no moves"),
        ('[SetUp "1"] 1. e4', 1, "no FEN"),
        ("Nf3 Nf6 Ng1 Ng8 " * 301, 601, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_game_and_the_move(text, move, why):
    [text] = games(text)
    with pytest.raises(InvalidInput, match=rf"^Game 7, (before )?move {move}\b.*{re.escape(why)}"):
        read_game(text, 7)


@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        ('[A "1"]\n\n[B "2"]\n\n1. e4\n\ne5 *', "\n", '[A "2"]\n1. d4 *'),
        ('[A "1"] 1. e4 1-0', "\ufeff", '[A "2"] 1. d4'),
        ('[A "1"]\n1. e4 {as in\n\n[Event "x"]\n1. d4 1-0\n} e5 *', "\n\n", '[A "2"]\n1. d4 *'),
        ('[A "1"]\n1. e4 {never closed *', "\n\n", '[A "2"]\n1. d4 {fine} *'),
        ('[A "1"]\n1. e4 (never closed *', "\n\n", '[A "2"]\n1. d4 *'),
        ('[A "1"]', "\n\n", '[A "2"]\n1. d4 *'),
        ("1. e4 e5 1-0", " ", "1. d4 d5 0-1"),
        ("1. e4 e5", "\n\n", "1. d4 d5"),
        ("e2e4 *", "\n", "d2d4 *"),
    ],
)
def test_where_games_part(first, between, second):
    assert games(first + between + second) == [first + "\n", second + "\n"]


def test_the_file_says_whether_r_is_a_king():
    texts = ['[FEN "7k/8/8/8/8/8/8/R3K3 w - - 0 1"] 1. Rd1', "1. Cf3"]
    assert [sans(read_game(texts[0], 1, notation)) for notation in (None, notation_of(texts))] == ["Rd1", "Kd1"]


def test_evaluations_and_headers_survive_writing():
    text = '[A "say "hi" \\\\"] 1. f3 {[%eval -0.29,20]} e5 (e6 {[%eval 9]}) 2. g4 {[%eval #-1]} Qh4# {[%eval #0]} 0-1'
    game = read_game(text)
    assert [score and score.white() for score in game.evals] == [Cp(-29), None, Mate(-1), Mate(0)]
    assert (headers_of(text), read_game(written(game))) == ({"A": 'say "hi" \\'}, game)
    assert read_game("1. e4 {[%eval 26,18]}").evals[0].white() == Cp(26)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_in_every_notation(seed):
    chance, lang = random.Random(seed), ("en", "fr", "ru")[seed % 3]
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if seed % 2 else chess.Board()
    while board.ply() < 120 and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    tags, moves = str(chess.pgn.Game.from_board(board)).split("\n\n")
    game = read_game(f"{tags}\n{localized(moves, lang)}")
    assert (game.moves, read_game(written(game))) == (tuple(board.move_stack), game)


def test_damaged_text_is_read_or_refused_and_none_is_lost():
    chance = random.Random(1)
    for _ in range(300):
        text = list(text_of(chance.choice(list(FILES))))
        for _ in range(3):
            text[chance.randrange(len(text))] = chance.choice(["", *'{}()[]";%\n\\$.1-*²'])
        parts = games(text := "".join(text))
        assert "".join("".join(parts).split()) == "".join(text.split())
        for part in parts:
            with suppress(InvalidInput):
                game = read_game(part)
                assert read_game(written(game)).moves == game.moves


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3N Nc6 D 3. Bb5 N a6 *",
        'Club final, round 2\n\n[White "A"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *',
        '[White "A"]\n[Annotator]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *',
        '[Result "0-0"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 0-0',
    ],
)
def test_marks_titles_and_a_double_forfeit_are_no_moves(text):
    [game] = games(text)
    assert len(read_game(game).moves) == 6


def test_a_lone_letter_before_a_square_that_the_piece_reaches_is_no_mark():
    with pytest.raises(InvalidInput, match="'N' is not a move"):
        read_game("1. e4 e5 2. Nf3 N c6 *")
