"""The request that a message makes of each tool for one position, and whether a model's request is the person's."""

from dataclasses import replace
from typing import Any

import chess

from calculators.chess.game import board_of
from calculators.chess.moves import play_through, read_move
from calculators.chess.position import read_position as read_fen
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk import steps
from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.state import Step, Talk
from specs.brief import Brief, Reading
from specs.chess import AnalyzeMoveRequest
from specs.contract import Lang, Request
from specs.errors import NeedsInput
from specs.language.moves import localized
from specs.sparring import GameRequest, HintRequest
from specs.vocabulary import Words

_NOT_THEIRS = "This position is not one that the person gave."
_NO_POSITION: dict[str, Any] = {"fen": None, "moves": []}


def read_analysis(brief: Brief) -> Reading:
    """The move that is asked about, in UCI with the moves before it; or else no values, and a question."""
    talk: Talk = brief.topic
    words = Words("chess_brief", brief.lang)
    if talk.step or talk.doubt:
        return read_step("analyze_move", brief)
    if talk.is_for_partner or (talk.wishes.hint and "give_hint" in brief.tools):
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
    return replace(_partners_move(brief), supplied={"seed": brief.topic.seed})


def _partners_move(brief: Brief) -> Reading:
    talk: Talk = brief.topic
    words = Words("sparring", brief.lang)
    if talk.step or talk.doubt:
        return read_step("play_move", brief)
    if not talk.current or not talk.is_for_partner:
        is_over = talk.current and talk.current.board.is_game_over()
        return Reading({}, questions=[] if talk.wishes.hint else [words("ask.over" if is_over else "ask.play")])
    if talk.wishes.level not in (None, *LEVELS):
        return Reading({}, questions=[Words("games", brief.lang)("ask.level", top=max(LEVELS))])
    if talk.is_persons_turn or (talk.side == "white" and talk.current == START):
        return Reading({}, questions=[words("ask.your_move")])
    return Reading(talk.current.as_request() | {"level": talk.level, "seed": talk.seed})


def read_hint(brief: Brief) -> Reading:
    talk: Talk = brief.topic
    if talk.step:
        return read_step("give_hint", brief)
    if not talk.wishes.hint:
        return Reading({})
    if talk.doubt:
        return Reading({}, questions=[talk.doubt.question(brief.lang)])
    if not talk.current:
        return Reading({}, questions=[Words("hints", brief.lang)("ask.position")])
    step = steps.hint(talk, brief.tools)
    if step.ask:
        return Reading({}, questions=[_question(step, brief)])
    return Reading(step.values, supplied=_NO_POSITION | {"about": "move"} | step.values, must_run=True)


def read_position(brief: Brief) -> Reading:
    """A model chooses the position, but not what a picture of it gives away, nor which side is the person's."""
    reading = read_step("analyze_position", brief)
    supplied = {key: value for key, value in reading.values.items() if key in ("about", "side")}
    return replace(reading, supplied=supplied) if supplied else reading


def read_step(tool: str, brief: Brief) -> Reading:
    """The step of the lesson, if it is this tool's. A model's call of a tool that acts is filled in by code."""
    talk: Talk = brief.topic
    offer = steps.offered(tool, talk)
    supplied = _NO_POSITION | offer.values if offer and offer.values else {}
    if talk.step and talk.step.tool == tool and talk.step.values:
        return Reading(talk.step.values, supplied=supplied, must_run=bool(offer))
    if talk.step:
        return Reading({}, questions=[_question(talk.step, brief)] if talk.step.ask else [], supplied=supplied)
    return Reading({}, questions=[talk.doubt.question(brief.lang)] if talk.doubt else [], supplied=supplied)


def _question(step: Step, brief: Brief) -> str:
    doubt = brief.topic.doubt
    return Words("lesson", brief.lang)(f"ask.{step.ask}", move=doubt.quote if doubt else "")


def trace_step(tool: str, request: Request, brief: Brief) -> None:
    """Code has filled the request in, so it is enough that the lesson stands where the step can be taken."""
    offer = steps.offered(tool, brief.topic)
    if offer and offer.ask:
        raise NeedsInput(f"That cannot be done now. Tell the person: {_question(offer, brief)}")
    if not offer:
        raise NeedsInput("The person's message does not ask for that.")


def trace_analysis(request: AnalyzeMoveRequest, brief: Brief) -> None:
    """Any legal move from a position of the conversation will do, once the one that is asked about has its verdict."""
    talk: Talk = brief.topic
    board = read_fen(request.fen)
    play_through(board, request.moves, "en")
    if talk.doubt:
        raise NeedsInput(f"The person's move is not certain. Ask them: {talk.doubt.question(brief.lang)}", "move")
    if not talk.has(board):
        raise _untraced(request, brief)
    if talk.step and talk.step.tool == "check_try":
        raise NeedsInput("The person is to find the move themselves. Call check_try.", "move")
    asked, move = talk.asked, read_move(board, request.move, {"en"})
    if asked and (asked.parent.key, asked.moves[-1]) == (board.epd(), move.uci()):
        return
    if asked and asked != talk.judged:
        raise NeedsInput(f"The message asks about {_last_move(asked, 'en')}. Analyse that move first.", "move")
    # An analysis holds the best move, and the guard takes one of another position for the end of the puzzle.
    if talk.wishes.hint or (talk.is_solving and not _is_step(request, talk)):
        raise NeedsInput("The person is to find the move themselves. Analyse only the moves that they name.", "move")


def trace_game(request: GameRequest, brief: Brief) -> None:
    """For a tool that tells no move, any position of the conversation will do, even a final one."""
    if not brief.topic.has(Position(fen=request.fen or START.fen, moves=request.moves).board):
        raise _untraced(request, brief)


def trace_position(request: GameRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless the position is the start, or one of the conversation."""
    talk: Talk = brief.topic
    board = board_of(request)
    if board.epd() != START.key and not talk.has(board):
        raise _untraced(request, brief)
    if (
        talk.is_solving
        and not isinstance(request, HintRequest)
        and not talk.is_for_partner
        and not _is_step(request, talk)
    ):
        raise NeedsInput("The person is to find the move themselves. Give a hint, or wait for their try.")


def _is_step(request: AnalyzeMoveRequest | GameRequest, talk: Talk) -> bool:
    """Whether the message itself asks about the request's position."""
    values = talk.step.values if talk.step else {}
    meant = Position(fen=values.get("fen") or START.fen, moves=values.get("moves", ()))
    given = Position(fen=request.fen or START.fen, moves=request.moves)
    return bool(values) and "about" in type(request).model_fields and given.key == meant.key


def _untraced(request: AnalyzeMoveRequest | GameRequest, brief: Brief) -> NeedsInput:
    advice = "Send their FEN and moves exactly, with none added or left out, or ask for them."
    if doubt := brief.topic.doubt:
        advice = f"Ask them: {doubt.question(brief.lang)}"
    return NeedsInput(f"{_NOT_THEIRS} {advice}", "fen" if request.fen else "moves")


def _last_move(position: Position, lang: Lang) -> str:
    board = position.parent.board
    san = board.san(chess.Move.from_uci(position.moves[-1]))
    return f"{board.fullmove_number}{'.' if board.turn else '...'}{localized(san, lang)}"
