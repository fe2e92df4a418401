import pytest

from agent_tools import Toolbox


@pytest.fixture
def box(tmp_path):
    with Toolbox(tmp_path) as toolbox:
        yield toolbox


@pytest.fixture
def add(box):
    return lambda account, amount, **more: box.call(
        "add_points", {"account": account, "amount": amount, "reason": "dishes"} | more
    )
