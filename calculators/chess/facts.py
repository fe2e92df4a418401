"""The moves and pieces that a reply about an analysis may name."""

from collections.abc import Iterator, Sequence

import chess

from calculators.chess.exchange import victim_square
from specs.chess import MoveDetail
from specs.facts import Fact, Figure, MoveFact, Placement, Role, Term
from specs.units import Unit


def board_before(detail: MoveDetail) -> chess.Board:
    board = chess.Board(detail.fen, chess960=detail.chess960)
    for uci in detail.earlier:
        board.push_uci(uci)
    return board


def facts(detail: MoveDetail) -> Iterator[Fact]:
    before = board_before(detail)
    after = before.copy(stack=False)
    after.push_uci(detail.played)
    student = before.turn
    yield from line_facts(before.root(), detail.earlier, Role.EARLIER, Role.EARLIER, student)
    yield from line_facts(before, [detail.played], Role.PLAYED, Role.PLAYED, student)
    yield from line_facts(before, detail.best_line, Role.BEST, Role.LINE, student)
    yield from line_facts(after, detail.punishment_line, Role.PUNISHMENT, Role.LINE, student)
    for board in (before, after):
        for square, piece in board.piece_map().items():
            yield Placement(
                chess.square_name(square), chess.COLOR_NAMES[piece.color], chess.piece_name(piece.piece_type)
            )
    verdict = detail.analysis.verdict
    yield Figure(round(abs(verdict.win_before_pct - verdict.win_after_pct), 1), Unit.PERCENT, ("win_drop",))
    analysis = detail.analysis
    yield Term(f"label.{verdict.label}")
    students = (*analysis.tactics_by_student, *analysis.missed_tactics)
    for agent, tactics in (("student", students), ("opponent", analysis.tactics_against_student)):
        for tactic in tactics:
            yield from (Term(f"motif.{tactic.motif}"), Term(f"{agent}.motif.{tactic.motif}"))
            yield from (Term(f"piece.{piece.piece}") for piece in tactic.pieces)
    for board, line in ((before, [detail.played]), (before, detail.best_line), (after, detail.punishment_line)):
        yield from _patterns(board, line, student)


def _patterns(board: chess.Board, line: Sequence[str], student: chess.Color) -> Iterator[Fact]:
    """What anyone can see in a line, and so may name: how it checks, and how it ends."""
    board = board.copy(stack=False)
    for uci in line:
        board.push(move := board.parse_uci(uci))
        if len(board.checkers()) > 1:
            yield Term("motif.double_check")
        if board.checkers() - chess.SquareSet([move.to_square]):
            yield Term("motif.discovered_attack")
    if board.is_stalemate():
        yield Term("motif.stalemate")
    if board.is_checkmate() and (king := board.king(board.turn)) is not None:
        yield Term("motif.mate")
        yield Term(f"{'opponent' if board.turn == student else 'student'}.motif.mate")
        yield Figure((len(line) + 1) // 2, Unit.COUNT, ("mate_in",))
        checker, home_rank = min(board.checkers()), 0 if board.turn == chess.WHITE else 7
        if chess.square_rank(king) == chess.square_rank(checker) == home_rank:
            yield Term("motif.back_rank_mate")
        if board.piece_type_at(checker) == chess.KNIGHT and not board.attacks(king) - chess.SquareSet(
            board.occupied_co[board.turn]
        ):
            yield Term("motif.smothered_mate")


def line_facts(
    board: chess.Board, line: Sequence[str], first: Role, later: Role, student: chess.Color
) -> Iterator[MoveFact]:
    board = board.copy(stack=False)
    for index, uci in enumerate(line):
        move = board.parse_uci(uci)
        captured = board.piece_type_at(victim_square(board, move)) if board.is_capture(move) else None
        yield MoveFact(
            role=later if index else first,
            san=board.san(move),
            color=chess.COLOR_NAMES[board.turn],
            piece=chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN),
            origin=chess.square_name(move.from_square),
            target=chess.square_name(move.to_square),
            captured=chess.piece_name(captured) if captured else None,
            promotion=chess.piece_name(move.promotion) if move.promotion else None,
            by_student=board.turn == student,
        )
        board.push(move)
