"""How a part of a book may begin, so that the matcher need not try it where it cannot."""

from dataclasses import dataclass
from functools import cache

from validators.anchor.books import Book, Constant, Node, Reference, Slot
from validators.anchor.pieces import Piece
from validators.anchor.slots import takes_only_numbers

Step = Reference | Constant | Slot


@dataclass(frozen=True)
class Opening:
    """`is_free` marks one that may begin with anything, or with nothing."""

    words: frozenset[str] = frozenset()
    stems: tuple[str, ...] = ()
    takes_numbers: bool = False
    is_free: bool = False

    def lists(self, piece: Piece) -> bool:
        return not self.words.isdisjoint(piece.keys) or piece.token.word.startswith(self.stems)

    def admits(self, piece: Piece) -> bool:
        return self.is_free or self.lists(piece) or (self.takes_numbers and piece.quantity is not None)

    def __or__(self, other: "Opening") -> "Opening":
        takes_numbers, is_free = self.takes_numbers or other.takes_numbers, self.is_free or other.is_free
        return Opening(self.words | other.words, self.stems + other.stems, takes_numbers, is_free)


@cache
def steps_of(book: Book, node: Node) -> list[tuple[Opening, Step, Node]]:
    return [(_of_step(book, step, onward), step, onward) for step, onward in node.steps.items()]


@cache
def opening_of(book: Book, node: Node) -> Opening:
    opening = Opening(frozenset(node.words), tuple(node.stems), is_free=node.rank is not None)
    for own, _, _ in steps_of(book, node):
        opening |= own
    return opening


def _of_step(book: Book, step: Step, onward: Node) -> Opening:
    if isinstance(step, Slot):
        return Opening(takes_numbers=True) if takes_only_numbers(step) else Opening(is_free=True)
    if isinstance(step, Reference) and step.name in book.words:
        return opening_of(book, book.words[step.name])
    return opening_of(book, onward)
