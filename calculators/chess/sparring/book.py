"""The partner's small book of common openings."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

import chess

# Each line with how often it is chosen.
MAIN_LINES = {
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6": 6,
    "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 Nc3 d6": 6,
    "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7 O-O O-O": 4,
    "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Na5": 3,
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7": 4,
    "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6": 1,
    "e4 e5 Nf3 Nc6 Bb5 Nf6 d3 Bc5": 2,
    "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 Bb4": 4,
    "e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4": 4,
    "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5": 3,
    "e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6 Nc3 Be7": 3,
    "e4 e5 Bc4 Nf6 d3 Nc6 Nf3 Bc5": 3,
    "e4 e5 Nc3 Nf6 Bc4 Nc6 d3 Bc5": 2,
    "e4 e5 f4 exf4 Nf3 d5": 1,
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6": 3,
    "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 d6": 3,
    "e4 c5 c3 d5 exd5 Qxd5 d4 Nf6": 1,
    "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6": 2,
    "e4 e6 d4 d5 Nc3 Nf6 Bg5 Be7": 2,
    "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6": 2,
    "e4 c6 d4 d5 e5 Bf5 Nf3 e6": 1,
    "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6": 3,
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O": 5,
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6": 3,
    "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5": 2,
    "d4 d5 Bf4 Nf6 e3 e6 Nf3 Bd6": 4,
    "d4 d5 Nf3 Nf6 e3 e6 Bd3 c5": 2,
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O": 2,
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O": 2,
    "d4 Nf6 Nf3 d5 Bf4 e6": 1,
    "c4 e5 Nc3 Nf6 Nf3 Nc6": 3,
    "Nf3 d5 d4 Nf6 c4 e6": 2,
    "Nf3 Nf6 g3 d5 Bg2 e6": 1,
}
# Tries for Scholar's Mate. They stop short of the defence, which the partner has to find by itself.
BEGINNER_LINES = {
    "e4 e5 Qh5 Nc6 Bc4": 5,
    "e4 e5 Bc4 Bc5 Qh5": 2,
    "e4 e5 Bc4 Nc6 Qf3": 2,
}


def book_moves(board: chess.Board, *, beginner: bool) -> Mapping[chess.Move, int]:
    """The book's moves in a position, each with its weight.

    >>> sorted(move.uci() for move in book_moves(chess.Board(), beginner=False))
    ['c2c4', 'd2d4', 'e2e4', 'g1f3']
    """
    return {board.parse_san(san): weight for san, weight in _book(beginner).get(board.epd(), {}).items()}


@cache
def _book(beginner: bool) -> Mapping[str, Mapping[str, int]]:
    book: dict[str, Counter[str]] = defaultdict(Counter)
    for line, weight in (MAIN_LINES | BEGINNER_LINES if beginner else MAIN_LINES).items():
        board = chess.Board()
        for san in line.split():
            book[board.epd()][san] += weight
            board.push_san(san)
    return dict(book)
