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
    """The side to move is the student's."""
    board, analysis = board_of(detail), detail.analysis
    lines = (*detail.best_lines, *(each.line for each in (*detail.observations, detail.threat) if each))
    win_pct = getattr(analysis.assessment, f"{analysis.to_move}_win_pct")
    yield Position(
        detail.fen, detail.chess960, detail.earlier, lines, analysis.to_move, False, (win_pct, win_pct), keys_of(board)
    )
    yield blank_move(board.turn)
    yield from line_facts(board.root(), detail.earlier, Role.EARLIER, Role.EARLIER, board.turn)
    for line in detail.best_lines:
        yield from line_facts(board, line, Role.BEST, Role.LINE, board.turn)
    yield from placements(board)
    yield from (Term(f"piece.{piece.piece}") for piece in analysis.loose_pieces if piece.can_be_won)
    yield Figure(abs(analysis.material.white - analysis.material.black), Unit.COUNT, ("material",))
    for observation in filter(None, (*detail.observations, detail.threat)):
        yield from observed(observation, board, board.turn)
    for tactic in detail.tactics:
        yield from (Term(f"motif.{tactic.motif}"), Term(f"student.motif.{tactic.motif}"), *of_tactic(tactic))
    if analysis.assessment.mate_in:
        agent = "student" if analysis.assessment.better == analysis.to_move else "opponent"
        yield from (Term("motif.mate"), Term(f"{agent}.motif.mate"))
