"""`play_move` and `give_hint` in conversation: the position that a person means, and whether a model's is theirs."""

from typing import Any

import chess

from calculators.chess.game import board_of
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.conversation import established
from calculators.chess.talk.known import Established
from calculators.chess.talk.lines import Position
from calculators.chess.talk.wishes import is_for_the_partner, wishes_of
from specs.brief import Brief, Reading
from specs.contract import Lang
from specs.errors import NeedsInput
from specs.sparring import DEFAULT_LEVEL, LAST_STEP, GameRequest
from specs.vocabulary import Words

NOT_THEIRS = "This position is not one that the person gave."
_BOOK = "reading_brief_chess"


def read_play(brief: Brief) -> Reading:
    known, wishes, words = established(brief.knowing(_BOOK)), wishes_of(brief), Words("sparring", brief.lang)
    if known.doubt:
        return Reading({}, questions=[known.doubt.question(brief.lang)])
    if known.current is None or not is_for_the_partner(wishes, known):
        is_over = known.current and known.current.board.is_game_over()
        return Reading({}, questions=[] if wishes.hint else [words("ask.over" if is_over else "ask.play")])
    if wishes.level is not None and wishes.level not in LEVELS:
        return Reading({}, questions=[Words("games", brief.lang)("ask.level", top=max(LEVELS))])
    if known.is_persons_turn or (known.side is chess.WHITE and known.current is known.start):
        return Reading({}, questions=[words("ask.your_move")])
    level = DEFAULT_LEVEL if known.level is None else known.level
    # The seed follows the conversation, so that a second game in it is not the first one again.
    seed = sum(len(message.text) for message in (*brief.earlier, brief))
    return Reading(_values(known.current) | {"level": int(level), "seed": seed})


def read_hint(brief: Brief) -> Reading:
    """Each request in one position goes a step further."""
    if not wishes_of(brief).hint:
        return Reading({})
    known = established(brief.knowing(_BOOK))
    if known.doubt:
        return Reading({}, questions=[known.doubt.question(brief.lang)])
    if known.current is None:
        return Reading({}, questions=[Words("hints", brief.lang)("ask.position")])
    return Reading(_values(known.current) | {"step": min(known.hints.get(known.current.key, 0) + 1, LAST_STEP)})


def trace(request: GameRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless the position is the start, or one that the conversation has established."""
    known, key = established(brief.knowing(_BOOK)), board_of(request).epd()
    if key != known.start.key and key not in known.positions:
        raise untraced(NOT_THEIRS, "fen" if request.fen else "moves", known, brief.lang)


def untraced(problem: str, field: str, known: Established, lang: Lang) -> NeedsInput:
    if known.doubt:
        return NeedsInput(f"{problem} Ask them: {known.doubt.question(lang)}", field)
    return NeedsInput(
        f"{problem} Send their FEN and moves exactly, with none added or left out, or ask for them.", field
    )


def _values(position: Position) -> dict[str, Any]:
    root, *line = list(position.back())[::-1]
    fen = root.board.fen(shredder=root.board.chess960)
    return {"moves": [each.move.uci() for each in line]} | ({} if fen == chess.STARTING_FEN else {"fen": fen})
