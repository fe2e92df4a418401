"""The real command and the real library, against a stand-in for the Bot API."""

import subprocess
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_tools.bot.sending import pieces
from tests.bot_api import TOKEN, bot_api
from tests.samples import CALCGATE, ROOT

TEXT, PHOTO, DOCUMENT = "sendMessage", "sendPhoto", "sendDocument"


@pytest.fixture
def bot(environment, tmp_path):
    @contextmanager
    def running(profile):
        with bot_api() as api, (log := tmp_path / "log").open("a") as output:
            command, settings = [CALCGATE, "telegram", profile, "--chat", "1,2"], {"no_proxy": "127.0.0.1"}
            process = subprocess.Popen(command, env=environment | api.environment | settings, stderr=output)
            try:
                yield api
            finally:
                process.terminate()
                assert process.wait(60) == 0, log.read_text()
        assert TOKEN not in log.read_text()
        assert '"error"' not in log.read_text()

    return running


def test_each_chat_has_a_ledger_and_an_update_counts_once(bot):
    def said(chat, text):
        api.write(chat, text)
        return api.take(TEXT)["text"]

    with bot("family") as api:
        update = api.write(1, "Give Anya 3 stars")
        first = api.take(TEXT)["text"]
        api.deliver(update)
        api.deliver({"edited_message": update["message"] | {"text": "Give Anya 30 stars"}})
        assert "Hello" in said(1, "/new")
        assert "has 5 points" in said(2, "Give Anya 5 stars")
        assert "number: 3" in said(3, "Give Anya 7 stars")
        api.write(1, photo=[{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}])
        assert "not photos" in api.take(TEXT)["text"]
        group = {"chat": {"id": 2, "type": "group"}}
        for text in ("Give Anya 9 stars", "/start@other_bot", "/help", "@a_bot, give Anya 1 star"):
            api.deliver({"message": update["message"] | group | {"text": text, "message_id": 500 + len(text)}})
        described, given = api.take(TEXT, TEXT)
        assert ("bonus stars" in described["text"], "has 6 points" in given["text"]) == (True, True)
    with bot("family") as api:
        api.deliver(update)
        assert api.take(TEXT)["text"] == first
        api.write(1, "How many stars does Anya have?", message_id=1000)
        assert "has 3 points" in api.take(TEXT)["text"]
        assert api.actions == ["typing"] * 2


def test_a_design_comes_with_its_picture_its_papers_and_a_yes_button(bot):
    with bot("power") as api:
        api.write(1, "Check a 2KTP-400/10/0.4 with two lines of 600 A, category II.")
        offer, _, *papers = api.take(TEXT, PHOTO, DOCUMENT, DOCUMENT)
        assert ("FAIL" in offer["text"], "parse_mode" in offer) == (True, False)
        assert all(paper["document"][1].startswith(b"%PDF") for paper in papers)
        for label in ("Yes", "Yes", "order_sheet.xlsx"):
            api.press(offer, label)
        amended, *_, sheet = api.take(TEXT, PHOTO, DOCUMENT, DOCUMENT, DOCUMENT)
        assert ("2KTP-630" in amended["text"], sheet["document"][0]) == (True, "order_sheet.xlsx")
        assert [bool(toast) for toast in api.toasts] == [False, True, False]
        api.attach(2, "huge.csv", b"a", size=30_000_000)
        assert "20 MB" in api.take(TEXT)["text"]
        api.attach(2, "нагрузки.csv", (ROOT / "fixtures/files/nagruzki_cp1251.csv").read_bytes(), "Категория II")
        assert "нагрузки.csv" in api.take(TEXT, PHOTO, DOCUMENT, DOCUMENT)[0]["text"]


def test_a_lesson_has_boards_hints_and_reviews(bot):
    with bot("coach") as api:
        api.write(1, "/start", lang="ru")
        assert "Привет" in api.take(TEXT)["text"]
        api.write(1, "Дай задачу")
        api.press(api.take(TEXT, PHOTO)[0], "Подсказка")
        assert (bool(api.take(TEXT)["text"]), api.toasts) == (True, [None])
        api.attach(2, "game.pgn", b"1. f3 e5 2. g4 Qh4# 0-1")
        assert api.take(TEXT, PHOTO, DOCUMENT)[2]["document"][0] == "annotated.pgn"


def test_a_wrong_token_is_a_message_that_does_not_quote_it(cli):
    with bot_api() as api:
        wrong = {"CALCGATE_TELEGRAM_TOKEN": "1:wrong-token", "no_proxy": "127.0.0.1"}
        done = cli("telegram", "coach", **api.environment | wrong)
    assert (done.returncode, "Cannot use the Bot API" in done.stderr) == (1, True)
    assert not any(text in done.stderr for text in ("wrong-token", "Traceback"))


@given(st.text("ab .\n😀", max_size=200), st.integers(2, 30))
def test_a_long_text_is_split_whole_and_within_the_limit(text, most):
    parts = list(pieces(text, most))
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < len(part.encode("utf-16-le")) <= 2 * most for part in parts)
