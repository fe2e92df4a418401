"""The declaration of `play_move`."""

from functools import partial

from calculators.chess.engine import EnginePool
from calculators.chess.game import normalize
from calculators.chess.sparring import partner, picture
from calculators.chess.sparring.facts import facts
from calculators.chess.sparring.statements import of_sparring_move
from calculators.chess.talk import readers
from calculators.chess.talk.topic import GAME
from specs.sparring import GameDetail, PlayMoveRequest, SparringMove
from specs.tool import Artifact, Tool


def play_move(pool: EnginePool) -> Tool[PlayMoveRequest, SparringMove]:
    return Tool(
        name="play_move",
        description="Play your next chess move against the student.",
        request=PlayMoveRequest,
        result=SparringMove,
        detail=GameDetail,
        normalize=normalize,
        calculate=partial(partner.play_move, pool),
        narrate=partner.narrate,
        statements=of_sparring_move,
        facts=facts,
        topic=GAME,
        read_brief=readers.read_play,
        trace=readers.trace_position,
        artifacts=(
            Artifact("board.svg", "image/svg+xml", picture.board_svg),
            Artifact("board.png", "image/png", picture.board_png),
        ),
        versions=pool.versions,
    )
