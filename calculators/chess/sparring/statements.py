"""What can be said of the partner's move: what it does on the board, and nothing on how to answer it."""

from collections.abc import Iterator

import chess

from calculators.chess.exchange import victim_square
from calculators.chess.game import board_of
from calculators.chess.motifs.finding import placed
from calculators.chess.openings import opening_of
from calculators.chess.reasons.wording import named
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.statements import BOOK, how_to_search, of_material, of_opening, terms, tips
from specs.chess import Theme
from specs.contract import Lang
from specs.language.moves import localized
from specs.sparring import PlayMoveRequest, SparringMove
from specs.vocabulary import Words


def of_sparring_move(request: PlayMoveRequest, result: SparringMove) -> Iterator[str]:
    lang, board = request.lang, board_of(request)
    move = board.parse_uci(result.move.uci)
    yield from _described(board, move, lang)
    board.push(move)
    if result.outcome or board.is_check():
        yield from terms([result.outcome or "check"], lang)
    yield from of_opening(opening_of(board, lang), lang)
    yield from of_material(board, lang)
    if request.nodes is None and request.blunder_p is None:
        yield Words(BOOK, lang)("sparring.level", level=request.level, top=max(LEVELS))
    if not result.outcome:
        yield from tips([Theme.IGNORED_THREAT], lang)
        yield from how_to_search(lang)


def _described(board: chess.Board, move: chess.Move, lang: Lang) -> Iterator[str]:
    words, san = Words(BOOK, lang), localized(board.san(move), lang)
    if board.is_castling(move):
        yield words("sparring.castles", move=san)
        return
    [mover] = placed(board, move.from_square)
    piece = Words("chess", lang).noun(f"piece.{mover.piece}", at="")
    yield words("sparring.moves", move=san, piece=piece, origin=mover.square, target=chess.square_name(move.to_square))
    if board.is_capture(move):
        yield words("sparring.takes", move=san, piece=named(placed(board, victim_square(board, move)), lang))
