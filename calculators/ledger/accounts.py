"""When two spellings are one account, and when they may be one name in two grammatical cases."""

import re
import unicodedata

from specs.language.lemmas import declined, may_be_nominative, nominative, nominatives

_WORD = re.compile(r"[^\W_]+")
_LATIN_ACCENTS = re.compile(r"(?<= [a-z] ) [\u0300-\u036f]+", re.VERBOSE)


def identity(account: str) -> str:
    """
    >>> identity("  ANYA ") == identity("Anya")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", account).casefold().split())


def _plain(name: str) -> str:
    """
    >>> _plain("Zoé-Léa"), _plain("Алёна Й.")
    ('zoe lea', 'алена й')
    """
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", identity(name)))
    return unicodedata.normalize("NFC", bare).replace("ё", "е").replace("-", " ").replace(".", "")


def _cases(word: str) -> set[str]:
    return {_plain(form) for form in declined(word)}


def words_of(text: str) -> list[str]:
    return _WORD.findall(_plain(text))


def forms_of(account: str) -> frozenset[str]:
    """Each word of a name, in every case.

    >>> forms_of("Оля") >= {"оля", "оле", "олей"}, sorted(forms_of("Jean-Léo"))
    (True, ['jean', 'leo'])
    """
    return frozenset(form for word in words_of(account) for form in _cases(word))


def is_spelling_of(one: str, other: str) -> bool:
    return _plain(one) == _plain(other)


def is_case_of(form: str, name: str) -> bool:
    """
    >>> is_case_of("Оле Ивановой", "Оля Иванова"), is_case_of("Оля", "Оле"), is_case_of("Ивана", "Иванна")
    (True, False, False)
    """
    forms, names = _plain(form).split(), _plain(name).split()
    return len(forms) == len(names) and all(one in _cases(own) for one, own in zip(forms, names, strict=True))


def is_same(one: str, other: str) -> bool:
    return is_case_of(one, other) or is_case_of(other, one)


def looks_inflected(name: str) -> bool:
    """
    >>> [looks_inflected(name) for name in ("Дане", "Мэри", "Гульнара", "Оле Ивановой", "Дане К.")]
    [True, False, False, True, False]
    """
    first, *rest = name.split()
    return nominative(first) != first if rest else not may_be_nominative(first)


def differs_by_ending(account: str, other: str) -> bool:
    """A form that the dictionary lacks is compared by all but its last letter.

    >>> [differs_by_ending(*pair) for pair in (("Ане", "Аня"), ("Павлу", "Павел"), ("Мие", "Мия"), ("Иван", "Иванна"))]
    [True, True, True, False]
    """
    if _WORD.findall(identity(account)) == _WORD.findall(identity(other)):
        return False
    is_unlisted_form = not nominatives(account) and len(declined(other)) > 1
    return is_same(account, other) or (is_unlisted_form and is_spelling_of(account[:-1], other[:-1]))
