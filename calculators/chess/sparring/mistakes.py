"""A child's mistakes: moves that look natural and leave something hanging."""

import chess

from calculators.chess import exchange


def childish_moves(board: chess.Board) -> dict[chess.Move, int]:
    """Each with how tempting it is, in an order that depends on the position alone.

    >>> board = chess.Board("rnbqkb1r/pppp1ppp/5n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3")
    >>> tempting = {board.san(move) for move in childish_moves(board)}
    >>> {"Bxf7+", "Qg4"} <= tempting, "Kf1" in tempting
    (True, False)
    """
    moves = sorted(board.legal_moves, key=chess.Move.uci)
    losses = {move: loss(board, move) for move in moves}
    # What every move loses is no one move's fault.
    unavoidable = max(0, min(losses.values()))
    return {move: pull for move in moves if losses[move] > unavoidable and (pull := appeal(board, move))}


def loss(board: chess.Board, move: chess.Move) -> int:
    """What the opponent's best capture nets after a move, less what the move took."""
    after = exchange.after(board, [move])
    gains = (exchange.gain(after, capture) for capture in after.generate_legal_captures())
    return max([0, *gains]) - exchange.haul(board, move)


def appeal(board: chess.Board, move: chess.Move) -> int:
    """Children like captures and checks most, then attacks and development, then going forward."""
    piece = board.piece_type_at(move.from_square)
    if piece == chess.KING:
        return int(board.is_capture(move) or board.is_castling(move))
    if move.promotion not in (None, chess.QUEEN):
        return 0
    after = exchange.after(board, [move])
    start, end = (
        chess.square_rank(square if board.turn else chess.square_mirror(square))
        for square in (move.from_square, move.to_square)
    )
    attacked = after.attacks_mask(move.to_square) & ~board.attacks_mask(move.from_square)
    attacks = bool(attacked & after.occupied_co[after.turn] & ~after.pawns)
    develops = piece in (chess.KNIGHT, chess.BISHOP) and start == 0 < end
    return 4 * (board.is_capture(move) + after.is_check()) + 2 * (attacks + develops) + (end > start)
