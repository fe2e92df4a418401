"""Reads a FEN, and refuses an impossible position before the engine can crash on it or misjudge it."""

import chess

from specs.errors import InvalidInput, NeedsInput, quoted
from specs.wording import cited, joined, say

_FAULTS = {
    chess.Status.EMPTY_BOARD: "empty",
    chess.Status.MISSING_KING: "no_king",
    chess.Status.TOO_MANY_KINGS: "kings",
    chess.Status.PAWNS_ON_BACKRANK: "pawn_rank",
    chess.Status.INVALID_CASTLING_RIGHTS: "castling",
    chess.Status.INVALID_EP_SQUARE: "en_passant",
    chess.Status.OPPOSITE_CHECK: "opposite_check",
    chess.Status.IMPOSSIBLE_CHECK: "impossible_check",
    chess.Status.TOO_MUCH_MATERIAL: "material",
}


def read_position(fen: str | None) -> chess.Board:
    """A valid board. Castling rights that only Chess960 can explain make it a Chess960 board."""
    if fen is None or fen.strip() in ("", "startpos"):
        return chess.Board()
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        raise InvalidInput(
            f"{quoted(fen, 120)} is not a FEN: {str(error).split(':')[0]}.",
            "fen",
            text=say("position.not_fen", text=cited(fen, 120)),
        ) from None
    if len(fen.split()) < 2:
        raise NeedsInput(say("position.whose_move"), "fen")
    if board.promoted:
        raise InvalidInput(say("position.promoted"), "fen")
    if board.status() & chess.Status.INVALID_CASTLING_RIGHTS:
        shuffled = chess.Board(fen.strip(), chess960=True)
        if _mirrored(shuffled):
            board = shuffled
    if status := board.status():
        faults = joined((say(f"position.{key}") for flag, key in _FAULTS.items() if status & flag), "semicolon")
        raise InvalidInput(say("position.impossible", faults=faults), "fen")
    return board


def _mirrored(board: chess.Board) -> bool:
    """Whether the castling rights can stem from one Chess960 start, which both sides share."""
    kings = {
        chess.square_file(king)
        for color in chess.COLORS
        if board.has_castling_rights(color) and (king := board.king(color)) is not None
    }
    if len(kings) != 1:
        return False
    rooks = {chess.square_file(rook) for rook in chess.SquareSet(board.castling_rights)}
    king_file = kings.pop()
    return len({rook > king_file for rook in rooks}) == len(rooks)
