"""Follows the game through a conversation: what each message does to it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from zlib import crc32

from calculators.chess.games.selection import one_game
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.follower import placed
from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.mentions import in_played_order, runs_in, without_labels
from calculators.chess.talk.notes import note, stands, taken_back
from calculators.chess.talk.state import Mention, Run, Talk, Wishes
from calculators.chess.talk.steps import take_back, with_step
from calculators.tables.text import decoded
from specs.brief import Attachment, Brief
from specs.errors import CalcgateError, InvalidInput, NeedsInput
from specs.limits import MAX_MESSAGE_CHARS
from specs.phrases import Heard, Match, Topic

_PGN_START = re.compile(r""" \[ [A-Z]\w+ \ " | (?<! \S ) 1\. """, re.VERBOSE)
_UP_TO_A_RESULT = re.compile(r".* (?<! \S ) (?: 1-0 | 0-1 | 1/2-1/2 ) (?! \w )", re.VERBOSE | re.DOTALL)
_TEXT_SUFFIXES = ("", ".pgn", ".fen", ".epd", ".txt", ".md")
_LONGEST_FILE_BYTES = 100_000


def hear(before: Talk, brief: Brief, match: Match) -> Talk:
    heard, games = match(brief.text), _games_in(brief)
    expects_a_move = before.is_persons_turn or before.is_solving
    own_runs = runs_in(heard.phrases if expects_a_move else without_labels(heard))
    runs = in_played_order([run for file in brief.files for run in _runs_of(file, match)] + own_runs)
    wishes = _wishes(heard, brief.text).but(names_moves=bool(own_runs), gives_games=bool(games))
    if brief.tools and "play_move" not in brief.tools:
        wishes = wishes.but(play=False, new_game=False, go=False, level=None)
    talk = before.but(
        wishes=wishes,
        asked=None,
        doubt=None,
        games=games or before.games,
        side=wishes.side or before.side,
        level=wishes.level if wishes.level in LEVELS else before.level,
    )
    talk = _seeded(_invited(talk) if wishes.invites else talk, brief.conversation)
    talk = _with_student(_with_moves(talk, runs, brief), runs, before)
    if not wishes.invites:
        asked = _meant(talk, runs)
        talk = talk.but(asked=asked, focus=asked) if asked != talk.asked else talk
    talk = talk.but(
        is_for_partner=_is_for_partner(talk, before.current if before.is_invited else talk.awaited),
        is_invited=wishes.invites or (before.is_invited and not talk.asked),
    )
    return with_step(talk, brief.tools)


def _invited(talk: Talk) -> Talk:
    """ "Let's play" goes on from the position that is spoken of; after a puzzle, with the game that it broke into."""
    if talk.puzzle and talk.puzzle.leads_to(talk.current) and not talk.wishes.go:
        talk = talk.standing_at(talk.awaited).but(puzzle=None, student=talk.awaited and talk.awaited.board.turn)
    is_resigned = talk.resigned and talk.resigned.leads_to(talk.current)
    if talk.wishes.new_game or is_resigned or not talk.current or talk.current.board.is_game_over():
        talk = talk.standing_at(START).about(None)
        return talk.but(awaited=None, resigned=None, puzzle=None, student=None, unplaced=(), hints={})
    return talk


def _seeded(talk: Talk, conversation: str) -> Talk:
    """Each game's seed is drawn from the last one and the conversation's id, and holds for the whole game."""
    if talk.seed and (talk.is_sparring or not talk.wishes.invites):
        return talk
    seed = crc32(f"{conversation} {talk.seed}".encode())
    return talk.but(seed=seed, stock_seed=talk.stock_seed or seed)


def _with_moves(talk: Talk, runs: Sequence[Run], brief: Brief) -> Talk:
    """ "Undo, Nf3" plays another move in place of the last. "Take back Qg4" only names the one to go."""
    back = take_back(talk) if talk.wishes.take_back and runs else None
    if not (back and back.values and talk.current and back.tool in brief.tools):
        return placed(talk, runs, brief.lang)
    anew = placed(taken_back(talk, talk.current.cut(-back.values["plies"])), runs, brief.lang)
    if anew.doubt or (anew.asked and anew.asked.leads_to(talk.current)):
        return talk
    return anew.but(wishes=talk.wishes.but(take_back=False, is_question=False))


def _with_student(talk: Talk, runs: Sequence[Run], before: Talk) -> Talk:
    """The person's side is what they say of this game. Another game may be played from the other side."""
    if any(run.is_anchor for run in runs) and before.line_end and not before.line_end.parent.leads_to(talk.line_end):
        talk = talk.but(student=None, awaited=None, resigned=None)
    if talk.wishes.side:
        return talk.but(student=talk.wishes.side == "white")
    players = {run.player for run in runs if run.is_single and not run.leads_up and not run.is_fen}
    if talk.asked and "own" in players:
        return talk.but(student=talk.asked.mover)
    if talk.asked and players == {"opponent"} and talk.student is None:
        return talk.but(student=not talk.asked.mover)
    return talk


def _wishes(heard: Heard, text: str) -> Wishes:
    """ "No hints, please" asks for none, but "Wasn't it good?" asks for a verdict."""
    phrases = [phrase for phrase in heard.phrases if not phrase.is_denied or "verdict" in phrase]
    said = {slot: phrase[slot] for phrase in phrases for slot in phrase.slots if slot in Wishes.model_fields}
    read = [phrase for phrase in heard.phrases if "is_chatter" in phrase or said.keys() & phrase.slots.keys()]
    return Wishes(
        **said,
        is_question="?" in text,
        filters=tuple(text[at:].split(maxsplit=1)[0] for at in heard.cues.get("filter", ())),
        unread=tuple(at for at in heard.amounts if not any(each.start <= at < each.end for each in read)),
    )


def _games_in(brief: Brief) -> dict[str, str]:
    """The last attached file, or pasted PGN with its result."""
    if brief.files:
        return {"file": brief.files[-1].id}
    start = _PGN_START.search(brief.text)
    pasted = start and _UP_TO_A_RESULT.match(brief.text, start.start())
    return {"pgn": pasted[0]} if pasted else {}


def _runs_of(file: Attachment, match: Match) -> list[Run]:
    """Of several games, none is the one that is asked about. A short text that is no PGN is read like a message."""
    text = ""
    with suppress(CalcgateError):
        if PurePath(file.name).suffix.lower() in _TEXT_SUFFIXES and len(content := file.read()) <= _LONGEST_FILE_BYTES:
            text = decoded(content)
    try:
        game = one_game(text, None)
    except NeedsInput:
        return []
    except InvalidInput:
        return runs_in(match(text).phrases) if len(text) <= MAX_MESSAGE_CHARS else []
    moves = tuple(Mention(quote=move.uci(), spellings=(move.uci(),)) for move in game.moves)
    return [Run(mentions=(Mention(quote=Position.set_up(game.start).fen),), is_fen=True), Run(mentions=moves)]


def _meant(talk: Talk, runs: Sequence[Run]) -> Position | None:
    """A list asks about its last move, and "Was that good?" about the focus, unless the words point elsewhere."""
    wishes, last, mover = talk.wishes, talk.asked, talk.color_of(talk.wishes.mover)
    if not runs and wishes.verdict and wishes.is_question and not wishes.gives_games:
        last = talk.current if mover is not None else talk.focus
    elif not runs or runs[-1].is_single or last != talk.current:
        return last
    if last and mover == last.board.turn:
        last = last.parent
    return last if last and last.moves and not wishes.looks_back else None


def _is_for_partner(talk: Talk, awaited: Position | None) -> bool:
    """Whether the message is the sparring partner's to answer. A move that ends the game is the analyst's."""
    asked, wishes = talk.asked, talk.wishes
    if wishes.hint or wishes.about not in (None, "board") or (asked and asked.board.is_game_over()):
        return False
    is_next_move = bool(asked and awaited and asked.parent.key == awaited.key)
    return wishes.invites or (is_next_move and not (wishes.verdict or wishes.is_question))


def suggests(talk: Talk) -> list[str]:
    """A hint, while the person has a move to find."""
    return ["give_hint"] if talk.is_solving or (talk.is_persons_turn and not talk.resigned) else []


GAME = Topic(book="reading_talk", state=Talk, hear=hear, note=note, stands=stands, has_moves=True, suggests=suggests)
