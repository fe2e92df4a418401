"""Words for people in English, Russian and French, read from `words/*.toml`.

A leaf of those files is a table with one entry for each language.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from specs.checks import Source
from specs.contract import Lang

_NUMBERS = (int, float)


@cache
def entries(book: str) -> Mapping[str, Mapping[str, Any]]:
    """The leaves of one file, by dotted key."""
    flat: dict[str, Mapping[str, Any]] = {}

    def gather(prefix: str, table: Mapping[str, Any]) -> None:
        for key, value in table.items():
            if "en" in value:
                flat[prefix + key] = value
            else:
                gather(f"{prefix}{key}.", value)

    gather("", tomllib.loads(files("specs").joinpath("words", f"{book}.toml").read_text(encoding="utf-8")))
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
        return self._fill(forms[min(_plural_form(amount, self.lang), len(forms) - 1)], {"n": amount})

    def number(self, value: float) -> str:
        return f"{value:.12g}".replace(".", self._entry("decimal_mark"))

    def amount(self, value: float, unit: str) -> str:
        """
        >>> Words("common", "ru").amount(0.4, "kV")
        '0,4 кВ'
        """
        symbol = entries("common").get(f"unit.{unit}", {}).get(self.lang, unit)
        return f"{self.number(value)}{self('percent_gap') if unit == '%' else ' '}{symbol}".strip()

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


def _plural_form(amount: int, lang: Lang) -> int:
    """
    >>> [_plural_form(amount, "ru") for amount in (1, 2, 5, 11, 21, 42, 112)]
    [0, 1, 2, 2, 0, 1, 2]
    """
    if lang != "ru":
        return int(amount > 1 or (amount == 0 and lang == "en"))
    if amount % 100 in range(11, 15):
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(amount % 10, 2)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
