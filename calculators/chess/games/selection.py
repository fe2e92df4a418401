"""Picks out of a PGN the game, or the player's games, that a request is about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from calculators.chess.pgn import Game, headers_of, notation_of, read_game, split_games, written
from calculators.tables.text import decoded
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.games import MAX_PROGRESS_GAMES, ProgressRequest, ReviewRequest
from specs.places import field_place, field_value
from specs.tool import Upload
from specs.wording import cited, either, joined, say

_MOST_LISTED, _MOST_COUNTED = 6, 1000
_NOTATION_SAMPLE = 200
_NO_MOVES = re.compile(r"(?: \s*+ \[ [^\n]* \] )*+ \s*+ (?: \* | 1-0 | 0-1 | 1/2-1/2 )? \s*+", re.VERBOSE)
_LINE = re.compile(r"[^\r\n]* (?: \r\n? | \n ) | [^\r\n]+", re.VERBOSE)
_DATE = re.compile(r"(\d{4}) [./-] (\d\d|\?\?) [./-] (\d\d|\?\?)", re.VERBOSE)


def texts_of(pgn: str, most: int | None = None) -> list[str]:
    if not (texts := list(islice(split_games(line[0] for line in _LINE.finditer(pgn)), most))):
        raise InvalidInput(say("games.none"), "pgn")
    return texts


def _read(texts: Sequence[str], numbers: Sequence[int]) -> list[Game]:
    notation = notation_of([*(texts[number - 1] for number in numbers), *texts[:_NOTATION_SAMPLE]])
    return [read_game(texts[number - 1], number, notation) for number in numbers]


def name_of(headers: Mapping[str, str], side: str) -> str | None:
    name = " ".join(headers.get(side, "").split())[:60]
    return name if name.strip("?-") else None


def date_of(headers: Mapping[str, str]) -> str | None:
    """As much of the date as is known, in ISO order.

    >>> date_of({"Date": "1997.05.??"}), date_of({"Date": "????.??.??"})
    ('1997-05', None)
    """
    found = _DATE.match(headers.get("UTCDate", "")) or _DATE.match(headers.get("Date", ""))
    return "-".join(found.groups()).partition("-?")[0] if found else None


def one_game(pgn: str, number: int | None) -> Game:
    """A large file is read only as far as the game, or as far as it takes to ask which."""
    texts = texts_of(pgn, max(number or 0, _MOST_COUNTED + 1))
    if number is None and len(texts) > 1:
        count = say("games.more_than", count=_MOST_COUNTED) if len(texts) > _MOST_COUNTED else len(texts)
        pairs = [
            " - ".join(name_of(headers_of(text), side) or "?" for side in ("White", "Black"))
            for text in texts[:_MOST_LISTED]
        ]
        numbered = (say("games.numbered", number=at, players=cited(pair, 130)) for at, pair in enumerate(pairs, 1))
        listed = "; ".join(f"{at}. {pair}" for at, pair in enumerate(pairs, 1))
        raise NeedsInput(
            f"The PGN has {count} games. Say which, as `game`, from 1. It begins: {listed}.",
            "game",
            text=say("games.which", count=count, games=joined(numbered, "semicolon")),
        )
    if (number or 1) > len(texts):
        raise InvalidInput(say("games.no_such", number=number, count=len(texts)), "game")
    return _read(texts, [number or 1])[0]


def normalize_review(request: ReviewRequest) -> ReviewRequest:
    return request.model_copy(update={"pgn": written(one_game(request.pgn, request.game)), "game": None})


def read_review_file(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {"pgn": written(one_game(decoded(upload.content), _counted(arguments, "game"))), "game": None}


def _counted(arguments: Mapping[str, Any], field: str) -> int | None:
    number = arguments.get(field)
    if number is None or (type(number) is int and number >= 1):
        return number
    raise InvalidInput(
        f"`{field}` must be a whole number from 1, not {quoted(number)}.",
        field,
        text=say("games.counted", place=field_place(field), given=field_value(field, number)),
    )


def players_of(texts: Sequence[str]) -> Counter[str]:
    return Counter(
        name for headers in map(headers_of, texts) for side in ("White", "Black") if (name := name_of(headers, side))
    )


def name_parts(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold().replace("ё", "е")))


def color_of(headers: Mapping[str, str], player: str) -> bool | None:
    """True for White. "Kasparov, Garry" and "garry kasparov" are one player."""
    sides = [side for side in ("White", "Black") if name_parts(name_of(headers, side) or "") == name_parts(player)]
    return sides[0] == "White" if sides else None


def _full_name(players: Counter[str], asked: str) -> str:
    parts = name_parts(asked)
    fitting = [name for name in players if name_parts(name) == parts] or [
        name for name in players if parts <= name_parts(name)
    ]
    if parts and len({frozenset(name_parts(name)) for name in fitting}) == 1:
        return min(fitting)
    names = fitting[:_MOST_LISTED] or [name for name, _ in players.most_common(_MOST_LISTED)]
    if not players:
        raise InvalidInput(say("games.no_players"), "pgn")
    raise NeedsInput(
        f"{quoted(asked)} is not one player of these games. Give `player` as one of: {'; '.join(names)}.",
        "player",
        text=say("games.which_player", name=cited(asked), players=either(map(cited, names))),
    )


def games_of(pgn: str, player: str, last: int | None) -> tuple[str, list[Game]]:
    """The player's full name and games, the oldest first if all are dated. One with no move of theirs is left out."""
    texts = texts_of(pgn)
    name = _full_name(players_of(texts), player)
    own = {
        number: headers
        for number, text in enumerate(texts, 1)
        if color_of(headers := headers_of(text), name) is not None and not _NO_MOVES.fullmatch(text)
    }
    numbers = list(own)
    if all(map(date_of, own.values())):
        numbers.sort(
            key=lambda number: (date_of(own[number]), own[number].get("UTCTime") or own[number].get("StartTime", ""))
        )
    if len(numbers := numbers[-(last or 0) :]) > MAX_PROGRESS_GAMES:
        raise TooLarge(
            f"{name} has {len(numbers)} games; the limit is {MAX_PROGRESS_GAMES}. Give `last` to take the latest.",
            "last",
            text=say("games.too_many", name=cited(name), count=len(numbers), most=MAX_PROGRESS_GAMES),
        )
    games = [
        game for game in _read(texts, numbers) if len(game.moves) > (game.start.turn != color_of(game.headers, name))
    ]
    if not games:
        raise InvalidInput(f"{name} makes no move in these games.", "pgn", text=say("games.no_move", name=cited(name)))
    return name, games


def _selected(pgn: str, player: str, last: int | None) -> dict[str, Any]:
    name, games = games_of(pgn, player, last)
    return {"pgn": "\n\n".join(map(written, games)), "player": name, "last": None}


def normalize_progress(request: ProgressRequest) -> ProgressRequest:
    return request.model_copy(update=_selected(request.pgn, request.player, request.last))


def read_progress_file(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    player = str(arguments.get("player", ""))
    return {"pgn": _selected(decoded(upload.content), player, _counted(arguments, "last"))["pgn"], "last": None}
