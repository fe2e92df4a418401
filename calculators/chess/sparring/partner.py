"""`play_move`: a short search, and now and then a child's mistake."""

from random import Random
from typing import NamedTuple

from chess.engine import Cp

from calculators.chess.analysis import ending_of
from calculators.chess.engine import EnginePool
from calculators.chess.game import board_of, stored
from calculators.chess.sparring.mistakes import childish_moves
from specs.chess import Move
from specs.language.moves import localized
from specs.sparring import GameDetail, PlayMoveRequest, SparringMove
from specs.tool import Outcome
from specs.vocabulary import Words


class Strength(NamedTuple):
    nodes: int
    blunder_p: float


LEVELS = {
    1: Strength(20, 0.5),
    2: Strength(50, 0.35),
    3: Strength(150, 0.22),
    4: Strength(500, 0.12),
    5: Strength(2_000, 0.06),
    6: Strength(10_000, 0.02),
    7: Strength(40_000, 0.01),
    8: Strength(200_000, 0),
}


def play_move(pool: EnginePool, request: PlayMoveRequest) -> Outcome[SparringMove]:
    board, preset = board_of(request), LEVELS[request.level]
    [search] = pool.search([board], request.nodes or preset.nodes)
    # A string seeds alike in every process, and the position makes each move of a game a new draw.
    chance = Random(f"{request.seed} {board.fen()}")
    errs = chance.random() < (preset.blunder_p if request.blunder_p is None else request.blunder_p)
    # A mate that it sees is played, or weak levels would never finish a game.
    sees_mate = search.score.is_mate() and search.score > Cp(0)
    move = search.line[0]
    if errs and not sees_mate:
        mistakes = {other: pull for other, pull in childish_moves(board).items() if other != move}
        [move] = chance.choices([*mistakes], [*mistakes.values()]) if mistakes else [move]
    detail = GameDetail(**stored(board), move=move.uci())
    played = Move(san=board.san_and_push(move), uci=move.uci())
    return Outcome(SparringMove(move=played, fen_after=board.fen(), outcome=ending_of(board)), detail)


def narrate(request: PlayMoveRequest, result: SparringMove) -> str:
    words = Words("sparring", request.lang)
    sequel = result.outcome or ("check" if result.move.san.endswith("+") else "your_turn")
    return f"{words('say.move', move=localized(result.move.san, request.lang))} {words(f'say.{sequel}')}"
