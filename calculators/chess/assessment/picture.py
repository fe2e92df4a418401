"""The board from the student's side: the threat in red and the best move in green, where they were asked about."""

import chess
import chess.svg

from calculators.chess.assessment.facts import board_of
from calculators.chess.picture import SIZE_PX, arrow, as_png
from specs.position import PositionDetail


def board_svg(detail: PositionDetail) -> bytes:
    board, arrows = board_of(detail), []
    if detail.threat and detail.about in ("all", "threat", "moves"):
        arrows.append(arrow(detail.threat.line[detail.threat.ply], "red"))
    if detail.about in ("all", "moves"):
        arrows.append(arrow(detail.best_lines[0][0], "green"))
    last, check = board.peek() if board.move_stack else None, board.king(board.turn) if board.is_check() else None
    side = detail.student == "white" if detail.student else board.turn
    return chess.svg.board(board, orientation=side, lastmove=last, check=check, arrows=arrows, size=SIZE_PX).encode()


def board_png(detail: PositionDetail) -> bytes:
    return as_png(board_svg(detail))
