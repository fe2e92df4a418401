"""The board after the partner's move, from the child's side."""

import chess.svg

from calculators.chess.game import restored
from specs.sparring import GameDetail

_SIZE_PX = 720


def board_svg(detail: GameDetail) -> bytes:
    board, move = restored(detail)
    board.push(move)
    check = board.king(board.turn) if board.is_check() else None
    return chess.svg.board(board, orientation=board.turn, lastmove=move, check=check, size=_SIZE_PX).encode()


def board_png(detail: GameDetail) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=board_svg(detail).decode(), skip_system_fonts=True))
