"""An entry costs the same however long the journal is."""

import io
import json
import sqlite3
from contextlib import closing

import openpyxl

from agent_tools import Toolbox
from agent_tools.database import Database
from agent_tools.store import MIGRATIONS, Store

RELEASED_FORMAT = 5


def add(toolbox, amount=1):
    return toolbox.call("add_points", {"account": "Anya", "amount": amount, "reason": "reading"})


def rows_of(toolbox, envelope):
    return list(openpyxl.load_workbook(io.BytesIO(toolbox.artifact(envelope.id, "points.xlsx"))).active.values)[1:]


def test_a_call_reads_only_the_new_entries_and_stores_only_the_latest(tmp_path, monkeypatch):
    read, entries = [], Store._entries
    with Toolbox(tmp_path) as toolbox, closing(Store.at(tmp_path).database) as database:
        made = [add(toolbox) for _ in range(120)]
        monkeypatch.setattr(Store, "_entries", lambda *given: read.append(found := entries(*given)) or found)
        made.append(add(toolbox))
        assert sum(map(len, read)) == 1
        assert Store(database).size_of(made[-1].id) < 1.03 * Store(database).size_of(made[30].id)
        assert [len(rows_of(toolbox, made[at])) for at in (49, 120)] == [50, 121]
        assert toolbox.replay(made[49].id).equal
        assert add(toolbox).result["balance"] == 122


def test_two_processes_see_each_others_entries(tmp_path):
    with Toolbox(tmp_path) as one, Toolbox(tmp_path) as other:
        assert [add(own).result["balance"] for own in (one, other, one, one, other)] == [1, 2, 3, 4, 5]


def test_a_released_store_loses_its_copies_of_the_history_and_no_line(tmp_path):
    with Toolbox(tmp_path / "new") as toolbox:
        last = [add(toolbox, amount) for amount in range(1, 31)][-1]
        rows = rows_of(toolbox, last)
    lines = [{"number": row[0], "amount": row[2], "reason": row[3], "balance": row[4]} for row in rows]
    Database(tmp_path / "calcgate.db", MIGRATIONS[:RELEASED_FORMAT]).close()
    with closing(sqlite3.connect(tmp_path / "calcgate.db")) as old, old:
        old.execute("ATTACH ? AS new", (str(tmp_path / "new/calcgate.db"),))
        for table in ("results", "entries"):
            old.execute(f"INSERT INTO {table} SELECT * FROM new.{table}")
        detail = json.dumps({"lang": "en", "account": "Anya", "lines": lines})
        old.execute("UPDATE results SET detail = ? WHERE id = ?", (detail, last.id))
    with Toolbox(tmp_path) as toolbox:
        assert (toolbox.result(last.id), rows_of(toolbox, last)) == (last, rows)
        assert json.loads(toolbox._store.record(last.id).detail)["lines"] == lines[-20:]
