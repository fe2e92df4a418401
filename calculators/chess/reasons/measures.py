"""What can be counted in a position, as a coach would count it."""

import chess

from calculators.chess import exchange

_MOST_ENDING_PIECES = 6
_LAST_OPENING_MOVE = 15


def rank_of(square: chess.Square, color: chess.Color) -> int:
    """From 1, as a side counts from its own edge."""
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def pieces_of(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    """Without the king and the pawns."""
    return chess.SquareSet(board.occupied_co[color] & ~board.pawns & ~board.kings)


def pawns_of(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    return board.pieces(chess.PAWN, color)


def king_of(board: chess.Board, color: chess.Color) -> chess.Square:
    return chess.msb(board.kings & board.occupied_co[color])


def is_ending(board: chess.Board) -> bool:
    """Whether the kings may come out."""
    return not board.queens and (board.occupied & ~board.pawns & ~board.kings).bit_count() <= _MOST_ENDING_PIECES


def can_attack_the_king(board: chess.Board, color: chess.Color) -> bool:
    """Whether a side has its queen and another piece, or else four pieces."""
    return len(pieces_of(board, color)) >= (2 if board.pieces_mask(chess.QUEEN, color) else 4)


def undeveloped(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    """Knights and bishops on the home rank, while there is still an opening to speak of."""
    if is_ending(board) or board.fullmove_number > _LAST_OPENING_MOVE + 5:
        return chess.SquareSet()
    home = chess.BB_RANK_1 if color else chess.BB_RANK_8
    return chess.SquareSet((board.knights | board.bishops) & board.occupied_co[color] & home)


def pawn_cover(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """The squares that a side's pawns attack."""
    pawns = board.pieces_mask(chess.PAWN, color)
    if color:
        return chess.shift_up_left(pawns) | chess.shift_up_right(pawns)
    return chess.shift_down_left(pawns) | chess.shift_down_right(pawns)


def reach(board: chess.Board, square: chess.Square) -> int:
    """The squares that a piece attacks, less those of its own side and those that enemy pawns guard.

    >>> reach(chess.Board(), chess.G1)
    2
    """
    color = bool(board.color_at(square))
    return (board.attacks_mask(square) & ~board.occupied_co[color] & ~pawn_cover(board, not color)).bit_count()


def _beside(square: chess.Square) -> chess.Bitboard:
    file = chess.BB_FILES[chess.square_file(square)]
    return chess.shift_left(file) | chess.shift_right(file)


def _ahead(square: chess.Square, color: chess.Color) -> chess.Bitboard:
    rank = chess.square_rank(square)
    return chess.BB_ALL << 8 * (rank + 1) & chess.BB_ALL if color else chess.BB_ALL >> 8 * (8 - rank)


def _file(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]


def shelter(board: chess.Board, color: chess.Color) -> int:
    """Two for each pawn right before the king or beside that, and one for each that has gone a step on.

    >>> shelter(chess.Board("6k1/5pp1/7p/8/8/8/8/4K3 w - - 0 1"), chess.BLACK)
    5
    """
    king = king_of(board, color)
    near = pawns_of(board, color) & (_file(king) | _beside(king))
    return sum({1: 2, 2: 1}.get(rank_of(pawn, color) - rank_of(king, color), 0) for pawn in near)


def besiegers(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    """The enemy's pieces that attack a side's king, or a square next to it."""
    king = king_of(board, color)
    ring = chess.BB_KING_ATTACKS[king] | chess.BB_SQUARES[king]
    return chess.SquareSet([square for square in pieces_of(board, not color) if board.attacks_mask(square) & ring])


def doubled(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    pawns = pawns_of(board, color)
    return chess.SquareSet([pawn for pawn in pawns if len(pawns & _file(pawn)) > 1])


def isolated(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    pawns = pawns_of(board, color)
    return chess.SquareSet([pawn for pawn in pawns if not pawns & _beside(pawn)])


def passed(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    enemies = board.pieces_mask(chess.PAWN, not color)
    return chess.SquareSet(
        [pawn for pawn in pawns_of(board, color) if not enemies & _ahead(pawn, color) & (_file(pawn) | _beside(pawn))]
    )


def furthest_passer(board: chess.Board, color: chess.Color) -> tuple[int, chess.Square]:
    """Its rank and its square. The rank is 0 where there is none."""
    return max(((rank_of(pawn, color), pawn) for pawn in passed(board, color)), default=(0, chess.A1))


def blocks(square: chess.Square, pawn: chess.Square, pawns_color: chess.Color) -> bool:
    return bool(chess.BB_SQUARES[square] & _file(pawn) & _ahead(pawn, pawns_color))


def is_open_for(board: chess.Board, square: chess.Square, color: chess.Color) -> bool:
    """Whether a side has no pawn on the square's file."""
    return not board.pieces_mask(chess.PAWN, color) & _file(square)


def is_outpost(board: chess.Board, square: chess.Square, color: chess.Color) -> bool:
    """A pawn guards it, far up the board, and no enemy pawn can ever attack it."""
    chasers = board.pieces_mask(chess.PAWN, not color) & _beside(square) & _ahead(square, color)
    return rank_of(square, color) in (4, 5, 6) and not chasers and bool(pawn_cover(board, color) >> square & 1)


def from_centre(square: chess.Square) -> int:
    """In steps along files and ranks."""
    return min(chess.square_manhattan_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))


def winning_capture(board: chess.Board, square: chess.Square) -> tuple[chess.Move, int] | None:
    """How the side to move wins material on a square, and how much."""
    captures = exchange.captures_of(board, square)
    gain = exchange.gain(board, captures[0]) if captures else 0
    return (captures[0], gain) if gain > 0 else None


def en_prise(board: chess.Board, color: chess.Color) -> dict[chess.Square, int]:
    """What the other side would win on each of a side's squares, were it to move."""
    if board.turn == color:
        if board.is_check():
            return {}
        board = exchange.with_turn_passed(board)
    attacked = [
        square
        for square in chess.SquareSet(board.occupied_co[color] & ~board.kings)
        if board.attackers_mask(not color, square)
    ]
    return {square: won[1] for square in attacked if (won := winning_capture(board, square))}


def mate_in_one(board: chess.Board) -> chess.Move | None:
    board = board.copy(stack=False)
    for move in list(board.legal_moves):
        board.push(move)
        is_mate = board.is_checkmate()
        board.pop()
        if is_mate:
            return move
    return None
