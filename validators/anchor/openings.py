"""How a part of a book may begin, so that the matcher need not try it where it cannot."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from validators.anchor.books import Book, Constant, Node, Reference, Slot
from validators.anchor.pieces import Piece
from validators.anchor.slots import takes_only_numbers

Step = Reference | Constant | Slot


class Look(NamedTuple):
    """All of a piece that an opening depends on."""

    word: str
    keys: frozenset[str]
    is_number: bool


def look_of(piece: Piece) -> Look:
    return Look(piece.token.word, piece.keys, piece.quantity is not None)


@dataclass(frozen=True)
class Opening:
    """`is_free` marks one that may begin with anything, or with nothing."""

    words: frozenset[str] = frozenset()
    stems: tuple[str, ...] = ()
    takes_numbers: bool = False
    is_free: bool = False

    def lists(self, look: Look) -> bool:
        return not self.words.isdisjoint(look.keys) or look.word.startswith(self.stems)

    def admits(self, look: Look) -> bool:
        return self.is_free or self.lists(look) or (self.takes_numbers and look.is_number)

    def __or__(self, other: "Opening") -> "Opening":
        takes_numbers, is_free = self.takes_numbers or other.takes_numbers, self.is_free or other.is_free
        return Opening(self.words | other.words, self.stems + other.stems, takes_numbers, is_free)


@lru_cache(maxsize=30_000)
def ways_from(book: Book, node: Node, look: Look | None) -> tuple[tuple[Step | None, Node], ...]:
    """Where a piece may lead: as a listed word, with no step, or by a step. `look` is None at the text's end."""
    steps = [(step, onward) for own, step, onward in _steps_of(book, node) if not look or own.admits(look)]
    if not look:
        return tuple(steps)
    words = [(None, node.words[key]) for key in sorted(look.keys & node.words.keys())]
    stems = [(None, onward) for stem, onward in node.stems.items() if look.word.startswith(stem)]
    return (*words, *stems, *steps)


@cache
def _steps_of(book: Book, node: Node) -> list[tuple[Opening, Step, Node]]:
    return [(_of_step(book, step, onward), step, onward) for step, onward in node.steps.items()]


@cache
def opening_of(book: Book, node: Node) -> Opening:
    opening = Opening(frozenset(node.words), tuple(node.stems), is_free=node.rank is not None)
    for own, _, _ in _steps_of(book, node):
        opening |= own
    return opening


def _of_step(book: Book, step: Step, onward: Node) -> Opening:
    if isinstance(step, Slot):
        return Opening(takes_numbers=True) if takes_only_numbers(step) else Opening(is_free=True)
    if isinstance(step, Reference) and step.name in book.words:
        return opening_of(book, book.words[step.name])
    return opening_of(book, onward)
