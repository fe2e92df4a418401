"""`name_opening`. It needs no engine, and so tells no move."""

from calculators.chess.game import stored
from calculators.chess.lesson.board import color_name, game_of
from calculators.chess.openings import opening_of
from specs.lesson import BoardDetail, NamedOpening
from specs.sparring import GameRequest
from specs.tool import Outcome
from specs.vocabulary import Words


def name_opening(request: GameRequest) -> Outcome[NamedOpening]:
    board = game_of(request)
    detail = BoardDetail(**stored(board), student=color_name(board.turn))
    return Outcome(NamedOpening(opening=opening_of(board, request.lang)), detail)


def narrate(request: GameRequest, result: NamedOpening) -> str:
    words = Words("lesson", request.lang)
    return words("opening.named", name=result.opening.name) if result.opening else words("opening.unknown")
