"""What can be said of a review, or of a progress report, in answer to a follow-up."""

from collections.abc import Iterator
from typing import get_args

from calculators.chess.games.narration import numbered
from calculators.chess.statements import BOOK, terms, tips
from specs.chess import Label, ReasonKind
from specs.contract import Lang
from specs.games import KeyMoment, Phase, Progress, ProgressRequest, Review, ReviewRequest
from specs.language.moves import localized
from specs.vocabulary import Words

_SCALES = ("accuracy", Label.BLUNDER, Label.MISTAKE, Label.INACCURACY)
_LEADING_MOMENTS = 3


def of_review(request: ReviewRequest, review: Review) -> Iterator[str]:
    """The costliest moments come first."""
    lang = request.lang
    moments = sorted(review.key_moments, key=lambda moment: moment.win_after_pct - moment.win_before_pct)
    if len(moments) > 1:
        yield Words(BOOK, lang)("moment.costliest", move=_move(moments[0], lang))
    for moment in moments[:_LEADING_MOMENTS]:
        yield from _moment(moment, lang)
    yield from terms([*_SCALES, "chances"], lang)
    for moment in moments:
        yield from _moment(moment, lang)
        kinds = [reason.kind for reason in moment.reasons]
        yield from terms([*kinds, *(pattern.motif for pattern in (*moment.motifs, *moment.missed))], lang)
        yield from tips((reason.kind for reason in moment.reasons if not reason.is_of_best_move), lang)


def _move(moment: KeyMoment, lang: Lang) -> str:
    return numbered(moment.move_number, moment.color == "white", moment.san, lang)


def _moment(moment: KeyMoment, lang: Lang) -> Iterator[str]:
    """A reason calls the mover "you", and the reader may have had either side, so it says whose view it takes."""
    words, move = Words(BOOK, lang), _move(moment, lang)
    told = " ".join(reason.fact for reason in moment.reasons).casefold()
    yield from (words(f"moment.{moment.color}", move=move, fact=reason.fact) for reason in moment.reasons)
    side = Words("position", lang).noun(f"side.{moment.color}")
    before, after = round(moment.win_before_pct), round(moment.win_after_pct)
    yield words("moment.chances", move=move, side=side, before=before, after=after)
    if moment.best_san:
        best = localized(moment.best_san, lang)
        yield " ".join(filter(None, [words("moment.best", move=move, best=best), moment.best_idea]))
        for pattern in moment.missed:
            if pattern.fact.casefold() not in told:
                yield words("tactic.missed", move=move, best=best, fact=pattern.fact)
    if moment.reply_san:
        reply = localized(moment.reply_san, lang)
        yield words("moment.reply", move=move, reply=reply)
        for pattern in moment.motifs:
            if pattern.fact.casefold() not in told:
                yield words("tactic.allowed", move=move, reply=reply, fact=pattern.fact)


def of_progress(request: ProgressRequest, progress: Progress) -> Iterator[str]:
    """A drill is there to be solved, so its answer is not told."""
    lang = request.lang
    yield from terms(["accuracy"], lang)
    accuracies = {point.accuracy_pct for point in progress.trend}
    if len(accuracies) > 1:
        yield Words(BOOK, lang)("progress.range", least=min(accuracies), most=max(accuracies))
    for motif in progress.train_next:
        yield from (*terms([motif], lang), *tips([motif], lang))
    for cause in progress.causes:
        yield _counted("cause", cause.kind, cause.moves, lang)
        yield from (*terms([cause.kind], lang), *tips([cause.kind], lang))
    for skill in progress.skills:
        if skill.fell_for:
            yield _counted("fell_for", skill.motif, skill.fell_for, lang)
        if skill.missed:
            yield _counted("missed", skill.motif, skill.missed, lang)
        yield from terms([skill.motif], lang)
    yield from terms([*_SCALES, *get_args(Phase)], lang)


def _counted(key: str, kind: ReasonKind, moves: int, lang: Lang) -> str:
    words, name = Words(BOOK, lang), Words("games", lang)(f"motif.{kind}")
    return words(f"progress.{key}", kind=name, moves=words.count("progress.moves", moves))
