import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest

from agent_tools.batch.items import Item, Source
from agent_tools.batch.workers import Workers, cluster_workers
from specs.errors import Unavailable
from tests.samples import CALCGATE, QUEEN, TWO_LINES

MOVES = [("analyze_move", {"move": move.uci(), "effort": "fast"}) for move in chess.Board().legal_moves]


@pytest.fixture
def calls(tmp_path):
    def write(*calls):
        lines = [one if isinstance(one, str) else json.dumps({"tool": one[0], "arguments": one[1]}) for one in calls]
        (tmp_path / "calls").write_text("\n".join(lines))

    return write


def outcomes(path):
    answers = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert [answer["item"] for answer in answers] == list(range(1, len(answers) + 1))
    return [answer["error"]["code"] if "error" in answer else answer["envelope"]["tool"] for answer in answers]


def started(out, environment, *options):
    """A batch that has written some lines, but not all."""
    command = [CALCGATE, "batch", "calls", "--out", out, *options]
    run = subprocess.Popen(command, env=environment, cwd=out.parent, stdout=subprocess.DEVNULL)
    deadline = time.monotonic() + 60
    while not (out.exists() and out.stat().st_size) and run.poll() is None and time.monotonic() < deadline:
        time.sleep(0.005)
    return run


def test_a_bad_item_does_not_stop_the_rest(cli, calls, tmp_path):
    calls(("nothing", {}), "{", "", '{"tool": 1}', ("add_points", {}), ("design_substation", TWO_LINES))
    done = cli("batch", "calls", "--out", "out")
    assert (done.returncode, done.stdout, done.stderr) == (3, "5 items: 1 ok, 4 refused.\n", "")
    assert outcomes(tmp_path / "out") == ["not_found", "not_json", *["invalid_input"] * 2, "design_substation"]
    assert b"journal" in (tmp_path / "out").read_bytes()


def test_unavailable_is_not_final(cli, calls, tmp_path):
    calls(("analyze_move", QUEEN), ("nothing", {}))
    assert cli("batch", "calls", "--out", "out", CALCGATE_STOCKFISH="/no/such/engine").returncode == 1
    assert outcomes(tmp_path / "out") == ["unavailable", "not_found"]
    assert "1 kept" in cli("batch", "calls", "--out", "out").stdout
    assert outcomes(tmp_path / "out") == ["analyze_move", "not_found"]


def test_other_files_are_not_written_over(cli, calls, tmp_path):
    calls(("nothing", {}))
    cli("batch", "calls", "--out", "out")
    calls(("other", {}))
    for name in ("out", "calls"):
        before, done = (tmp_path / name).read_bytes(), cli("batch", "calls", "--out", name)
        assert (done.returncode, "not the output" in done.stderr, (tmp_path / name).read_bytes()) == (3, True, before)


def test_a_killed_run_and_a_cluster_that_loses_a_worker_give_equal_bytes(cli, calls, environment, tmp_path):
    from distributed import LocalCluster

    calls(*MOVES, "{")
    with started(local := tmp_path / "local", environment) as run:
        run.kill()
    assert 0 < len(outcomes(local)) < len(MOVES)
    with local.open("ab") as file:
        file.write(b'{"item":')
    assert "kept" in cli("batch", "calls", "--out", local).stdout
    assert outcomes(local) == ["analyze_move"] * len(MOVES) + ["not_json"]

    settings = {"host": "127.0.0.1", "dashboard_address": None, "env": {"CALCGATE_HOME": str(tmp_path / "workers")}}
    settings["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, local_directory=str(tmp_path), **settings) as cluster,
        started(remote := tmp_path / "remote", environment, "--scheduler", cluster.scheduler_address) as run,
    ):
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert remote.read_bytes().count(b"\n") < len(MOVES)
        assert run.wait(60) == 3
    assert remote.read_bytes() == local.read_bytes()


def test_few_items_are_in_flight_and_a_crash_is_one_error():
    items = iter([Item(number, "") for number in range(100)])
    with ThreadPoolExecutor(2) as executor:
        answers = Workers(executor, lambda item: b"%d" % (100 // item.number), window=4).answers(items)
        assert (json.loads(next(answers))["error"]["code"], next(answers)) == ("unavailable", b"100")
        assert next(items).number <= 5


def test_a_french_file_lends_its_notation_to_every_game(tmp_path):
    (path := tmp_path / "games").write_text('[FEN "7k/8/8/8/8/8/8/R3K3 w - - 0 1"] 1. Rd1 *\n1. Cf3 *', "utf-16")
    assert [item.pgn().split()[-2] for item in Source(path, {})] == ["Kd1", "Cf3"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Unavailable, match=r"pip install 'calcgate\[dask\]'"), cluster_workers("unused"):
        pass
