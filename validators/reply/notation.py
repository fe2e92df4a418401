"""Recognizes chess moves and squares in running text, in any notation and in disguise."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specs.contract import Lang
from specs.facts import MoveFact
from specs.notation import FIGURINES, LETTERS, RUSSIAN_TYPING
from validators.normalize import PlainText

_LOOK_ALIKES = str.maketrans(
    "аЬсԁеғɡһіјхуроАВСЕНКОРТХԚԌΑΒΕΗΚΝΟΤΧοχϲαЗбġģğǵáàâäéèêëç",
    "abcdefghijxypoABCEHKOPTXQGABEHKNOTXoxca36ggggaaaaeeeec",
)
NOTATION = re.compile(
    r"""
    (?<! [^\W_] ) (?! [a-z]{5} )
    (?: (?P<castling> [O0o] [-–] [O0o] (?: [-–] [O0o] )? )
      | (?P<piece> Kp | [KQRBNDTFCФЛ] | [♔-♟] \ ? | [kqrn] (?= x?[a-h][1-8] ) )?
        (?P<origin> [a-h][1-8] | [a-h] | (?<! \W ) (?<! ^ ) [1-8] )??
        (?P<join> [x:×\-–→] )?
        (?P<target> [a-z] \d{1,2} | [A-H] [1-8] )
        (?: =? (?P<promotion> [QRBNDTFCKФЛ♕-♘♛-♞] ) )?
    )
    (?! [^\W_] | [.,]\d )
    (?P<sign> \+\+? | \# )?
    (?P<mark> [!?]{1,2} )?
    """,
    re.VERBOSE,
)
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


def find_notation(plain: PlainText, lang: Lang) -> Iterator[Written]:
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
    tables = (FIGURINES, _RUSSIAN_LETTERS, LETTERS["en"], LETTERS["fr"])
    readings = [table[key] for table in tables for key in (letter, letter.upper()) if key in table]
    return frozenset(readings if lang == "fr" else readings[:1]) or frozenset(["king"] if letter else [])


def _is_honest(typed: str, letter: str, promotion: str, lang: Lang) -> bool:
    """Cyrillic belongs only in Russian text, and never after a Latin piece letter."""
    rest = typed.removeprefix(letter)
    if lang == "ru" and not (letter and letter.isascii()):
        rest = rest.replace(promotion, "") if promotion in _RUSSIAN_LETTERS else rest
        rest, letter = rest.translate(RUSSIAN_TYPING), "" if letter in _RUSSIAN_LETTERS else letter
    return all(char.isascii() or not char.isalnum() for char in letter + rest)
