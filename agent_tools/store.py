"""Results, their artifacts, specs, files and journals, kept by content hash."""

import io
import json
import shutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, Self

from cachetools import LRUCache

from agent_tools.database import Database, Migration
from specs.envelope import Envelope, id_of_pieces
from specs.errors import NotFound, Unavailable, quoted
from specs.journal import Journal
from specs.spec import Spec
from specs.tool import Entry, Upload
from specs.wording import say

_PIECE_BYTES = 1 << 20
_MOST_FOLDED_JOURNALS = 1000
_FRESH_S = 3600
"""A result that is used again has its time written at most this often."""

RESULTS = (
    Migration(
        "results_files_and_journals",
        (
            """CREATE TABLE results (
                id TEXT PRIMARY KEY, envelope TEXT NOT NULL, detail TEXT, stored_at INTEGER NOT NULL,
                journal TEXT, journal_length INTEGER)""",
            """CREATE TABLE artifacts (
                result TEXT NOT NULL REFERENCES results ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL,
                PRIMARY KEY (result, name))""",
            """CREATE TABLE files (
                id TEXT PRIMARY KEY, name TEXT NOT NULL, content BLOB NOT NULL, stored_at INTEGER NOT NULL)""",
            """CREATE TABLE entries (
                journal TEXT NOT NULL, position INTEGER NOT NULL, entry TEXT NOT NULL,
                result TEXT NOT NULL REFERENCES results, PRIMARY KEY (journal, position))""",
        ),
    ),
    Migration("specs", ("CREATE TABLE specs (id TEXT PRIMARY KEY, spec TEXT NOT NULL)",)),
)
"""The tables that a profile's own store has too."""

SHORT_LEDGER_DETAILS = Migration(
    "short_ledger_details",
    (
        """UPDATE results SET detail = json_set(detail, '$.lines', json((
            SELECT json_group_array(json(value)) FROM json_each(detail, '$.lines')
            WHERE key >= json_array_length(detail, '$.lines') - 20)))
        WHERE journal IS NOT NULL AND json_extract(envelope, '$.tool') IN ('add_points', 'read_points')
        AND json_array_length(detail, '$.lines') > 20""",
        "CREATE INDEX IF NOT EXISTS entries_by_result ON entries (result)",
    ),
)
"""Each result had its account's whole history, which the journal has too."""

MIGRATIONS = (
    *RESULTS,
    Migration(
        "keys_and_grants",
        (
            """CREATE TABLE keys (
                id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, name TEXT NOT NULL, role TEXT NOT NULL,
                tools TEXT NOT NULL, specs TEXT NOT NULL, created_at INTEGER NOT NULL, revoked_at INTEGER)""",
            "CREATE TABLE grants (key TEXT NOT NULL, item TEXT NOT NULL, PRIMARY KEY (item, key)) WITHOUT ROWID",
            "CREATE INDEX entries_by_result ON entries (result)",
        ),
    ),
    Migration("keys_for_profiles", ("ALTER TABLE keys ADD COLUMN profiles TEXT NOT NULL DEFAULT 'null'",)),
    Migration(
        "runs_and_jobs",
        (
            "CREATE TABLE runs (id TEXT PRIMARY KEY, run TEXT NOT NULL)",
            """CREATE TABLE jobs (
                run TEXT PRIMARY KEY, queue TEXT NOT NULL, job TEXT NOT NULL, starts INTEGER NOT NULL,
                is_published INTEGER NOT NULL)""",
            "CREATE INDEX open_jobs ON jobs (queue) WHERE NOT is_published",
        ),
    ),
    SHORT_LEDGER_DETAILS,
    Migration(
        "limits_and_lists",
        (
            "ALTER TABLE keys ADD COLUMN limits TEXT NOT NULL DEFAULT '{}'",
            "ALTER TABLE keys ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE grants ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0",
            "CREATE INDEX grants_by_key ON grants (key)",
            """CREATE TRIGGER grant_resized AFTER UPDATE OF bytes ON grants BEGIN
                UPDATE keys SET stored_bytes = stored_bytes + new.bytes - old.bytes WHERE id = new.key; END""",
            """CREATE TRIGGER grant_removed AFTER DELETE ON grants BEGIN
                UPDATE keys SET stored_bytes = stored_bytes - old.bytes WHERE id = old.key; END""",
            """UPDATE grants SET bytes = coalesce(
                (SELECT length(content) FROM files WHERE id = item),
                (SELECT length(envelope) + coalesce(length(detail), 0) FROM results WHERE id = item), 0)
                + (SELECT coalesce(sum(length(content)), 0) FROM artifacts WHERE result = item)""",
            "CREATE INDEX results_by_tool ON results (json_extract(envelope, '$.tool'))",
            "CREATE TABLE probes (id INTEGER PRIMARY KEY, noise BLOB NOT NULL)",
        ),
    ),
)


@dataclass(frozen=True)
class JournalPoint:
    """A journal as it stood when a stateful call read it."""

    journal: str
    length: int


@dataclass(frozen=True)
class Record:
    envelope: Envelope
    detail: str | None = None
    point: JournalPoint | None = None


class Store:
    """What it lacks it takes from `upstream`, and keeps a copy of the files and specs that it uses."""

    def __init__(self, database: Database, upstream: "Store | None" = None) -> None:
        self.database, self._upstream = database, upstream
        self._folds: LRUCache[str, dict[object, tuple[int, Any]]] = LRUCache(_MOST_FOLDED_JOURNALS)
        self._folds_lock = threading.Lock()

    @classmethod
    def at(cls, home: Path) -> Self:
        return cls(Database(home / "calcgate.db", MIGRATIONS))

    def has_result(self, result_id: str) -> bool:
        return bool(self.database.read("SELECT 1 FROM results WHERE id = ?", result_id))

    def reuse(self, result_id: str) -> Envelope | None:
        rows = self.database.read("SELECT envelope FROM results WHERE id = ?", result_id)
        if not rows:
            return None
        self.touch(result_id)
        return Envelope.model_validate_json(rows[0][0])

    def touch(self, result_id: str) -> None:
        """A result that is asked for again is no longer old. Reading does not fail if that cannot be noted."""
        now = int(time.time())
        if self.database.read("SELECT 1 FROM results WHERE id = ? AND stored_at < ?", result_id, now - _FRESH_S):
            with suppress(Unavailable), self.database.transaction() as connection:
                connection.execute("UPDATE results SET stored_at = ? WHERE id = ?", (now, result_id))

    def record(self, result_id: str) -> Record:
        rows = self.database.read(
            "SELECT envelope, detail, journal, journal_length FROM results WHERE id = ?", result_id
        )
        if not rows and self._upstream:
            return self._upstream.record(result_id)
        if not rows:
            raise NotFound(
                f"There is no result {quoted(result_id)}. Use the `id` of an envelope.", text=say("missing.result")
            )
        envelope, detail, journal, length = rows[0]
        return Record(
            Envelope.model_validate_json(envelope), detail, JournalPoint(journal, length) if journal else None
        )

    def add_record(self, record: Record, entries: Sequence[Entry] = ()) -> None:
        envelope, point = record.envelope, record.point
        place = (point.journal, point.length) if point else (None, None)
        with self.database.transaction() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)",
                (envelope.id, envelope.model_dump_json(), record.detail, int(time.time()), *place),
            )
            if point:
                connection.executemany(
                    "INSERT INTO entries VALUES (?, ?, ?, ?)",
                    [
                        (point.journal, at, json.dumps(entry), envelope.id)
                        for at, entry in enumerate(entries, point.length)
                    ],
                )

    def journal(self, name: str, length: int | None = None) -> Journal:
        """As it is now, or as it was at that length."""
        length = self.journal_length(name) if length is None else length
        head = self.database.read("SELECT result FROM entries WHERE journal = ? AND position = ?", name, length - 1)
        with self._folds_lock:
            folds = self._folds.setdefault(name, {})
        return Journal(name, length, head[0][0] if head else "", partial(self._entries, name), folds)

    def _entries(self, journal: str, start: int, stop: int) -> list[Entry]:
        query = "SELECT entry FROM entries WHERE journal = ? AND position >= ? AND position < ? ORDER BY position"
        return [json.loads(entry) for (entry,) in self.database.read(query, journal, start, stop)]

    def has_entries(self, result_id: str) -> bool:
        """Sees what the open transaction has added, too."""
        with self.database.transaction() as connection:
            return bool(connection.execute("SELECT 1 FROM entries WHERE result = ?", (result_id,)).fetchone())

    def are_latest(self, result_ids: Sequence[str]) -> bool:
        """Whether no journal that these results added to has had another entry since."""
        query = """SELECT (SELECT result FROM entries WHERE journal = own.journal ORDER BY position DESC LIMIT 1)
            FROM entries own WHERE result IN (SELECT value FROM json_each(?))"""
        return all(latest in result_ids for (latest,) in self.database.read(query, json.dumps(list(result_ids))))

    def journal_length(self, journal: str) -> int:
        return int(
            self.database.read("SELECT coalesce(max(position) + 1, 0) FROM entries WHERE journal = ?", journal)[0][0]
        )

    def artifact(self, result_id: str, name: str) -> bytes | None:
        rows = self.database.read("SELECT content FROM artifacts WHERE result = ? AND name = ?", result_id, name)
        return bytes(rows[0][0]) if rows else None

    def add_artifact(self, result_id: str, name: str, content: bytes) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO artifacts VALUES (?, ?, ?)", (result_id, name, content))

    def spec(self, spec_id: str) -> Spec:
        rows = self.database.read("SELECT spec FROM specs WHERE id = ?", spec_id)
        if not rows and self._upstream:
            self.add_spec(spec := self._upstream.spec(spec_id))
            return spec
        if not rows:
            raise NotFound(
                f"There is no spec {quoted(spec_id)}. Register it first, and use the `id` that you get.",
                text=say("missing.spec"),
            )
        return Spec.model_validate_json(rows[0][0])

    def add_spec(self, spec: Spec) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO specs VALUES (?, ?)", (spec.id, spec.model_dump_json()))

    def file(self, file_id: str) -> Upload:
        rows = self.database.read("SELECT name, content FROM files WHERE id = ?", file_id)
        if not rows and self._upstream:
            upload = self._upstream.file(file_id)
            self.add_file(upload.name, io.BytesIO(upload.content))
            return upload
        if not rows:
            raise NotFound(
                f"There is no file {quoted(file_id)}. `file` is the id of an upload, never a path.",
                "file",
                text=say("missing.file"),
            )
        return Upload(*rows[0])

    def file_name(self, file_id: str) -> str:
        rows = self.database.read("SELECT name FROM files WHERE id = ?", file_id)
        return str(rows[0][0]) if rows else self.file(file_id).name

    def add_file(self, name: str, content: IO[bytes]) -> str:
        """It is copied in pieces, from its start."""
        content.seek(0)
        file_id = id_of_pieces("f", chain([name.encode() + b"\0"], iter(partial(content.read, _PIECE_BYTES), b"")))
        size, now = content.tell(), int(time.time())
        with self.database.transaction() as connection:
            if not connection.execute("UPDATE files SET stored_at = ? WHERE id = ?", (now, file_id)).rowcount:
                row = connection.execute("INSERT INTO files VALUES (?, ?, zeroblob(?), ?)", (file_id, name, size, now))
                content.seek(0)
                with connection.blobopen("files", "content", row.lastrowid or 0) as blob:
                    shutil.copyfileobj(content, blob, _PIECE_BYTES)
        return file_id

    def size_of(self, item_id: str) -> int:
        """In bytes: a file, or a result with the artifacts that have been drawn."""
        query = """SELECT coalesce(
            (SELECT length(content) FROM files WHERE id = ?1),
            (SELECT length(envelope) + coalesce(length(detail), 0) FROM results WHERE id = ?1), 0)
            + (SELECT coalesce(sum(length(content)), 0) FROM artifacts WHERE result = ?1)"""
        return int(self.database.read(query, item_id)[0][0])

    def prune(self, age_s: float, *, dry_run: bool = False) -> dict[str, int]:
        """Remove results and files of at least this age, but none that a journal or a run cites. Says how many."""
        old = {
            "results": """FROM results WHERE stored_at <= ? AND id NOT IN (SELECT result FROM entries) AND id NOT IN (
                SELECT cited.value FROM runs, json_each(run, '$.phases') phase,
                json_each(phase.value, '$.output.results') cited)""",
            "files": "FROM files WHERE stored_at <= ?",
        }
        before, counts = (time.time() - age_s,), {}
        with self.database.transaction() as connection:
            for table, rows in old.items():
                counts[table] = connection.execute(f"SELECT count(*) {rows}", before).fetchone()[0]
                if not dry_run:
                    connection.execute(f"DELETE FROM grants WHERE item IN (SELECT id {rows})", before)
                    connection.execute(f"DELETE {rows}", before)
        return counts
