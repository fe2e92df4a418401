"""Whole games in conversation: which one a message is about, and whether a model's PGN is the person's."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import chess

from calculators.chess.games.selection import games_of, name_parts, one_game, players_of, texts_of
from calculators.chess.pgn import Game, written
from calculators.chess.talk.conversation import established
from calculators.tables.text import decoded
from specs.brief import Brief, Reading
from specs.errors import InvalidInput, NeedsInput
from specs.games import ProgressRequest, ReviewRequest
from specs.vocabulary import Words

_BOOK = "reading_brief_games"
_YEARS = range(1900, 2100)
_PASTED = re.compile(
    r"""(?: \[ [A-Z]\w+ \ " | (?<! \S ) 1\. ) .* (?<! \S ) (?: 1-0 | 0-1 | 1/2-1/2 ) (?! \w )""", re.VERBOSE | re.DOTALL
)


def _source(briefs: Sequence[Brief]) -> dict[str, Any]:
    """The latest attached file, or pasted PGN with its result."""
    for brief in reversed(briefs):
        if brief.files:
            return {"file": brief.files[-1].id}
        if any(result in brief.text for result in ("1-0", "0-1", "1/2-1/2")) and (pasted := _PASTED.search(brief.text)):
            return {"pgn": pasted[0]}
    return {}


def _number_at(brief: Brief, tag: str) -> int | None:
    """The whole number or ordinal beside a word: "game 3", "the second game", "the last 20"."""
    for first, second in pairwise(brief.words):
        if first.has(tag) and second.value and second.value.is_integer() and not second.unit:
            return int(second.value)
        if second.has(tag) and (ordinal := first.tagged("ordinal")):
            return int(ordinal)
    return None


def _without_pgn(brief: Brief) -> Brief:
    start, end = pasted.span() if (pasted := "pgn" in _source([brief]) and _PASTED.search(brief.text)) else (0, 0)
    return Brief(
        brief.text, brief.lang, [[word for word in brief.knowing(_BOOK).words if not start <= word.start < end]]
    )


def _texts(source: dict[str, Any], briefs: Sequence[Brief]) -> list[str]:
    files = {file.id: file for each in briefs for file in each.files}
    return texts_of(source.get("pgn") or decoded(files[source["file"]].read()))


def _filters(prose: Brief, texts: Sequence[str]) -> bool:
    """Whether the message picks games by colour, opponent, date and the like. A player's name picks none."""
    names = {part for name in players_of(texts) for part in name_parts(name)}
    return any((word.has("games.filter") or word.value in _YEARS) and word.text not in names for word in prose.words)


def read_review(brief: Brief) -> Reading:
    """A file, a finished game, or a request for a review of the game so far. One move is `analyze_move`'s."""
    prose = _without_pgn(brief)
    number, is_asked = _number_at(prose, "games.game"), any(word.has("games.review") for word in prose.words)
    known = established(brief)
    values = _source([brief])
    if known.asked and known.asked.board.is_checkmate():
        is_asked |= any(word.has("games.lost") for word in prose.words)
    if values and not number:
        with suppress(InvalidInput):
            if len(texts := _texts(values, [brief])) > 1 and _filters(prose, texts):
                return Reading({}, questions=[Words("games", brief.lang)("ask.filter")])
    if (
        "file" in values
        and known.asked
        and not is_asked
        and any(word.text[-1:] in "12345678" and word.value is None for word in prose.words)
    ):
        return Reading({})
    if not values and is_asked and not number and known.current and known.current.parent and not known.doubt:
        root, *line = list(known.current.back())[::-1]
        values = {"pgn": written(Game(1, {}, root.board, tuple(each.move for each in line), (None,) * len(line)))}
    if not values and (number or is_asked):
        values = _source(brief.earlier)
    return Reading(values | {"game": number} if values and number else values)


def read_progress(brief: Brief) -> Reading:
    """The player is the one that the message names, or else the only one who is in every game."""
    words, prose, briefs = Words("games", brief.lang), _without_pgn(brief), [*brief.earlier, brief]
    if not (values := _source(briefs)):
        return Reading({}, questions=[words("ask.games")])
    try:
        texts = _texts(values, briefs)
    except InvalidInput as error:
        return Reading({}, questions=[error.message])
    players, said = players_of(texts), name_parts(" ".join(map(prose.quote, prose.words)))
    if _filters(prose, texts):
        return Reading({}, questions=[words("ask.filter")])
    named = [name for name in players if name_parts(name) <= said] or [
        name for name in players if any(len(part) > 3 for part in name_parts(name) & said)
    ]
    named = named or [name for name, count in players.items() if count == len(texts)]
    if len(named) != 1:
        return Reading(
            {}, questions=[words("ask.player", names="; ".join(name for name, _ in players.most_common(6)) or "?")]
        )
    last = _number_at(prose, "games.last")
    return Reading(values | {"player": named[0]} | ({"last": last} if last else {}))


def _is_theirs(game: Game, brief: Brief, *, with_evals: bool = False) -> bool:
    for each in (*brief.earlier, brief):
        with suppress(InvalidInput):
            pgn = _source([each]).get("pgn", "")
            for number in range(len(texts_of(pgn))):
                own = one_game(pgn, number + 1)
                if (own.start, own.moves) == (game.start, game.moves) and (not with_evals or own.evals == game.evals):
                    return True
    return False


def trace_review(request: ReviewRequest, brief: Brief) -> None:
    game = one_game(request.pgn, request.game)
    if _is_theirs(game, brief, with_evals=request.evals == "pgn"):
        return
    known, board = established(brief), chess.Board(game.start.fen(), chess960=game.start.chess960)
    for move in game.moves:
        if request.evals == "pgn" or not known.has(board, move):
            raise NeedsInput("This is not the game that the person gave. Send their PGN exactly, or its `file`.", "pgn")
        board.push(move)
    if (
        known.current
        and known.current.board.epd() != board.epd()
        and any(position.board.epd() == board.epd() for position in known.current.back())
    ):
        raise NeedsInput("The person's game goes on after these moves. Send all of it.", "pgn")


def trace_progress(request: ProgressRequest, brief: Brief) -> None:
    if not all(_is_theirs(game, brief) for game in games_of(request.pgn, request.player, request.last)[1]):
        raise NeedsInput("These are not the games that the person gave. Send their PGN exactly, or its `file`.", "pgn")
