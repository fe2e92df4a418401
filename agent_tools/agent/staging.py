"""Entries that a turn has made for the journal. They are written with the turn, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent_tools.calculation import Calculation
from agent_tools.store import JournalPoint, Record, Store
from agent_tools.toolbox import Context
from specs.envelope import Envelope
from specs.tool import Entry


@dataclass(frozen=True)
class StagedEntries:
    """
    Attributes:
        read: The stored journal as the turn first read it.
        calls: Each result that adds entries, with them.
        results: The ids of all results that rest on the journal.
    """

    read: Sequence[Entry] | None = None
    calls: Sequence[tuple[Record, Sequence[Entry]]] = ()
    results: Sequence[str] = ()

    def commit(self, store: Store) -> bool:
        """Inside the turn's transaction. False, with nothing written, if the journal is no longer as it was read."""
        point = self.calls[0][0].point if self.calls else None
        if point and store.journal_length(point.journal) != point.length:
            return False
        for record, entries in self.calls:
            store.add_record(record, entries)
        return True


@dataclass(frozen=True, kw_only=True)
class Rehearsal(Context):
    """The context of one call, whose entries go to `made` and not to the journal."""

    staged: StagedEntries
    made: list[StagedEntries] = field(default_factory=list)

    def transact(self, calculation: Calculation, store: Store) -> Envelope:
        """The result is stored at once, for the guard to read. Nobody learns its id unless the turn is kept."""
        staged = self.staged
        read = store.entries(self.journal) if staged.read is None else staged.read
        journal = [*read, *(entry for _, entries in staged.calls for entry in entries)]
        record, added = replace(calculation, point=JournalPoint(self.journal, len(journal)), journal=journal).run()
        store.add_record(record)
        calls = [*staged.calls, (record, added)] if added else staged.calls
        self.made.append(StagedEntries(read, calls, [*staged.results, record.envelope.id]))
        return record.envelope

    @property
    def after(self) -> StagedEntries:
        return self.made[-1] if self.made else self.staged
