"""Positions that remember how they were reached, and the moves that a mention can be in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import chess

from calculators.chess.moves import read_move
from calculators.chess.spelling import readings
from specs.contract import Lang
from specs.errors import InvalidInput, NeedsInput


@dataclass(eq=False)
class Position:
    """`move` led here from `parent`. The board has no move stack, and is never changed."""

    board: chess.Board
    parent: "Position | None" = field(default=None, repr=False)
    move: chess.Move = field(default_factory=chess.Move.null)
    _children: dict[chess.Move, "Position"] = field(default_factory=dict, repr=False)
    _meanings: dict[tuple[str, frozenset[Lang]], tuple[chess.Move, ...] | None] = field(default_factory=dict)

    @cached_property
    def key(self) -> str:
        """Equal for equal positions, whatever their move counters."""
        return self.board.epd()

    def after(self, move: chess.Move) -> "Position":
        if move not in self._children:
            board = self.board.copy(stack=False)
            board.push(move)
            board.clear_stack()
            self._children[move] = Position(board, self, move)
        return self._children[move]

    def back(self) -> Iterator["Position"]:
        """This position and those before it, the latest first."""
        position: Position | None = self
        while position:
            yield position
            position = position.parent

    def moves_spelled(self, spelling: str, notations: frozenset[Lang]) -> tuple[chess.Move, ...] | None:
        """The one legal move, or none; None if it can be several."""
        if (spelling, notations) not in self._meanings:
            self._meanings[spelling, notations] = self._read(spelling, notations)
        return self._meanings[spelling, notations]

    def was_reached_by(self, spellings: Iterable[str], notations: frozenset[Lang]) -> bool:
        square = chess.square_name(self.move.to_square)
        return self.parent is not None and any(
            self.parent.moves_spelled(spelling, notations) == (self.move,)
            for spelling in spellings
            if square[1] in spelling or "-" in spelling
        )

    def _read(self, spelling: str, notations: frozenset[Lang]) -> tuple[chess.Move, ...] | None:
        # A refusal by `read_move` costs milliseconds, for its suggestions, so plain misfits never reach it.
        if not self._may_fit(spelling, notations):
            return ()
        try:
            return (read_move(self.board, spelling, notations),)
        except NeedsInput:
            return None
        except InvalidInput:
            return ()

    def _may_fit(self, spelling: str, notations: frozenset[Lang]) -> bool:
        board = self.board
        for reading in readings(spelling, notations):
            if reading.target is None or (reading.piece in (None, chess.KING) and reading.rank in (0, 7)):
                if any(board.generate_castling_moves()):
                    return True
                if reading.target is None:
                    continue
            movers = board.pieces_mask(reading.piece, board.turn) if reading.piece else chess.BB_ALL
            if any(board.generate_legal_moves(movers, chess.BB_SQUARES[reading.target])):
                return True
        return False
