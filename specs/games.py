"""Contracts of `review_game` and `track_progress`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from specs.chess import Effort, EngineInfo, Label, Motif, MoveDetail, Reason, ReasonKind
from specs.contract import FREE, Contract, Lang, Measure, Name, Request
from specs.units import Unit

MAX_PROGRESS_GAMES = 100

Color: TypeAlias = Literal["white", "black"]
Phase: TypeAlias = Literal["opening", "middlegame", "endgame"]
Accuracy: TypeAlias = Annotated[float | None, Measure(Unit.PERCENT, "accuracy")]


class ReviewRequest(Request):
    pgn: str
    game: Annotated[int | None, FREE] = Field(default=None, ge=1, description="Which of several, from 1")
    evals: Annotated[Literal["engine", "pgn"], FREE] = "engine"
    effort: Annotated[Effort, FREE] = "normal"


class Play(Contract):
    """How someone played. The accuracy is null for a side that made no move."""

    name: str | None
    accuracy_pct: Accuracy
    inaccuracies: Annotated[int, Measure(Unit.COUNT, "inaccuracies")]
    mistakes: Annotated[int, Measure(Unit.COUNT, "mistakes")]
    blunders: Annotated[int, Measure(Unit.COUNT, "blunders")]


class Pattern(Contract):
    motif: Motif
    fact: str


class KeyMoment(Contract):
    ply: int
    move_number: int
    color: Color
    fen: str = Field(description="Before the move")
    san: str
    label: Label
    win_before_pct: Annotated[float, Measure(Unit.PERCENT, "win_before")]
    win_after_pct: Annotated[float, Measure(Unit.PERCENT, "win_after")]
    best_san: str | None = Field(description="Null if the file's evals condemn the engine's own choice")
    reply_san: str | None
    motifs: tuple[Pattern, ...] = Field(description="What the move allows")
    missed: tuple[Pattern, ...] = Field(description="What the best move had")
    reasons: tuple[Reason, ...] = Field(default=(), description="The first two, as `analyze_move` gives them")
    best_idea: str | None = None


class Review(Contract):
    white: Annotated[Play, Measure("", "white")]
    black: Annotated[Play, Measure("", "black")]
    result: str
    plies: int
    key_moments: tuple[KeyMoment, ...]
    evals_from_file: int = Field(description="Positions scored by the file; the engine scored the rest")
    engine: EngineInfo


class Ply(Contract):
    """A line of `moves.json`, less its positions."""

    ply: int
    san: str
    uci: str
    label: Label
    white_win_pct: float = Field(description="After the move")
    white_cp: int | None
    white_mate_in: int | None
    best_line_san: tuple[str, ...] = Field(description="For a move that is marked down")


class ReviewDetail(Contract):
    lang: Lang
    headers: dict[str, str]
    fen: str
    chess960: bool
    start_white_win_pct: float
    plies: tuple[Ply, ...]
    moments: tuple[MoveDetail, ...]
    review: Review


class ProgressRequest(Request):
    pgn: str
    player: Annotated[Name, FREE] = Field(min_length=1, description="As in the White and Black tags")
    last: Annotated[int | None, FREE] = Field(
        default=None,
        ge=1,
        le=MAX_PROGRESS_GAMES,
        description=f"Only so many latest games; needed past {MAX_PROGRESS_GAMES}",
    )
    effort: Annotated[Effort, FREE] = "fast"


class Skill(Contract):
    motif: Motif
    fell_for: int = Field(description="Moves marked down that allowed it")
    missed: int = Field(description="Moves marked down where the best move had it")


class Cause(Contract):
    kind: ReasonKind
    moves: int = Field(description="Moves marked down that have it as their first reason")


class Phases(Contract):
    """On the scale of the overall accuracy, which lies between them; null for a phase never reached."""

    opening_pct: Annotated[float | None, Measure(Unit.PERCENT, "accuracy", "opening")]
    middlegame_pct: Annotated[float | None, Measure(Unit.PERCENT, "accuracy", "middlegame")]
    endgame_pct: Annotated[float | None, Measure(Unit.PERCENT, "accuracy", "endgame")]


class Point(Contract):
    game: int = Field(description="From 1, the oldest first")
    date: str | None
    accuracy_pct: float


class Drill(Contract):
    """A position in which the player went wrong, to be solved again."""

    game: int
    opponent: str | None
    move_number: int
    fen: str
    played_san: str
    best_san: str
    motif: Motif | None
    reason: ReasonKind | None = None


class Progress(Contract):
    player: Play
    games: Annotated[int, Measure(Unit.COUNT, "games")]
    is_dated: bool = Field(description="False if the games had to be taken in the order of the file")
    phases: Phases
    skills: tuple[Skill, ...] = Field(description="The most frequent first")
    causes: tuple[Cause, ...] = Field(default=(), description="The most frequent first")
    trend: tuple[Point, ...]
    earlier_pct: Annotated[float | None, Measure(Unit.PERCENT, "accuracy", "win_before")] = Field(
        description="Of the older half"
    )
    later_pct: Annotated[float | None, Measure(Unit.PERCENT, "accuracy", "win_after")]
    direction: Literal["improving", "steady", "declining"] | None = Field(description="Null for too few games")
    train_next: tuple[Motif, ...]
    weakest_phase: Phase | None
    drills: tuple[Drill, ...]
    engine: EngineInfo


class ProgressDetail(Contract):
    lang: Lang
    moments: tuple[MoveDetail, ...]
    progress: Progress
