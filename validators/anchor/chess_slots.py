"""Slots that take chess notation: a move, a square or a FEN."""

from collections.abc import Iterator

from specs.language.moves import NamedMove
from validators.anchor.books import Slot
from validators.anchor.message import Filling, Message


def notation(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    token = message.pieces[at].token
    if slot.kind == "fen" and "fen" in token.tags:
        yield Filling(at + 1, message.quote(at, at + 1))
    elif slot.kind == "move" and isinstance(token, NamedMove):
        yield Filling(at + 1, token)
    elif slot.kind == "square" and isinstance(token, NamedMove) and token.square:
        yield Filling(at + 1, token.square)
