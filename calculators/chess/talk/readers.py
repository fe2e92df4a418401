"""The request that a message makes of each tool for one position, and whether a model's request is the person's."""

import chess

from calculators.chess.game import board_of
from calculators.chess.moves import play_through, read_move
from calculators.chess.position import read_position
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.state import Talk
from specs.brief import Brief, Reading
from specs.chess import AnalyzeMoveRequest
from specs.contract import Lang
from specs.errors import NeedsInput
from specs.language.moves import localized
from specs.sparring import LAST_STEP, GameRequest
from specs.vocabulary import Words

_NOT_THEIRS = "This position is not one that the person gave."


def read_analysis(brief: Brief) -> Reading:
    """The move that is asked about, in UCI with the moves before it; or else no values, and a question."""
    talk: Talk = brief.topic
    words = Words("chess_brief", brief.lang)
    if talk.doubt:
        return Reading({}, questions=[talk.doubt.question(brief.lang)])
    if talk.is_for_partner:
        return Reading({})
    if not talk.asked:
        return Reading({}, questions=[words("ask.both" if talk.current in (None, START) else "ask.move")])
    before, move = talk.asked.parent, _last_move(talk.asked, brief.lang)
    if before.moves:
        understood = words("understood.after", move=move, before=_last_move(before, brief.lang))
    else:
        understood = words(
            "understood.opening" if before == START else "understood.position", move=move, fen=before.fen
        )
    unread = [word for word in brief.quantities if word.start in talk.wishes.unread] if talk.wishes.unread else []
    return Reading(before.as_request() | {"move": talk.asked.moves[-1]}, unread, understood=understood)


def read_play(brief: Brief) -> Reading:
    talk: Talk = brief.topic
    words = Words("sparring", brief.lang)
    if talk.doubt:
        return Reading({}, questions=[talk.doubt.question(brief.lang)])
    if not talk.current or not talk.is_for_partner:
        is_over = talk.current and talk.current.board.is_game_over()
        return Reading({}, questions=[] if talk.wishes.hint else [words("ask.over" if is_over else "ask.play")])
    if talk.wishes.level not in (None, *LEVELS):
        return Reading({}, questions=[Words("games", brief.lang)("ask.level", top=max(LEVELS))])
    if talk.is_persons_turn or (talk.side == "white" and talk.current == START):
        return Reading({}, questions=[words("ask.your_move")])
    return Reading(talk.current.as_request() | {"level": talk.level, "seed": talk.seed})


def read_hint(brief: Brief) -> Reading:
    """Each request in one position goes a step further."""
    talk: Talk = brief.topic
    if not talk.wishes.hint:
        return Reading({})
    if talk.doubt:
        return Reading({}, questions=[talk.doubt.question(brief.lang)])
    if not talk.current:
        return Reading({}, questions=[Words("hints", brief.lang)("ask.position")])
    return Reading(talk.current.as_request() | {"step": min(talk.hints.get(talk.current.key, 0) + 1, LAST_STEP)})


def trace_analysis(request: AnalyzeMoveRequest, brief: Brief) -> None:
    """Any legal move from a position of the conversation will do, once the one that is asked about has its verdict."""
    talk: Talk = brief.topic
    board = read_position(request.fen)
    play_through(board, request.moves, "en")
    if talk.doubt:
        raise NeedsInput(f"The person's move is not certain. Ask them: {talk.doubt.question(brief.lang)}", "move")
    if not talk.has(board):
        raise _untraced(request, brief)
    asked, move = talk.asked, read_move(board, request.move, {"en"})
    if asked and (asked.parent.key, asked.moves[-1]) == (board.epd(), move.uci()):
        return
    if asked and asked != talk.judged:
        raise NeedsInput(f"The message asks about {_last_move(asked, 'en')}. Analyse that move first.", "move")
    # An analysis holds the best move, and the guard takes one of another position for the end of the puzzle.
    if talk.wishes.hint or (talk.current and talk.current.key in talk.hints):
        raise NeedsInput("The person is to find the move themselves. Analyse only the moves that they name.", "move")


def trace_position(request: GameRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless the position is the start, or one of the conversation."""
    board = board_of(request)
    if board.epd() != START.key and not brief.topic.has(board):
        raise _untraced(request, brief)


def _untraced(request: AnalyzeMoveRequest | GameRequest, brief: Brief) -> NeedsInput:
    advice = "Send their FEN and moves exactly, with none added or left out, or ask for them."
    if doubt := brief.topic.doubt:
        advice = f"Ask them: {doubt.question(brief.lang)}"
    return NeedsInput(f"{_NOT_THEIRS} {advice}", "fen" if request.fen else "moves")


def _last_move(position: Position, lang: Lang) -> str:
    board = position.parent.board
    san = board.san(chess.Move.from_uci(position.moves[-1]))
    return f"{board.fullmove_number}{'.' if board.turn else '...'}{localized(san, lang)}"
