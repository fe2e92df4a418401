"""A game that is still going on: read from a request, stored, and told to the guard."""

from typing import Any, TypeVar

import chess

from calculators.chess.analysis import ending_of
from calculators.chess.exchange import victim_square
from calculators.chess.moves import play_through
from calculators.chess.position import read_position
from specs.errors import InvalidInput
from specs.facts import MoveFact, Placement, Role
from specs.sparring import GameDetail, GameRequest
from specs.wording import say

GameRequestT = TypeVar("GameRequestT", bound=GameRequest)


def board_of(request: GameRequest) -> chess.Board:
    board = read_position(request.fen)
    play_through(board, request.moves, request.lang)
    if ending := ending_of(board):
        raise InvalidInput(
            say("game.over", ending=say(f"ending.{ending}")),
            "moves" if request.moves else "fen",
        )
    return board


def normalize(request: GameRequestT) -> GameRequestT:
    """Moves in UCI, which means the same in every language."""
    game = stored(board_of(request))
    fen = None if game["fen"] == chess.STARTING_FEN else game["fen"]
    return request.model_copy(update={"fen": fen, "moves": game["earlier"]})


def stored(board: chess.Board) -> dict[str, Any]:
    """The fields of a `GameDetail` that lead to this board."""
    earlier = tuple(move.uci() for move in board.move_stack)
    return {"fen": board.root().fen(shredder=board.chess960), "chess960": board.chess960, "earlier": earlier}


def restored(detail: GameDetail) -> tuple[chess.Board, chess.Move]:
    board = chess.Board(detail.fen, chess960=detail.chess960)
    for uci in detail.earlier:
        board.push_uci(uci)
    return board, board.parse_uci(detail.move)


def destination(board: chess.Board, move: chess.Move) -> chess.Square:
    """Where the piece lands. Chess960 writes castling as a move to the rook's square."""
    if board.is_castling(move):
        return chess.square(6 if board.is_kingside_castling(move) else 2, chess.square_rank(move.from_square))
    return move.to_square


def move_fact(board: chess.Board, move: chess.Move, role: Role, *, by_student: bool) -> MoveFact:
    captured = board.piece_type_at(victim_square(board, move)) if board.is_capture(move) else None
    return MoveFact(
        role=role,
        san=board.san(move),
        color=chess.COLOR_NAMES[board.turn],
        piece=chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN),
        origin=chess.square_name(move.from_square),
        target=chess.square_name(destination(board, move)),
        captured=chess.piece_name(captured) if captured else None,
        promotion=chess.piece_name(move.promotion) if move.promotion else None,
        by_student=by_student,
    )


def blank_move(student: chess.Color) -> MoveFact:
    """A move that no reply can name. It tells the guard whose pieces are "your" pieces."""
    return MoveFact(Role.LINE, san="--", color=chess.COLOR_NAMES[student], piece="", origin="", target="")


def placements(board: chess.Board, squares: chess.Bitboard = chess.BB_ALL) -> list[Placement]:
    return [
        Placement(chess.square_name(square), chess.COLOR_NAMES[piece.color], chess.piece_name(piece.piece_type))
        for square, piece in board.piece_map(mask=squares).items()
    ]
