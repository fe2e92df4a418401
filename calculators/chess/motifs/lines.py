"""Two pieces on one line of an enemy bishop, rook or queen: the shape of a pin and of a skewer."""

from collections.abc import Iterator
from typing import NamedTuple

import chess


class Lineup(NamedTuple):
    attacker: chess.Square
    front: chess.Square
    behind: chess.Square


def lines_against(board: chess.Board, color: chess.Color) -> Iterator[Lineup]:
    """Pieces of a color that alone shield another from an enemy slider."""
    own = board.occupied_co[color]
    for attacker in chess.SquareSet((board.bishops | board.rooks | board.queens) & board.occupied_co[not color]):
        for front in board.attacks(attacker) & own:
            for behind in chess.SquareSet(chess.ray(attacker, front) & own):
                if chess.between(attacker, behind) & board.occupied == chess.BB_SQUARES[front]:
                    yield Lineup(attacker, front, behind)
