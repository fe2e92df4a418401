"""A skewer: a dearer piece must leave the line, and the one behind it falls."""

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif


def detect(moment: Moment) -> Finding | None:
    board, then = moment.after, moment.next
    if then is None:
        return None
    attacker, front, behind = then.move.from_square, moment.line[1].from_square, then.move.to_square
    if chess.between(attacker, behind) & board.occupied != chess.BB_SQUARES[front] or not moment.then_falls(behind):
        return None
    if front not in board.attacks(attacker) or exchange.value_at(board, front) <= exchange.value_at(board, behind):
        return None
    if board.piece_type_at(front) != chess.KING and not exchange.threat(exchange.with_turn_passed(board), front):
        return None
    pieces = {"attacker": placed(board, attacker), "front": placed(board, front), "behind": placed(board, behind)}
    return Finding(Motif.SKEWER, "skewer", pieces, then.wins)
