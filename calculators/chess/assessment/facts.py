"""The moves and pieces that a reply about a position may name."""

from collections.abc import Iterator

import chess

from calculators.chess.facts import line_facts, observed, of_tactic
from calculators.chess.game import blank_move, placements
from calculators.chess.openings import keys_of
from specs.facts import Fact, Figure, Position, Role, Term
from specs.position import PositionDetail
from specs.units import Unit


def board_of(detail: PositionDetail) -> chess.Board:
    board = chess.Board(detail.fen, chess960=detail.chess960)
    for uci in detail.earlier:
        board.push_uci(uci)
    return board


def facts(detail: PositionDetail) -> Iterator[Fact]:
    """Unless the student's side is known, it is the side to move."""
    board, analysis = board_of(detail), detail.analysis
    side = detail.student or analysis.to_move
    student, mover = side == "white", "student" if side == analysis.to_move else "opponent"
    lines = (*detail.best_lines, *(each.line for each in (*detail.observations, detail.threat) if each))
    win_pct = getattr(analysis.assessment, f"{side}_win_pct")
    yield Position(detail.fen, detail.chess960, detail.earlier, lines, side, False, (win_pct, win_pct), keys_of(board))
    yield blank_move(student)
    yield from line_facts(board.root(), detail.earlier, Role.EARLIER, Role.EARLIER, student)
    for line in detail.best_lines:
        yield from line_facts(board, line, Role.BEST, Role.LINE, student)
    yield from placements(board)
    yield from (Term(f"piece.{piece.piece}") for piece in analysis.loose_pieces if piece.can_be_won)
    yield Figure(abs(analysis.material.white - analysis.material.black), Unit.COUNT, ("material",))
    for observation in filter(None, (*detail.observations, detail.threat)):
        yield from observed(observation, board, student)
    for tactic in detail.tactics:
        yield from (Term(f"motif.{tactic.motif}"), Term(f"{mover}.motif.{tactic.motif}"), *of_tactic(tactic))
    if analysis.assessment.mate_in:
        agent = "student" if analysis.assessment.better == side else "opponent"
        yield from (Term("motif.mate"), Term(f"{agent}.motif.mate"))
