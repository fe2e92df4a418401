"""Dictionary forms of words, from the library that `language.toml` names. It is loaded on first use."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from specs.language.patterns import folded
from specs.languages import LANGUAGES, Lang

_LIKELY = 0.02
"""pymorphy3 lists every parse, with its share of a corpus."""
_SHORTEST_INFLECTED = 4
"""Shorter words mean more than their lemmas do: "was" is not "is", and "des" is not "un"."""
_RARE_NAMESAKES = frozenset({"Кола", "Коста", "Даниля", "Миланя", "Камиля"})
"""pymorphy3 finds these as likely as the common names whose dative they share."""


@dataclass(frozen=True)
class Morphology:
    """What a dictionary says of a word.

    Attributes:
        lemmas: Its dictionary forms, folded.
        grammar: OpenCorpora's tags of each likely parse, the likeliest first. Only pymorphy3 gives them.
    """

    lemmas: frozenset[str] = frozenset()
    is_known: bool = False
    is_plural: bool = False
    grammar: tuple[frozenset[str], ...] = ()

    def can_be(self, *tags: str) -> bool:
        return any(parse.issuperset(tags) for parse in self.grammar)


def alphabet_of(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0] if word else ""


@cache
def _analyzer(lang: Lang) -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer(lang=lang)


@lru_cache(maxsize=50_000)
def morphology(word: str, lang: Lang) -> Morphology:
    """
    >>> [sorted(morphology(*pair).lemmas) for pair in (("rooms", "en"), ("людей", "ru"), ("bureaux", "fr"))]
    [['room'], ['человек'], ['bureau']]
    """
    word = word.lower()
    if alphabet_of(word) != LANGUAGES[lang].alphabet:
        return Morphology()
    if LANGUAGES[lang].lemmatizer == "pymorphy3":
        parses = [parse for parse in _analyzer(lang).parse(word) if parse.is_known]
        likely = [parse for parse in parses if parse.score >= _LIKELY]
        return Morphology(
            frozenset(folded(parse.normal_form) for parse in parses),
            is_known=bool(parses),
            is_plural=any({"plur", "nomn"} in parse.tag for parse in parses),
            grammar=tuple(frozenset(parse.tag.grammemes) for parse in likely),
        )
    if len(word) < _SHORTEST_INFLECTED:
        return Morphology(is_known=True)
    import simplemma

    lemma = simplemma.lemmatize(word, lang).lower()
    # With no tags to go by, a plural is a form that differs from its lemma and ends as plurals do.
    is_plural = lemma != word and word.endswith(("s", "x"))
    return Morphology(frozenset([folded(lemma)]), simplemma.is_known(word, lang), is_plural)


def _name_parses(word: str) -> list[Any]:
    for lang, language in LANGUAGES.items():
        if language.lemmatizer == "pymorphy3" and language.alphabet == alphabet_of(word):
            parses = [parse for parse in _analyzer(lang).parse(word.lower()) if "sing" in parse.tag]
            names = [parse for parse in parses if {"Name", "Surn", "Patr"} & parse.tag.grammemes]
            # The dictionary has some first names only as places: София.
            return names or [parse for parse in parses if {"NOUN", "anim"} in parse.tag or "Geox" in parse.tag]
    return []


def nominatives(name: str, case: str = "") -> list[str]:
    """The names that one word may be a form of, the likeliest first. `case` is the case that it stands in, if known.

    >>> nominatives("Оле"), nominatives("Александра"), nominatives("Ани", "gent"), nominatives("Léa")
    (['Оля'], ['Александр', 'Александра'], ['Аня', 'Ани'], [])
    """
    parses = [parse for parse in _name_parses(name) if not case or case in parse.tag]
    # A name that never declines fits every case, so it says least.
    parses.sort(key=lambda parse: "Fixd" in parse.tag)
    return list(dict.fromkeys((parse.inflect({"nomn"}) or parse).word.capitalize() for parse in parses))


def declined(name: str) -> set[str]:
    """A name of one word in every case, in lower case.

    >>> sorted(declined("Оля") - {"оль"}), declined("Léa")
    (['оле', 'олей', 'олею', 'оли', 'олю', 'оля'], {'léa'})
    """
    parses = [parse for parse in _name_parses(name) if "nomn" in parse.tag]
    return {name.lower()} | {form.word for parse in parses for form in parse.lexeme if "sing" in form.tag}


def has_cases(word: str) -> bool:
    """Whether names that are written in this word's alphabet decline.

    >>> has_cases("Мие"), has_cases("Léa")
    (True, False)
    """
    return any(each.lemmatizer == "pymorphy3" and each.alphabet == alphabet_of(word) for each in LANGUAGES.values())


def is_first_name(word: str) -> bool:
    """Whether the dictionary has the word as a first name in any case, however rare that reading is.

    >>> [is_first_name(word) for word in ("Свете", "Посуда", "Léa")]
    [True, False, False]
    """
    return any(parse.is_known and "Name" in parse.tag for parse in _name_parses(word))


def may_be_nominative(word: str) -> bool:
    """A man's name whose genitive is also its accusative ends there as a woman's name does.

    >>> [may_be_nominative(word) for word in ("Оля", "Оле", "Пети", "Ивана", "Léa")]
    [True, False, False, True, True]
    """
    cases = {str(parse.tag.case) for parse in _name_parses(word)}
    return not cases or "nomn" in cases or cases >= {"gent", "accs"}


def nominative(word: str, case: str = "") -> str:
    """The one name that a word is a form of. If there may be several, it is the word itself.

    >>> nominative("Оле"), nominative("Александра"), nominative("Александра", "gent"), nominative("Дане", "datv")
    ('Оля', 'Александра', 'Александр', 'Дане')
    """
    # The dative comes first: people write "Алисе" for Алиса far more often than for a name that never declines.
    names = nominatives(word, case or "datv") or ([] if case or may_be_nominative(word) else nominatives(word))
    declining = [name for name in names if len(declined(name)) > 1 and name not in _RARE_NAMESAKES]
    return declining[0] if len(declining) == 1 else word


@cache
def name_dictionary_versions() -> dict[str, str]:
    """The releases that decide how names decline."""
    return {package: version(package) for package in ("pymorphy3", "pymorphy3-dicts-ru")}
