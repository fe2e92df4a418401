"""A pool of warm Stockfish processes whose searches repeat exactly."""

import atexit
import shutil
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial

import chess
import chess.engine

from specs import progress
from specs.errors import Unavailable
from specs.fairness import FairPool, lower_priority, usable_cores
from specs.wording import say

# Results repeat only with one thread, a fixed hash size, a node limit and `ucinewgame` before each search.
_OPTIONS = {"Threads": 1, "Hash": 16}
_MOST_ENGINES = 16
_BULK_NODES, _BULK_SLOWER = 500_000, 5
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
    progress: progress.Progress

    @cached_property
    def is_bulk(self) -> bool:
        return self.progress.total > 0 or self.nodes >= _BULK_NODES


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


class EnginePool:
    """Single-threaded engines, started as they are needed: one a core for short work, and as many for bulk work.

    Bulk work is a whole game or a deep search. Its engines run at a low priority, so a move never waits for it. Callers
    take turns, and a search that nobody waits for stops.

    An engine that dies or hangs is replaced, and its search is repeated once. Engines stop on `close`,
    at exit, and, as Stockfish quits at the end of its input, when this process is killed.
    """

    def __init__(self, setting: str | None = None, size: int | None = None, patience_s: float = 10) -> None:
        self._setting, self._patience_s, size = setting, patience_s, size or min(usable_cores(), _MOST_ENGINES)
        # python-chess's own threads inherit `daemon` from these, so that they cannot hold up the exit.
        self._queues = {is_bulk: FairPool("stockfish", size) for is_bulk in (False, True)}
        self._own = threading.local()
        self._lock = threading.Lock()
        self._engines: set[chess.engine.SimpleEngine] = set()
        self._name: str | None = None
        self._closed = False
        atexit.register(self.close)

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
        if self._closed:
            raise Unavailable(say("engine.stopped"))
        job = _Job(board.copy(), nodes, lines, progress.current())
        return self._queues[job.is_bulk].submit(job.progress.owner, partial(self._work, job))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            engines = list(self._engines)
        for queue in self._queues.values():
            queue.close()
        for engine in engines:
            self._stop(engine)
        atexit.unregister(self.close)

    def _work(self, job: _Job, *, is_last_try: bool = False) -> list[Search]:
        job.progress.check()
        try:
            self._own.engine = getattr(self._own, "engine", None) or self._start(is_bulk=job.is_bulk)
            return self._search(self._own.engine, job)
        except progress.Stopped:
            raise
        except Exception as fault:
            self._stop(vars(self._own).pop("engine", None))
            if is_last_try:
                raise _explained(fault) from None
        return self._work(job, is_last_try=True)

    def _start(self, *, is_bulk: bool) -> chess.engine.SimpleEngine:
        if self._closed:
            raise Unavailable(say("engine.stopped"))
        engine = chess.engine.SimpleEngine.popen_uci(find_stockfish(self._setting), timeout=self._patience_s)
        with self._lock:
            self._engines.add(engine)
            self._name = engine.id.get("name", "unnamed engine")
        if self._closed:
            self._stop(engine)
        elif is_bulk:
            lower_priority(engine.transport.get_pid())
        return engine

    def _stop(self, engine: chess.engine.SimpleEngine | None) -> None:
        if engine is not None:
            engine.close()
            engine.returncode.exception(self._patience_s)  # Waits until the process is gone.
            with self._lock:
                self._engines.discard(engine)

    def _search(self, engine: chess.engine.SimpleEngine, job: _Job) -> list[Search]:
        usual_s = self._patience_s + job.nodes / _SLOWEST_NODES_PER_S
        watchdog = threading.Timer(usual_s * (_BULK_SLOWER if job.is_bulk else 1), engine.close)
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
                reports = []
                for report in analysis:
                    job.progress.check()
                    reports.append(report)
                return best_lines(reports)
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
