"""The one matcher: covers a message with a book's phrases, so that as little as can be is left unread."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from validators.anchor.books import GUESS, Book, Constant, Node, Reference, Slot
from validators.anchor.message import Message
from validators.anchor.openings import look_of, opening_of, ways_from
from validators.anchor.pieces import Piece
from validators.anchor.slots import fillings

PLACES = ("start", "line_start", "end", "clause_end")
"""What a phrase may be tied to, by a name in angle brackets."""

_DEEPEST = 40
"""Words may refer to themselves, as a list's do. A longer list is not read as one."""

_DETOUR = ("_detour", True)
"""Marks a match that has stepped over a word. That costs more than to begin after the word."""

# What a cover costs. The cheapest wins: it reads most, then with the fewest phrases, then with the fewest guesses.
_UNREAD_NUMBER, _UNREAD_WORD, _UNKNOWN_IN_A_SLOT, _PHRASE, _GUESS = 300, 100, 95, 10, 3


class Found(NamedTuple):
    """A match from some place to `end`. `unknown` are places that a free slot has taken without knowing them.

    `is_astride` marks one that has just stepped over such a word, and so cannot end yet.
    """

    end: int
    slots: tuple[tuple[str, Any], ...] = ()
    unknown: tuple[int, ...] = ()
    rank: int = 0
    is_astride: bool = False

    @property
    def has_unknown_slot(self) -> bool:
        return len(self.unknown) > self.slots.count(_DETOUR)

    @property
    def cost(self) -> int:
        cost = _PHRASE + _UNKNOWN_IN_A_SLOT * len(self.unknown) + _PHRASE * self.slots.count(_DETOUR)
        return cost + _GUESS if (GUESS, True) in self.slots else cost

    def then(self, end: int, slots: tuple[tuple[str, Any], ...] = (), unknown: tuple[int, ...] = ()) -> "Found":
        return Found(end, self.slots + slots, self.unknown + unknown, is_astride=self.is_astride and end == self.end)


class Matcher:
    def __init__(self, book: Book, text: str, pieces: list[Piece]) -> None:
        self._book, self._pieces = book, pieces
        self._words_found: dict[tuple[str, int], list[Found]] = {}
        self._looks = [*map(look_of, pieces), None]
        self._depth = 0
        self.message = Message(text, pieces, lambda name, at: [found.end for found in self._words(name, at)])

    def cover(self) -> dict[int, Found]:
        """The chosen phrases, by the places where they start."""
        size = len(self._pieces)
        costs, chosen = [0] * (size + 1), dict[int, Found]()
        for at in reversed(range(size)):
            costs[at] = costs[at + 1] + _cost_of_skipping(self._pieces[at])
            for found in sorted(self.matches(self._book.phrases, at), key=lambda found: found.rank):
                if found.end > at and costs[found.end] + found.cost < costs[at]:
                    costs[at], chosen[at] = costs[found.end] + found.cost, found
        cover, at = {}, 0
        while at < size:
            if at in chosen:
                cover[at] = chosen[at]
            at = chosen[at].end if at in chosen else at + 1
        return cover

    def matches(self, root: Node, at: int) -> list[Found]:
        if root.rank is None and not ways_from(self._book, root, self._looks[at]):
            return []
        found, open_ways = [], [(root, Found(at))]
        while open_ways:
            node, so_far = open_ways.pop()
            if node.rank is not None and not so_far.is_astride:
                found.append(so_far._replace(rank=node.rank))
            # Reversed, so that of equal matches the one that is listed first is found first.
            open_ways += reversed([*self._onward(node, so_far)])
            if self._may_step_over(node, so_far, at):
                open_ways.insert(
                    0, (node, so_far.then(so_far.end + 1, (_DETOUR,), (so_far.end,))._replace(is_astride=True))
                )
        return found

    def _may_step_over(self, node: Node, so_far: Found, start: int) -> bool:
        """One unknown word may stand inside a phrase: "17 spacious rooms". It stays unread."""
        at = so_far.end
        if not self._book.is_lenient or so_far.unknown or not start < at < len(self._pieces) - 1:
            return False
        piece = self._pieces[at]
        if not piece.is_word or opening_of(self._book, self._book.phrases).lists(look_of(piece)):
            return False
        if not opening_of(self._book, node).admits(look_of(self._pieces[at + 1])):
            return False
        return not self._words("never_name", at) and not self._words("small_talk", at)

    def _onward(self, node: Node, so_far: Found) -> Iterator[tuple[Node, Found]]:
        at = so_far.end
        for step, onward in ways_from(self._book, node, self._looks[at]):
            if step is None:
                yield onward, so_far.then(at + 1)
            elif isinstance(step, Constant):
                yield onward, so_far.then(at, ((step.slot, step.value),))
            elif isinstance(step, Slot):
                for filling in fillings(step, self.message, at):
                    slots = ((step.name, filling.value), *_guess_if(filling.is_guess))
                    yield onward, so_far.then(filling.end, slots, filling.unknown)
            else:
                for inner in self._words(step.name, at):
                    slots = inner.slots + _guess_if(self._is_doubted(step, at, inner.end))
                    yield onward, so_far.then(inner.end, slots, inner.unknown)

    def _is_doubted(self, reference: Reference, start: int, end: int) -> bool:
        return reference.doubts_plural and any(piece.morphology.is_plural for piece in self._pieces[start:end])

    def _words(self, name: str, at: int) -> list[Found]:
        if (found := self._words_found.get((name, at))) is not None:
            return found
        if name not in self._book.words:
            return [Found(at)] if self._is_at(name, at) else []
        self._depth += 1
        found = self.matches(self._book.words[name], at) if self._depth <= _DEEPEST else []
        self._depth -= 1
        self._words_found[name, at] = found
        return found

    def _is_at(self, place: str, at: int) -> bool:
        """A name that is neither a place nor in the book matches nothing: a language need not have every word."""
        before, after = self._pieces[max(at - 1, 0) : at], self._pieces[at : at + 3]
        if place == "start":
            return not before
        if place == "line_start":
            return not before or before[0].token.word == "\n"
        if place == "end":
            return len(after) < 3 and all(piece.token.word in (".", "!", "?", "\n") for piece in after)
        if place == "clause_end":
            return not after or after[0].token.word in (".", "!", "?", "\n", ",", ";", ":", "–", ")")
        return False


def _cost_of_skipping(piece: Piece) -> int:
    if piece.is_mark:
        return 0
    return _UNREAD_NUMBER if piece.quantity else _UNREAD_WORD


def _guess_if(is_guess: bool) -> tuple[tuple[str, Any], ...]:
    return ((GUESS, True),) if is_guess else ()
