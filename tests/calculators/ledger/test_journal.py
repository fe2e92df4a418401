import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from openpyxl import load_workbook

from calculators.ledger.journal import read_points
from specs.contract import LANGS
from specs.errors import InvalidInput, NeedsInput
from specs.ledger import ReadPointsRequest


def test_the_balance_is_derived_and_the_table_is_whole(box, add):
    for _ in range(24):
        add("Anya", 2, reason="=1+1")
    spent = add(" ANYA ", -8)
    assert (spent.result["account"], spent.result["count"], len(spent.result["entries"])) == ("Anya", 25, 20)
    assert spent.result["entries"][-1] == {"number": 25, "amount": -8, "reason": "dishes", "balance": 40}
    sheet = load_workbook(io.BytesIO(box.artifact(spent.id, "points.xlsx"))).active
    assert (sheet.max_row, sheet["D2"].value, sheet["D2"].data_type) == (26, "=1+1", "s")
    assert box.replay(spent.id).equal


def test_a_key_counts_once(add):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: add("Anya", 1, key=f"k{number % 10}"), range(30)))
    again = add("anya", 1, key="k1")
    assert (again.result["balance"], again.result["repeated"]) == (10, True)
    assert "Nothing was added" in again.text
    for account, amount in (("Anya", 2), ("Petya", 1)):
        with pytest.raises(InvalidInput, match="new key"):
            add(account, amount, key="k1")


@pytest.mark.parametrize(
    ("account", "amount", "said"), [("Anya", -6, "has 5"), ("Anya", 0, "positive"), (" ", 1, "blank")]
)
def test_refusals_say_why(add, account, amount, said):
    add("Anya", 5)
    with pytest.raises(InvalidInput, match=said):
        add(account, amount)


def test_an_unknown_account_lists_the_known_ones(box, add):
    add("Аня", 5)
    read = box.call("read_points", {"account": "Оля"})
    assert (read.result["balance"], read.result["known_accounts"]) == (0, ["Аня"])
    assert box.artifact(read.id, "points.xlsx")


@pytest.mark.parametrize(
    ("known", "form"),
    [
        ("Аня", "Ане"),
        ("Андрей", "Андрею"),
        ("Пётр", "Петру"),
        ("Лев", "Льву"),
        ("Коля", "Коле"),
        ("Алиса", "Алисе"),
        ("Гульнара", "Гульнаре"),
    ],
)
def test_an_inflected_name_finds_its_account(box, add, known, form):
    assert add(form, 5).result["account"] == known
    assert add(form, 1).result["balance"] == box.call("read_points", {"account": form}).result["balance"] == 6


def test_a_name_that_is_not_certain_is_asked_for(add):
    add("Александр", 1)
    for name in ("Александра", "Дане"):
        with pytest.raises(NeedsInput, match=name):
            add(name, 1)
    add("Даня", 1)
    assert add("Дане", 1).result["balance"] == 2
    add("Мия", 1)
    with pytest.raises(NeedsInput, match="Мия"):
        add("Мие", 1)


def test_like_names_stay_possible(add):
    for name in ("Саша", "Маша", "Иван", "Иванна", "Александр", "Александра К.", "Юля", "Юлия"):
        assert add(name, 1).result["balance"] == 1


@pytest.mark.parametrize("lang", LANGS)
def test_the_guard_passes_the_ledgers_own_text(box, add, lang):
    results = [add("Аня", 21, key="k", lang=lang), add("Аня", -4, lang=lang), add("Аня", 21, key="k", lang=lang)]
    results += [box.call("read_points", {"account": name, "lang": lang}) for name in ("Аня", "Ани")]
    for result in results:
        assert box.guard(result.text, [result.id]).ok, result.text


@pytest.mark.parametrize(
    "reply",
    [
        "Anya now has {} stars.",
        "Anya now has {} points.",
        "Теперь у Ани {} звёзд.",
        "Теперь у Ани {} баллов.",
        "Anya a maintenant {} étoiles.",
    ],
)
def test_the_guard_refuses_a_wrong_or_stale_balance(box, add, reply):
    booked = [add("Anya", amount) for amount in (4, 3, 5)][-1]
    assert [box.guard(reply.format(balance), [booked.id]).ok for balance in (12, 13, 7, 5)] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Léa", "Lea"), ("Zoe", "ZOÉ"), ("Jean-Luc", "Jean Luc"), ("Алёна", "Алена"), ("Оля К", "Оля К.")],
)
def test_accents_and_hyphens_make_no_second_account(add, first, second):
    add(first, 2)
    booked = add(second, 3).result
    assert (booked["account"], booked["balance"]) == (first, 5)


def test_a_journal_that_has_both_spellings_keeps_both():
    journal = [
        {"kind": "points", "account": name, "amount": size, "reason": ""} for name, size in (("Léa", 2), ("Lea", 3))
    ]
    assert [read_points(ReadPointsRequest(account=name), journal).result.balance for name in ("Léa", "Lea")] == [2, 3]
