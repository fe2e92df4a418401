"""What a machine other than ours needs: commands that work, and nothing that only POSIX has."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.samples import CALCGATE, ROOT
from tests.thorough import first_then_thorough

EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
PACKAGES = ("agent_tools", "calculators", "specs", "validators")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]


def test_every_extra_that_is_named_exists_and_is_documented():
    source = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    named = set(re.findall(r"needs_extra\(.+?, ['\"](\w+)['\"]\)", source))
    documented = set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/installing.md").read_text(), re.MULTILINE))
    assert named == documented == set(EXTRAS)


def test_run_adds_extras_and_remembers_them(tmp_path):
    """uv is a stand-in that notes what it is asked to install."""
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name, script in ((".venv/bin/python", ""), ("uv", 'echo "$@" >> asked')):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def run(command):
        settings = {"PATH": f"{tmp_path}:/usr/bin:/bin", "CALCGATE_STOCKFISH": "given"}
        return subprocess.run(command, shell=True, cwd=tmp_path, env=settings, capture_output=True, text=True)

    run(re.search(r"^\./run extras .*", (ROOT / "docs/installing.md").read_text(), re.MULTILINE)[0])
    assert run("./run extras nothing").returncode == 2
    assert run("./run extras dask").stdout.startswith("Installed: ifc telegram anthropic dask.")
    assert (tmp_path / "asked").read_text().endswith("--editable .[ifc,telegram,anthropic,dask]\n")


@pytest.mark.parametrize("code_page", first_then_thorough("cp1251", "cp866", "cp1252", "ascii"))
def test_output_is_utf_8_under_any_code_page(environment, code_page):
    def run(*arguments, stdin=b""):
        settings = environment | {"PYTHONIOENCODING": code_page, "CALCGATE_MODEL": "", "CALCGATE_MODEL_URL": ""}
        return subprocess.run([CALCGATE, *arguments], input=stdin, env=settings, capture_output=True).stdout.decode()

    assert "мм²" in json.dumps(
        json.loads(run("substation", "--load", "60A", "--lang", "ru", "--json")), ensure_ascii=False
    )
    assert "Ан" in run("chat", "family", stdin="Сколько звёзд у Ани?\n".encode())


def test_a_flow_runs_without_what_only_posix_has(environment, tmp_path):
    """filelock and psutil choose their own way for each system, so they are loaded first."""
    flow = {"phases": [{"name": "one", "command": [sys.executable, "-c", "print(1)"]}]}
    (tmp_path / "flow.yaml").write_text(json.dumps(flow))
    code = (
        "import os, signal, sys, filelock, psutil, subprocess; sys.modules['fcntl'] = None; "
        "del os.killpg, os.setsid, signal.SIGHUP; from agent_tools.cli import main; main()"
    )
    command = [sys.executable, "-c", code, "flow", "run", "flow.yaml"]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "url", ["http://h", "amqp://", "amqp://u:secret@h:port", "amqp://[h", "amqp://h?x=secret", "amqp://a..b"]
)
def test_a_bad_broker_url_is_a_message(cli, url):
    done = cli("worker", "--flows", ROOT / "fixtures/flows", "--url", url)
    assert (done.returncode, json.loads(done.stderr)["error"]["field"], "secret" in done.stderr) == (3, "--url", False)
