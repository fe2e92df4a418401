"""Messages that tell a story, lean on the last answer, or use words that the ledger does not know."""

import pytest

from calculators.ledger.brief import read_booking, read_question
from calculators.ledger.names import nominative
from tests.calculators.ledger.test_conversation import allowed, said, traces

CHILDREN = ("Emma", "Jack", "Маша", "Петя", "Léa", "Hugo")


def entry_of(brief):
    values = read_booking(brief).values
    return (nominative(values["account"]), values["amount"]) if values else None


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("2 stars each for Emma and Jack for walking the dog", {("Emma", 2), ("Jack", 2)}),
        ("2 stars each for Emma, Hugo and Jack", {("Emma", 2), ("Hugo", 2), ("Jack", 2)}),
        ("2 étoiles chacun pour Léa et Hugo, ils ont sorti le chien", {("Léa", 2), ("Hugo", 2)}),
        ("По 2 звезды Маше и Пете", {("Маша", 2), ("Петя", 2)}),
        ("Give Emma and Léa 2 stars each for helping Jack and Hugo", {("Emma", 2), ("Léa", 2)}),
        ("Jack wants to trade 5 stars for 30 minutes of Minecraft, go ahead", {("Jack", -5)}),
        ("Петя хочет обменять 5 звёзд на мультик", {("Петя", -5)}),
        ("Hugo veut échanger 5 étoiles contre un bonbon", {("Hugo", -5)}),
        ("петя минус 1 не убрал игрушки", {("Петя", -1)}),
        ("jack minus 2 made a mess", {("Jack", -2)}),
        ("Запиши Маше звёздочку, она полила цветы", {("Маша", 1)}),
        ("Сними у Пети балл", {("Петя", -1)}),
        ("Emma totally earned 3 stars at school", {("Emma", 3)}),
        ("Маша честно заработала 3 звезды в саду", {("Маша", 3)}),
        ("Il faut enlever 2 étoiles à Hugo", {("Hugo", -2)}),
        ("Надо добавить Маше 2 звезды", {("Маша", 2)}),
        ("Emma did great and Jack totally earned 3 stars", {("Jack", 3)}),
        ("Donne 3 belles étoiles à Léa", {("Léa", 3)}),
        ("Emma didn't whine so give her 2 stars", {("Emma", 2)}),
        *[
            (text, set())
            for text in (
                "2 stars for Emma and Jack", "Emma wants 5 stars", "Emma needs to earn 5 stars", "Emma turned 7",
                "did Jack get 5 stars", "Jack reached 10 stars", "Léa a déjà 5 étoiles", "Маша хочет звезду",
                "Léa a maintenant 5 étoiles", "emma kindly gave jack 2 stars", "Give Emma 2 cookies",
                "Jack still has 5 stars", "Est-ce que Léa a gagné 2 étoiles", "Кукла стоит 5 звёзд, Маша",
                "Jack is on 5 stars", "Léa n'a que 5 étoiles", "Emma's teacher kindly gave her 2 stars",
            )
        ],
    ],
)  # fmt: skip
def test_a_model_may_book_what_the_known_words_leave_possible(text, entries):
    assert allowed(said(text), *CHILDREN) == entries


@pytest.mark.parametrize(
    ("text", "name"),
    [("Jack blew 3 stars on candy", "Jack"), ("Петя профукал 3 звезды", "Петя"), ("Hugo a claqué 3 étoiles", "Hugo")],
)
def test_the_sign_of_an_unknown_verb_is_the_models_to_read_once(add, text, name):
    assert not entry_of(said(text))
    assert allowed(said(text), *CHILDREN) == {(name, 3), (name, -3)}
    assert traces(said("yes", said(text)), -3, name)
    assert not allowed(said("Thanks", said(text), said("Hello")), name)
    assert not allowed(said(text, results=[add(name, 3)]), *CHILDREN)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Pardon, c'était pour Hugo, pas pour Léa", "Léa", "Hugo"),
        ("Oops, that was for Jack, not Emma", "Emma", "Jack"),
        ("Sorry, I meant Jack", "Emma", "Jack"),
        ("Ой, это не Маше, а Пете", "Маша", "Петя"),
    ],
)
def test_an_entry_for_the_wrong_child_is_moved_once(add, text, first, second):
    booked = said(f"{first} +5", results=[add(first, 5)])
    assert allowed(said(text, booked), *CHILDREN) == {(first, -5), (second, 5)}
    back = add(first, -5)
    assert allowed(said(text, booked, results=[back]), *CHILDREN) == {(second, 5)}
    assert not allowed(said(text, booked, results=[back, add(second, 5)]), *CHILDREN)


@pytest.mark.parametrize(
    "text", ["Was it for Jack, not Emma?", "I meant for helping Jack", "It was for Emma, not Jack", "Jack is not home"]
)
def test_other_talk_moves_no_entry(add, text):
    assert not allowed(said(text, said("Emma +5", results=[add("Emma", 5)])), *CHILDREN)


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Jack hit his sister, take away 2 stars", ("Jack", -2)),
        ("Emma was so helpful, she folded the laundry without being asked. Let's give her 4 stars!", ("Emma", 4)),
        ("Emma got an A on her spelling test, five stars for her", ("Emma", 5)),
        ("Петя опять нагрубил бабушке, сними 2 звезды", ("Петя", -2)),
        ("Маша сегодня умница, сама сделала все уроки. Добавь ей 4 звёздочки", ("Маша", 4)),
        ("Петя получил пятёрку по математике, дай ему три звезды", ("Петя", 3)),
        ("Hugo a encore tapé sa sœur, enlève-lui 2 étoiles", ("Hugo", -2)),
        ("Léa a été adorable, elle a mis la table toute seule. Tu peux lui ajouter 4 étoiles ?", ("Léa", 4)),
        ("Léa a eu 18/20 en dictée, elle mérite trois étoiles", ("Léa", 3)),
        ("Запиши Маше звёздочку, она полила цветы", ("Маша", 1)),
    ],
)
def test_an_order_is_about_the_subject_of_the_story_before_it(text, entry):
    assert entry_of(said(text)) == entry
    assert allowed(said(text), *CHILDREN) == {entry}


@pytest.mark.parametrize(
    "text",
    [
        "Jack hit his sister, give her 2 stars", "Jack hit his sister, take 2 stars from her", "Add 3 more",
        "Jack was hit by his brother, take away 2 stars", "Jack's brother lied, take away 2 stars",
        "Jack hit Tom, take away 2 stars", "Room is clean, give her 2 stars", "Jack lost his shoe, 2 stars",
        "Emma and her friend tidied up, add 2 stars", "Emma was ill, Mom cooked, give her 2 stars",
        "Петю ударила сестра, сними 2 звезды", "Hugo a été tapé par sa sœur, enlève-lui 2 étoiles",
        "Emma was kind, I earned 2 stars", "Emma helped, give them 2 stars", "Emma says, give her 5 stars",
        "Emma helped her sister, give her 2 stars", "Jack was rude, don't take 2 stars",
        "Jack cried, his brother hit him, take away 2 stars", "Jack was rude, take away 2 stars?",
        "Jack got hit, take away 2 stars", "Emma cried, the baby bit her, take 2 stars", "Маша гуляет, сегодня минус 5",
        "Emma had a test. She got 9 points", "Emma went shopping, she spent 5",
    ],
)  # fmt: skip
def test_a_story_that_may_be_about_another_is_asked_about(text):
    assert not entry_of(said(text))


@pytest.mark.parametrize(
    ("question", "name", "text", "amount"),
    [
        ("How many stars does Jack have?", "Jack", "Add 3 more for homework", 3),
        ("Сколько звёзд у Пети?", "Петя", "Добавь ему ещё 3 за чтение", 3),
        ("Hugo en est à combien ?", "Hugo", "Rajoute-lui 3 pour les devoirs", 3),
        ("Jack's balance", "Jack", "He lied, take away 2", -2),
        *[
            ("Jack's balance", "Jack", text, None)
            for text in (
                "Give her 3", "Add 3 for his sister", "add 3 for emma", "+3 xavi", "3", "I earned 3 stars",
                "Give everyone 3 stars", "Xavi was good, add 3",
            )
        ],
        ("Jack +1 for helping Tom", "Jack", "Give him 3", None),
    ],
)  # fmt: skip
def test_a_follow_up_is_about_the_account_of_the_last_answer(box, add, question, name, text, amount):
    add(name, 5)
    asked = said(question, results=[box.call("read_points", {"account": name})])
    assert entry_of(said(text, asked)) == (amount and (name, amount))
    assert not entry_of(said(text, asked, said("Hello")))


@pytest.mark.parametrize(
    ("text", "account"),
    [
        ("Хватит ли Маше звёзд на куклу за 30?", "Маша"),
        ("Does Emma have enough stars for a doll that costs 30?", "Emma"),
        ("Léa a assez d'étoiles pour une glace ?", "Léa"),
        ("solde de Hugo stp", "Hugo"),
        ("Hugo en est à combien ?", "Hugo"),
        ("What's Jack at?", "Jack"),
    ],
)
def test_a_balance_is_asked_for_in_many_ways(text, account):
    assert nominative(read_question(said(text)).values["account"]) == account
    assert not entry_of(said(text))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2 stars each for Emma and Jack", "one entry at a time"),
        ("Oops, undo that", "the opposite sign"),
        ("what's everyone at? Emma and Jack", "one name to a message"),
    ],
)
def test_a_question_says_what_to_write(text, advice):
    assert advice in read_booking(said(text)).questions[0]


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
