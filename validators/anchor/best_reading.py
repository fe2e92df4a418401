"""What code has made of one message for one tool, and what it has left open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specs.brief import Word
from specs.phrases import Amount, Phrase, Unread


@dataclass(frozen=True, kw_only=True)
class BestReading:
    """What was stated before, with one message laid over it as well as code can.

    Attributes:
        firm: The same, from its sentences that are wholly read.
        stating: The places of the text that gave values; `read` also has those of its courtesies.
        doubts: Phrases that have a second reading.
        amounts: The numbers of its other sentences, which a model may place.
        has_unread_number: One that is no small talk.
        has_unread_term: A word of the trade that asks for something.
        may_lessen: It has a doubt, or its unread words take something away: "except", "standby", "half".
        is_named: The message names what the tool makes: "a dormitory".
        is_own: A `read_brief` made it. `questions`, `further` and `is_open` are then those of its `Reading`.
    """

    values: Mapping[str, Any]
    firm: Mapping[str, Any]
    stating: frozenset[int] = frozenset()
    read: frozenset[int] = frozenset()
    unread: Sequence[Unread] = ()
    doubts: Sequence[str] = ()
    amounts: Sequence[Amount] = ()
    has_unread_number: bool = False
    has_unread_term: bool = False
    may_lessen: bool = False
    is_named: bool = False
    says_yes: bool = False
    says_no: bool = False
    is_own: bool = False
    questions: Sequence[str] = ()
    further: Sequence[Mapping[str, Any]] = ()
    is_open: bool = False

    @property
    def has_unread_request(self) -> bool:
        return self.has_unread_number or self.has_unread_term

    @property
    def needs_an_answer(self) -> bool:
        """Whether a tool with no spec must wait for the person. Other unread words hold up no mere look."""
        return self.is_open or self.has_unread_number or bool(self.doubts) or (self.is_own and self.has_unread_term)


def places(spans: Sequence[Unread | Phrase | Word]) -> frozenset[int]:
    return frozenset(place for span in spans for place in range(span.start, span.end))
