"""`check_try`: judges a try at a position, and keeps the best move out of the result until it is found."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import chess
from chess.engine import Cp

from calculators.chess import exchange
from calculators.chess.analysis import analyze_move
from calculators.chess.engine import EnginePool
from calculators.chess.facts import board_before, line_facts, observed, of_tactic
from calculators.chess.game import destination, move_fact, placements, restored, stored
from calculators.chess.reasons.choosing import capture_after
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.wording import sentence
from specs.chess import Label, MoveAnalysis, MoveDetail, Observation, Reason
from specs.facts import Fact, Forbidden, Role, Term
from specs.language.moves import localized
from specs.lesson import Try, TryDetail, TryRequest
from specs.tool import Outcome
from specs.vocabulary import Words

_TOLD_PLIES = 3
_LOSING_BELOW_PCT = 40


def check_try(pool: EnginePool, request: TryRequest) -> Outcome[Try]:
    found = analyze_move(pool, request).detail
    assert isinstance(found, MoveDetail)
    board, analysis = board_before(found), found.analysis
    is_solved = _solves(analysis)
    secret = None if is_solved else found.best_line[0]
    hidden = _traces_of(board, board.parse_uci(secret)) if secret else set()
    line_san = tuple(takewhile(partial(_keeps, hidden), analysis.punishment_line_san[:_TOLD_PLIES]))
    reasons = [reason for reason in analysis.reasons if not reason.is_of_best_move and _keeps(hidden, reason.fact)]
    is_faulty = analysis.verdict.label.marked_down or analysis.gives_away is not None
    left = _left_to_be_taken(board, board.parse_uci(found.played)) if is_faulty and not reasons else None
    if left:
        fact = sentence(left, board, request.lang)
        reasons = [
            Reason(kind=left.kind, fact=fact if _keeps(hidden, fact) else Words("lesson", request.lang)("try.taken"))
        ]
    idea = analysis.reply_idea
    result = Try(
        move=analysis.played_move,
        is_solved=is_solved,
        loses_ground=is_faulty and analysis.verdict.win_after_pct < _LOSING_BELOW_PCT,
        # The merits of a try that misses would only mislead.
        reasons=tuple(reasons[:1]) if is_solved or is_faulty else (),
        line_san=line_san,
        reply_idea=idea if idea and line_san and _keeps(hidden, idea) else None,
        allows_mate=not is_solved and _allows_mate(found),
    )
    detail = TryDetail(
        **stored(board),
        move=found.played,
        secret=secret,
        line=found.punishment_line[: len(line_san)],
        label=analysis.verdict.label,
        tactics=analysis.tactics_by_student if is_solved else analysis.tactics_against_student,
        observations=tuple(each for each in (*found.observations, left) if each and secret not in each.line[:1]),
    )
    return Outcome(result, detail)


def _solves(analysis: MoveAnalysis) -> bool:
    """The best move, or a sound one that misses nothing. A slower win does not solve a mate in one."""
    label = analysis.verdict.label
    is_as_good = not (analysis.gives_away or analysis.missed_tactics or analysis.best_move.san.endswith("#"))
    return label is Label.BEST or (label is Label.GOOD and is_as_good)


def _left_to_be_taken(board: chess.Board, move: chess.Move) -> Observation | None:
    """The piece that has moved can be won, whether or not the engine's answer is to take it."""
    if exchange.gain(board, move) >= 0:
        return None
    return capture_after(Line(board, (move,), Cp(0)), move.to_square, "bad.en_prise")


def _allows_mate(found: MoveDetail) -> bool:
    is_named = any(tactic.motif.is_mate for tactic in found.analysis.tactics_against_student)
    return is_named or any(each.sentence == "bad.mated" for each in found.observations)


def _traces_of(board: chess.Board, move: chess.Move) -> set[str]:
    """What a text that tells the move would hold, in any language."""
    squares = {chess.square_name(square) for square in (destination(board, move), exchange.victim_square(board, move))}
    return squares | {"O-O", "0-0"} if board.is_castling(move) else squares


def _keeps(hidden: set[str], text: str) -> bool:
    return not any(trace in text for trace in hidden)


def narrate(request: TryRequest, result: Try) -> str:
    return " ".join(_sentences(Words("lesson", request.lang), request, result))


def _sentences(words: Words, request: TryRequest, result: Try) -> Iterator[str]:
    move, *line = (localized(san, words.lang) for san in (result.move.san, *result.line_san))
    if request.show_line:
        yield words("why.closer", move=move)
        if line:
            yield words("why.line", moves=" ".join([move, *line]))
        if result.reply_idea:
            yield result.reply_idea
        if result.allows_mate:
            yield words("try.mated")
        elif not result.is_solved:
            yield words("try.worse" if result.loses_ground else "try.slips")
        elif move.endswith("#"):
            yield words("ends.checkmate")
    elif result.is_solved:
        yield words("try.solved", move=move)
        yield from (reason.fact for reason in result.reasons)
        yield words("next")
    else:
        yield words("try.loses" if result.loses_ground else "try.misses", move=move)
        if line and result.loses_ground and not result.reasons:
            yield words("try.answer", reply=line[0])
            yield from filter(None, [result.reply_idea])
        yield from (reason.fact for reason in result.reasons)
        yield words("try.again")


def facts(detail: TryDetail) -> Iterator[Fact]:
    board, move = restored(detail)
    student = board.turn
    if detail.secret:
        yield Forbidden(move_fact(board, board.parse_uci(detail.secret), Role.BEST, by_student=True))
    yield move_fact(board, move, Role.PLAYED, by_student=True)
    # Were all the enemy's squares but one allowed, the refused one would be the answer.
    yield from placements(board, board.occupied_co[student] | board.kings if detail.secret else chess.BB_ALL)
    yield Term(f"label.{detail.label}")
    player = "opponent" if detail.secret else "student"
    for tactic in detail.tactics:
        yield from (Term(f"motif.{tactic.motif}"), Term(f"{player}.motif.{tactic.motif}"), *of_tactic(tactic))
    for observation in detail.observations:
        yield from observed(observation, board, student)
    board.push(move)
    yield from line_facts(board, detail.line, Role.PUNISHMENT, Role.LINE, student)
