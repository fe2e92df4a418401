"""When two spellings are one account, and when they may be one name in two grammatical cases."""

import re
import unicodedata
from functools import cache

from specs.vocabulary import entries

_WORD = re.compile(r"[^\W_]+")
_LATIN_ACCENTS = re.compile(r"(?<= [a-z] ) [\u0300-\u036f]+", re.VERBOSE)
_CASE_ENDINGS = ("а", "я", "ы", "и", "е", "у", "ю", "ь", "й", "ой", "ей", "ою", "ею", "ом", "ем", "ью")
_FLEETING_VOWEL = re.compile(r"[ео] (?= [лкц] $ )", re.VERBOSE)
_IRREGULAR_STEMS = {"лев": "льв"}
_SHORTEST_STEM = 2
_SEXES = ("boy", "girl", "either")
_INFLECTED = re.compile(r"[А-ЯЁ] [а-яё]+ [еуюиы]", re.VERBOSE)
_ENDINGS = {"а": "ы и е у ой ей", "я": "и е ю ей", "й": "я ю е и ем", "ь": "я ю е и ем ью"}


def identity(account: str) -> str:
    """
    >>> identity("  ANYA ") == identity("Anya")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", account).casefold().split())


def _plain(name: str) -> str:
    """
    >>> _plain("Zoé-Léa"), _plain("Алёна Й.")
    ('zoe lea', 'алена й.')
    """
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", identity(name)))
    return unicodedata.normalize("NFC", bare).replace("ё", "е").replace("-", " ")


def _cases(name: str) -> set[str]:
    if name[-1] in _ENDINGS:
        return {name[:-1] + ending for ending in _ENDINGS[name[-1]].split()}
    stems = {name, _IRREGULAR_STEMS.get(name) or _FLEETING_VOWEL.sub("", name)}
    return {stem + ending for stem in stems for ending in ("а", "у", "е", "ом", "ем")}


def forms_of(account: str) -> frozenset[str]:
    """Each word of a name, in every case.

    >>> sorted(forms_of("Оля")), sorted(forms_of("Léa"))
    (['оле', 'олей', 'оли', 'олю', 'оля'], ['lea'])
    """
    words = _WORD.findall(_plain(account))
    return frozenset(words).union(*(_cases(word) for word in words if not word.isascii()))


def is_case_of(form: str, name: str) -> bool:
    """
    >>> is_case_of("Оле Ивановой", "Оля Иванова"), is_case_of("Оля", "Оле"), is_case_of("Ивана", "Иванна")
    (True, False, False)
    """
    forms, names = _plain(form).split(), _plain(name).split()
    return len(forms) == len(names) and all(one in {own, *_cases(own)} for one, own in zip(forms, names, strict=True))


def is_given_name(name: str) -> bool:
    return _plain(name) in _given_names()


@cache
def _given_names() -> dict[str, str]:
    """An ending does not tell "Оля" from "Ола", so only a known name is put back into the nominative."""
    return {_plain(name): name for sex in _SEXES for name in _listed(sex, "ru")}


def _listed(sex: str, lang: str) -> list[str]:
    return str(entries("reading_brief_ledger")[f"name.{sex}"][lang]).split(" | ")


@cache
def _sexes() -> dict[str, str]:
    return {_plain(name): sex for sex in _SEXES for lang in ("en", "ru", "fr") for name in _listed(sex, lang)}


def sex_of(name: str) -> str | None:
    """None for what is not a known first name in the nominative.

    >>> [sex_of(name) for name in ("Петя", "lea", "Sam", "Пете", "Dishes")]
    ['boy', 'girl', 'either', None, None]
    """
    return _sexes().get(_plain(name))


def nominative(name: str, *, is_inflected: bool = False) -> str:
    """The name as it is, unless it is a case of just one known name.

    >>> nominative("Оле"), nominative("Александра"), nominative("Александра", is_inflected=True)
    ('Оля', 'Александра', 'Александр')
    """
    if name.isascii() or (is_given_name(name) and not is_inflected):
        return name
    form = _plain(name)
    found = [known for plain, known in _given_names().items() if plain[0] == form[:1] and form in _cases(plain)]
    return found[0] if len(found) == 1 else name


def is_dative(name: str) -> bool:
    """
    >>> [is_dative(name) for name in ("Пете", "Ивану", "Петя", "Пети", "Петю")]
    [True, True, False, False, False]
    """
    is_accusative = name.endswith(("у", "ю")) and nominative(name).endswith(("а", "я"))
    return name.endswith(("е", "у", "ю")) and looks_inflected(name) and not is_accusative


def looks_inflected(name: str) -> bool:
    """
    >>> [looks_inflected(name) for name in ("Гульнаре", "Мэри", "Гульнара", "Оле Ивановой", "Гульнаре К.")]
    [True, False, False, True, False]
    """
    first, *rest = name.split()
    is_known = nominative(first) != first
    return is_known if rest else bool(_INFLECTED.fullmatch(first)) and not is_given_name(first)


def _stems(word: str) -> set[str]:
    stems = {word.removesuffix(ending) for ending in _CASE_ENDINGS}
    stems |= {_FLEETING_VOWEL.sub("", word), _IRREGULAR_STEMS.get(word, word)}
    return {word} | {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def _words(text: str) -> list[set[str]]:
    return [_stems(word) for word in _WORD.findall(_plain(text))]


def _alike(ones: list[set[str]], others: list[set[str]]) -> bool:
    return len(ones) == len(others) > 0 and all(one & other for one, other in zip(ones, others, strict=True))


def differs_by_ending(account: str, other: str) -> bool:
    """
    >>> [differs_by_ending(*pair) for pair in (("Ане", "Аня"), ("Павлу", "Павел"), ("Иван", "Иванна"))]
    [True, True, False]
    """
    return _WORD.findall(identity(account)) != _WORD.findall(identity(other)) and _alike(_words(account), _words(other))


def is_named(account: str, text: str) -> bool:
    """
    >>> is_named("Аня", "Дай Ане 5"), is_named("Anya", "Anya's stars"), is_named("Anya", "Tanya")
    (True, True, False)
    """
    name, words = _words(account), _words(text)
    if not name:
        return identity(account) in identity(text)
    return any(_alike(name, words[at : at + len(name)]) for at in range(len(words)))
