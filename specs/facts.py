"""Facts: what a reply may say about a result. The guard matches a reply's claims against them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


@dataclass(frozen=True)
class Figure:
    """A number with its unit and what people call it (see `Measure`). A limit may be quoted only as a limit."""

    value: float
    unit: str = ""
    called: tuple[str, ...] = ()
    is_limit: bool = False


class Role(StrEnum):
    """The part that a move has in an analysis."""

    EARLIER = "earlier"
    PLAYED = "played"
    BEST = "best"
    PUNISHMENT = "punishment"
    LINE = "line"


@dataclass(frozen=True)
class MoveFact:
    """A move that may be named. Pieces and colors are English words, squares are like `g4`."""

    role: Role
    san: str
    color: str
    piece: str
    origin: str
    target: str
    captured: str | None = None
    promotion: str | None = None
    by_student: bool | None = True
    """None where it is not known which side the reader played."""
    label: str | None = None
    """Given where a result judges more than one move."""


@dataclass(frozen=True)
class Placement:
    """A piece on a square, just before or just after the move under review."""

    square: str
    color: str
    piece: str


@dataclass(frozen=True)
class Position:
    """A board on which a reply's claims may be tried. Moves are in UCI; `0000` passes the turn.

    Attributes:
        earlier: The moves from `fen` to the position.
        lines: Lines from the position. With `is_played`, the first move of the first one has been played.
        win_pcts: The student's winning chances with best play, and as the game stands.
        openings: The keys of the named positions that the game has passed.
    """

    fen: str
    chess960: bool
    earlier: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]
    student: str
    is_played: bool = False
    win_pcts: tuple[float, ...] = ()
    openings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Quote:
    """A name or a date, whose digits and words claim nothing."""

    text: str


@dataclass(frozen=True)
class Term:
    """A word of the vocabulary that applies to the result, by its key: `label.blunder`, `motif.fork`.

    `student.motif.fork` and `opponent.motif.fork` say whose the motif is.
    """

    key: str


@dataclass(frozen=True)
class Account:
    """Somebody's balance. `names` are the words of the holder's name in all their forms, in lower case.

    `amounts` are its latest entries, the oldest first, and `earlier` the balances before each.
    """

    holder: str
    names: frozenset[str]
    balance: int
    amounts: tuple[int, ...] = ()
    earlier: tuple[int, ...] = ()


@dataclass(frozen=True)
class Forbidden:
    """A fact that a reply must not give away, such as a hint's answer. No violation reveals it."""

    fact: Figure | MoveFact


Fact: TypeAlias = Figure | MoveFact | Placement | Position | Quote | Term | Account | Forbidden
