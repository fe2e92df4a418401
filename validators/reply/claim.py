"""What the stages hand each other: what a reply says, and what is ruled on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from specs.guard import Kind
from validators.reply.clauses import ReplyText
from validators.reply.result_facts import ResultFacts

Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Objection:
    """`message` gives the right value. A `near` miss explains more than a result that lacks the subject does."""

    kind: Kind
    message: str
    near: bool = True


Found: TypeAlias = tuple[Span, Objection]
"""An objection with its span in the plain text."""


class Claim(Protocol):
    @property
    def span(self) -> Span: ...

    def against(self, result_facts: ResultFacts) -> Objection | None:
        """None if the claim holds in this result."""

    def unfounded(self) -> Objection | None:
        """The objection when no result is cited; None for what small talk may say."""


def weighed(claim: Claim, cited: Sequence[ResultFacts]) -> tuple[frozenset[ResultFacts], Objection | None]:
    """The results in which a claim holds, or else the most telling objection to it."""
    objections = {result_facts: claim.against(result_facts) for result_facts in reversed(cited)}
    raised = [objection for objection in objections.values() if objection]
    if forbidden := [objection for objection in raised if objection.kind is Kind.FORBIDDEN]:
        return frozenset(), forbidden[0]
    if holds_in := frozenset(result_facts for result_facts, objection in objections.items() if objection is None):
        return holds_in, None
    return frozenset(), max(raised, key=lambda objection: objection.near) if raised else claim.unfounded()


@dataclass(frozen=True)
class Said:
    """A phrase of a reply, with its slots in the order of its words. The slot `is` names the kind of claim.

    Attributes:
        cues: The book's cues that govern it, such as a "not" or an "if" that is no part of the phrase.
            `unread` is among them if an unread word stands before it in its clause, and `obscure` if there or in
            the clause before.
    """

    span: Span
    slots: tuple[tuple[str, Any], ...]
    sentence: int
    cues: frozenset[str]

    def get(self, slot: str) -> Any:
        return next((value for name, value in reversed(self.slots) if name == slot), None)

    def all(self, slot: str) -> list[Any]:
        return [value for name, value in self.slots if name == slot]

    @property
    def is_asserted(self) -> bool:
        return self.is_meant and "hedge" not in self.cues

    @property
    def is_meant(self) -> bool:
        """It is no advice, question or denial, though it may tell of what could have been."""
        return self.cues.isdisjoint(("denial", "general", "question"))


class Ruling(NamedTuple):
    """A claim that neither holds nor has an objection is not verified.

    Attributes:
        tells: The result whose verdict it gives.
        leans: It holds only with what an earlier sentence has named.
    """

    holds: bool = False
    objections: Sequence[Found] = ()
    tells: ResultFacts | None = None
    leans: bool = False


class Case(NamedTuple):
    """`cited` is every result in order, the earlier ones first; `results` are this turn's."""

    results: Sequence[ResultFacts]
    cited: Sequence[ResultFacts]
    reading: ReplyText
    persons: ReplyText


class ClaimChecker:
    """Judges one kind of fact in one reply. It hears the phrases of its book in order."""

    book = ""
    has_moves = False

    def __init__(self, case: Case) -> None:
        self.case = case

    @staticmethod
    def speaks_for(result_facts: ResultFacts) -> bool:
        """Whether a result is of its kind, and so no design that passes or fails."""
        return False

    def is_called(self) -> bool:
        return True

    def hear(self, said: Said) -> Ruling:
        raise NotImplementedError

    def finish(self) -> Iterable[Found]:
        """Objections to the reply as a whole."""
        return ()

    def may_tell(self, text: str, result_facts: ResultFacts) -> bool:
        """Whether a result's own sentence keeps the secrets of the others."""
        return True
