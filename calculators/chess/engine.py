"""A pool of warm Stockfish processes whose searches repeat exactly."""

import atexit
import os
import shutil
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue

import chess
import chess.engine

from specs.errors import Unavailable
from specs.wording import say

# Results repeat only with one thread, a fixed hash size, a node limit and `ucinewgame` before each search.
_OPTIONS = {"Threads": 1, "Hash": 16}
_MOST_ENGINES = 16
_SLOWEST_NODES_PER_S = 20_000
_FAULTS = (chess.engine.EngineError, OSError, TimeoutError)
_INSTALL = "Install Stockfish (`apt-get install stockfish`, `dnf install stockfish` or `brew install stockfish`)"


@dataclass(frozen=True)
class Search:
    """The engine's view of a position: a score for the side to move, and best play."""

    score: chess.engine.Score
    line: tuple[chess.Move, ...]


@dataclass(frozen=True)
class _Job:
    board: chess.Board
    nodes: int
    lines: int
    answer: Future[list[Search]]


def find_stockfish(setting: str | None) -> str:
    """The engine's path: the setting, else on PATH, else where Debian puts it."""
    if setting:
        if found := shutil.which(setting):
            return found
        raise Unavailable(
            f"CALCGATE_STOCKFISH is {setting!r}, which is not a program. Correct it, or unset it.",
            text=say("engine.missing"),
        )
    if found := shutil.which("stockfish") or shutil.which("/usr/games/stockfish"):
        return found
    raise Unavailable(
        f"No chess engine was found. {_INSTALL}, or set CALCGATE_STOCKFISH to its path.", text=say("engine.missing")
    )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class EnginePool:
    """Single-threaded engines, started as they are needed, up to one for each core.

    An engine that dies or hangs is replaced, and its search is repeated once. Engines stop on `close`,
    at exit, and, as Stockfish quits at the end of its input, when this process is killed.
    """

    def __init__(self, setting: str | None = None, size: int | None = None, patience_s: float = 10) -> None:
        self._setting = setting
        self._size = size or min(usable_cores(), _MOST_ENGINES)
        self._patience_s = patience_s
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._workers: list[threading.Thread] = []
        self._engines: set[chess.engine.SimpleEngine] = set()
        self._waiting = 0
        self._name: str | None = None
        self._closed = False

    def name(self) -> str:
        """The engine's own name and version."""
        if self._name is None:
            self.search([chess.Board()] * 2, nodes=1)  # Two, as an analysis is about to need both.
        assert self._name is not None
        return self._name

    def versions(self) -> dict[str, str]:
        return {"engine": self.name(), "python-chess": chess.__version__}

    def search(self, boards: Sequence[chess.Board], nodes: int) -> list[Search]:
        """Search valid, unfinished positions at the same time."""
        started = [self.start(board, nodes) for board in boards]
        return [answer.result()[0] for answer in started]

    def start(self, board: chess.Board, nodes: int, lines: int = 1) -> Future[list[Search]]:
        """Begin one search. Its answer has the best lines, the best first; fewer where there are fewer moves."""
        job = _Job(board.copy(), nodes, lines, Future())
        with self._lock:
            if self._closed:
                raise Unavailable(say("engine.stopped"))
            self._waiting += 1
            if not self._workers:
                atexit.register(self.close)
            while len(self._workers) < min(self._size, self._waiting):
                # python-chess's own threads inherit `daemon`, so that they cannot hold up the exit.
                self._workers.append(threading.Thread(target=self._work, name="stockfish", daemon=True))
                self._workers[-1].start()
            self._jobs.put(job)
        return job.answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            engines = list(self._engines)
        for engine in engines:
            engine.close()
        for _ in self._workers:
            self._jobs.put(None)
        for worker in self._workers:
            worker.join(self._patience_s)
        atexit.unregister(self.close)

    def _work(self) -> None:
        engine = None
        while job := self._jobs.get():
            for last_try in (False, True):
                try:
                    engine = engine or self._start()
                    job.answer.set_result(self._search(engine, job))
                    break
                except Exception as fault:
                    self._stop(engine)
                    engine = None
                    if last_try:
                        job.answer.set_exception(_explained(fault))
            with self._lock:
                self._waiting -= 1
        self._stop(engine)

    def _start(self) -> chess.engine.SimpleEngine:
        if self._closed:
            raise Unavailable(say("engine.stopped"))
        engine = chess.engine.SimpleEngine.popen_uci(find_stockfish(self._setting), timeout=self._patience_s)
        with self._lock:
            self._engines.add(engine)
            self._name = engine.id.get("name", "unnamed engine")
        return engine

    def _stop(self, engine: chess.engine.SimpleEngine | None) -> None:
        if engine is not None:
            engine.close()
            engine.returncode.exception(self._patience_s)  # Waits until the process is gone.
            with self._lock:
                self._engines.discard(engine)

    def _search(self, engine: chess.engine.SimpleEngine, job: _Job) -> list[Search]:
        watchdog = threading.Timer(self._patience_s + job.nodes / _SLOWEST_NODES_PER_S, engine.close)
        watchdog.start()
        try:
            with engine.analysis(
                job.board,
                chess.engine.Limit(nodes=job.nodes),
                game=object(),
                multipv=job.lines if job.lines > 1 else None,
                info=chess.engine.INFO_SCORE | chess.engine.INFO_PV,
                options={name: value for name, value in _OPTIONS.items() if name in engine.options},
            ) as analysis:
                return best_lines(list(analysis))
        finally:
            watchdog.cancel()


def _explained(fault: Exception) -> Exception:
    if isinstance(fault, _FAULTS):
        cause = str(fault) or "it did not answer in time"
        return Unavailable(
            f"The chess engine failed twice ({cause}). Try again, or run `calcgate doctor`.", text=say("engine.failed")
        )
    return fault


def best_lines(reports: Sequence[chess.engine.InfoDict]) -> list[Search]:
    """Each rank's last line. Ranks may stem from different depths, so a move that stands twice is dropped."""
    ranks = sorted({report.get("multipv", 1) for report in reports if report.get("pv")}) or [1]
    lines: dict[chess.Move, Search] = {}
    for rank in ranks:
        search = last_exact([report for report in reports if report.get("multipv", 1) == rank])
        lines.setdefault(search.line[0], search)
    return list(lines.values())


def last_exact(reports: Sequence[chess.engine.InfoDict]) -> Search:
    """The deepest report whose score is no bound.

    A node limit often stops a search in the middle of an iteration, with a bound and a line of a ply or two.
    """
    scored = [report for report in reports if "score" in report and report.get("pv")]
    exact = [report for report in scored if not report.get("lowerbound") and not report.get("upperbound")]
    if not scored:
        raise chess.engine.EngineError("it gave no line")
    last = (exact or scored)[-1]
    return Search(last["score"].relative, tuple(last["pv"]))
