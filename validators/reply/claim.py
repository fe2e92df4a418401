"""What the stages hand each other: a claim, and the objection to one that does not hold."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from specs.guard import Kind
from validators.reply.grounds import Grounds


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
