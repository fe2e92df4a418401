"""`play_move`: the levels, the result and its words."""

from calculators.chess.analysis import ending_of
from calculators.chess.engine import EnginePool
from calculators.chess.game import board_of, stored
from calculators.chess.sparring.choice import Strength, choose_move
from specs.chess import Move
from specs.language.moves import localized
from specs.sparring import GameDetail, PlayMoveRequest, SparringMove
from specs.tool import Outcome
from specs.vocabulary import Words

LEVELS = {
    1: Strength(nodes=300, blunder_p=0.7),
    2: Strength(nodes=500, blunder_p=0.5),
    3: Strength(nodes=1_000, blunder_p=0.35),
    4: Strength(nodes=2_000, blunder_p=0.22),
    5: Strength(nodes=5_000, blunder_p=0.12),
    6: Strength(nodes=15_000, blunder_p=0.05),
    7: Strength(nodes=50_000, blunder_p=0.01),
    8: Strength(nodes=200_000, blunder_p=0),
}


def play_move(pool: EnginePool, request: PlayMoveRequest) -> Outcome[SparringMove]:
    board, preset = board_of(request), LEVELS[request.level]
    blunder_p = preset.blunder_p if request.blunder_p is None else request.blunder_p
    move = choose_move(pool, board, Strength(request.nodes or preset.nodes, blunder_p), request.seed)
    detail = GameDetail(**stored(board), move=move.uci())
    played = Move(san=board.san_and_push(move), uci=move.uci())
    return Outcome(SparringMove(move=played, fen_after=board.fen(), outcome=ending_of(board)), detail)


def narrate(request: PlayMoveRequest, result: SparringMove) -> str:
    words = Words("sparring", request.lang)
    sequel = result.outcome or ("check" if result.move.san.endswith("+") else "your_turn")
    return f"{words('say.move', move=localized(result.move.san, request.lang))} {words(f'say.{sequel}')}"
