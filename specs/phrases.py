"""What a tool declares so that people's words can be read for it, and what the matcher hands it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from specs.brief import Brief
from specs.contract import Contract, Lang
from specs.envelope import Envelope

StateT = TypeVar("StateT", bound=Contract)


@dataclass(frozen=True)
class Phrase:
    """Words of a message that a phrase of the book has matched.

    Attributes:
        slots: What it says. A request's field stands under its dotted path: `plot.length_m`, `loads.count`.
        is_guess: It has another reading, so the person must confirm this one.
        is_denied: An unread "not" governs it.
        is_set_off: A comma or a stop stands before it.
        has_unread: One of its free slots has taken a word that is not known.
    """

    start: int
    end: int
    quote: str
    slots: Mapping[str, Any]
    sentence: int = 0
    is_guess: bool = False
    is_denied: bool = False
    is_set_off: bool = False
    has_unread: bool = False

    def __contains__(self, slot: str) -> bool:
        return slot in self.slots

    def __getitem__(self, slot: str) -> Any:
        return self.slots[slot]

    def get(self, slot: str, default: Any = None) -> Any:
        return self.slots.get(slot, default)

    def saying(self, slots: Mapping[str, Any], *, is_guess: bool = False) -> Self:
        """The same words with another meaning. With no slots, they go back among the unread."""
        return replace(self, slots=slots, is_guess=self.is_guess or is_guess)

    def guessed(self, is_guess: bool = True) -> Self:
        return self.saying(self.slots, is_guess=is_guess)


class Amount(Contract):
    """A number of a message. `unit` is None where none is written."""

    value: float
    unit: str | None = None


@dataclass(frozen=True)
class Unread:
    """Words in a row that no phrase has matched."""

    start: int
    end: int
    quote: str
    sentence: int = 0


@dataclass(frozen=True)
class Heard:
    """A message after matching. Courtesies are left out.

    Attributes:
        cues: For each of the book's cues that the message holds, the places where it starts.
        amounts: Its numbers, by the places where they start, less those of time, money and other small talk.
    """

    phrases: Sequence[Phrase] = ()
    unread: Sequence[Unread] = ()
    cues: Mapping[str, Sequence[int]] = field(default_factory=dict)
    amounts: Mapping[int, Amount] = field(default_factory=dict)

    @property
    def is_sure(self) -> bool:
        return not self.unread and not any(phrase.is_guess for phrase in self.phrases)


class Missing(NamedTuple):
    """A value that is still needed. A bare number in answer to the question goes to `field`."""

    field: str
    question: str


@dataclass(frozen=True, kw_only=True)
class Phrasebook:
    """How the brief of an engineering tool is read.

    Attributes:
        book: Its phrases, `words/<lang>/<book>.toml`.
        main: The fields that say how much is asked for. In a list, each of them opens an item.
        shared: Fields of a list's items that are said once for all of them.
        derive: Works out fields from slots that are none, given what was stated before: people from rooms and beds.
        missing: What is needed besides the request's required fields.
    """

    book: str
    main: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    derive: Callable[[Sequence[Phrase], Mapping[str, Any]], Sequence[Phrase]] = lambda phrases, stated: phrases
    missing: Callable[[Mapping[str, Any], Lang], Sequence[Missing]] = lambda values, lang: ()


NO_BOOK = Phrasebook(book="")
"""For a tool that has only the plain phrases of its fields."""

Match: TypeAlias = Callable[[str], Heard]


@dataclass(frozen=True, kw_only=True)
class Topic(Generic[StateT]):
    """What several tools follow through a conversation, such as a game. Their readers find it in `Brief.topic`.

    Attributes:
        book: Its phrases. The state is stored under this name.
        hear: The state after a message. It is handed the matcher, for the message and for its files.
        note: The state after a result of one of its tools.
        stands: Whether a reply may still rest on an earlier result, and must keep its secrets.
        has_moves: Chess notation is read in its messages.
        suggests: The tools to offer as buttons, each worded under `suggest` in `agent.toml`.
    """

    book: str
    state: type[StateT]
    hear: Callable[[StateT, Brief, Match], StateT]
    note: Callable[[StateT, Envelope], StateT]
    stands: Callable[[StateT, Envelope], bool] = lambda state, envelope: True
    has_moves: bool = False
    suggests: Callable[[StateT], Sequence[str]] = lambda state: ()
