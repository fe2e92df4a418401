"""A phrase in every language at once, for code that refuses before it knows who will read the refusal."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from specs.languages import LANGS, Lang
from specs.vocabulary import Words, entries

BOOK = "errors"


@dataclass(frozen=True)
class Wording:
    """Plain data, so it can be copied, pickled and sent as JSON. As a `str` it is the English."""

    texts: Mapping[Lang, str]

    def __call__(self, lang: Lang) -> str:
        return self.texts.get(lang, self.texts["en"])

    def __str__(self) -> str:
        return self("en")


def in_each_language(write: Callable[[Lang], str]) -> Wording:
    return Wording({lang: write(lang) for lang in LANGS})


def say(key: str, /, **slots: object) -> Wording:
    """An entry of `errors.toml`. A slot may itself be a wording.

    >>> say("bound.le", limit=0.5)("fr"), str(say("table.too_large", most=100, what=say("table.pages")))[:33]
    ('au plus 0,5', 'The file has more than 100 pages.')
    """
    return say_from(BOOK, key, **slots)


def say_from(book: str, key: str, /, **slots: object) -> Wording:
    return in_each_language(
        lambda lang: Words(book, lang)(key, **{name: _spelled(slot, lang) for name, slot in slots.items()})
    )


def _spelled(slot: object, lang: Lang) -> object:
    if isinstance(slot, Wording):
        return slot(lang)
    # A whole number from a user may be too large for a float.
    return str(slot) if isinstance(slot, int) else slot


def figure(value: float, form: str) -> Wording:
    """
    >>> figure(2.5, ".2f")("ru")
    '2,50'
    """
    return in_each_language(lambda lang: format(value, form).replace(".", Words(BOOK, lang)("decimal_mark")))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def cited(value: object, longest: int = 60) -> Wording:
    """Input, or a name, in each language's quotation marks, cut short if it is long.

    >>> cited("e5")("en"), cited("e5")("ru")
    ("'e5'", '«e5»')
    """
    quotes = entries(BOOK)["quote"]
    return in_each_language(
        lambda lang: shortened(quotes[lang].format(text=value(lang) if isinstance(value, Wording) else value), longest)
    )


def joined(parts: Iterable[Wording | str], separator: str = "comma") -> Wording:
    """`separator` is a key of the vocabulary."""
    listed = list(parts)
    return in_each_language(
        lambda lang: Words(BOOK, lang)(separator).join(str(_spelled(part, lang)) for part in listed)
    )


def either(choices: Iterable[Wording | str]) -> Wording:
    """
    >>> either("abc")("fr")
    'a, b ou c'
    """
    *others, last = choices
    return joined([joined(others), last], "or") if others else joined([last])
