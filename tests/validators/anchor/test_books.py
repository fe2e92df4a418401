"""Every phrase of every book comes with an example, which runs here."""

import re

import pytest

from calculators.building.tools import AUDIT_PLAN, DESIGN_BUILDING
from calculators.substation.tools import DESIGN_SUBSTATION
from specs.files import LoadListOptions
from specs.language.plain import normalize
from specs.languages import LANGS, WORDS
from specs.vocabulary import read_book
from validators.anchor import brief_of
from validators.anchor.answers import options_in
from validators.anchor.books import COMMON, Node, Reference, book_of, reply_book
from validators.anchor.hearing import hear
from validators.anchor.matcher import PLACES, Matcher
from validators.anchor.pieces import pieces_of

REQUESTS = {tool.phrases.book: tool.request for tool in (AUDIT_PLAN, DESIGN_BUILDING, DESIGN_SUBSTATION)}
REQUESTS["reading_files"] = LoadListOptions
NAMES = sorted({file.name.removesuffix(".toml") for file in WORDS.joinpath("en").iterdir()})
BOOKS = [name for name in NAMES if any("phrases" in read_book(name, lang) for lang in ("", *LANGS))]
OF_REPLIES = ["reading_accounts", "reading_board", "reading_games", "reading_results"]


@pytest.mark.parametrize("lang", ["", *LANGS])
@pytest.mark.parametrize("name", OF_REPLIES)
def test_each_example_of_a_reply_is_matched_by_its_phrase(name, lang):
    book, faults = reply_book(name, lang or "en"), []
    for pattern, example in read_book(name, lang).get("phrases", {}).items():
        text = normalize(example).text
        pieces = pieces_of(text, lang or "en", has_moves=name in ("reading_board", "reading_games"))
        if pattern not in [book.patterns[found.rank] for found in Matcher(book, text, pieces).cover().values()]:
            faults.append(example)
    assert faults == []


@pytest.mark.parametrize("lang", ["", *LANGS])
@pytest.mark.parametrize("name", [name for name in BOOKS if name not in OF_REPLIES])
def test_each_example_is_wholly_read_by_its_phrase(name, lang):
    own, has_moves = lang or "en", name == "reading_talk"
    book, faults = book_of("" if name == COMMON else name, own, REQUESTS.get(name)), []
    for pattern, example in read_book(name, lang).get("phrases", {}).items():
        text = normalize(example).text
        cover = Matcher(book, text, pieces_of(text, own, has_moves=has_moves)).cover()
        is_used = pattern in [book.patterns[found.rank] for found in cover.values()]
        unread = [each.quote for each in hear(book, text, own, has_moves=has_moves).unread]
        if not is_used or (unread and name != COMMON and not re.search(":(noun|beings)}", pattern)):
            faults.append((example, unread))
    assert faults == []


def references(node: Node):
    for step, onward in node.steps.items():
        if isinstance(step, Reference):
            yield step.name
        yield from references(onward)
    for onward in (*node.words.values(), *node.stems.values()):
        yield from references(onward)


@pytest.mark.parametrize("name", BOOKS)
def test_a_phrase_refers_only_to_words_that_some_language_has(name):
    books = [
        reply_book(name, lang) if name in OF_REPLIES else book_of(name, lang, REQUESTS.get(name)) for lang in LANGS
    ]
    trees = [tree for book in books for tree in (book.phrases, *book.words.values(), *book.cues.values())]
    assert {each for tree in trees for each in references(tree)} <= {
        *PLACES,
        *(w for book in books for w in book.words),
    }


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("header row 2, column 3 is the quantity, column 4 is the load in W, ignore column 5", "en"),
        ("заголовок в строке 2, столбец 3 — количество, столбец 4 — нагрузка в Вт, пропустить столбец 5", "ru"),
        ("en-tête ligne 2, colonne 3 : quantité, colonne 4 : charge en W, ignorer la colonne 5", "fr"),
    ],
)
def test_a_person_can_say_what_each_column_holds(text, lang):
    columns = [{"column": at, "holds": own} for at, own in ((3, "quantity"), (4, "load_w"), (5, "ignore"))]
    assert options_in(LoadListOptions, brief_of(text, lang), {}) == {"header_row": 2, "columns": columns}
