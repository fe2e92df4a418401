"""What a beginner is taught against a lone king: make its box smaller, and bring your own king."""

from math import log2

import chess

from calculators.chess import exchange

POINTS_PER_HALVING = 3.0
POINTS_PER_KING_STEP = 3.0


def is_alone(board: chess.Board) -> bool:
    """Whether the opponent has only a king, and the side to move a queen or a rook to box it in with."""
    return board.occupied_co[not board.turn].bit_count() == 1 and bool(board.queens | board.rooks)


def boxing(board: chess.Board, move: chess.Move) -> float:
    """The appeal of a move, in the points of `habits.APPEAL`."""
    after = exchange.after(board, [move])
    distance = chess.square_manhattan_distance(*chess.SquareSet(after.kings))
    return -POINTS_PER_HALVING * log2(len(box(after))) - POINTS_PER_KING_STEP * distance


def box(board: chess.Board) -> chess.SquareSet:
    """The squares that the king of the side to move could walk to, if nothing else moved.

    >>> [chess.square_name(square) for square in box(chess.Board("7k/8/8/5Q2/8/8/8/K7 b - - 0 1"))]
    ['h6', 'g7', 'g8', 'h8']
    """
    reached = board.pieces(chess.KING, board.turn)
    # The king is lifted, as it shields no square behind it.
    without_king = board.copy(stack=False)
    without_king.remove_piece_at(*reached)
    attacked = chess.SquareSet()
    for square in chess.SquareSet(without_king.occupied):
        attacked |= without_king.attacks(square)
    frontier = list(reached)
    while frontier:
        steps = chess.SquareSet(chess.BB_KING_ATTACKS[frontier.pop()]) - attacked - reached
        reached |= steps
        frontier.extend(steps)
    return reached
