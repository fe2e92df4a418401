"""Makes `puzzles.epd` from careless games of the engine: `python -m calculators.chess.lesson.puzzle_maker`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from random import Random

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool, Search
from calculators.chess.reasons.lines import Line
from calculators.chess.scoring import judge, win_pct
from calculators.chess.tactics import found_in
from specs.chess import Label, Motif

_PUZZLES, _MOST_OF_A_MOTIF = 30, 6
_PLAYING_NODES = 1_500
_CARELESS_SHARE = 0.3
_FIRST_PLY, _LAST_PLY = 10, 90
_WINNING_PCT, _DECIDED_PCT = 65, 95


def _only_move(pool: EnginePool, board: chess.Board, nodes: int) -> chess.Move | None:
    """The move that wins, if the next best is a blunder."""
    best, *others = pool.start(board, nodes, lines=2).result()
    is_alone = bool(others) and judge(best.score, others[0].score) is Label.BLUNDER
    return best.line[0] if is_alone and win_pct(best.score) >= _WINNING_PCT else None


def _game(pool: EnginePool, chance: Random) -> Iterator[tuple[chess.Board, Search]]:
    """Its positions, until it is decided. A careless move is any that does not step on to an attacked square."""
    board = chess.Board()
    while board.ply() < _LAST_PLY and not board.is_game_over():
        [best] = pool.search([board], _PLAYING_NODES)
        if board.ply() >= _FIRST_PLY and not board.is_check():
            yield chess.Board(board.fen()), best
        if win_pct(best.score) > _DECIDED_PCT:
            return
        quiet = [move for move in board.legal_moves if not board.is_attacked_by(not board.turn, move.to_square)]
        board.push(chance.choice(quiet) if quiet and chance.random() < _CARELESS_SHARE else best.line[0])


def _motif(board: chess.Board, best: Search) -> Motif | None:
    tactics = found_in(Line(board, best.line, best.score), Label.BEST, "en")
    return next((tactic.motif for tactic in tactics if not tactic.after_san), None)


def _puzzles(pool: EnginePool) -> Iterator[str]:
    """At most one from a game. The search that judges a child's try, and a deep one, must agree on its only move."""
    made = Counter[Motif]()
    for seed in count():
        for board, best in _game(pool, Random(seed)):
            motif = _motif(board, best) if win_pct(best.score) >= _WINNING_PCT else None
            if not motif or made[motif] == _MOST_OF_A_MOTIF:
                continue
            if all(_only_move(pool, board, nodes) == best.line[0] for nodes in NODES.values()):
                made[motif] += 1
                yield board.epd({"bm": best.line[0], "c0": str(motif)})
                break


if __name__ == "__main__":
    with closing(EnginePool(size=1)) as engines, Path(__file__).with_name("puzzles.epd").open("w", buffering=1) as file:
        for line in islice(_puzzles(engines), _PUZZLES):
            print(line, file=file)
