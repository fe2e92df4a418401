"""`track_progress`: what one player falls for and misses, and how their accuracy moves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple, get_args

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool
from calculators.chess.games.accuracy import move_accuracies
from calculators.chess.games.judging import JudgedGame
from calculators.chess.games.review import play_of
from calculators.chess.games.selection import color_of, date_of, games_of, name_of
from specs.chess import Motif, MoveDetail, ReasonKind
from specs.games import Cause, Drill, Phase, Phases, Point, Progress, ProgressDetail, ProgressRequest, Skill
from specs.progress import expect
from specs.tool import Outcome

_ENDGAME_PIECES = 6
_OPENING_PIECES = 11
_OPENING_MOVES = 10
_FEWEST_GAMES_FOR_TREND = 6
_FEWEST_MOVES_FOR_PHASE = 10
_LEAST_CHANGE_PCT = 2
_MOST_TO_TRAIN = 3
_MOST_DRILLS = 6


class _Share(NamedTuple):
    """A move's part in its game's accuracy. Each game weighs the same, as in the overall figure."""

    accuracy_pct: float
    weight: float


@dataclass(frozen=True)
class _Slip:
    drop_pct: float
    moment: MoveDetail
    drill: Drill

    @property
    def allowed(self) -> list[Motif]:
        return [tactic.motif for tactic in self.moment.analysis.tactics_against_student]

    @property
    def missed(self) -> list[Motif]:
        return [tactic.motif for tactic in self.moment.analysis.missed_tactics]


def phase_of(board: chess.Board) -> Phase:
    """By the pieces left besides kings and pawns, and by the move number."""
    pieces = (board.occupied & ~board.kings & ~board.pawns).bit_count()
    if pieces <= _ENDGAME_PIECES:
        return "endgame"
    return "opening" if pieces >= _OPENING_PIECES and board.fullmove_number <= _OPENING_MOVES else "middlegame"


def direction_of(earlier: Sequence[float], later: Sequence[float]) -> Literal["improving", "steady", "declining"]:
    """A change counts once it passes two standard errors, so that one lucky game is no trend.

    >>> direction_of([60, 62, 61], [70, 72, 71]), direction_of([60, 62, 61], [60, 95, 58])
    ('improving', 'steady')
    """
    change, error = fmean(later) - fmean(earlier), sqrt(variance(earlier) / len(earlier) + variance(later) / len(later))
    return "steady" if abs(change) < max(2 * error, _LEAST_CHANGE_PCT) else "improving" if change > 0 else "declining"


def track_progress(pool: EnginePool, request: ProgressRequest) -> Outcome[Progress]:
    name, games = games_of(request.pgn, request.player, request.last)
    expect(sum(len(game.moves) + 1 for game in games))
    by_phase: dict[Phase, list[_Share]] = {phase: [] for phase in get_args(Phase)}
    trend, slips = list[Point](), list[_Slip]()
    for number, game in enumerate(games, 1):
        judged, color = JudgedGame(pool, game, NODES[request.effort]), bool(color_of(game.headers, name))
        trend.append(Point(game=number, date=date_of(game.headers), accuracy_pct=round(judged.accuracy(color) or 0, 1)))
        for board, share in zip(judged.boards[color != game.start.turn :: 2], _shares(judged, color), strict=False):
            by_phase[phase_of(board)].append(share)
        slips += [_slip(judged, at, number, request) for at in judged.slips(color)]

    fell_for, missed = (
        Counter(motif for slip in slips for motif in set(slip.allowed)),
        Counter(motif for slip in slips for motif in set(slip.missed)),
    )
    ranked = sorted(
        (motif for motif in Motif if fell_for[motif] or missed[motif]),
        key=lambda motif: -fell_for[motif] - missed[motif],
    )
    causes = Counter(slip.drill.reason for slip in slips if slip.drill.reason)
    accuracies, half = [point.accuracy_pct for point in trend], len(trend) // 2
    to_train = _to_train(causes, ranked)
    has_trend, drilled = len(trend) >= _FEWEST_GAMES_FOR_TREND, _drilled(slips, to_train)
    known = [phase for phase, moves in by_phase.items() if len(moves) >= _FEWEST_MOVES_FOR_PHASE]
    progress = Progress(
        player=play_of(name, fmean(accuracies), (slip.moment.analysis.verdict.label for slip in slips)),
        games=len(games),
        is_dated=all(point.date for point in trend),
        phases=Phases(**{f"{phase}_pct": _accuracy(moves) for phase, moves in by_phase.items()}),
        skills=tuple(Skill(motif=motif, fell_for=fell_for[motif], missed=missed[motif]) for motif in ranked),
        causes=tuple(Cause(kind=kind, moves=moves) for kind, moves in causes.most_common()),
        trend=tuple(trend),
        earlier_pct=_mean(accuracies[:half]) if has_trend else None,
        later_pct=_mean(accuracies[half:]) if has_trend else None,
        direction=direction_of(accuracies[:half], accuracies[half:]) if has_trend else None,
        train_next=to_train,
        weakest_phase=min(known, key=lambda phase: _accuracy(by_phase[phase]) or 0) if len(known) > 1 else None,
        drills=tuple(slip.drill for slip in drilled),
        engine=judged.engine,
    )
    return Outcome(
        progress,
        ProgressDetail(lang=request.lang, moments=tuple(slip.moment for slip in drilled), progress=progress),
    )


def _to_train(causes: Counter[ReasonKind], ranked: Sequence[Motif]) -> tuple[Motif, ...]:
    """The motifs that are the reasons of mistakes, as `causes` ranks them, before those that only turn up in lines."""
    reasons = [kind for kind, _ in causes.most_common() if isinstance(kind, Motif)]
    return tuple(dict.fromkeys([*reasons, *ranked]))[:_MOST_TO_TRAIN]


def _shares(judged: JudgedGame, color: chess.Color) -> list[_Share]:
    """A game's accuracy punishes a blunder more than a mean would. Its moves share that loss as each has caused it."""
    first = judged.game.start.turn
    losses = [100 - each for each in move_accuracies(judged.white_win_pcts, first)[color != first :: 2]]
    scale = (100 - (judged.accuracy(color) or 0)) / fmean(losses) if any(losses) else 0
    return [_Share(100 - scale * loss, 1 / len(losses)) for loss in losses]


def _accuracy(shares: Sequence[_Share]) -> float | None:
    if not shares:
        return None
    return round(max(0, fmean([share.accuracy_pct for share in shares], [share.weight for share in shares])), 1)


def _mean(values: Sequence[float]) -> float | None:
    return round(fmean(values), 1) if values else None


def _slip(judged: JudgedGame, at: int, number: int, request: ProgressRequest) -> _Slip:
    board, moment = judged.boards[at], judged.explained(at, request.lang)
    reasons = moment.analysis.reasons
    drill = Drill(
        game=number,
        opponent=name_of(judged.game.headers, "Black" if board.turn else "White"),
        move_number=board.fullmove_number,
        fen=board.fen(shredder=board.chess960),
        played_san=moment.analysis.played_move.san,
        best_san=moment.analysis.best_move.san,
        motif=next((each.kind for each in reasons if isinstance(each.kind, Motif)), None),
        reason=reasons[0].kind if reasons else None,
    )
    return _Slip(judged.drop_pct(at), moment, drill)


def _drilled(slips: Sequence[_Slip], motifs: Sequence[Motif]) -> list[_Slip]:
    """The two costliest slips that each motif to train is the reason for, then the costliest of the rest."""
    costliest = sorted(slips, key=lambda slip: -slip.drop_pct)
    chosen: dict[str, _Slip] = {}
    for motif in (*motifs, *motifs):
        fitting = [slip for slip in costliest if slip.drill.motif is motif and slip.drill.fen not in chosen]
        chosen |= {slip.drill.fen: slip for slip in fitting[:1]}
    for slip in costliest:
        chosen.setdefault(slip.drill.fen, slip)
    return list(chosen.values())[:_MOST_DRILLS]
