"""Extracts what a clause asserts: moves, squares, pieces on squares and percentages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from validators.reply.clauses import Token
from validators.reply.notation import Written

_REACH = 6
"""How many tokens may lie between a piece and its square."""


@dataclass(frozen=True)
class NotationClaim:
    start: int
    end: int
    written: Written


@dataclass(frozen=True)
class PieceClaim:
    """A piece on a square, or going there."""

    start: int
    end: int
    piece: str
    side: str | None
    square: str
    moving: bool


@dataclass(frozen=True)
class PercentClaim:
    start: int
    end: int
    value: float
    decimals: int


Claim: TypeAlias = NotationClaim | PieceClaim | PercentClaim


def extract(clause: Sequence[Token]) -> Iterator[Claim]:
    for at, token in enumerate(clause):
        if token.written:
            yield NotationClaim(token.start, token.end, token.written)
            if token.written.is_bare and token.written.on_board:
                yield from _piece_on(clause, at, token.written.target)
    for number, unit in pairwise(clause):
        if number.word[:1].isdecimal() and unit.word.startswith(("%", "percent", "процент", "pourcent")):
            digits = number.word.replace(",", ".")
            yield PercentClaim(number.start, unit.end, float(digits), len(digits.partition(".")[2]))


def _piece_on(clause: Sequence[Token], at: int, square: str) -> Iterator[PieceClaim]:
    follows_link = (
        at and clause[at - 1].word != "the" and (clause[at - 1].tagged("link") or clause[at - 1].tagged("piece"))
    )
    if at + 1 < len(clause) and (piece := clause[at + 1].tagged("piece")) and not follows_link:
        yield PieceClaim(clause[at].start, clause[at + 1].end, piece, _side(clause, at), square, moving=False)
        return
    moving = False
    for back in range(at - 1, max(at - _REACH, 0) - 1, -1):
        token = clause[back]
        if piece := token.tagged("piece"):
            yield PieceClaim(token.start, clause[at].end, piece, _side(clause, back), square, moving)
            return
        if not (token.tagged("link") or token.tagged("side") or token.word == "("):
            return
        moving |= "link.to" in token.tags


def _side(clause: Sequence[Token], at: int) -> str | None:
    neighbors = [token for token in clause[max(at - 2, 0) : at] if token.word != "s"][-1:] + list(
        clause[at + 1 : at + 2]
    )
    return next((side for token in neighbors if (side := token.tagged("side"))), None)
