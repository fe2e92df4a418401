"""`explain_move` and `show_solution`: an analysis, told beyond its first answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess

from calculators.chess import facts as analysis_facts
from calculators.chess.analysis import NODES, analyze_move
from calculators.chess.engine import EnginePool
from calculators.chess.exchange import line_gain
from calculators.chess.game import board_of, move_fact
from calculators.chess.lesson.board import game_of
from calculators.chess.narration import narrate as first_answer
from specs.chess import AnalyzeMoveRequest, MoveAnalysis, Theme
from specs.facts import Fact, MoveFact, Position, Role, Term
from specs.language.moves import localized
from specs.lesson import ExplainRequest, ExplanationDetail
from specs.sparring import GameRequest
from specs.tool import Outcome
from specs.vocabulary import Words, capitalized

_TOLD_PLIES = 4
_LONGEST_PLIES = 12
_OTHER_PLAYER = {"student": "opponent", "opponent": "student"}


def explain_move(pool: EnginePool, request: ExplainRequest) -> Outcome[MoveAnalysis]:
    outcome = analyze_move(pool, request)
    assert outcome.detail
    return Outcome(outcome.result, ExplanationDetail(**dict(outcome.detail), by=request.by))


def show_solution(pool: EnginePool, request: GameRequest) -> Outcome[MoveAnalysis]:
    """The analysis of the move that hints lead to."""
    [best] = pool.search([board_of(request)], NODES["normal"])
    return analyze_move(pool, AnalyzeMoveRequest(**dict(request), move=best.line[0].uci()))


def facts(detail: ExplanationDetail) -> Iterator[Fact]:
    """An analysis takes the mover for the student."""
    for fact in analysis_facts.facts(detail):
        yield _from_the_other_side(fact) if detail.by == "opponent" else fact


def _from_the_other_side(fact: Fact) -> Fact:
    if isinstance(fact, MoveFact):
        return replace(fact, by_student=not fact.by_student)
    if isinstance(fact, Position):
        student = "black" if fact.student == "white" else "white"
        return replace(fact, student=student, win_pcts=tuple(round(100 - pct, 1) for pct in fact.win_pcts))
    if isinstance(fact, Term):
        player, dot, rest = fact.key.partition(".")
        return Term(_OTHER_PLAYER.get(player, player) + dot + rest)
    return fact


def narrate(request: ExplainRequest, analysis: MoveAnalysis) -> str:
    words = Words("lesson", request.lang)
    if request.about == "better":
        sentences = _better(words, analysis, request)
    elif request.by == "opponent":
        sentences = _opponents_move(words, analysis)
    elif request.about == "answer":
        sentences = _answer(words, analysis)
    else:
        sentences = _further_reasons(words, analysis, request)
    return " ".join(sentences)


def narrate_solution(request: GameRequest, analysis: MoveAnalysis) -> str:
    words = Words("lesson", request.lang)
    move = localized(analysis.played_move.san, request.lang)
    return " ".join(filter(None, [words("solution.move", move=move), analysis.best_move.idea, words("next")]))


def _further_reasons(words: Words, analysis: MoveAnalysis, request: ExplainRequest) -> Iterator[str]:
    told = first_answer(request, analysis)
    yield words("why.closer", move=localized(analysis.played_move.san, words.lang))
    yield from (reason.fact for reason in analysis.reasons if reason.fact not in told)
    if analysis.outcome:
        yield words(f"ends.{analysis.outcome}")
    else:
        yield from _walk(words, request, analysis)
    best = analysis.best_move
    if best.is_clearly_better and best.idea and best.idea not in told:
        yield from (words("why.compare", move=localized(best.san, words.lang)), best.idea)


def _answer(words: Words, analysis: MoveAnalysis) -> Iterator[str]:
    if not analysis.reply:
        yield words(f"ends.{analysis.outcome}")
        return
    move, reply = (localized(each.san, words.lang) for each in (analysis.played_move, analysis.reply))
    yield words("why.answer", move=move, reply=reply)
    tactics = analysis.tactics_against_student[:1]
    if analysis.reply_idea and all(tactic.after_san for tactic in tactics):
        yield analysis.reply_idea
    yield from (f"{capitalized(tactic.fact)}." for tactic in tactics)


def _opponents_move(words: Words, analysis: MoveAnalysis) -> Iterator[str]:
    label = analysis.verdict.label
    yield words(f"theirs.{label}", move=localized(analysis.played_move.san, words.lang))
    tactics = analysis.tactics_against_student if label.marked_down else analysis.tactics_by_student
    if label.marked_down and analysis.reply:
        yield words("theirs.answer", reply=localized(analysis.reply.san, words.lang))
    facts = [f"{capitalized(tactic.fact)}." for tactic in tactics]
    if not label.marked_down and not analysis.gives_away:
        # Unlike faults and praise, these merits are worded for either side.
        facts += [reason.fact for reason in analysis.reasons if isinstance(reason.kind, Theme)]
    yield from facts[:1]


def _better(words: Words, analysis: MoveAnalysis, request: ExplainRequest) -> Iterator[str]:
    move, best = localized(analysis.played_move.san, words.lang), analysis.best_move
    if not best.is_clearly_better:
        yield words(f"better.none.{request.by}", move=move)
        return
    yield words(f"better.{request.by}", move=move, best=localized(best.san, words.lang))
    if best.idea:
        yield best.idea
    if len(best.line_san) > 1:
        yield words("better.line", moves=_written(words, _cut(best.line_san)))


def _walk(words: Words, request: ExplainRequest, analysis: MoveAnalysis) -> Iterator[str]:
    """The line, and who takes what in it."""
    board = game_of(GameRequest(fen=request.fen, moves=request.moves))
    whole = (analysis.played_move.san, *analysis.punishment_line_san)
    is_faulty = analysis.verdict.label.marked_down or analysis.gives_away is not None
    line_san = _cut(whole, _plies_to_the_loss(board, whole) if is_faulty else _TOLD_PLIES)
    yield words("why.line", moves=_written(words, line_san))
    for ply, san in enumerate(line_san):
        move = move_fact(board, board.parse_san(san), Role.LINE, by_student=ply % 2 == 0)
        if san.endswith("#"):
            yield words("ends.checkmate")
        elif move.captured:
            piece = Words("chess", words.lang).noun(f"piece.{move.captured}", at="")
            yield words("why.takes" if move.by_student else "why.loses", move=localized(san, words.lang), piece=piece)
        elif ply == 1 and is_faulty and analysis.reply_idea:
            yield analysis.reply_idea
        board.push_san(san)


def _plies_to_the_loss(board: chess.Board, line_san: Sequence[str]) -> int:
    """As far as a mate that is not too far off, or as the capture by which all that the line loses is lost."""
    if line_san[-1].endswith("#") and len(line_san) <= _LONGEST_PLIES:
        return len(line_san)
    played = board.copy(stack=False)
    moves = [played.push_san(san) for san in line_san[:_LONGEST_PLIES]]
    loss = line_gain(board, moves)
    ends = (plies for plies in range(_TOLD_PLIES, len(moves) + 1) if line_gain(board, moves[:plies]) <= loss < 0)
    return next(ends, _TOLD_PLIES)


def _cut(line_san: Sequence[str], plies: int = _TOLD_PLIES) -> Sequence[str]:
    """A line is not cut between a capture and the one that answers it.

    >>> _cut("d4 exd4 Nxd4 Nxd4 Qxd4 d6".split())
    ['d4', 'exd4', 'Nxd4', 'Nxd4', 'Qxd4']
    """
    while plies < len(line_san) and "x" in line_san[plies - 1] and "x" in line_san[plies]:
        plies += 1
    return line_san[:plies]


def _written(words: Words, line_san: Sequence[str]) -> str:
    return " ".join(localized(san, words.lang) for san in line_san)
