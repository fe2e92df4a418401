"""Parents' messages: what code books with no model, and what a model's call may book."""

import pytest

from calculators.ledger.brief import read_booking, read_question
from calculators.ledger.names import nominative
from tests.calculators.ledger.test_conversation import allowed, said, traces

CHILDREN = ("Anya", "Tom", "Маша", "Петя", "Léa", "Hugo")

BOOKED = {
    ("Tom", -2): (
        "Tom got 2 points deducted", "Tom got 2 stars removed", "Tom gets 2 stars off", "Tom got fined 2 stars",
        "Tom got docked 2 stars for lying", "Give Tom 2 penalty points", "Give Tom minus 2 stars",
        "Take 2 stars off Tom", "Mom took 2 stars from Tom", "Tom had 2 stars taken away", "2 stars off for Tom",
        "Tom gets 2 fewer stars", "take 2 stars away from tom", "Tom paid 2 stars for a cartoon",
        "Tom: -2, hit his sister",
    ),
    ("Anya", -2): (
        "Anya got 2 stars taken away", "Anya gets 2 stars less", "Give Anya a 2 star penalty", "Anya gave away 2 stars",
        "Anya gave 2 stars to her brother", "Anya bought a toy for 2 stars", "Anya traded 2 stars for a sticker",
    ),
    ("Anya", 2): (
        "Anya +2 for reading 20 pages", "Anya +2 for not fighting", "+2 Anya dishes", "Give anya 2 stars",
        "Mom gave Anya 2 stars", "I gave Anya 2 stars", "Anya got 2 stars from Grandma", "2 stars for Anya",
        "Anya has earned 2 stars today", "Add 2 stars to Anya's total", "Anya was given 2 stars", "anya +2",
        "Anya gets 2 stars for going to bed on time", "Please give 2 stars to Anya, thanks", "Anya got 2 stars back",
        "Anya earned 2 stars by helping Dad", "Ok, give Anya two more stars",
    ),
    ("Маша", -2): (
        "Маша получает на 2 звезды меньше", "Маша купила игрушку за 2 звезды", "Маша получила 2 штрафных балла",
        "Маша отдала 2 звезды брату", "Оштрафуй Машу на 2 звезды", "Маше минус 2 за крик", "Маше штраф 2 звезды",
        "У Маши сняли 2 звезды",
    ),
    ("Петя", 4): (
        "Пете 4 звезды за посуду", "Мама дала Пете 4 звезды", "дай пете 4 звезды", "Пете +4 за 5 по математике",
        "Петя сегодня заработал 4 звезды", "Петя получил 4 звезды от бабушки",
    ),
    ("Léa", -2): (
        "Léa a donné 2 étoiles à son frère", "Léa reçoit 2 étoiles de moins", "Léa a acheté un jouet pour 2 étoiles",
        "2 étoiles en moins pour Léa", "Donne 2 points de pénalité à Léa", "Enlève 2 étoiles à Léa",
    ),
    ("Léa", 2): ("Maman a donné 2 étoiles à Léa", "2 étoiles pour Léa", "Léa a gagné 2 étoiles aujourd'hui"),
}  # fmt: skip

UNCLEAR = (
    "Tom's got 5 stars", "Tom got 10 stars in total", "Anya got 5 points in her math test", "Tom has got 5 stars",
    "Anya needs 5 stars", "Anya owes 3 stars",
    "Anya almost got 5 stars", "Anya wants to get 5 stars", "Tom got to 10 stars", "Tom is at 5 stars",
    "Anya got a toy for 3 stars", "Anya sold a toy for 3 stars", "Anya got 2 stars less than Tom", "Fine Tom 2 stars",
    "Remove Tom's 2 star penalty", "Anya spent 2 stars less", "She gave Tom 2 stars", "Anya took 2 stars from Tom",
    "Tom got 2 stars for fighting", "Set Tom to 5 stars", "Tom's balance: 5 stars",
    "Anya got 5 stars last week", "Give Anya 2 stars twice", "Anya lost 5 points on her test",
    "Tom got 3 stars left",
    "Маша получила 5 баллов по математике", "Петя заработал всего 10 звёзд", "У Пети стало 5 звёзд",
    "Пете нужно 5 звёзд", "Пете не хватает 2 звёзд", "Маша получила 5 баллов за контрольную",
    "Anya got 9 points on her spelling test", "Tom - 3 stars", "Give Anya 2 stars. Actually never mind",
    "Anya got 2 stars out of 5", "Anya got 4/5 stars", "The movie got 5 stars", "Cinema costs 5 stars",
    "Петя получил 2",
    "Маша получила 5 за диктант", "Anya's sister got 2 stars", "Anya got 2 stars for dishes taken away",
    "Anya got 3 stars for dishes but lost them", "Tom stole 2 stars from Anya", "Tom says he got 5 stars",
    "Léa a 5 étoiles", "Léa a gagné 10 étoiles en tout", "Léa a reçu 5 points à son contrôle",
    "Il manque 2 étoiles à Léa",
)  # fmt: skip


@pytest.mark.parametrize(("text", "entry"), [(text, entry) for entry, texts in BOOKED.items() for text in texts])
def test_understood_wording_is_booked_alike_with_and_without_a_model(text, entry):
    values = read_booking(said(text)).values
    assert (nominative(values.get("account", "")), values.get("amount")) == entry
    assert allowed(said(text), *CHILDREN, "Mom") == {entry}


@pytest.mark.parametrize("text", UNCLEAR)
def test_other_wording_is_asked_about(text):
    assert not read_booking(said(text)).values
    assert not allowed(said(text), *CHILDREN)


@pytest.mark.parametrize(
    "text",
    [
        "Tom got 2 stars revoked", "Tom got stripped of 2 stars", "Strike 2 stars from Tom", "Пете 2 звезды за драку",
        "Tom 2 stars for not doing homework", "Tom hit his sister, 2 stars",
    ],
)  # fmt: skip
def test_a_likely_deduction_is_left_to_a_model_and_is_never_an_award(text):
    assert not read_booking(said(text)).values
    assert allowed(said(text), *CHILDREN) in ({("Tom", -2)}, {("Петя", -2)})


@pytest.mark.parametrize(
    "text",
    [
        "Anya +2 for dishes and Tom too", "Anya +2 for dishes, no wait", "Anya +2 for dishes and take one from Tom",
        "+3 dishes", "+3 Good job Tom", "give kids 2 stars", "Anya +2 twice", "Anya +2 for dishes and 3 stars revoked",
    ],
)  # fmt: skip
def test_code_books_no_part_of_a_message(text):
    assert not read_booking(said(text)).values


def test_an_amount_that_is_taken_back_does_not_trace():
    assert allowed(said("Give Anya 2 stars, no, 3"), "Anya") == {("Anya", 3)}


def test_a_parent_may_have_an_account():
    assert read_booking(said("Give Mom 2 stars")).values["account"] == "Mom"
    assert allowed(said("Give Mom 2 stars", said("How is Anya?")), "Anya", "Mom") == {("Mom", 2)}


def test_an_unclear_verb_lends_no_sign_to_the_answer():
    unclear = said("Tom got 2 stars revoked")
    assert allowed(said("2", unclear), "Tom") == set()
    assert allowed(said("-2", unclear), "Tom") == {("Tom", -2)}


@pytest.mark.parametrize(
    ("text", "giver", "taker"),
    [
        ("Anya gave Tom 2 stars", "Anya", "Tom"),
        ("Anya gave 2 stars to Tom for his help", "Anya", "Tom"),
        ("Tom got 2 stars from Anya", "Anya", "Tom"),
        ("Move 2 stars from Anya to Tom", "Anya", "Tom"),
        ("Take 2 stars from Anya and give them to Tom", "Anya", "Tom"),
        ("Маша отдала Пете 2 звезды", "Маша", "Петя"),
        ("Забери у Маши 2 звезды и отдай Пете", "Маша", "Петя"),
        ("Léa a donné 2 étoiles à Hugo", "Léa", "Hugo"),
    ],
)
def test_points_that_change_hands_leave_one_and_reach_the_other(add, text, giver, taker):
    assert not read_booking(said(text)).values
    assert allowed(said(text), *CHILDREN) == {(giver, -2)}
    opened = said("+5", results=[add(giver, 5)])
    assert allowed(said(text, opened), *CHILDREN) == {(giver, -2), (taker, 2)}
    assert allowed(said(text, results=[add(giver, -2)]), *CHILDREN) == {(taker, 2)}


def test_a_gift_needs_a_giver_who_can_pay_or_has_no_account(box, add):
    assert not traces(said("Anya gave Tom 2 stars", said("Anya +1", results=[add("Anya", 1)])), 2, "Tom")
    assert traces(said("Sarah gave Tom 2 stars", results=[box.call("read_points", {"account": "Sarah"})]), 2, "Tom")


@pytest.mark.parametrize(
    ("text", "account"),
    [
        ("How many stars does anya have?", "Anya"),
        ("How many stars has Anya got?", "Anya"),
        ("How many stars does Anya have left?", "Anya"),
        ("Сколько у Пети?", "Петя"),
        ("сколько у пети звёзд", "Петя"),
        ("Does Tom have 20 stars?", "Tom"),
        ("У Пети есть двадцать звёзд?", "Петя"),
        ("Anya has 5 stars", None),
        ("Tom +2, how many stars does he have?", None),
        ("Combien a Léa ?", "Léa"),
        ("how many stars needed?", None),
        ("How many stars did Anya get today?", None),
    ],
)
def test_short_questions_are_read(text, account):
    assert read_question(said(text)).values.get("account") == account
