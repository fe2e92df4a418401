import pytest


@pytest.fixture
def model(script, monkeypatch):
    for name, value in script.environment.items():
        monkeypatch.setenv(name, value)
    return script
