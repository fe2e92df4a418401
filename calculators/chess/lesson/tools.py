"""Declarations of a lesson's tools."""

from functools import partial

from calculators.chess import analysis, game, picture
from calculators.chess.engine import EnginePool
from calculators.chess.facts import facts
from calculators.chess.lesson import board, explanation, opening, puzzles, statements, stopping, tries
from calculators.chess.statements import of_move
from calculators.chess.talk import readers
from calculators.chess.talk.topic import GAME
from specs.chess import MoveAnalysis, MoveDetail
from specs.lesson import (
    BoardDetail,
    ExplainRequest,
    ExplanationDetail,
    NamedOpening,
    Puzzle,
    PuzzleDetail,
    PuzzleRequest,
    Resignation,
    ResignRequest,
    TakeBackRequest,
    TakenBack,
    Try,
    TryDetail,
    TryRequest,
)
from specs.sparring import GameRequest
from specs.tool import Artifact, Tool

_WITH_ARROWS = (
    Artifact("board.svg", "image/svg+xml", picture.board_svg),
    Artifact("board.png", "image/png", picture.board_png),
)
_PLAIN = (Artifact("board.svg", "image/svg+xml", board.board_svg), Artifact("board.png", "image/png", board.board_png))


def explain_move(pool: EnginePool) -> Tool[ExplainRequest, MoveAnalysis]:
    return Tool(
        name="explain_move",
        description="More on a chess move: further reasons, the answer to it, or what was better.",
        request=ExplainRequest,
        result=MoveAnalysis,
        detail=ExplanationDetail,
        normalize=lambda request: request.model_copy(update=dict(analysis.normalize(request))),
        calculate=partial(explanation.explain_move, pool),
        narrate=explanation.narrate,
        statements=statements.of_explanation,
        facts=explanation.facts,
        topic=GAME,
        read_brief=partial(readers.read_step, "explain_move"),
        trace=readers.trace_analysis,
        artifacts=_WITH_ARROWS,
        versions=pool.versions,
    )


def set_puzzle(pool: EnginePool) -> Tool[PuzzleRequest, Puzzle]:
    return Tool(
        name="set_puzzle",
        description="Set a chess puzzle. In a conversation, give no arguments.",
        request=PuzzleRequest,
        result=Puzzle,
        detail=PuzzleDetail,
        normalize=puzzles.normalize_puzzle,
        calculate=partial(puzzles.set_puzzle, pool),
        narrate=puzzles.narrate,
        statements=statements.of_puzzle,
        facts=puzzles.facts,
        topic=GAME,
        read_brief=partial(readers.read_step, "set_puzzle"),
        trace=partial(readers.trace_step, "set_puzzle"),
        artifacts=_PLAIN,
        versions=pool.versions,
    )


def check_try(pool: EnginePool) -> Tool[TryRequest, Try]:
    return Tool(
        name="check_try",
        description="Check a try at a chess puzzle, keeping the answer secret.",
        request=TryRequest,
        result=Try,
        detail=TryDetail,
        normalize=lambda request: request.model_copy(update=dict(analysis.normalize(request))),
        calculate=partial(tries.check_try, pool),
        narrate=tries.narrate,
        statements=statements.of_try,
        facts=tries.facts,
        topic=GAME,
        read_brief=partial(readers.read_step, "check_try"),
        trace=partial(readers.trace_step, "check_try"),
        versions=pool.versions,
    )


def show_solution(pool: EnginePool) -> Tool[GameRequest, MoveAnalysis]:
    return Tool(
        name="show_solution",
        description="Tell a chess puzzle's answer, once the student gives up.",
        request=GameRequest,
        result=MoveAnalysis,
        detail=MoveDetail,
        normalize=game.normalize,
        calculate=partial(explanation.show_solution, pool),
        narrate=explanation.narrate_solution,
        statements=of_move,
        facts=facts,
        topic=GAME,
        read_brief=partial(readers.read_step, "show_solution"),
        trace=partial(readers.trace_step, "show_solution"),
        artifacts=_WITH_ARROWS,
        versions=pool.versions,
    )


TAKE_BACK = Tool(
    name="take_back",
    description="Take back the student's last chess move. In a conversation, give no arguments.",
    request=TakeBackRequest,
    result=TakenBack,
    detail=BoardDetail,
    normalize=board.in_uci,
    calculate=stopping.take_back,
    narrate=stopping.narrate_take_back,
    statements=statements.of_take_back,
    facts=board.facts,
    topic=GAME,
    read_brief=partial(readers.read_step, "take_back"),
    trace=partial(readers.trace_step, "take_back"),
    artifacts=_PLAIN,
)

RESIGN = Tool(
    name="resign",
    description="The student resigns the chess game. In a conversation, give no arguments.",
    request=ResignRequest,
    result=Resignation,
    detail=BoardDetail,
    normalize=game.normalize,
    calculate=stopping.resign,
    narrate=stopping.narrate_resignation,
    statements=statements.of_resignation,
    facts=board.facts,
    topic=GAME,
    read_brief=partial(readers.read_step, "resign"),
    trace=partial(readers.trace_step, "resign"),
)

NAME_OPENING = Tool(
    name="name_opening",
    description="Name a chess game's opening.",
    request=GameRequest,
    result=NamedOpening,
    detail=BoardDetail,
    normalize=board.in_uci,
    calculate=opening.name_opening,
    narrate=opening.narrate,
    statements=statements.of_named_opening,
    facts=board.facts,
    topic=GAME,
    read_brief=partial(readers.read_step, "name_opening"),
    trace=readers.trace_game,
)
