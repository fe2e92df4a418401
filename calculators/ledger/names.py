"""When two spellings are one account, and when they may be one name in two grammatical cases."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_CASE_ENDINGS = ("а", "я", "ы", "и", "е", "у", "ю", "ь", "й", "ой", "ей", "ою", "ею", "ом", "ем", "ью")
_FLEETING_VOWEL = re.compile(r"[ео] (?= [лкц] $ )", re.VERBOSE)
_IRREGULAR_STEMS = {"лев": "льв"}
_SHORTEST_STEM = 2


def identity(account: str) -> str:
    """
    >>> identity("  ANYA ") == identity("Anya")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", account).casefold().split())


def _stems(word: str) -> set[str]:
    stems = {word.removesuffix(ending) for ending in _CASE_ENDINGS}
    stems |= {_FLEETING_VOWEL.sub("", word), _IRREGULAR_STEMS.get(word, word)}
    return {word} | {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def _words(text: str) -> list[set[str]]:
    return [_stems(word) for word in _WORD.findall(identity(text).replace("ё", "е"))]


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
