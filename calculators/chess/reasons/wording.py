"""Puts an observation into a sentence."""

from collections import Counter
from collections.abc import Sequence

import chess

from specs.chess import Observation, PlacedPiece
from specs.contract import Lang
from specs.language.moves import localized
from specs.vocabulary import Noun, Words, capitalized

_CASES = ("nom", "acc", "gen", "dat")


def named(pieces: Sequence[PlacedPiece], lang: Lang) -> Noun:
    """ "The knight on f3 and the bishop on c4", in every case. A piece with no square is named alone."""
    words = Words("chess", lang)
    places = [words("piece.at", square=piece.square) if piece.square else "" for piece in pieces]
    nouns = [words.noun(f"piece.{piece.piece}", at=at) for piece, at in zip(pieces, places, strict=True)]
    return Noun({case: words.join(format(noun, case) for noun in nouns) for case in _CASES})


def goods(won: Sequence[str], lost: Sequence[str], lang: Lang) -> str:
    """
    >>> goods(["rook"], ["knight", "pawn", "pawn"], "en"), goods(["pawn"], [], "ru")
    ('a rook for a knight and 2 pawns', 'пешку')
    """
    words = Words("reasons", lang)
    first, second = (
        words.join(words.count(f"some.{piece}", count) for piece, count in Counter(side).items()) if side else ""
        for side in (won, lost)
    )
    return words("some.for", first=first, second=second) if second else first


def sans_of(board: chess.Board, line: Sequence[str], lang: Lang) -> list[str]:
    board = board.copy(stack=False)
    return [localized(board.san_and_push(chess.Move.from_uci(uci)), lang) for uci in line]


def sentence(
    observation: Observation, board: chess.Board, lang: Lang, *, frame: str = "own", side: Noun | None = None
) -> str:
    """What a move does is a clause, which `frame` makes a sentence: `own`, or `missed` for the best move's."""
    words, sans, ply = Words("reasons", lang), sans_of(board, observation.line, lang), observation.ply
    slots: dict[str, object] = {slot: named(pieces, lang) for slot, pieces in observation.pieces.items()}
    slots |= {"side": side, **observation.figures}
    slots |= {f"{name}_counted": words.count(f"count.{name}", value) for name, value in observation.figures.items()}
    if sans:
        slots |= {"move": sans[ply], "last": sans[-1], "line": " ".join(sans[ply:]), "rest": " ".join(sans[1:])}
    if observation.won or observation.lost:
        won, lost = observation.won, observation.lost
        slots |= {"won": goods(won, lost, lang) if won else "", "lost": goods(lost, won, lang) if lost else ""}
    is_short = observation.sentence == "does.wins" and len(sans) - ply == 1
    text = words("does.takes" if is_short else observation.sentence, **slots)
    if not observation.sentence.startswith("does."):
        return text if text.startswith(tuple(sans)) else capitalized(text)
    if observation.subject:
        return words(f"frame.{frame}", move=sans_of(board, [observation.subject], lang)[0], does=text)
    return words("frame.allowed" if ply else f"frame.{frame}", move=sans[ply], does=text)
