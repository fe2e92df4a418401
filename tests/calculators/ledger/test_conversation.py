from dataclasses import replace

import pytest

from calculators.ledger.brief import read_booking, read_question
from calculators.ledger.tracing import trace
from specs.errors import NeedsInput
from specs.ledger import AddPointsRequest
from validators.anchor.briefs import brief_of


def said(text, *earlier, results=()):
    return replace(brief_of(text), earlier=earlier, results=results)


def traces(brief, amount, account="Anya", key=None):
    try:
        trace(AddPointsRequest(account=account, amount=amount, reason="", key=key), brief)
    except NeedsInput:
        return False
    return True


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("Give Anya 5 stars", [5]),
        ("Anya -5", [-5]),
        ("Take five stars from Anya", [-5]),
        ("Anya spent 30 minutes reading, give her 5", [5]),
        ("Anya read 30 pages and earned a star", [1]),
        ("Anya took out the bins, 5 stars", [5]),
        ("Don't give Anya 5 stars", []),
        ("Does Anya have 5 stars?", []),
        ("Give Tanya 5 stars", []),
        ("Retire 5 étoiles à Anya", [-5]),
        ("Donne une étoile à Anya", [1]),
    ],
)
def test_only_the_stated_amount_traces(text, allowed):
    assert [amount for amount in (1, -1, 5, -5, 30, -30) if traces(said(text), amount)] == allowed


def test_a_name_traces_in_any_case():
    assert traces(said("Сними у Ани пять звёзд"), -5, "Аня")


def test_an_amount_is_used_once(add):
    booked = said("Give Anya 5 stars", results=[add("Anya", 5, key="k")])
    assert not traces(booked, 5)
    assert traces(booked, 5, key="k")
    assert not traces(said("Thanks", booked), 5)
    assert traces(said("Anya", said("Give 5 stars")), 5)
    assert traces(said("5", said("Take some stars from Anya")), -5)


def test_a_reversal_and_the_whole_balance_need_their_cues(add):
    add("Anya", 7)
    booked = said("Give her 5", results=[add("Anya", 5)])
    for text, allowed in (("Undo that", [-5]), ("She spends all her stars", [-12]), ("Don't undo it", []), ("Hi", [])):
        assert [amount for amount in (5, -5, 12, -12) if traces(said(text, booked), amount)] == allowed


def test_reading_a_made_up_name_does_not_name_it(box):
    assert not traces(said("Give 5 stars", results=[box.call("read_points", {"account": "Bob"})]), 5, "Bob")


@pytest.mark.parametrize(
    ("text", "account", "amount", "reason"),
    [
        ("Give Anya 5 stars for the dishes", "Anya", 5, "the dishes"),
        ("Anya +5 dishes", "Anya", 5, "dishes"),
        ("Take 3 points from Anya for 30 minutes of TV.", "Anya", -3, "30 minutes of TV"),
        ("Аня -2 мультики", "Аня", -2, "мультики"),
        ("Дай Ане пять звёзд за посуду", "Ане", 5, "посуду"),
        ("Donne 5 étoiles à Léa pour la vaisselle", "Léa", 5, "la vaisselle"),
    ],
)
def test_plain_bookings_are_read(text, account, amount, reason):
    assert read_booking(said(text)).values == {"account": account, "amount": amount, "reason": reason}
    assert not read_question(said(text)).values


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Give her 5 stars",
        "Give Anya and Petya 5 stars",
        "Give Anya 3-5 stars",
        "Anya has 5 stars",
        "Give Anya 5 stars if she tidies up",
        "Should I give Anya 5 stars?",
        "Anya +5, Petya +3",
        "A dormitory for 42 people",
    ],
)
def test_an_uncertain_booking_is_a_question(text):
    reading = read_booking(said(text))
    assert (reading.values, len(reading.questions)) == ({}, 1)


@pytest.mark.parametrize(
    ("text", "account"),
    [
        ("How many stars does Anya have?", "Anya"),
        ("What is Anya's balance?", "Anya"),
        ("Сколько звёзд у Ани?", "Ани"),
        ("Combien d'étoiles a Léa ?", "Léa"),
        ("How many stars do I have?", None),
    ],
)
def test_questions_are_read(text, account):
    assert read_question(said(text)).values.get("account") == account
