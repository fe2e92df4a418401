"""Follows a reply through the positions of a result, as it names moves."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import chess

from specs.facts import Position

_RECENT_MOVES = 2


class Step(NamedTuple):
    """A move with the positions around it. `is_known` if it is one of the result's lines."""

    before: chess.Board
    move: chess.Move
    after: chess.Board
    is_known: bool = False


def step_of(board: chess.Board, move: chess.Move, *, is_known: bool = False) -> Step:
    after = board.copy(stack=False)
    after.push(move)
    return Step(board, move, after, is_known)


def passed(board: chess.Board) -> chess.Board:
    return step_of(board, chess.Move.null()).after


class Lines:
    """A result's positions. They are shared between replies, and never changed."""

    def __init__(self, position: Position) -> None:
        self.position, board = position, chess.Board(position.fen, chess960=position.chess960)
        self.earlier = list(_steps(board, position.earlier))
        self.root = self.earlier[-1].after if self.earlier else board
        self.lines = [list(_steps(self.root, line)) for line in position.lines if line]
        self.steps = [step for line in self.lines for step in line if step.move]
        self.played = self.lines[0][0] if position.is_played else None
        self.now = self.played.after if self.played else self.root
        self.recent = self.earlier[-_RECENT_MOVES:]
        self.boards = [self.root, *(step.after for step in self.steps)]

    def onward(self, board: chess.Board) -> list[Step]:
        return [step for step in self.steps if step.before == board]


def _steps(board: chess.Board, line: tuple[str, ...]) -> Iterator[Step]:
    for uci in line:
        yield (step := step_of(board, board.parse_uci(uci), is_known=True))
        board = step.after


class Scenes:
    """`last` is the move that the reply has come to. `is_set` if the present sentence has named it."""

    def __init__(self, lines: Lines) -> None:
        self.lines, self.last, self.is_set = lines, lines.played, False
        self.named: list[Step] = []

    @property
    def board(self) -> chess.Board:
        return self.last.after if self.last else self.lines.now

    def go(self, step: Step) -> None:
        self.last, self.is_set = step, True
        self.named = [*self.named[-12:], step]

    def expected(self) -> list[Step]:
        """The moves that a reply may come to next: the one it is at, what follows that, and the first of each line."""
        lines = self.lines
        firsts = [*lines.onward(self.board), *lines.onward(lines.root), *lines.onward(lines.now)]
        return [*([self.last] if self.last and self.last.is_known else []), *firsts]

    def legal(self, board: chess.Board, to: chess.Bitboard = chess.BB_ALL) -> Iterator[Step]:
        return (step_of(board, move) for move in board.generate_legal_moves(to_mask=to))

    def find(self, fits: Callable[[Step], bool], to: chess.Bitboard = chess.BB_ALL) -> Step | None:
        """The likeliest move that fits: a known one before a merely legal one, and a near one before a far one."""
        lines = self.lines
        boards = (self.board, lines.root, lines.now, *(passed(each) for each in (self.board, lines.root)))
        known = [*self.expected(), *lines.steps, *reversed(lines.earlier)]
        legal = (step for board in boards for step in self.legal(board, to))
        return next(filter(fits, known), None) or next(filter(fits, legal), None)

    def in_focus(self, *, is_past: bool) -> list[chess.Board]:
        """Where a claim must hold to be verified: in all of these, or for the past in one."""
        if is_past:
            return [self.lines.root, *([self.last.before] if self.last and self.is_set else [])]
        return [self.board] if self.is_set else [self.board, self.lines.now]

    def in_question(self, *, is_present: bool = False) -> list[chess.Board]:
        """Where a claim must fail to be refuted. What is plainly said of the present is tried only there."""
        if is_present:
            return [self.lines.now, *(step.after for step in self.named)]
        steps = [*self.named, *self.lines.onward(self.lines.root), *self.lines.onward(self.lines.now)]
        return [self.lines.root, *(board for step in steps for board in (step.before, step.after))]
