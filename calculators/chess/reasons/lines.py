"""An engine's line, with the positions along it and the material that changes hands."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

import chess
from chess.engine import Cp, Score

from calculators.chess import exchange
from calculators.chess.motifs.finding import placed
from specs.chess import Observation, ReasonKind

_SHORT_PLIES = 4
_TRUSTED_PLIES = 8
_LONGEST_PLIES = 14
"""The tail of a line is barely searched, so a gain counts only if it stands at both depths."""


def balance(board: chess.Board, color: chess.Color) -> int:
    """A side's lead in material."""
    return points(board, color) - points(board, not color)


def points(board: chess.Board, color: chess.Color) -> int:
    """
    >>> points(chess.Board(), chess.WHITE)
    39
    """
    return sum(board.pieces_mask(piece, color).bit_count() * exchange.VALUES[piece] for piece in chess.PIECE_TYPES[:-1])


@dataclass(frozen=True)
class Line:
    """Moves from a position. `score` and all gains are those of the side that moves first."""

    board: chess.Board
    moves: tuple[chess.Move, ...]
    score: Score

    @property
    def color(self) -> chess.Color:
        return self.board.turn

    @property
    def move(self) -> chess.Move:
        return self.moves[0]

    @property
    def mates(self) -> bool:
        return self.score.is_mate() and self.score > Cp(0)

    @property
    def is_mated(self) -> bool:
        return self.score.is_mate() and self.score < Cp(0)

    @cached_property
    def _boards(self) -> list[chess.Board]:
        boards = [self.board]
        for move in self.moves[:_LONGEST_PLIES]:
            boards.append(exchange.after(boards[-1], [move]))
        return boards

    def at(self, plies: int) -> chess.Board:
        """The position after so many moves, or after the last."""
        return self._boards[min(plies, len(self._boards) - 1)]

    @property
    def after(self) -> chess.Board:
        return self.at(1)

    @cached_property
    def reply(self) -> "Line | None":
        """The same line from the other side."""
        return Line(self.after, self.moves[1:], -self.score) if len(self.moves) > 1 else None

    def _is_quiet(self, plies: int) -> bool:
        board = self.at(plies)
        if board.is_check() and not board.is_checkmate():
            return False
        if plies < len(self.moves):
            return not exchange.haul(board, self.moves[plies])
        # A long line that ends on a capture may have been cut off before the answer.
        is_cut = plies > _SHORT_PLIES and exchange.haul(self.at(plies - 1), self.moves[-1]) and not board.is_game_over()
        return not is_cut and not exchange.threat(board, self.moves[-1].to_square)

    @cached_property
    def _rests(self) -> list[int]:
        """The places in the line where no exchange is going on."""
        return [plies for plies in range(1, len(self._boards)) if self._is_quiet(plies)] or [len(self._boards) - 1]

    def rest(self, plies: int) -> int:
        """The first such place from one on, or else the last."""
        return next((rest for rest in self._rests if rest >= plies), self._rests[-1])

    def gain_at(self, plies: int) -> int:
        return balance(self.at(plies), self.color) - balance(self.board, self.color)

    @cached_property
    def settled(self) -> int:
        """The earliest place from which the gain stays what it is at the more cautious of the two depths."""
        near, far = self.rest(_TRUSTED_PLIES), self._rests[-1]
        end = min(near, far, key=lambda plies: abs(self.gain_at(plies)))
        if self.gain_at(near) * self.gain_at(far) < 0:
            end = next((plies for plies in self._rests if not self.gain_at(plies)), end)
        start = end
        for plies in reversed([plies for plies in self._rests if plies < end]):
            if self.gain_at(plies) != self.gain_at(end):
                break
            start = plies
        return start

    @property
    def gain(self) -> int:
        return self.gain_at(self.settled)

    @property
    def collects_soon(self) -> bool:
        """Whether its second move takes more than a pawn, as after a fork, whatever is lost later."""
        return self.gain_at(min(3, len(self.moves))) >= self.gain > 1

    @property
    def is_plain(self) -> bool:
        """Whether a child can follow it to its gain. A pawn that is offered on the way, or falls late, is no lesson."""
        if abs(self.gain) > 1:
            return self.settled <= _TRUSTED_PLIES + 1
        is_offered = (
            self.settled > 2 and self.moves[self.settled - 1].to_square == self.moves[self.settled - 2].to_square
        )
        was_quiet = not exchange.haul(self.at(self.settled - 2), self.moves[self.settled - 2])
        return self.settled <= _SHORT_PLIES + 2 and not (is_offered and was_quiet)

    @property
    def payoff(self) -> int | None:
        """The first place, however late, where it has won material for good; if it can, more than a pawn."""
        ahead = sorted(takewhile(lambda plies: self.gain_at(plies) > 0, reversed(self._rests)))
        return min(ahead, key=lambda plies: self.gain_at(plies) == 1, default=None)

    def material(self, kind: ReasonKind, sentence: str, plies: int | None = None) -> Observation:
        """The line as far as its gain, or as `plies`, with the pieces that each side is left short of."""
        plies = plies or self.settled
        end = self.at(plies)
        lead = Counter(
            {piece: _lead(end, piece, self.color) - _lead(self.board, piece, self.color) for piece in _NAMES}
        )
        even = min(abs(lead[chess.KNIGHT]), abs(lead[chess.BISHOP]))
        if lead[chess.KNIGHT] * lead[chess.BISHOP] < 0:  # A knight for a bishop is no gain.
            lead.update({piece: -even if lead[piece] > 0 else even for piece in (chess.KNIGHT, chess.BISHOP)})
        won, lost = (tuple(_NAMES[piece] for piece in side.elements()) for side in (+lead, -lead))
        return self.observe(kind, sentence, plies).model_copy(update={"won": won, "lost": lost})

    def observe(self, kind: ReasonKind, sentence: str, plies: int = 1, **figures: int) -> Observation:
        return Observation(kind=kind, sentence=sentence, line=tuple(map(str, self.moves[:plies])), figures=figures)


_NAMES = {piece: chess.piece_name(piece) for piece in reversed(chess.PIECE_TYPES[:-1])}


def _lead(board: chess.Board, piece: chess.PieceType, color: chess.Color) -> int:
    return board.pieces_mask(piece, color).bit_count() - board.pieces_mask(piece, not color).bit_count()


def naming(observation: Observation, board: chess.Board, **squares: Any) -> Observation:
    """With the pieces on a square, or on several, for each slot of its sentence."""
    pieces = {slot: placed(board, *([own] if isinstance(own, int) else own)) for slot, own in squares.items()}
    return observation.model_copy(update={"pieces": observation.pieces | pieces})
