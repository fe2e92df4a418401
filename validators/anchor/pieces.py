"""Cuts a message into the pieces that phrases match: words with their lemmas, numbers, units, signs and moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from specs.contract import Lang
from specs.language import numbers
from specs.language.lemmas import Morphology, alphabet_of, morphology
from specs.language.patterns import TOKEN, folded
from specs.language.quantities import Quantity, share_units, with_quantities
from specs.language.tokens import NO_TAGS, Token, lexicon_of, tokenize
from specs.languages import LANGUAGES, mixed_with
from validators.anchor.notation import notation_in

_DASH = re.compile(r"— | - (?! [^\W\d] ) (?<! [ (] - (?= \d ) )", re.VERBOSE)
"""A hyphen that neither joins two words nor makes a number negative."""
_BLANK = re.compile(r"(?<= : \  ) – (?= \ * (?: [.,;\n] | \Z ) )", re.VERBOSE)
"""A dash in place of a value, as in a form. It is no punctuation, and stays unread."""
_CODE = re.compile(r"(?P<letters> [^\W\d_]+ ) \d+", re.VERBOSE)
_MARKS = frozenset('.,;:!?\n–()"«»“”„•·…')


@dataclass(frozen=True)
class Piece:
    """`keys` are what a word of a phrase may be to match it. A number's unit, if written, is the next piece."""

    token: Token
    keys: frozenset[str]
    morphology: Morphology = field(default_factory=Morphology)
    is_doubtful: bool = False

    @property
    def quantity(self) -> Quantity | None:
        return self.token if isinstance(self.token, Quantity) else None

    @property
    def is_mark(self) -> bool:
        """Punctuation, which needs no phrase to be read."""
        return self.token.word in _MARKS

    @property
    def is_word(self) -> bool:
        return self.token.word.isalpha() and not self.quantity and "written_unit" not in self.token.tags


def pieces_of(text: str, lang: Lang, *, has_moves: bool = False) -> list[Piece]:
    """`text` is plain already.

    >>> [min(piece.keys) for piece in pieces_of("КТП400 - two rooms 0,40 кВ", "ru")]
    ['ктп', '400', '–', '2', 'room', '0,40', 'кв']
    """
    tokens: list[Token] = []
    dashed, done = _BLANK.sub("∅", _DASH.sub("–", text)), 0
    for island in [*(notation_in(text, lang) if has_moves else ()), Token(len(text), len(text), "")]:
        if island.start >= done:
            for token in tokenize(dashed, done, island.start, [lexicon_of(lang, ("reading_numbers",))]):
                tokens += _without_code(token)
            tokens += [island] if island.end > island.start else []
            done = island.end
    tokens = with_quantities(tokens, text, lang)
    tokens = _without_echoes(tokens)
    share_units(tokens)
    return [piece for token in tokens for piece in _pieces(token, dashed, lang)]


def _without_code(token: Token) -> list[Token]:
    """ "КТП400" and "cat3" are a word and a number."""
    if token.tags or not (code := _CODE.fullmatch(token.word)):
        return [token]
    digits = token.word[code.end("letters") :]
    middle = token.end - len(digits)
    return [Token(token.start, middle, code["letters"]), Token(middle, token.end, digits)]


def _without_echoes(tokens: list[Token]) -> list[Token]:
    """A contract writes a number twice: "45 (сорок пять)", "two (2)"."""
    echoes: set[int] = set()
    for at, (first, opening, second, closing) in enumerate(zip(*(tokens[at:] for at in range(4)), strict=False)):
        if isinstance(first, Quantity) and isinstance(second, Quantity) and (opening.word, closing.word) == ("(", ")"):
            is_same = (first.value, first.unit) == (second.value, second.unit) and first.in_words != second.in_words
            echoes.update(range(at + 1, at + 4) if is_same else ())
    return [token for at, token in enumerate(tokens) if at not in echoes]


def _pieces(token: Token, text: str, lang: Lang) -> Iterator[Piece]:
    if isinstance(token, Quantity):
        if token.value < 0:
            token.start -= 1
        keys = {f"{token.value:g}", folded(text[token.start : token.number_end])}
        yield Piece(token, frozenset(keys), is_doubtful=_is_doubtful(token, text, lang))
        if token.end > token.number_end:
            unit = Token(token.number_end, token.end, "unit", frozenset({"written_unit"}))
            yield Piece(unit, frozenset({folded(text[unit.start : unit.end].strip())}))
    elif " " in token.word:  # A unit or a part of a number, with no number before it.
        for found in TOKEN.finditer(text, token.start, token.end):
            yield from _pieces(Token(*found.span(), folded(found[0]), NO_TAGS), text, lang)
    else:
        written = text[token.start : token.end]
        own = next((other for other in mixed_with(lang) if LANGUAGES[other].alphabet == alphabet_of(written)), lang)
        forms = morphology(written, own) if token.word.isalpha() else Morphology()
        yield Piece(token, forms.lemmas | {token.word, f"{token.word}$"}, forms)


def _is_doubtful(quantity: Quantity, text: str, lang: Lang) -> bool:
    """A customer's "1.200 kW" may be meant as thousands in any language, and "line 2 400 A" as two numbers."""
    if quantity.in_words:
        return False
    found = numbers.readings(quantity.word)
    is_spaced = re.search(r"\d \d", text[quantity.start : quantity.number_end])
    if not found or (is_spaced and " " not in LANGUAGES[lang].thousands_marks):
        return True
    return len(found) > 1 and abs(quantity.value) == found[0].value
