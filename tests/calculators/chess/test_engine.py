import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import chess
import pytest
from chess.engine import Cp, PovScore

from calculators.chess.engine import EnginePool, find_stockfish, last_exact
from specs.errors import Unavailable

STOCKFISH = os.environ.get("CALCGATE_STOCKFISH")
SCRIPTED = """#!{python}
import os, pathlib, sys, time
log = pathlib.Path(__file__).with_name("pids")
with log.open("a") as out:
    print(os.getpid(), file=out)
fault = ({faults} + ["none"])[len(log.read_text().split()) - 1]
for line in sys.stdin:
    if line.startswith("go") and fault == "die":
        os._exit(1)
    if line.startswith("go") and fault == "hang":
        time.sleep(60)
    answers = dict(uci="id name Scripted\\nuciok", isready="readyok", go="info score cp 7 pv e2e4\\nbestmove e2e4")
    print(answers.get(line.split()[0], ""), flush=True)
"""


def script(folder, text):
    (path := folder / "engine").write_text(text)
    path.chmod(0o755)
    return str(path)


def running(folder):
    pids = (folder / "pids").read_text().split()
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True, text=True).stdout.split()
    return [state for state in states if not state.startswith("Z")]


@pytest.mark.parametrize("fault", ["die", "hang"])
def test_a_faulty_engine_is_replaced_and_the_search_repeated(tmp_path, fault):
    engine = script(tmp_path, SCRIPTED.format(python=sys.executable, faults=[fault]))
    with closing(EnginePool(engine, size=1, patience_s=1.5)) as pool:
        assert pool.search([chess.Board()], 1)[0].score == Cp(7)
        assert len(running(tmp_path)) == 1
    assert running(tmp_path) == []


def test_a_second_fault_is_an_error_and_the_pool_recovers(tmp_path):
    engine = script(tmp_path, SCRIPTED.format(python=sys.executable, faults=["die", "die"]))
    with closing(EnginePool(engine, size=1)) as pool:
        with pytest.raises(Unavailable, match="failed twice"):
            pool.search([chess.Board()], 1)
        assert pool.search([chess.Board()], 1)[0].score == Cp(7)


def test_a_missing_engine_names_the_setting():
    with closing(EnginePool("/no/such/engine")) as pool, pytest.raises(Unavailable, match="CALCGATE_STOCKFISH"):
        pool.name()


@pytest.mark.parametrize("ending", ["pass", f"os.kill(os.getpid(), {signal.SIGKILL})"])
def test_no_engine_outlives_the_program(tmp_path, ending):
    engine = script(tmp_path, f"#!/bin/sh\necho $$ >> {tmp_path}/pids\nexec {find_stockfish(STOCKFISH)}\n")
    program = f"import os; from calculators.chess.engine import EnginePool; EnginePool({engine!r}).name(); {ending}"
    subprocess.run([sys.executable, "-c", program], timeout=60)
    deadline = time.monotonic() + 10
    while running(tmp_path) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert running(tmp_path) == []


def test_a_search_does_not_depend_on_the_ones_before_it():
    other = chess.Board("r5k1/pp3ppp/4p3/8/2P5/7P/PP3PP1/3R2K1 w - - 0 1")
    with closing(EnginePool(STOCKFISH, size=1)) as pool:
        first, _, again = pool.search([chess.Board(), other, chess.Board()], 20_000)
    assert first == again


def test_a_bound_score_does_not_cut_the_line_short():
    line = [chess.Move.from_uci(uci) for uci in ("e2e4", "e7e5", "g1f3")]
    exact = {"score": PovScore(Cp(30), chess.WHITE), "pv": line}
    bound = {"score": PovScore(Cp(90), chess.WHITE), "pv": line[:1], "lowerbound": True}
    search = last_exact([exact, bound, {}])
    assert (search.score, search.line) == (Cp(30), tuple(line))
