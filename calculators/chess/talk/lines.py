"""A position with the moves that led to it, in a form that can be stored."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import chess

from calculators.chess.position import read_position
from specs.contract import Contract


class Position(Contract):
    """Where `moves`, in UCI, lead from `fen`."""

    fen: str = chess.STARTING_FEN
    moves: tuple[str, ...] = ()

    @staticmethod
    def set_up(board: chess.Board) -> "Position":
        return Position(fen=board.fen(shredder=board.chess960))

    @property
    def board(self) -> chess.Board:
        """The caller's own copy, with no move stack."""
        return _last_board(self).copy(stack=False)

    @property
    def key(self) -> str:
        """Equal for equal positions, whatever their move counters."""
        return self.board.epd()

    @property
    def parent(self) -> "Position":
        return self.cut(-1)

    @property
    def mover(self) -> chess.Color:
        """The side that made the last move."""
        return not self.board.turn

    def tail(self, plies: int) -> "Position":
        """The same position, with only its last moves."""
        return Position(fen=Position.set_up(self.cut(-plies).board).fen, moves=self.moves[-plies:])

    def cut(self, plies: int) -> "Position":
        return Position(fen=self.fen, moves=self.moves[:plies])

    def after(self, *moves: chess.Move) -> "Position":
        return Position(fen=self.fen, moves=(*self.moves, *map(chess.Move.uci, moves)))

    def leads_to(self, other: "Position | None") -> bool:
        return other is not None and (self.fen, self.moves) == (other.fen, other.moves[: len(self.moves)])

    def walk(self) -> Iterator[chess.Board]:
        """One board, as it stands at the start and after each move."""
        yield (board := read_position(self.fen))
        for uci in self.moves:
            board.push(chess.Move.from_uci(uci))
            yield board

    def as_request(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


START = Position()


@lru_cache(maxsize=64)
def _last_board(position: Position) -> chess.Board:
    *_, board = position.walk()
    return board.copy(stack=False)
