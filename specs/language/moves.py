"""The one grammar of chess moves: as they are typed, as they stand in running text, and as they are told."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from specs.facts import MoveFact
from specs.language.plain import PlainText
from specs.language.tokens import Token
from specs.languages import LANGUAGES, Lang

PIECES = ("king", "queen", "rook", "bishop", "knight")
LETTERS: Mapping[Lang, Mapping[str, str]] = {
    lang: dict(zip(language.piece_letters, PIECES, strict=True)) for lang, language in LANGUAGES.items()
}
FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", (*PIECES, "pawn") * 2, strict=True))

RUSSIAN_TYPING = str.maketrans("асехО", "acexO")
"""Cyrillic letters that Russians type for files, the capture sign and castling."""

_LOOK_ALIKES = str.maketrans(
    "аЬсԁеғɡһіјхуроАВСЕНКОРТХԚԌΑΒΕΗΚΝΟΤΧοχϲαЗбġģğǵáàâäéèêëç",
    "abcdefghijxypoABCEHKOPTXQGABEHKNOTXoxca36ggggaaaaeeeec",
)
_ANY_LETTER = "|".join(sorted({letter.translate(_LOOK_ALIKES) for own in LETTERS.values() for letter in own}))
_AFTER_THE_PIECE = rf"""
    (?P<origin> [a-h][1-8] | [a-h] | [1-8] )??
    (?P<join> [x:×\-–→] )?
    (?P<target> [a-z] \d{{1,2}} | [A-H] [1-8] )      # also off the board: a mistyped move must not be skipped
    (?: =? (?P<promotion> {_ANY_LETTER} | [♕-♘♛-♞] | (?<= [18] ) [qrbn] ) )?
"""
NOTATION = re.compile(
    rf"""
    (?<! [^\W_] ) (?! [a-z]{{5}} | [1-8] )
    (?: (?P<castling> [O0o] [-–] [O0o] (?: [-–] [O0o] )? )
      | (?P<piece> {_ANY_LETTER} | [♔-♟] \ ? | [kqrnфлкP] (?= x?[a-h][1-8] ) )? {_AFTER_THE_PIECE}
    )
    (?! [^\W_] | [.,]\d )
    (?P<sign> \+\+? | \# )?
    (?P<mark> [!?]{{1,2}} )?
    """,
    re.VERBOSE,
)
FEN = re.compile(
    r"""
    (?<! [\w/] ) (?: [pnbrqkPNBRQK1-8]{1,9} / ){5,9} [pnbrqkPNBRQK1-8]{1,9}
    (?: \ + [wb] \b (?: \ + (?: - | [KQkqA-Ha-h]{1,4} ) \ + (?: - | [a-h][36] ) (?: \ + \d{1,3} \ + \d{1,4} \b )?
                      | \ + [KQkq]{1,4} \b )? )?
    """,
    re.VERBOSE,
)
MOVE_NUMBER = re.compile(
    r"(?<![\w.,]) (?P<count> \d{1,3} ) \ ? (?P<dots> \.{1,3} | \.\ \.\.\. | … ) \ {0,3} \Z", re.VERBOSE
)
"""Searched for in the text before a move."""
_DECORATED = re.compile(
    r"""
    (?: \d+ \s* (?: \.+ \s* )+ | \.+ \s* )?      # a move number
    (?P<body> .+? ) \s*
    (?: \(? e\.?\s?p\.? \)? \s* )?               # en passant
    (?P<sign> \+\+ | [+\#] | (?<=\d)[xх×] )?     # check or mate; Russians end a mate with x
    [!?\s]* \.?
    """,
    re.VERBOSE,
)
_TYPED_CASTLING = re.compile(r"[0oO] -? [0oO] (?P<long> -? [0oO] )?", re.VERBOSE)
_TYPED_SQUARES = re.compile(_AFTER_THE_PIECE, re.VERBOSE | re.IGNORECASE)
_LOOSE_TYPING = re.compile(r"\s | (?<= \d ) [/(] (?= \D ) | \) $", re.VERBOSE)
_DASHES = str.maketrans("‐‑–—−о", "-----o", "\ufe0e\ufe0f")
_ENGLISH_LETTER = re.compile("[KQRBN]")
_LOOK_ALIKE = re.compile(f"[{''.join(map(chr, _LOOK_ALIKES))}]+")
_SQUARE = re.compile(r"[a-h][1-8]")
_RUSSIAN_LETTERS = {**LETTERS["ru"], "Кp": "king"}


class Written(NamedTuple):
    """A move or a square as a reply spells it. `pieces` are the readings of its letter, if it has one."""

    start: int
    end: int
    target: str
    pieces: frozenset[str] = frozenset()
    origin: str = ""
    castling: str = ""
    capture: bool = False
    promotion: str = ""
    sign: str = ""
    mark: str = ""
    disguised: bool = False

    @property
    def is_bare(self) -> bool:
        """Only a square, which may also be a pawn's move."""
        return not (self.pieces or self.origin or self.castling or self.capture or self.promotion or self.sign)

    @property
    def on_board(self) -> bool:
        return bool(self.castling or _SQUARE.fullmatch(self.target))

    def names(self, move: MoveFact) -> bool:
        """Whether this is a true spelling of the move. It may leave signs out, but not add false ones."""
        if (self.sign == "#" and not move.san.endswith("#")) or (self.sign and move.san[-1] not in "+#"):
            return False
        if self.castling:
            return move.san.rstrip("+#") == self.castling
        is_squares_only = not self.pieces and len(self.origin) == 2
        return (
            self.target == move.target
            and (is_squares_only or move.piece in (self.pieces or {"pawn"}))
            and self.origin in move.origin
            and (move.captured is not None or not self.capture)
            and self.promotion in ("", move.promotion)
        )


@dataclass(slots=True)
class Move(Token):
    written: Written = field(kw_only=True)
    is_numbered: bool = False


@dataclass(slots=True, kw_only=True)
class NamedMove(Token):
    """A move in a person's message. `quote` has its number too, and `spelling` has not.

    Attributes:
        ply: The half-moves before it, if it is numbered.
        square: Set if it is a square alone, which need not be a pawn's move.
        follows: Where the move before it ends, if no word stands between the two.
    """

    quote: str
    spelling: str
    ply: int | None = None
    square: str | None = None
    follows: int | None = None


class Typed(NamedTuple):
    """A move that stands by itself, without its number and marks. `sign` is `+`, `#` or nothing."""

    body: str
    sign: str
    castling: str


def typed(text: str) -> Typed | None:
    """
    >>> typed("12. 0–0–0+!"), typed("e:d6 e.p.")
    (Typed(body='0-0-0', sign='+', castling='O-O-O'), Typed(body='e:d6', sign='', castling=''))
    """
    parts = _DECORATED.fullmatch(unicodedata.normalize("NFKC", text).translate(_DASHES).strip())
    if not parts:
        return None
    sign = {"": "", "+": "+", "++": "+"}.get(parts["sign"] or "", "#")
    if castling := _TYPED_CASTLING.fullmatch(parts["body"].translate(RUSSIAN_TYPING)):
        return Typed(parts["body"], sign, "O-O-O" if castling["long"] else "O-O")
    return Typed(parts["body"], sign, "")


def squares_of(rest: str) -> Written | None:
    """What follows the piece's letter in a typed move. Its `promotion` is the letter as it was typed.

    >>> squares_of("b1 - с3")[2:5], squares_of("f7:").capture, squares_of("e8(Ф)").promotion, squares_of("z9")
    (('c3', frozenset(), 'b1'), True, 'Ф', None)
    """
    bare = _LOOSE_TYPING.sub("", rest).replace(":=", "=")
    has_late_colon = bare.endswith(":") or ":=" in rest
    bare = bare.removesuffix(":")
    found = _TYPED_SQUARES.fullmatch(bare.upper().translate(_LOOK_ALIKES))
    if not found or not _SQUARE.fullmatch(found["target"].lower()):
        return None
    return Written(
        start=0,
        end=len(rest),
        target=found["target"].lower(),
        origin=(found["origin"] or "").lower(),
        capture=has_late_colon or found["join"] in ("X", ":", "×"),
        promotion=bare[found.start("promotion") :] if found["promotion"] else "",
    )


def localized(san: str, lang: Lang) -> str:
    """English SAN in the notation of a language.

    >>> localized("Nxg4", "fr"), localized("Kxe2", "ru"), localized("exf8=Q+", "ru")
    ('Cxg4', 'Кр:e2', 'e:f8=Ф+')
    """
    letter_of = dict(zip(LETTERS["en"], LETTERS[lang], strict=True))
    return _ENGLISH_LETTER.sub(lambda letter: letter_of[letter[0]], san).replace("x", LANGUAGES[lang].capture_sign)


def find_notation(plain: PlainText, lang: Lang) -> Iterator[Written]:
    """The moves and squares of a running text, in any notation and in disguise."""
    for found in NOTATION.finditer(_LOOK_ALIKE.sub(lambda run: run[0].translate(_LOOK_ALIKES), plain.text)):
        start = found.start()
        if found["join"] and not (found["piece"] or found["origin"]):
            start = found.start("target")  # A dash or colon before a square is only punctuation.
        end = found.start("mark") if found["mark"] else found.end()
        typed = plain.text[start:end]
        letter = plain.text[slice(*found.span("piece"))].strip() if found["piece"] else ""
        if not (found["castling"] or letter or _SQUARE.fullmatch(found["target"].lower()) or typed.isascii()):
            continue  # A Cyrillic letter with a number, which is no square in any disguise.
        promotion = plain.text[slice(*found.span("promotion"))] if found["promotion"] else ""
        yield Written(
            start=start,
            end=end,
            target=(found["target"] or "").lower(),
            pieces=_pieces(letter, lang),
            origin=found["origin"] or "",
            castling="-".join("O" * ((len(found["castling"]) + 1) // 2)) if found["castling"] else "",
            capture=bool(found["piece"] or found["origin"]) and found["join"] in ("x", ":", "×"),
            promotion=next(iter(_pieces(promotion, "en")), ""),
            sign=(found["sign"] or "")[:1],
            mark=found["mark"] or "",
            disguised=plain.is_tampered(start, end) or not _is_honest(typed, letter, promotion, lang),
        )


def _pieces(letter: str, lang: Lang) -> frozenset[str]:
    """`R` is a rook, and in French text it may be a king."""
    tables = (FIGURINES, _RUSSIAN_LETTERS, *(own for other, own in LETTERS.items() if other != "ru"), {"P": "pawn"})
    readings = [table[key] for table in tables for key in (letter, letter.upper()) if key in table]
    return frozenset(readings if lang == "fr" else readings[:1]) or frozenset(["king"] if letter else [])


def _is_honest(typed: str, letter: str, promotion: str, lang: Lang) -> bool:
    """Cyrillic belongs only in Russian text, and never after a Latin piece letter."""
    rest = typed.removeprefix(letter)
    if lang == "ru" and not (letter and letter.isascii()):
        rest = rest.replace(promotion, "") if promotion in _RUSSIAN_LETTERS else rest
        rest, letter = rest.translate(RUSSIAN_TYPING), "" if letter in _RUSSIAN_LETTERS else letter
    return all(char.isascii() or not char.isalnum() for char in letter + rest)
