"""Follows the game through a conversation: what each message and each result does to it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

import chess

from calculators.chess.games.selection import one_game
from calculators.chess.position import read_position
from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.follower import placed
from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.mentions import in_played_order, runs_in
from calculators.chess.talk.state import Mention, Run, Talk, Wishes
from calculators.tables.text import decoded
from specs.brief import Attachment, Brief
from specs.chess import Label
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput, NeedsInput
from specs.limits import MAX_MESSAGE_CHARS
from specs.phrases import Heard, Match, Topic

_PGN_START = re.compile(r""" \[ [A-Z]\w+ \ " | (?<! \S ) 1\. """, re.VERBOSE)
_UP_TO_A_RESULT = re.compile(r".* (?<! \S ) (?: 1-0 | 0-1 | 1/2-1/2 ) (?! \w )", re.VERBOSE | re.DOTALL)
_TEXT_SUFFIXES = ("", ".pgn", ".fen", ".epd", ".txt", ".md")
_LONGEST_FILE_BYTES = 100_000
_MOST_HINTS = 20


def hear(before: Talk, brief: Brief, match: Match) -> Talk:
    heard, games = match(brief.text), _games_in(brief)
    own_runs = runs_in(heard.phrases)
    runs = in_played_order([run for file in brief.files for run in _runs_of(file, match)] + own_runs)
    wishes = _wishes(heard, brief.text).but(names_moves=bool(own_runs), gives_games=bool(games))
    talk = before.but(
        wishes=wishes, asked=None, doubt=None, games=games or before.games, side=wishes.side or before.side
    )
    # The seed follows the conversation, so that a second game in it is not the first one again.
    talk = talk.but(seed=talk.seed + len(brief.text), level=wishes.level if wishes.level in LEVELS else talk.level)
    if wishes.new_game or (wishes.invites and (not talk.current or talk.current.board.is_game_over())):
        talk = talk.standing_at(START).but(awaited=None, unplaced=())
    talk = placed(talk, runs, brief.lang)
    if not wishes.invites:
        asked = _meant(talk, runs)
        talk = talk.but(asked=asked, focus=asked) if asked != talk.asked else talk
    is_for_partner = _is_for_partner(talk, before.current if before.is_invited else talk.awaited)
    return talk.but(is_for_partner=is_for_partner, is_invited=wishes.invites or (before.is_invited and not talk.asked))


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
    wishes, last = talk.wishes, talk.asked
    if not runs and wishes.verdict and wishes.is_question and not wishes.gives_games:
        last = talk.current if _mover(talk) is not None else talk.focus
    elif not runs or runs[-1].is_single or last != talk.current:
        return last
    if last and _mover(talk) == last.board.turn:
        last = last.parent
    return last if last and last.moves and not wishes.looks_back else None


def _mover(talk: Talk) -> chess.Color | None:
    """The side whose move the message asks about, if it says so."""
    colors = {"white": chess.WHITE, "black": chess.BLACK}
    own = talk.awaited.board.turn if talk.awaited and talk.is_persons_turn else colors.get(talk.side or "")
    if own is not None:
        colors |= {"own": own, "opponent": not own}
    return colors.get(talk.wishes.mover or "")


def _is_for_partner(talk: Talk, awaited: Position | None) -> bool:
    """Whether the message is the sparring partner's to answer. A move that ends the game is the analyst's."""
    asked, wishes = talk.asked, talk.wishes
    if wishes.hint or (asked and asked.board.is_game_over()):
        return False
    is_next_move = bool(asked and awaited and asked.parent.key == awaited.key)
    return wishes.invites or (is_next_move and not (wishes.verdict or wishes.is_question))


def note(talk: Talk, envelope: Envelope) -> Talk:
    request, result = envelope.request, envelope.result
    talk = talk.but(is_invited=False)
    match envelope.tool:
        case "analyze_move":
            return _after_analysis(talk, envelope)
        case "play_move":
            before = _position_of(talk, envelope)
            after = before.after(chess.Move.from_uci(result["move"]["uci"]))
            return talk.standing_at(after, focus=before).but(awaited=after, level=request["level"])
        case "give_hint":
            position = _position_of(talk, envelope)
            hints = [*talk.hints.items(), (position.key, request["step"])]
            return talk.standing_at(position).but(hints=dict(hints[-_MOST_HINTS:]))
        case "review_game":
            game = one_game(request["pgn"], None)
            end = Position.set_up(game.start).after(*game.moves)
            return talk if end == talk.current else talk.standing_at(end)
        case "track_progress":
            for drill in result["drills"]:
                talk = talk.knowing(Position(fen=drill["fen"]))
    return talk


def _position_of(talk: Talk, envelope: Envelope) -> Position:
    """A model may send a FEN for the game as it stands, which keeps its moves all the same."""
    root = Position.set_up(read_position(envelope.request.get("fen")))
    given = root.after(*map(chess.Move.from_uci, envelope.request.get("moves", ())))
    return talk.current if talk.current and talk.current.key == given.key else given


def _after_analysis(talk: Talk, envelope: Envelope) -> Talk:
    """Its lines may be explored, but the game stays where the person has left it."""
    before, result = _position_of(talk, envelope), envelope.result
    played = [result["played_move"]["san"], *result["punishment_line_san"]]
    for line in (result["best_move"]["line_san"], played):
        board = before.board
        talk = talk.knowing(Position.set_up(board).after(*map(board.push_san, line)))
    if not talk.asked or talk.asked.key != before.after(chess.Move.from_uci(envelope.request["move"])).key:
        return talk
    if before.key in talk.hints and not talk.awaited and Label(result["verdict"]["label"]).marked_down:
        talk = talk.standing_at(talk.asked.parent)  # A wrong try at a puzzle is taken back.
    return talk.but(judged=talk.asked)


GAME = Topic(book="reading_talk", state=Talk, hear=hear, note=note, has_moves=True)
