"""Contracts of the chess tools."""

import re
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, field_validator

from specs.contract import FREE, Contract, Measure, Request
from specs.units import Unit

MAX_PLIES = 1200

Effort: TypeAlias = Literal["fast", "normal", "deep"]
MoveText: TypeAlias = Annotated[str, Field(max_length=32)]

_MOVE_NUMBER = re.compile(r"(?<!\S)\d+\s*(?:\.+|…)")


class AnalyzeMoveRequest(Request):
    move: MoveText = Field(description="The student's move, SAN or UCI")
    fen: Annotated[str, Field(max_length=120)] | None = Field(default=None, description="Default: the start")
    moves: tuple[MoveText, ...] = Field(default=(), max_length=MAX_PLIES, description="Played before it")
    effort: Annotated[Effort, FREE] = "normal"

    @field_validator("moves", mode="before")
    @classmethod
    def _split_score_sheet(cls, moves: object) -> object:
        """Take "1.e4 e5 2.Bc4" for the list of its moves."""
        if isinstance(moves, str):
            moves = _MOVE_NUMBER.sub(" ", moves).replace(",", " ").split()
        return tuple(moves) if isinstance(moves, list) else moves


class Label(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def marked_down(self) -> bool:
        return self not in (Label.BEST, Label.GOOD)


class Motif(StrEnum):
    MATE_IN_1 = "mate_in_1"
    MATE_IN_2 = "mate_in_2"
    BACK_RANK_MATE = "back_rank_mate"
    SMOTHERED_MATE = "smothered_mate"
    HANGING_PIECE = "hanging_piece"
    FORK = "fork"
    PIN = "pin"
    SKEWER = "skewer"
    DISCOVERED_ATTACK = "discovered_attack"
    DOUBLE_CHECK = "double_check"
    TRAPPED_PIECE = "trapped_piece"
    CAPTURING_DEFENDER = "capturing_defender"
    DEFLECTION = "deflection"

    @property
    def is_mate(self) -> bool:
        return self in (Motif.MATE_IN_1, Motif.MATE_IN_2, Motif.BACK_RANK_MATE, Motif.SMOTHERED_MATE)


class Theme(StrEnum):
    """The kinds of reason that are no motif."""

    MATING_ATTACK = "mating_attack"
    IGNORED_THREAT = "ignored_threat"
    STOPS_THREAT = "stops_threat"
    MAKES_THREAT = "makes_threat"
    MISSED_RECAPTURE = "missed_recapture"
    RECAPTURE = "recapture"
    LOSES_MATERIAL = "loses_material"
    WINS_MATERIAL = "wins_material"
    BAD_TRADE = "bad_trade"
    GOOD_TRADE = "good_trade"
    KING_SAFETY = "king_safety"
    DEVELOPMENT = "development"
    TEMPO = "tempo"
    CENTRE = "centre"
    ACTIVITY = "activity"
    PAWN_STRUCTURE = "pawn_structure"
    PASSED_PAWN = "passed_pawn"
    KING_ACTIVITY = "king_activity"
    STALEMATE = "stalemate"


ReasonKind: TypeAlias = Motif | Theme


class Ending(StrEnum):
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    DRAW = "draw"


class Move(Contract):
    san: str
    uci: str


class BestMove(Move):
    line_san: tuple[str, ...]
    idea: str | None = Field(default=None, description="What it does, as a sentence; null if nothing plain was found")
    is_clearly_better: bool = Field(default=True, description="If not, do not hold it up against the played move")


class Verdict(Contract):
    label: Label
    win_before_pct: Annotated[float, Measure(Unit.PERCENT, "win_before")]
    win_after_pct: Annotated[float, Measure(Unit.PERCENT, "win_after")]


class PlacedPiece(Contract):
    color: Literal["white", "black"]
    piece: str
    square: str


class Tactic(Contract):
    motif: Motif
    move_san: str = Field(description="The move that carries it out")
    after_san: tuple[str, ...] = Field(default=(), description="The moves of the line before that one")
    fact: str
    squares: tuple[str, ...]
    pieces: tuple[PlacedPiece, ...]
    gain_pawns: Annotated[int | None, Measure(Unit.COUNT, "material")] = Field(
        description="Material at stake once the exchange is played out; null for a mate"
    )


class Reason(Contract):
    kind: ReasonKind
    fact: str = Field(description="A whole sentence")
    is_of_best_move: bool = Field(default=False, description="It tells what the best move would have done")


class Observation(Contract):
    """What a reason's sentence is made of.

    Attributes:
        sentence: Its key in `words/<lang>/reasons.toml`.
        line: The moves that it speaks of, in UCI from the position that is analysed. `0000` passes the turn.
        ply: The place in the line of the move that is its subject.
        subject: The move that it is said of, where that is no part of the line: the one that stops a threat.
        won, lost: Material that changes hands in the line, by the pieces' names.
    """

    kind: ReasonKind
    sentence: str
    line: tuple[str, ...] = ()
    ply: int = 0
    subject: str | None = None
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    pieces: dict[str, tuple[PlacedPiece, ...]] = Field(default_factory=dict)
    figures: dict[str, int] = Field(default_factory=dict)


class Opening(Contract):
    eco: str
    name: str


class EngineInfo(Contract):
    name: str
    nodes: Annotated[int, Measure(Unit.COUNT, "nodes")] = Field(description="The budget of one search")


class MoveAnalysis(Contract):
    student: Literal["white", "black"]
    played_move: Move
    verdict: Verdict
    reasons: tuple[Reason, ...] = Field(default=(), description="Why it has its label, the plainest first")
    gives_away: str | None = Field(default=None, description="A piece that it gives away. Never call such a move good")
    opening: Opening | None = None
    best_move: BestMove
    punishment_line_san: tuple[str, ...] = Field(description="Best play after the move, from the opponent's reply")
    reply: Move | None = Field(default=None, description="The first move of that line")
    reply_idea: str | None = Field(default=None, description="What that move attacks, if it is a quiet one")
    tactics_against_student: tuple[Tactic, ...]
    tactics_by_student: tuple[Tactic, ...]
    missed_tactics: tuple[Tactic, ...]
    mated_in: Annotated[int | None, Measure(Unit.COUNT, "mate_in")] = Field(
        description="Moves in which the opponent can now force mate"
    )
    missed_mate_in: Annotated[int | None, Measure(Unit.COUNT, "mate_in")] = Field(
        description="Moves in which the student could have forced mate, if the move let it slip"
    )
    outcome: Ending | None = Field(description="Set if the move ends the game")
    fen_after: str
    chess960: bool
    engine: EngineInfo


class MoveDetail(Contract):
    """An analysis as moves in UCI, from which the board is drawn and the guard's facts are derived."""

    fen: str
    chess960: bool
    earlier: tuple[str, ...]
    played: str
    best_line: tuple[str, ...]
    punishment_line: tuple[str, ...]
    analysis: MoveAnalysis
    observations: tuple[Observation, ...] = ()
    idea_tactics: tuple[Tactic, ...] = ()
