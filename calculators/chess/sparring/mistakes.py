"""What a beginner overlooks: long and backward moves, mates, and the opponent's threats."""

from dataclasses import dataclass
from random import Random

import chess

from calculators.chess import exchange
from calculators.chess.sparring.habits import goes_back, takes_last_mover

# Chances of being overlooked, which add up. For the partner's own moves they are multiplied by `blunder_p`.
PER_SQUARE_OF_DISTANCE = 0.1
BACKWARD = 0.3
MATE = 0.35
STALEMATE = 0.1
THREAT_ELSEWHERE = 0.35
# All eyes are on the piece that has just moved.
SHARE_FOR_LAST_MOVER = 0.4


def obscurity(board: chess.Board, move: chess.Move) -> float:
    """How easily a move is overlooked for its shape. A king's moves never are.

    >>> board = chess.Board("4k3/8/8/8/3B4/8/8/4K3 w - - 0 1")
    >>> [round(obscurity(board, board.parse_san(san)), 1) for san in ("Be5", "Bh8", "Ba1", "Kd1")]
    [0.0, 0.3, 0.5, 0.0]
    """
    if board.piece_type_at(move.from_square) == chess.KING:
        return 0.0
    chance = PER_SQUARE_OF_DISTANCE * (chess.square_distance(move.from_square, move.to_square) - 1)
    if goes_back(board, move):
        chance += BACKWARD
    return chance * SHARE_FOR_LAST_MOVER if takes_last_mover(board, move) else chance


@dataclass(frozen=True)
class Sight:
    """The blind spots of one turn. Each move has one draw, whatever is tried before it."""

    seed: str
    blunder_p: float

    def own_moves(self, board: chess.Board) -> list[chess.Move]:
        """The moves that come to mind, at least one, in an order that depends on the position alone."""
        moves = sorted(board.legal_moves, key=chess.Move.uci)
        return [move for move in moves if self._sees_own(board, move)] or moves

    def material_won(self, board: chess.Board, move: chess.Move) -> int:
        """What a move seems to net: what it takes, less the best capture in reply that is noticed."""
        after = exchange.after(board, [move])
        noticed = [reply for reply in after.generate_legal_captures() if self._sees_reply(after, reply)]
        return exchange.haul(board, move) - max([0, *(exchange.gain(after, reply) for reply in noticed)])

    def sees_stalemate(self, board: chess.Board, move: chess.Move) -> bool:
        return exchange.after(board, [move]).is_stalemate() and self._sees("stalemate", STALEMATE * self.blunder_p)

    def _sees_own(self, board: chess.Board, move: chess.Move) -> bool:
        chance = obscurity(board, move)
        if exchange.after(board, [move]).is_checkmate():
            chance += MATE
        return self._sees(move.uci(), chance * self.blunder_p)

    def _sees_reply(self, board: chess.Board, reply: chess.Move) -> bool:
        chance = obscurity(board, reply)
        if not takes_last_mover(board, reply):
            chance += THREAT_ELSEWHERE
        return self._sees(reply.uci(), chance)

    def _sees(self, what: str, chance_to_miss: float) -> bool:
        return Random(f"{self.seed} {what}").random() >= chance_to_miss
