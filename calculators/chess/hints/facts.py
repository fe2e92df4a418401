"""What a reply about a hint may name, and the move that it may not."""

from collections.abc import Iterator

from calculators.chess.game import blank_move, move_fact, placements, restored
from specs.chess import Motif
from specs.facts import Fact, Figure, Forbidden, Placement, Role, Term
from specs.sparring import HintDetail
from specs.units import Unit

_MATE_IN = {Motif.MATE_IN_1: 1, Motif.MATE_IN_2: 2}


def facts(detail: HintDetail) -> Iterator[Fact]:
    board, move = restored(detail)
    yield Forbidden(move_fact(board, move, Role.BEST, by_student=True))
    yield blank_move(board.turn)
    # Were all the enemy's squares but one allowed, the refused one would be the answer.
    yield from placements(board, board.occupied_co[board.turn] | board.kings)
    yield from (Placement(piece.square, piece.color, piece.piece) for piece in detail.targets if piece.square)
    yield from (Term(f"piece.{piece.piece}") for piece in detail.targets)
    for motif in filter(None, (detail.motif, "mate" if detail.mates else None)):
        yield from (Term(f"motif.{motif}"), Term(f"student.motif.{motif}"))
    if detail.is_mate_threatened:
        yield from (Term("motif.mate"), Term("opponent.motif.mate"))
    if detail.motif in _MATE_IN:
        yield Figure(_MATE_IN[detail.motif], Unit.COUNT, ("mate_in",))
