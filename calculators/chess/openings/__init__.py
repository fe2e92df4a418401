"""Names the opening of a game by its positions, so that the order of the moves does not matter.

A row of `lines.tsv` holds a key of the book `openings`, an ECO code, the moves, and the position that they reach.
The position is written out so that loading replays nothing; a test keeps it true to the moves.
"""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import chess

from specs.chess import Opening
from specs.languages import Lang
from specs.vocabulary import Words

# No line has more than four captures, so the rest of a long game is passed over unread.
FEWEST_PIECES = 28


@dataclass(frozen=True)
class Line:
    key: str
    eco: str
    moves: str
    position: str


@cache
def lines() -> Mapping[str, Line]:
    """The named lines, by position."""
    text = files(__name__).joinpath("lines.tsv").read_text(encoding="utf-8")
    return {row["position"]: Line(**row) for row in csv.DictReader(text.splitlines(), delimiter="\t")}


def position_of(board: chess.Board) -> str:
    """The pieces and the side to move. Castling rights are left out, as a typed FEN often lacks them."""
    return f"{board.board_fen()} {'w' if board.turn else 'b'}"


def opening_of(board: chess.Board, lang: Lang) -> Opening | None:
    """The latest position of the game that has a name. A board with no moves is looked up by itself.

    >>> board = chess.Board()
    >>> for san in "e4 e5 Bc4 Nf6 Nf3 Nc6 a3".split():
    ...     _ = board.push_san(san)
    >>> opening_of(board, "ru")
    Opening(eco='C55', name='Защита двух коней')
    """
    line = next(_passed(board), None)
    return Opening(eco=line.eco, name=Words("openings", lang)(line.key)) if line else None


def keys_of(board: chess.Board) -> tuple[str, ...]:
    """Of every named position that the game has passed, in order."""
    return tuple(line.key for line in _passed(board))[::-1]


def _passed(board: chess.Board) -> Iterator[Line]:
    board = board.copy()
    while True:
        if board.occupied.bit_count() >= FEWEST_PIECES and (line := lines().get(position_of(board))):
            yield line
        if not board.move_stack:
            return
        board.pop()
