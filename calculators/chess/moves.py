"""Turns moves as people type them into legal moves, or says why they are not."""

from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

import chess

from calculators.chess.spelling import WrittenMove, notations_of, readings
from specs.contract import Lang
from specs.errors import InvalidInput, NeedsInput, quoted
from specs.language.moves import localized
from specs.wording import Wording, cited, either, in_each_language, joined, say

_SUGGESTIONS = 4


def play_through(board: chess.Board, texts: Sequence[str], lang: Lang) -> None:
    """Push the moves of a game. Its unambiguous piece letters settle whether `R` is a rook or a king."""
    used = notations_of(texts)
    notations: set[Lang] = {"fr"} if used == {"fr"} else {"en"} if used == {"en"} else {"en", lang, *used}
    for index, text in enumerate(texts):
        try:
            board.push(read_move(board, text, notations))
        except InvalidInput as error:
            place = f"{board.fullmove_number}{'.' if board.turn else '...'}"
            raise type(error)(
                f"At move {place} {error.message}",
                f"moves[{index}]",
                text=say(
                    "move.at",
                    number=board.fullmove_number,
                    side=say(f"side.{chess.COLOR_NAMES[board.turn]}"),
                    reason=error.wording,
                ),
            ) from None


def notations_for(earlier: Sequence[str], lang: Lang) -> set[Lang]:
    """The notations that a student's move may be in. Programs send English whatever the language."""
    used = notations_of(earlier)
    return {"fr"} if used == {"fr"} and lang == "fr" else {"en", lang, *used}


def read_move(board: chess.Board, text: str, notations: Collection[Lang]) -> chess.Move:
    """The one legal move that `text` can mean. It never guesses between two."""
    if not any(board.legal_moves):
        ending = "checkmate" if board.is_check() else "stalemate"
        raise InvalidInput(say("move.after_end", move=cited(text), ending=say(f"ending.{ending}")), "move")
    meanings = sorted(readings(text, notations), key=repr)
    fitting = [
        (move, reading) for reading in meanings for move in _fitting(board, reading, _candidates(board, reading))
    ]
    legal = list(dict.fromkeys(move for move, reading in fitting if not _false_sign(board, move, reading)))
    if len(legal) == 1 and (not legal[0].promotion or any(reading.promotion for reading in meanings)):
        return legal[0]
    if legal:
        raise _ambiguous(board, text, legal)
    if not meanings:
        reason = say("move.unreadable")
    elif fitting:
        reason = say("move.false_sign", why=_false_sign(board, *fitting[0]))
    else:
        reasons = {str(why): why for why in (_why_illegal(board, reading) for reading in meanings)}
        reason = say("move.illegal", why=joined(reasons.values(), "semicolon"))
    nearest = joined(map(_spelled, _nearest(board, text, meanings)))
    raise InvalidInput(say("move.refused", move=cited(text), reason=reason, nearest=nearest), "move")


def _ambiguous(board: chess.Board, text: str, legal: Sequence[chess.Move]) -> NeedsInput:
    choices = [say("move.choice", move=_described(board, move), squares=move.uci()) for move in legal]
    return NeedsInput(
        f"{quoted(text)} may mean {joined(choices, 'or')}. Send the one that was played, as in brackets.",
        "move",
        text=say("move.ambiguous", move=cited(text), choices=either(choices)),
    )


def _spelled(san: str) -> Wording:
    return in_each_language(lambda lang: localized(san, lang))


def _piece(piece: chess.PieceType | None) -> Wording:
    return say(f"piece.{chess.piece_name(piece or chess.PAWN)}")


def _candidates(board: chess.Board, reading: WrittenMove) -> Iterable[chess.Move]:
    """Only castling can be spelled with another square than the one that it goes to."""
    if reading.target is None or reading.piece in (None, chess.KING):
        return board.legal_moves
    return board.generate_legal_moves(to_mask=chess.BB_SQUARES[reading.target])


def _fitting(board: chess.Board, reading: WrittenMove, moves: Iterable[chess.Move]) -> list[chess.Move]:
    if reading.target is None:
        return [move for move in moves if board.is_castling(move) and _castling(board, move) == reading.castling]
    fitting = [
        move
        for move in moves
        if reading.target in _targets(board, move, reading)
        and reading.piece in (None, board.piece_type_at(move.from_square))
        and reading.file in (None, chess.square_file(move.from_square))
        and reading.rank in (None, chess.square_rank(move.from_square))
        and reading.promotion in (None, move.promotion)
    ]
    if reading.piece == chess.PAWN and reading.file is None:
        fitting = [move for move in fitting if board.is_capture(move) == reading.capture]
    # In Chess960 a king's step may end where castling does; castling is then spelled king-takes-rook.
    return [move for move in fitting if move.to_square == reading.target] or fitting


def _castling(board: chess.Board, move: chess.Move) -> str:
    return "O-O" if board.is_kingside_castling(move) else "O-O-O"


def _targets(board: chess.Board, move: chess.Move, reading: WrittenMove) -> set[chess.Square]:
    """Castling is given by its squares as either the king's move or king-takes-rook, never as `Kg1`."""
    if not board.is_castling(move):
        return {move.to_square}
    if reading.file is None or reading.rank is None:
        return set()
    king_file, rook_file = (6, 7) if board.is_kingside_castling(move) else (2, 0)
    rook = move.to_square if board.chess960 else chess.square(rook_file, reading.rank)
    return {chess.square(king_file, reading.rank), rook}


def _false_sign(board: chess.Board, move: chess.Move, reading: WrittenMove) -> Wording | None:
    """A capture, check or mate that does not happen suggests that the sender has another position in mind."""
    if reading.capture and not board.is_capture(move):
        return say("why.no_capture", square=chess.square_name(move.to_square))
    if reading.sign == "#" and not board.gives_checkmate(move):
        return say("why.no_mate")
    if reading.sign == "+" and not board.gives_check(move):
        return say("why.no_check")
    return None


def _described(board: chess.Board, move: chess.Move) -> Wording:
    return say(
        "move.described",
        move=_spelled(board.san(move)),
        piece=_piece(board.piece_type_at(move.from_square)),
        square=chess.square_name(move.from_square),
        promotion=say("move.promotion", piece=_piece(move.promotion)) if move.promotion else "",
    )


def _why_illegal(board: chess.Board, reading: WrittenMove) -> Wording:
    color = say(f"color.{chess.COLOR_NAMES[board.turn]}")
    if reading.target is None:
        return _why_no_castling(board, reading)
    target = chess.square_name(reading.target)
    if blocked := _fitting(board, reading, board.pseudo_legal_moves):
        mover = blocked[0].from_square
        if mover == board.king(board.turn):
            return say("why.into_check", square=target)
        if board.is_check():
            return say("why.stays_in_check", color=color)
        return say("why.pinned", square=chess.square_name(mover))
    if reading.promotion in (chess.KING, chess.PAWN):
        return say("why.promotion_piece")
    if reading.promotion and chess.square_rank(reading.target) not in (0, 7):
        return say("why.promotion_rank")
    if reading.file is not None and reading.rank is not None:
        origin = chess.square(reading.file, reading.rank)
        if board.color_at(origin) != board.turn:
            return say("why.no_piece", color=color, square=chess.square_name(origin))
    if board.color_at(reading.target) == board.turn:
        return say("why.own_piece", color=color, piece=_piece(board.piece_type_at(reading.target)), square=target)
    if reading.piece is None:
        return say("why.out_of_reach", square=target)
    which = say("why.from_there") if reading.file is not None or reading.rank is not None else ""
    return say("why.none_reaches", color=color, piece=_piece(reading.piece), square=target, origin=which)


def _why_no_castling(board: chess.Board, reading: WrittenMove) -> Wording:
    has_right = board.has_kingside_castling_rights if reading.castling == "O-O" else board.has_queenside_castling_rights
    if not has_right(board.turn):
        return say("why.castling_lost")
    if board.is_check():
        return say("why.castling_in_check")
    return say("why.castling_blocked")


def _nearest(board: chess.Board, text: str, meanings: Sequence[WrittenMove]) -> list[str]:
    """Legal moves, ranked by sharing the piece and the square, and then by their spelling."""

    def distance(move: chess.Move) -> tuple[float, str]:
        san, piece = board.san(move), board.piece_type_at(move.from_square)
        likeness = max(
            SequenceMatcher(None, text, spelled).ratio()
            for spelled in (san, move.uci(), localized(san, "fr"), localized(san, "ru"))
        )
        steps = min(
            (
                chess.square_distance(move.to_square, reading.target) + 1.5 * (reading.piece not in (None, piece))
                for reading in meanings
                if reading.target is not None
            ),
            default=0,
        )
        return steps - likeness, san

    return [san for _, san in sorted(map(distance, board.legal_moves))[:_SUGGESTIONS]]
