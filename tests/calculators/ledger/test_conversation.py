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
        ("Сколько звёзд у Ани?", "Аня"),
        ("Combien d'étoiles a Léa ?", "Léa"),
        ("How many stars do I have?", None),
    ],
)
def test_questions_are_read(text, account):
    assert read_question(said(text)).values.get("account") == account


def allowed(brief, *accounts):
    return {(name, amount) for name in accounts for amount in range(-10, 11) if amount and traces(brief, amount, name)}


@pytest.mark.parametrize(
    ("text", "bob", "max_"),
    [
        *[
            (text, 5, 2)
            for text in (
                "Give Bob 5 stars and Max 2 stars", "give bob 5 stars and max 2", "Give 5 stars to Bob and 2 to Max",
                "Bob +5, Max +2", "Donne 5 étoiles à Bob et 2 à Max", "5 stars for Bob, 2 stars for Max",
                "Bob gets 5 stars for helping Max. Max gets 2.", "Bob +5 Max +2",
            )
        ],
        *[
            (text, 2, 2)
            for text in (
                "Give Bob and Max 2 stars each", "Donne 2 étoiles chacun à Bob et Max", "Give Bob 2 stars, same for Max"
            )
        ],
        *[
            (text, 5, 0)
            for text in (
                "Give Bob 5 stars for helping Max", "Can you give Bob 5 stars? Max is away.",
                "Give Bob 5 stars, not Max", "Max was rude, give Bob 5 stars", "Give Bob 5 stars, how many has Max?",
            )
        ],
        *[
            (text, 0, 0)
            for text in (
                "If Bob cleans his room he gets 10 stars", "Bob will get 5 stars tomorrow", "did you give Bob 5 stars",
                "Si Bob range sa chambre, il gagne 5 étoiles", "Bob aura 5 étoiles", "Give Bob and Max 2 stars",
                "Give Bob 2 stars for each book", "Tu as donné 5 étoiles à Bob ?",
            )
        ],
    ],
)  # fmt: skip
def test_each_amount_is_its_owners(text, bob, max_):
    assert allowed(said(text), "Bob", "Max") == {pair for pair in (("Bob", bob), ("Max", max_)) if pair[1]}


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Дай Оле 5 звёзд, а Пете 2", {("Оля", 5), ("Петя", 2)}),
        ("Оле и Пете по 2 звезды", {("Оля", 2), ("Петя", 2)}),
        ("Если Оля уберёт комнату, дай ей 5 звёзд", set()),
        ("Ты начислил Оле 5 звёзд?", set()),
    ],
)
def test_inflected_owners_are_found(text, pairs):
    assert allowed(said(text), "Оля", "Петя") == pairs


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        *[(text, set()) for text in ("Did you give Sam 5 stars?", "Hal was there too", "One more thing", "Undo that?")],
        *[(text, {("Hal", 5)}) for text in ("Same for Hal", "Hal too", "Pareil pour Hal")],
        *[(text, {("Sam", 1)}) for text in ("and one more", "и ещё одну", "et encore une")],
        *[
            (text, {("Sam", -2), ("Sam", -5)})
            for text in (
                "Sorry, it should be 3, not 5", "I meant 3", "3 instead of 5", "Извини, не 5, а 3",
                "Pardon, pas 5 mais 3",
            )
        ],
    ],
)  # fmt: skip
def test_a_follow_up_refers_to_the_last_booking(add, text, pairs):
    assert allowed(said(text, said("Give Sam 5 stars", results=[add("Sam", 5)])), "Sam", "Hal") == pairs


def test_each_child_and_each_correction_is_booked_once(add):
    assert allowed(said("Give Ida and Joe 2 stars each", results=[add("Ida", 2)]), "Ida", "Joe") == {("Joe", 2)}
    first = said("Give Sam 5 stars", results=[add("Sam", 5)])
    assert not allowed(said("It should be 3", first, results=[add("Sam", -2)]), "Sam")
