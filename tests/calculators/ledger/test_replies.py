"""What the guard lets a reply say of an account."""

import pytest

TRUE = {
    "Anya": (
        "Anya spent 3 stars and has 7 left.", "Anya had 10 stars, spent 3, and now has 7.", "Anya: 10 − 3 = 7 ⭐",
        "Anya's total: 7 ⭐", "Anya's got 7 stars.", "Done: 3 stars were deducted. She is down to seven.",
        "Anya earned 10 stars for her room and spent 3 on ice cream, leaving 7.", "Anya has spent 3 stars.",
        "I took 3 stars from Anya. Her new balance is 7.", "Enjoy, Anya! You still have 7 stars to spend.",
        "Our little champion now has 7 stars!", "Anya gave 3 stars to her brother and has 7 stars left.",
        "Anya has 7 stars. Shall I add 2 more?", "The ice cream cost 3 stars, so Anya has 7.", "New balance: 7 stars",
        "Anya enjoyed her treat and still has 7 stars.", "Anya bought ice cream for 3 stars. 7 stars remain.",
        "Anya happily spent 3 stars.", "Anya got an ice cream for 3 stars.", "Anya went from 10 to 7 stars.",
    ),
    "Петя": (
        "Петя потратил 3 звезды, осталось 7.", "Списано 3 звезды, у Пети осталось 7.", "У Пети было 10, стало 7.",
        "Списала у Пети 3 звезды. Теперь у него 7 звёзд.", "Готово! На счету у Пети 7 звёзд.",
    ),
    "Léa": (
        "Léa a dépensé 3 étoiles, il lui en reste 7.", "Il reste 7 étoiles à Lea.", "Léa n'a plus que 7 étoiles.",
        "J'ai retiré 3 étoiles à Léa. Elle en a maintenant 7.", "Léa avait 10 étoiles, elle en a 7.",
    ),
}  # fmt: skip
FALSE = {
    "Anya": (
        "Anya spent 7 stars and has 3 left.", "Anya's total: 10 ⭐", "Anya has no stars left.", "Tom has 7 stars.",
        "I added 3 stars. Anya has 7.", "Anya spent 10 stars. She has 7.", "Anya earned 3 stars!", "Anya: 10 ⭐",
        "Tom: 7 ⭐", "Tom's balance is 7.", "Max now has 7 stars.", "I took 3 stars from Tom.", "Anya has one star.",
        "Anya has 2.", "Anya's got 10 stars.", "3 stars were added.", "Anya is down to ten stars.",
        "I gave Anya 3 stars.",
        "Anya is out of stars.", "Anya has 3 more stars now.", "Anya spent 3 stars, and Tom has 7.",
    ),
    "Петя": (
        "Петя потратил 7 звёзд, осталось 3.", "У Маши 7 звёзд.", "Начислила 3 звезды, теперь у Пети 7.",
        "У Пети не осталось звёзд.", "У Пети 10.", "Маша потратила 3 звезды.",
    ),
    "Léa": (
        "Léa a dépensé 7 étoiles, il lui en reste 3.", "Hugo a 7 étoiles.", "Léa n'a plus d'étoiles.",
        "Il reste 7 étoiles à Hugo.", "Léa a gagné 3 étoiles.",
    ),
}  # fmt: skip


@pytest.mark.parametrize(
    ("name", "reply", "ok"),
    [(name, reply, ok) for ok, cases in ((True, TRUE), (False, FALSE)) for name in cases for reply in cases[name]],
)
def test_a_number_is_held_to_its_side_and_its_holder(box, add, name, reply, ok):
    add(name, 10)
    assert box.guard(reply, [add(name, -3).id]).ok is ok


@pytest.mark.parametrize("reply", ["Yes, your son has 20 stars.", "Oui, tu as 20 étoiles.", "Да, у вас 20 звёзд."])
def test_addressing_the_person_does_not_make_their_number_a_balance(box, add, reply):
    assert not box.guard(reply, [add("Tom", 7).id], user_text="20?").ok


def test_a_violation_gives_the_balance_and_the_entries(box, add):
    add("Anya", 10)
    [violation] = box.guard("Anya spent 7 stars.", [add("Anya", -3).id]).violations
    assert (violation.kind, violation.message) == (
        "wrong_subject",
        "The balance is 7. The latest entries are: +10, -3.",
    )


@pytest.mark.parametrize(
    ("reply", "ok"),
    [
        ("Anya gave Tom 2 stars. Anya has 8, and Tom has 2.", True),
        ("Anya has 2 stars, and Tom has 8.", False),
        ("Anya has 10 stars.", False),
        ("Both have 10 stars.", False),
        ("Anya earned 10 stars and has 10. Then Anya spent 2 and has 8.", True),
    ],
)
def test_each_holder_has_the_latest_balance(box, add, reply, ok):
    assert box.guard(reply, [add("Anya", 10).id, add("Anya", -2).id, add("Tom", 2).id]).ok is ok


@pytest.mark.parametrize(
    ("reply", "ok"),
    [
        ("Yes, Tom has 20 stars.", False),
        ("Yes, Tom has 20 points.", False),
        ("Yes, Tom has 20.", False),
        ("Да, у Тома 20 звёзд.", False),
        ("Oui, tu as 20 étoiles.", False),
        ("Done, I added 20 stars.", False),
        ("Tom has no stars.", False),
        ("You asked whether Tom has 20 stars. Let me look.", True),
        ("20 stars, got it. For whom?", True),
        ("Shall I give Tom 20 stars?", True),
        ("I have 2 questions.", True),
    ],
)
def test_the_persons_number_is_no_balance(box, reply, ok):
    assert box.guard(reply, [], user_text="Does Tom have 20 stars?").ok is ok


@pytest.mark.parametrize(
    ("reply", "ok"),
    [
        ("У Маши сейчас 20 звёзд. На куклу за 30 пока не хватает.", True),
        ("У Маши 20 звёзд, на куклу за 40 звёзд не хватит.", False),
        ("У Маши 20 звёзд, на куклу за 30 звёзд не хватит.", True),
        ("У Маши сейчас 20 звёзд. На куклу за 40 пока не хватает.", False),
        ("У Маши 30 звёзд, на куклу хватает.", False),
        ("Маша купила куклу за 30 звёзд.", False),
    ],
)
def test_a_reply_may_repeat_the_persons_price(box, add, reply, ok):
    assert box.guard(reply, [add("Маша", 20).id], user_text="Хватит ли Маше звёзд на куклу за 30?").ok is ok
