"""What a message asks for besides naming moves: a game, a level, a hint, a verdict."""

from dataclasses import dataclass
from itertools import pairwise

from calculators.chess.talk.known import Established
from specs.brief import Brief


@dataclass(frozen=True)
class Wishes:
    """`invites` is any call to play, `new_game` one that gives up the game so far, and `begins` takes White."""

    invites: bool
    new_game: bool
    begins: bool
    level: float | None
    hint: bool
    verdict: bool
    is_question: bool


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
        or (not verdict and ("wish.go" in said or bool(levels))),
        new_game="wish.new_game" in said,
        begins="wish.begin" in said,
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
