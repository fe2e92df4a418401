"""`analyze_move`: two searches and a short one for the threat, a verdict, and its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
from chess.engine import Cp, MateGiven

from calculators.chess import tactics
from calculators.chess.engine import EnginePool, Search
from calculators.chess.moves import notations_for, play_through, read_move
from calculators.chess.openings import opening_of
from calculators.chess.position import read_position
from calculators.chess.reasons import threats
from calculators.chess.reasons.choosing import Comparison, faults, gift, merits, piece_given
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.telling import idea_of, reason_of
from calculators.chess.reasons.wording import sentence
from calculators.chess.scoring import centipawns, judge, win_pct
from specs.chess import (
    AnalyzeMoveRequest,
    BestMove,
    Effort,
    Ending,
    EngineInfo,
    Label,
    Move,
    MoveAnalysis,
    MoveDetail,
    Observation,
    Tactic,
    Verdict,
)
from specs.contract import Lang
from specs.tool import Outcome

NODES: dict[Effort, int] = {"fast": 20_000, "normal": 100_000, "deep": 1_000_000}

_SHOWN_PLIES = 6
"""The tail of an engine's line is barely searched. A forced mate is shown to its end."""
_CLEARLY_BETTER_PCT = 3


@dataclass(frozen=True)
class Searches:
    """Of the position before a move, after it, and with the turn passed. None where there is nothing to search."""

    best: Search
    reply: Search | None
    passed: Search | None
    engine: EngineInfo


@dataclass(frozen=True)
class _Turn:
    board: chess.Board
    move: chess.Move


def _read(request: AnalyzeMoveRequest) -> _Turn:
    board = read_position(request.fen)
    play_through(board, request.moves, request.lang)
    return _Turn(board, read_move(board, request.move, notations_for(request.moves, request.lang)))


def normalize(request: AnalyzeMoveRequest) -> AnalyzeMoveRequest:
    """Moves in UCI, which means the same in every language."""
    turn = _read(request)
    fen = turn.board.root().fen(shredder=turn.board.chess960)
    return request.model_copy(
        update={
            "fen": None if fen == chess.STARTING_FEN else fen,
            "moves": tuple(move.uci() for move in turn.board.move_stack),
            "move": turn.move.uci(),
        }
    )


def analyze_move(pool: EnginePool, request: AnalyzeMoveRequest) -> Outcome[MoveAnalysis]:
    turn, nodes = _read(request), NODES[request.effort]
    after = turn.board.copy()
    after.push(turn.move)
    best, reply = pool.start(turn.board, nodes), None if ending_of(after) else pool.start(after, nodes)
    passed = threats.start_search(pool, turn.board, nodes)  # The short one takes the first engine that is free.
    engine = EngineInfo(name=pool.name(), nodes=nodes)
    searches = Searches(best.result()[0], reply.result()[0] if reply else None, passed(), engine)
    return explain(turn.board, turn.move, searches, request.lang)


def explain(
    before: chess.Board, move: chess.Move, searches: Searches, lang: Lang, label: Label | None = None
) -> Outcome[MoveAnalysis]:
    after = before.copy()
    after.push(move)
    ending, best = ending_of(after), Line(before, searches.best.line, searches.best.score)
    if searches.reply:
        played = Line(before, (move, *searches.reply.line), -searches.reply.score)
    else:
        played = Line(before, (move,), MateGiven if ending is Ending.CHECKMATE else Cp(0))
    if ending is Ending.CHECKMATE:
        best = played
    label = label or (Label.BEST if best.move == move else judge(best.score, played.score))

    compared = _compared(played, best, threats.threat_in(searches.passed, best), label, lang)
    given = gift(played, best) if label is not Label.BEST else None
    is_faulty = label.marked_down or given is not None
    if is_faulty:
        points = faults(compared, given)
    else:
        points = merits(best if best.move == move else played, compared.found, compared.threat)
    idea = idea_of(best, tactics.found_in(best, Label.BEST, lang), compared.threat, lang)
    aims = threats.aims_of(before, move, played.reply.move) if played.reply else None
    observations = [each for each in (*points, idea and idea[0], aims) if isinstance(each, Observation)]
    idea_tactics = (idea[0],) if idea and isinstance(idea[0], Tactic) else ()
    best_line = shown(best, (*idea_tactics, *compared.missed), observations)
    punishment = shown(played, (*compared.against, *compared.found), observations, least=_SHOWN_PLIES + 1)[1:]
    gap_pct = win_pct(best.score) - win_pct(played.score)

    analysis = MoveAnalysis(
        student=chess.COLOR_NAMES[before.turn],
        played_move=Move(san=before.san(move), uci=move.uci()),
        verdict=Verdict(
            label=label, win_before_pct=round(win_pct(best.score), 1), win_after_pct=round(win_pct(played.score), 1)
        ),
        reasons=tuple(reason_of(point, compared, lang) for point in points),
        gives_away=None if given is None else piece_given(played, given),
        opening=opening_of(after, lang),
        best_move=BestMove(
            san=before.san(best.move),
            uci=best.move.uci(),
            line_san=sans(before, best_line),
            idea=idea and idea[1],
            is_clearly_better=best.move != move and (is_faulty or gap_pct >= _CLEARLY_BETTER_PCT or _ends_it(compared)),
        ),
        punishment_line_san=sans(after, punishment),
        reply=Move(san=after.san(punishment[0]), uci=punishment[0].uci()) if punishment else None,
        reply_idea=sentence(aims, before, lang) if aims else None,
        tactics_against_student=tuple(compared.against),
        tactics_by_student=tuple(compared.found),
        missed_tactics=tuple(compared.missed),
        mated_in=(-played.score).mate() if played.is_mated else None,
        missed_mate_in=best.score.mate() if best.mates and label.marked_down else None,
        outcome=ending,
        fen_after=after.fen(),
        chess960=before.chess960,
        engine=searches.engine,
    )
    detail = MoveDetail(
        fen=before.root().fen(shredder=before.chess960),
        chess960=before.chess960,
        earlier=tuple(move.uci() for move in before.move_stack),
        played=move.uci(),
        best_line=tuple(move.uci() for move in best_line),
        punishment_line=tuple(move.uci() for move in punishment),
        analysis=analysis,
        observations=tuple(observations),
        idea_tactics=idea_tactics,
    )
    return Outcome(analysis, detail)


def _compared(played: Line, best: Line, threat: threats.Threat | None, label: Label, lang: Lang) -> Comparison:
    loss_cp = 0 if label is Label.BEST else centipawns(best.score) - centipawns(played.score)
    found = tactics.found_in(played, label, lang)
    missed = tactics.missed_in(best, played, found, loss_cp, lang) if label is not Label.BEST else ()
    return Comparison(played, best, threat, tactics.allowed_by(played, best, loss_cp, lang), found, missed)


def _ends_it(compared: Comparison) -> bool:
    """A mate in one or two is plainly better than a slower win, though the chances are the same."""
    best, played = compared.best, compared.played
    return best.mates and (best.score.mate() or 0) <= 2 and (not played.mates or played.score < best.score)


def ending_of(board: chess.Board) -> Ending | None:
    if board.is_checkmate():
        return Ending.CHECKMATE
    if board.is_stalemate():
        return Ending.STALEMATE
    return Ending.DRAW if board.is_game_over() else None


def shown(
    line: Line, tactics: Sequence[Tactic], observations: Sequence[Observation], least: int = _SHOWN_PLIES
) -> tuple[chess.Move, ...]:
    """As far as each tactic's move, the answer to it and the move that collects, and as far as any reason tells."""
    told = [len(each.line) for each in observations if each.line[:1] == (line.move.uci(),) and "0000" not in each.line]
    plies = max([least, *told, *(len(tactic.after_san) + 3 + least - _SHOWN_PLIES for tactic in tactics)])
    return line.moves if line.score.is_mate() else line.moves[:plies]


def sans(board: chess.Board, line: Sequence[chess.Move]) -> tuple[str, ...]:
    board = board.copy(stack=False)
    return tuple(board.san_and_push(move) for move in line)
