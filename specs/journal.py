"""What a stateful tool is handed: the entries so far, which it need not read from the start each time."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from pydantic import Field

from specs.contract import Contract

Entry: TypeAlias = Mapping[str, Any]
"""One line of a journal: any JSON object."""

StateT = TypeVar("StateT")


@dataclass(frozen=True, eq=False)
class Journal(Sequence[Entry]):
    """A journal as it stood at one moment.

    Attributes:
        stored: How many entries the store had. `read(start, stop)` fetches some of them.
        head: The id of the result that made the last entry. Each such id depends on the one before.
        staged: Entries after those, which are not stored yet.
        folds: By its step, the latest state of each fold, and how many entries it holds.
    """

    name: str
    stored: int
    head: str
    read: Callable[[int, int], Sequence[Entry]]
    folds: MutableMapping[object, tuple[int, Any]] = field(default_factory=dict)
    staged: Sequence[Entry] = ()

    def __len__(self) -> int:
        return self.stored + len(self.staged)

    def __getitem__(self, index: Any) -> Any:
        return self._entries[index]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    @cached_property
    def _entries(self) -> list[Entry]:
        return [*self.read(0, self.stored), *self.staged]

    def with_staged(self, head: str, entries: Sequence[Entry]) -> "Journal":
        return replace(self, head=head, staged=[*self.staged, *entries])


def folded(journal: Sequence[Entry], step: Callable[[StateT, Entry], StateT], start: StateT) -> StateT:
    """As `reduce`, but it goes on from its last call. `step` must leave the state that it is given unchanged."""
    if not isinstance(journal, Journal):
        return reduce(step, journal, start)
    state: StateT
    done, state = journal.folds.get(step, (0, start))
    if done > journal.stored:
        return reduce(step, chain(journal.read(0, journal.stored), journal.staged), start)
    state = reduce(step, journal.read(done, journal.stored), state)
    journal.folds[step] = journal.stored, state
    return reduce(step, journal.staged, state)


class WithJournal(Contract):
    """A detail whose papers list a journal. The toolbox fills it in, as it is now, before it renders them."""

    journal: tuple[Entry, ...] = Field(default=(), exclude=True)
