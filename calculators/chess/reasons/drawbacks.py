"""What the played line spoils, and the best line does not."""

from collections.abc import Iterator

import chess
from chess.engine import Cp

from calculators.chess import exchange
from calculators.chess.reasons import measures
from calculators.chess.reasons.lines import Line, balance, naming
from calculators.chess.reasons.measures import reach
from calculators.chess.reasons.purposes import Weighed, purposes, recaptured
from specs.chess import Theme

_SOON_PLIES = 4
_LATER_PLIES = 8
_LEAST_LOST_SQUARES = 3
_LEAST_CRAMP = 5
_LEAST_DEFICIT = 2
_FEWEST_CHECKS = 3
_LEAST_ALLOWED_WEIGHT = 30


def drawbacks(played: Line, best: Line) -> list[Weighed]:
    finders = (_king, _siege, _time, _squares, _pawns, _passers, _trade, _checks, _allowed, _cramp)
    return [found for finder in finders for found in finder(played, best)]


def _king(played: Line, best: Line) -> Iterator[Weighed]:
    board, color, origin = played.board, played.color, played.move.from_square
    king = measures.king_of(board, color)
    if measures.is_ending(board):
        is_retreat = origin == king and measures.from_centre(played.move.to_square) > measures.from_centre(king)
        if is_retreat and _king_gap(played) > _king_gap(best):
            yield Weighed(42, played.observe(Theme.KING_ACTIVITY, "bad.king_retreats"))
    if not measures.can_attack_the_king(board, not color):
        return
    if _loses_castling(best) is None and (plies := _loses_castling(played)):
        yield Weighed(62, played.observe(Theme.KING_SAFETY, "bad.no_castling" + ("_later" if plies > 1 else ""), plies))
    lost = measures.shelter(board, color) - measures.shelter(played.after, color)
    is_worse = measures.shelter(played.at(_SOON_PLIES), color) < measures.shelter(best.at(_SOON_PLIES), color)
    is_home = chess.square_file(king) not in (3, 4) or chess.square_file(origin) == 5
    if lost > 0 and is_worse and is_home and board.piece_type_at(origin) == chess.PAWN:
        is_slight = lost == 1 and chess.square_file(origin) in (0, 7)
        yield Weighed(
            20 if is_slight else 38 + 10 * lost,
            naming(played.observe(Theme.KING_SAFETY, "bad.shelter"), board, king=king),
        )


def _king_gap(line: Line) -> int:
    return measures.from_centre(measures.king_of(line.at(_SOON_PLIES), line.color))


def _loses_castling(line: Line) -> int | None:
    """After how many moves the side has lost the right without using it."""
    for ply in range(0, min(len(line.moves), _SOON_PLIES), 2):
        if not line.at(ply).has_castling_rights(line.color) or line.at(ply).is_castling(line.moves[ply]):
            return None
        if not line.at(ply + 1).has_castling_rights(line.color):
            return ply + 1
    return None


def _siege(played: Line, best: Line) -> Iterator[Weighed]:
    color = played.color
    calm = max(len(measures.besiegers(best.at(plies), color)) for plies in (2, 4, 6))
    for plies in range(2, min(len(played.moves), 6) + 1, 2):
        board = played.at(plies)
        attackers = measures.besiegers(board, color)
        stay = all(len(measures.besiegers(played.at(plies + more), color)) >= len(attackers) for more in (1, 3))
        if len(attackers) > max(calm, 1) and stay and measures.can_attack_the_king(board, not color):
            found = naming(played.observe(Theme.KING_SAFETY, "bad.siege", plies), board, pieces=attackers)
            yield Weighed(20 + 12 * len(attackers) - plies, found)
            return


def _time(played: Line, best: Line) -> Iterator[Weighed]:
    board, color, (move, *later) = played.board, played.color, played.moves
    piece = board.piece_type_at(move.from_square)
    if piece not in (chess.PAWN, chess.KING) and len(later) > 1 and later[1].from_square == move.to_square:
        is_chased = move.to_square in measures.en_prise(played.at(2), color) and not played.at(2).is_capture(later[1])
        is_new = played.at(2).attackers(not color, move.to_square) - played.after.attackers(not color, move.to_square)
        if is_chased and is_new and later[0] not in best.moves[1:2]:
            yield Weighed(52, naming(played.observe(Theme.TEMPO, "bad.chased", 2), played.at(2), piece=move.to_square))
    home = measures.undeveloped(played.after, color)
    is_behind = len(measures.undeveloped(played.at(5), color)) > len(measures.undeveloped(best.at(5), color))
    is_idle = len(home) == len(measures.undeveloped(board, color)) and not board.is_castling(move)
    if len(home) > 1 and is_behind and is_idle and not board.is_capture(move) and not board.is_check():
        sentence = {chess.PAWN: "slow_pawn", chess.QUEEN: "early_queen"}.get(piece or 0, "slow_piece")
        if piece != chess.PAWN or chess.square_file(move.from_square) not in (3, 4):
            yield Weighed(
                38 + 3 * len(home),
                naming(played.observe(Theme.DEVELOPMENT, f"bad.{sentence}"), played.after, pieces=home),
            )


def _squares(played: Line, best: Line) -> Iterator[Weighed]:
    """Pieces that the move leaves with fewer squares than the best move would."""
    board, after, move = played.board, played.after, played.move
    if any(reply.to_square == move.to_square for reply in played.moves[1:2]) or board.is_castling(move):
        return
    for origin in measures.pieces_of(board, played.color):
        square = move.to_square if origin == move.from_square else origin
        otherwise = best.move.to_square if origin == best.move.from_square else origin
        if best.after.color_at(otherwise) != played.color:
            continue
        was, now = reach(board, origin), reach(after, square)
        lost = min(was, reach(best.after, otherwise)) - now
        is_queen = board.piece_type_at(origin) == chess.QUEEN
        if lost >= _LEAST_LOST_SQUARES and 2 * now <= was + 1 and not (is_queen and square == origin):
            sentence = "bad.passive" if square != origin else "bad.blocks"
            found = naming(played.observe(Theme.ACTIVITY, sentence, was=was, now=now), after, piece=square)
            yield Weighed(22 + (2 if is_queen else 4) * min(lost, 6), found)


def _pawns(played: Line, best: Line) -> Iterator[Weighed]:
    color, plies = played.color, played.rest(2)
    board = played.at(plies)
    for sentence, weak in (("doubled", measures.doubled), ("isolated", measures.isolated)):
        old = {chess.square_file(pawn) for pawn in weak(played.board, color)}
        new = [pawn for pawn in weak(board, color) if chess.square_file(pawn) not in old]
        lasts = len(weak(played.at(played.rest(_LATER_PLIES)), color)) > len(
            weak(best.at(best.rest(_LATER_PLIES)), color)
        )
        if new and lasts and plies <= 5:
            yield Weighed(43, naming(played.observe(Theme.PAWN_STRUCTURE, f"bad.{sentence}", plies), board, pawns=new))


def _passers(played: Line, best: Line) -> Iterator[Weighed]:
    enemy, plies = not played.color, played.rest(_SOON_PLIES)
    board = played.at(plies)
    rank, pawn = measures.furthest_passer(board, enemy)
    otherwise = [
        measures.furthest_passer(each, enemy)[0] for each in (best.board, best.at(plies), best.at(_LATER_PLIES))
    ]
    if measures.furthest_passer(played.at(_LATER_PLIES), enemy)[0] >= rank > max(3, *otherwise) and plies <= 6:
        weight = (11 if measures.is_ending(board) else 7) * rank
        yield Weighed(weight, naming(played.observe(Theme.PASSED_PAWN, "bad.passer", plies), board, pawn=pawn))


def _trade(played: Line, best: Line) -> Iterator[Weighed]:
    """An even trade that the played line has within its first moves, and the best line has not."""
    board, color, plies = played.board, played.color, played.rest(2)
    end, otherwise = played.at(plies), best.at(best.rest(_SOON_PLIES))
    is_even = balance(end, color) == balance(board, color) and not recaptured(played)
    if (
        plies > _SOON_PLIES
        or not is_even
        or len(measures.pieces_of(end, color)) >= len(measures.pieces_of(otherwise, color))
    ):
        return
    move = played.move
    if not measures.pieces_of(end, color) and not measures.pieces_of(end, not color):
        yield Weighed(90, played.observe(Theme.BAD_TRADE, "bad.pawn_ending", plies))
    elif balance(board, color) <= -_LEAST_DEFICIT:
        yield Weighed(55, played.observe(Theme.BAD_TRADE, "bad.trades_behind", plies))
    elif (
        len(board.pieces(chess.BISHOP, color))
        == len(end.pieces(chess.BISHOP, not color))
        == 2
        > len(end.pieces(chess.BISHOP, color))
    ):
        yield Weighed(46, played.observe(Theme.BAD_TRADE, "bad.bishop_pair", plies))
    elif exchange.value_at(board, move.to_square) > 1 and reach(board, move.from_square) > reach(board, move.to_square):
        found = played.observe(Theme.BAD_TRADE, "bad.trades_active", plies)
        yield Weighed(45, naming(found, board, piece=move.from_square, victim=move.to_square))
    elif (
        board.queens
        and not end.queens
        and otherwise.queens
        and len(measures.besiegers(board, not color)) > len(measures.besiegers(board, color))
    ):
        yield Weighed(45, played.observe(Theme.BAD_TRADE, "bad.ends_attack", plies))


def _checks(played: Line, best: Line) -> Iterator[Weighed]:
    """A level score, and the opponent does nothing but check."""
    plies = min(len(played.moves), _LATER_PLIES) // 2 * 2
    if (
        played.score == Cp(0)
        and plies >= 2 * _FEWEST_CHECKS
        and all(played.at(at).is_check() for at in range(2, plies + 1, 2))
    ):
        yield Weighed(150, played.observe(Theme.KING_SAFETY, "bad.checks", 2 * _FEWEST_CHECKS))


def _allowed(played: Line, best: Line) -> Iterator[Weighed]:
    """What the opponent's reply does, if the best move leaves no room for that reply."""
    reply = played.reply
    if not reply or reply.move in best.moves[1:6:2] or reply.move.to_square == played.move.to_square:
        return
    anyway = {each.observation.sentence for each in purposes(best.reply)} if best.reply else set()
    for weight, found in purposes(reply):
        is_positional = found.kind not in (Theme.WINS_MATERIAL, Theme.MATING_ATTACK, Theme.DEVELOPMENT)
        if weight >= _LEAST_ALLOWED_WEIGHT and is_positional and found.sentence not in (*anyway, "does.castles"):
            yield Weighed(weight - 8, found.model_copy(update={"line": (played.move.uci(), *found.line), "ply": 1}))


def _cramp(played: Line, best: Line) -> Iterator[Weighed]:
    """All the pieces' squares against the opponent's, soon and later in both lines."""

    def squares(board: chess.Board, color: chess.Color) -> int:
        return sum(reach(board, square) for square in measures.pieces_of(board, color))

    def lead(line: Line, plies: int) -> int:
        board = line.at(line.rest(plies))
        return squares(board, line.color) - squares(board, not line.color)

    plies = played.rest(_SOON_PLIES)
    is_worse = all(lead(best, at) - lead(played, at) >= _LEAST_CRAMP for at in (_SOON_PLIES, _SOON_PLIES + 2))
    if is_worse and lead(played, _SOON_PLIES) < 0 and plies <= 6:
        own, other = (squares(played.at(plies), side) for side in (played.color, not played.color))
        yield Weighed(23, played.observe(Theme.ACTIVITY, "bad.cramped", plies, now=own, was=other))
