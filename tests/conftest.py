"""One toolbox with real engines for the whole run, and a way to run the real command line."""

import gc
import os
import subprocess

import pytest
from hypothesis import settings
from starlette.testclient import TestClient

from agent_tools import Toolbox
from agent_tools.server.access import Service
from agent_tools.server.app import create_app
from tests.samples import CALCGATE

gc.set_threshold(30_000)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def toolbox(tmp_path_factory):
    with Toolbox(tmp_path_factory.mktemp("home")) as toolbox:
        yield toolbox


@pytest.fixture(scope="session")
def api(toolbox):
    with TestClient(create_app(Service(toolbox)), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def environment(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CALCGATE_")}
    engine = {"CALCGATE_STOCKFISH": os.environ.get("CALCGATE_STOCKFISH", "")}
    return inherited | engine | {"CALCGATE_HOME": str(tmp_path / "home")}


@pytest.fixture
def cli(tmp_path, environment):
    def run(*arguments, stdin="", **settings):
        return subprocess.run(
            [CALCGATE, *map(str, arguments)],
            input=stdin,
            env=environment | settings,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def pytest_collection_finish():
    """What has been imported by now stays for the whole run, so the collector need not look at it again."""
    gc.freeze()
