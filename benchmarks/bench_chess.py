"""A whole `analyze_move` call beside two bare python-chess searches of the same size. Needs two idle cores."""

from collections.abc import Iterator
from statistics import median

import chess
import chess.engine

from agent_tools import settings
from benchmarks.measure import Row, fresh_toolbox, time_ms
from calculators.chess.analysis import NODES
from calculators.chess.engine import find_stockfish

# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
GAME = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8"


def rows() -> Iterator[Row]:
    ours, bare, board = [], [], chess.Board()
    limit = chess.engine.Limit(nodes=NODES["normal"])
    with (
        fresh_toolbox() as toolbox,
        chess.engine.SimpleEngine.popen_uci(find_stockfish(settings.stockfish())) as engine,
    ):
        toolbox.call("analyze_move", {"move": "a3"})
        for san in GAME.split():
            before = board.copy()
            board.push_san(san)
            ours.append(time_ms(toolbox.call, "analyze_move", {"fen": before.fen(), "move": san}))
            bare.append(sum(time_ms(lambda b: engine.analyse(b, limit, game=object()), b) for b in (before, board)))
    yield Row("`analyze_move`", median(ours), "two bare searches", median(bare), "ratio ≤ 0.85")
