"""The server as an operator runs it."""

import json
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent_tools import Toolbox
from tests.samples import CALCGATE, LIFT, QUEEN, TALLY
from tests.servers import serving


@pytest.mark.thorough
def test_two_servers_share_a_home_and_answered_calls_survive_a_kill(environment, tmp_path):
    log = tmp_path / "log"
    with serving(environment, log, stop=signal.SIGKILL) as one, serving(environment, log, stop=signal.SIGKILL) as two:

        def call(number):
            return (one, two)[number % 2].post(
                "/v1/tools/design_substation", json={"loads": [{"current_a": 10 + number // 2}]}
            )

        with ThreadPoolExecutor(16) as pool:
            answers = list(pool.map(call, range(120)))
    with Toolbox(environment["CALCGATE_HOME"]) as toolbox:
        assert all(toolbox.result(answer.json()["id"]).model_dump_json() == answer.text for answer in answers)


def test_it_logs_json_lines_and_stops_cleanly(environment, tmp_path):
    with serving(environment, log := tmp_path / "log") as api:
        api.post("/v1/tools/analyze_move", json=QUEEN)
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert api.process.returncode == 0
    assert [line["status"] for line in lines if line.get("path") == "/v1/tools/analyze_move"] == [200]
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["calcgate.db"]


@pytest.mark.thorough
def test_schemathesis_finds_no_server_error(environment, tmp_path):
    options = ["--checks", "not_a_server_error", "--seed", "1", "--max-examples", "5", "--phases", "fuzzing"]
    with serving(environment, tmp_path / "log") as api:
        command = [CALCGATE.with_name("schemathesis"), "run", f"{api.base_url}/openapi.json", *options]
        done = subprocess.run(
            [*command, "--suppress-health-check", "all"], cwd=tmp_path, capture_output=True, text=True, timeout=600
        )
    assert done.returncode == 0, done.stdout[-3000:]
    assert (tmp_path / "log").read_text().count('"POST"') > 50


def test_prune_removes_what_is_old_and_keeps_what_a_journal_cites(cli, environment):
    with Toolbox(environment["CALCGATE_HOME"], tools=[LIFT, TALLY]) as toolbox:
        lift = toolbox.call("check_lift", {"file": toolbox.add_file("crates.txt", b"5")})
        toolbox.artifact(lift.id, "load.txt")
        cited = toolbox.call("tally", {"amount": 3})
        runs = [
            json.loads(cli("prune", *options).stdout)
            for options in ([], ["--days", 0, "--dry-run"], ["--days", 0], ["--days", 0])
        ]
        assert [(run["results"], run["files"]) for run in runs] == [(0, 0), (1, 1), (1, 1), (0, 0)]
        assert toolbox.replay(cited.id).equal


def test_a_file_for_a_tool_that_reads_none_is_refused(cli, tmp_path):
    (tmp_path / "loads.csv").write_text("600")
    done = cli("call", "calculate_faults", "--file", "loads.csv")
    assert (done.returncode, "reads no files" in done.stderr) == (3, True)


def test_a_result_that_is_read_or_cited_is_not_old(cli, environment):
    with Toolbox(environment["CALCGATE_HOME"], tools=[LIFT]) as toolbox:
        read, cited, _ = (toolbox.call("check_lift", {"crates": [{"mass_kg": mass}]}).id for mass in (1, 2, 3))
        with closing(sqlite3.connect(toolbox.home / "calcgate.db")) as database, database:
            database.execute("UPDATE results SET stored_at = 0")
        toolbox.result(read)
        toolbox.guard("Hello", context=[cited])
    assert json.loads(cli("prune").stdout)["results"] == 1
