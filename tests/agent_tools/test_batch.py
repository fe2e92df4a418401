import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from typer.testing import CliRunner

from agent_tools.batch.items import Item, Source
from agent_tools.batch.results import run_batch
from agent_tools.batch.workers import Workers, cluster_workers
from agent_tools.cli import app
from specs.errors import InvalidInput, Unavailable
from tests.samples import CALCGATE, QUEEN, TWO_LINES

MOVES = [("analyze_move", {"move": f"{file}3", "effort": "fast"}) for file in "abcdefgh"]


@pytest.fixture
def calls(tmp_path):
    def write(*calls):
        lines = [one if isinstance(one, str) else json.dumps({"tool": one[0], "arguments": one[1]}) for one in calls]
        (tmp_path / "calls").write_text("\n".join(lines))

    return write


@pytest.fixture
def batch(tmp_path, environment):
    """The command, run in this process."""

    def run(*options, out="out", **settings):
        arguments = ["batch", str(tmp_path / "calls"), "--out", str(tmp_path / out), *options]
        return CliRunner().invoke(app, arguments, env=environment | settings, catch_exceptions=False)

    return run


def outcomes(path):
    answers = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert [answer["item"] for answer in answers] == list(range(1, len(answers) + 1))
    return [answer["error"]["code"] if "error" in answer else answer["envelope"]["tool"] for answer in answers]


def started(out, environment):
    """A batch that has written some lines, but not all."""
    command = [CALCGATE, "batch", "calls", "--out", out]
    run = subprocess.Popen(command, env=environment, cwd=out.parent, stdout=subprocess.DEVNULL)
    deadline = time.monotonic() + 60
    while not (out.exists() and out.stat().st_size) and run.poll() is None and time.monotonic() < deadline:
        time.sleep(0.005)
    return run


def test_a_bad_item_does_not_stop_the_rest(batch, calls, tmp_path):
    calls(("nothing", {}), "{", "", '{"tool": 1}', ("add_points", {}), ("design_substation", TWO_LINES))
    done = batch()
    assert (done.exit_code, done.stdout, done.stderr) == (3, "5 items: 1 ok, 4 refused.\n", "")
    assert outcomes(tmp_path / "out") == ["not_found", "not_json", *["invalid_input"] * 2, "design_substation"]
    assert b"journal" in (tmp_path / "out").read_bytes()


def test_unavailable_is_not_final(batch, calls, tmp_path):
    calls(("analyze_move", QUEEN), ("nothing", {}))
    assert batch(CALCGATE_STOCKFISH="/no/such/engine").exit_code == 1
    assert outcomes(tmp_path / "out") == ["unavailable", "not_found"]
    assert "1 kept" in batch().stdout
    assert outcomes(tmp_path / "out") == ["analyze_move", "not_found"]


@pytest.mark.parametrize("name", ["out", "calls"])
def test_other_files_are_not_written_over(batch, calls, tmp_path, name):
    calls(("nothing", {}))
    batch()
    calls(("other", {}))
    before = (tmp_path / name).read_bytes()
    with pytest.raises(InvalidInput, match="not the output"):
        batch(out=name)
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.thorough
def test_a_killed_run_and_a_cluster_that_loses_a_worker_give_equal_bytes(batch, calls, environment, tmp_path):
    from distributed import LocalCluster

    calls(*MOVES, "{")
    with started(local := tmp_path / "local", environment) as run:
        run.kill()
    assert 0 < len(outcomes(local)) < len(MOVES)
    with local.open("ab") as file:
        file.write(b'{"item":')
    assert "kept" in batch(out=local).stdout
    assert outcomes(local) == ["analyze_move"] * len(MOVES) + ["not_json"]

    settings = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, host="127.0.0.1", scheduler_kwargs=settings) as cluster, ExitStack() as cleanup:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--no-nanny"]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        own_store = environment | {"CALCGATE_HOME": str(tmp_path / "workers")}
        pair = [cleanup.enter_context(subprocess.Popen(command, env=own_store)) for _ in range(2)]
        for worker in pair:
            cleanup.callback(worker.kill)
        cluster.wait_for_workers(2, timeout=60)
        with cluster_workers(cluster.scheduler_address) as workers:
            source, remote = Source(tmp_path / "calls", {}), tmp_path / "remote"
            run_batch(source, remote, workers, lambda done: done == 1 and pair[0].kill())
        assert [worker.poll() for worker in pair] == [-signal.SIGKILL, None]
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


def test_a_missing_extra_is_named(batch, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Unavailable, match="run extras dask"):
        batch("--scheduler", "unused")
