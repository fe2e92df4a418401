"""What can be said of a position in answer to a follow-up."""

from collections.abc import Iterator

import chess

from calculators.chess.reasons.wording import named
from calculators.chess.statements import BOOK, how_to_search, of_material, of_opening, terms, written
from specs.contract import Lang
from specs.language.moves import localized
from specs.position import PositionAnalysis, PositionRequest
from specs.vocabulary import Words, capitalized


def of_position(request: PositionRequest, analysis: PositionAnalysis) -> Iterator[str]:
    """Unless moves were asked for, neither they nor the pieces that they could win are told."""
    lang, assessment, tells_moves = request.lang, analysis.assessment, request.about in ("all", "moves")
    words, position = Words(BOOK, lang), Words("position", lang)
    if tells_moves:
        yield from _best_moves(analysis, lang)
    if analysis.threat:
        yield analysis.threat.fact
    else:
        yield position("in_check" if analysis.is_check else "no_threat")
    yield assessment.fact
    yield from (reason.fact for reason in assessment.reasons)
    white_pct = round(assessment.white_win_pct)
    yield words("position.chances", white=white_pct, black=100 - white_pct)
    for piece in analysis.loose_pieces:
        if tells_moves or piece.color == analysis.to_move:
            key = "position.in_danger" if piece.can_be_won else "position.unprotected"
            yield capitalized(words(key, piece=named([piece], lang)))
    yield analysis.material.fact
    yield from of_material(chess.Board(analysis.fen), lang)
    yield capitalized(position("to_move", side=position.noun(f"side.{analysis.to_move}")))
    yield from of_opening(analysis.opening, lang)
    if analysis.is_check:
        yield from terms(["check"], lang)
    yield from terms(["chances", *(reason.kind for reason in assessment.reasons)], lang)
    yield from how_to_search(lang)


def _best_moves(analysis: PositionAnalysis, lang: Lang) -> Iterator[str]:
    words, best = Words(BOOK, lang), localized(analysis.best_moves[0].san, lang)
    for candidate in analysis.best_moves:
        move = localized(candidate.san, lang)
        if move != best:
            yield words("position.as_good", move=move, best=best)
        yield candidate.idea
        if len(candidate.line_san) > 1:
            yield words("line.played", move=move, moves=written(candidate.line_san[1:], lang))
