"""Which piece and squares a typed move could mean, before any board is consulted."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import chess

from specs.contract import LANGS, Lang
from specs.language.moves import FIGURINES, LETTERS, squares_of, typed

# Latin letters typed for Cyrillic ones. `C` may also be meant as the French knight.
_LATIN_FOR_RUSSIAN = [("Kp", "king"), ("Kр", "king"), ("Кp", "king"), ("C", "bishop"), ("C", "knight")]


@dataclass(frozen=True)
class WrittenMove:
    """One meaning of a spelling. `piece` is None where only squares are given, as in UCI."""

    piece: chess.PieceType | None
    target: chess.Square | None = None
    file: int | None = None
    rank: int | None = None
    promotion: chess.PieceType | None = None
    castling: str | None = None
    capture: bool = False
    sign: str = ""


def notations_of(texts: Iterable[str]) -> set[Lang]:
    """The languages whose own piece letters occur in these moves.

    >>> notations_of(["e4", "Cf3", "Re2"])
    {'fr'}
    """
    initials = {text.lstrip("0123456789.… ")[:1] for text in texts}
    shared = set(LETTERS["en"]) & set(LETTERS["fr"])
    return {lang for lang in LANGS if initials & (set(LETTERS[lang]) - shared)}


def readings(text: str, notations: Collection[Lang]) -> set[WrittenMove]:
    """The standard readings in these notations; failing that, in any notation and letter case."""
    move = typed(text)
    if not move:
        return set()
    if move.castling:
        return {WrittenMove(chess.KING, castling=move.castling, sign=move.sign)}
    found = _standard(move.body, notations) or _loose(move.body, notations)
    return {replace(reading, sign=move.sign) for reading in found}


def _letters(notations: Collection[Lang]) -> list[tuple[str, str]]:
    letters = [pair for lang in notations for pair in LETTERS[lang].items()] + list(FIGURINES.items())
    return letters + (_LATIN_FOR_RUSSIAN if "ru" in notations else [])


def _standard(body: str, notations: Collection[Lang]) -> set[WrittenMove]:
    bare = _readings(None, body, notations) if body[0].islower() else set()
    # `bc4` is no standard pawn capture: it may as well be a bishop's move in lower case.
    bare = {reading for reading in bare if reading.file is None or reading.rank is not None or reading.capture}
    return bare | _with_letters(body, _letters(notations), notations)


def _loose(body: str, notations: Collection[Lang]) -> set[WrittenMove]:
    raised = body[0].upper() + body[1:2].lower() + body[2:]
    foreign = [pair for lang in LANGS for pair in LETTERS[lang].items()] + [("P", "pawn"), ("Kp", "king")]
    found = _with_letters(raised, _letters(notations), notations) or _with_letters(raised, foreign, notations)
    return found | _readings(None, body.lower(), notations)


def _with_letters(body: str, letters: Sequence[tuple[str, str]], notations: Collection[Lang]) -> set[WrittenMove]:
    return {
        reading
        for letter, piece in letters
        if body.startswith(letter)
        for reading in _readings(chess.PIECE_NAMES.index(piece), body.removeprefix(letter).lstrip(), notations)
    }


def _readings(piece: chess.PieceType | None, rest: str, notations: Collection[Lang]) -> set[WrittenMove]:
    written = squares_of(rest)
    if not written:
        return set()
    target = chess.parse_square(written.target)
    file = next((chess.FILE_NAMES.index(char) for char in written.origin if char.isalpha()), None)
    rank = next((chess.RANK_NAMES.index(char) for char in written.origin if char.isdigit()), None)
    if piece is None and (file is None or rank is None):
        piece = chess.PAWN
        if rank is not None or (file is not None and abs(file - chess.square_file(target)) != 1):
            return set()
    promotions = _promoted_to(written.promotion, notations) if written.promotion else [None]
    return {WrittenMove(piece, target, file, rank, promotion, capture=written.capture) for promotion in promotions}


def _promoted_to(letter: str, notations: Collection[Lang]) -> Sequence[chess.PieceType | None]:
    """No pawn becomes a king, so `R` is a rook in every notation."""
    letters = [*FIGURINES.items(), *ChainMap(*map(dict, LETTERS.values())).items()]
    letters += _LATIN_FOR_RUSSIAN if "ru" in notations else []
    return [chess.PIECE_NAMES.index(piece) for spelled, piece in letters if spelled == letter.upper()]
