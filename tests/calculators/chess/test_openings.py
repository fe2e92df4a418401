import re
from importlib.resources import files

import chess
import pytest

from calculators.chess.openings import FEWEST_PIECES, lines, opening_of, position_of
from specs.chess import Opening
from specs.vocabulary import entries


def played(moves: str) -> chess.Board:
    board = chess.Board()
    for san in moves.split():
        board.push_san(san)
    return board


def test_every_line_reaches_its_position():
    for line in lines().values():
        board = played(line.moves)
        assert line.position == position_of(board), line.moves
        assert len(board.piece_map()) >= FEWEST_PIECES, line.moves
        assert re.fullmatch(r"[A-E]\d\d", line.eco), line.moves


def test_no_position_is_listed_twice():
    _, *rows = files("calculators.chess.openings").joinpath("lines.tsv").read_text(encoding="utf-8").splitlines()
    assert len(rows) == len(lines())


def test_every_line_has_a_name_and_every_name_a_line():
    assert {line.key for line in lines().values()} == set(entries("openings"))


@pytest.mark.parametrize(
    ("lang", "name"), [("en", "Italian Game"), ("ru", "Итальянская партия"), ("fr", "Partie italienne")]
)
def test_another_order_of_moves_has_the_same_name(lang, name):
    assert opening_of(played("Nf3 Nc6 e4 e5 Bc4"), lang) == Opening(eco="C50", name=name)


def test_a_game_keeps_its_latest_name_and_the_board_is_untouched():
    board = played("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 Nxe4 Nxe4 h6 Bxe7 Qxe7")
    assert opening_of(board, "en") == Opening(eco="B90", name="Sicilian Defense: Najdorf Variation")
    assert len(board.move_stack) == 16


def test_a_bare_position_is_named_only_if_it_is_listed():
    assert opening_of(chess.Board(f"{played('e4 e6').board_fen()} w - - 0 1"), "en").name == "French Defense"
    assert opening_of(chess.Board(played("e4 e6 h4").fen()), "en") is None
    assert opening_of(chess.Board(), "en") is None
