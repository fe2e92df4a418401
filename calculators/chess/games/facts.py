"""What a reply about a game, or about a player's games, may name."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import chess

from calculators.chess import facts as analysis
from specs.chess import MoveDetail
from specs.facts import Fact, Figure, MoveFact, Position, Quote, Role, Term
from specs.games import ProgressDetail, ReviewDetail


def _of_moments(moments: Iterable[MoveDetail], *, knows_student: bool) -> Iterator[Fact]:
    for moment in moments:
        for fact in analysis.facts(moment):
            if isinstance(fact, MoveFact):
                label = moment.analysis.verdict.label if fact.role is Role.PLAYED else None
                is_condemned = fact.role is Role.BEST and moment.best_line[0] == moment.played
                if fact.role is not Role.EARLIER and not is_condemned:
                    yield replace(fact, label=label, by_student=fact.by_student if knows_student else None)
            elif isinstance(fact, Position):
                continue  # The words of a reply do not tell which moment's board they are about.
            elif knows_student or not (isinstance(fact, Term) and fact.key.startswith(("student.", "opponent."))):
                yield fact


def review_facts(detail: ReviewDetail) -> Iterator[Fact]:
    """Nobody has said which side the reader played, so "you" may be either."""
    board = chess.Board(detail.fen, chess960=detail.chess960)
    moves = analysis.line_facts(board, [ply.uci for ply in detail.plies], Role.PLAYED, Role.PLAYED, chess.WHITE)
    for move, ply in zip(moves, detail.plies, strict=True):
        yield replace(move, label=ply.label, by_student=None)
    if detail.plies[-1].san.endswith("#"):
        yield Term("motif.mate")
    yield Figure((board.ply() + len(detail.plies) + 1) // 2)
    yield from _of_moments(detail.moments, knows_student=False)


def progress_facts(detail: ProgressDetail) -> Iterator[Fact]:
    progress = detail.progress
    names = (*(point.date for point in progress.trend), *(drill.opponent for drill in progress.drills))
    yield from (Quote(name) for name in names if name)
    for skill in progress.skills:
        yield from (Term(f"motif.{skill.motif}"), Figure(skill.fell_for + skill.missed))
        if "mate" in skill.motif:
            yield from (Term("motif.mate"), Figure(1, called=("mate_in",)), Figure(2, called=("mate_in",)))
    for cause in progress.causes:
        yield from (Term(f"motif.{cause.kind}"), *([Term("motif.mate")] if cause.kind == "mating_attack" else []))
    if progress.earlier_pct is not None and progress.later_pct is not None:
        yield Figure(round(abs(progress.later_pct - progress.earlier_pct), 1), "%", ("accuracy",))
    for fact in _of_moments(detail.moments, knows_student=True):
        if not (isinstance(fact, Term) and fact.key.startswith(("student.", "opponent."))):
            yield fact
