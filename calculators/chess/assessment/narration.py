"""A position in words, as far as it was asked about."""

from collections.abc import Iterator

from calculators.chess.reasons.wording import named
from specs.language.moves import localized
from specs.position import PositionAnalysis, PositionRequest
from specs.vocabulary import Words, capitalized

_MOST_REASONS = 2
_MOST_PIECES = 2


def narrate(request: PositionRequest, analysis: PositionAnalysis) -> str:
    words = Words("position", request.lang)
    is_students_turn = request.side in (None, analysis.to_move)
    threat, best = (_threat, _best) if is_students_turn else (_threat_by_side, _best_by_side)
    parts = {
        "board": (_turn,),
        "assessment": (_standing,),
        "threat": (threat,),
        "moves": (_danger, best, _ideas),
        "all": (_turn, _standing, _danger, best, _ideas),
    }
    return " ".join(sentence for part in parts[request.about] for sentence in part(words, analysis))


def _turn(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    if analysis.opening:
        yield words("opening", name=analysis.opening.name)
    yield capitalized(words("to_move", side=words.noun(f"side.{analysis.to_move}")))


def _standing(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    assessment, material = analysis.assessment, analysis.material
    yield assessment.fact
    yield from (reason.fact for reason in assessment.reasons[:_MOST_REASONS])
    if assessment.better and not assessment.reasons and not assessment.mate_in:
        yield words("no_reason")
    leader = "white" if material.white > material.black else "black" if material.black > material.white else None
    if not assessment.mate_in and (leader is None or leader != assessment.better or not assessment.reasons):
        yield material.fact


def _danger(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    if analysis.threat:
        yield analysis.threat.fact


def _threat(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    if analysis.is_check:
        yield words("in_check")
        return
    yield analysis.threat.fact if analysis.threat else words("no_threat")
    own = [piece for piece in analysis.loose_pieces if piece.color == analysis.to_move and not piece.can_be_won]
    if own and not analysis.threat:
        yield words("unprotected", pieces=named(own[:_MOST_PIECES], words.lang))


def _threat_by_side(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    if analysis.is_check:
        yield capitalized(words("by_side.in_check", side=words.noun(f"side.{analysis.to_move}")))
    else:
        yield analysis.threat.fact if analysis.threat else words("no_threat")


def _best(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    yield words("best", move=localized(analysis.best_moves[0].san, words.lang))


def _best_by_side(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    move = localized(analysis.best_moves[0].san, words.lang)
    yield words("by_side.best", side=words.noun(f"side.{analysis.to_move}"), move=move)


def _ideas(words: Words, analysis: PositionAnalysis) -> Iterator[str]:
    best, *others = analysis.best_moves
    yield best.idea
    if others:
        yield words("others", moves=words.join(localized(other.san, words.lang) for other in others))
