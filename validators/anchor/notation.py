"""Finds the chess notation of a message, which is kept whole when the rest is cut into words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from specs.contract import Lang
from specs.language.moves import FEN, MOVE_NUMBER, NamedMove, Written, find_notation
from specs.language.plain import normalize
from specs.language.tokens import Token

_ANNOTATION = re.compile(
    r"""
      \[ (?! FEN ) \w{1,30} \ " [^"\n]{0,300} " \]      # a tag
    | \{ [^{}"]{0,2000} \}                              # a comment
    | \$ \d{1,3} \b                                     # a glyph
    | \b (?: 1-0 | 0-1 | 1/2-1/2 ) \b
    """,
    re.VERBOSE,
)
_VARIATION = re.compile(r"[!?\ ]*+ \( (?= \ * \d+ \ ? \. )", re.VERBOSE)
_BRACKET = re.compile(r"[()]")
_BETWEEN_MOVES = re.compile(r"[!?]* (?: [\ ;.…] | e\.p\. )*", re.VERBOSE)
_LIKE_A_MOVE = re.compile(r"(?<! \w ) [^\W\d_]{1,3} \d{1,2} (?! \w )", re.VERBOSE)
_FILE_BY_SOUND = re.compile(
    r"""
      (?<! [^\W\d_]{3} ) (?: аш | [бцдфгж] ) (?= [1-8] (?! \d ) )      # "ф6", "Кф6", "д2-д4"
    | (?<! \w ) (?: аш | (?-i: [бцдгж] ) ) (?= : \w{1,2} [1-8] )       # "д:е5"; but "ф:е5" is the queen's
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LATIN_FILES = {"б": "b", "ц": "c", "д": "d", "ф": "f", "г": "g", "ж": "g", "аш": "h"}
_SPACES = str.maketrans(",\n", "  ")
_LONGEST_MOVE_NUMBER = 12
_MARK = "·"
"""What PGN adds to the moves counts as punctuation."""


def notation_in(text: str, lang: Lang) -> list[Token]:
    """In order. A token that starts inside another is a part of that one.

    >>> text = "1.e4 {not d4} e5 (1...c5 (1...e6)) 2.Hf3, gr8? Thanks m8"
    >>> [token.quote for token in notation_in(text, "en") if isinstance(token, NamedMove)]
    ['1.e4', 'e5', '2.Hf3', 'gr8']
    """
    found = [Token(*note.span(), _MARK) for note in _ANNOTATION.finditer(text)]
    text = _ANNOTATION.sub(_blank, text)
    found += [Token(*fen.span(), "", frozenset({"fen"})) for fen in FEN.finditer(text)]
    found += _moves_by_sound(FEN.sub(_blank, text).translate(_SPACES), lang)
    return sorted(found, key=lambda token: (token.start, -token.end))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _moves_by_sound(text: str, lang: Lang) -> Iterator[Token]:
    """Russian children write a file as it sounds. The moves are spelled in Latin, and keep their places in the text.

    >>> [(move.spelling, move.start, move.end) for move in _moves_by_sound("аш4 или Кф3", "ru")]
    [('h4', 0, 3), ('Кf3', 8, 11)]
    """
    dropped = {at for file in _FILE_BY_SOUND.finditer(text) for at in range(file.start() + 1, file.end())}
    places = [at for at in range(len(text) + 1) if at not in dropped]
    for token in _moves(_FILE_BY_SOUND.sub(_in_latin, text), lang):
        moved = replace(token, start=places[token.start], end=places[token.end])
        if isinstance(moved, NamedMove) and moved.follows:
            moved.follows = places[moved.follows]
        yield moved


def _in_latin(file: re.Match[str]) -> str:
    letter = _LATIN_FILES[file[0].lower()]
    return letter if file[0].islower() else letter.upper()


def _moves(text: str, lang: Lang) -> Iterator[Token]:
    """A mistyped move counts too, as to skip it would put the question on the move before."""
    slips = [Written(*word.span(), target="") for word in _LIKE_A_MOVE.finditer(text)]
    last_end, done = None, 0
    for written in sorted([*find_notation(normalize(text), lang), *slips], key=lambda written: written.start):
        if written.start < done:
            continue
        move = _named(text, written, done)
        gap = text[done : move.start]
        if _BETWEEN_MOVES.fullmatch(gap) and (move.ply is not None or not gap.startswith(". ")):
            move.follows = last_end
        has_piece_letter = move.spelling.istitle() and move.spelling[1].isalpha()
        if written.on_board or written.pieces or has_piece_letter or move.follows or move.ply is not None:
            yield move
            last_end, done = move.end, _past_variations(text, move.end)
            if done > move.end:
                yield Token(move.end, done, _MARK)


def _named(text: str, written: Written, earliest: int) -> NamedMove:
    start, end, ply = written.start, written.end, None
    if number := MOVE_NUMBER.search(text, max(start - _LONGEST_MOVE_NUMBER, earliest), start):
        start, ply = number.start(), 2 * int(number["count"]) - (2 if number["dots"] == "." else 1)
    is_square = written.on_board and written._replace(sign="").is_bare and not number
    square = written.target if is_square else None
    return NamedMove(start, end, "", quote=text[start:end], spelling=text[written.start : end], ply=ply, square=square)


def _past_variations(text: str, at: int) -> int:
    """A numbered line in brackets right after a move was not played."""
    while opened := _VARIATION.match(text, at):
        depth, at = 1, len(text)
        for bracket in _BRACKET.finditer(text, opened.end()):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                at = bracket.end()
                break
    return at
