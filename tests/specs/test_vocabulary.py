from string import Formatter

import pytest

from specs.contract import LANGS
from specs.vocabulary import entries, read_book
from tests.samples import ROOT

NAMES = sorted(path.stem for path in (ROOT / "specs/words/en").glob("*.toml") if path.stem != "language")
# A book of phrases has what each language needs.
BOOKS = [name for name in NAMES if "words" not in read_book(name, "en")]


@pytest.mark.parametrize("book", BOOKS)
def test_every_entry_is_in_every_language_with_the_same_slots(book):
    for key, entry in entries(book).items():
        assert set(entry) == set(LANGS), key
        templates = [text for text in entry.values() if isinstance(text, str)]
        slots = {frozenset(name for _, name, _, _ in Formatter().parse(text) if name) for text in templates}
        assert len(slots) <= 1, key


@pytest.mark.parametrize("lang", LANGS)
def test_every_language_has_every_book(lang):
    assert [name for name in NAMES if not read_book(name, lang)] == []
