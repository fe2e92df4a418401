"""What the stages hand each other: a claim, and the objection to one that does not hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from specs.guard import Kind
from validators.reply.clauses import Clause
from validators.reply.grounds import Grounds
from validators.tokens import Token

_NEGATION_REACH = 7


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


def is_negated(clause: Clause, at: int, stops: Sequence[str] = ()) -> bool:
    """Whether a "not" governs a token. It reaches back no further than a token tagged with one of `stops`."""
    tokens = clause.tokens
    for token in reversed(tokens[max(at - _NEGATION_REACH, 0) : at]):
        if "not.before" in token.tags:
            return True
        if any(stop in token.tags for stop in stops):
            break
    return any("not.after" in token.tags for token in tokens[at + 1 : at + 4] if not _opens_phrase(token, tokens, at))


def _opens_phrase(token: Token, tokens: Sequence[Token], at: int) -> bool:
    """A "not" right before another judgement belongs to that one."""
    place = next(index for index in range(at + 1, len(tokens)) if tokens[index] is token)
    return any("verdict.pass" in other.tags or "verdict.fail" in other.tags for other in tokens[place + 1 : place + 3])
