"""Which of a model's calls the conversation bars, and what is remembered to tell that."""

import pytest

from calculators.ledger.talk import Talk
from calculators.ledger.tools import ADD_POINTS
from specs.brief import Brief
from tests.calculators.ledger.conftest import may_book, said


def allowed(brief, *accounts):
    return {(name, n) for name in accounts for n in range(-15, 16) if n and may_book(brief, name, n)}


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Jack blew 3 stars on candy", {3, -3}),
        ("Jack got 3 stars zapped", {3, -3}),
        ("Jack lied, 15 stars", {-15}),
        ("Jack wants to trade 15 stars for Minecraft", {-15}),
        ("Give Jack 3 stars, the little rascal", {3}),
        ("Jack got 9 points on his test, give him 3 stars", {3}),
        ("Give Jack some stars", set()),
    ],
)
def test_a_model_chooses_only_what_the_read_words_leave_open(text, amounts):
    assert allowed(said(text), "Jack", "Emma") == {("Jack", amount) for amount in amounts}


def test_an_amount_is_used_once(add):
    booked = said("Give Anya 5 stars", results=[add("Anya", 5, key="k")])
    assert not may_book(booked, "Anya", 5)
    assert may_book(booked, "Anya", 5, key="k")
    assert not may_book(said("Thanks", booked), "Anya", 5)
    assert not allowed(said("Jack blew 3 stars", results=[add("Jack", 3)]), "Jack")
    assert allowed(said("Give Ida and Joe 2 stars each", results=[add("Ida", 2)]), "Ida", "Joe") == {("Joe", 2)}


def test_a_name_may_come_from_an_earlier_message_but_not_from_a_look(box):
    assert may_book(said("Give him 5 stars", said("How is Xavi?")), "Xavi", 5)
    assert not may_book(said("Give 5 stars", results=[box.call("read_points", {"account": "Bob"})]), "Bob", 5)


def test_a_look_gives_the_whole_balance_and_the_entry_to_undo(box, add):
    add("Anya", 7)
    add("Anya", 5)
    look = [box.call("read_points", {"account": "Anya"})]
    assert may_book(said("Anya spends all her stars", results=look), "Anya", -12)
    assert may_book(said("Undo the last entry for Anya", results=look), "Anya", -5)
    assert not allowed(said("Hi Anya", results=look), "Anya")


def test_the_state_stays_small():
    brief = said("Hello")
    for number in range(30):
        brief = said(" ".join(f"Name{'x' * (number + at)} +{at}, qq" for at in range(30)), brief)
    stored = brief.topic.model_dump_json()
    assert len(stored) < 8000
    assert Talk.model_validate_json(stored) == brief.topic


def test_the_end_of_a_long_message_counts_as_unread():
    brief = said(f"Anya +2{' ' * 1000}or maybe not")
    reading = ADD_POINTS.read_brief(brief)
    assert reading.is_open
    assert [brief.quote(word).strip() for word in reading.unread] == ["or maybe not"]


def test_an_entry_is_worded_with_no_conversation():
    entry = {"account": "Anya", "amount": 2, "reason": "dishes"}
    assert ADD_POINTS.read_brief(Brief("", "en", (), stated=entry)).understood == "Anya: +2 (dishes)"
