"""A turn happens once or not at all."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent_tools.agent.turn import Caller
from specs.agent import MessageRequest
from specs.errors import InvalidInput, Unavailable
from specs.progress import Progress, watched
from tests.servers import serving

FIVE = ("add_points", {"account": "Anya", "amount": 5, "reason": "dishes"})


@pytest.fixture
def stars(registry, folder):
    folder("stars", "tools: [add_points, read_points]")
    return registry.get("stars")


def balance(profile):
    return profile.toolbox.call("read_points", {"account": "Anya"}).result["balance"]


def send(registry, text="Anya +5", caller=Caller("k"), **more):  # noqa: B008
    return registry.send("stars", MessageRequest(text=text, **more), caller)


def test_a_repeated_message_gets_the_first_answer(registry, stars):
    first = send(registry, message_id="1")
    assert send(registry, message_id="1") == first
    second = send(registry, message_id="2", conversation=first.conversation)
    assert send(registry, message_id="2", conversation=first.conversation) == second
    assert balance(stars) == 10
    with pytest.raises(InvalidInput, match="another message"):
        send(registry, "Anya +7", message_id="1")


def test_an_id_is_its_senders_and_its_conversations_own(registry, stars):
    first, other = send(registry, message_id="1"), send(registry, caller=Caller("other"), message_id="1")
    third = send(registry)
    send(registry, message_id="1", conversation=third.conversation)
    assert (first.conversation != other.conversation, balance(stars)) == (True, 20)


def test_a_turn_that_nobody_waits_for_or_may_read_books_nothing(registry, stars):
    def refuse(result_id):
        raise Unavailable("The store of keys is locked.")

    for caller, progress in ((Caller("k"), Progress(wanted_until=0)), (Caller("k", grant=refuse), Progress())):
        with pytest.raises(Unavailable), watched(progress):
            send(registry, caller=caller)
    assert balance(stars) == 0


def test_a_store_that_is_locked_after_the_call_keeps_no_booking(registry, stars, talk, monkeypatch):
    monkeypatch.setattr(stars.toolbox.store.database, "_lock_wait_s", 0.05)
    with closing(sqlite3.connect(stars.state, isolation_level=None, check_same_thread=False)) as other:

        def lock_and_reply(body):
            other.execute("BEGIN IMMEDIATE")
            return "Anya has 5 stars."

        with pytest.raises(Unavailable, match="Nothing was changed"):
            talk("stars")("Anya +5", FIVE, lock_and_reply)
    assert balance(stars) == 0


def test_a_disk_that_fills_after_the_call_keeps_no_booking(stars, talk):
    def limit(pages):
        with stars.toolbox.store.database.transaction() as connection:
            connection.execute(f"PRAGMA max_page_count = {pages}")  # SQLite raises it to the present size.

    def fill_and_reply(body):
        limit(1)
        return "Anya has 5 stars."

    with pytest.raises(Unavailable, match="full"):
        talk("stars")("Anya +5", FIVE, ("bulky", {"text": "x" * 20_000}), fill_and_reply, message_id="1")
    limit(10**6)
    assert balance(stars) == 0
    talk("stars")("Anya +5", message_id="1")
    assert balance(stars) == 5


@pytest.mark.parametrize(("spent", "left", "told"), [(-1, 4, "4 points"), (-7, 3, "Nothing was booked")])
def test_an_entry_is_made_again_if_the_journal_moves_while_the_model_writes(registry, stars, talk, spent, left, told):
    stars.toolbox.call("add_points", FIVE[1] | {"amount": 10})

    def spend_and_reply(body):
        stars.toolbox.call("add_points", FIVE[1] | {"amount": spent})
        return "Anya has 5 stars."

    reply = talk("stars")("Anya -5", ("add_points", FIVE[1] | {"amount": -5}), spend_and_reply)
    assert (reply.source, told in reply.text, balance(stars)) == ("code", True, left)


def test_a_transfer_is_booked_whole_or_not_at_all(registry, stars, talk):
    say = talk("stars")
    say("Anya +1")
    say("Move 2 stars from Anya to Tom")
    assert "Nothing was booked" in say("yes").text
    assert stars.toolbox.call("read_points", {"account": "Tom"}).result["count"] == 0


@pytest.mark.thorough
def test_two_servers_on_one_home_book_each_message_once(environment, tmp_path):
    with serving(environment, tmp_path / "a.log") as first, serving(environment, tmp_path / "b.log") as second:
        conversation = first.post("/v1/agents/family/messages", json={"text": "Anya +1"}).json()["conversation"]

        def deliver(number):
            server, body = (first, second)[number % 2], {"text": "Anya +2", "message_id": str(number // 2)}
            if number // 2 % 2:
                body["conversation"] = conversation
            while (response := server.post("/v1/agents/family/messages", json=body)).status_code == 429:
                pass
            return response.raise_for_status().json()

        with ThreadPoolExecutor(8) as pool:
            replies = list(pool.map(deliver, range(48)))
        assert replies[0::2] == replies[1::2]
        read = second.post("/v1/tools/read_points?profile=family", json={"account": "Anya"})
        assert read.json()["result"]["balance"] == 1 + 2 * 24
