"""Declarations of the chess tools."""

from functools import partial

from calculators.chess import analysis, picture
from calculators.chess.engine import EnginePool
from calculators.chess.facts import facts
from calculators.chess.narration import narrate
from calculators.chess.statements import of_move
from calculators.chess.talk import readers
from calculators.chess.talk.topic import GAME
from specs.chess import AnalyzeMoveRequest, MoveAnalysis, MoveDetail
from specs.tool import Artifact, Tool


def analyze_move(pool: EnginePool) -> Tool[AnalyzeMoveRequest, MoveAnalysis]:
    return Tool(
        name="analyze_move",
        description="Judge one chess move: verdict, best move, punishment, tactics.",
        request=AnalyzeMoveRequest,
        result=MoveAnalysis,
        detail=MoveDetail,
        normalize=analysis.normalize,
        calculate=partial(analysis.analyze_move, pool),
        narrate=narrate,
        statements=of_move,
        facts=facts,
        topic=GAME,
        read_brief=readers.read_analysis,
        trace=readers.trace_analysis,
        artifacts=(
            Artifact("board.svg", "image/svg+xml", picture.board_svg),
            Artifact("board.png", "image/png", picture.board_png),
        ),
        versions=pool.versions,
    )
