"""Peak memory of `calcgate batch` at N and at 10 N games, all different. The engines' own is not counted."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import chess
import psutil

from benchmarks.measure import Row

GAMES = 100
PLIES = 20


def _game(seed: int) -> str:
    """With level evaluations of its own, so that the time goes into the batch and not into searches."""
    chance, board, moves = random.Random(seed), chess.Board(), []
    while board.ply() < PLIES and not board.is_game_over():
        moves.append(board.san_and_push(chance.choice(list(board.legal_moves))) + " { [%eval 0.1] }")
    return f'[Round "{seed}"]\n\n{" ".join(moves)} *\n\n'


def _peak_mb(games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "games.pgn").write_text("".join(map(_game, range(games))))
        command = [str(Path(sys.executable).with_name("calcgate")), "batch", f"{folder}/games.pgn"]
        command += ["--out", f"{folder}/out.jsonl", "--evals", "pgn", "--effort", "fast"]
        peak = 0
        with subprocess.Popen(command, env=os.environ | {"CALCGATE_HOME": folder}, stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, psutil.Process(run.pid).memory_info().rss)
                time.sleep(0.05)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
    return peak / 1e6


def rows() -> Iterator[Row]:
    many, few = _peak_mb(10 * GAMES), _peak_mb(GAMES)
    yield Row(f"`batch`, peak memory at {10 * GAMES} games", many, f"{GAMES} games", few, "ratio ≤ 1.1", "MB")
