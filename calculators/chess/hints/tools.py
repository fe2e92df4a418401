"""The declaration of `give_hint`."""

from functools import partial

from calculators.chess.engine import EnginePool
from calculators.chess.game import normalize
from calculators.chess.hints import steps
from calculators.chess.hints.facts import facts
from calculators.chess.hints.statements import of_hint
from calculators.chess.talk import readers
from calculators.chess.talk.topic import GAME
from specs.sparring import Hint, HintDetail, HintRequest
from specs.tool import Tool


def give_hint(pool: EnginePool) -> Tool[HintRequest, Hint]:
    return Tool(
        name="give_hint",
        description="A chess hint for the side to move, which keeps the move secret.",
        request=HintRequest,
        result=Hint,
        detail=HintDetail,
        normalize=normalize,
        calculate=partial(steps.give_hint, pool),
        narrate=lambda _, result: result.hint,
        statements=of_hint,
        facts=facts,
        topic=GAME,
        read_brief=readers.read_hint,
        trace=readers.trace_position,
        versions=pool.versions,
    )
