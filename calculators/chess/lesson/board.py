"""A position with no move marked on it: read, drawn, listed in words, and told to the guard."""

from collections.abc import Iterator

import chess
import chess.svg

from calculators.chess.facts import line_facts
from calculators.chess.game import GameRequestT, blank_move, placements, stored
from calculators.chess.moves import play_through
from calculators.chess.position import read_position
from specs.contract import Lang
from specs.facts import Fact, Role
from specs.games import Color
from specs.language.moves import localized
from specs.lesson import BoardDetail
from specs.sparring import GameRequest
from specs.vocabulary import Words

_SIZE_PX = 720


def color_name(color: chess.Color) -> Color:
    return "white" if color else "black"


def game_of(request: GameRequest) -> chess.Board:
    """It may be over."""
    board = read_position(request.fen)
    play_through(board, request.moves, request.lang)
    return board


def in_uci(request: GameRequestT) -> GameRequestT:
    """The one spelling of a game that may be over."""
    game = stored(game_of(request))
    fen = None if game["fen"] == chess.STARTING_FEN else game["fen"]
    return request.model_copy(update={"fen": fen, "moves": game["earlier"]})


def board_in(detail: BoardDetail) -> chess.Board:
    board = chess.Board(detail.fen, chess960=detail.chess960)
    for uci in detail.earlier:
        board.push_uci(uci)
    return board


def board_svg(detail: BoardDetail) -> bytes:
    board = board_in(detail)
    return chess.svg.board(
        board,
        orientation=detail.student == "white",
        lastmove=board.peek() if board.move_stack else None,
        check=board.king(board.turn) if board.is_check() else None,
        size=_SIZE_PX,
    ).encode()


def board_png(detail: BoardDetail) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=board_svg(detail).decode(), skip_system_fonts=True))


def in_words(board: chess.Board, lang: Lang) -> str:
    """As a chess book lists a position, for a chat that shows no pictures.

    >>> in_words(chess.Board("6k1/5pp1/8/8/8/8/8/R3K3 w - - 0 1"), "en").splitlines()
    ['White: Ke1, Ra1.', 'Black: Kg8, f7, g7.']
    """
    words = Words("lesson", lang)
    return "\n".join(
        words(f"pieces.{color_name(color)}", pieces=", ".join(localized(one, lang) for one in _pieces(board, color)))
        for color in chess.COLORS
    )


def _pieces(board: chess.Board, color: chess.Color) -> Iterator[str]:
    for kind in reversed(chess.PIECE_TYPES):
        letter = "" if kind == chess.PAWN else chess.piece_symbol(kind).upper()
        yield from sorted(letter + chess.square_name(square) for square in board.pieces(kind, color))


def game_facts(detail: BoardDetail) -> Iterator[Fact]:
    """Whose pieces are "your" pieces, and the moves that were taken back."""
    student = detail.student == "white"
    yield blank_move(student)
    yield from line_facts(board_in(detail), detail.undone, Role.PLAYED, Role.EARLIER, student)


def facts(detail: BoardDetail) -> Iterator[Fact]:
    yield from game_facts(detail)
    yield from placements(board_in(detail))
