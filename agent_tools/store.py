"""Results, their artifacts, specs, files and journals, kept by content hash."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agent_tools.database import Database, Migration
from specs.envelope import Envelope, content_id
from specs.errors import NotFound, quoted
from specs.spec import Spec
from specs.tool import Entry, Upload

MIGRATIONS = (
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
    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS)

    def envelope(self, result_id: str) -> Envelope | None:
        rows = self.database.read("SELECT envelope FROM results WHERE id = ?", result_id)
        return Envelope.model_validate_json(rows[0][0]) if rows else None

    def record(self, result_id: str) -> Record:
        rows = self.database.read(
            "SELECT envelope, detail, journal, journal_length FROM results WHERE id = ?", result_id
        )
        if not rows:
            raise NotFound(f"There is no result {quoted(result_id)}. Use the `id` of an envelope.")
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

    def entries(self, journal: str) -> list[Entry]:
        rows = self.database.read("SELECT entry FROM entries WHERE journal = ? ORDER BY position", journal)
        return [json.loads(entry) for (entry,) in rows]

    def artifact(self, result_id: str, name: str) -> bytes | None:
        rows = self.database.read("SELECT content FROM artifacts WHERE result = ? AND name = ?", result_id, name)
        return bytes(rows[0][0]) if rows else None

    def add_artifact(self, result_id: str, name: str, content: bytes) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO artifacts VALUES (?, ?, ?)", (result_id, name, content))

    def spec(self, spec_id: str) -> Spec:
        rows = self.database.read("SELECT spec FROM specs WHERE id = ?", spec_id)
        if not rows:
            raise NotFound(f"There is no spec {quoted(spec_id)}. Register it first, and use the `id` that you get.")
        return Spec.model_validate_json(rows[0][0])

    def add_spec(self, spec: Spec) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO specs VALUES (?, ?)", (spec.id, spec.model_dump_json()))

    def file(self, file_id: str) -> Upload:
        rows = self.database.read("SELECT name, content FROM files WHERE id = ?", file_id)
        if not rows:
            raise NotFound(f"There is no file {quoted(file_id)}. `file` is the id of an upload, never a path.", "file")
        return Upload(*rows[0])

    def add_file(self, upload: Upload) -> str:
        file_id = content_id("f", upload.name.encode() + b"\0" + upload.content)
        with self.database.transaction() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?)",
                (file_id, upload.name, upload.content, int(time.time())),
            )
        return file_id
