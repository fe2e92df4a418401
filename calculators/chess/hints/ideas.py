"""What the best move is about: a motif if it has one, or else its plain purpose; and what it aims at."""

from dataclasses import dataclass

import chess
from chess.engine import Cp

from calculators.chess import exchange, motifs
from calculators.chess.engine import Search
from calculators.chess.motifs.finding import Finding, Moment, placed
from calculators.chess.scoring import centipawns
from specs.chess import Motif, PlacedPiece

MATES = (Motif.MATE_IN_1, Motif.MATE_IN_2, Motif.BACK_RANK_MATE, Motif.SMOTHERED_MATE)
_WINNING_CP = 200
_MOST_TARGETS = 3


@dataclass(frozen=True)
class Idea:
    """`key` names its sentences in `words/hints.toml`. `is_later` says that the move only prepares the motif."""

    key: str
    targets: tuple[PlacedPiece, ...]
    motif: Motif | None = None
    mates: bool = False
    is_later: bool = False


def idea_of(board: chess.Board, best: Search, *, parries: bool = False) -> Idea:
    """`parries` says that the move stops a threat."""
    moment = Moment(board, best.line, best.score.is_mate() and best.score > Cp(0))
    findings = motifs.detect(moment)
    if moment.mates:
        by_length = {1: Motif.MATE_IN_1, 2: Motif.MATE_IN_2}.get(best.score.mate() or 0)
        motif = next((finding.motif for finding in findings if finding.motif in MATES), by_length)
        return Idea(motif or "mating_attack", _enemy_king(board), motif, mates=True)
    if findings and (moment.line_gain > 0 or centipawns(best.score) >= _WINNING_CP):
        finding = findings[0]
        targets = _enemies_in(finding, board) or _under_fire(moment) or _enemy_king(board)
        return Idea(finding.motif, targets, finding.motif, is_later=getattr(finding, "ply", 0) > 0)
    purpose = "defend" if parries else _purpose(moment)
    return Idea(purpose, _under_fire(moment) if purpose in ("capture", "pressure") else ())


def _enemy_king(board: chess.Board) -> tuple[PlacedPiece, ...]:
    return placed(board, *board.pieces(chess.KING, not board.turn))


def _enemies_in(finding: Finding, board: chess.Board) -> tuple[PlacedPiece, ...]:
    """Only those that stand there now: a finding may be about a later position."""
    standing = placed(board, *chess.SquareSet(board.occupied_co[not board.turn]))
    named = dict.fromkeys(piece for group in finding.pieces.values() for piece in group)
    return tuple(piece for piece in named if piece in standing)[:_MOST_TARGETS]


def _under_fire(moment: Moment) -> tuple[PlacedPiece, ...]:
    """What the move takes, or checks, or else the dearest piece that it newly attacks."""
    board, move, after = moment.board, moment.move, moment.after
    if board.is_capture(move):
        return placed(board, exchange.victim_square(board, move))
    if after.is_check():
        return _enemy_king(board)
    attacked = (after.attacks(move.to_square) - board.attacks(move.from_square)) & after.occupied_co[after.turn]
    dearest = sorted(attacked & ~after.pawns, key=lambda square: -exchange.value_at(board, square))
    return placed(board, *dearest[:1])


def _purpose(moment: Moment) -> str:
    board, move = moment.board, moment.move
    piece = board.piece_type_at(move.from_square)
    if board.is_check():
        return "in_check"
    if board.is_castling(move):
        return "shelter"
    if move.promotion:
        return "growth"
    if board.is_capture(move):
        return "capture"
    if exchange.threat(exchange.with_turn_passed(board), move.from_square):
        return "rescue"
    if _under_fire(moment):
        return "pressure"
    if piece in (chess.KNIGHT, chess.BISHOP) and chess.square_rank(move.from_square) == (0 if board.turn else 7):
        return "develop"
    return "space" if piece == chess.PAWN else "improve"
