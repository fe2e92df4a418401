"""`analyze_move`: two searches, a verdict, and the tactics that the engine agrees with."""

from dataclasses import dataclass

import chess
from chess.engine import Cp, MateGiven, Score

from calculators.chess import motifs
from calculators.chess.engine import EnginePool, Search
from calculators.chess.exchange import victim_square
from calculators.chess.motifs.finding import Moment
from calculators.chess.moves import notations_for, play_through, read_move
from calculators.chess.narration import worded
from calculators.chess.position import read_position
from calculators.chess.scoring import centipawns, judge, win_pct
from specs.chess import (
    AnalyzeMoveRequest,
    BestMove,
    Effort,
    Ending,
    EngineInfo,
    Label,
    Motif,
    Move,
    MoveAnalysis,
    MoveDetail,
    Tactic,
    Verdict,
)
from specs.contract import Lang
from specs.tool import Outcome

NODES: dict[Effort, int] = {"fast": 20_000, "normal": 100_000, "deep": 1_000_000}

_SHOWN_PLIES = 6
"""The tail of an engine's line is barely searched. A forced mate is shown to its end."""

# Centipawns by which the engine must agree that a motif counts. The gain often lies beyond the line's end.
_MARGIN_WITH_MATERIAL = 50
_MARGIN_WITHOUT = 200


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
    best, *replies = pool.search([turn.board] if ending_of(after) else [turn.board, after], nodes)
    engine = EngineInfo(name=pool.name(), nodes=nodes)
    return explain(turn.board, turn.move, best, replies[0] if replies else None, engine, request.lang)


def explain(
    before: chess.Board,
    move: chess.Move,
    best: Search,
    reply: Search | None,
    engine: EngineInfo,
    lang: Lang,
    label: Label | None = None,
) -> Outcome[MoveAnalysis]:
    """From the searches of the positions before and after a move. `reply` is None where the move ends the game."""
    after = before.copy()
    after.push(move)
    ending, replies = ending_of(after), [reply] if reply else []
    if replies:
        played = Search(-replies[0].score, (move, *replies[0].line))
    else:
        played = Search(MateGiven if ending is Ending.CHECKMATE else Cp(0), (move,))
    if ending is Ending.CHECKMATE:
        best = played

    label = label or (Label.BEST if best.line[0] == move else judge(best.score, played.score))
    loss_cp = 0 if label is Label.BEST else centipawns(best.score) - centipawns(played.score)
    found = _found(Moment(before, played.line, _mates(played.score)), played.score, label, lang)
    missed = _agreed(Moment(before, best.line, _mates(best.score)), loss_cp, lang) if label is not Label.BEST else ()
    against = _agreed(Moment(after, replies[0].line, _mates(-played.score)), loss_cp, lang) if replies else ()
    missed = tuple(tactic for tactic in missed if not any(_same(tactic, own) for own in found))
    if before.is_capture(move):  # A move that takes a hanging piece has not missed it, even if it takes the wrong way.
        taken = (Motif.HANGING_PIECE, chess.square_name(victim_square(before, move)))
        missed = tuple(tactic for tactic in missed if (tactic.motif, tactic.squares[0]) != taken)
    best_line, punishment = _shown(best, missed), _shown(replies[0], (*against, *found)) if replies else ()

    analysis = MoveAnalysis(
        student=chess.COLOR_NAMES[before.turn],
        played_move=Move(san=before.san(move), uci=move.uci()),
        verdict=Verdict(
            label=label, win_before_pct=round(win_pct(best.score), 1), win_after_pct=round(win_pct(played.score), 1)
        ),
        best_move=BestMove(san=before.san(best_line[0]), uci=best_line[0].uci(), line_san=_sans(before, best_line)),
        punishment_line_san=_sans(after, punishment),
        reply=Move(san=after.san(punishment[0]), uci=punishment[0].uci()) if punishment else None,
        tactics_against_student=against,
        tactics_by_student=found,
        missed_tactics=missed,
        mated_in=(-played.score).mate() if _mates(-played.score) else None,
        missed_mate_in=best.score.mate() if _mates(best.score) and label.marked_down else None,
        outcome=ending,
        fen_after=after.fen(),
        chess960=before.chess960,
        engine=engine,
    )
    detail = MoveDetail(
        fen=before.root().fen(shredder=before.chess960),
        chess960=before.chess960,
        earlier=tuple(move.uci() for move in before.move_stack),
        played=move.uci(),
        best_line=tuple(move.uci() for move in best_line),
        punishment_line=tuple(move.uci() for move in punishment),
        analysis=analysis,
    )
    return Outcome(analysis, detail)


def ending_of(board: chess.Board) -> Ending | None:
    if board.is_checkmate():
        return Ending.CHECKMATE
    if board.is_stalemate():
        return Ending.STALEMATE
    return Ending.DRAW if board.is_game_over() else None


def _mates(score: Score) -> bool:
    return score.is_mate() and score > Cp(0)


def _shown(search: Search, tactics: tuple[Tactic, ...]) -> tuple[chess.Move, ...]:
    """The line, as far as each tactic's move, the answer to it, and the move that collects."""
    plies = max([_SHOWN_PLIES, *(len(tactic.after_san) + 3 for tactic in tactics)])
    return search.line if search.score.is_mate() else search.line[:plies]


def _sans(board: chess.Board, line: tuple[chess.Move, ...]) -> tuple[str, ...]:
    board = board.copy(stack=False)
    return tuple(board.san_and_push(move) for move in line)


def _agreed(moment: Moment, loss_cp: int, lang: Lang) -> tuple[Tactic, ...]:
    """A mate, and any other motif if the engine agrees that the student's move lost ground."""
    return _tactics(moment, loss_cp >= (_MARGIN_WITH_MATERIAL if moment.line_gain > 0 else _MARGIN_WITHOUT), lang)


def _found(moment: Moment, score: Score, label: Label, lang: Lang) -> tuple[Tactic, ...]:
    """Praise needs two of three: a sound move, material won in the line, a winning position."""
    signs = (not label.marked_down, moment.line_gain > 0, centipawns(score) >= _MARGIN_WITHOUT)
    tactics = _tactics(moment, sum(signs) >= 2, lang)
    # What comes later is to the student's credit only if checks and captures lead there.
    return tuple(tactic for tactic in tactics if all("x" in san or "+" in san for san in tactic.after_san[::2]))


def _tactics(moment: Moment, pays: bool, lang: Lang) -> tuple[Tactic, ...]:
    san = moment.board.san(moment.move)
    findings = motifs.detect(moment) if pays or moment.mates else []
    return tuple(worded(finding, san, lang) for finding in findings if pays or finding.motif.is_mate)


def _same(one: Tactic, other: Tactic) -> bool:
    """Whether two tactics win the same piece, as when it can be taken in two ways."""
    return (one.motif, one.squares[0]) == (other.motif, other.squares[0])
