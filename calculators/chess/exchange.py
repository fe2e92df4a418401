"""The one exchange evaluator. It plays legal moves only, so pins, x-rays and checks count by themselves."""

from collections.abc import Iterable, Sequence

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}


def value_at(board: chess.Board, square: chess.Square) -> int:
    piece = board.piece_type_at(square)
    return VALUES[piece] if piece else 0


def victim_square(board: chess.Board, move: chess.Move) -> chess.Square:
    """Where the captured piece stands: beside the target square for en passant."""
    if board.is_en_passant(move):
        return chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return move.to_square


def haul(board: chess.Board, move: chess.Move) -> int:
    """The material that a move wins at once, by capture and promotion."""
    captured = value_at(board, victim_square(board, move)) if board.is_capture(move) else 0
    return captured + (VALUES[move.promotion] - 1 if move.promotion else 0)


def captures_of(board: chess.Board, square: chess.Square) -> list[chess.Move]:
    """Legal captures of the piece on a square, cheapest attacker first."""
    moves = [move for move in board.generate_legal_captures() if victim_square(board, move) == square]
    return sorted(moves, key=lambda move: (value_at(board, move.from_square), -haul(board, move), move.from_square))


def gain(board: chess.Board, move: chess.Move) -> int:
    """What a move nets once both sides have taken on its square for as long as that pays.

    >>> board = chess.Board("r5k1/pp3ppp/4p3/3R4/2P5/7P/PP3PP1/6K1 b - - 0 1")
    >>> gain(board, board.parse_san("exd5"))
    4
    """
    return haul(board, move) - threat(after(board, [move]), move.to_square)


def threat(board: chess.Board, square: chess.Square) -> int:
    """What the side to move nets by starting an exchange on a square; 0 if it does better to leave it."""
    captures = captures_of(board, square)
    return max(0, gain(board, captures[0])) if captures else 0


def threat_by(board: chess.Board, attacker: chess.Square, target: chess.Square) -> int:
    """What a piece of the side that has just moved would net by taking a target, if the other side did nothing."""
    passed = with_turn_passed(board)
    captures = [move for move in captures_of(passed, target) if move.from_square == attacker]
    return gain(passed, captures[0]) if captures else 0


def after(board: chess.Board, moves: Iterable[chess.Move]) -> chess.Board:
    later = board.copy(stack=False)
    for move in moves:
        later.push(move)
    return later


def with_turn_passed(board: chess.Board) -> chess.Board:
    """The position if the side to move did nothing: what is threatened."""
    return after(board, [chess.Move.null()])


def line_gain(board: chess.Board, line: Sequence[chess.Move]) -> int:
    """What the side to move nets over a line. An exchange that the line leaves unfinished is played out."""
    board, total = board.copy(stack=False), 0
    for index, move in enumerate(line):
        won = gain(board, move) if index == len(line) - 1 and board.is_capture(move) else haul(board, move)
        total += -won if index % 2 else won
        board.push(move)
    return total


def settled_gain(board: chess.Board, line: Sequence[chess.Move], plies: int) -> int:
    """What the side to move nets over a line's first plies, and the captures and checks that follow without a pause.

    >>> board = chess.Board("6k1/6p1/7p/4bRB1/8/8/8/7K w - - 0 1")
    >>> settled_gain(board, [chess.Move.from_uci(uci) for uci in ("f5e5", "h6g5", "e5g5")], plies=1)
    1
    """
    later = after(board, line[:plies])
    for move in line[plies:]:
        if not (haul(later, move) or later.is_check() or later.gives_check(move)):
            break
        later.push(move)
    return line_gain(board, later.move_stack)
