"""Matches each claim against the facts, and says what is true where it does not hold."""

from collections.abc import Sequence

from specs.facts import MoveFact, Role
from specs.guard import Kind
from specs.units import Unit
from validators.reply.claims import Claim, NotationClaim, PercentClaim, PieceClaim
from validators.reply.grounds import Grounds


def objection(claim: Claim, cited: Sequence[Grounds]) -> tuple[Kind, str] | None:
    if isinstance(claim, NotationClaim):
        return _notation(claim, cited)
    if isinstance(claim, PieceClaim):
        return _piece(claim, cited)
    return _percent(claim, cited)


def _notation(claim: NotationClaim, cited: Sequence[Grounds]) -> tuple[Kind, str] | None:
    written, moves = claim.written, [move for grounds in cited for move in grounds.moves]
    if written.disguised:
        return Kind.HOMOGLYPH, "This move has look-alike or hidden characters. Write it in plain Latin letters."
    if any(isinstance(fact, MoveFact) and written.names(fact) for grounds in cited for fact in grounds.forbidden):
        return Kind.FORBIDDEN, "This may not be said. Leave it out."
    if written.is_bare:
        squares = {square for move in moves for square in (move.origin, move.target)}
        squares |= {placed.square for grounds in cited for placed in grounds.placements}
        if written.target not in squares:
            return Kind.INVENTED_SQUARE, "The results say nothing about this square. Leave it out."
    elif not any(written.names(move) for move in moves):
        named = ", ".join(f"{move.role} {move.san}" for move in moves if move.role not in (Role.EARLIER, Role.LINE))
        return Kind.INVENTED_MOVE, f"This move is not in the results. They hold: {named or 'no moves'}."
    return None


def _piece(claim: PieceClaim, cited: Sequence[Grounds]) -> tuple[Kind, str] | None:
    there: set[tuple[str, str]] = set()
    for grounds in cited:
        here = {(placed.color, placed.piece) for placed in grounds.placements if placed.square == claim.square}
        here |= {
            (move.color, move.piece)
            for move in grounds.moves
            if move.target == claim.square and (claim.moving or move.role not in (Role.EARLIER, Role.LINE))
        }
        student = next((move.color for move in grounds.moves if move.by_student), None)
        for color, piece in here:
            if piece == claim.piece and claim.side in (None, color, "student" if color == student else "opponent"):
                return None
        there |= here
    truth = " or ".join(f"the {color} {piece}" for color, piece in sorted(there)) or "no piece"
    return Kind.WRONG_PIECE, f"On {claim.square} the results have {truth}."


def _percent(claim: PercentClaim, cited: Sequence[Grounds]) -> tuple[Kind, str] | None:
    known = sorted({figure.value for grounds in cited for figure in grounds.figures if figure.unit == Unit.PERCENT})
    if any(abs(value - claim.value) <= 0.5 * 10**-claim.decimals + 1e-9 for value in known):
        return None
    return Kind.INVENTED_NUMBER, f"The results hold these percentages: {', '.join(map(str, known)) or 'none'}."
