"""The board after the move, from the mover's side: the move in blue, its punishment in red, the best in green."""

import chess
import chess.pgn
import chess.svg

from calculators.chess.facts import board_before
from specs.chess import Label, MoveDetail

_SIZE_PX = 720


def board_svg(detail: MoveDetail) -> bytes:
    board, analysis = board_before(detail), detail.analysis
    student, played = board.turn, board.parse_uci(detail.played)
    arrows = [_arrow(detail.best_line[0], "green")]
    if analysis.verdict.label is not Label.BEST:
        arrows.append(_arrow(detail.played, "blue"))
    if detail.punishment_line and (analysis.verdict.label.marked_down or analysis.tactics_against_student):
        arrows.append(_arrow(detail.punishment_line[0], "red"))
    board.push(played)
    check = board.king(board.turn) if board.is_check() else None
    return chess.svg.board(
        board, orientation=student, lastmove=played, check=check, arrows=arrows, size=_SIZE_PX
    ).encode()


def board_png(detail: MoveDetail) -> bytes:
    import resvg_py

    # The pieces and coordinates are paths, so the picture does not depend on the machine's fonts.
    return bytes(resvg_py.svg_to_bytes(svg_string=board_svg(detail).decode(), skip_system_fonts=True))


def _arrow(uci: str, color: str) -> chess.pgn.Arrow:
    move = chess.Move.from_uci(uci)
    return chess.pgn.Arrow(move.from_square, move.to_square, color=color)
