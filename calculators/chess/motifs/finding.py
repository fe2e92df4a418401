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
    def landing(self) -> chess.Square:
        """Where the moved piece stands afterwards. Castling may be written as the king taking its rook."""
        king = self.after.king(self.board.turn)
        return king if king is not None and self.board.is_castling(self.move) else self.move.to_square

    @cached_property
    def next(self) -> "Moment | None":
        """The same side's next move, if the line goes that far."""
        if len(self.line) < 3:
            return None
        return Moment(exchange.after(self.board, self.line[:2]), self.line[2:], self.mates)

    @cached_property
    def wins(self) -> int:
        """What the move nets once the exchange on its square is played out."""
        return exchange.gain(self.board, self.move)

    def then_falls(self, square: chess.Square) -> bool:
        """Whether the next own move takes the piece that stands on a square after this one, and that pays."""
        then = self.next
        if then is None or then.move.to_square != square or self.after.color_at(square) != self.after.turn:
            return False
        reply = self.line[1]
        return square not in (reply.from_square, reply.to_square) and (then.wins > 0 or self.mates)

    def takes_soon(self, attacker: chess.Square, target: chess.Square) -> bool:
        """Whether one piece takes another within three more moves, neither having moved, in a line that pays."""
        if not self.mates and self.line_gain <= 0:
            return False
        for move in self.line[1:7]:
            if {move.from_square, move.to_square} & {attacker, target}:
                return (move.from_square, move.to_square) == (attacker, target)
        return False

    @cached_property
    def if_taken(self) -> tuple["Moment", ...]:
        """Why the line does not take the moved piece at once: each way to take it, with each piece then won.

        An engine sees a combination coming and gives up something else, so its line may not show the point.
        """
        if len(self.line) < 2 or self.line[1].to_square == self.landing or self.mates:
            return ()
        lines = []
        for reply in exchange.captures_of(self.after, self.landing):
            taken = exchange.after(self.after, [reply])
            others = taken.occupied_co[self.after.turn] & ~taken.pawns & ~chess.BB_SQUARES[reply.to_square]
            lines += [(self.move, reply, capture) for capture in taken.generate_legal_moves(to_mask=others)]
        paying = [line for line in lines if exchange.line_gain(self.board, line) > 0]
        return tuple(Moment(self.board, line, mates=False) for line in paying)

    def sans(self, plies: int) -> tuple[str, ...]:
        board = self.board.copy(stack=False)
        return tuple(board.san_and_push(move) for move in self.line[:plies])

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

    @property
    def stake(self) -> int | None:
        """The gain of a motif that wins no one piece: that of its line, or None for a mate."""
        return None if self.mates else max(0, self.line_gain)


@dataclass(frozen=True)
class Finding:
    """A motif, the vocabulary's sentence for it, and the pieces that fill that sentence."""

    motif: Motif
    sentence: str
    pieces: Mapping[str, tuple[PlacedPiece, ...]]
    gain: int | None
    line_san: tuple[str, ...] = ()
    """For a later move of the line, the moves up to and including it. Empty for the first move."""

    @property
    def ply(self) -> int:
        """The place in the line of the move that carries it out: 0, 2, 4 or 6."""
        return max(len(self.line_san) - 1, 0)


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
