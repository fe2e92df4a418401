"""A review and a progress report in words."""

from collections.abc import Iterator, Sequence

from specs.chess import ReasonKind
from specs.contract import Lang
from specs.games import KeyMoment, Play, Progress, ProgressRequest, Review, ReviewRequest
from specs.language.moves import localized
from specs.vocabulary import Words, capitalized, entries

_DRILLS_TOLD = _CAUSES_TOLD = 3
_RESULTS = {"1-0": "white", "0-1": "black", "1/2-1/2": "draw"}


def numbered(number: int, is_white: bool, san: str, lang: Lang) -> str:
    return f"{number}{'.' if is_white else '...'}{localized(san, lang)}"


def _tally(words: Words, who: str, play: Play) -> str:
    counts = [words.count(f"count.{kind}", getattr(play, kind)) for kind in ("inaccuracies", "mistakes", "blunders")]
    return words("tally", who=who, accuracy=play.accuracy_pct, counts=", ".join(counts))


def narrate_review(request: ReviewRequest, review: Review) -> str:
    words = Words("games", request.lang)
    lines = [
        _tally(words, words(f"side.{side}"), play)
        for side, play in (("white", review.white), ("black", review.black))
        if play.accuracy_pct is not None
    ]
    lines += [" ".join(told(words, moment)) for moment in review.key_moments] or [words("clean")]
    if review.result in _RESULTS:
        lines.append(words(f"result.{_RESULTS[review.result]}"))
    if review.evals_from_file:
        lines.append(words("evals.all" if review.evals_from_file >= review.plies - 1 else "evals.some"))
    return "\n".join(lines)


def told(words: Words, moment: KeyMoment) -> Iterator[str]:
    move = numbered(moment.move_number, moment.color == "white", moment.san, words.lang)
    yield Words("chess", words.lang)(f"label.{moment.label}", move=move)
    reasons = moment.reasons[:1]
    yield from (reason.fact for reason in reasons)
    if moment.best_san and not any(reason.is_of_best_move for reason in reasons):
        yield Words("chess", words.lang)("say.better", move=localized(moment.best_san, words.lang))
        yield from filter(None, [moment.best_idea])


def narrate_progress(request: ProgressRequest, progress: Progress) -> str:
    return "\n".join(_progress_lines(Words("games", request.lang), progress))


def _named(words: Words, motifs: Sequence[ReasonKind]) -> str:
    return ", ".join(words(f"motif.{motif}") for motif in motifs)


def _progress_lines(words: Words, progress: Progress) -> Iterator[str]:
    yield words("over", games=words.count("count.games", progress.games))
    yield _tally(words, words("overall"), progress.player)
    phases = [(name.removesuffix("_pct"), value) for name, value in progress.phases if value is not None]
    yield (
        capitalized(
            words("semicolon").join(f"{words(f'phase.{name}')} {words.amount(value, '%')}" for name, value in phases)
        )
        + "."
    )
    if progress.direction:
        yield words(f"trend.{progress.direction}", earlier=progress.earlier_pct, later=progress.later_pct)
        if not progress.is_dated:
            yield words("trend.undated")
    else:
        yield words("trend.few")
    if causes := [cause.kind for cause in progress.causes[:_CAUSES_TOLD]]:
        yield words("causes", kinds=_named(words, causes))
    if progress.train_next:
        yield words("train", motifs=_named(words, progress.train_next))
    tips = [f"tip.{kind}" for kind in (*causes, *progress.train_next) if f"tip.{kind}" in entries("chess")]
    yield from map(Words("chess", words.lang), tips[:1])
    if progress.weakest_phase:
        yield words("weakest", phase=words(f"phase.{progress.weakest_phase}"))
    for drill in progress.drills[:_DRILLS_TOLD]:
        known = {"opponent": drill.opponent, "date": progress.trend[drill.game - 1].date}
        game = ", ".join(words(f"drill.{name}", value=value) for name, value in known.items() if value)
        move = numbered(drill.move_number, " w " in drill.fen, drill.played_san, words.lang)
        yield words("drill.task", game=f" ({game})" if game else "", move=move)
