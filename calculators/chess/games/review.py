"""`review_game`: labels, accuracy, and the moments that decided the game."""

from collections import Counter
from collections.abc import Iterable, Sequence

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool
from calculators.chess.games.judging import JudgedGame
from calculators.chess.games.selection import name_of, one_game
from specs import progress
from specs.chess import Label, MoveDetail, Tactic
from specs.errors import InvalidInput
from specs.games import KeyMoment, Pattern, Play, Ply, Review, ReviewDetail, ReviewRequest
from specs.tool import Outcome
from specs.wording import say

_MOMENTS_A_SIDE = 3
_PATTERNS_SHOWN = 2
_LINE_PLIES = 6


def review_game(pool: EnginePool, request: ReviewRequest) -> Outcome[Review]:
    game = one_game(request.pgn, request.game)
    if request.evals == "pgn" and not any(game.evals):
        raise InvalidInput(
            "The game has no [%eval] comments. Leave `evals` out, and the engine scores it.",
            "evals",
            text=say("games.no_evals"),
        )
    progress.expect(len(game.moves) + 1)
    judged = JudgedGame(pool, game, NODES[request.effort], use_evals=request.evals == "pgn")
    key = sorted(at for color in chess.COLORS for at in judged.slips(color)[:_MOMENTS_A_SIDE])
    moments = [judged.explained(at, request.lang) for at in key]
    white, black = (
        play_of(name_of(game.headers, side), judged.accuracy(color), (judged.labels[at] for at in judged.slips(color)))
        for side, color in (("White", chess.WHITE), ("Black", chess.BLACK))
    )
    end = judged.boards[-1]
    result = end.result() if end.is_checkmate() else game.headers.get("Result", "*")
    review = Review(
        white=white,
        black=black,
        result=result if result in ("1-0", "0-1", "1/2-1/2") else "*",
        plies=len(game.moves),
        key_moments=tuple(_key_moment(judged, at, moment) for at, moment in zip(key, moments, strict=True)),
        evals_from_file=judged.given_count,
        engine=judged.engine,
    )
    detail = ReviewDetail(
        lang=request.lang,
        headers=dict(game.headers),
        fen=game.start.fen(),
        chess960=game.start.chess960,
        start_white_win_pct=round(judged.white_win_pcts[0], 1),
        plies=tuple(_ply(judged, at) for at in range(len(game.moves))),
        moments=tuple(moments),
        review=review,
    )
    return Outcome(review, detail)


def play_of(name: str | None, accuracy: float | None, labels: Iterable[Label]) -> Play:
    counts = Counter(labels)
    return Play(
        name=name,
        accuracy_pct=None if accuracy is None else round(accuracy, 1),
        inaccuracies=counts[Label.INACCURACY],
        mistakes=counts[Label.MISTAKE],
        blunders=counts[Label.BLUNDER],
    )


def _patterns(tactics: Sequence[Tactic]) -> tuple[Pattern, ...]:
    return tuple(Pattern(motif=tactic.motif, fact=tactic.fact) for tactic in tactics[:_PATTERNS_SHOWN])


def _key_moment(judged: JudgedGame, at: int, moment: MoveDetail) -> KeyMoment:
    analysis, has_better = moment.analysis, bool(judged.better_line(at))
    return KeyMoment(
        ply=at + 1,
        move_number=judged.boards[at].fullmove_number,
        color=analysis.student,
        fen=judged.boards[at].fen(shredder=moment.chess960),
        san=analysis.played_move.san,
        label=analysis.verdict.label,
        win_before_pct=analysis.verdict.win_before_pct,
        win_after_pct=analysis.verdict.win_after_pct,
        best_san=analysis.best_move.san if has_better else None,
        reply_san=next(iter(analysis.punishment_line_san), None),
        motifs=_patterns(analysis.tactics_against_student),
        missed=_patterns(analysis.missed_tactics) if has_better else (),
        reasons=tuple(each for each in analysis.reasons if has_better or not each.is_of_best_move)[:_PATTERNS_SHOWN],
        best_idea=analysis.best_move.idea if has_better else None,
    )


def _ply(judged: JudgedGame, at: int) -> Ply:
    board, move, score = judged.boards[at].copy(stack=False), judged.game.moves[at], judged.white_score(at + 1)
    return Ply(
        ply=at + 1,
        san=board.san(move),
        uci=move.uci(),
        label=judged.labels[at],
        white_win_pct=round(judged.white_win_pcts[at + 1], 1),
        white_cp=score.score(),
        white_mate_in=score.mate(),
        best_line_san=tuple(map(board.san_and_push, judged.better_line(at)[:_LINE_PLIES])),
    )
