"""What draws an amateur to a move before any calculation."""

import chess

from calculators.chess import exchange

# Each point makes a move e times as likely. Fitted to 804 moves of Lichess players and rounded; then set by hand
# to like captures more, and walks of the king and underpromotions less.
APPEAL = {
    "captures": 1.0,
    "takes_last_mover": 1.0,
    "checks": 0.7,
    "attacks": 0.8,
    "rescues": 0.8,
    "develops": 1.2,
    "castles": 2.8,
    "centralizes": 0.5,
    "pushes_pawn_in_ending": 0.5,
    "retreats": -0.3,
    "goes_to_rim": -0.4,
    "walks_king": -1.5,
    "underpromotes": -8.0,
}
_RIM = chess.BB_FILE_A | chess.BB_FILE_H
_WIDE_CENTRE = (chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F) & (
    chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6
)
_MOST_ENDGAME_PIECES = 6


def appeal(board: chess.Board, move: chess.Move) -> float:
    """
    >>> board = chess.Board()
    >>> appeal(board, board.parse_san("Nf3")) > appeal(board, board.parse_san("a3"))
    True
    """
    return sum(APPEAL[trait] for trait, holds in traits(board, move).items() if holds)


def traits(board: chess.Board, move: chess.Move) -> dict[str, bool]:
    piece, after = board.piece_type_at(move.from_square), exchange.after(board, [move])
    start, end = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    is_ending = (board.occupied & ~board.pawns & ~board.kings).bit_count() <= _MOST_ENDGAME_PIECES
    castles = board.is_castling(move)
    newly_attacked = after.attacks_mask(move.to_square) & ~board.attacks_mask(move.from_square)
    return {
        "captures": board.is_capture(move),
        "takes_last_mover": takes_last_mover(board, move),
        "checks": after.is_check(),
        "attacks": bool(newly_attacked & after.occupied_co[after.turn] & ~after.pawns & ~after.kings),
        "rescues": piece not in (chess.PAWN, chess.KING) and board.is_attacked_by(not board.turn, move.from_square),
        "develops": piece in (chess.KNIGHT, chess.BISHOP) and _rank(board, move.from_square) == 0,
        "castles": castles,
        "centralizes": bool(end & _WIDE_CENTRE and not start & _WIDE_CENTRE),
        "pushes_pawn_in_ending": piece == chess.PAWN and is_ending,
        "retreats": goes_back(board, move),
        "goes_to_rim": bool(end & _RIM) and not castles,
        "walks_king": piece == chess.KING and not castles and not is_ending,
        "underpromotes": move.promotion not in (None, chess.QUEEN),
    }


def takes_last_mover(board: chess.Board, move: chess.Move) -> bool:
    return bool(board.move_stack) and board.is_capture(move) and board.peek().to_square == move.to_square


def goes_back(board: chess.Board, move: chess.Move) -> bool:
    return _rank(board, move.to_square) < _rank(board, move.from_square)


def _rank(board: chess.Board, square: chess.Square) -> int:
    """Counted from the side to move."""
    return chess.square_rank(square if board.turn else chess.square_mirror(square))
