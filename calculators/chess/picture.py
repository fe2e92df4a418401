"""The board after the move, from the mover's side: the move in blue, its punishment in red, the best in green."""

import chess
import chess.pgn
import chess.svg

from calculators.chess.facts import board_before
from specs.chess import Label, MoveDetail

SIZE_PX = 720


def board_svg(detail: MoveDetail) -> bytes:
    board, analysis = board_before(detail), detail.analysis
    student, played = board.turn, board.parse_uci(detail.played)
    is_best = analysis.verdict.label is Label.BEST
    arrows = [arrow(detail.best_line[0], "green")] if is_best or analysis.best_move.is_clearly_better else []
    if not is_best:
        arrows.append(arrow(detail.played, "blue"))
    is_punished = analysis.verdict.label.marked_down or analysis.tactics_against_student or analysis.gives_away
    if detail.punishment_line and is_punished:
        arrows.append(arrow(detail.punishment_line[0], "red"))
    board.push(played)
    check = board.king(board.turn) if board.is_check() else None
    return chess.svg.board(
        board, orientation=student, lastmove=played, check=check, arrows=arrows, size=SIZE_PX
    ).encode()


def board_png(detail: MoveDetail) -> bytes:
    return as_png(board_svg(detail))


def as_png(svg: bytes) -> bytes:
    import resvg_py

    # The pieces and coordinates are paths, so the picture does not depend on the machine's fonts.
    return bytes(resvg_py.svg_to_bytes(svg_string=svg.decode(), skip_system_fonts=True))


def arrow(uci: str, color: str) -> chess.pgn.Arrow:
    move = chess.Move.from_uci(uci)
    return chess.pgn.Arrow(move.from_square, move.to_square, color=color)
