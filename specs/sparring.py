"""Contracts of the sparring partner and of hints."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from specs.chess import MAX_PLIES, AnalyzeMoveRequest, Ending, Motif, Move, MoveText, PlacedPiece
from specs.contract import FREE, Contract, Request

DEFAULT_LEVEL = 3
LAST_STEP = 3


class GameRequest(Request):
    """A position in which a move is still to be made."""

    fen: Annotated[str, Field(max_length=120)] | None = Field(default=None, description="Default: the start")
    moves: tuple[MoveText, ...] = Field(default=(), max_length=MAX_PLIES, description="Played so far")

    _split = field_validator("moves", mode="before")(lambda moves: AnalyzeMoveRequest._split_score_sheet(moves))


class PlayMoveRequest(GameRequest):
    level: Annotated[int, FREE] = Field(default=DEFAULT_LEVEL, ge=1, le=8)
    nodes: Annotated[Annotated[int, Field(ge=1, le=1_000_000)] | None, FREE] = None
    blunder_p: Annotated[Annotated[float, Field(ge=0, le=1)] | None, FREE] = None
    seed: Annotated[int, FREE] = 0


class SparringMove(Contract):
    move: Move
    fen_after: str
    outcome: Ending | None = Field(description="Set if the move ends the game")


class HintRequest(GameRequest):
    step: Annotated[int, FREE] = Field(ge=1, le=LAST_STEP, description="1 the idea, 2 the piece, 3 the target")
    about: Annotated[Literal["move", "threat"], FREE] = "move"


class Hint(Contract):
    hint: str


class GameDetail(Contract):
    """A game in UCI, and the move that comes next."""

    fen: str
    chess960: bool
    earlier: tuple[str, ...]
    move: str


class HintDetail(GameDetail):
    """`motif` and `targets` are what the hint has told."""

    motif: Motif | None
    mates: bool
    targets: tuple[PlacedPiece, ...]
    is_mate_threatened: bool = False
