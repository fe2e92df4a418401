"""What can be said after a lesson's step. Until a puzzle is solved, nothing here stems from its answer."""

from collections.abc import Iterator

import chess

from calculators.chess.lesson.board import game_of
from calculators.chess.narration import narrate
from calculators.chess.openings import opening_of
from calculators.chess.statements import (
    BOOK,
    how_to_search,
    of_material,
    of_move,
    of_opening,
    of_reason,
    terms,
    tips,
    written,
)
from specs.chess import MoveAnalysis, Theme
from specs.language.moves import localized
from specs.lesson import (
    ExplainRequest,
    NamedOpening,
    Puzzle,
    PuzzleRequest,
    Resignation,
    ResignRequest,
    TakeBackRequest,
    TakenBack,
    Try,
    TryRequest,
)
from specs.sparring import GameRequest
from specs.statements import told_in
from specs.vocabulary import Words, capitalized


def of_explanation(request: ExplainRequest, analysis: MoveAnalysis) -> Iterator[str]:
    """The verdict comes first, since an explanation's own text may not repeat it."""
    lang = request.lang
    if request.by == "opponent":
        yield Words("lesson", lang)(f"theirs.{analysis.verdict.label}", move=localized(analysis.played_move.san, lang))
    else:
        yield told_in(narrate(request, analysis), lang)[0]
    yield from of_move(request, analysis, request.by)


def of_puzzle(request: PuzzleRequest, puzzle: Puzzle) -> Iterator[str]:
    if puzzle.mate_in:
        yield from terms([f"mate_in_{puzzle.mate_in}"], request.lang)
    yield from how_to_search(request.lang)
    yield Words(BOOK, request.lang)("advice.hints")


def of_try(request: TryRequest, result: Try) -> Iterator[str]:
    lang, words = request.lang, Words(BOOK, request.lang)
    if result.is_solved:
        move = localized(result.move.san, lang)
        yield from (of_reason(reason, move, lang) for reason in result.reasons)
        if result.line_san:
            yield words("line.played", move=move, moves=written(result.line_san, lang))
        yield from terms((reason.kind for reason in result.reasons), lang)
    else:
        yield words("advice.hints")
    yield from how_to_search(lang)


def of_take_back(request: TakeBackRequest, result: TakenBack) -> Iterator[str]:
    position = Words("position", request.lang)
    yield capitalized(position("to_move", side=position.noun(f"side.{result.to_move}")))
    yield from how_to_search(request.lang)
    yield from of_material(chess.Board(result.fen), request.lang)


def of_resignation(request: ResignRequest, result: Resignation) -> Iterator[str]:
    lang, board = request.lang, game_of(request)
    yield Words(BOOK, lang)("advice.review")
    yield from terms(["resigning"], lang)
    yield from of_material(board, lang)
    yield from of_opening(opening_of(board, lang), lang)


def of_named_opening(request: GameRequest, result: NamedOpening) -> Iterator[str]:
    lang = request.lang
    if result.opening:
        yield Words(BOOK, lang)("opening_code", name=result.opening.name, code=result.opening.eco)
    yield from terms(["opening"], lang)
    yield from tips([Theme.DEVELOPMENT, Theme.CENTRE, Theme.KING_SAFETY], lang)
    yield from terms([Theme.DEVELOPMENT, Theme.CENTRE], lang)
