"""What a release stored opens whole. Each `fixtures/store_format_*.sql` is a dump of a store, and never changes."""

import sqlite3
from contextlib import closing

import pytest

from agent_tools import Toolbox
from tests.samples import ROOT


@pytest.mark.parametrize("dump", sorted((ROOT / "fixtures").glob("store_format_*.sql")), ids=lambda path: path.stem)
def test_old_results_are_served_drawn_guarded_and_replayed(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "calcgate.db")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        stored = database.execute("SELECT id, envelope FROM results").fetchall()
    assert stored
    with Toolbox(tmp_path) as toolbox:
        for result_id, text in stored:
            envelope = toolbox.result(result_id)
            assert envelope.model_dump_json() == text
            assert all(toolbox.artifact(result_id, link.name) for link in envelope.artifacts)
            assert toolbox.guard(envelope.text, [result_id]).ok
            assert toolbox.replay(result_id).fresh.status == envelope.status
