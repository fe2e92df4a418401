"""An SQLite file in WAL mode, with named migrations and a format version."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specs.errors import Unavailable
from specs.wording import say

_LOCK_WAIT_S = 10.0


@dataclass(frozen=True)
class Migration:
    """One step of the format. Once released it never changes: a later change is a new step."""

    name: str
    statements: Sequence[str]


class Database:
    """Safe for many threads and processes. The format version is the number of migrations applied.

    Reads use a connection of their own, so they never wait for a writer.
    """

    def __init__(self, path: Path, migrations: Sequence[Migration], lock_wait_s: float = _LOCK_WAIT_S) -> None:
        self.path = path
        self._lock_wait_s = lock_wait_s
        self._read_lock = threading.Lock()
        self._write_lock = threading.RLock()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._writer = self._connect()
            self._reader = self._connect()
            self._enter_wal()
            self._writer.execute("PRAGMA synchronous = FULL")
            self._writer.execute("PRAGMA foreign_keys = ON")
        self._migrate(migrations)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, self._lock_wait_s, isolation_level=None, check_same_thread=False)

    def _enter_wal(self) -> None:
        # SQLite does not wait for this lock, which another process may hold on the very first start.
        deadline = time.monotonic() + self._lock_wait_s
        while True:
            try:
                self._writer.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @property
    def version(self) -> int:
        return int(self.read("PRAGMA user_version")[0][0])

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        if self.version == len(migrations):
            return
        with self.transaction() as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(migrations):
                raise Unavailable(
                    f"{self.path} has format {version}, and this calcgate knows formats up to {len(migrations)}. "
                    "Upgrade calcgate; the file has not been changed.",
                    text=say("store.newer"),
                )
            connection.execute("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)")
            for migration in migrations[version:]:
                for statement in migration.statements:
                    connection.execute(statement)
                connection.execute("INSERT INTO migrations VALUES (?)", (migration.name,))
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._read_lock, self._explained():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and alone among writers. One inside another is part of the outer one."""
        deadline = time.monotonic() + self._lock_wait_s
        with self._write_lock, self._explained():
            if self._writer.in_transaction:
                yield self._writer
                return
            # Time spent behind this process's other writers counts toward the wait.
            self._writer.execute(f"PRAGMA busy_timeout = {max(0, round((deadline - time.monotonic()) * 1000))}")
            self._writer.execute("BEGIN IMMEDIATE")
            try:
                yield self._writer
                self._writer.execute("COMMIT")
            finally:
                self._writer.rollback()

    def shrink(self) -> None:
        with self._write_lock, self._explained():
            self._writer.execute("VACUUM")
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise Unavailable(
                f"The store at {self.path} cannot be used: {error}. Nothing was changed.", text=say("store.unusable")
            ) from error

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()
