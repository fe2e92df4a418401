"""Picks the reasons for a move's label, the plainest first. Material and mate leave no room for finer points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from calculators.chess import exchange
from calculators.chess.reasons import measures
from calculators.chess.reasons.drawbacks import drawbacks
from calculators.chess.reasons.lines import Line, naming
from calculators.chess.reasons.purposes import Weighed, plan_of, purposes, recaptured, wins_material
from calculators.chess.reasons.threats import Threat
from calculators.chess.scoring import centipawns
from specs.chess import Motif, Observation, Tactic, Theme

Point = Observation | Tactic

_MOST_REASONS = 3
_CP_A_PAWN = 45
_CP_OF_ANY_GAIN = 150
"""The engine agrees that material is the cause if the move loses this much for each pawn, or the larger sum in all."""
_CP_OF_A_FAR_MOTIF = 200
_QUICK_PLIES, _LONGEST_TOLD_PLIES = 3, 9
_LEAST_WEIGHT, _LEAST_SECOND_WEIGHT = 20, 40
_LEAST_GIFT = 2
_CAPTURES = ("does.removes", "does.takes_with_check")


@dataclass(frozen=True)
class Comparison:
    """The played line and the best one, with the tactics that the engine agrees with in each."""

    played: Line
    best: Line
    threat: Threat | None
    against: Sequence[Tactic]
    found: Sequence[Tactic]
    missed: Sequence[Tactic]

    @property
    def loss_cp(self) -> int:
        return centipawns(self.best.score) - centipawns(self.played.score)

    @property
    def shortfall(self) -> int:
        """The material by which the played line falls short, if the engine agrees."""
        short = self.best.gain - self.played.gain
        return short if short > 0 and self.loss_cp >= min(_CP_A_PAWN * short, _CP_OF_ANY_GAIN) else 0


def gift(played: Line, best: Line) -> chess.Square | None:
    """Where the move leaves a piece to be taken for too little, with nothing to show for it."""
    if played.score >= best.score or not played.reply:
        return None
    after, taken = played.after, exchange.haul(played.board, played.move)
    hanging = {
        square: gain - taken
        for square, gain in measures.en_prise(after, played.color).items()
        if after.piece_type_at(square) != chess.PAWN
    }
    square = max(hanging, key=hanging.__getitem__, default=None)
    if square is None or hanging[square] < _LEAST_GIFT:
        return None
    is_taken = played.reply.move.to_square == square and played.gain <= min(0, best.gain) - _LEAST_GIFT
    is_taken = is_taken and piece_given(played, square) is not None
    # An engine that sees a mate does not stop to take a piece.
    return square if is_taken or (played.is_mated and square == played.move.to_square) else None


def piece_given(played: Line, square: chess.Square) -> str | None:
    """The piece on the square; but if the exchange wins its like back, the dearest piece that stays lost."""
    piece = chess.piece_name(played.after.piece_type_at(square) or chess.PAWN)
    lost = [name for name in _exchange(played, Theme.LOSES_MATERIAL, "bad.loses").lost if name != "pawn"]
    return piece if piece in lost or played.is_mated else next(iter(lost), None)


def _exchange(played: Line, kind: Theme, sentence: str) -> Observation:
    """The move, the answer to it, and the captures that follow without a pause."""
    return played.material(kind, sentence, played.rest(2))


def faults(comparison: Comparison, given: chess.Square | None) -> list[Point]:
    """For a move that is marked down, or gives a piece away."""
    concrete = sorted(_concrete(comparison), key=lambda pair: -pair[0])
    points = [point for _, point in concrete]
    is_gift_told = any(isinstance(point, Tactic) and point in comparison.against for point in points) or any(
        isinstance(point, Observation) and point.kind in (Theme.BAD_TRADE, Theme.IGNORED_THREAT) for point in points
    )
    if given is not None and not is_gift_told:
        points.insert(0, capture_after(comparison.played, given, "bad.gift"))
    return points[:_MOST_REASONS] or [*_positional(comparison)]


def capture_after(played: Line, square: chess.Square, sentence: str) -> Observation:
    """The move, and the cheapest capture of a piece that it leaves on the square."""
    line = Line(played.board, (played.move, exchange.captures_of(played.after, square)[0]), played.score)
    return naming(line.observe(Motif.HANGING_PIECE, sentence, 2), played.after, victim=square)


def merits(line: Line, tactics: Sequence[Tactic], threat: Threat | None) -> list[Point]:
    """What a sound move does. `tactics` are its own."""
    if line.after.is_stalemate():
        return [line.observe(Theme.STALEMATE, "does.stalemates")]
    own = told(tactics)
    if any(tactic.motif.is_mate for tactic in own):
        return [*own]
    if recaptured(line):
        own = [tactic for tactic in own if tactic.motif is not Motif.HANGING_PIECE]
    # The tactic that wins the material has said that already.
    weighed = [each for each in purposes(line, threat) if not (own and each.observation.kind is Theme.WINS_MATERIAL)]
    is_capture_told = any(tactic.motif is Motif.HANGING_PIECE and not tactic.after_san for tactic in own)
    if is_capture_told or recaptured(line) or wins_material(line):
        weighed = [each for each in weighed if each.observation.sentence not in _CAPTURES]
    soon, later = [each for each in own if not each.after_san], [each for each in own if each.after_san]
    points: list[Point | None] = [*soon, *_weightiest(weighed), *later]
    if not points:
        points = [plan_of(line) or next((each.observation for each in weighed), None)]
    return [point for point in points[:2] if point]


def told(tactics: Sequence[Tactic]) -> list[Tactic]:
    """What a child hears: a mate alone, else what the first move does, else the first thing to come."""
    if mates := [tactic for tactic in tactics if tactic.motif.is_mate]:
        # A mate with a name of its own says all that "mate in 1" does.
        return ([tactic for tactic in mates if tactic.motif is not Motif.MATE_IN_1] or mates)[:1]
    return [tactic for tactic in tactics if not tactic.after_san][:2] or list(tactics[:1])


def _concrete(comparison: Comparison) -> Iterator[tuple[float, Point]]:
    """Each with what is at stake, in pawns. Of two that tell one story, the cause is a little ahead."""
    played, best, threat = comparison.played, comparison.best, comparison.threat
    if played.after.is_stalemate():
        yield 300, played.observe(Theme.STALEMATE, "bad.stalemate")
    elif played.at(len(played.moves)).is_stalemate() and len(played.moves) <= _LONGEST_TOLD_PLIES:
        yield 300, played.observe(Theme.STALEMATE, "bad.stalemate_later", len(played.moves))
    is_ignored = threat and threat.is_carried_out_in(played) and not threat.stands_in(best)
    if played.is_mated and not best.is_mated:
        if threat and threat.line.mates and is_ignored:
            yield 201, threat.observe(Theme.IGNORED_THREAT, "bad.ignores")
        yield from _mate(played.reply, comparison.against, 200, "bad.mated", played)
    if best.mates and not played.mates:
        yield from _mate(best, comparison.missed, 100, "does.mates", best)
    if played.is_mated and not best.is_mated:
        return
    yield from _material(comparison, is_ignored=bool(is_ignored))


def _mate(
    line: Line | None, tactics: Sequence[Tactic], stake: int, sentence: str, told_in: Line
) -> Iterator[tuple[float, Point]]:
    if mates := [tactic for tactic in told(tactics) if tactic.motif.is_mate]:
        yield stake, mates[0]
    elif line:
        plies = 2 if told_in is not line else 1
        yield stake, told_in.observe(Theme.MATING_ATTACK, sentence, plies, moves=line.score.mate() or 0)


def _material(comparison: Comparison, *, is_ignored: bool) -> Iterator[tuple[float, Point]]:
    played, best = comparison.played, comparison.best
    if recaptured(best) and all(move.to_square != best.move.to_square for move in played.moves[:3:2]):
        missed = best.observe(Theme.MISSED_RECAPTURE, "bad.no_recapture")
        yield recaptured(best) + 0.5, naming(missed, best.board, victim=best.move.to_square)
    points = [*_losses(comparison, is_ignored=is_ignored)]
    if not best.mates:
        points += _gains_missed(comparison, is_alone=not points)
    yield from points


def _near(tactics: Sequence[Tactic], comparison: Comparison) -> list[Tactic]:
    """A motif on the third or fourth move of a line is the reason only for a heavy loss."""
    is_heavy = comparison.shortfall > 1 or comparison.loss_cp >= _CP_OF_A_FAR_MOTIF
    return [each for each in told(tactics) if not each.motif.is_mate and (is_heavy or len(each.after_san) <= 2)]


def _losses(comparison: Comparison, *, is_ignored: bool) -> Iterator[tuple[float, Point]]:
    played, best, short = comparison.played, comparison.best, comparison.shortfall
    against = _near(comparison.against, comparison)
    others = [tactic for tactic in against if tactic.motif is not Motif.HANGING_PIECE]
    stake = max([min(-played.gain, short), *(tactic.gain_pawns or 0 for tactic in against[:1])])
    if is_ignored and comparison.threat and (against or short):
        yield stake + 0.2, comparison.threat.observe(Theme.IGNORED_THREAT, "bad.ignores")
        against = others
    elif short and _is_bad_trade(played):
        yield stake + 0.2, _bad_trade(played)
        against = others
    elif short and _loses_plainly(played, best) and all(tactic.after_san for tactic in against):
        yield stake - 0.05, played.material(Theme.LOSES_MATERIAL, "bad.loses")
    yield from ((stake, tactic) for tactic in against)


def _loses_plainly(played: Line, best: Line) -> bool:
    """A pawn that falls in the best line too is not lost by the move."""
    falls_anyway = played.gain == -1 and played.moves[played.settled - 1] in best.moves[1::2]
    return played.gain < 0 and played.is_plain and not falls_anyway


def _gains_missed(comparison: Comparison, *, is_alone: bool) -> Iterator[tuple[float, Point]]:
    """Beside a punishment, a second long line would be too much to follow."""
    best, owed = comparison.best, recaptured(comparison.best)
    stake = min(best.gain - owed, comparison.shortfall) - 0.1
    tactics = [
        tactic
        for tactic in _near(comparison.missed, comparison)
        if (is_alone or not tactic.after_san) and not (owed and tactic.motif is Motif.HANGING_PIECE)
    ]
    is_short_enough = is_alone or best.settled <= _QUICK_PLIES
    if tactics:
        yield stake, tactics[0]
    elif stake > 0 and not owed and comparison.played.gain <= 0 and wins_material(best) and is_short_enough:
        yield stake, best.material(Theme.WINS_MATERIAL, "does.wins")


def _is_bad_trade(played: Line) -> bool:
    """A capture by a dearer piece, which is then taken, and not made good before the exchange is over."""
    board, move = played.board, played.move
    taken = exchange.value_at(board, move.to_square) if board.is_capture(move) else 0
    is_retaken = played.reply is not None and played.reply.move.to_square == move.to_square
    is_lost = played.gain < 0 and played.gain_at(played.rest(2)) < 0
    return is_retaken and 0 < taken < exchange.value_at(board, move.from_square) and is_lost


def _bad_trade(played: Line) -> Observation:
    """If something is won back, the net of the whole exchange is told."""
    if played.gain_at(played.rest(2)) > played.gain_at(2):
        return _exchange(played, Theme.BAD_TRADE, "bad.nets_less")
    trade, move = played.observe(Theme.BAD_TRADE, "bad.gives_more", 2), played.move
    return naming(trade, played.board, piece=move.from_square, victim=move.to_square)


def _positional(comparison: Comparison) -> Iterator[Observation]:
    """What the played move spoils, and what the best move does that it does not."""
    played, best = comparison.played, comparison.best
    done = {_topic(each.observation) for each in purposes(played, comparison.threat)}
    if _both_flee(comparison):
        done.add(Theme.STOPS_THREAT)
    # If the best move comes next anyway, only their order differs, and that is the lesser point.
    discount = 12 if best.move in played.moves[2:3] else 0
    missed = [
        Weighed(weight - discount, found)
        for weight, found in purposes(best, comparison.threat)
        if _topic(found) not in done and found.kind not in (Theme.WINS_MATERIAL, Theme.MATING_ATTACK, Theme.RECAPTURE)
    ]
    yield from _weightiest([*drawbacks(played, best), *missed[:1]])


def _both_flee(comparison: Comparison) -> bool:
    """Whether both moves take the threatened piece away, so that only its new square differs."""
    played, victim = comparison.played, comparison.threat and comparison.threat.victim
    is_safe = not measures.winning_capture(played.after, played.move.to_square)
    return is_safe and victim == played.move.from_square == comparison.best.move.from_square


def _topic(observation: Observation) -> str:
    """Any two ways to stop a threat do the same."""
    return observation.kind if observation.kind is Theme.STOPS_THREAT else observation.sentence


def _weightiest(weighed: Sequence[Weighed]) -> list[Observation]:
    """One, and a second only if it is weighty too, and of another kind."""
    ranked = sorted(weighed, key=lambda each: -each.weight)
    if not ranked or ranked[0].weight < _LEAST_WEIGHT:
        return []
    first = ranked[0].observation
    rest = [found for weight, found in ranked if weight >= _LEAST_SECOND_WEIGHT and found.kind is not first.kind]
    return [first, *rest[:1]]
