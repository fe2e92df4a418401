"""Contracts of a lesson's steps: an explanation, a puzzle and its tries, taking back and resigning."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from specs.chess import AnalyzeMoveRequest, Label, Move, MoveDetail, MoveText, Observation, Opening, Reason, Tactic
from specs.contract import FREE, Contract, Measure
from specs.games import Color
from specs.sparring import GameDetail, GameRequest
from specs.units import Unit

Part: TypeAlias = Literal["reasons", "answer", "better"]
Player: TypeAlias = Literal["student", "opponent"]


class ExplainRequest(AnalyzeMoveRequest):
    move: MoveText
    about: Annotated[Part, FREE] = "reasons"
    by: Annotated[Player, FREE] = Field(default="student", description="Whose move it is")


class ExplanationDetail(MoveDetail):
    by: Player = "student"


class TryRequest(AnalyzeMoveRequest):
    show_line: Annotated[bool, FREE] = False


class Try(Contract):
    """Unless the try solves the position, nothing here stems from the best move."""

    move: Move
    is_solved: bool
    loses_ground: bool = Field(description="It makes the game worse, and does not only miss something")
    reasons: tuple[Reason, ...]
    line_san: tuple[str, ...] = Field(description="Best play after it, from the opponent's reply")
    reply_idea: str | None = Field(default=None, description="What that reply attacks, if it is a quiet move")
    allows_mate: bool = Field(default=False, description="The opponent can then force mate")


class TryDetail(GameDetail):
    """`move` is the try, and `line` what follows it. The rest is what its reasons are made of."""

    secret: str | None
    line: tuple[str, ...]
    label: Label
    tactics: tuple[Tactic, ...]
    observations: tuple[Observation, ...]


class PuzzleRequest(GameRequest):
    played: MoveText | None = Field(default=None, description="The student's mistake there")
    seed: Annotated[int, FREE] = Field(default=0, description="Picks a stock puzzle, if no position is given")


class Puzzle(Contract):
    fen: str
    to_move: Color
    played_san: str | None
    mate_in: Annotated[int | None, Measure(Unit.COUNT, "mate_in")] = Field(
        description="Set if the task is to mate in one or two moves"
    )


class TakeBackRequest(GameRequest):
    plies: int = Field(default=2, ge=1, le=2)


class TakenBack(Contract):
    moves_san: tuple[str, ...]
    to_move: Color
    fen: str


class ResignRequest(GameRequest):
    side: Color | None = Field(default=None, description="Default: the side to move")


class Resignation(Contract):
    winner: Color


class NamedOpening(Contract):
    opening: Opening | None


class BoardDetail(Contract):
    """A game in UCI, as `student` sees it. `undone` are the moves that were taken back from its end."""

    fen: str
    chess960: bool
    earlier: tuple[str, ...]
    student: Color
    undone: tuple[str, ...] = ()


class PuzzleDetail(BoardDetail):
    secret: str
    mate_in: int | None
