"""A skewer: a dearer piece must leave the line, and the one behind it falls."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from calculators.chess.motifs.lines import lines_against
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    for attacker, front, behind in lines_against(board, board.turn):
        if exchange.value_at(board, front) <= exchange.value_at(board, behind):
            continue
        gain = _stake(moment, attacker, front, behind)
        if gain and (board.piece_type_at(front) == chess.KING or exchange.threat_by(board, attacker, front) > 0):
            squares = {"attacker": attacker, "front": front, "behind": behind}
            return Finding(Motif.SKEWER, "skewer", {slot: placed(board, at) for slot, at in squares.items()}, gain)
    return None


def _stake(moment: Moment, attacker: chess.Square, front: chess.Square, behind: chess.Square) -> int:
    """What the line wins by taking the piece behind, at once or after moves in between; 0 if it does not."""
    then = moment.next
    if then is None:
        return 0
    if then.move.from_square == attacker and moment.line[1].from_square == front and moment.then_falls(behind):
        return max(then.wins, 0)
    is_pawn = moment.after.piece_type_at(behind) == chess.PAWN
    if moment.mates or is_pawn or attacker != moment.landing or not moment.takes_soon(attacker, behind):
        return 0
    return min(exchange.value_at(moment.after, behind), moment.line_gain)
