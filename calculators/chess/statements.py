"""What can be said of a move in answer to a follow-up, and the parts that other chess statements share."""

from collections.abc import Iterable, Iterator, Sequence

import chess

from calculators.chess.reasons.lines import points
from calculators.statement_parts import continuing
from specs.chess import Label, MoveAnalysis, Opening, Reason, Theme
from specs.contract import Lang, Request
from specs.language.moves import localized
from specs.lesson import Player
from specs.vocabulary import Words, entries

BOOK = "chess_statements"


def terms(names: Iterable[str], lang: Lang) -> Iterator[str]:
    """What each label, motif, theme or other term means."""
    return (Words(BOOK, lang)(f"term.{name}") for name in names)


def tips(kinds: Iterable[str], lang: Lang) -> Iterator[str]:
    return (Words("chess", lang)(f"tip.{kind}") for kind in kinds if f"tip.{kind}" in entries("chess"))


def how_to_search(lang: Lang) -> Iterator[str]:
    """The same in every position, so it tells nothing about one."""
    return map(Words(BOOK, lang), ("advice.forcing", "advice.answer", "advice.compare"))


def written(line_san: Sequence[str], lang: Lang) -> str:
    return " ".join(localized(san, lang) for san in line_san)


def of_opening(opening: Opening | None, lang: Lang) -> Iterator[str]:
    if opening:
        yield Words(BOOK, lang)("opening", name=opening.name)


def of_material(board: chess.Board, lang: Lang) -> Iterator[str]:
    white, black = (Words("reasons", lang).count("count.points", points(board, color)) for color in chess.COLORS)
    yield Words(BOOK, lang)("material", white=white, black=black)
    yield from terms(["material"], lang)


def of_reason(reason: Reason, move: str, lang: Lang) -> str:
    """A reason that names its move."""
    if move in reason.fact.split()[:2] and not reason.is_of_best_move:
        return reason.fact
    is_alternative = reason.is_of_best_move and reason.kind is not Theme.MISSED_RECAPTURE
    key = "reason.instead" if is_alternative else "reason.played"
    return Words(BOOK, lang)(key, move=move, fact=continuing(reason.fact))


def of_move(request: Request, analysis: MoveAnalysis, by: Player = "student") -> Iterator[str]:
    """`by` made the move. "You" is the student in either case."""
    lang, move = request.lang, localized(analysis.played_move.san, request.lang)
    reasons = analysis.reasons if by == "student" else _reasons_for_either_side(analysis)
    tactics = (*analysis.tactics_against_student, *analysis.tactics_by_student, *analysis.missed_tactics)
    kinds = [*(reason.kind for reason in reasons), *(tactic.motif for tactic in tactics)]
    yield from (of_reason(reason, move, lang) for reason in reasons)
    yield from _tactics(analysis, " ".join(reason.fact for reason in reasons), lang)
    yield from _best_move(analysis, by, lang)
    yield from _sequel(analysis, by, lang)
    yield from terms([*_verdict_terms(analysis), *kinds], lang)
    if by == "student" and _is_faulty(analysis):
        yield from tips((reason.kind for reason in reasons if not reason.is_of_best_move), lang)
    yield from of_opening(analysis.opening, lang)
    yield from terms(["material"], lang)


def _is_faulty(analysis: MoveAnalysis) -> bool:
    return analysis.verdict.label.marked_down or analysis.gives_away is not None


def _reasons_for_either_side(analysis: MoveAnalysis) -> tuple[Reason, ...]:
    """Faults and praise call the mover "you"; plain merits do not."""
    return () if _is_faulty(analysis) else tuple(each for each in analysis.reasons if isinstance(each.kind, Theme))


def _tactics(analysis: MoveAnalysis, told: str, lang: Lang) -> Iterator[str]:
    """Those that no reason has told, in words that suit either side."""
    words, told = Words(BOOK, lang), told.casefold()
    move, best = localized(analysis.played_move.san, lang), localized(analysis.best_move.san, lang)
    for tactic in analysis.tactics_against_student:
        if analysis.reply and tactic.fact.casefold() not in told:
            yield words("tactic.allowed", move=move, reply=localized(analysis.reply.san, lang), fact=tactic.fact)
    for tactic in analysis.tactics_by_student:
        if tactic.fact.casefold() not in told:
            yield Words("chess", lang)("say.idea", move=move, fact=tactic.fact)
    for tactic in analysis.missed_tactics:
        if tactic.fact.casefold() not in told:
            yield words("tactic.missed", move=move, best=best, fact=tactic.fact)


def _best_move(analysis: MoveAnalysis, by: Player, lang: Lang) -> Iterator[str]:
    words, lesson, best = Words(BOOK, lang), Words("lesson", lang), analysis.best_move
    moves = {"move": localized(analysis.played_move.san, lang), "best": localized(best.san, lang)}
    if best.is_clearly_better:
        yield lesson(f"better.{by}", **moves)
    elif best.uci == analysis.played_move.uci:
        yield lesson(f"better.none.{by}", **moves)
    else:
        yield words("as_good", **moves)
    if best.idea:
        yield best.idea
    if analysis.missed_mate_in:
        count = Words("chess", lang).count("say.moves", analysis.missed_mate_in)
        yield words(f"{by}.missed_mate", moves=count, **moves)
    if best.is_clearly_better and len(best.line_san) > 1:
        yield words("line.best", moves=written(best.line_san, lang), **moves)


def _sequel(analysis: MoveAnalysis, by: Player, lang: Lang) -> Iterator[str]:
    if not analysis.reply:
        return
    words, move = Words(BOOK, lang), localized(analysis.played_move.san, lang)
    yield words(f"{by}.reply", move=move, reply=localized(analysis.reply.san, lang))
    if analysis.mated_in:
        yield words(f"{by}.mated", move=move, moves=Words("chess", lang).count("say.moves", analysis.mated_in))
    if len(analysis.punishment_line_san) > 1:
        yield words("line.played", move=move, moves=written(analysis.punishment_line_san, lang))
    before, after = round(analysis.verdict.win_before_pct), round(analysis.verdict.win_after_pct)
    if by == "opponent":
        before, after = 100 - before, 100 - after
    # For a sound move, a change is only the difference between two searches.
    key = "chances" if analysis.verdict.label.marked_down else "chances_now"
    yield words(f"{by}.{key}", move=move, before=before, after=after)


def _verdict_terms(analysis: MoveAnalysis) -> Iterator[str]:
    """A move that the narration does not call good gets no word on good moves."""
    is_flawed = analysis.gives_away or analysis.tactics_against_student or analysis.mated_in
    if not (analysis.verdict.label is Label.GOOD and is_flawed):
        yield analysis.verdict.label
    yield analysis.outcome or "chances"
