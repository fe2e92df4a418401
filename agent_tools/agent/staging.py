"""Entries that a turn has made for the journal. They are written with the turn, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent_tools.calculation import Calculation
from agent_tools.store import Record, Store
from agent_tools.toolbox import Context
from specs.envelope import Envelope
from specs.journal import Journal
from specs.tool import Entry


@dataclass(frozen=True)
class StagedEntries:
    """
    Attributes:
        journal: As the turn first read it, with the entries of `calls`.
        calls: Each result that adds entries, with them.
        results: The ids of all results that rest on the journal.
    """

    journal: Journal | None = None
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
class StagedContext(Context):
    """The context of one call, whose entries go to `made` and not to the journal."""

    staged: StagedEntries
    made: list[StagedEntries] = field(default_factory=list)

    def transact(self, calculation: Calculation, store: Store) -> Envelope:
        """The result is stored at once, for the guard to read. Nobody learns its id unless the turn is kept."""
        staged = self.staged
        journal = store.journal(self.journal) if staged.journal is None else staged.journal
        record, added = replace(calculation, journal=journal).run()
        store.add_record(record)
        calls = [*staged.calls, (record, added)] if added else staged.calls
        journal = journal.with_staged(record.envelope.id, added) if added else journal
        self.made.append(StagedEntries(journal, calls, [*staged.results, record.envelope.id]))
        return record.envelope

    @property
    def after(self) -> StagedEntries:
        return self.made[-1] if self.made else self.staged
