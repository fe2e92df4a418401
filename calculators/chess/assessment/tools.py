"""The declaration of `analyze_position`."""

from functools import partial

from calculators.chess.assessment import analysis, picture
from calculators.chess.assessment.facts import facts
from calculators.chess.assessment.narration import narrate
from calculators.chess.assessment.statements import of_position
from calculators.chess.engine import EnginePool
from calculators.chess.game import normalize
from calculators.chess.talk import readers
from calculators.chess.talk.topic import GAME
from specs.position import PositionAnalysis, PositionDetail, PositionRequest
from specs.tool import Artifact, Tool


def analyze_position(pool: EnginePool) -> Tool[PositionRequest, PositionAnalysis]:
    return Tool(
        name="analyze_position",
        description="A chess position: who is better, the threat, best moves, the opening.",
        request=PositionRequest,
        result=PositionAnalysis,
        detail=PositionDetail,
        normalize=normalize,
        calculate=partial(analysis.analyze_position, pool),
        narrate=narrate,
        statements=of_position,
        facts=facts,
        topic=GAME,
        read_brief=readers.read_position,
        trace=readers.trace_position,
        artifacts=(
            Artifact("board.svg", "image/svg+xml", picture.board_svg),
            Artifact("board.png", "image/png", picture.board_png),
        ),
        versions=pool.versions,
    )
