"""The moves and pieces that a reply about an analysis may name."""

from collections import Counter
from collections.abc import Iterator, Sequence

import chess

from calculators.chess.exchange import victim_square
from calculators.chess.motifs import back_rank_mate, discovered_attack, double_check, smothered_mate
from calculators.chess.motifs.finding import Moment
from calculators.chess.openings import keys_of
from specs.chess import Motif, MoveDetail, Observation, Tactic, Theme
from specs.facts import Fact, Figure, MoveFact, Placement, Position, Role, Term
from specs.units import Unit

_CALLED = {"moves": ("mate_in",), "points": ("material",)}
_PLAIN_TO_SEE = (double_check.detect, discovered_attack.detect, back_rank_mate.detect, smothered_mate.detect)
"""True of a move whether or not it pays."""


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
    yield _position(detail, before)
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
    yield from (Term(f"reason.{reason.kind}") for reason in analysis.reasons if not reason.is_of_best_move)
    if analysis.gives_away:
        yield from (Term("gives_away"), Term(f"piece.{analysis.gives_away}"), Term("motif.hanging_piece"))
    for observation in detail.observations:
        yield from observed(observation, before, student)
    for tactic in detail.idea_tactics:
        yield from (Term(f"motif.{tactic.motif}"), Term(f"student.motif.{tactic.motif}"), *of_tactic(tactic))
    # The engine's line may stop short of a mate that it has found.
    for agent, mate_in in (("student", analysis.missed_mate_in), ("opponent", analysis.mated_in)):
        if mate_in:
            yield from (Term("motif.mate"), Term(f"{agent}.motif.mate"))
    students = (*analysis.tactics_by_student, *analysis.missed_tactics)
    for agent, tactics in (("student", students), ("opponent", analysis.tactics_against_student)):
        for tactic in tactics:
            yield from (Term(f"motif.{tactic.motif}"), Term(f"{agent}.motif.{tactic.motif}"))
            yield from of_tactic(tactic)
    for board, line in ((before, [detail.played]), (before, detail.best_line), (after, detail.punishment_line)):
        yield from _in_sight(board, line, student)


def _position(detail: MoveDetail, before: chess.Board) -> Position:
    after, verdict = before.copy(), detail.analysis.verdict
    after.push_uci(detail.played)
    return Position(
        detail.fen,
        detail.chess960,
        detail.earlier,
        lines=(
            (detail.played, *detail.punishment_line),
            detail.best_line,
            *(each.line for each in detail.observations),
        ),
        student=chess.COLOR_NAMES[before.turn],
        is_played=True,
        win_pcts=(verdict.win_before_pct, verdict.win_after_pct),
        openings=keys_of(after),
    )


def observed(observation: Observation, board: chess.Board, student: chess.Color) -> Iterator[Fact]:
    """What the sentence of a reason names."""
    moves = list(line_facts(board, observation.line, Role.LINE, Role.LINE, student))
    yield from moves
    for piece in (piece for group in observation.pieces.values() for piece in group):
        yield from (Placement(piece.square, piece.color, piece.piece), Term(f"piece.{piece.piece}"))
    for name, count in Counter(observation.won + observation.lost).items():
        yield from (Term(f"piece.{name}"), Figure(count), Figure(count, Unit.COUNT, ("material",)))
    for name, figure in observation.figures.items():
        yield Figure(figure, Unit.COUNT, _CALLED.get(name, ()))
    if observation.kind is Theme.STALEMATE:
        yield Term("motif.stalemate")
    if observation.kind is Theme.MATING_ATTACK or observation.sentence.endswith((".mate", "_mate", ".attack")):
        by_opponent = bool(observation.ply or observation.sentence == "bad.mated") == (board.turn == student)
        yield from (Term("motif.mate"), Term(f"{'opponent' if by_opponent else 'student'}.motif.mate"))


def of_tactic(tactic: Tactic) -> Iterator[Fact]:
    """The line's moves vouch for where the pieces stand, except for castling, which moves two."""
    castles = any(san.startswith("O-O") for san in (*tactic.after_san, tactic.move_san))
    for piece in tactic.pieces:
        yield Term(f"piece.{piece.piece}")
        if castles and piece.piece in ("king", "rook"):
            yield Placement(piece.square, piece.color, piece.piece)
    if tactic.motif.is_mate:
        yield Term("motif.mate")
    if tactic.motif is Motif.MATE_IN_2:
        yield Figure(2, Unit.COUNT, ("mate_in",))


def _in_sight(board: chess.Board, line: Sequence[str], student: chess.Color) -> Iterator[Fact]:
    """What anyone can see in a line, and so may name: how it checks, and how it ends."""
    board = board.copy(stack=False)
    for uci in line:
        moment = Moment(board, (board.parse_uci(uci),), mates=False)
        yield from (Term(f"motif.{finding.motif}") for detect in _PLAIN_TO_SEE if (finding := detect(moment)))
        board = moment.after
        if len(board.checkers()) > 1:  # One of the two checks is always a discovered one.
            yield Term("motif.discovered_attack")
    if board.is_stalemate():
        yield Term("motif.stalemate")
    if board.is_checkmate():
        yield Term("motif.mate")
        yield Term(f"{'opponent' if board.turn == student else 'student'}.motif.mate")
        yield Figure((len(line) + 1) // 2, Unit.COUNT, ("mate_in",))


def line_facts(
    board: chess.Board, line: Sequence[str], first: Role, later: Role, student: chess.Color
) -> Iterator[MoveFact]:
    board = board.copy(stack=False)
    for index, uci in enumerate(line):
        move = chess.Move.from_uci(uci)
        if not move:
            board.push(move)
            continue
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
