"""What a message asks for besides naming moves: a game, a level, a hint, a verdict."""

from dataclasses import dataclass
from itertools import pairwise

import chess

from calculators.chess.talk.known import Established
from specs.brief import Brief, Word

_SIDES = {"wish.begin": chess.WHITE, "wish.white": chess.WHITE, "wish.black": chess.BLACK, "wish.yield": chess.BLACK}
_MOVERS = {"wish.whites_move": "white", "wish.blacks_move": "black", "wish.own_move": "own"}


@dataclass(frozen=True)
class Wishes:
    """
    Attributes:
        invites: Any call to play; `new_game` is one that gives up the game so far.
        side: The colour that the person takes or had.
        mover: Whose move is asked about: a colour's name, or `own`.
        looks_back: The question is about the position or an earlier move, not about the last one.
    """

    invites: bool
    new_game: bool
    side: chess.Color | None
    mover: str | None
    looks_back: bool
    level: float | None
    hint: bool
    verdict: bool
    is_question: bool


def _numbers_a_move(word: Word, after: Word) -> bool:
    """ "Move 4", "the second move". A first move is named with the move itself."""
    is_ordinal = word.tagged("ordinal") not in (None, "1") and after.has("wish.move")
    return is_ordinal or (word.has("wish.move") and after.value is not None)


def wishes_of(brief: Brief) -> Wishes:
    sentences = brief.split(brief.text, "reading_brief_sparring") if brief.split else brief.sentences
    words = [word for sentence in sentences for word in sentence]
    # "No hints, please" asks for none.
    said = {
        tag
        for sentence in sentences
        for at, word in enumerate(sentence)
        if not any(other.has("wish.without") for other in sentence[max(at - 3, 0) : at])
        for tag in word.tags
    }
    levels = [after.value for word, after in pairwise(words) if word.has("wish.level") and after.value is not None]
    verdict = not said.isdisjoint(("wish.verdict", "label", "cue.why"))
    return Wishes(
        invites=not said.isdisjoint(("wish.play", "wish.new_game"))
        or (not verdict and (not said.isdisjoint(("wish.go", "wish.yield")) or bool(levels))),
        new_game="wish.new_game" in said,
        side=next((side for tag, side in _SIDES.items() if tag in said), None),
        mover=next((mover for tag, mover in _MOVERS.items() if tag in said), None),
        looks_back="wish.position" in said or any(_numbers_a_move(*pair) for pair in pairwise(words)),
        level=levels[-1] if levels else None,
        hint="wish.hint" in said,
        verdict=verdict,
        is_question="?" in brief.text,
    )


def is_for_the_partner(wishes: Wishes, known: Established) -> bool:
    """Whether a message is the sparring partner's to answer. A move that ends the game is the analyst's."""
    asked = known.asked
    if wishes.hint or (asked and asked.board.is_game_over()):
        return False
    is_next_move = bool(asked and asked.parent and known.awaited and asked.parent.key == known.awaited.key)
    return wishes.invites or (is_next_move and not (wishes.verdict or wishes.is_question))
