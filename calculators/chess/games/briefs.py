"""Whole games in conversation: which one a message is about, and whether a model's PGN is the person's."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import chess

from calculators.chess.games.selection import games_of, name_parts, one_game, players_of, texts_of
from calculators.chess.pgn import Game, written
from calculators.chess.talk.lines import Position
from calculators.chess.talk.state import Talk
from calculators.tables.text import decoded
from specs.brief import Brief, Reading
from specs.errors import InvalidInput, NeedsInput
from specs.games import ProgressRequest, ReviewRequest
from specs.vocabulary import Words

_MOST_LISTED = 6
_SHORTEST_PART_OF_A_NAME = 4


def read_review(brief: Brief) -> Reading:
    """A file, a finished game, or a request for a review of the game so far. One move is `analyze_move`'s."""
    talk: Talk = brief.topic
    wishes, current = talk.wishes, talk.current
    if talk.step and talk.step.values:
        return Reading({})
    # Beside a game that ends in mate, "I lost" asks for its review: the mating move may well be the opponent's.
    is_asked = wishes.review or (wishes.lost and talk.asked and talk.asked.board.is_checkmate())
    if wishes.gives_games and wishes.filters and not wishes.game:
        with suppress(InvalidInput):
            if len(texts := _texts(brief)) > 1 and _picks_games(talk, texts):
                return Reading({}, questions=[Words("games", brief.lang)("ask.filter")])
    if brief.files and talk.asked and wishes.names_moves and not is_asked:
        return Reading({})
    if wishes.game and talk.games:
        return Reading(talk.games | {"game": wishes.game})
    if is_asked and not (wishes.gives_games or wishes.game or talk.doubt) and current and current.moves:
        moves = tuple(map(chess.Move.from_uci, current.moves))
        return Reading({"pgn": written(Game(1, {}, current.cut(0).board, moves, (None,) * len(moves)))})
    return Reading(talk.games if is_asked or wishes.gives_games else {})


def read_progress(brief: Brief) -> Reading:
    talk: Talk = brief.topic
    words = Words("games", brief.lang)
    if not talk.games:
        return Reading({}, questions=[words("ask.games")])
    try:
        texts = _texts(brief)
    except InvalidInput as error:
        return Reading({}, questions=[error.message])
    if _picks_games(talk, texts):
        return Reading({}, questions=[words("ask.filter")])
    players = players_of(texts)
    named = _named(players, name_parts(brief.text.replace(talk.games.get("pgn", ""), "")), len(texts))
    if len(named) != 1:
        names = "; ".join(name for name, _ in players.most_common(_MOST_LISTED))
        return Reading({}, questions=[words("ask.player", names=names or "?")])
    last = {"last": talk.wishes.last_games} if talk.wishes.last_games else {}
    return Reading({**talk.games, "player": named[0], **last})


def _named(players: Counter[str], said: set[str], games: int) -> list[str]:
    """The players whom the message names, in full or else in part; failing that, those who are in every game."""
    return (
        [name for name in players if name_parts(name) <= said]
        or [name for name in players if any(len(part) >= _SHORTEST_PART_OF_A_NAME for part in name_parts(name) & said)]
        or [name for name, count in players.items() if count == games]
    )


def _texts(brief: Brief) -> list[str]:
    games = brief.topic.games
    files = [file for each in (*brief.earlier, brief) for file in each.files if file.id == games.get("file")]
    return texts_of(decoded(files[-1].read()) if files else games.get("pgn", ""))


def _picks_games(talk: Talk, texts: Sequence[str]) -> bool:
    """Whether the message picks games by colour, opponent, date and the like. A player's name picks none."""
    names = {part for name in players_of(texts) for part in name_parts(name)}
    return any(not name_parts(word) <= names for word in talk.wishes.filters)


def _pasted(talk: Talk) -> list[Game]:
    games, pgn = [], talk.games.get("pgn", "")
    for number in range(len(texts_of(pgn)) if pgn else 0):
        with suppress(InvalidInput):
            games.append(one_game(pgn, number + 1))
    return games


def _end_of(game: Game) -> Position:
    return Position.set_up(game.start).after(*game.moves)


def trace_review(request: ReviewRequest, brief: Brief) -> None:
    talk: Talk = brief.topic
    game = one_game(request.pgn, request.game)
    end, has_evals = _end_of(game), request.evals == "pgn"
    if any(_end_of(own) == end and (own.evals == game.evals or not has_evals) for own in _pasted(talk)):
        return
    if has_evals or not any(map(end.leads_to, talk.known)):
        raise NeedsInput("This is not the game that the person gave. Send their PGN exactly, or its `file`.", "pgn")
    if end != talk.current and end.leads_to(talk.current):
        raise NeedsInput("The person's game goes on after these moves. Send all of it.", "pgn")


def trace_progress(request: ProgressRequest, brief: Brief) -> None:
    theirs = {*map(_end_of, _pasted(brief.topic)), *brief.topic.known}
    if not theirs.issuperset(map(_end_of, games_of(request.pgn, request.player, request.last)[1])):
        raise NeedsInput("These are not the games that the person gave. Send their PGN exactly, or its `file`.", "pgn")
