import threading
from functools import partial

import pytest

from specs.errors import Unavailable
from specs.fairness import FairPool


def test_owners_take_turns():
    pool, gate, order = FairPool("test", 1), threading.Event(), []
    pool.submit("blocker", gate.wait)
    answers = [pool.submit(owner, partial(order.append, owner)) for owner in "aaaabbc"]
    gate.set()
    for answer in answers:
        answer.result(30)
    assert "".join(order) == "abcabaa"


def test_one_owner_leaves_a_thread_for_the_others():
    pool, gate = FairPool("test", 3, each=2), threading.Event()
    held = [pool.submit("a", gate.wait) for _ in range(5)]
    assert pool.submit("b", lambda: 7).result(30) == 7
    assert not any(answer.done() for answer in held)
    pool.close()
    gate.set()
    with pytest.raises(Unavailable, match="stopping"):
        held[-1].result(30)
