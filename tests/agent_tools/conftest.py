"""A fleet on a fresh folder, with the real SDK talking to a scripted model."""

from contextlib import closing

import pytest

from agent_tools.agent.fleet import Fleet
from specs.agent import MessageRequest
from tests.scripted_model import scripted_model


@pytest.fixture(scope="session")
def script():
    with scripted_model() as model:
        yield model


@pytest.fixture
def fleet(toolbox, tmp_path):
    (tmp_path / "profiles").mkdir()
    with closing(Fleet(toolbox, tmp_path / "profiles")) as fleet:
        yield fleet


@pytest.fixture
def talk(fleet, script, monkeypatch):
    """`talk(profile)` gives a function that sends one conversation's messages. With no steps there is no model."""

    def start(profile):
        def say(text, *steps, **more):
            script.play(*steps or [500])
            for name, value in script.environment.items():
                monkeypatch.setenv(name, value if steps else "")
            reply = fleet.send(profile, MessageRequest(text=text, conversation=say.conversation, **more))
            say.conversation = reply.conversation
            say.results = [fleet.get(profile).toolbox.result(each) for each in reply.results]
            say.statuses = [envelope.status for envelope in say.results]
            return reply

        say.conversation = None
        return say

    return start


@pytest.fixture
def folder(fleet):
    def make(name, config, **files):
        path = fleet.folder / name
        (path / "plugins").mkdir(parents=True)
        (path / "SOUL.md").write_text(f"You are {name}.")
        (path / "config.yaml").write_text(config)
        for stem, code in files.items():
            (path / "plugins" / f"{stem}.py").write_text(code, encoding="utf-8")
        return path

    return make
