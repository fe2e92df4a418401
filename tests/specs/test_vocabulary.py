from string import Formatter

import pytest

from specs.contract import LANGS
from specs.vocabulary import entries
from tests.samples import ROOT

BOOKS = sorted(path.stem for path in (ROOT / "specs/words/en").glob("*.toml") if path.stem != "language")


@pytest.mark.parametrize("book", BOOKS)
def test_every_entry_is_in_every_language_with_the_same_slots(book):
    for key, entry in entries(book).items():
        assert set(entry) == set(LANGS), key
        templates = [text for text in entry.values() if isinstance(text, str)]
        slots = {frozenset(name for _, name, _, _ in Formatter().parse(text) if name) for text in templates}
        assert len(slots) <= 1, key
