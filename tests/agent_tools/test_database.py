import sqlite3
from contextlib import closing

import pytest

from agent_tools.database import Database, Migration
from specs.errors import Unavailable

FIRST = Migration("notes", ["CREATE TABLE notes (text)", "INSERT INTO notes VALUES ('kept')"])
SECOND = Migration("authors", ["ALTER TABLE notes ADD author DEFAULT 'unknown'"])


@pytest.fixture
def path(tmp_path):
    Database(tmp_path / "db", [FIRST]).close()
    return tmp_path / "db"


def test_an_old_file_is_migrated_whole(path):
    with closing(Database(path, [FIRST, SECOND])) as database:
        assert database.read("SELECT * FROM notes") == [("kept", "unknown")]
        assert database.read("SELECT name FROM migrations ORDER BY rowid") == [("notes",), ("authors",)]
        assert (database.version, database.read("PRAGMA journal_mode")) == (2, [("wal",)])


def test_a_failed_migration_changes_nothing(path):
    with pytest.raises(Unavailable):
        Database(path, [FIRST, Migration("broken", ["DELETE FROM notes", "NONSENSE"])])
    with closing(Database(path, [FIRST])) as database:
        assert database.read("SELECT * FROM notes") == [("kept",)]


def test_a_newer_format_is_refused(path):
    with pytest.raises(Unavailable, match="Upgrade calcgate"):
        Database(path, [])


def test_a_locked_file_is_an_error_and_can_still_be_read(path):
    with closing(Database(path, [FIRST], lock_wait_s=0.05)) as database, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"), database.transaction():
            pass
        assert database.read("SELECT * FROM notes") == [("kept",)]


def test_a_full_disk_is_an_error_and_loses_nothing(path):
    with closing(Database(path, [FIRST])) as database:
        with database.transaction() as connection:
            connection.execute("PRAGMA max_page_count = 8")
        with pytest.raises(Unavailable, match="full"), database.transaction() as connection:
            connection.execute("INSERT INTO notes VALUES (zeroblob(1000000))")
        assert database.read("SELECT * FROM notes") == [("kept",)]
        assert database.read("PRAGMA integrity_check") == [("ok",)]
