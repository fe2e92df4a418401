"""What a move does, seen on the board. Each purpose has a weight, roughly in hundredths of a pawn."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from calculators.chess import exchange
from calculators.chess.reasons import measures
from calculators.chess.reasons.lines import Line, balance, naming
from calculators.chess.reasons.measures import rank_of, reach
from calculators.chess.reasons.threats import Threat
from calculators.chess.scoring import centipawns
from specs.chess import Observation, Theme

_LEAST_NEW_SQUARES = 3
_LEAST_LEAD = 2
_BIG_CENTRE = chess.BB_CENTER | chess.BB_C4 | chess.BB_C5 | chess.BB_F4 | chess.BB_F5


class Weighed(NamedTuple):
    weight: int
    observation: Observation


def purposes(line: Line, threat: Threat | None = None) -> list[Weighed]:
    """Of the line's first move, the weightiest first."""
    found = [*_concrete(line, threat), *_threats_made(line)]
    if not line.board.is_castling(line.move):
        found += [*_trades(line), *_of_pieces(line), *_of_pawns(line), *_of_the_king(line), *_support(line)]
    return sorted(found, key=lambda each: -each.weight)


def plan_of(line: Line) -> Observation | None:
    """Where the piece is going, or else the side's next move, if this one makes that possible."""
    for ply in (2, 4):
        if any(move.to_square == line.move.to_square for move in line.moves[1:ply]):
            break
        later = line.moves[ply] if ply < len(line.moves) else None
        if later and later.from_square == line.move.to_square and not line.at(ply).is_capture(later):
            is_chased = later.from_square in measures.en_prise(line.at(ply), line.color)
            if later.to_square != line.move.from_square and not is_chased and not line.at(ply).is_check():
                return line.observe(Theme.ACTIVITY, "does.reroutes", ply + 1)
    if len(line.moves) < 3 or line.board.is_legal(line.moves[2]) or line.at(2).is_check():
        return None
    is_follow_up = (
        line.moves[2].to_square != line.moves[1].to_square and line.moves[2].from_square != line.move.to_square
    )
    is_enabled = exchange.with_turn_passed(line.after).is_legal(line.moves[2])
    return line.observe(Theme.ACTIVITY, "does.prepares", 3) if is_follow_up and is_enabled else None


def wins_material(line: Line) -> bool:
    """A gain is the first move's doing if it comes soon, or by captures and checks. A lost game wins nothing late."""
    own = range(0, line.settled, 2)
    quiet = [ply for ply in own if not exchange.haul(line.at(ply), line.moves[ply]) and not line.at(ply + 1).is_check()]
    is_earned = line.settled <= 3 or (len(quiet) <= 1 and centipawns(line.score) > 0)
    return line.gain > 0 and line.is_plain and is_earned and not line.mates


def recaptured(line: Line) -> int:
    """What the move before took, if this one takes back on the same square."""
    board = line.board
    if not board.move_stack or board.peek().to_square != line.move.to_square:
        return 0
    earlier = board.copy(stack=1)
    return exchange.haul(earlier, earlier.pop())


def _is_taken(line: Line) -> bool:
    return any(reply.to_square == line.move.to_square for reply in line.moves[1:2])


def _does(line: Line, weight: int, kind: Theme, sentence: str, **squares: object) -> Weighed:
    """Pieces are named as they stand after the move."""
    return Weighed(weight, naming(line.observe(kind, f"does.{sentence}"), line.after, **squares))


def _concrete(line: Line, threat: Threat | None) -> Iterator[Weighed]:
    board, move, owed = line.board, line.move, recaptured(line)
    if line.mates and not line.after.is_checkmate():
        yield Weighed(2000, line.observe(Theme.MATING_ATTACK, "does.mates", moves=(line.score.mate() or 0)))
    if move.promotion:
        yield _does(line, 800, Theme.PASSED_PAWN, "promotes")
    if owed:
        yield Weighed(
            100 * owed + 50, naming(line.observe(Theme.RECAPTURE, "does.recaptures"), board, victim=move.to_square)
        )
    elif wins_material(line):
        material = line.material(Theme.WINS_MATERIAL, "does.wins")
        yield Weighed(100 * line.gain, material)
    if threat and threat.is_stopped_by(line):
        weight = 1000 if threat.line.mates else 90 * min(threat.line.gain, 9)
        if threat.victim != move.from_square:
            stops = threat.observe(Theme.STOPS_THREAT, "does.stops")
            yield Weighed(weight, stops.model_copy(update={"subject": move.uci()}))
        elif not measures.winning_capture(line.after, move.to_square):
            yield Weighed(
                weight, naming(line.observe(Theme.STOPS_THREAT, "does.rescues"), board, piece=move.from_square)
            )
    if board.is_capture(move) and not board.is_en_passant(move):
        yield _capture(line)
    if line.after.is_check() and not line.mates:
        yield _does(line, 12, Theme.TEMPO, "checks")
    if board.is_castling(move):
        yield _does(line, 60, Theme.KING_SAFETY, "castles")
    elif board.is_check():
        yield _does(line, 10, Theme.KING_SAFETY, "parries")


def _capture(line: Line) -> Weighed:
    """Unless it is only a trade, a capture is the first thing that a child sees in the move."""
    board, move = line.board, line.move
    own, taken = exchange.value_at(board, move.from_square), exchange.value_at(board, move.to_square)
    if _is_taken(line) and own == taken == exchange.VALUES[chess.QUEEN]:
        return Weighed(33, line.observe(Theme.GOOD_TRADE, "does.trades_queens", 2))
    if _is_taken(line) and own == taken:
        return Weighed(13, naming(line.observe(Theme.GOOD_TRADE, "does.trades", 2), board, victim=move.to_square))
    if line.after.is_check():
        weight, sentence = 90, "does.takes_with_check"
    else:
        weight, sentence = 13 if _is_taken(line) else 50, "does.removes"
    return Weighed(weight, naming(line.observe(Theme.GOOD_TRADE, sentence), board, victim=move.to_square))


def _threats_made(line: Line) -> Iterator[Weighed]:
    after, enemy = line.after, not line.color
    if after.is_check() or _is_taken(line) or line.move.to_square in measures.en_prise(after, line.color):
        return
    passed = exchange.with_turn_passed(after)
    if len(measures.besiegers(after, enemy)) and (mate := measures.mate_in_one(passed)):
        threat = Line(line.board, (line.move, chess.Move.null(), mate), line.score)
        yield Weighed(85, threat.observe(Theme.MAKES_THREAT, "does.threatens_mate", 3))
    before = measures.en_prise(line.board, enemy)
    new = {square: gain for square, gain in measures.en_prise(after, enemy).items() if square not in before}
    if new:
        victim = max(new, key=lambda square: (new[square], -square))
        yield _does(line, 30 + 3 * min(new[victim], 4), Theme.MAKES_THREAT, "threatens", victim=victim)


def _trades(line: Line) -> Iterator[Weighed]:
    board, move, color = line.board, line.move, line.color
    own, taken = exchange.value_at(board, move.from_square), exchange.value_at(board, move.to_square)
    if own != taken or recaptured(line) or len(line.moves) < 2 or line.moves[1].to_square != move.to_square:
        return
    victim = {"victim": move.to_square}
    for sentence, weak in (("doubles", measures.doubled), ("isolates", measures.isolated)):
        if new := _new_weaknesses(weak(line.at(2), not color), weak(board, not color)):
            yield Weighed(42, naming(line.observe(Theme.PAWN_STRUCTURE, f"does.{sentence}", 2), line.at(2), pawns=new))
    if own == 1:
        if measures.is_open_for(line.at(2), move.from_square, color):
            yield Weighed(22, line.observe(Theme.ACTIVITY, "does.opens_a_file", 2))
    elif balance(board, color) >= _LEAST_LEAD:
        yield Weighed(45, naming(line.observe(Theme.GOOD_TRADE, "does.trades_ahead", 2), board, **victim))
    elif board.piece_type_at(move.to_square) == chess.QUEEN:
        return  # That it trades queens says enough.
    elif move.to_square in measures.besiegers(board, color):
        yield Weighed(48, naming(line.observe(Theme.GOOD_TRADE, "does.trades_attacker", 2), board, **victim))
    elif reach(board, move.to_square) > reach(board, move.from_square) or rank_of(move.to_square, color) <= 4:
        yield Weighed(32, naming(line.observe(Theme.GOOD_TRADE, "does.trades_active", 2), board, **victim))


def _new_weaknesses(now: chess.SquareSet, before: chess.SquareSet) -> list[chess.Square]:
    files = {chess.square_file(pawn) for pawn in before}
    return [pawn for pawn in now if chess.square_file(pawn) not in files] if len(now) > len(before) else []


def _of_pieces(line: Line) -> Iterator[Weighed]:
    board, after, color = line.board, line.after, line.color
    origin, target = line.move.from_square, line.move.to_square
    piece = board.piece_type_at(origin)
    if piece in (chess.PAWN, chess.KING) or _is_taken(line):
        return
    if origin in measures.undeveloped(board, color) and target not in measures.undeveloped(after, color):
        yield Weighed(44, naming(line.observe(Theme.DEVELOPMENT, "does.develops"), board, piece=origin))
    attackers = measures.besiegers(after, not color)
    joins = target in attackers and origin not in measures.besiegers(board, not color)
    if joins and len(attackers) > 1 and measures.can_attack_the_king(after, color):
        yield _does(line, 25 + 10 * len(attackers), Theme.KING_SAFETY, "besieges", pieces=attackers)
    if piece == chess.ROOK and rank_of(target, color) == 7 != rank_of(origin, color):
        yield _does(line, 43, Theme.ACTIVITY, "seventh_rank")
    is_new_file = chess.square_file(origin) != chess.square_file(target)
    if piece == chess.ROOK and is_new_file and measures.is_open_for(after, target, color):
        is_open = measures.is_open_for(after, target, not color)
        yield _does(line, 36 if is_open else 28, Theme.ACTIVITY, "open_file" if is_open else "half_open_file")
    if piece in (chess.KNIGHT, chess.BISHOP) and measures.is_outpost(after, target, color):
        yield _does(line, 40, Theme.ACTIVITY, "outpost", piece=target)
    deep = 5 if piece == chess.KNIGHT else 6
    if rank_of(target, color) >= deep > rank_of(origin, color) and not board.is_capture(line.move):
        yield _does(line, 37, Theme.ACTIVITY, "invades")
    if piece == chess.ROOK and chess.square_file(target) in (3, 4) and chess.square_file(origin) not in (3, 4):
        yield _does(line, 15, Theme.CENTRE, "central_rook")
    was, now = reach(board, origin), reach(after, target)
    if now - was >= _LEAST_NEW_SQUARES - (piece == chess.KNIGHT):
        freed = naming(line.observe(Theme.ACTIVITY, "does.activates", was=was, now=now), board, piece=origin)
        yield Weighed(12 + min((2 if piece == chess.QUEEN else 4) * (now - was), 22), freed)
    elif now > was:
        yield Weighed(
            now - was, naming(line.observe(Theme.ACTIVITY, "does.activates", was=was, now=now), board, piece=origin)
        )
    if _avoids_a_trade(line):
        yield Weighed(24, naming(line.observe(Theme.GOOD_TRADE, "does.avoids_trade"), board, piece=origin))
    for pawn in measures.passed(after, not color):
        if measures.blocks(target, pawn, not color) and not measures.blocks(origin, pawn, not color):
            yield _does(line, 9 * rank_of(pawn, not color), Theme.PASSED_PAWN, "blockades", pawn=pawn)


def _avoids_a_trade(line: Line) -> bool:
    """The piece was attacked by one of its own worth, and no longer is."""
    board, after, move = line.board, line.after, line.move
    worth = exchange.value_at(board, move.from_square)
    was, now = (
        any(exchange.value_at(each, other) == worth for other in each.attackers(not line.color, square))
        for each, square in ((board, move.from_square), (after, move.to_square))
    )
    return (
        was and not now and not board.is_capture(move) and move.from_square not in measures.en_prise(board, line.color)
    )


def _of_pawns(line: Line) -> Iterator[Weighed]:
    board, after, color = line.board, line.after, line.color
    origin, target = line.move.from_square, line.move.to_square
    if board.piece_type_at(origin) != chess.PAWN or line.move.promotion:
        return
    if target in measures.passed(after, color):
        sentence = "advances_passer" if origin in measures.passed(board, color) else "makes_passer"
        yield _does(
            line,
            (12 if measures.is_ending(board) else 7) * rank_of(target, color),
            Theme.PASSED_PAWN,
            sentence,
            pawn=target,
        )
    if board.is_capture(line.move):
        return
    is_central = bool(chess.BB_SQUARES[target] & _BIG_CENTRE) and not measures.is_ending(board)
    hit = after.attacks(target) & measures.pawns_of(after, not color)
    if hit and (is_central or hit & chess.BB_CENTER):
        yield _does(line, 42, Theme.CENTRE, "strikes_centre", pawns=hit & _BIG_CENTRE or hit)
    elif hit:
        near_king = chess.square_distance(target, measures.king_of(board, not color)) <= 3 and not measures.is_ending(
            board
        )
        yield _does(line, 40 if near_king else 24, Theme.PAWN_STRUCTURE, "breaks", pawns=hit)
    elif is_central and chess.square_file(target) in (2, 3, 4):
        yield _does(line, 41 if chess.BB_SQUARES[target] & chess.BB_CENTER else 30, Theme.CENTRE, "takes_centre")
    elif rank_of(target, color) >= 4:
        yield _does(line, 16, Theme.ACTIVITY, "gains_space")
    for square in after.attacks(target) - chess.SquareSet(after.occupied | measures.pawn_cover(board, color)):
        for piece in after.attackers(not color, square) & (after.knights | after.bishops):
            yield _does(line, 21, Theme.ACTIVITY, "keeps_out", victim=piece)
    if _gives_air(line):
        yield _does(line, 14, Theme.KING_SAFETY, "gives_air")


def _gives_air(line: Line) -> bool:
    board, color = line.board, line.color
    king = measures.king_of(board, color)
    exits = chess.BB_KING_ATTACKS[king] & ~chess.BB_BACKRANKS
    is_shut_in = (
        rank_of(king, color) == 1 and not exits & ~board.occupied_co[color] and not board.has_castling_rights(color)
    )
    is_exit = bool(exits >> line.move.from_square & 1) and not line.after.is_attacked_by(
        not color, line.move.from_square
    )
    return is_shut_in and is_exit and bool((board.rooks | board.queens) & board.occupied_co[not color])


def _of_the_king(line: Line) -> Iterator[Weighed]:
    board, after, color = line.board, line.after, line.color
    origin, target = line.move.from_square, line.move.to_square
    if board.piece_type_at(origin) != chess.KING:
        return
    if not measures.is_ending(board):
        if len(measures.besiegers(after, color)) < len(measures.besiegers(board, color)):
            yield _does(line, 30, Theme.KING_SAFETY, "steps_away")
        elif rank_of(target, color) == 1 and measures.from_centre(target) > measures.from_centre(origin):
            yield _does(line, 15, Theme.KING_SAFETY, "tucks_away")
        return
    other = measures.king_of(board, not color)
    is_facing = chess.square_distance(target, other) == chess.square_manhattan_distance(target, other) == 2
    if is_facing and not board.occupied & ~board.pawns & ~board.kings:
        yield _does(line, 70, Theme.KING_ACTIVITY, "opposition")
    for pawn in measures.passed(after, not color):
        if chess.square_distance(target, pawn) < chess.square_distance(origin, pawn):
            yield _does(line, 36, Theme.KING_ACTIVITY, "chases_passer", pawn=pawn)
    if measures.from_centre(target) < measures.from_centre(origin):
        yield _does(line, 40, Theme.KING_ACTIVITY, "centralizes")
    elif rank_of(target, color) > rank_of(origin, color):
        yield _does(line, 25, Theme.KING_ACTIVITY, "king_advances")


def _support(line: Line) -> Iterator[Weighed]:
    """What the move does for other pieces, or against them."""
    board, after, color = line.board, line.after, line.color
    origin, target = line.move.from_square, line.move.to_square
    for square in measures.pieces_of(board, color) & measures.pieces_of(after, color) - chess.SquareSet([target]):
        was, now = reach(board, square), reach(after, square)
        if now - was >= _LEAST_NEW_SQUARES and board.piece_type_at(square) != chess.QUEEN:
            freed = naming(line.observe(Theme.ACTIVITY, "does.frees", was=was, now=now), after, piece=square)
            yield Weighed(14 + 3 * (now - was), freed)
    if _is_taken(line):
        return
    for square in (
        after.attacks(target) - board.attacks(origin) - chess.SquareSet(after.kings) - chess.SquareSet([origin])
    ):
        owner = after.color_at(square)
        if owner is None or not after.attackers_mask(not owner, square):
            continue
        lead = len(after.attackers(not owner, square)) - len(after.attackers(owner, square))
        if (
            owner == color
            and lead in (0, -1)
            and len(after.attackers(color, square)) > len(board.attackers(color, square))
        ):
            yield _does(line, 22, Theme.ACTIVITY, "protects", piece=square)
        elif owner != color and after.is_pinned(owner, square) and not board.is_pinned(owner, square):
            yield _does(line, 30, Theme.ACTIVITY, "ties_down", victim=square)
        elif owner != color and lead >= 0 and not measures.pawn_cover(after, owner) >> square & 1:
            yield _does(line, 21, Theme.ACTIVITY, "presses", victim=square)
