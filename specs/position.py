"""Contracts of `analyze_position`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from specs.chess import Effort, EngineInfo, Observation, Opening, PlacedPiece, Reason, Tactic
from specs.contract import FREE, Contract, Measure
from specs.sparring import GameRequest
from specs.units import Unit

About: TypeAlias = Literal["all", "assessment", "threat", "moves", "board"]
Points: TypeAlias = Annotated[int, Measure(Unit.COUNT, "material")]


class PositionRequest(GameRequest):
    effort: Annotated[Effort, FREE] = "normal"
    about: Annotated[About, FREE] = Field(default="all", description="What `text` tells")
    side: Annotated[Literal["white", "black"] | None, FREE] = Field(default=None, description="The student's")


class Assessment(Contract):
    better: Literal["white", "black"] | None = Field(description="Null if the game is about level")
    white_win_pct: Annotated[float, Measure(Unit.PERCENT, "white")]
    black_win_pct: Annotated[float, Measure(Unit.PERCENT, "black")]
    mate_in: Annotated[int | None, Measure(Unit.COUNT, "mate_in")] = Field(description="For the better side")
    fact: str
    reasons: tuple[Reason, ...] = Field(description="Why that side is better, the plainest first")


class Material(Contract):
    """In pawns: 1, 3, 3, 5 and 9."""

    white: Points
    black: Points
    fact: str


class Threat(Contract):
    """What the opponent would play if it were their turn."""

    san: str
    fact: str


class LoosePiece(PlacedPiece):
    can_be_won: bool = Field(description="If not, it is only unprotected")


class Candidate(Contract):
    san: str
    uci: str
    line_san: tuple[str, ...]
    idea: str


class PositionAnalysis(Contract):
    to_move: Literal["white", "black"]
    is_check: bool
    assessment: Assessment
    material: Material
    threat: Threat | None
    loose_pieces: tuple[LoosePiece, ...]
    best_moves: tuple[Candidate, ...] = Field(description="The best, and up to two that are about as good")
    opening: Opening | None
    fen: str
    engine: EngineInfo


class PositionDetail(Contract):
    """A game in UCI, with the lines that the analysis rests on."""

    fen: str
    chess960: bool
    earlier: tuple[str, ...]
    about: About
    best_lines: tuple[tuple[str, ...], ...]
    threat: Observation | None
    observations: tuple[Observation, ...]
    tactics: tuple[Tactic, ...]
    analysis: PositionAnalysis
    student: Literal["white", "black"] | None = None
