"""Scores every position of a game once, and labels its moves."""

from collections.abc import Iterable
from functools import cached_property

import chess
from chess.engine import Cp, Mate, Score

from calculators.chess.analysis import Searches, explain
from calculators.chess.engine import EnginePool, Search
from calculators.chess.games.accuracy import game_accuracy
from calculators.chess.pgn import Game
from calculators.chess.reasons import threats
from calculators.chess.scoring import judge, win_pct
from specs import progress
from specs.chess import EngineInfo, Label, MoveDetail
from specs.contract import Lang

_START = Cp(15)
_GRAVEST_FIRST = (Label.BLUNDER, Label.MISTAKE, Label.INACCURACY)


class JudgedGame:
    """Position `at` is the one before move `at`, from 0. Scores are for the side to move."""

    def __init__(self, pool: EnginePool, game: Game, nodes: int, *, use_evals: bool = False) -> None:
        self.game, self._pool, self.engine = game, pool, EngineInfo(name=pool.name(), nodes=nodes)
        self.boards = [game.start.copy()]
        for move in game.moves:
            self.boards.append(self.boards[-1].copy())
            self.boards[-1].push(move)
        self._given = {
            at: score.pov(self.boards[at].turn) for at, score in enumerate(game.evals, 1) if score and use_evals
        }
        self.given_count = len(self._given)
        if use_evals and game.start.epd() == chess.Board().epd():
            self._given[0] = _START
        self._is_over = self.boards[-1].is_game_over()
        if self._is_over:
            self._given[len(game.moves)] = Mate(0) if self.boards[-1].is_checkmate() else Cp(0)
        self._searches: dict[int, Search] = {}
        self._search(at for at in range(len(self.boards)) if at not in self._given)
        self.scores: list[Score] = [
            self._given[at] if at in self._given else self._searches[at].score for at in range(len(self.boards))
        ]
        self.labels = [self._label(at) for at in range(len(game.moves))]
        self._search(near for at in self.marked_down for near in (at, at + 1))

    def _search(self, positions: Iterable[int]) -> None:
        last = len(self.boards) - self._is_over
        wanted = [at for at in dict.fromkeys(positions) if at not in self._searches and at < last]
        for at, answer in [(at, self._pool.start(self.boards[at], self.engine.nodes)) for at in wanted]:
            self._searches[at] = answer.result()[0]
            progress.advance()

    def _label(self, at: int) -> Label:
        # The file's numbers alone decide: a short search often picks the very move that a deeper one condemns.
        is_first_choice = at not in self._given and self._searches[at].line[0] == self.game.moves[at]
        if is_first_choice or self.boards[at + 1].is_checkmate():
            return Label.BEST
        return judge(self.scores[at], -self.scores[at + 1])

    @cached_property
    def marked_down(self) -> list[int]:
        return [at for at, label in enumerate(self.labels) if label.marked_down]

    def white_score(self, at: int) -> Score:
        return self.scores[at] if self.boards[at].turn else -self.scores[at]

    @cached_property
    def white_win_pcts(self) -> list[float]:
        return [win_pct(self.white_score(at)) for at in range(len(self.boards))]

    def drop_pct(self, at: int) -> float:
        return win_pct(self.scores[at]) - win_pct(-self.scores[at + 1])

    def accuracy(self, color: chess.Color) -> float | None:
        return game_accuracy(self.white_win_pcts, self.game.start.turn, color)

    def slips(self, color: chess.Color) -> list[int]:
        """The side's moves that are marked down: the one that let the mate in, then by label, then by cost."""
        own = [at for at in self.marked_down if self.boards[at].turn == color]
        is_mated = self.boards[-1].is_checkmate() and self.boards[-1].turn == color
        fatal = [at for at in own if is_mated and self._allows_mate(at)][-1:]
        return sorted(own, key=lambda at: (at not in fatal, _GRAVEST_FIRST.index(self.labels[at]), -self.drop_pct(at)))

    def _allows_mate(self, at: int) -> bool:
        return (self.scores[at + 1].mate() or 0) > 0 or at + 2 == len(self.game.moves)

    def better_line(self, at: int) -> tuple[chess.Move, ...]:
        line = self._searches[at].line if self.labels[at].marked_down else ()
        return line if line[:1] != (self.game.moves[at],) else ()

    def explained(self, at: int, lang: Lang) -> MoveDetail:
        """A move that is marked down, as `analyze_move` would explain it from the same scores."""
        best = Search(self.scores[at], self._searches[at].line)
        reply = Search(self.scores[at + 1], self._searches[at + 1].line) if at + 1 in self._searches else None
        passed = threats.start_search(self._pool, self.boards[at], self.engine.nodes)
        searches = Searches(best, reply, passed(), self.engine)
        detail = explain(self.boards[at], self.game.moves[at], searches, lang, self.labels[at]).detail
        assert isinstance(detail, MoveDetail)
        return detail
