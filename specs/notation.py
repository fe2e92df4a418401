"""Chess notation in English, French, Russian and figurines, shared by narration, move input and the guard."""

import re
from collections.abc import Mapping

from specs.contract import Lang

PIECES = ("king", "queen", "rook", "bishop", "knight")

LETTERS: Mapping[Lang, Mapping[str, str]] = {
    "en": dict(zip("KQRBN", PIECES, strict=True)),
    "fr": dict(zip("RDTFC", PIECES, strict=True)),
    "ru": dict(zip(("Кр", "Ф", "Л", "С", "К"), PIECES, strict=True)),
}
FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", (*PIECES, "pawn") * 2, strict=True))

RUSSIAN_TYPING = str.maketrans("асехО", "acexO")
"""Cyrillic letters that Russians type for files, the capture sign and castling."""

_PIECE_LETTER = re.compile("[KQRBN]")


def localized(san: str, lang: Lang) -> str:
    """English SAN in the notation of a language.

    >>> localized("Nxg4", "fr"), localized("Kxe2", "ru"), localized("exf8=Q+", "ru")
    ('Cxg4', 'Кр:e2', 'e:f8=Ф+')
    """
    letter_of = dict(zip(LETTERS["en"], LETTERS[lang], strict=True))
    spelled = _PIECE_LETTER.sub(lambda letter: letter_of[letter[0]], san)
    return spelled.replace("x", ":") if lang == "ru" else spelled
