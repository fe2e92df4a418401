"""What a release stored opens whole. The `fixtures/*_format_*` files are stores as they were, and never change."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from agent_tools import Toolbox
from agent_tools.flows.traces import Traces
from agent_tools.keys import Keyring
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


def test_old_runs_and_keys_are_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "calcgate.db")) as database:
        database.executescript((ROOT / "fixtures/store_format_5.sql").read_text(encoding="utf-8"))
    with closing(Traces(tmp_path)) as traces:
        assert (traces.get(None).verdict, Keyring(traces.database).all()[0].profiles) == ("PASS", ["coach"])


@pytest.mark.parametrize("state", sorted((ROOT / "fixtures").glob("state_format_*.db")), ids=lambda path: path.stem)
def test_an_old_conversation_goes_on(state, folder, registry, talk):
    shutil.copy(state, folder("home", "tools: [design_substation, read_points]") / "state.db")
    say, profile = talk("home"), registry.get("home")
    say.conversation = profile.memory.search("2KTP")[0].reply.conversation
    say("Yes")
    assert (say.statuses, say.results[0].request["transformer_kva"]) == (["PASS"], 630)
    assert profile.toolbox.call("read_points", {"account": "Anya"}).result["balance"] == 5
