"""A review beside a plain python-chess loop over the same positions at the same nodes. Needs two idle cores."""

from collections.abc import Iterator
from statistics import median

import chess
import chess.engine

from agent_tools import settings
from benchmarks.bench_chess import GAME
from benchmarks.measure import Row, fresh_toolbox, time_ms
from calculators.chess.analysis import NODES
from calculators.chess.engine import find_stockfish


def _plain_loop(engine: chess.engine.SimpleEngine) -> None:
    board = chess.Board()
    for san in (*GAME.split(), "--"):
        engine.analyse(board, chess.engine.Limit(nodes=NODES["normal"]))
        board.push_san(san)


def rows() -> Iterator[Row]:
    ours, plain = [], []
    with (
        fresh_toolbox() as toolbox,
        chess.engine.SimpleEngine.popen_uci(find_stockfish(settings.stockfish())) as engine,
    ):
        toolbox.call("review_game", {"pgn": "1. a3 a6"})
        for round_number in range(5):  # Another tag each time, so that no call is answered from the store.
            ours.append(time_ms(toolbox.call, "review_game", {"pgn": f'[Round "{round_number}"]\n\n{GAME}'}))
            plain.append(time_ms(_plain_loop, engine))
    yield Row("`review_game`, 24 plies", median(ours), "a plain python-chess loop", median(plain), "ratio ≤ 0.625")
