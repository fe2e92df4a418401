"""Profiles in a fresh folder, with the real SDK talking to a scripted model."""

from contextlib import closing

import pytest

from agent_tools.agent.registry import ProfileRegistry
from specs.agent import MessageRequest
from tests.scripted_model import scripted_model


@pytest.fixture(scope="session")
def script():
    with scripted_model() as model:
        yield model


@pytest.fixture
def registry(toolbox, tmp_path):
    (tmp_path / "profiles").mkdir()
    with closing(ProfileRegistry(toolbox, tmp_path / "profiles")) as registry:
        yield registry


@pytest.fixture
def talk(registry, script, monkeypatch):
    """`talk(profile)` gives a function that sends one conversation's messages. With no steps there is no model."""

    def start(profile):
        def say(text, *steps, **more):
            script.play(*steps or [500])
            for name, value in script.environment.items():
                monkeypatch.setenv(name, value if steps else "")
            reply = registry.send(profile, MessageRequest(text=text, conversation=say.conversation, **more))
            say.conversation = reply.conversation
            say.results = [registry.get(profile).toolbox.result(each) for each in reply.results]
            say.statuses = [envelope.status for envelope in say.results]
            return reply

        say.conversation = None
        return say

    return start


@pytest.fixture
def folder(registry):
    def make(name, config, **files):
        path = registry.folder / name
        (path / "plugins").mkdir(parents=True)
        (path / "SOUL.md").write_text(f"You are {name}.")
        (path / "config.yaml").write_text(config)
        for stem, code in files.items():
            (path / "plugins" / f"{stem}.py").write_text(code, encoding="utf-8")
        return path

    return make
