"""A message as the slots of a phrase see it, and what they take from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from validators.anchor.pieces import Piece


class Filling(NamedTuple):
    """`unknown` are the places of pieces that it has taken without knowing them."""

    end: int
    value: Any
    is_guess: bool = False
    unknown: tuple[int, ...] = ()


@dataclass(frozen=True)
class Message:
    """`ends_of` gives the places where the book's words of a name end, if they start at a place."""

    text: str
    pieces: Sequence[Piece]
    ends_of: Callable[[str, int], Sequence[int]]

    def quote(self, start: int, end: int) -> str:
        return self.text[self.pieces[start].token.start : self.pieces[end - 1].token.end].strip()

    def is_a(self, name: str, at: int) -> bool:
        return bool(self.ends_of(name, at))
