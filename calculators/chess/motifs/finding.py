"""What a detector is given, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import chess

from calculators.chess import exchange
from specs.chess import Motif, PlacedPiece


@dataclass(frozen=True)
class Moment:
    """A position, and a line whose first move is the one to explain."""

    board: chess.Board
    line: tuple[chess.Move, ...]
    mates: bool

    @property
    def move(self) -> chess.Move:
        return self.line[0]

    @cached_property
    def after(self) -> chess.Board:
        return exchange.after(self.board, [self.move])

    @cached_property
    def given(self) -> int:
        """What the other side won by the move before, where that is known."""
        if not self.board.move_stack:
            return 0
        earlier = self.board.copy(stack=1)
        return exchange.haul(earlier, earlier.pop())

    @cached_property
    def line_gain(self) -> int:
        """The material that the line wins, net of the move before it."""
        return exchange.line_gain(self.board, self.line) - self.given


@dataclass(frozen=True)
class Finding:
    """A motif, the vocabulary's sentence for it, and the pieces that fill that sentence."""

    motif: Motif
    sentence: str
    pieces: Mapping[str, tuple[PlacedPiece, ...]]
    gain: int | None


def placed(board: chess.Board, *squares: chess.Square) -> tuple[PlacedPiece, ...]:
    pieces = board.piece_map()
    return tuple(
        PlacedPiece(
            color=chess.COLOR_NAMES[pieces[square].color],
            piece=chess.piece_name(pieces[square].piece_type),
            square=chess.square_name(square),
        )
        for square in squares
    )
