"""The moves and pieces that a reply about a sparring move may name."""

from collections.abc import Iterator

import chess

from calculators.chess.game import blank_move, move_fact, placements, restored
from specs.facts import Fact, Position, Role, Term
from specs.sparring import GameDetail


def facts(detail: GameDetail) -> Iterator[Fact]:
    board, move = restored(detail)
    yield blank_move(not board.turn)
    student = chess.COLOR_NAMES[not board.turn]
    yield Position(detail.fen, detail.chess960, detail.earlier, ((detail.move,),), student, is_played=True)
    # Only the last of the earlier moves: any other could pass for the partner's.
    if board.move_stack:
        before = board.copy(stack=1)
        last = before.pop()
        yield move_fact(before, last, Role.PLAYED, by_student=True)
        yield from placements(before)
    yield move_fact(board, move, Role.PUNISHMENT, by_student=False)
    yield from placements(board)
    board.push(move)
    yield from placements(board)
    if board.is_checkmate():
        yield from (Term("motif.mate"), Term("opponent.motif.mate"))
    if board.is_stalemate():
        yield Term("motif.stalemate")
