"""A deflection: a check or an offer draws a guard away, and a capture or promotion lands where it guarded."""

import chess

from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    return next(filter(None, map(_in_line, (moment, *moment.if_taken))), None)


def _in_line(moment: Moment) -> Finding | None:
    board, then = moment.after, moment.next
    if then is None:
        return None
    reply, post = moment.line[1], then.move.to_square
    is_taken = reply.to_square == moment.landing
    if not (is_taken or moment.landing in board.checkers()) or post == reply.to_square or board.is_castling(reply):
        return None
    if is_taken and moment.wins > 0 and not moment.mates:
        return None  # A capture that pays even when taken back offers nothing.
    if not _guards(board, reply.from_square, then.move) or post in then.board.attacks(reply.to_square):
        return None
    pieces = {"guard": placed(board, reply.from_square), "lure": placed(board, moment.landing)}
    gain = None if moment.mates else then.wins
    if moment.then_falls(post):
        return Finding(Motif.DEFLECTION, "deflection", pieces | {"ward": placed(board, post)}, gain)
    if then.move.promotion and then.wins > 0:
        pieces["pawn"] = placed(board, then.move.from_square)
        return Finding(Motif.DEFLECTION, "deflection_promotes", pieces, gain)
    return None


def _guards(board: chess.Board, guard: chess.Square, move: chess.Move) -> bool:
    """A rook behind a pawn guards its promotion square too, through the square that the pawn leaves."""
    if move.promotion:
        board = board.copy(stack=False)
        board.remove_piece_at(move.from_square)
    return move.to_square in board.attacks(guard)
