"""Reads a FEN, and refuses an impossible position before the engine can crash on it or misjudge it."""

import chess

from specs.errors import InvalidInput, NeedsInput, quoted

_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "a king is missing",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.INVALID_CASTLING_RIGHTS: "the castling rights do not match the kings and rooks",
    chess.Status.INVALID_EP_SQUARE: "no pawn can have just passed the en passant square",
    chess.Status.OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.Status.IMPOSSIBLE_CHECK: "no move can have given this check",
    chess.Status.TOO_MUCH_MATERIAL: "a side has more pieces than promotions can explain",
}


def read_position(fen: str | None) -> chess.Board:
    """A valid board. Castling rights that only Chess960 can explain make it a Chess960 board."""
    if fen is None or fen.strip() in ("", "startpos"):
        return chess.Board()
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        raise InvalidInput(f"{quoted(fen, 120)} is not a FEN: {str(error).split(':')[0]}.", "fen") from None
    if len(fen.split()) < 2:
        raise NeedsInput("The FEN does not say whose move it is. Add ' w' or ' b' after the pieces.", "fen")
    if board.promoted:
        raise InvalidInput("The FEN marks promoted pieces with '~'. Only chess and Chess960 are supported.", "fen")
    if board.status() & chess.Status.INVALID_CASTLING_RIGHTS:
        shuffled = chess.Board(fen.strip(), chess960=True)
        if _mirrored(shuffled):
            board = shuffled
    if status := board.status():
        faults = "; ".join(text for flag, text in _FAULTS.items() if status & flag)
        raise InvalidInput(f"The position is impossible: {faults}. Correct the FEN.", "fen")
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
