"""What may be said of a position, each as a test on the board.

A test takes the squares of the claim's subject and object. Unless `is_sure`, it gives any fair reading its due.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

import chess

from validators.reply.chess.scenes import Step

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}


class Who(NamedTuple):
    """Pieces as words describe them. With only a square, it is that square, even an empty one."""

    piece: str | None = None
    color: chess.Color | None = None
    square: chess.Square | None = None

    def on(self, board: chess.Board) -> list[chess.Square]:
        if self.piece is None and self.color is None and self.square is not None:
            return [self.square]
        mask = chess.BB_ALL if self.square is None else chess.BB_SQUARES[self.square]
        return [square for square, piece in board.piece_map(mask=mask).items() if self.fits(piece)]

    def fits(self, piece: chess.Piece) -> bool:
        return self.piece in (None, chess.piece_name(piece.piece_type)) and self.color in (None, piece.color)


def who_on(board: chess.Board, square: chess.Square) -> Who:
    piece = board.piece_at(square)
    return Who(chess.piece_name(piece.piece_type), piece.color, square) if piece else Who(square=square)


def worth(board: chess.Board, square: chess.Square) -> int:
    return VALUES.get(who_on(board, square).piece or "", 0)


def victim_of(step: Step) -> Who | None:
    if step.before.is_en_passant(step.move):
        return Who("pawn", not step.before.turn, step.move.to_square)
    return who_on(step.before, step.move.to_square) if step.before.is_capture(step.move) else None


def guards_of(board: chess.Board, square: chess.Square) -> chess.SquareSet:
    return board.attackers(bool(board.color_at(square)), square)


def attackers_of(board: chess.Board, square: chess.Square) -> chess.SquareSet:
    return board.attackers(not board.color_at(square), square)


def attacks(board: chess.Board, one: chess.Square, other: chess.Square, is_sure: bool) -> bool:
    """Loosely, a piece also attacks through one other."""
    if board.color_at(one) == board.color_at(other):
        return False
    return other in board.attacks(one) or (not is_sure and _is_screened(board, one, other))


def _is_screened(board: chess.Board, one: chess.Square, other: chess.Square) -> bool:
    between = chess.SquareSet(chess.between(one, other) & board.occupied)
    return len(between) == 1 and between.pop() in board.attacks(one) and worth(board, one) in (3, 5, 9)


def guards(board: chess.Board, one: chess.Square, other: chess.Square, is_sure: bool) -> bool:
    """Loosely, a piece shields its king, and backs another up through a third."""
    if board.color_at(other) == (not board.color_at(one)):
        return False
    if board.piece_type_at(other) == chess.KING:
        return not is_sure
    return other in board.attacks(one) or (not is_sure and _is_screened(board, one, other))


def pins(board: chess.Board, one: chess.Square, other: chess.Square, is_sure: bool, behind: Who | None = None) -> bool:
    if not attacks(board, one, other, True) or board.piece_type_at(one) not in (chess.BISHOP, chess.ROOK, chess.QUEEN):
        return False
    return any(
        chess.between(one, far) & board.occupied == chess.BB_SQUARES[other]
        and (behind is None or far in behind.on(board))
        and (worth(board, far) > worth(board, other) or not is_sure)
        for far in chess.SquareSet(chess.ray(one, other) & board.occupied_co[not board.color_at(one)])
    )


def blocks(board: chess.Board, one: chess.Square, other: chess.Square, is_sure: bool) -> bool:
    """One piece stands in another's line, with something of its own behind."""
    return not is_sure or pins(board, other, one, is_sure=False)


def hangs(board: chess.Board, square: chess.Square, is_sure: bool) -> bool:
    attackers, defenders = attackers_of(board, square), guards_of(board, square)
    if not is_sure:
        return bool(attackers) or not defenders
    return any(not defenders or worth(board, each) < worth(board, square) for each in attackers)


def threatens(board: chess.Board, one: chess.Square, other: chess.Square, is_sure: bool) -> bool:
    return attacks(board, one, other, is_sure) and (not is_sure or hangs(board, other, True))


def is_safe(board: chess.Board, square: chess.Square, is_sure: bool) -> bool:
    """A king's safety is more than a glance can tell."""
    if board.piece_type_at(square) == chess.KING:
        return not is_sure and not attackers_of(board, square)
    return not attackers_of(board, square) if is_sure else not hangs(board, square, True)


Between: TypeAlias = Callable[[chess.Board, chess.Square, chess.Square, bool], bool]
BETWEEN: Mapping[str, Between] = {
    "attacks": attacks,
    "controls": lambda board, one, other, is_sure: (
        attacks(board, one, other, is_sure) or guards(board, one, other, is_sure)
    ),
    "threatens": threatens,
    "guards": guards,
    "pins": pins,
    "blocks": blocks,
}
OF_ONE: Mapping[str, Callable[[chess.Board, chess.Square, bool], bool]] = {
    "stands": lambda board, square, _: True,
    "guarded": lambda board, square, _: bool(guards_of(board, square)),
    "unguarded": lambda board, square, is_sure: (
        not any(is_sure or not board.is_pinned(bool(board.color_at(square)), each) for each in guards_of(board, square))
    ),
    "hangs": hangs,
    "safe": is_safe,
    "attacked": lambda board, square, _: bool(attackers_of(board, square)),
    "unattacked": lambda board, square, _: not attackers_of(board, square),
}


def lead(board: chess.Board, color: chess.Color, piece: str | None = None) -> int:
    """In points, or in pieces of one kind."""
    names = [piece] if piece else [name for name in VALUES if name != "king"]
    counts = {name: len(Who(name, color).on(board)) - len(Who(name, not color).on(board)) for name in names}
    return sum(count * (1 if piece else VALUES[name]) for name, count in counts.items())


def described(board: chess.Board, square: chess.Square) -> str:
    """What a violation says of a piece."""

    def named(squares: Iterable[chess.Square]) -> str:
        return " and ".join(f"the {who_on(board, each).piece} on {chess.square_name(each)}" for each in squares)

    piece, attackers, defenders = named([square]), named(attackers_of(board, square)), named(guards_of(board, square))
    return f"{piece} is attacked by {attackers or 'nothing'} and protected by {defenders or 'nothing'}"
