"""How the partner chooses: from its book, at a glance, or after a search."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from random import Random

import chess
from chess.engine import Score

from calculators.chess import exchange
from calculators.chess.engine import EnginePool
from calculators.chess.sparring import lone_king
from calculators.chess.sparring.book import book_moves
from calculators.chess.sparring.habits import appeal
from calculators.chess.sparring.mistakes import Sight

BEGINNER_BLUNDER_P = 0.5
# By this ply the chance of forgetting the book has grown from nothing to `blunder_p`.
BOOK_PLIES = 10
CANDIDATES = 5
# At a glance, a pawn is worth this many points of appeal.
POINTS_PER_PAWN = 2.0
# After a search, a point of appeal is worth this many centipawns, times `blunder_p`.
CP_PER_POINT = 100
# A mate outweighs any material, and a faster mate any appeal.
MATE_CP = 1_000_000
CP_PER_MOVE_TO_MATE = 1_000


@dataclass(frozen=True)
class Strength:
    """`blunder_p` is the chance of moving at a glance. Blind spots and the pull of habits grow with it."""

    nodes: int
    blunder_p: float


def choose_move(pool: EnginePool, board: chess.Board, strength: Strength, seed: int) -> chess.Move:
    """The same game, strength and seed give the same move."""
    # A string seeds alike in every process, and the position makes each move of a game a new draw.
    turn = f"{seed} {board.fen()}"
    chance = Random(turn)
    book = book_moves(board, beginner=strength.blunder_p >= BEGINNER_BLUNDER_P)
    if book and chance.random() >= strength.blunder_p * board.ply() / BOOK_PLIES:
        return _draw(chance, book)
    if strength.blunder_p == 0:
        return pool.search([board], strength.nodes)[0].line[0]
    sight = Sight(turn, strength.blunder_p)
    is_hasty = chance.random() < strength.blunder_p
    searched = {} if is_hasty else _points_by_search(pool, board, strength, sight)
    points = searched or _points_at_a_glance(board, sight)
    most = max(points.values())
    return _draw(chance, {move: exp(value - most) for move, value in points.items()})


def _points_at_a_glance(board: chess.Board, sight: Sight) -> dict[chess.Move, float]:
    """Material and habit. A mate that comes to mind is played; the opponent's mates are not seen at all."""
    moves = sight.own_moves(board)
    mates = [move for move in moves if exchange.after(board, [move]).is_checkmate()]
    going_on = [move for move in moves if not sight.sees_stalemate(board, move)]
    return {
        move: _habit(board, move) + POINTS_PER_PAWN * sight.material_won(board, move)
        for move in mates or going_on or moves
    }


def _points_by_search(
    pool: EnginePool, board: chess.Board, strength: Strength, sight: Sight
) -> dict[chess.Move, float]:
    """Those of the engine's best moves that come to mind, which may be none."""
    seen = sight.own_moves(board)
    searches = pool.start(board, strength.nodes, CANDIDATES).result()
    scores = {search.line[0]: _centipawns(search.score) for search in searches if search.line[0] in seen}
    best_cp, cp_per_point = max(scores.values(), default=0), CP_PER_POINT * strength.blunder_p
    return {move: _habit(board, move) + (cp - best_cp) / cp_per_point for move, cp in scores.items()}


def _habit(board: chess.Board, move: chess.Move) -> float:
    return lone_king.boxing(board, move) if lone_king.is_alone(board) else appeal(board, move)


def _centipawns(score: Score) -> int:
    mate = score.mate()
    if mate is None:
        return score.score(mate_score=MATE_CP)
    return (MATE_CP if mate > 0 else -MATE_CP) - CP_PER_MOVE_TO_MATE * mate


def _draw(chance: Random, weights: Mapping[chess.Move, float]) -> chess.Move:
    [move] = chance.choices([*weights], [*weights.values()])
    return move
