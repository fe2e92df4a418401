"""Matches a book's phrases in one sentence of a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from specs.language.moves import NamedMove
from validators.anchor.books import GUESS, NEXT, Book
from validators.anchor.matcher import Matcher
from validators.anchor.pieces import Piece
from validators.reply.claim import Said

_CLAUSE_ENDS = frozenset(",;:–()")
_TO_THE_END = frozenset({"general", "quoting"})
"""Cues that govern the rest of their sentence. The others govern their clause."""


class Matched(NamedTuple):
    """`places` are those of the pieces that it has read. A phrase with no claim is a courtesy.

    A guess (`{?}`) is too loose to verify anything, but may be refuted.
    """

    places: Sequence[int]
    claims: Sequence[Said]
    is_guess: bool


def phrases_in(book: Book, text: str, pieces: list[Piece], offset: int, sentence: int) -> Iterator[Matched]:
    """`offset` is where the sentence starts in the reply."""
    matcher = Matcher(book, text, pieces)
    cover = matcher.cover()
    read = {place for at, found in cover.items() for place in range(at, found.end) if place not in found.unknown}
    starts = {
        at
        for at, piece in enumerate(pieces)
        if piece.token.word in _CLAUSE_ENDS or matcher.message.is_a("conjunction", at)
    }
    clause_of = list(accumulate(at in starts and at - 1 not in starts for at in range(len(pieces))))
    cues = [
        (name, at)
        for name, tree in book.cues.items()
        for at in range(len(pieces))
        if (name in _TO_THE_END or at not in read) and matcher.matches(tree, at)
    ]
    asked = {"question"} if text.rstrip('"» ').endswith("?") and not text.endswith("??") else set()
    unread = [at for at, piece in enumerate(pieces) if at not in read and not piece.is_mark and at not in starts]
    for at, found in cover.items():
        own = range(clause_of[at], clause_of[found.end - 1] + 1)
        governing = {
            name for name, place in cues if (place < found.end if name in _TO_THE_END else clause_of[place] in own)
        }
        back = min((clause_of[at] - clause_of[place] for place in unread if place < at), default=2)
        governing |= {"unread", "obscure"} if back == 0 else {"obscure"} if back == 1 else set()
        span = (offset + pieces[at].token.start, offset + pieces[found.end - 1].token.end)
        said = Said(span, (), sentence, frozenset(asked | governing))
        claims = [replace(said, slots=slots) for slots in _claims(found.slots, offset) if slots]
        yield Matched([place for place in range(at, found.end) if place in read], claims, (GUESS, True) in found.slots)


def _claims(slots: Sequence[tuple[str, Any]], offset: int) -> Iterator[tuple[tuple[str, Any], ...]]:
    claim: list[tuple[str, Any]] = []
    for name, value in (*slots, (NEXT, True)):
        if name == NEXT:
            yield tuple(claim)
            claim = []
        elif isinstance(value, NamedMove):
            claim.append((name, replace(value, start=value.start + offset, end=value.end + offset)))
        elif name != GUESS and not name.startswith("_"):
            claim.append((name, value))
