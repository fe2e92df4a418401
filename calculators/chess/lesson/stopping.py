"""`take_back` and `resign`."""

from calculators.chess.game import board_of, stored
from calculators.chess.lesson.board import color_name, game_of
from specs.errors import InvalidInput
from specs.language.moves import localized
from specs.lesson import BoardDetail, Resignation, ResignRequest, TakeBackRequest, TakenBack
from specs.tool import Outcome
from specs.vocabulary import Words
from specs.wording import say


def take_back(request: TakeBackRequest) -> Outcome[TakenBack]:
    board = game_of(request)
    if len(board.move_stack) < request.plies:
        raise InvalidInput(say("game.nothing_to_take_back"), "moves")
    undone = [board.pop() for _ in range(request.plies)][::-1]
    onward = board.copy(stack=False)
    result = TakenBack(
        moves_san=tuple(map(onward.san_and_push, undone)),
        to_move=color_name(board.turn),
        fen=board.fen(shredder=board.chess960),
    )
    return Outcome(result, BoardDetail(**stored(board), student=result.to_move, undone=tuple(map(str, undone))))


def narrate_take_back(request: TakeBackRequest, result: TakenBack) -> str:
    words = Words("lesson", request.lang)
    return words("taken_back", moves=words.join(localized(san, request.lang) for san in result.moves_san))


def resign(request: ResignRequest) -> Outcome[Resignation]:
    board = board_of(request)
    side = request.side or color_name(board.turn)
    return Outcome(Resignation(winner=color_name(side != "white")), BoardDetail(**stored(board), student=side))


def narrate_resignation(request: ResignRequest, result: Resignation) -> str:
    return Words("lesson", request.lang)(f"resigned.{result.winner}")
