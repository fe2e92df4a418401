"""Lists of lines that are put together from the pieces of everyday speech."""

import random

import pytest

from calculators.substation.tools import DESIGN_SUBSTATION
from validators.anchor import brief_of
from validators.anchor.reading import read_for

LIST_WORDS = {
    "en": {
        "counts": ("one", "two", "three", "four"),
        "first": ("{n} lines of {a} A", "{n} {a} A feeders", "{n} feeders, {a} A each", "{n} lines: {a} A each",
                  "{n} of {a} A", "{n} feeders at {a} A"),
        "one": ("one of {a} A", "one at {a} A", "another of {a} A", "a {a} A", "a {a} A one", "a line of {a} A",
                "one more of {a} A", "a single {a} A line", "a smaller one of {a} A", "1 x {a} A"),
        "many": ("{n} of {a} A", "{n} more of {a} A", "{n} lines of {a} A", "{n} at {a} A each", "{n} x {a} A"),
        "part": ("one of them {a} A", "of which one is {a} A", "the last one {a} A", "but one is {a} A",
                 "one of the lines is {a} A", "including one of {a} A", "the second of {a} A", "except one of {a} A"),
        "joins": (" and ", ", ", ", and ", "; ", " plus ", ". And "),
    },
    "ru": {
        "counts": ("одна", "две", "три", "четыре"),
        "first": ("{n} линии по {a} А", "{n} линии на {a} А", "{n} линии {a} А", "{n} линии, каждая {a} А",
                  "{n} по {a} А", "{n} линии: по {a} А"),
        "one": ("одна {a} А", "одна на {a} А", "ещё одна на {a} А", "линия {a} А", "одна линия на {a} А", "ещё {a} А"),
        "many": ("{n} по {a} А", "ещё {n} по {a} А", "{n} линии по {a} А", "{n} на {a} А"),
        "part": ("из них одна {a} А", "одна из них {a} А", "последняя {a} А", "вторая {a} А", "одна из линий {a} А",
                 "в том числе одна на {a} А", "но одна на {a} А", "причём одна {a} А"),
        "joins": (" и ", ", ", "; ", " плюс ", ". И "),
    },
    "fr": {
        "counts": ("un", "deux", "trois", "quatre"),
        "first": ("{n} départs de {a} A", "{n} lignes à {a} A", "{n} départs, {a} A chacun", "{n} départs {a} A",
                  "{n} départs de {a} A chacun", "{n} départs : {a} A chacun"),
        "one": ("un de {a} A", "une de {a} A", "un à {a} A", "un autre de {a} A", "un départ de {a} A", "un {a} A",
                "un seul de {a} A", "un petit de {a} A", "un en {a} A", "1 de {a} A"),
        "many": ("{n} de {a} A", "{n} autres de {a} A", "{n} départs de {a} A", "{n} à {a} A"),
        "part": ("dont un de {a} A", "l'un d'eux de {a} A", "le dernier de {a} A", "sauf un de {a} A",
                 "mais un de {a} A", "le deuxième de {a} A", "un des départs fait {a} A", "l'un de {a} A"),
        "joins": (" et ", ", ", ", et ", " ; ", " + ", ". Et "),
    },
}  # fmt: skip


def load_list(chance, words):
    """A list in words, and the sum of its currents."""
    sizes = chance.sample([63, 100, 125, 160, 250, 315, 400], 3)
    kinds = chance.choice([["part"], ["one"], ["many"], chance.choices(["one", "many"], k=2)])
    text, total = "", 0
    for kind, size in zip(["first", *kinds], sizes, strict=False):
        count = chance.randint(2, 4) if kind in ("first", "many") else 1
        join = {"first": "", "part": ", "}.get(kind, chance.choice(words["joins"]))
        text += join + chance.choice(words[kind]).format(n=chance.choice([count, words["counts"][count - 1]]), a=size)
        total += count * size - (sizes[0] if kind == "part" else 0)
    return text, total


@pytest.mark.thorough
@pytest.mark.parametrize("lang", LIST_WORDS)
def test_a_generated_list_is_read_right_or_asked_about(lang):
    chance, right, wrong = random.Random(1), 0, []
    for _ in range(500):
        text, total = load_list(chance, LIST_WORDS[lang])
        reading = read_for(DESIGN_SUBSTATION, brief_of(text, lang))
        if not reading.unread and not reading.doubts:
            if sum(load["current_a"] * load.get("count", 1) for load in reading.values["loads"]) == total:
                right += 1
            else:
                wrong.append(text)
    assert wrong == []
    assert right > 150
