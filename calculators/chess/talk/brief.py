"""`analyze_move` in conversation: the move that a person asks about, and whether a model's request is theirs."""

from typing import Any

import chess

from calculators.chess.moves import play_through, read_move
from calculators.chess.position import read_position
from calculators.chess.talk.conversation import established
from calculators.chess.talk.games import NOT_THEIRS, untraced
from calculators.chess.talk.lines import Position
from calculators.chess.talk.mentions import FEN, MOVE, PGN_EXTRAS
from calculators.chess.talk.wishes import is_for_the_partner, wishes_of
from specs.brief import Brief, Reading, Word
from specs.chess import MAX_PLIES, AnalyzeMoveRequest
from specs.contract import Lang
from specs.errors import NeedsInput
from specs.language.moves import localized
from specs.vocabulary import Words

_BOOK = "chess_brief"


def read_brief(brief: Brief) -> Reading:
    """The move that is asked about, in UCI with the moves before it; or else no values, and a question."""
    brief = brief.knowing("reading_brief_chess")
    known, words = established(brief), Words(_BOOK, brief.lang)
    if known.doubt:
        return Reading({}, questions=[known.doubt.question(brief.lang)])
    if is_for_the_partner(wishes := wishes_of(brief), known):
        return Reading({})
    if known.asked is None and wishes.verdict and wishes.is_question and not (wishes.looks_back or _names_chess(brief)):
        known.asked = known.focus if known.focus and known.focus.parent else None  # "Was that good?"
    if known.asked is None:
        return Reading({}, questions=[words("ask.move" if known.current not in (None, known.start) else "ask.both")])
    line = list(known.asked.back())[: MAX_PLIES + 2][::-1]
    root, *before, asked = line
    values: dict[str, Any] = {}
    if (fen := root.board.fen(shredder=root.board.chess960)) != chess.STARTING_FEN:
        values["fen"] = fen
    if before:
        values["moves"] = [position.move.uci() for position in before]
    move = _numbered(line[-2], asked, brief.lang)
    if before:
        understood = words("understood.after", move=move, before=_numbered(line[-3], line[-2], brief.lang))
    else:
        understood = words("understood.position" if values else "understood.opening", move=move, fen=fen)
    return Reading(values | {"move": asked.move.uci()}, _unread(brief), understood=understood)


def trace(request: AnalyzeMoveRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless the conversation has this move in this position, however that is reached."""
    brief = brief.knowing("reading_brief_chess")
    board = read_position(request.fen)
    play_through(board, request.moves, "en")
    move, known = read_move(board, request.move, {"en"}), established(brief)
    if known.has(board, move):
        return _asked_first(board, move, known.asked, brief)
    if board.epd() in known.positions:
        problem, field = f"Nobody named the move {board.san(move)} in this position.", "move"
    else:
        problem, field = NOT_THEIRS, "fen" if request.fen else "moves"
    raise untraced(problem, field, known, brief.lang)


def _asked_first(board: chess.Board, move: chess.Move, asked: Position | None, brief: Brief) -> None:
    """The verdict on another move must not stand in for the one that the message asks about."""
    if asked is None or asked.parent is None or (asked.parent.key, asked.move) == (board.epd(), move):
        return
    if not any(str(envelope.result.get("fen_after")).startswith(asked.board.board_fen()) for envelope in brief.results):
        raise NeedsInput(
            f"The message asks about {_numbered(asked.parent, asked, 'en')}. Analyse that move first.", "move"
        )


def _numbered(before: Position, after: Position, lang: Lang) -> str:
    board = before.board
    return f"{board.fullmove_number}{'.' if board.turn else '...'}{localized(board.san(after.move), lang)}"


def _names_chess(brief: Brief) -> bool:
    return bool(brief.files or FEN.search(brief.text) or MOVE.search(brief.text))


def _unread(brief: Brief) -> list[Word]:
    """Quantities that are no part of the notation."""
    notation = {
        at for form in (FEN, MOVE, PGN_EXTRAS) for found in form.finditer(brief.text) for at in range(*found.span())
    }
    return [
        word
        for word in brief.quantities
        if notation.isdisjoint(range(word.start, word.end)) and not word.has("chess_cue.opening")
    ]
