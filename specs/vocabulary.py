"""Words for people, read from `words/<lang>/<book>.toml`. Every language has the same books and keys."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from specs.checks import Source
from specs.languages import LANGS, LANGUAGES, WORDS, Lang

_NUMBERS = (int, float)


def read_book(book: str, lang: Lang = "") -> dict[str, Any]:
    """A file as it stands; empty if there is none. With no language, it is the one that all languages share."""
    file = WORDS.joinpath(lang).joinpath(f"{book}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A table with a `nom` is one leaf: a noun in its cases."""
    for key, value in table.items():
        if isinstance(value, dict) and "nom" not in value:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def entries(book: str) -> Mapping[str, Mapping[Lang, Any]]:
    """The leaves of one book, by dotted key and then by language."""
    flat: dict[str, dict[Lang, Any]] = {}
    for lang in LANGS:
        for key, value in _leaves(read_book(book, lang)):
            flat.setdefault(key, {})[lang] = value
    return flat


@dataclass(frozen=True)
class Noun:
    """A phrase that a template may decline: `{piece:gen}`. A missing form is the nominative."""

    forms: Mapping[str, str]

    def __format__(self, case: str) -> str:
        return self.forms.get(case) or self.forms["nom"]


@dataclass(frozen=True)
class Words:
    """One file's words in one language. Keys that it lacks come from `common`.

    >>> Words("chess", "fr").number(84.70), Words("chess", "en").join(["a", "b", "c"])
    ('84,7', 'a, b and c')
    """

    book: str
    lang: Lang

    def _entry(self, key: str) -> Any:
        return (entries(self.book).get(key) or entries("common")[key])[self.lang]

    def __call__(self, key: str, /, **slots: object) -> str:
        """Fill a template. Numbers in the slots are written as the language writes them."""
        return self._fill(self._entry(key), slots)

    def _fill(self, template: str, slots: Mapping[str, object]) -> str:
        return template.format_map(
            {name: self.number(slot) if isinstance(slot, _NUMBERS) else slot for name, slot in slots.items()}
        )

    def noun(self, key: str, /, **slots: object) -> Noun:
        return Noun({case: self._fill(form, slots) for case, form in self._entry(key).items()})

    def count(self, key: str, amount: int) -> str:
        """An amount with its noun, from forms listed as one, (few,) many."""
        forms = self._entry(key)
        return self._fill(forms[_plural_form(amount, self.lang, len(forms))], {"n": amount})

    def number(self, value: float) -> str:
        return f"{value:.12g}".replace(".", self._entry("decimal_mark"))

    def amount(self, value: float, unit: str) -> str:
        """
        >>> Words("common", "ru").amount(0.4, "kV")
        '0,4 кВ'
        """
        return f"{self.number(value)}{self('percent_gap') if unit == '%' else ' '}{self.symbol(unit)}".strip()

    def symbol(self, unit: str) -> str:
        return str(entries("common").get(f"unit.{unit}", {}).get(self.lang, unit))

    def source(self, source: Source) -> Source:
        """A source with its terms translated.

        >>> from specs.checks import Evidence
        >>> Words("common", "ru").source(Source("PUE table 1.3.6", Evidence.SOURCED)).name
        'ПУЭ табл. 1.3.6'
        """
        return _translated(source, self.lang)

    def join(self, items: Iterable[str]) -> str:
        *head, last = items
        return f"{', '.join(head)} {self('and')} {last}" if head else last


@cache
def _translated(source: Source, lang: Lang) -> Source:
    name = source.name
    for key, term in entries("common").items():
        if key.startswith("source."):
            name = re.sub(rf"\b{term['en']}\b", term[lang], name)
    return Source(name, source.evidence)


def _plural_form(amount: int, lang: Lang, forms: int) -> int:
    """
    >>> [_plural_form(amount, "ru", 3) for amount in (1, 2, 5, 11, 21, 42, 112)]
    [0, 1, 2, 2, 0, 1, 2]
    """
    for modulus, least, most, form in LANGUAGES[lang].plural:
        if least <= (abs(amount) % modulus if modulus else abs(amount)) <= most:
            return min(form, forms - 1)
    return forms - 1


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
