"""What the stages hand each other: a claim, and the objection to one that does not hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from specs.guard import Kind
from validators.reply.grounds import Grounds
from validators.tokens import Token

_NEGATION_REACH = 7
_JUDGEMENTS = ("verdict.pass", "verdict.fail")


@dataclass(frozen=True)
class Objection:
    """`message` gives the right value. A `near` miss explains more than a result that lacks the subject does."""

    kind: Kind
    message: str
    near: bool = True


Found: TypeAlias = tuple[tuple[int, int], Objection]
"""An objection with its span in the plain text."""


class Claim(Protocol):
    @property
    def span(self) -> tuple[int, int]: ...

    def against(self, grounds: Grounds) -> Objection | None:
        """None if the claim holds in this result."""

    def unfounded(self) -> Objection | None:
        """The objection when no result is cited; None for what small talk may say."""


def is_negated(tokens: Sequence[Token], at: int, stops: Sequence[str] = ()) -> bool:
    """Whether a "not" governs a token. It reaches back no further than a token tagged with one of `stops`."""
    for token in reversed(tokens[max(at - _NEGATION_REACH, 0) : at]):
        if "not.before" in token.tags:
            return True
        if not token.tags.isdisjoint(stops):
            break
    for place in range(at + 1, min(at + 4, len(tokens))):
        # A "not" right before another judgement belongs to that one.
        if "not.after" in tokens[place].tags and all(
            other.tags.isdisjoint(_JUDGEMENTS) for other in tokens[place + 1 : place + 3]
        ):
            return True
    return False
