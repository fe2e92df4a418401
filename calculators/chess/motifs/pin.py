"""A pin: a piece is lost, or may not capture or stop a mate, because of what stands behind it."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess

from calculators.chess import exchange
from calculators.chess.motifs.finding import Finding, Moment, placed
from calculators.chess.motifs.lines import lines_against
from specs.chess import Motif


@dataclass(frozen=True)
class Pin:
    pinner: chess.Square
    pinned: chess.Square
    behind: chess.Square


def pins_against(board: chess.Board, color: chess.Color) -> Iterator[Pin]:
    """Pieces of a color that alone shield a dearer one from an enemy slider."""
    for pinner, pinned, behind in lines_against(board, color):
        if exchange.value_at(board, behind) > exchange.value_at(board, pinned):
            yield Pin(pinner, pinned, behind)


def detect(moment: Moment) -> Finding | None:
    board = moment.after
    for pin in pins_against(board, board.turn):
        pieces = {
            "pinner": placed(board, pin.pinner),
            "pinned": placed(board, pin.pinned),
            "behind": placed(board, pin.behind),
        }
        if (intruder := _spared(moment, pin)) is not None:
            pieces["intruder"] = placed(board, intruder)
            return Finding(Motif.PIN, "pin_binds", pieces, moment.stake)
        if _may_not_stop_mate(board, pin):
            return Finding(Motif.PIN, "pin_loses", pieces, None)
        if stake := _stands_to_be_lost(moment, pin):
            return Finding(Motif.PIN, "pin_loses", pieces, stake)
    return None


def _spared(moment: Moment, pin: Pin) -> chess.Square | None:
    """A piece that the pinned one may not take: the one that has just moved or, before the king, any other."""
    board, intruders = moment.after, [moment.landing]
    if board.piece_type_at(pin.behind) == chess.KING:
        intruders += board.attacks(pin.pinned) & board.occupied_co[not board.turn] & ~board.pawns & ~board.kings
    return next((intruder for intruder in intruders if _may_not_capture(board, pin, intruder)), None)


def _may_not_capture(board: chess.Board, pin: Pin, intruder: chess.Square) -> bool:
    """The intruder is loose or dear, and only the pin keeps it from being taken."""
    if intruder not in board.attacks(pin.pinned) or intruder in chess.SquareSet(chess.ray(pin.pinner, pin.pinned)):
        return False
    is_loose = not board.is_attacked_by(not board.turn, intruder)
    if not is_loose and exchange.value_at(board, intruder) <= exchange.value_at(board, pin.pinned):
        return False
    if board.piece_type_at(pin.behind) == chess.KING:
        return True
    # Before anything but the king the capture is legal, so it has to cost more than it wins.
    capture = next((move for move in exchange.captures_of(board, intruder) if move.from_square == pin.pinned), None)
    if capture is None:
        return False
    return exchange.threat(exchange.after(board, [capture]), pin.behind) > exchange.haul(board, capture)


def _may_not_stop_mate(board: chess.Board, pin: Pin) -> bool:
    """It is mate, and without the pinner the pinned piece could stop it."""
    if pin.behind != board.king(board.turn) or pin.pinner in board.checkers() or not board.is_checkmate():
        return False
    freed = board.copy(stack=False)
    freed.remove_piece_at(pin.pinner)
    return any(freed.generate_legal_moves(chess.BB_SQUARES[pin.pinned]))


def _stands_to_be_lost(moment: Moment, pin: Pin) -> int:
    """What the attack on the pinned piece is about to win, or 0."""
    board = moment.after
    frees_itself = any(
        move.from_square == pin.pinned and exchange.gain(board, move) >= 0
        for move in exchange.captures_of(board, pin.pinner)
    )
    if frees_itself or board.is_checkmate() or (moment.mates and not moment.then_falls(pin.pinned)):
        return 0
    stake = exchange.threat(exchange.with_turn_passed(board), pin.pinned)
    is_pawn = board.piece_type_at(pin.pinned) == chess.PAWN
    if board.piece_type_at(pin.behind) == chess.KING and not is_pawn:
        return stake
    if board.piece_type_at(pin.behind) != chess.KING:
        unshielded = exchange.with_turn_passed(board)
        unshielded.remove_piece_at(pin.pinned)
        if not exchange.threat(unshielded, pin.behind):
            return 0
    falls = any(move.to_square in (pin.pinned, pin.behind) for move in moment.line[2:5:2])
    return stake if falls and not (is_pawn and (moment.mates or moment.line_gain > 2)) else 0
