"""The languages that there are: one for each folder of `words/`, described by its `language.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, TypeAlias

WORDS = files("specs").joinpath("words")


@dataclass(frozen=True)
class Language:
    """`words/en/language.toml` explains each attribute."""

    name: str
    order: int
    alphabet: str
    accents: str
    marks: str
    thousands_marks: str
    decimal_marks: str
    plural: list[list[int]]
    piece_letters: list[str]
    capture_sign: str
    lemmatizer: str


def _described() -> dict[str, Language]:
    found = {
        folder.name: Language(**tomllib.loads(folder.joinpath("language.toml").read_text(encoding="utf-8")))
        for folder in WORDS.iterdir()
        if folder.is_dir()
    }
    return dict(sorted(found.items(), key=lambda pair: pair[1].order))


if TYPE_CHECKING:
    Lang: TypeAlias = str
LANGUAGES: Mapping["Lang", Language] = _described()
LANGS: tuple["Lang", ...] = tuple(LANGUAGES)
if not TYPE_CHECKING:
    Lang = Literal[LANGS]


def mixed_with(lang: Lang) -> tuple[Lang, ...]:
    """The language, and the first one of each other alphabet: their words never clash, and people mix them.

    >>> mixed_with("fr"), mixed_with("ru")
    (('fr', 'ru'), ('ru', 'en'))
    """
    chosen = {LANGUAGES[lang].alphabet: lang}
    for other, language in LANGUAGES.items():
        chosen.setdefault(language.alphabet, other)
    return tuple(chosen.values())
